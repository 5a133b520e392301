//! A walk: its path, its hits and its work, and what it tries for each goal.

use std::sync::atomic::{AtomicUsize, Ordering};

use tchisla_expr::UnaryOp;

use super::arithmetic::Buffers;
use super::waiting::{Task, Waiting};
use crate::levels::{Cost, Op, Recipe, Sketch, Store, value_cost};
use crate::search::mover::Mover;
use crate::search::settings::{Search, Wanted};
use crate::search::step::{Goal, Hit, Step};

/// The work of a goal beyond its probes, in probes.
pub(super) const GOAL_WORK: u64 = 500;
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
    pub(super) work: u64,
    first_hit_at: Option<u64>,
    next_poll: u64,
    pub(super) halted: bool,
    /// Where goals are set aside for other threads, if they are.
    pub(super) waiting: Option<Waiting<'a>>,
    /// The walk gives up once one with a lower number than its own has a hit.
    pub(super) rival: Option<(usize, &'a AtomicUsize)>,
    pub(super) buffers: Buffers<'a>,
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
            buffers: Buffers::default(),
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

    /// Looks a goal up, or tries every last operation for it. If it `is_swept`, a sweep takes its
    /// [moves](crate::search::mover::Move).
    pub(in crate::search) fn visit(&mut self, goal: Goal, is_swept: bool) {
        let (store, known) = (self.store, goal.known);
        if goal.size <= self.search.stored() {
            let place = store.find(goal.size, known.value.class, known.residue);
            if let Some(place) = place.filter(|&place| store.value(place) == known.value) {
                self.record(Recipe::new(Op::Same, [place], store.cost(place)));
            }
            return;
        }
        let is_ruled_out = |sketch: &Sketch| {
            !sketch.may_hold(&store.domain.classes, known.value.class, known.residue, sketch.roots)
        };
        if self.search.sketch(goal.size).is_some_and(is_ruled_out) {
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
        domain.preimages(goal.known, goal.size, mover.may_be_root(), |op, source| {
            let is_swept = is_swept && matches!(op, UnaryOp::Sqrt | UnaryOp::Percent);
            self.within(mover.unary(op, source), |walk, goal| walk.visit(goal, is_swept));
        });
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
