//! How a value is made from stored ones, and how plain that reads.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};
use tchisla_expr::{Expr, UnaryOp};

use crate::domain::{Class, Domain, Exponent, PowerForm, Spelling, Value};

/// The most levels that a [`Place`] can name.
pub(crate) const MAX_DEPTH: u8 = 63;
/// The most square roots on one factor of a mixed power's base.
pub(crate) const MAX_MIX_ROOTS: u8 = 5;

/// Where a value is stored: its level, its class and its index there. Every value's recipe holds
/// three, so they are packed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Place([u16; 3]);

impl Place {
    #[inline]
    pub(crate) fn new(size: u8, class: Class, index: usize) -> Self {
        Self([class << 6 | u16::from(size), index as u16, (index >> 16) as u16])
    }

    #[inline]
    pub(crate) fn size(self) -> u8 {
        self.0[0] as u8 & MAX_DEPTH
    }

    #[inline]
    pub(crate) fn class(self) -> Class {
        self.0[0] >> 6
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0[1]) | usize::from(self.0[2]) << 16
    }
}

/// The base of a mixed power: x under some square roots, and y. The power takes the roots away,
/// so it is a whole power of x·w, x/w or w/x, where the weight w is y squared once for each root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mix {
    pub(crate) roots: u8,
    pub(crate) op: BinaryOp,
    pub(crate) root_first: bool,
}

impl Mix {
    /// Those with this many roots that the rules can write.
    pub(crate) fn all(domain: &Domain, roots: u8) -> impl Iterator<Item = Self> + Clone {
        let mixes = [(Mul, true), (Div, true), (Div, false)];
        let mixes = mixes.into_iter().map(move |(op, root_first)| Self { roots, op, root_first });
        mixes.filter(|mix| domain.can_write(mix.op))
    }

    /// The sum of x's root with itself, which stands for twice that root. So y is x again, and the
    /// weight is that of 2.
    pub(crate) fn doubling(domain: &Domain, roots: u8) -> Option<(Self, Value)> {
        let weight = Value::integer(1 << (1 << roots));
        domain.can_write(Add).then_some((Self { roots, op: Add, root_first: true }, weight))
    }

    /// (x/w)^−e is (w/x)^e, so a quotient needs no negative exponent.
    pub(crate) fn takes(self, exponent: Exponent) -> bool {
        exponent.num > 0 || self.op != Div
    }

    /// What stands for x and for y, in the order in which they are written.
    pub(crate) fn order<T>(self, x: T, y: T) -> (T, T) {
        if self.root_first { (x, y) } else { (y, x) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Literal(Spelling),
    /// The operand itself.
    Same,
    Unary(UnaryOp),
    /// One of `+ - * /`.
    Arithmetic(BinaryOp),
    /// The base and the exponent.
    Power(PowerForm),
    /// x, y and the exponent. The form's roots include those of the mix.
    MixedPower(Mix, PowerForm),
    /// The factorial of one operand over that of the other; or with a form, times its power of a
    /// third, which gives −1.
    FactorialRatio([UnaryOp; 2], Option<PowerForm>),
    /// The sum or the difference of (a+b)^e and (a−b)^e, from a, b and any e.
    Conjugates(BinaryOp, Raising),
}

/// How a whole power is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Raising {
    Power(PowerForm),
    /// With so many `²`, and no exponent.
    Squares(u8),
}

/// How much an answer asks of its reader. Among answers of one count the lowest cost wins.
pub(crate) type Cost = u16;

const PLAIN_OPERATOR: Cost = 8;
const OTHER_OPERATOR: Cost = 10;
/// For a step whose value is no whole number that could be written out.
const ODD_VALUE: Cost = 7;

impl Op {
    #[inline]
    pub(crate) fn operand_count(self) -> usize {
        match self {
            Self::Literal(_) => 0,
            Self::Same | Self::Unary(_) => 1,
            Self::Arithmetic(_)
            | Self::Power(_)
            | Self::FactorialRatio(_, None)
            | Self::Conjugates(_, Raising::Squares(_)) => 2,
            Self::MixedPower(..) | Self::Conjugates(..) | Self::FactorialRatio(..) => 3,
        }
    }

    /// The cost of its operators.
    #[inline]
    pub(crate) fn cost(self, domain: &Domain) -> Cost {
        let power = |form: PowerForm| {
            OTHER_OPERATOR * (1 + Cost::from(form.roots) + Cost::from(form.negated))
        };
        match self {
            Self::Literal(_) | Self::Same => 0,
            Self::Unary(_) => OTHER_OPERATOR,
            Self::Arithmetic(op) if domain.allows(op.feature()) => PLAIN_OPERATOR,
            Self::Arithmetic(_) => PLAIN_OPERATOR + OTHER_OPERATOR,
            Self::Power(form) => power(form),
            Self::MixedPower(mix, form) => {
                let again = if mix.op == Add {
                    (OTHER_OPERATOR + ODD_VALUE) * Cost::from(mix.roots)
                } else {
                    0
                };
                power(form) + PLAIN_OPERATOR + ODD_VALUE * Cost::from(1 + mix.roots) + again
            }
            Self::Conjugates(_, raising) => {
                let each = match raising {
                    Raising::Power(form) => power(form),
                    Raising::Squares(count) => OTHER_OPERATOR * Cost::from(count),
                };
                3 * PLAIN_OPERATOR + 2 * each + 4 * ODD_VALUE
            }
            Self::FactorialRatio(_, form) => {
                PLAIN_OPERATOR + 2 * (OTHER_OPERATOR + ODD_VALUE) + form.map_or(0, power)
            }
        }
    }
}

/// The cost of a step for its value: small whole numbers are the easiest to follow.
#[inline]
pub(crate) fn value_cost(value: Value) -> Cost {
    let length = (value.coefficient.height() | 1).ilog2().div_ceil(10) as Cost;
    let is_tiny = value.coefficient.num <= 4;
    length + Cost::from(!is_tiny) + if value.is_whole() { 0 } else { ODD_VALUE }
}

/// An operation on stored values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) op: Op,
    pub(crate) operands: [Place; 3],
    /// That of the whole tree.
    pub(crate) cost: Cost,
}

impl Recipe {
    #[inline]
    pub(crate) fn new<const N: usize>(op: Op, given: [Place; N], cost: Cost) -> Self {
        let operands = std::array::from_fn(|index| given.get(index).copied().unwrap_or_default());
        Self { op, operands, cost }
    }

    /// The tree, given the trees of the operands by their index.
    pub(crate) fn tree(&self, domain: &Domain, mut operand: impl FnMut(usize) -> Expr) -> Expr {
        match self.op {
            Op::Literal(spelling) => Expr::number(domain.literal(spelling)),
            Op::Same => operand(0),
            Op::Unary(op) => Expr::unary(op, operand(0)),
            Op::Arithmetic(op) => arithmetic(domain, op, operand(0), operand(1)),
            Op::Power(form) => power(form, operand(0), operand(1)),
            Op::MixedPower(mix, form) => {
                let (x, y) = (roots(mix.roots, operand(0)), operand(1));
                let (left, right) =
                    mix.order(x, if mix.op == Add { roots(mix.roots, y) } else { y });
                let form = PowerForm { roots: form.roots - mix.roots, ..form };
                power(form, arithmetic(domain, mix.op, left, right), operand(2))
            }
            Op::Conjugates(op, raising) => {
                let mut raised = |inner| {
                    let base = arithmetic(domain, inner, operand(0), operand(1));
                    match raising {
                        Raising::Power(form) => power(form, base, operand(2)),
                        Raising::Squares(count) => repeated(UnaryOp::Square, count, base),
                    }
                };
                arithmetic(domain, op, raised(Add), raised(Sub))
            }
            Op::FactorialRatio([above, below], form) => {
                let (above, below) =
                    (Expr::unary(above, operand(0)), Expr::unary(below, operand(1)));
                match form {
                    Some(form) => Expr::binary(Mul, above, power(form, below, operand(2))),
                    None => Expr::binary(Div, above, below),
                }
            }
        }
    }
}

/// A sum or difference that the rules forbid is written as the other, with a minus sign.
fn arithmetic(domain: &Domain, op: BinaryOp, left: Expr, right: Expr) -> Expr {
    match op {
        _ if domain.allows(op.feature()) => Expr::binary(op, left, right),
        Add => Expr::binary(Sub, left, Expr::unary(UnaryOp::Neg, right)),
        _ => Expr::binary(Add, left, Expr::unary(UnaryOp::Neg, right)),
    }
}

fn repeated(op: UnaryOp, count: u8, inner: Expr) -> Expr {
    (0..count).fold(inner, |inner, _| Expr::unary(op, inner))
}

fn roots(count: u8, inner: Expr) -> Expr {
    repeated(UnaryOp::Sqrt, count, inner)
}

fn power(form: PowerForm, base: Expr, mut e: Expr) -> Expr {
    if form.negated {
        e = Expr::unary(UnaryOp::Neg, e);
    }
    let power = match form.as_root {
        true => Expr::binary(BinaryOp::Root, e, base),
        false => Expr::binary(BinaryOp::Pow, base, e),
    };
    roots(form.roots, power)
}
