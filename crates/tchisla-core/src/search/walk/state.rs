//! A walk, and the steps of `+ - * /` and of unary operators. One operand of any operation has at
//! most half the digits, so only those sizes are tried as the stored one.

use std::sync::atomic::{AtomicUsize, Ordering};

use tchisla_expr::UnaryOp;

use super::waiting::{Task, Waiting};
use crate::levels::{
    Combine, Cost, Op, Operand, Operands, Probe, Recipe, Sketch, Store, value_cost,
};
use crate::search::mover::Mover;
use crate::search::pruning::PLAIN_DENOMINATOR;
use crate::search::settings::{Search, Wanted};
use crate::search::step::{Goal, Hit, Step};
use crate::search::way::Way;

/// The work of a goal beyond its probes, in probes.
pub(super) const GOAL_WORK: u64 = 500;
/// That of trying an operand whose rest is sketched.
const SKETCH_WORK: u64 = 10;
/// That of turning to a group of factors.
const GROUP_WORK: usize = 20;
/// Factors are tried by their rough parts if they are this many, and if the level of the rests,
/// which must be gone through once for that, is at most so many times as large.
const GROUPED_FACTORS: usize = 128;
const GROUPED_SHARE: usize = 1000;
/// The least number of tasks that a long list of operands makes, and the most operands in one.
const TASKS: usize = 64;
/// How much work passes between looks at the clock.
const POLL_WORK: u64 = 500_000;
/// A walk ends at this many hits, which only a request for every answer comes near.
const MAX_HITS: usize = 100_000;

pub(in crate::search) struct Walk<'a> {
    pub(super) search: Search<'a>,
    pub(super) store: &'a Store,
    pub(super) path: Vec<Step>,
    /// That of the path.
    pub(super) cost: Cost,
    pub(in crate::search) hits: Vec<Hit>,
    /// Only answers that cost less are wanted.
    pub(super) ceiling: Cost,
    work: u64,
    first_hit_at: Option<u64>,
    next_poll: u64,
    pub(super) halted: bool,
    /// Where goals are set aside for other threads, if they are.
    pub(super) waiting: Option<Waiting<'a>>,
    /// The walk gives up once one with a lower number than its own has a hit.
    pub(super) rival: Option<(usize, &'a AtomicUsize)>,
    passed: Vec<u32>,
    passed_groups: Vec<u32>,
    probes: Vec<(Probe<'a>, Combine, Operand)>,
}

impl<'a> Walk<'a> {
    pub(in crate::search) fn new(search: Search<'a>) -> Self {
        Self {
            search,
            store: search.store,
            path: Vec::new(),
            cost: 0,
            hits: Vec::new(),
            ceiling: Cost::MAX,
            work: 0,
            first_hit_at: None,
            next_poll: POLL_WORK,
            halted: false,
            waiting: None,
            rival: None,
            passed: Vec::new(),
            passed_groups: Vec::new(),
            probes: Vec::new(),
        }
    }

    /// Starts afresh, at the end of a path and below a ceiling.
    pub(in crate::search) fn restart(&mut self, path: &[Step], ceiling: Cost) {
        self.path.clear();
        self.path.extend(path);
        self.cost = path.iter().map(|step| step.recipe.cost).sum();
        self.hits.clear();
        (self.ceiling, self.first_hit_at, self.halted) = (ceiling, None, false);
    }

    pub(super) fn mover(&self, goal: Goal) -> Mover<'a> {
        Mover::new(self.store, self.search.pruning(), goal)
    }

    /// Takes a step, if there is one.
    #[inline]
    pub(super) fn descend(&mut self, next: Option<(Step, Goal)>) {
        self.within(next, |walk, goal| {
            if !walk.set_aside(goal.size, || Task::Visit(goal)) {
                walk.visit(goal, false);
            }
        });
    }

    #[inline]
    fn within(&mut self, next: Option<(Step, Goal)>, go_on: impl FnOnce(&mut Self, Goal)) {
        let Some((step, goal)) =
            next.filter(|(step, _)| !self.halted && self.cost + step.recipe.cost < self.ceiling)
        else {
            return;
        };
        self.path.push(step);
        self.cost += step.recipe.cost;
        go_on(self, goal);
        self.cost -= step.recipe.cost;
        self.path.pop();
    }

    /// Looks a goal up, or tries every last operation for it. If it `is_swept`, a sweep takes its [moves](crate::search::mover::Move).
    pub(in crate::search) fn visit(&mut self, goal: Goal, is_swept: bool) {
        let (store, known) = (self.store, goal.known);
        if goal.size <= self.search.stored() {
            let place = store.find(goal.size, known.value.class, known.residue);
            if let Some(place) = place.filter(|&place| store.value(place) == known.value) {
                self.record(Recipe::new(Op::Same, [place], store.cost(place)));
            }
            return;
        }
        let probe = |sketch: &'a Sketch| {
            sketch.probe(&store.domain.classes, known.value.class, known.residue)
        };
        if self.search.sketch(goal.size).map(probe).is_some_and(|probe| !probe.passes()) {
            return;
        }
        let (domain, mover) = (&store.domain, self.mover(goal));
        self.spend(GOAL_WORK);
        if let Some(&recipe) = store.constants(goal.size).and_then(|all| all.get(&known.value)) {
            self.record(Recipe { cost: recipe.cost + value_cost(known.value), ..recipe });
        }
        if !is_swept && goal.chain.needs_arithmetic(domain, goal.size) {
            self.split(&mover);
        }
        if goal.chain.needs_powers(goal.above, domain) {
            self.powers(&mover, is_swept);
        }
        if self.search.is_plain() {
            return;
        }
        self.factorial_ratios(&goal);
        domain.preimages(goal.known, goal.size, |op, source| {
            let is_swept = is_swept && matches!(op, UnaryOp::Sqrt | UnaryOp::Percent);
            self.within(mover.unary(op, source), |walk, goal| walk.visit(goal, is_swept));
        });
    }

    fn split(&mut self, mover: &Mover<'_>) {
        let (store, pruning, goal) = (self.store, self.search.pruning(), mover.position);
        for size in self.search.operand_sizes(goal.size) {
            let terms = pruning
                .terms(goal, size)
                .map(|it| (Combine::Sum, store.terms(size, goal.class, it)));
            let factors =
                pruning.factors(goal, size).map(|it| (Combine::Product, store.factors(size, it)));
            let lists = [terms, factors].into_iter().flatten();
            match self.search.sketch(goal.size - size) {
                Some(sketch) => self.take_off_sketched(mover, lists, sketch),
                None => lists.for_each(|(combine, list)| self.take_off(mover, combine, list, size)),
            }
        }
    }

    /// Tries each operand, where the rest is looked up in the sketch.
    fn take_off_sketched(
        &mut self,
        mover: &Mover<'_>,
        lists: impl Iterator<Item = (Combine, &'a Operands)>,
        sketch: &'a Sketch,
    ) {
        let (classes, goal) = (&self.store.domain.classes, mover.goal.known);
        let mut probes = std::mem::take(&mut self.probes);
        for (combine, list) in lists {
            for (&operand, &own) in list.operands.iter().zip(&list.residues) {
                // A sketch holds the negatives, and so answers for a−x with x+a; but no reciprocals.
                for &way in Way::of(combine, operand).iter().filter(|&&way| way != Way::AMinusX) {
                    let Some(class) = mover.rest_class(way, operand) else { continue };
                    let residue = match way {
                        Way::AOverX => mover.inverse() * self.store.known(operand.place).residue,
                        _ => combine.apply(goal.residue, own),
                    };
                    probes.push((sketch.probe(classes, class, residue), combine, operand));
                }
            }
        }
        self.spend(SKETCH_WORK * probes.len() as u64);
        if probes.iter().fold(false, |any, (probe, ..)| any | probe.passes()) {
            probes.retain(|(probe, ..)| probe.passes());
            probes.dedup_by_key(|&mut (_, combine, operand)| {
                (combine, operand.place, operand.on_right)
            });
            probes.iter().for_each(|&(_, combine, operand)| self.follow(mover, combine, operand));
        }
        probes.clear();
        self.probes = probes;
    }

    pub(super) fn follow_each(
        &mut self,
        mover: &Mover<'_>,
        combine: Combine,
        operands: &[Operand],
    ) {
        for &operand in operands {
            if !self.halted {
                self.follow(mover, combine, operand);
                self.spend(GOAL_WORK / 4);
            }
        }
    }

    /// Goes on to the rests that an operand leaves.
    #[inline]
    fn follow(&mut self, mover: &Mover<'_>, combine: Combine, operand: Operand) {
        for &way in Way::of(combine, operand) {
            if mover.rest_class(way, operand).is_some() {
                let next = mover.arithmetic(way, operand.place);
                self.descend(next.filter(|(_, goal)| self.is_promising(goal, &mover.goal)));
            }
        }
    }

    /// Tries each operand. Where the rest is stored, a probe of a filter rules out nearly all.
    #[inline]
    fn take_off(&mut self, mover: &Mover<'_>, combine: Combine, list: &'a Operands, size: u8) {
        if self.halted || list.operands.is_empty() {
            return;
        }
        let (residue, rest) = (mover.goal.known.residue, mover.goal.size - size);
        if rest > self.search.lookup {
            // The more operands there are, the smaller their rests.
            for operands in list.operands.chunks((list.operands.len() / TASKS).clamp(1, TASKS)) {
                if self.halted {
                    return;
                }
                if !self.set_aside(rest, || Task::Follow(mover.goal, combine, operands)) {
                    self.follow_each(mover, combine, operands);
                }
            }
            return;
        }
        // The rests are only looked up, so nothing below needs this list meanwhile.
        let (filter, mut passed) =
            (&self.store.level(rest).filter, std::mem::take(&mut self.passed));
        let work = self.probe(mover, combine, list, rest, &mut passed);
        for at in passed.drain(..).map(|at| at as usize) {
            if filter.may_hold(combine.apply(residue, list.residues[at])) && !self.halted {
                self.follow(mover, combine, list.operands[at]);
                self.spend(GOAL_WORK);
            }
        }
        self.passed = passed;
        self.spend(work as u64);
    }

    /// Notes the operands whose rests pass the first filter, and says how many probes that took.
    #[inline]
    fn probe(
        &mut self,
        mover: &Mover<'_>,
        combine: Combine,
        list: &Operands,
        rest: u8,
        passed: &mut Vec<u32>,
    ) -> usize {
        let (level, residue) = (self.store.level(rest), mover.goal.known.residue.first);
        let pays = combine == Combine::Product
            && mover.goal.size <= self.search.frequent_size
            && list.firsts.len() >= GROUPED_FACTORS.max(level.len / GROUPED_SHARE);
        let Some(number) = pays.then(|| mover.monomial()).flatten() else {
            level.filter.first.passing(combine, residue, &list.firsts, passed);
            return list.firsts.len();
        };
        let (groups, sieve) = self.store.by_rough_part(list, rest);
        sieve.passing_rough(number.rough_key(), &groups.keys, &mut self.passed_groups);
        let mut work = groups.keys.len();
        for group in self.passed_groups.drain(..) {
            let ((firsts, indices), start) = (groups.members(group as usize), passed.len());
            level.filter.first.passing(combine, residue, firsts, passed);
            passed[start..].iter_mut().for_each(|at| *at = indices[*at as usize]);
            work += firsts.len() + GROUP_WORK;
        }
        work
    }

    #[inline]
    fn is_promising(&self, goal: &Goal, above: &Goal) -> bool {
        let den = |goal: &Goal| goal.known.value.coefficient.den;
        !self.search.is_plain()
            || goal.size <= self.search.lookup
            || den(goal) <= PLAIN_DENOMINATOR.max(den(above))
    }

    fn record(&mut self, end: Recipe) {
        let cost = self.cost + end.cost;
        if cost < self.ceiling {
            self.take_hit(Hit { steps: self.path.clone(), end, cost });
        }
    }

    pub(super) fn take_hit(&mut self, hit: Hit) {
        self.first_hit_at.get_or_insert(self.work);
        if self.search.wanted != Wanted::Every {
            self.ceiling = self.ceiling.min(hit.cost);
        }
        self.hits.push(hit);
        self.halted |= self.hits.len() >= MAX_HITS;
    }

    #[inline]
    pub(super) fn spend(&mut self, work: u64) {
        self.work += work;
        self.halted |= match (self.first_hit_at, self.search.wanted) {
            (Some(at), Wanted::Plainest { patience } | Wanted::Likely { patience, .. }) => {
                self.work - at > patience
            }
            (None, Wanted::Likely { budget, .. }) => self.work > budget,
            _ => false,
        };
        if self.work >= self.next_poll {
            self.next_poll = self.work + POLL_WORK;
            let is_beaten =
                self.rival.is_some_and(|(own, first)| first.load(Ordering::Relaxed) < own);
            self.halted |= is_beaten || self.search.watch.check().is_err();
        }
    }
}
