//! Splits a goal by `+ - * /`. One operand has at most half the digits, so only those sizes are
//! tried as the stored one.

use super::state::{GOAL_WORK, Walk};
use super::waiting::Task;
use crate::domain::{Known, RATIONAL};
use crate::levels::{Combine, Operand, Operands, Probe};
use crate::search::mover::Mover;
use crate::search::pruning::PLAIN_DENOMINATOR;
use crate::search::step::Goal;
use crate::search::way::Way;

/// The work of turning to a group of factors.
const GROUP_WORK: usize = 20;
/// Factors are tried by their rough parts if they are this many. The level of the rests must be
/// gone through once for that, so there must also be so many probes for each of its values.
const GROUPED_FACTORS: usize = 12;
const GROUPED_PROBES: f64 = 2.0;
/// Likewise for leaving out the terms that are too small, for which the rests are put in order.
const BOUNDED_TERMS: usize = 100;
const BOUNDED_PROBES: f64 = 100.0;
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
    pub(super) probes: Vec<(Probe<'a>, u32)>,
}

impl<'a> Walk<'a> {
    pub(super) fn split(&mut self, mover: &Mover<'_>) {
        let goal = mover.goal;
        for size in self.search.operand_sizes(goal.size) {
            let (level, rest) = (self.store.level(size), goal.size - size);
            let is_rare = self.search.goals(goal.size) < FREQUENT && rest <= self.search.lookup;
            for (combine, selection) in self.search.selections(mover.position, size) {
                let takes_many = combine == Combine::Sum || selection.radicals;
                if is_rare && takes_many && level.len >= UNLISTED {
                    self.take_off_level(mover, combine, selection, size);
                    continue;
                }
                let list =
                    level.operands(&self.store.domain, combine, mover.position.class, selection);
                match self.search.sketch(rest) {
                    _ if self.halted || list.operands.is_empty() => {}
                    Some(sketch) => self.take_off_sketched(mover, combine, list, sketch),
                    None => self.take_off(mover, combine, list, size),
                }
            }
        }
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
        let (store, Known { value, residue }) = (self.store, mover.goal.known);
        let (level, goals) = (store.level(rest), self.search.goals(mover.goal.size));
        let sieve = match (combine, list.only_class()) {
            (Combine::Sum, _) | (_, Some(RATIONAL)) => level.sieve(&store.domain, value.class),
            _ => &level.filter.first,
        };
        let pays = |least: usize, share: f64| {
            let len = list.firsts.len();
            goals >= FREQUENT && len >= least && goals * len as f64 >= share * level.len as f64
        };
        if combine == Combine::Product
            && pays(GROUPED_FACTORS, GROUPED_PROBES)
            && let Some(number) = mover.monomial()
        {
            let groups = store.level(mover.goal.size - rest).rough_groups(list);
            level.rough_sieve().passing_rough(
                number.rough_key(),
                &groups.keys,
                &mut self.buffers.groups,
            );
            let mut work = groups.keys.len();
            for group in self.buffers.groups.drain(..) {
                let ((firsts, indices), start) = (groups.members(group as usize), passed.len());
                sieve.passing(combine, residue.first, firsts, passed);
                passed[start..].iter_mut().for_each(|at| *at = indices[*at as usize]);
                work += firsts.len() + GROUP_WORK;
            }
            return work;
        }
        let mut start = 0;
        if combine == Combine::Sum && pays(BOUNDED_TERMS, BOUNDED_PROBES) {
            // A term is at least as large as the distance from the goal to the rest; and terms that
            // are looked up come smallest first.
            let gap = level.sorted(value.class).gap(mover.magnitude);
            start = list.operands.partition_point(|term| term.magnitude < gap);
        }
        sieve.passing(combine, residue.first, &list.firsts[start..], passed);
        passed.iter_mut().for_each(|at| *at += start as u32);
        list.firsts.len() - start
    }

    #[inline]
    fn is_promising(&self, goal: &Goal, above: &Goal) -> bool {
        let den = |goal: &Goal| goal.known.value.coefficient.den;
        !self.search.is_plain()
            || goal.size <= self.search.lookup
            || den(goal) <= PLAIN_DENOMINATOR.max(den(above))
    }
}
