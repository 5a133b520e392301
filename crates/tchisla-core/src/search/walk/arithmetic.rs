//! Splits a goal by `+ - * /`. One operand has at most half the digits, so only those sizes are
//! tried as the stored one.

use super::state::{GOAL_WORK, Walk};
use super::waiting::Task;
use crate::domain::{Known, RATIONAL};
use crate::levels::{Combine, Operand, Operands, Probe, Sketch};
use crate::number::Residue;
use crate::search::mover::Mover;
use crate::search::pruning::PLAIN_DENOMINATOR;
use crate::search::step::Goal;
use crate::search::way::Way;

/// The work of one probe of a sketch.
const SKETCH_WORK: u64 = 6;
/// How many probes of a sketch are made ready before they are read.
const PROBES_AT_ONCE: usize = 128;
/// The work of turning to a group of factors.
const GROUP_WORK: usize = 20;
/// Factors are tried by their rough parts if they are this many. The level of the rests must be
/// gone through once for that, so there must also be so many probes for each of its values.
const GROUPED_FACTORS: usize = 12;
const GROUPED_PROBES: f64 = 2.0;
/// So many goals of one size share the cost of a list.
const FREQUENT: f64 = 150.0;
/// A level with this many values is not made into lists for the sake of a few goals.
const UNLISTED: usize = 1000;
/// The least number of tasks that a long list of operands makes, and the most operands in one.
const TASKS: usize = 64;

/// Lists that a walk keeps from goal to goal, to spare their allocation.
#[derive(Default)]
pub(super) struct Buffers<'a> {
    passed: Vec<u32>,
    groups: Vec<u32>,
    /// Each with the index of its operand.
    probes: Vec<(Probe<'a>, u32)>,
}

impl<'a> Walk<'a> {
    pub(super) fn split(&mut self, mover: &Mover<'_>) {
        let goal = mover.goal;
        for size in self.search.operand_sizes(goal.size) {
            let rest = goal.size - size;
            let is_rare = self.search.goals(goal.size) < FREQUENT && rest <= self.search.lookup;
            for (combine, selection) in self.search.selections(mover.position, size) {
                let takes_many = combine == Combine::Sum || selection.radicals;
                if is_rare && takes_many && self.store.level(size).len >= UNLISTED {
                    self.take_off_level(mover, combine, selection, size);
                    continue;
                }
                let list = self.store.operands(combine, size, mover.position.class, selection);
                match self.search.sketch(rest) {
                    _ if self.halted || list.operands.is_empty() => {}
                    Some(sketch) => self.take_off_sketched(mover, combine, list, sketch),
                    None => self.take_off(mover, combine, list, size),
                }
            }
        }
    }

    /// Tries each operand, where the rest is looked up in the sketch.
    fn take_off_sketched(
        &mut self,
        mover: &Mover<'_>,
        combine: Combine,
        list: &Operands,
        sketch: &'a Sketch,
    ) {
        let (classes, goal) = (&self.store.domain.classes, mover.goal.known);
        let joins_roots = combine == Combine::Product
            && !goal.value.is_giant()
            && self.search.pruning().joins_roots();
        let mut probes = std::mem::take(&mut self.buffers.probes);
        for (at, (&operand, &own)) in (0..).zip(list.operands.iter().zip(&list.residues)) {
            let mut add = |way: Way, residue: &dyn Fn() -> Residue| {
                let Some(class) = mover.rest_class(way, operand) else { return };
                let roots = match joins_roots && operand.is_root {
                    true => 0,
                    false => sketch.roots_for(mover.rest_magnitude(way, operand)),
                };
                probes.extend(sketch.probes(classes, class, residue(), roots).map(|it| (it, at)));
            };
            // A sketch holds the negatives, and so answers for a−x with x+a; but no reciprocals.
            match (combine, operand.on_right) {
                (Combine::Sum, false) => add(Way::XPlusA, &|| goal.residue + own),
                (Combine::Sum, true) => add(Way::XMinusA, &|| goal.residue + own),
                (Combine::Product, true) => add(Way::XOverA, &|| goal.residue * own),
                (Combine::Product, false) => {
                    add(Way::XTimesA, &|| goal.residue * own);
                    add(Way::AOverX, &|| mover.inverse() * self.store.known(operand.place).residue);
                }
            }
            if probes.len() >= PROBES_AT_ONCE {
                self.read_probes(mover, combine, list, &mut probes);
                if self.halted {
                    break;
                }
            }
        }
        self.read_probes(mover, combine, list, &mut probes);
        self.buffers.probes = probes;
    }

    /// Follows the operands whose probes pass, and empties the list.
    #[inline]
    fn read_probes(
        &mut self,
        mover: &Mover<'_>,
        combine: Combine,
        list: &Operands,
        probes: &mut Vec<(Probe<'a>, u32)>,
    ) {
        self.spend(SKETCH_WORK * probes.len() as u64);
        if probes.iter().fold(false, |any, (probe, _)| any | probe.passes()) {
            probes.retain(|(probe, _)| probe.passes());
            probes.dedup_by_key(|&mut (_, at)| at);
            probes
                .iter()
                .for_each(|&(_, at)| self.follow(mover, combine, list.operands[at as usize]));
        }
        probes.clear();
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
    pub(super) fn follow(&mut self, mover: &Mover<'_>, combine: Combine, operand: Operand) {
        for &way in Way::of(combine, operand.on_right) {
            if mover.rest_class(way, operand).is_some() {
                let next = mover.arithmetic(way, operand.place);
                self.descend(next.filter(|(_, goal)| self.is_promising(goal, &mover.goal)));
            }
        }
    }

    /// Tries each operand. Where the rest is stored, a probe of a filter rules out nearly all.
    #[inline]
    fn take_off(&mut self, mover: &Mover<'_>, combine: Combine, list: &'a Operands, size: u8) {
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
            (&self.store.level(rest).filter, std::mem::take(&mut self.buffers.passed));
        let work = self.probe(mover, combine, list, rest, &mut passed);
        for at in passed.drain(..).map(|at| at as usize) {
            if filter.may_hold(combine.apply(residue, list.residues[at])) && !self.halted {
                self.follow(mover, combine, list.operands[at]);
                self.spend(GOAL_WORK);
            }
        }
        self.buffers.passed = passed;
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
        let (level, Known { value, residue }) = (self.store.level(rest), mover.goal.known);
        let first = match (combine, list.only_class()) {
            (Combine::Sum, _) | (_, Some(RATIONAL)) => self.store.sieve(rest, value.class),
            _ => &level.filter.first,
        };
        let residue = residue.first;
        let goals = self.search.goals(mover.goal.size);
        let pays = combine == Combine::Product
            && goals >= FREQUENT
            && list.firsts.len() >= GROUPED_FACTORS
            && goals * list.firsts.len() as f64 >= GROUPED_PROBES * level.len as f64;
        let Some(number) = pays.then(|| mover.monomial()).flatten() else {
            first.passing(combine, residue, &list.firsts, passed);
            return list.firsts.len();
        };
        let (groups, sieve) = self.store.by_rough_part(list, rest);
        sieve.passing_rough(number.rough_key(), &groups.keys, &mut self.buffers.groups);
        let mut work = groups.keys.len();
        for group in self.buffers.groups.drain(..) {
            let ((firsts, indices), start) = (groups.members(group as usize), passed.len());
            first.passing(combine, residue, firsts, passed);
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
}
