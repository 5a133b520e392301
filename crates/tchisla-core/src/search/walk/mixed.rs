//! Splits a goal that is a whole power as a [mixed](Mix) one.

use std::ops::Range;
use std::sync::LazyLock;

use tchisla_expr::BinaryOp::Div;

use super::state::{GOAL_WORK, Walk};
use crate::domain::{Domain, Factored, Known};
use crate::levels::{Combine, Filter, Halves, MAX_MIX_ROOTS, Mix, MixRun, Op, Place};
use crate::number::{Monomial, Residue};
use crate::search::pruning::Above;
use crate::search::step::{Goal, Step};

/// For each number of roots, the inverse of the weight of 2.
static HALVES: LazyLock<[Residue; MAX_MIX_ROOTS as usize + 1]> =
    LazyLock::new(|| std::array::from_fn(|roots| Residue::of(1 << (1 << roots)).inverse()));

/// A level's weights are worth a filter if that spares so many tries for each of its values. Few
/// goals are powers, so most of those tries never come.
const FILTERED_TRIES: f64 = 2.0;

/// What a goal is a power of, by one size of exponent. It or its reciprocal is x·w, x/w or w/x.
struct Mixed {
    known: Known,
    number: Monomial,
}

/// One way to see a goal as a mixed power.
struct Unmixing<'a> {
    goal: &'a Goal,
    run: &'a MixRun,
    mixed: &'a Mixed,
}

impl Mixed {
    fn new(domain: &Domain, power: &Factored, (num, den): (u32, u32), size: u8) -> Option<Self> {
        let number = power.monomial.root(num)?.pow(den as i32)?;
        Some(Self { known: domain.known(domain.value(&number, size)?), number })
    }

    /// Itself for a positive exponent, and its reciprocal for a negative one.
    fn signed(&self, exponent: i32) -> Monomial {
        if exponent < 0 { self.number.reciprocal() } else { self.number }
    }
}

impl Walk<'_> {
    pub(super) fn mixed_powers(&mut self, goal: &Goal, power: &Factored, takes_even: bool) {
        let (store, domain, degree) = (self.store, &self.store.domain, power.shape.degree());
        // The same few exponents come again and again.
        let mut by_exponent: Vec<((u32, u32), Option<Mixed>)> = Vec::new();
        for size in 1..=domain.mix_exponent_size(goal.size).min(store.depth()) {
            let runs =
                store.exponents(size).mix_runs.iter().take_while(|run| run.terms.0 <= degree);
            for run in runs.filter(|run| degree.is_multiple_of(run.terms.0)) {
                let at = by_exponent
                    .iter()
                    .position(|(terms, _)| *terms == run.terms)
                    .unwrap_or_else(|| {
                        by_exponent
                            .push((run.terms, Mixed::new(domain, power, run.terms, goal.size)));
                        by_exponent.len() - 1
                    });
                let Some(mixed) = &by_exponent[at].1 else { continue };
                let (unmixing, total) = (Unmixing { goal, run, mixed }, goal.size - size);
                if total.is_multiple_of(2) && total / 2 <= store.depth() {
                    self.halve(&unmixing, total / 2);
                }
                if takes_even || run.terms.0 % 2 == 1 {
                    self.unmix(&unmixing, total);
                }
            }
        }
    }

    /// Tries each stored y and each stored x with at most half of `total` digits. The other, or its
    /// weight, must be `mixed` times or over this one's weight, or this one.
    fn unmix(&mut self, unmixing: &Unmixing<'_>, total: u8) {
        let store = self.store;
        for size in self.search.operand_sizes(total) {
            let (rest, halves) = (total - size, store.level(size).halves(&store.domain));
            let is_stored = rest <= self.search.stored();
            let (ys, xs) = (halves.among(unmixing.run.roots()), halves.among(0..=0));
            self.try_halves(
                unmixing,
                halves,
                ys,
                rest,
                is_stored.then(|| &store.level(rest).filter),
            );
            // With both sides of one size, the stored weights have found every pair.
            if size < rest || !is_stored {
                let tries = self.search.goals(unmixing.goal.size) * xs.len() as f64;
                let pays = is_stored && tries >= FILTERED_TRIES * store.level(rest).len as f64;
                self.try_halves(
                    unmixing,
                    halves,
                    xs,
                    rest,
                    pays.then(|| store.level(rest).weight_filter(&store.domain)),
                );
            }
        }
    }

    /// Looks for an x whose root, added to itself, is the base.
    fn halve(&mut self, unmixing: &Unmixing<'_>, size: u8) {
        let (store, domain, mixed) = (self.store, &self.store.domain, unmixing.mixed);
        for &(roots, used) in &unmixing.run.uses {
            let Some((mix, weight)) = Mix::doubling(domain, roots) else { return };
            let factor = match used.exponent.num < 0 {
                true => Residue::of(weight.coefficient.num),
                false => HALVES[usize::from(roots)],
            };
            let x = store.level(size).filter.may_hold(factor * mixed.known.residue).then(|| {
                domain.operand(
                    Div,
                    domain.value(&mixed.signed(used.exponent.num), size)?,
                    weight,
                    size,
                )
            });
            let known = x.flatten().map(|x| domain.known(x));
            if let Some((x, place)) =
                known.and_then(|x| Some((x, store.find(size, x.value.class, x.residue)?)))
            {
                let op = Op::MixedPower(mix, used.form);
                let step = Step::new(store, unmixing.goal, op, [place, place, used.place], 0);
                self.descend(Some((step, Goal::new(x, size))));
            }
        }
    }

    /// Tries some halves, whose others have `size` digits and pass a filter if there is one. A
    /// filter holds reciprocals, so the two residues of a half answer for all four quotients.
    fn try_halves(
        &mut self,
        unmixing: &Unmixing<'_>,
        halves: &Halves,
        among: Range<usize>,
        size: u8,
        filter: Option<&Filter>,
    ) {
        self.spend(among.len() as u64);
        let (mixed, mut passed) = (unmixing.mixed.known.residue, Vec::new());
        if let Some(filter) = filter {
            let residues = &halves.residues[among.clone()];
            filter.first.passing(
                Combine::Product,
                mixed.first,
                &halves.firsts[among.clone()],
                &mut passed,
            );
            passed.retain(|&at| filter.may_hold(mixed * residues[at as usize]));
            passed.dedup_by_key(|at| *at / 2);
        } else {
            passed.extend((0..among.len() as u32).step_by(2));
        }
        for at in passed {
            let (place, roots) = halves.halves[(among.start + at as usize) / 2];
            self.with_half(unmixing, place, roots, size);
        }
    }

    /// Goes on to the other half: to x if the stored one is weighted for some roots, and else to y.
    fn with_half(&mut self, unmixing: &Unmixing<'_>, stored: Place, weighted_for: u8, size: u8) {
        let (store, domain, goal) = (self.store, &self.store.domain, unmixing.goal);
        let (longest, is_x_wanted) = (size.max(stored.size()), weighted_for > 0);
        let half =
            Some(store.value(stored)).filter(|&half| domain.keeps(half, longest) && !self.halted);
        let Some(part) = half.and_then(|half| domain.monomial(half)?.pow(1 << weighted_for)) else {
            return;
        };
        let is_weight = |weight: &Monomial| domain.value(weight, u8::MAX).is_some();
        if is_x_wanted && !is_weight(&part) {
            return;
        }
        self.spend(GOAL_WORK / 2);
        for &(roots, used) in
            unmixing.run.uses.iter().filter(|it| !is_x_wanted || it.0 == weighted_for)
        {
            let mixed = unmixing.mixed.signed(used.exponent.num);
            for mix in Mix::all(domain, roots).filter(|mix| mix.takes(used.exponent)) {
                let other = match mix.op {
                    Div if mix.root_first == is_x_wanted => mixed.times(&part),
                    Div => part.times(&mixed.reciprocal()),
                    _ => mixed.times(&part.reciprocal()),
                };
                let value = other.and_then(|other| match is_x_wanted {
                    true => domain.value(&other, longest),
                    false => domain
                        .value(&other.root(1 << roots)?, longest)
                        .filter(|_| is_weight(&other)),
                });
                if let Some(value) = value {
                    let (op, hole) = (Op::MixedPower(mix, used.form), usize::from(!is_x_wanted));
                    let step = Step::new(store, goal, op, [stored, stored, used.place], hole);
                    self.descend_to(step, value, size, Above::Power);
                }
            }
        }
    }
}
