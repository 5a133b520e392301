//! The values that the search works with, and exact arithmetic on them. An operation gives `None`
//! where its result is undefined or outside the domain, which `docs/search.md` sets out.

mod exponent;
mod giant;
mod parts;
mod perfect;
mod power;
mod primes;
mod radical;
mod radicals;
mod radicand;
mod residue;
mod unary;
mod value;

use std::sync::OnceLock;

use tchisla_expr::{BinaryOp, Digit, Feature, Literal, Rules};

pub(crate) use exponent::{Exponent, Form, MAX_ROOTS};
pub(crate) use giant::{GIANTS, WIDEST};
pub(crate) use parts::{Parts, scramble};
pub(crate) use power::Factored;
pub(crate) use radical::DEPTH;
pub(crate) use radicals::{Radicals, Seed};
pub(crate) use radicand::Radicand;
pub(crate) use residue::Residue;
pub(crate) use unary::Chain;
pub(crate) use value::{Class, GIANT, RATIONAL, Ratio, Value};

/// The longest number that fits a [`Ratio`].
const MAX_LITERAL: u8 = 20;

/// A value with its residue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    pub(crate) value: Value,
    pub(crate) residue: Residue,
}

/// How a run of the digit is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    length: u8,
    decimals: u8,
    repeating: bool,
}

/// The domain for one digit under one set of rules.
pub(crate) struct Domain {
    pub(crate) digit: Digit,
    pub(crate) rules: Rules,
    pub(crate) radicals: Radicals,
    /// The numbers whose factorials have multiples in the domain.
    anchors: Vec<u16>,
    hundredth: Known,
    /// The written numbers, by length.
    literals: [OnceLock<Vec<(Spelling, Known)>>; MAX_LITERAL as usize + 1],
}

impl Domain {
    pub(crate) fn new(digit: Digit, rules: Rules, seeds: &[Seed], anchors: Vec<u16>) -> Self {
        let radicals = Radicals::new(seeds);
        Self {
            digit,
            rules,
            radicals,
            anchors,
            hundredth: unary::hundredth(),
            literals: Default::default(),
        }
    }

    pub(crate) fn allows(&self, feature: Feature) -> bool {
        self.rules.allows(feature)
    }

    /// Whether negative values are kept. Where negation is free, a value stands for both signs.
    pub(crate) fn is_signed(&self) -> bool {
        !self.allows(Feature::Neg)
    }

    /// Whether a value is kept only at the fewest digits that make it. Where operators are
    /// rationed a longer way can be of use, because it may have some of its ration left.
    pub(crate) fn is_fewest(&self) -> bool {
        self.rules.count().is_none() && !self.is_rationed()
    }

    /// How many operators it takes to write one of `+ - * /`, if it can be written.
    pub(crate) fn price(&self, op: BinaryOp) -> Option<u16> {
        let can_sum = self.allows(Feature::Add) || self.allows(Feature::Sub);
        match op {
            _ if self.allows(op.feature()) => Some(1),
            BinaryOp::Add | BinaryOp::Sub if can_sum && !self.is_signed() => Some(2),
            _ => None,
        }
    }

    /// One of `+ - * /`. The result may be negative even where such values are not kept.
    #[inline]
    pub(crate) fn arithmetic(&self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        match op {
            BinaryOp::Add => self.add(a, b),
            BinaryOp::Sub => self.add(a, b.signed(!b.negative)),
            BinaryOp::Mul => self.mul(a, b),
            BinaryOp::Div => self.div(a, b),
            BinaryOp::Pow | BinaryOp::Root => None,
        }
    }

    /// A sum of unlike radicals is outside the domain.
    fn add(&self, a: Value, b: Value) -> Option<Value> {
        if a.class != b.class {
            return None;
        }
        let (a, b) = if a.class == GIANT { giant::align(a, b)? } else { (a, b) };
        let (ratio, flipped) = a.ratio.add(b.ratio, a.negative != b.negative)?;
        self.admit(Value { ratio, ..a }.signed(a.negative != flipped))
    }

    pub(crate) fn mul(&self, a: Value, b: Value) -> Option<Value> {
        let class = self.radicals.product(a.class, b.class)?;
        let ratio =
            scaled(a.ratio.mul(b.ratio)?, Ratio::integer(self.radicals.carry(a.class, class)))?;
        let product = Value { factorial: a.factorial + b.factorial, ..Value::new(ratio, class) };
        self.admit(product.signed(a.negative != b.negative))
    }

    pub(crate) fn div(&self, a: Value, b: Value) -> Option<Value> {
        let class = self.radicals.quotient(a.class, b.class).filter(|_| !b.is_zero())?;
        let (a, b) = if b.class == GIANT { giant::align(a, b)? } else { (a, b) };
        let borrow = Ratio::integer(self.radicals.carry(class, a.class)).recip();
        let ratio = scaled(a.ratio.mul(b.ratio.recip())?, borrow)?;
        let quotient = Value { factorial: a.factorial - b.factorial, ..Value::new(ratio, class) };
        self.admit(quotient.signed(a.negative != b.negative))
    }

    /// Zero is rational, so it is no result for any other class.
    #[inline]
    fn admit(&self, value: Value) -> Option<Value> {
        match value.class {
            RATIONAL => Some(value),
            _ if value.is_zero() => None,
            GIANT => self.admit_giant(value),
            _ => Some(value),
        }
    }

    /// Works out a residue from scratch.
    pub(crate) fn known(&self, value: Value) -> Known {
        let mut residue = Residue::of(value.ratio.num) * self.radicals.residue(value.class);
        if value.ratio.den > 1 {
            residue = residue * Residue::inverse_of(value.ratio.den);
        }
        if value.class == GIANT {
            residue = residue * giant::FACTORIALS[usize::from(value.factorial)];
        }
        Known { value, residue: if value.negative { -residue } else { residue } }
    }

    /// The inverse of the residue of a value that is not zero.
    pub(crate) fn inverse(&self, known: Known) -> Residue {
        self.div(Value::ONE, known.value)
            .map_or_else(|| known.residue.inverse(), |recip| self.known(recip).residue)
    }

    /// The numbers that can be written with this many digits.
    pub(crate) fn literals(&self, length: u8) -> &[(Spelling, Known)] {
        let Some(cell) = self.literals.get(usize::from(length)) else { return &[] };
        cell.get_or_init(|| {
            let has_point = self.allows(Feature::Decimal) || self.allows(Feature::Repeating);
            let points = (1..=length)
                .filter(|_| has_point)
                .flat_map(|decimals| [(decimals, false), (decimals, true)]);
            let read = |(decimals, repeating)| {
                let spelling = Spelling { length, decimals, repeating };
                let literal = self.literal(spelling);
                let allowed = literal.features().all(|feature| self.allows(feature));
                Some((
                    spelling,
                    self.known(Value::from_target(&literal.value()).filter(|_| allowed)?),
                ))
            };
            std::iter::once((0, false)).chain(points).filter_map(read).collect()
        })
    }

    pub(crate) fn literal(&self, spelling: Spelling) -> Literal {
        let run = Literal::run(self.digit, spelling.length.into());
        Literal::new(run.digits().into(), spelling.decimals.into(), spelling.repeating.into())
            .unwrap_or(run)
    }
}

#[inline]
fn scaled(ratio: Ratio, by: Ratio) -> Option<Ratio> {
    if by == Ratio::ONE { Some(ratio) } else { ratio.mul(by) }
}
