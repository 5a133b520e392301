//! Bounds on the sizes of a set of goals, and how each move changes them.

use crate::domain::{Class, Domain, MAX_BITS, RATIONAL, Value};
use crate::levels::{Operand, SLACK};
use crate::number::Fraction;
use crate::search::way::Way;

#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) low: f64,
    pub(super) high: f64,
    /// No goal has a larger numerator, or denominator. These keep a difference away from zero,
    /// where a window would otherwise take in half of every level.
    numerators: f64,
    denominators: f64,
    /// No goal but 1 has a height with fewer bits. This ends a row of squares around 1.
    bits: f64,
}

impl Window {
    /// Of one value from 0 up.
    #[inline]
    pub(super) fn of(domain: &Domain, value: Value) -> Self {
        let size = domain.magnitude(value);
        let (numerators, denominators) = match value.fraction() {
            Some(fraction) => (fraction.num as f64, fraction.den as f64),
            None => (f64::INFINITY, f64::INFINITY),
        };
        let bits = value.fraction().map_or(0.0, |size| f64::from((size.height() | 1).ilog2()));
        Self { low: size, high: size, numerators, denominators, bits }.widened()
    }

    #[inline]
    pub(super) fn of_operand(Operand { magnitude, denominator, .. }: Operand) -> Self {
        Self {
            low: magnitude,
            high: magnitude,
            numerators: (magnitude * denominator).ceil(),
            denominators: denominator,
            bits: 0.0,
        }
        .widened()
    }

    /// Whether no goal has a denominator above `most`, or above the largest in `other`.
    pub(super) fn is_as_whole_as(self, other: Self, most: f64) -> bool {
        self.denominators <= other.denominators.max(most)
    }

    #[inline]
    fn widened(self) -> Self {
        Self { low: self.low * (1.0 - SLACK), high: self.high * (1.0 + SLACK), ..self }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            numerators: self.numerators.max(other.numerators),
            denominators: self.denominators.max(other.denominators),
            bits: self.bits.min(other.bits),
        }
    }

    #[inline]
    fn reciprocal(self) -> Self {
        // Zero has no reciprocal, so the least goal that counts is 1 over the largest denominator.
        let high = (1.0 / self.low).min(self.denominators);
        Self {
            low: 1.0 / self.high,
            high,
            numerators: self.denominators,
            denominators: self.numerators,
            ..self
        }
    }

    #[inline]
    pub(super) fn times(self, other: Self) -> Self {
        Self {
            low: self.low * other.low,
            high: self.high * other.high,
            numerators: self.numerators * other.numerators,
            denominators: self.denominators * other.denominators,
            bits: 0.0,
        }
    }

    /// The goals' rests by a way with the operand `a`, as far as they are not negative. A rest of
    /// zero is left out unless it `keeps_zero`.
    #[inline]
    pub(super) fn rest(self, way: Way, a: Self, keeps_zero: bool) -> Self {
        let sum = |low: f64, high: f64| {
            let denominators = self.denominators * a.denominators;
            let least = if keeps_zero { 0.0 } else { 1.0 / denominators };
            let numerators = self.numerators * a.denominators + a.numerators * self.denominators;
            Self { low: low.max(least), high, numerators, denominators, bits: 0.0 }
        };
        let rest = match way {
            Way::XPlusA => sum(self.low - a.high, self.high - a.low),
            Way::XMinusA => sum(self.low + a.low, self.high + a.high),
            Way::AMinusX => sum(a.low - self.high, a.high - self.low),
            Way::XTimesA => self.times(a.reciprocal()),
            Way::XOverA => self.times(a),
            Way::AOverX => a.times(self.reciprocal()),
        };
        rest.widened()
    }

    /// Of goals of this class, to a whole exponent.
    pub(super) fn pow(self, exponent: i32, class: Class) -> Self {
        let base = if exponent < 0 { self.reciprocal() } else { self }.widened();
        let [low, high, numerators, denominators] =
            [base.low, base.high, base.numerators, base.denominators]
                .map(|bound| bound.powi(exponent.abs()));
        let bits =
            if class == RATIONAL { self.bits.max(1.0) * f64::from(exponent.abs()) } else { 0.0 };
        Self { low, high, numerators, denominators, bits }.widened()
    }

    #[inline]
    pub(super) fn may_hold_giant(self, domain: &Domain, class: Class, size: u8) -> bool {
        domain.class_has_giant(class, self.low, self.high, size)
    }

    /// Whether it could hold a value of this class.
    #[inline]
    pub(super) fn is_open(self, domain: &Domain, class: Class, size: u8) -> bool {
        let word = u64::MAX as f64;
        let radical = domain.magnitude(Value::new(Fraction::ONE, class));
        let is_small = self.bits < 64.0
            && self.low <= word * radical
            && (self.high >= 1.0 / word || self.low == 0.0);
        self.low <= self.high
            && (is_small
                || (self.bits < MAX_BITS.into() && self.may_hold_giant(domain, class, size)))
    }
}
