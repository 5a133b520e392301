//! The domain of one digit and rule set: what its rules can write, and how long a part of an answer
//! may be that has each kind of value.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};
use tchisla_expr::{Digit, Feature, Rules};

use super::classes::Classes;
use super::factorial::Factorial;
use super::giants::Giants;
use super::value::{Known, Span, Value};

pub(crate) struct Domain {
    pub(crate) digit: Digit,
    pub(crate) rules: Rules,
    pub(crate) ration: Ration,
    pub(crate) classes: Classes,
    pub(super) giants: Giants,
    /// The most digits in a brief giant.
    pub(crate) brief_size: u8,
    /// The most digits in a fleeting one, and in the other operand beside it.
    pub(crate) fleeting_size: u8,
    /// The most digits in a sum or product under two square roots or more.
    pub(crate) deep_root_size: u8,
    /// The fewest digits that make more than 0 and 1: one, or two for the digit 1.
    pub(super) first_size: u8,
    /// Every factorial in the domain, with the number that it is the factorial of.
    pub(super) factorials: std::sync::OnceLock<Vec<(Factorial, Known)>>,
}

/// How far `%` and `²` may be used. Each one more multiplies every level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ration {
    /// As far as the values go.
    Full,
    /// Only a few `%` stand on a value.
    FewPercents,
    /// Both are kept to what a person would write.
    Strict,
}

/// What a domain is made for.
#[derive(Clone, Copy)]
pub(crate) struct Tier {
    pub(crate) rules: Rules,
    pub(crate) ration: Ration,
}

impl Tier {
    /// All that is ever searched under these rules. Together `%` and `²` leave no room for a second
    /// of either, and under an exact count any answer is as good as another.
    pub(crate) fn widest(rules: Rules) -> Self {
        let has_both = rules.allows(Feature::Percent) && rules.allows(Feature::Square);
        let ration =
            if rules.count().is_some() || has_both { Ration::Strict } else { Ration::Full };
        Self { rules, ration }
    }

    /// Whether dozens of `%` may stand on a value, which makes levels some fifty times as large.
    pub(crate) fn has_many_percents(self) -> bool {
        self.ration == Ration::Full && self.rules.allows(Feature::Percent)
    }
}

impl Domain {
    #[inline]
    pub(crate) fn allows(&self, feature: Feature) -> bool {
        self.rules.allows(feature)
    }

    /// Whether negative values are kept. Where negation is free, a value stands for both signs.
    #[inline]
    pub(crate) fn is_signed(&self) -> bool {
        !self.allows(Feature::Neg)
    }

    /// Whether a value is wanted only at the fewest digits that make it.
    #[inline]
    pub(crate) fn is_fewest(&self) -> bool {
        self.rules.count().is_none()
    }

    /// Whether `%` and `²` are kept to what a person would write.
    #[inline]
    pub(crate) fn is_rationed(&self) -> bool {
        self.ration == Ration::Strict
    }

    /// Whether one of `+ - * /` can be written, if need be as a-(-b) or a+(-b).
    #[inline]
    pub(crate) fn can_write(&self, op: BinaryOp) -> bool {
        let can_sum = || self.allows(Feature::Add) || self.allows(Feature::Sub);
        self.allows(op.feature()) || (matches!(op, Add | Sub) && !self.is_signed() && can_sum())
    }

    /// Whether the rules have `+` and `-`, so that any sum can be regrouped.
    #[inline]
    pub(crate) fn has_both_sums(&self) -> bool {
        self.can_write(Add) && self.can_write(Sub)
    }

    /// Whether the rules have `*` and `/`, so that any product can be regrouped.
    #[inline]
    pub(crate) fn has_both_products(&self) -> bool {
        self.can_write(Mul) && self.can_write(Div)
    }

    /// Whether a part of an answer with `size` digits may have this value.
    #[inline]
    pub(crate) fn keeps(&self, value: Value, size: u8) -> bool {
        value.span() <= self.span(size)
    }

    /// The shortest span that a part with `size` digits may have.
    #[inline]
    pub(super) fn span(&self, size: u8) -> Span {
        match size {
            _ if size > self.brief_size => Span::Lasting,
            _ if size > self.fleeting_size => Span::Brief,
            _ => Span::Fleeting,
        }
    }

    /// The most square roots in a row on a sum or product with `size` digits. The least radical is
    /// 2 to one part, and no value has 2^9 bits.
    pub(crate) fn most_roots(&self, size: u8) -> u8 {
        if size > self.deep_root_size { 1 } else { self.classes.basis.parts.ilog2() as u8 + 9 }
    }

    /// The most digits in a sum of conjugate powers.
    pub(crate) fn conjugate_size(&self) -> u8 {
        self.brief_size + 2
    }
}
