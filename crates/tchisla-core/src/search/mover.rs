//! Takes a goal one step back, with exact values.

use std::cell::OnceCell;

use tchisla_expr::BinaryOp::{Add, Div, Mul, Sub};
use tchisla_expr::UnaryOp;

use super::pruning::{Above, Position, Pruning};
use super::step::{Goal, Step};
use super::way::Way;
use crate::domain::{Class, Known, RATIONAL, Value};
use crate::levels::{Cost, ExponentUse, Op, Operand, Place, Store};
use crate::number::{Monomial, Residue};

/// A step that nearly every goal can take, and that a sweep therefore takes for all its goals at once.
#[derive(Clone, Copy)]
pub(super) enum Move {
    Arithmetic(Way, Place),
    /// A square root or a percent sign.
    Unary(UnaryOp),
    /// A power whose exponent has the numerator 1 or −1.
    Root(ExponentUse),
}

impl Move {
    /// The move for an exponent, if it is one. Few stored values have a root, so where the base
    /// is looked up only 1 and −1 count.
    #[inline]
    pub(super) fn root(used: &ExponentUse, is_followed: bool) -> Option<Self> {
        (used.exponent.num.abs() == 1 && (is_followed || used.exponent.den == 1))
            .then_some(Self::Root(*used))
    }

    /// What its step costs, but for the goal's value.
    #[inline]
    pub(super) fn cost(self, store: &Store) -> Cost {
        match self {
            Self::Arithmetic(way, place) => {
                Op::Arithmetic(way.op()).cost(&store.domain) + store.cost(place)
            }
            Self::Unary(op) => Op::Unary(op).cost(&store.domain),
            Self::Root(used) => Op::Power(used.form).cost(&store.domain) + used.cost,
        }
    }
}

/// Takes moves from one goal. It keeps the goal's inverse residue, which is dear.
pub(super) struct Mover<'a> {
    store: &'a Store,
    pruning: Pruning<'a>,
    pub(super) goal: Goal,
    pub(super) position: Position,
    pub(super) magnitude: f64,
    inverse: OnceCell<Residue>,
    monomial: OnceCell<Option<Monomial>>,
}

impl<'a> Mover<'a> {
    #[inline]
    pub(super) fn new(store: &'a Store, pruning: Pruning<'a>, goal: Goal) -> Self {
        let (position, magnitude) = (goal.position(), store.domain.magnitude(goal.known.value));
        Self {
            store,
            pruning,
            goal,
            position,
            magnitude,
            inverse: OnceCell::new(),
            monomial: OnceCell::new(),
        }
    }

    #[inline]
    pub(super) fn inverse(&self) -> Residue {
        *self.inverse.get_or_init(|| self.goal.known.residue.inverse())
    }

    /// Spares the work of [`inverse`](Self::inverse).
    #[inline]
    pub(super) fn learn_inverse(&self, inverse: Residue) {
        self.inverse.get_or_init(|| inverse);
    }

    #[inline]
    pub(super) fn monomial(&self) -> Option<&Monomial> {
        self.monomial.get_or_init(|| self.store.domain.monomial(self.goal.known.value)).as_ref()
    }

    /// A quick test that the goal passes if its square is a goal too. Where its primes are at hand
    /// they show most of the squares that are too large.
    #[inline]
    pub(super) fn may_be_root(&self) -> bool {
        let is_too_rough = |number: &Monomial| number.rough.height() > u32::MAX.into();
        self.goal.chain.then(UnaryOp::Sqrt, self.goal.above, &self.store.domain).is_some()
            && !self.monomial.get().is_some_and(|number| number.as_ref().is_some_and(is_too_rough))
    }

    pub(super) fn take(&self, next: Move) -> Option<(Step, Goal)> {
        match next {
            Move::Arithmetic(way, place) => self.arithmetic(way, place),
            Move::Unary(op) => {
                let mut found = None;
                self.store.domain.preimages(
                    self.goal.known,
                    self.goal.size,
                    op == UnaryOp::Sqrt,
                    |other, source| {
                        found = found.or((other == op).then_some(source));
                    },
                );
                self.unary(op, found?)
            }
            Move::Root(used) => {
                let domain = &self.store.domain;
                let base = domain.power(
                    &domain.factored(self.goal.known.value)?,
                    used.exponent.num * used.exponent.den as i32,
                    1,
                    self.goal.size - used.place.size(),
                )?;
                self.power(&used, base)
            }
        }
    }

    /// About the size of x; or 1, where too much of a difference cancels to tell.
    #[inline(always)]
    pub(super) fn rest_magnitude(&self, way: Way, operand: Operand) -> f64 {
        match way.undo(self.magnitude, operand.magnitude) {
            (Mul, left, right) => left * right,
            (Div, left, right) => left / right,
            _ if self.store.domain.is_signed() => 1.0,
            (Add, left, right) => left + right,
            (_, left, right) if (left - right).abs() > left * 1e-9 => (left - right).abs(),
            _ => 1.0,
        }
    }

    /// The class of x, unless a quick test shows that this way leads nowhere new.
    #[inline(always)]
    pub(super) fn rest_class(&self, way: Way, operand: Operand) -> Option<Class> {
        let (domain, goal) = (&self.store.domain, self.position);
        let class = way.rest_class(&domain.classes, goal.class, operand.place.class())?;
        if matches!(way.op(), Add | Sub) {
            return Some(class);
        }
        let rest = self.rest_magnitude(way, operand);
        let (least, most) = domain.small_magnitudes(class);
        let is_value = (least <= rest && rest <= most)
            || rest == 0.0
            || domain.class_has_giant(class, rest, rest, goal.size - operand.place.size());
        (is_value && !self.pruning.repeats_factor(goal, operand)).then_some(class)
    }

    /// Works out x, if the rules and the domain have this way to the goal.
    #[inline]
    pub(super) fn arithmetic(&self, way: Way, place: Place) -> Option<(Step, Goal)> {
        let (store, domain, goal) = (self.store, &self.store.domain, &self.goal);
        let (g, a, size) = (goal.known, store.known(place), goal.size - place.size());
        (domain.can_write(way.op()) && !self.pruning.is_idle(way.op(), a.value, way.has_x_first()))
            .then_some(())?;
        // 0·x = 0 says nothing of x. Another operand times 0 finds such answers.
        let is_product = matches!(way.op(), Mul | Div);
        if is_product
            && (a.value.is_zero()
                || g.value.is_zero() && (way == Way::AOverX || place.class() != RATIONAL))
        {
            return None;
        }
        if is_product && !domain.keeps_product(g.value, goal.size) {
            return None;
        }
        let (undo, left, right) = way.undo(g.value, a.value);
        if undo == Sub
            && !domain.is_signed()
            && domain.magnitude(left) < domain.magnitude(right) * 0.999
        {
            return None;
        }
        let value = domain.operand(undo, left, right, size).filter(|&x| {
            (domain.is_signed() || !x.negative)
                && domain.has_operation(way.op(), g.value, [a.value, x], goal.size)
        })?;
        let residue = match way {
            Way::XPlusA => g.residue - a.residue,
            Way::XMinusA => g.residue + a.residue,
            Way::AMinusX => a.residue - g.residue,
            Way::XTimesA => g.residue * store.inverse(place),
            Way::XOverA => g.residue * a.residue,
            Way::AOverX => a.residue * self.inverse(),
        };
        let above = match size <= self.pruning.lookup || g.value.is_giant() {
            true => Above::Other,
            false => self.pruning.above(way, self.position, place),
        };
        let hole = usize::from(!way.has_x_first());
        let step = Step::new(store, goal, Op::Arithmetic(way.op()), [place, place], hole);
        Some((step, Goal { above, ..Goal::new(Known { value, residue }, size) }))
    }

    /// The step to a value of which `op` makes the goal.
    #[inline]
    pub(super) fn unary(&self, op: UnaryOp, source: Known) -> Option<(Step, Goal)> {
        let goal = &self.goal;
        let chain = goal
            .chain
            .then(op, goal.above, &self.store.domain)
            .filter(|_| self.store.domain.keeps(source.value, goal.size))?;
        let step = Step::new(self.store, goal, Op::Unary(op), [Place::default()], 0);
        Some((step, Goal { known: source, chain, ..*goal }))
    }

    /// The step to the base of a power.
    #[inline]
    pub(super) fn power(&self, used: &ExponentUse, base: Value) -> Option<(Step, Goal)> {
        let (domain, goal) = (&self.store.domain, &self.goal);
        (domain.keeps(base, goal.size - used.place.size())
            && used.exponent.sign(base.negative)? == goal.known.value.negative)
            .then_some(())?;
        let step = Step::new(self.store, goal, Op::Power(used.form), [used.place; 2], 0);
        Some((
            step,
            Goal {
                above: self.pruning.above_base(used),
                ..Goal::new(domain.known(base), goal.size - used.place.size())
            },
        ))
    }
}
