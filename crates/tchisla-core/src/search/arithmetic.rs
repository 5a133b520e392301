//! Splits a goal by `+ - * /` into a small stored operand and the rest.
//!
//! One operand of any operation has at most half the digits, so only those sizes are tried as the
//! stored one. Where the rest is stored too, each operand costs a probe or two of a filter: these
//! loops are where a search spends its time.

use std::cell::OnceCell;

use tchisla_expr::BinaryOp::{Add, Sub};

use super::way::{A_MINUS_X, A_OVER_X, Way, X_MINUS_A, X_OVER_A, X_PLUS_A, X_TIMES_A, ways};
use super::{Goal, Scope, Under, Walk};
use crate::domain::{Class, GIANT, Known, RATIONAL, Residue, Value};
use crate::store::{Op, Origin, Place, Probe, Role, Run, passing};

/// Few values have any one larger denominator, so a plain search does not go up to one.
const PLAIN_DENOMINATOR: u64 = 100;

/// A goal being split, with the inverse of its residue once that is needed.
struct Split {
    goal: Goal,
    inverse: OnceCell<Residue>,
}

impl Walk<'_> {
    pub(super) fn split(&mut self, goal: Goal) {
        if goal.chain.skips_arithmetic(goal.size, true) {
            return;
        }
        let split = Split { goal, inverse: OnceCell::new() };
        // Even splits first: they cost least.
        for size in (1..=(goal.size / 2).min(self.depth())).rev() {
            self.sums(&split, size);
            self.products(&split, size);
        }
    }

    fn sums(&mut self, split: &Split, size: u8) {
        let (store, Known { value, residue }) = (self.store, split.goal.known);
        if self.halted || self.repeats_sum(split.goal, size) {
            return;
        }
        let (rest, class) = (split.goal.size - size, value.class);
        if !self.is_filtered(rest) {
            return self.follow_all(
                split,
                store.places_in(size, class),
                &[X_PLUS_A, X_MINUS_A, A_MINUS_X],
            );
        }
        let (operands, filter) = (&store.bucket(size, class).residues, store.filter(rest, class));
        let place = |index| Place { index: index as u32, size, class };
        for index in passing(operands, |_| filter, |&a| residue - a) {
            self.confirm(split, place(index), X_PLUS_A);
            self.confirm(split, place(index), A_MINUS_X);
        }
        self.spend(operands.len() as u64);
        // Where the two sides are of one size, x−a is a−x with their names exchanged.
        if size != rest {
            for index in passing(operands, |_| filter, |&a| residue + a) {
                self.confirm(split, place(index), X_MINUS_A);
            }
            self.spend(operands.len() as u64);
        }
    }

    fn products(&mut self, split: &Split, size: u8) {
        let (store, goal) = (self.store, split.goal);
        let (class, rest) = (goal.known.value.class, goal.size - size);
        let last_role = match self.quest.keep_all {
            // As with sums, x/a is a/x where the two sides are of one size.
            _ if size == rest && self.is_filtered(rest) => Role::Factor,
            true => Role::SpareDivisor,
            false => Role::Divisor,
        };
        let classes: &[Class] = match (self.quest.scope, self.repeats_products(goal, size)) {
            (Scope::Plain, false) => &[RATIONAL],
            (Scope::Everything, true) if class == RATIONAL => &[GIANT],
            (_, true) => &[],
            (Scope::Everything, false) if !self.is_filtered(rest) => {
                store.domain.radicals.partners(class)
            }
            (Scope::Everything, false) => {
                let (factors, filters) = (store.factors(size, class), store.filters(rest));
                let probes = factors.probes_up_to(last_role);
                let filter = |probe: &Probe| &filters[usize::from(probe.filter)];
                for at in passing(probes, filter, |probe| goal.known.residue * probe.factor) {
                    let Probe { role, operand, .. } = probes[at];
                    ways(role).iter().for_each(|&way| self.confirm(split, operand, way));
                }
                self.spend(probes.len() as u64);
                &factors.classes
            }
        };
        for &operands in classes {
            for run in &store.runs(size, operands)[..=last_role as usize] {
                self.run_products(split, size, run);
            }
        }
    }

    fn run_products(&mut self, split: &Split, size: u8, run: &Run) {
        let (store, Known { value, residue }) = (self.store, split.goal.known);
        let Some(class) = store.filter_class(value.class, run).filter(|_| !self.halted) else {
            return;
        };
        let rest = split.goal.size - size;
        let place = |index| Place { index, size, class: run.class };
        if !self.is_filtered(rest) {
            return self.follow_all(split, run.indices.iter().copied().map(place), ways(run.role));
        }
        let filter = store.filter(rest, class);
        for at in passing(&run.factors, |_| filter, |&factor| residue * factor) {
            ways(run.role).iter().for_each(|&way| self.confirm(split, place(run.indices[at]), way));
        }
        self.spend(run.factors.len() as u64);
    }

    /// The step and the residue of x, if the rules allow this way and x would be defined.
    fn step(&self, split: &Split, place: Place, way: Way) -> Option<(Origin, Residue)> {
        let price = self.store.domain.price(way.op)?;
        let (bucket, index) = (self.store.bucket(place.size, place.class), place.index as usize);
        let (g, a) = (split.goal.known.residue, bucket.residues[index]);
        let residue = match way {
            X_PLUS_A => g - a,
            X_MINUS_A => g + a,
            A_MINUS_X => a - g,
            // 0·x = 0 says nothing of x. Another operand times 0 finds such answers.
            _ if a == Residue::ZERO => return None,
            _ if g == Residue::ZERO && (way == A_OVER_X || place.class != RATIONAL) => return None,
            X_TIMES_A => g * bucket.inverses[index],
            X_OVER_A => g * a,
            _ => a * *split.inverse.get_or_init(|| self.store.domain.inverse(split.goal.known)),
        };
        Some((
            Origin::new(Op::Arithmetic(way.op), [place, place], price + bucket.origins[index].cost),
            residue,
        ))
    }

    /// Looks up what a filter let through.
    #[cold]
    fn confirm(&mut self, split: &Split, place: Place, way: Way) {
        let size = split.goal.size - place.size;
        if size > self.depth() {
            self.follow(split, place, way);
        } else if let Some(class) =
            way.rest_class(&self.store.domain.radicals, split.goal.known.value.class, place.class)
            && let Some((origin, residue)) = self.step(split, place, way)
            && let Some(rest) = self.store.find(size, class, residue)
        {
            self.descend(
                origin,
                usize::from(!way.rest_first),
                Goal::new(self.store.known(rest), size),
            );
        }
    }

    fn follow_all(&mut self, split: &Split, places: impl Iterator<Item = Place>, ways: &[Way]) {
        for place in places {
            if self.halted {
                return;
            }
            ways.iter().for_each(|&way| self.follow(split, place, way));
        }
    }

    fn is_promising(&self, value: Value, above: Goal) -> bool {
        self.quest.scope == Scope::Everything
            || value.ratio.den <= PLAIN_DENOMINATOR.max(above.known.value.ratio.den)
    }

    /// Works out x, and goes on with it as the goal.
    #[inline]
    fn follow(&mut self, split: &Split, place: Place, way: Way) {
        let (domain, goal, operand) = (&self.store.domain, split.goal, self.store.value(place));
        let (size, rest) = (place.size, goal.size - place.size);
        let (undo, a, b) = way.undo(goal.known.value, operand);
        let is_kept = |value: &Value| domain.is_signed() || !value.negative;
        if let Some(value) = domain.arithmetic(undo, a, b).filter(is_kept)
            && (self.is_filtered(rest)
                || self.is_promising(value, goal) && !self.repeats_root(goal, operand, way))
            && let Some((origin, residue)) = self.step(split, place, way)
        {
            let under = match way.op {
                Add | Sub => Under::Sum { size },
                _ if [place.class, value.class].contains(&GIANT) => Under::Other,
                _ => Under::Product { size },
            };
            let rest = Goal { under, ..Goal::new(Known { value, residue }, rest) };
            self.descend(origin, usize::from(!way.rest_first), rest);
        }
    }
}
