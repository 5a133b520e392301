//! Goals, and the steps that lead from one to the next.

use std::cell::OnceCell;

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};
use tchisla_expr::{Expr, UnaryOp};

use super::pruning::{Above, Chain, Position, Pruning, is_far};
use crate::domain::{Class, Classes, Known, RATIONAL, Value, fits_giant_rule};
use crate::levels::{Combine, Cost, ExponentUse, Op, Operand, Place, Recipe, Store, value_cost};
use crate::number::Residue;

/// A value to be made from exactly `size` digits.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) known: Known,
    pub(super) size: u8,
    pub(super) above: Above,
    pub(super) chain: Chain,
}

impl Goal {
    pub(super) fn new(known: Known, size: u8) -> Self {
        Self { known, size, above: Above::Other, chain: Chain::default() }
    }

    #[inline]
    pub(super) fn position(&self) -> Position {
        let value = self.known.value;
        let size = value.coefficient.to_float();
        let is_far = value.is_giant() || is_far(size, size);
        // A giant's parts may regroup to something outside the domain.
        let above =
            if self.chain.is_empty() && !value.is_giant() { self.above } else { Above::Other };
        Position { class: value.class, size: self.size, above, is_far }
    }
}

/// An operation on stored values and on one goal, the operand numbered `hole`. Its cost leaves
/// out that of the goal.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) recipe: Recipe,
    pub(crate) hole: usize,
}

impl Step {
    /// The step that makes `goal` of the stored operands, among which the hole's place is ignored.
    #[inline]
    pub(super) fn new<const N: usize>(
        store: &Store,
        goal: &Goal,
        op: Op,
        operands: [Place; N],
        hole: usize,
    ) -> Self {
        let stored = (0..N).filter(|&index| index != hole).map(|index| store.cost(operands[index]));
        let cost = op.cost(&store.domain) + value_cost(goal.known.value) + stored.sum::<Cost>();
        Self { recipe: Recipe::new(op, operands, cost), hole }
    }
}

/// A way to make the target, not yet proved.
#[derive(Clone)]
pub(crate) struct Hit {
    /// From the target inward.
    pub(crate) steps: Vec<Step>,
    /// What fills the last hole.
    pub(crate) end: Recipe,
    pub(crate) cost: Cost,
}

impl Hit {
    pub(crate) fn tree(&self, store: &Store) -> Expr {
        let end = self.end.tree(&store.domain, |index| store.tree(self.end.operands[index]));
        self.steps.iter().rev().fold(end, |inner, step| {
            let mut inner = Some(inner);
            step.recipe.tree(&store.domain, |index| {
                inner
                    .take_if(|_| index == step.hole)
                    .unwrap_or_else(|| store.tree(step.recipe.operands[index]))
            })
        })
    }
}

/// How `+ - * /` make the goal g of the rest x and the stored operand a.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    XPlusA,
    XMinusA,
    AMinusX,
    XTimesA,
    XOverA,
    AOverX,
}

impl Way {
    pub(super) fn all(combine: Combine) -> [Self; 3] {
        match combine {
            Combine::Sum => [Self::XPlusA, Self::XMinusA, Self::AMinusX],
            Combine::Product => [Self::XTimesA, Self::XOverA, Self::AOverX],
        }
    }

    #[inline]
    pub(super) fn has_operand_on_right(self) -> bool {
        matches!(self, Self::XMinusA | Self::XOverA)
    }

    #[inline]
    pub(super) fn has_x_first(self) -> bool {
        !matches!(self, Self::AMinusX | Self::AOverX)
    }

    /// Those that an operand stands for.
    #[inline]
    pub(super) fn of(combine: Combine, operand: Operand) -> &'static [Self] {
        match (combine, operand.on_right) {
            (Combine::Sum, false) => &[Self::XPlusA, Self::AMinusX],
            (Combine::Sum, true) => &[Self::XMinusA],
            (Combine::Product, false) => &[Self::XTimesA, Self::AOverX],
            (Combine::Product, true) => &[Self::XOverA],
        }
    }

    #[inline]
    pub(super) fn op(self) -> BinaryOp {
        match self {
            Self::XPlusA => Add,
            Self::XMinusA | Self::AMinusX => Sub,
            Self::XTimesA => Mul,
            Self::XOverA | Self::AOverX => Div,
        }
    }

    /// The operation that gives x, with its operands in order.
    #[inline]
    pub(super) fn undo<T>(self, g: T, a: T) -> (BinaryOp, T, T) {
        match self {
            Self::XPlusA => (Sub, g, a),
            Self::XMinusA => (Add, g, a),
            Self::AMinusX => (Sub, a, g),
            Self::XTimesA => (Div, g, a),
            Self::XOverA => (Mul, g, a),
            Self::AOverX => (Div, a, g),
        }
    }

    /// The class of x, if the domain has it.
    #[inline]
    pub(super) fn rest_class(self, classes: &Classes, g: Class, a: Class) -> Option<Class> {
        match self.undo(g, a) {
            (Mul, left, right) => classes.product(left, right),
            (Div, left, right) => classes.quotient(left, right),
            _ => Some(a),
        }
    }
}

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
}

/// Takes moves from one goal. It keeps the goal's inverse residue, which is dear.
pub(super) struct Mover<'a> {
    store: &'a Store,
    pruning: Pruning<'a>,
    pub(super) goal: Goal,
    inverse: OnceCell<Residue>,
}

impl<'a> Mover<'a> {
    #[inline]
    pub(super) fn new(store: &'a Store, pruning: Pruning<'a>, goal: Goal) -> Self {
        Self { store, pruning, goal, inverse: OnceCell::new() }
    }

    pub(super) fn take(&self, next: Move) -> Option<(Step, Goal)> {
        match next {
            Move::Arithmetic(way, place) => self.arithmetic(way, place),
            Move::Unary(op) => {
                let mut found = None;
                self.store.domain.preimages(self.goal.known, self.goal.size, |other, source| {
                    found = found.or(Some(source).filter(|_| other == op));
                });
                self.unary(op, found?)
            }
            Move::Root(used) => {
                let domain = &self.store.domain;
                let base = domain.power(
                    &domain.factored(self.goal.known.value)?,
                    used.exponent.num * used.exponent.den as i32,
                    1,
                )?;
                self.power(&used, base)
            }
        }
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
            (domain.is_signed() || !x.negative) && fits_giant_rule(way.op(), g.value, a.value, x)
        })?;
        let residue = match way {
            Way::XPlusA => g.residue - a.residue,
            Way::XMinusA => g.residue + a.residue,
            Way::AMinusX => a.residue - g.residue,
            Way::XTimesA => g.residue * store.inverse(place),
            Way::XOverA => g.residue * a.residue,
            Way::AOverX => a.residue * *self.inverse.get_or_init(|| g.residue.inverse()),
        };
        let above = match size <= self.pruning.lookup || g.value.is_giant() {
            true => Above::Other,
            false => self.pruning.above(way.op(), goal.position(), place),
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
