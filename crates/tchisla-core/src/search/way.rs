//! The six ways in which `+ - * /` make a goal of a stored operand and the rest.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};

use crate::domain::{Class, Classes};
use crate::levels::Combine;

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

    /// Those that an [operand](crate::levels::Operand) stands for.
    #[inline]
    pub(super) fn of(combine: Combine, on_right: bool) -> &'static [Self] {
        match (combine, on_right) {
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
