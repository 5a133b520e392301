//! Splits a goal into a base and an exponent. Most goals are no power, and cost only a factoring.

use tchisla_expr::BinaryOp::{Div, Mul};

use super::{Goal, Under, Walk};
use crate::domain::{Exponent, Factored, Known, RATIONAL, Ratio, Value};
use crate::store::{MAX_MIX_EXPONENT_SIZE, Mix, MixKind, Op, Origin, Place};

impl Goal {
    fn is_radicand(&self) -> bool {
        matches!(self.under, Under::Root { .. })
    }

    /// A power under a root is a power with one more root, which the goal above has tried. The
    /// exception is the one that `Store::is_useful` makes.
    fn may_have(&self, exponent: Exponent) -> bool {
        exponent.p == 1 || !self.is_radicand()
    }
}

impl Walk<'_> {
    pub(super) fn unpower(&mut self, goal: Goal) {
        let value = goal.known.value;
        if value == Value::ZERO || value == Value::ONE {
            self.trivial_powers(goal);
        }
        let Some(power) = self.store.domain.factored(value) else { return };
        if power.degree == 0 && !value.negative && !self.store.domain.is_signed() {
            return;
        }
        if power.degree < 2 && self.is_plain(goal) {
            return;
        }
        for size in 1..=(goal.size / 2).min(self.depth()) {
            self.stored_exponents(goal, &power, size);
            // With both sides of one size, the stored exponents have found every base.
            if 2 * size < goal.size {
                self.stored_bases(goal, &power, size);
            }
        }
        if power.degree > 1 && !value.negative && !goal.chain.skips_arithmetic(goal.size, true) {
            self.mixed_powers(goal, &power);
        }
    }

    /// Goes on to a value whose residue is not known yet.
    fn descend_to(&mut self, origin: Origin, hole: usize, value: Value, size: u8) {
        if self.classes().contains(&value.class) {
            self.spend(super::GOAL_WORK);
            self.descend(origin, hole, Goal::new(self.store.domain.known(value), size));
        }
    }

    /// 0^x, 1^x and x^0, for which any x serves.
    fn trivial_powers(&mut self, goal: Goal) {
        let Some(form) = self.store.forms().next() else { return };
        for size in 1..goal.size.min(self.depth() + 1) {
            let Some(any) = self.store.any_positive(size) else { continue };
            let origin = Origin::new(Op::Power(form), [any, any], 1 + self.store.cost(any));
            self.descend_to(origin, 0, goal.known.value, goal.size - size);
            if goal.known.value == Value::ONE && !form.as_root {
                self.descend_to(origin, 1, Value::ZERO, goal.size - size);
            }
        }
    }

    /// x^(p/q) is B^degree only if p divides the degree.
    fn stored_exponents(&mut self, goal: Goal, power: &Factored, size: u8) {
        let (store, rest, negative) = (self.store, goal.size - size, goal.known.value.negative);
        let greatest = store.domain.greatest_power(&power.base);
        let runs = store.exponents(size).by_numerator().iter().map(|run| (run[0].exponent, run));
        let runs = runs.take_while(|&(first, _)| {
            goal.may_have(first) && (first.p <= power.degree || power.degree == 0)
        });
        let runs = runs.filter(|(first, _)| power.degree.is_multiple_of(first.p));
        for used in runs.flat_map(|(first, run)| {
            run.iter().take_while(move |used| used.exponent.q * power.degree <= greatest * first.p)
        }) {
            let Exponent { p, q, of_negative, .. } = used.exponent;
            if !(used.cheapest || self.quest.keep_all) {
                continue;
            }
            // The commonest case by far is 1/g, and filters hold reciprocals: look there first.
            let Known { value, residue } = goal.known;
            if (p, q) == (1, 1)
                && self.is_filtered(rest)
                && !store.filter(rest, value.class).may_hold(residue)
            {
                continue;
            }
            let Some(base) =
                store.domain.raise(power, q as i32 * used.exponent.numerator().signum(), p)
            else {
                continue;
            };
            let origin = Origin::new(Op::Power(used.form), [used.place, used.place], used.cost);
            if used.exponent.numerator() == -1 && q == 1 && !store.domain.is_signed() {
                let goal = Goal::new(store.domain.known(base), rest);
                self.descend(origin, 0, Goal { under: Under::Reciprocal, ..goal });
            } else if !negative {
                self.descend_to(origin, 0, base, rest);
            }
            if of_negative == Some(negative) {
                self.descend_to(origin, 0, base.signed(true), rest);
            }
        }
    }

    /// a^x is the goal only if both are powers of one B, and then their degrees give x.
    fn stored_bases(&mut self, goal: Goal, power: &Factored, size: u8) {
        let (store, key, rest) = (self.store, power.base.key(), goal.size - size);
        let Some(bases) = store.bases(size).get(&key.unsigned_abs()) else { return };
        for &(base, degree) in bases {
            let wanted = Ratio::integer(power.degree.into())
                .mul(Ratio::integer(degree.unsigned_abs().into()).recip());
            let negative = (key < 0) != (degree < 0);
            for form in
                store.forms().filter(|form| store.domain.is_signed() || form.negated == negative)
            {
                let Some(e) = wanted.and_then(|wanted| wanted.mul(Ratio::integer(1 << form.roots)))
                else {
                    continue;
                };
                let e = Value::new(if form.as_root { e.recip() } else { e }, RATIONAL)
                    .signed(negative != form.negated);
                let Some(exponent) = Exponent::new(e, form)
                    .filter(|&exponent| goal.may_have(exponent) && store.is_useful(exponent, form))
                else {
                    continue;
                };
                let sign =
                    if store.value(base).negative { exponent.of_negative } else { Some(false) };
                if sign == Some(goal.known.value.negative) {
                    let origin = Origin::new(
                        Op::Power(form),
                        [base, base],
                        store.cost(base) + form.operators(),
                    );
                    self.descend_to(origin, 1, e, rest);
                }
            }
        }
    }

    fn mixed_powers(&mut self, goal: Goal, power: &Factored) {
        let store = self.store;
        for size in 1..=MAX_MIX_EXPONENT_SIZE.min(goal.size.saturating_sub(2)).min(self.depth()) {
            for (roots, uses) in (1..).zip(&store.exponents(size).for_mix) {
                let fitting = uses.iter().take_while(|used| used.exponent.p <= power.degree);
                for used in fitting.filter(|used| power.degree.is_multiple_of(used.exponent.p)) {
                    if goal.is_radicand() && Mix::brings_root(used.exponent, &store.domain) {
                        continue;
                    }
                    let Some(mixed) = store.domain.raise(
                        power,
                        used.exponent.numerator().signum(),
                        used.exponent.p,
                    ) else {
                        continue;
                    };
                    for kind in MixKind::ALL
                        .into_iter()
                        .filter(|kind| kind.takes(used.exponent, &store.domain))
                    {
                        let mix = Mix { roots, kind };
                        let origin = Origin::new(
                            Op::MixedPower(mix, used.form),
                            [used.place; 3],
                            1 + used.cost,
                        );
                        self.unmix(origin, mix, mixed, goal.size - size);
                    }
                }
            }
        }
    }

    /// Splits `mixed`, which is x·w, x/w or w/x with w = y² or y⁴, by a stored y or a stored x.
    fn unmix(&mut self, origin: Origin, mix: Mix, mixed: Value, total: u8) {
        let (store, domain) = (self.store, &self.store.domain);
        let with = |place: Place| Origin {
            operands: [place, place, origin.operands[2]],
            cost: origin.cost + store.cost(place),
            ..origin
        };
        for size in 1..=(total / 2).min(self.depth()) {
            for place in self.places(size).filter(|&place| store.value(place).is_positive()) {
                self.spend(super::GOAL_WORK);
                if self.halted {
                    return;
                }
                let weight = store.mix_weight(place, mix.roots).filter(|_| !store.is_root(place));
                let x = weight.and_then(|weight| match mix.kind {
                    MixKind::RootTimes => domain.arithmetic(Div, mixed, weight.value),
                    MixKind::RootOver => domain.arithmetic(Mul, mixed, weight.value),
                    MixKind::OverRoot => domain.arithmetic(Div, weight.value, mixed),
                });
                x.into_iter().for_each(|x| self.descend_to(with(place), 0, x, total - size));

                let x = store.value(place);
                let weight = match mix.kind {
                    MixKind::RootTimes => domain.arithmetic(Div, mixed, x),
                    MixKind::RootOver => domain.arithmetic(Div, x, mixed),
                    MixKind::OverRoot => domain.arithmetic(Mul, mixed, x),
                };
                let y = weight.and_then(|weight| {
                    (0..mix.roots).try_fold(weight, |value, _| domain.sqrt(value))
                });
                y.into_iter().for_each(|y| self.descend_to(with(place), 1, y, total - size));
            }
        }
    }
}
