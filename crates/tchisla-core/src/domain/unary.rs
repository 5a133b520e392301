//! Operators that cost no digit, forward and backward.

use tchisla_expr::UnaryOp::{self, DoubleFactorial, Factorial, Gamma, Percent, Sqrt, Square};

use super::giant::{GIANTS, bare};
use super::{Domain, GIANT, Known, RATIONAL, Ratio, Residue, Value};

const OPS: [UnaryOp; 6] = [Sqrt, Factorial, Gamma, Percent, Square, DoubleFactorial];
const MAX_CHAIN: u32 = 10;

/// Roots and factorials soon run out of the domain, but these three can go on and on, multiplying
/// the size of every level. So a chain may hold two percent signs, or one of the others.
fn weight(op: UnaryOp) -> u32 {
    match op {
        Percent => 1,
        Square | DoubleFactorial => 2,
        _ => 0,
    }
}
const MAX_WEIGHT: u32 = 2;

/// Unary operators in a row, three bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chain(u32);

impl Chain {
    pub(crate) fn len(self) -> u32 {
        (u32::BITS - self.0.leading_zeros()).div_ceil(3)
    }

    /// The operators in the order that they were added.
    pub(crate) fn ops(self) -> impl DoubleEndedIterator<Item = UnaryOp> {
        (0..self.len()).rev().map(move |place| OPS[(self.0 >> (3 * place) & 7) as usize - 1])
    }

    pub(crate) fn last(self) -> Option<UnaryOp> {
        self.ops().next_back()
    }

    /// Whether the chain is left untried on one of `+ - * /` of this size, because a percent sign
    /// comes first and can move onto the operands. On three digits or more, a sign after roots is
    /// left out as well: it would multiply the goals of every search.
    #[inline]
    pub(crate) fn skips_arithmetic(self, size: u8, from_outside: bool) -> bool {
        let mut ops = self.ops().filter(|&op| op != Sqrt || size <= 2);
        Some(Percent) == if from_outside { ops.next_back() } else { ops.next() }
    }

    /// The chain with one more operator, if there is room.
    #[inline]
    pub(crate) fn then(self, op: UnaryOp) -> Option<Self> {
        let fits =
            weight(op) == 0 || self.ops().map(weight).sum::<u32>() + weight(op) <= MAX_WEIGHT;
        let code = OPS.iter().position(|&known| known == op)? as u32 + 1;
        (fits && self.len() < MAX_CHAIN).then_some(Self(self.0 << 3 | code))
    }
}

/// The factorial for step 1, the double factorial for step 2.
fn product_down_from(n: u64, step: usize) -> Option<u64> {
    (1..=n).rev().step_by(step).try_fold(1, u64::checked_mul)
}

/// The numbers for which [`product_down_from`] gives `product`.
fn arguments(product: u64, step: usize) -> impl Iterator<Item = u64> {
    let plausible = product < 15 || product.is_multiple_of(if step == 1 { 24 } else { 3 });
    let products =
        (0..).map_while(move |n| Some((n, product_down_from(n, step).filter(|_| plausible)?)));
    products
        .take_while(move |&(_, found)| found <= product)
        .filter(move |&(_, found)| found == product)
        .map(|(n, _)| n)
}

impl Domain {
    /// Whether the rules have operators of which a chain may hold only so many.
    #[inline]
    pub(crate) fn is_rationed(&self) -> bool {
        OPS.into_iter().any(|op| weight(op) > 0 && self.allows(op.feature()))
    }

    fn unary_ops(&self, chain: Chain) -> impl Iterator<Item = (UnaryOp, Chain)> {
        OPS.into_iter()
            .filter(|op| self.allows(op.feature()))
            .filter_map(move |op| Some((op, chain.then(op)?)))
    }

    /// Calls `visit` with each different value that one more operator makes of `of`.
    pub(crate) fn images(&self, of: Known, chain: Chain, mut visit: impl FnMut(Known, Chain)) {
        let value = of.value;
        for (op, chain) in self.unary_ops(chain) {
            let mut visit = |image: Option<Known>| {
                image
                    .filter(|image| image.value != value)
                    .into_iter()
                    .for_each(|image| visit(image, chain));
            };
            let known = |value: Option<Value>| value.map(|value| self.known(value));
            match (op, value.natural()) {
                (Sqrt, _) => visit(known(self.sqrt(value))),
                (Square, _) => visit(
                    self.square(value)
                        .map(|value| Known { value, residue: of.residue * of.residue }),
                ),
                (Percent, _) => visit(self.scale(of, self.hundredth)),
                (DoubleFactorial, Some(n)) => {
                    visit(known(product_down_from(n, 2).map(Value::integer)))
                }
                (Factorial, Some(n)) | (Gamma, Some(n @ 1..)) => {
                    let n = n - u64::from(op == Gamma);
                    visit(known(product_down_from(n, 1).map(Value::integer)));
                    visit(known(GIANTS.contains(&n).then(|| bare(n as u16))));
                }
                _ => {}
            }
        }
    }

    /// Calls `visit` with each different value of which one operator makes `of`.
    pub(crate) fn preimages(&self, of: Known, chain: Chain, mut visit: impl FnMut(Known, Chain)) {
        let value = of.value;
        for (op, chain) in self.unary_ops(chain) {
            let mut visit = |source: Option<Known>| {
                source
                    .filter(|source| source.value != value)
                    .into_iter()
                    .for_each(|source| visit(source, chain));
            };
            let integer = |n: u64| Some(self.known(Value::integer(n + u64::from(op == Gamma))));
            match (op, value.natural()) {
                (Percent, _) => visit(self.scale(of, self.known(Value::integer(100)))),
                _ if value.negative => {}
                (Sqrt, _) => {
                    let residue = of.residue * of.residue;
                    for square in [self.square(value), self.giant_square(value)] {
                        visit(square.map(|value| Known { value, residue }));
                    }
                }
                (Square, _) => {
                    let root = self.sqrt(value);
                    visit(root.map(|root| self.known(root)));
                    visit(
                        root.filter(|_| self.is_signed()).map(|root| self.known(root.signed(true))),
                    );
                }
                (DoubleFactorial, Some(product)) => {
                    arguments(product, 2).for_each(|n| visit(integer(n)))
                }
                (Factorial | Gamma, Some(product)) => {
                    arguments(product, 1).for_each(|n| visit(integer(n)))
                }
                (Factorial | Gamma, None) if value.class == GIANT && value.ratio == Ratio::ONE => {
                    visit(integer(value.factorial.into()));
                }
                _ => {}
            }
        }
    }

    /// Only a rational takes a percent sign. In a product the sign can move to a rational factor.
    fn scale(&self, of: Known, by: Known) -> Option<Known> {
        let value = self.mul(of.value, by.value).filter(|value| value.class == RATIONAL)?;
        Some(Known { value, residue: of.residue * by.residue })
    }
}

pub(super) fn hundredth() -> Known {
    Known {
        value: Value::new(Ratio::integer(100).recip(), RATIONAL),
        residue: Residue::inverse_of(100),
    }
}
