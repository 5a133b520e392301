//! Splits a goal that is a whole power as a [mixed](Mix) one.

use std::cell::OnceCell;
use std::sync::LazyLock;

use tchisla_expr::BinaryOp::Div;

use super::state::{GOAL_WORK, Walk};
use crate::domain::{Domain, Factored, Known, Value};
use crate::levels::{Combine, ExponentUse, MAX_MIX_ROOTS, Mix, Op, Place};
use crate::number::{First, Monomial, Residue};
use crate::search::pruning::Above;
use crate::search::step::{Goal, Step};

/// For each number of roots, the power that takes a residue to that root.
static ROOT_EXPONENTS: LazyLock<[u32; MAX_MIX_ROOTS as usize + 1]> =
    LazyLock::new(|| std::array::from_fn(|roots| First::root_exponent(1 << roots)));

/// For each number of roots, the inverse of the weight of 2.
static HALVES: LazyLock<[Residue; MAX_MIX_ROOTS as usize + 1]> =
    LazyLock::new(|| std::array::from_fn(|roots| Residue::of(1 << (1 << roots)).inverse()));

/// What a goal is a power of, by one size of exponent. It or its reciprocal is x·w, x/w or w/x.
struct Mixed {
    known: Known,
    number: Monomial,
    /// Its residue under one root, two and so on, but for the sign.
    roots: [OnceCell<First>; MAX_MIX_ROOTS as usize],
}

/// One way to see a goal as a mixed power.
struct Unmixing<'a> {
    goal: &'a Goal,
    /// Those with this size of exponent.
    uses: &'a [ExponentUse],
    roots: u8,
    mixed: &'a Mixed,
}

impl Mixed {
    fn new(domain: &Domain, power: &Factored, (num, den): (u32, u32), size: u8) -> Option<Self> {
        let number = power.monomial.root(num)?.pow(den as i32)?;
        Some(Self {
            known: domain.known(domain.value(&number, size)?),
            number,
            roots: Default::default(),
        })
    }

    fn root(&self, roots: u8) -> First {
        let root = || self.known.residue.first.pow(ROOT_EXPONENTS[usize::from(roots)]);
        *self.roots[usize::from(roots) - 1].get_or_init(root)
    }
}

impl Walk<'_> {
    pub(super) fn mixed_powers(&mut self, goal: &Goal, power: &Factored) {
        let (store, domain) = (self.store, &self.store.domain);
        let terms = |used: &ExponentUse| (used.exponent.num.unsigned_abs(), used.exponent.den);
        // The same few exponents come again and again.
        let mut by_exponent: Vec<((u32, u32), Option<Mixed>)> = Vec::new();
        for size in 1..=domain.mix_exponent_size(goal.size).min(store.depth()) {
            for (roots, uses) in (1..=MAX_MIX_ROOTS).zip(&store.exponents(size).for_mixes) {
                let runs = uses.chunk_by(|a, b| terms(a) == terms(b));
                let runs = runs.take_while(|uses| terms(&uses[0]).0 <= 2 * power.degree);
                for uses in runs.filter(|uses| power.degree.is_multiple_of(terms(&uses[0]).0)) {
                    let exponent = terms(&uses[0]);
                    let at = by_exponent
                        .iter()
                        .position(|(other, _)| *other == exponent)
                        .unwrap_or_else(|| {
                            by_exponent
                                .push((exponent, Mixed::new(domain, power, exponent, goal.size)));
                            by_exponent.len() - 1
                        });
                    if let Some(mixed) = &by_exponent[at].1 {
                        self.unmix(&Unmixing { goal, uses, roots, mixed }, goal.size - size);
                    }
                }
            }
        }
    }

    /// Tries each stored y and each stored x with at most half of `total` digits. The other must be
    /// `mixed` times or over its weight, or else the root of `mixed` times or over its own root.
    fn unmix(&mut self, unmixing: &Unmixing<'_>, total: u8) {
        let (store, mixed) = (self.store, unmixing.mixed.known.residue.first);
        if total.is_multiple_of(2) && total / 2 <= store.depth() {
            self.halve(unmixing, total / 2);
        }
        for size in self.search.operand_sizes(total) {
            let (rest, halves) = (total - size, store.halves(size, unmixing.roots));
            for at in self.candidates(mixed, &halves.weights, rest) {
                self.with_half(unmixing, halves.weighted[at], 0, rest);
            }
            // With both sides of one size, the stored weights have found every pair.
            if size < rest || rest > self.search.lookup {
                for at in self.candidates(unmixing.mixed.root(unmixing.roots), &halves.roots, rest)
                {
                    self.with_half(unmixing, halves.rooted[at], 1, rest);
                }
            }
        }
    }

    /// Looks for an x whose root, added to itself, is the base.
    fn halve(&mut self, unmixing: &Unmixing<'_>, size: u8) {
        let (store, domain, mixed) = (self.store, &self.store.domain, unmixing.mixed.known);
        let Some((mix, weight)) = Mix::doubling(domain, unmixing.roots) else { return };
        for used in unmixing.uses {
            let (residue, filter) =
                (Residue::of(weight.coefficient.num), &store.level(size).filter);
            let (probe, number) = match used.exponent.num < 0 {
                true => (residue * mixed.residue, unmixing.mixed.number.reciprocal()),
                false => {
                    (HALVES[usize::from(unmixing.roots)] * mixed.residue, unmixing.mixed.number)
                }
            };
            let x = filter
                .may_hold(probe)
                .then(|| domain.operand(Div, domain.value(&number, size)?, weight, size));
            let known = x.flatten().map(|x| domain.known(x));
            if let Some((x, place)) =
                known.and_then(|x| Some((x, store.find(size, x.value.class, x.residue)?)))
            {
                let step = Step::new(
                    store,
                    unmixing.goal,
                    Op::MixedPower(mix, used.form),
                    [place, place, used.place],
                    0,
                );
                self.descend(Some((step, Goal::new(x, size))));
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
            let mixed = if used.exponent.num < 0 {
                unmixing.mixed.number.reciprocal()
            } else {
                unmixing.mixed.number
            };
            for mix in Mix::all(domain, roots).filter(|mix| mix.takes(used.exponent)) {
                let other = match mix.op {
                    Div if mix.root_first == (hole == 0) => mixed.times(&part),
                    Div => part.times(&mixed.reciprocal()),
                    _ => mixed.times(&part.reciprocal()),
                };
                let value = other.and_then(|other| match hole {
                    0 => domain.value(&other, size),
                    _ => domain
                        .value(&other.root(1 << roots)?, size)
                        .filter(|_| domain.value(&other, size).is_some()),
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
