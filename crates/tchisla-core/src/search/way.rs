//! The six ways in which `+ - * /` make a goal of a stored operand and the rest.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};

use crate::domain::{Class, Radicals};
use crate::store::Role;

/// How the goal g is made of the rest x and the stored operand a.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Way {
    pub(super) op: BinaryOp,
    pub(super) rest_first: bool,
}

pub(super) const X_PLUS_A: Way = Way { op: Add, rest_first: true };
pub(super) const X_MINUS_A: Way = Way { op: Sub, rest_first: true };
pub(super) const A_MINUS_X: Way = Way { op: Sub, rest_first: false };
pub(super) const X_TIMES_A: Way = Way { op: Mul, rest_first: true };
pub(super) const X_OVER_A: Way = Way { op: Div, rest_first: true };
pub(super) const A_OVER_X: Way = Way { op: Div, rest_first: false };

impl Way {
    /// The operation that gives x, with its operands in order.
    pub(super) fn undo<T>(self, g: T, a: T) -> (BinaryOp, T, T) {
        match (self.op, self.rest_first) {
            (op, false) => (op, a, g),
            (Add, _) => (Sub, g, a),
            (Sub, _) => (Add, g, a),
            (Mul, _) => (Div, g, a),
            _ => (Mul, g, a),
        }
    }

    /// The class of x, if the domain has it.
    #[inline]
    pub(super) fn rest_class(self, radicals: &Radicals, g: Class, a: Class) -> Option<Class> {
        match self.undo(g, a) {
            (Mul, left, right) => radicals.product(left, right),
            (Div, left, right) => radicals.quotient(left, right),
            _ => Some(a),
        }
    }
}

pub(super) fn ways(role: Role) -> &'static [Way] {
    if role == Role::Factor { &[X_TIMES_A, A_OVER_X] } else { &[X_OVER_A] }
}
