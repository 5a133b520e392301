//! How a value is made from others, and the tree that this stands for.

use tchisla_expr::{BinaryOp, Expr, Feature, UnaryOp};

use crate::domain::{Chain, Class, Domain, Exponent, Form, Spelling};

/// Where a stored value lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, packed(2))]
pub(crate) struct Place {
    pub(crate) index: u32,
    pub(crate) size: u8,
    pub(crate) class: Class,
}

/// The most roots in a [`Mix`].
pub(crate) const MAX_MIX_ROOTS: u8 = 2;
/// The most digits in the exponent of a mixed power. With more, (x·y^2)^p is no longer.
pub(crate) const MAX_MIX_EXPONENT_SIZE: u8 = 3;

/// The base `√x*y`, `√x/y` or `y/√x` of a power, with one root or two.
///
/// The power can take the root away again: (√x*y)^4 is (x·y²)², for one digit less than it takes
/// to write that. Made in one step, it needs no room in the domain for the root of every x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mix {
    pub(crate) roots: u8,
    pub(crate) kind: MixKind,
}

impl Mix {
    /// Whether the square root of such a power can be written without it. Half of an even exponent is
    /// that of another mixed power, or gives x·y², or its reciprocal y^-2/x.
    pub(crate) fn brings_root(exponent: Exponent, domain: &Domain) -> bool {
        let has_reciprocal = || domain.allows(Feature::Div) && !domain.is_signed();
        exponent.p.is_multiple_of(2) && (exponent.p > 2 || !exponent.negative || has_reciprocal())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MixKind {
    RootTimes,
    RootOver,
    OverRoot,
}

impl MixKind {
    pub(crate) const ALL: [Self; 3] = [Self::RootTimes, Self::RootOver, Self::OverRoot];

    pub(crate) fn op(self) -> BinaryOp {
        if self == Self::RootTimes { BinaryOp::Mul } else { BinaryOp::Div }
    }

    /// Whether the rules have this kind, and no other gives the same with this exponent. Where
    /// negation is free, (a/b)^-e is (b/a)^e.
    #[inline]
    pub(crate) fn takes(self, exponent: Exponent, domain: &Domain) -> bool {
        domain.allows(self.op().feature())
            && (!exponent.negative || self == Self::RootTimes || domain.is_signed())
    }

    /// Two things in the order that they are written in.
    pub(crate) fn order<T>(self, root: T, other: T) -> (T, T) {
        if self == Self::OverRoot { (other, root) } else { (root, other) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    /// No operands.
    Literal(Spelling),
    /// One operand, as it is.
    Same,
    /// One of `+ - * /`.
    Arithmetic(BinaryOp),
    /// The base and the exponent.
    Power(Form),
    /// x, y and the exponent. The form's roots include those of the mix.
    MixedPower(Mix, Form),
}

/// An operation on stored values, and then a chain of unary operators.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) op: Op,
    pub(crate) operands: [Place; 3],
    pub(crate) chain: Chain,
    /// The operators in the whole tree.
    pub(crate) cost: u16,
}

impl Origin {
    pub(crate) fn new<const N: usize>(op: Op, given: [Place; N], cost: u16) -> Self {
        let operands = std::array::from_fn(|index| given.get(index).copied().unwrap_or_default());
        Self { op, operands, chain: Chain::default(), cost }
    }

    pub(crate) fn operand_count(&self) -> usize {
        match self.op {
            Op::Literal(_) => 0,
            Op::Same => 1,
            Op::Arithmetic(_) | Op::Power(_) => 2,
            Op::MixedPower(..) => 3,
        }
    }

    /// The tree, given the trees of the operands by their index.
    pub(crate) fn tree(&self, domain: &Domain, mut operand: impl FnMut(usize) -> Expr) -> Expr {
        let made = match self.op {
            Op::Literal(spelling) => Expr::number(domain.literal(spelling)),
            Op::Same => operand(0),
            Op::Arithmetic(op) if domain.allows(op.feature()) => {
                Expr::binary(op, operand(0), operand(1))
            }
            Op::Arithmetic(op) => {
                let opposite = if op == BinaryOp::Add { BinaryOp::Sub } else { BinaryOp::Add };
                Expr::binary(opposite, operand(0), Expr::unary(UnaryOp::Neg, operand(1)))
            }
            Op::Power(form) => power(form, operand(0), operand(1)),
            Op::MixedPower(mix, form) => {
                let (left, right) = mix.kind.order(roots(mix.roots, operand(0)), operand(1));
                let form = Form { roots: form.roots - mix.roots, ..form };
                power(form, Expr::binary(mix.kind.op(), left, right), operand(2))
            }
        };
        self.chain.ops().fold(made, |inner, op| Expr::unary(op, inner))
    }
}

fn roots(count: u8, inner: Expr) -> Expr {
    (0..count).fold(inner, |inner, _| Expr::unary(UnaryOp::Sqrt, inner))
}

fn power(form: Form, base: Expr, mut e: Expr) -> Expr {
    if form.negated {
        e = Expr::unary(UnaryOp::Neg, e);
    }
    let power = if form.as_root {
        Expr::binary(BinaryOp::Root, e, base)
    } else {
        Expr::binary(BinaryOp::Pow, base, e)
    };
    roots(form.roots, power)
}
