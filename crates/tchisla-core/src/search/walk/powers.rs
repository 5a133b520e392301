//! Splits a goal into a base and an exponent, or into two factorials. Most goals are no power, and
//! cost only a factoring.

use std::cell::LazyCell;

use super::state::{GOAL_WORK, Walk};
use crate::domain::{Exponent, Factored, RATIONAL, Value, factorial_of};
use crate::levels::Op;
use crate::number::{Fraction, Residue};
use crate::search::mover::{Move, Mover};
use crate::search::pruning::Above;
use crate::search::settings::Wanted;
use crate::search::step::{Goal, Step};

impl Walk<'_> {
    /// If the goal `is_swept`, the exponents that are moves are left to the sweep.
    pub(super) fn powers(&mut self, mover: &Mover<'_>, is_swept: bool) {
        let goal = &mover.goal;
        if goal.known.value == Value::ZERO || goal.known.value == Value::ONE {
            return self.trivial_powers(goal);
        }
        if !self.store.domain.keeps_power(goal.known.value, goal.size) {
            return;
        }
        let Some(power) = mover
            .monomial()
            .map(|&number| self.store.domain.ready_for_powers(number))
            .filter(|power| power.shape.degree() > 0)
        else {
            return;
        };
        let small_root = |size: Fraction| size.root(2).or(size.root(3));
        if self.search.is_plain() && goal.known.value.fraction().and_then(small_root).is_none() {
            return;
        }
        let (domain, degree) = (&self.store.domain, power.shape.degree());
        let has_root = || domain.power(&power, 1, 2, u8::MAX).is_some_and(|root| !root.is_giant());
        let takes_even = !(goal.above.repeats_even_powers()
            && goal.chain.is_empty()
            && degree % 2 == 0
            && has_root());
        let family = takes_even.then(|| power.family()).flatten();
        for size in self.search.operand_sizes(goal.size) {
            self.stored_exponents(mover, &power, size, is_swept, takes_even);
            // With both sides of one size, the stored exponents have found every base.
            if let Some((family, exponent)) = family.filter(|_| 2 * size < goal.size) {
                self.stored_bases(goal, family, exponent, size);
            }
        }
        if (power.shape.degree() > 1 || !self.store.domain.has_both_products())
            && !self.search.is_plain()
            && !goal.known.value.negative
        {
            self.mixed_powers(goal, &power, takes_even);
        }
    }

    /// Goes on to a value whose residue is not known yet.
    pub(super) fn descend_to(&mut self, step: Step, value: Value, size: u8, above: Above) {
        self.spend(GOAL_WORK);
        self.descend(Some((
            step,
            Goal { above, ..Goal::new(self.store.domain.known(value), size) },
        )));
    }

    /// 0^x, 1^x and x^0, for which any x serves.
    fn trivial_powers(&mut self, goal: &Goal) {
        let store = self.store;
        let Some(form) = store.domain.power_forms().next() else { return };
        for size in 1..goal.size.min(store.depth() + 1) {
            let Some(any) = store.any_positive(size) else { continue };
            let step = |hole| Step::new(store, goal, Op::Power(form), [any, any], hole);
            self.descend_to(step(0), goal.known.value, goal.size - size, Above::Other);
            if goal.known.value == Value::ONE && !form.as_root {
                self.descend_to(step(1), Value::ZERO, goal.size - size, Above::Other);
            }
        }
    }

    /// x^(p/q) is the goal only if p divides the goal's degree.
    fn stored_exponents(
        &mut self,
        mover: &Mover<'_>,
        power: &Factored,
        size: u8,
        is_swept: bool,
        takes_even: bool,
    ) {
        let (store, goal) = (self.store, &mover.goal);
        let exponents = match self.search.wanted {
            Wanted::Every => store.every_exponent(size),
            _ => store.exponents(size),
        };
        let rest = goal.size - size;
        for run in exponents
            .by_numerator
            .iter()
            .take_while(|run| run.term <= power.shape.degree())
            .filter(|run| power.shape.degree().is_multiple_of(run.term))
        {
            let num = run.term;
            let has_class = |root| store.domain.classes.may_have_odd_power(&root);
            if num % 2 == 0 && !(takes_even && power.monomial.root(num).is_some_and(has_class)) {
                continue;
            }
            // A filter holds reciprocals too, so it can be asked before the base is worked out.
            let sieve = (rest <= self.search.stored()).then(|| &store.level(rest).filter.first);
            let root = LazyCell::new(|| goal.known.residue.first.pow(run.root_exponent));
            let largest = (store.domain.largest_exponent(power.shape, rest) * num as f32) as u32;
            for used in run.uses.iter().take_while(|used| used.exponent.den <= largest) {
                let Exponent { num: signed, den, .. } = used.exponent;
                if is_swept && Move::root(used, rest > self.search.stored()).is_some() {
                    continue;
                }
                if sieve.is_some_and(|sieve| !sieve.may_hold(root.pow(den).key())) {
                    continue;
                }
                // A root on the base is part of another exponent's step.
                if let Some(sketch) = self.search.sketch(rest).filter(|_| num == 1) {
                    let (classes, known) = (&store.domain.classes, goal.known);
                    let residue = if signed < 0 { mover.inverse() } else { known.residue }.pow(den);
                    let class = classes.power(known.value.class, signed * den as i32);
                    if !class.is_some_and(|class| sketch.may_hold(classes, class, residue, 0)) {
                        continue;
                    }
                }
                self.spend(GOAL_WORK / 8);
                if let Some(base) =
                    store.domain.power(power, signed.signum() * den as i32, num, rest)
                {
                    self.spend(GOAL_WORK);
                    self.descend(mover.power(used, base));
                    self.descend(
                        store
                            .domain
                            .is_signed()
                            .then(|| mover.power(used, base.signed(true)))
                            .flatten(),
                    );
                }
            }
        }
    }

    /// a^x is the goal only if both are of one family, and then their exponents there give x.
    fn stored_bases(&mut self, goal: &Goal, family: u64, wanted: i32, size: u8) {
        let (store, domain) = (self.store, &self.store.domain);
        for (base, own) in store.level(size).families(domain).members(family) {
            let Some(ratio) = Fraction::integer(wanted.unsigned_abs().into())
                .times(Fraction::integer(own.unsigned_abs().into()).reciprocal())
            else {
                continue;
            };
            let (rest, plain) =
                (goal.size - size, domain.known(Value::new(ratio, RATIONAL)).residue);
            for form in domain.power_forms() {
                // A filter holds reciprocals and negatives too, so this answers for every form.
                if rest <= self.search.stored()
                    && !store.level(rest).filter.may_hold(plain * Residue::of(1 << form.roots))
                {
                    continue;
                }
                let Some(e) = domain.exponent_operand(ratio, (wanted < 0) != (own < 0), form)
                else {
                    continue;
                };
                let sign = Exponent::new(e, form)
                    .and_then(|exponent| exponent.sign(store.value(base).negative));
                if sign == Some(goal.known.value.negative) {
                    self.descend_to(
                        Step::new(store, goal, Op::Power(form), [base, base], 1),
                        e,
                        rest,
                        Above::Other,
                    );
                }
            }
        }
    }

    /// n!/m! is a run of factors, whose first is about the root of the goal by their number.
    #[inline]
    pub(super) fn factorial_ratios(&mut self, goal: &Goal) {
        let domain = &self.store.domain;
        let Some(size) = goal.known.value.fraction().filter(|_| goal.known.value.is_positive())
        else {
            return;
        };
        let product = match size {
            Fraction { num: product, den: 1 } | Fraction { num: 1, den: product } => product,
            _ => return,
        };
        domain.factor_runs(product, |top, bottom, step| {
            let Some(division) = self.store.division() else { return };
            let total = goal.size.saturating_sub(division.size());
            let numbers = if size.den == 1 { [top, bottom] } else { [bottom, top] };
            let ops = domain
                .factorial_ops()
                .filter(|&op| factorial_of(op, 1).is_some_and(|one| one.step == step));
            for ops in ops.clone().flat_map(|above| ops.clone().map(move |below| [above, below])) {
                let arguments = [0, 1].map(|side| {
                    numbers[side] + u64::from(ops[side] == tchisla_expr::UnaryOp::Gamma)
                });
                for (size, stored) in
                    self.search.operand_sizes(total).flat_map(|size| [(size, 0), (size, 1)])
                {
                    if let Some(place) = self.store.find_integer(size, arguments[stored]) {
                        let op = Op::FactorialRatio(ops, division.form());
                        let step = Step::new(
                            self.store,
                            goal,
                            op,
                            [place, place, division.place()],
                            1 - stored,
                        );
                        self.descend_to(
                            step,
                            Value::integer(arguments[1 - stored]),
                            total - size,
                            Above::Other,
                        );
                    }
                }
            }
        });
    }
}
