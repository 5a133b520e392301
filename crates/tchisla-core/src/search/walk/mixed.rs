//! Splits a goal that is a whole power as a [mixed](Mix) one.

use std::sync::LazyLock;

use tchisla_expr::BinaryOp::Div;

use super::state::{GOAL_WORK, Walk};
use crate::domain::{Factored, Known, Value};
use crate::levels::{Combine, ExponentUse, MAX_MIX_ROOTS, Mix, Op, Place};
use crate::number::{First, Monomial};
use crate::search::pruning::Above;
use crate::search::step::{Goal, Step};

static ROOT_EXPONENTS: LazyLock<[u32; MAX_MIX_ROOTS as usize + 1]> =
    LazyLock::new(|| std::array::from_fn(|roots| First::root_exponent(1 << roots)));

/// A goal as a power of `mixed`, or of its reciprocal, which is x·w, x/w or w/x.
struct Unmixing<'a> {
    goal: &'a Goal,
    /// Those with this size of exponent.
    uses: &'a [ExponentUse],
    roots: u8,
    mixed: Known,
    number: Monomial,
}

impl Walk<'_> {
    pub(super) fn mixed_powers(&mut self, goal: &Goal, power: &Factored) {
        let (store, domain) = (self.store, &self.store.domain);
        let whole = |used: &ExponentUse| (used.exponent.num.unsigned_abs(), used.exponent.den);
        // The same few exponents come again and again.
        let mut bases: Vec<((u32, u32), Option<(Known, Monomial)>)> = Vec::new();
        let mut base = |exponent: (u32, u32)| {
            if let Some((_, known)) = bases.iter().find(|(other, _)| *other == exponent) {
                return *known;
            }
            let number =
                power.monomial.root(exponent.0).and_then(|root| root.pow(exponent.1 as i32));
            let value = number.and_then(|number| domain.value(&number));
            let known = value.map(|value| domain.known(value));
            bases.push((exponent, known.zip(number)));
            known.zip(number)
        };
        for size in 1..=domain.mix_exponent_size(goal.size).min(store.depth()) {
            for (roots, uses) in (1..=MAX_MIX_ROOTS).zip(&store.exponents(size).for_mixes) {
                let runs = uses
                    .chunk_by(|a, b| whole(a) == whole(b))
                    .take_while(|uses| whole(&uses[0]).0 <= 2 * power.degree);
                for uses in runs.filter(|uses| power.degree.is_multiple_of(whole(&uses[0]).0)) {
                    if let Some((mixed, number)) = base(whole(&uses[0])) {
                        self.unmix(
                            &Unmixing { goal, uses, roots, mixed, number },
                            goal.size - size,
                        );
                    }
                }
            }
        }
    }

    /// Tries each stored y and each stored x with at most half of `total` digits. The other must be
    /// `mixed` times or over its weight, or else the root of `mixed` times or over its own root.
    fn unmix(&mut self, unmixing: &Unmixing<'_>, total: u8) {
        let (store, mixed) = (self.store, unmixing.mixed.residue.first);
        let root = mixed.pow(ROOT_EXPONENTS[usize::from(unmixing.roots)]);
        for size in self.search.operand_sizes(total) {
            let (rest, halves) = (total - size, store.halves(size, unmixing.roots));
            for at in self.candidates(mixed, &halves.weights, rest) {
                self.with_half(unmixing, halves.weighted[at], 0, rest);
            }
            // With both sides of one size, the stored weights have found every pair.
            if size < rest || rest > self.search.lookup {
                for at in self.candidates(root, &halves.roots, rest) {
                    self.with_half(unmixing, halves.rooted[at], 1, rest);
                }
            }
        }
    }

    /// The indices of the halves for which the other may have `size` digits. Each has two
    /// residues in the list: a filter holds reciprocals, so those answer for all four quotients.
    fn candidates(&mut self, whole: First, residues: &[First], size: u8) -> Vec<usize> {
        self.spend(residues.len() as u64);
        if size > self.search.lookup {
            return (0..residues.len() / 2).collect();
        }
        let mut passed = Vec::new();
        self.store.level(size).filter.first.passing(Combine::Product, whole, residues, &mut passed);
        passed.dedup_by_key(|at| *at / 2);
        passed.into_iter().map(|at| at as usize / 2).collect()
    }

    /// Goes on to the other half, which is x if `hole` is 0 and y if it is 1.
    fn with_half(&mut self, unmixing: &Unmixing<'_>, stored: Place, hole: usize, size: u8) {
        let (store, domain, goal, roots) =
            (self.store, &self.store.domain, unmixing.goal, unmixing.roots);
        let is_usable = |value: &Value| {
            value.is_positive()
                && (!value.is_giant() || domain.keeps(*value, size.max(stored.size())))
        };
        let Some(half) = Some(store.value(stored))
            .filter(|half| is_usable(half) && !self.halted)
            .and_then(|half| domain.monomial(half))
        else {
            return;
        };
        let Some(part) = (if hole == 0 { half.pow(1 << roots) } else { Some(half) }) else {
            return;
        };
        self.spend(GOAL_WORK / 2);
        for used in unmixing.uses {
            let mixed =
                if used.exponent.num < 0 { unmixing.number.reciprocal() } else { unmixing.number };
            for mix in Mix::all(domain, roots).filter(|mix| mix.takes(used.exponent)) {
                let other = match mix.op {
                    Div if mix.root_first == (hole == 0) => mixed.times(&part),
                    Div => part.times(&mixed.reciprocal()),
                    _ => mixed.times(&part.reciprocal()),
                };
                let value = other.and_then(|other| match hole {
                    0 => domain.value(&other),
                    _ => domain
                        .value(&other.root(1 << roots)?)
                        .filter(|_| domain.value(&other).is_some()),
                });
                if let Some(value) = value.filter(is_usable) {
                    let step = Step::new(
                        store,
                        goal,
                        Op::MixedPower(mix, used.form),
                        [stored, stored, used.place],
                        hole,
                    );
                    self.descend_to(step, value, size, Above::Power);
                }
            }
        }
    }
}
