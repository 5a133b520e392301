//! Splits a goal by `+ - * /`. One operand has at most half the digits, so only those sizes are
//! tried as the stored one.

use super::state::{GOAL_WORK, Walk};
use super::waiting::Task;
use crate::levels::{Combine, Operand, Operands, Probe, Sketch};
use crate::search::mover::Mover;
use crate::search::pruning::PLAIN_DENOMINATOR;
use crate::search::step::Goal;
use crate::search::way::Way;

/// The work of trying an operand whose rest is sketched.
const SKETCH_WORK: u64 = 10;
/// How many probes of a sketch are made ready before they are read.
const PROBES_AT_ONCE: usize = 128;
/// The work of turning to a group of factors.
const GROUP_WORK: usize = 20;
/// Factors are tried by their rough parts if they are this many, and if the level of the rests,
/// which must be gone through once for that, is at most so many times as large.
const GROUPED_FACTORS: usize = 128;
const GROUPED_SHARE: usize = 1000;
/// The least number of tasks that a long list of operands makes, and the most operands in one.
const TASKS: usize = 64;

/// Lists that a walk keeps from goal to goal, to spare their allocation.
#[derive(Default)]
pub(super) struct Buffers<'a> {
    passed: Vec<u32>,
    groups: Vec<u32>,
    probes: Vec<(Probe<'a>, Combine, Operand)>,
}

impl<'a> Walk<'a> {
    pub(super) fn split(&mut self, mover: &Mover<'_>) {
        let goal = mover.goal;
        for size in self.search.operand_sizes(goal.size) {
            let lists = self.search.operands(mover.position, size);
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
        let mut probes = std::mem::take(&mut self.buffers.probes);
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
                if probes.len() >= PROBES_AT_ONCE {
                    self.read_probes(mover, &mut probes);
                    if self.halted {
                        break;
                    }
                }
            }
        }
        self.read_probes(mover, &mut probes);
        self.buffers.probes = probes;
    }

    /// Follows the operands whose probes pass, and empties the list.
    #[inline]
    fn read_probes(&mut self, mover: &Mover<'_>, probes: &mut Vec<(Probe<'a>, Combine, Operand)>) {
        self.spend(SKETCH_WORK * probes.len() as u64);
        if probes.iter().fold(false, |any, (probe, ..)| any | probe.passes()) {
            probes.retain(|(probe, ..)| probe.passes());
            probes.dedup_by_key(|&mut (_, combine, operand)| {
                (combine, operand.place, operand.on_right)
            });
            probes.iter().for_each(|&(_, combine, operand)| self.follow(mover, combine, operand));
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
        let (level, residue) = (self.store.level(rest), mover.goal.known.residue.first);
        let pays = combine == Combine::Product
            && mover.goal.size <= self.search.frequent_size
            && list.firsts.len() >= GROUPED_FACTORS.max(level.len / GROUPED_SHARE);
        let Some(number) = pays.then(|| mover.monomial()).flatten() else {
            level.filter.first.passing(combine, residue, &list.firsts, passed);
            return list.firsts.len();
        };
        let (groups, sieve) = self.store.by_rough_part(list, rest);
        sieve.passing_rough(number.rough_key(), &groups.keys, &mut self.buffers.groups);
        let mut work = groups.keys.len();
        for group in self.buffers.groups.drain(..) {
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
}
