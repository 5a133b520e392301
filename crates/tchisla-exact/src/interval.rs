//! Intervals that are sure to hold a value: every operation rounds outward.

use std::cmp::Ordering;

use num_bigint::BigInt;

use crate::Limit;
use crate::bound::{Bound, Rounding};
use crate::fraction::Fraction;
use crate::work::Work;

#[derive(Clone, Debug)]
pub(crate) struct Interval {
    pub(crate) low: Bound,
    pub(crate) high: Bound,
}

impl Interval {
    /// The sign of everything inside, if that is one sign and not zero.
    pub(crate) fn sign(&self) -> Option<Ordering> {
        let sign = self.low.sign();
        (sign.is_ne() && sign == self.high.sign()).then_some(sign)
    }

    /// Everything inside is below 2 to this power in size.
    pub(crate) fn magnitude(&self) -> i64 {
        self.low.magnitude().max(self.high.magnitude())
    }

    /// The width is below 2 to this power.
    pub(crate) fn width(&self) -> i64 {
        Rounding { precision: 8, up: true }.add(&self.high, &self.low.negated()).magnitude()
    }

    pub(crate) fn negated(&self) -> Self {
        Self { low: self.high.negated(), high: self.low.negated() }
    }

    /// Tightens the interval of a value that is known to be positive.
    pub(crate) fn positive(self) -> Self {
        if self.low.sign().is_lt() { Self { low: Bound::exact(0, 0), ..self } } else { self }
    }
}

/// Interval arithmetic at one precision, paid for as it goes.
pub(crate) struct Arithmetic<'a> {
    pub(crate) precision: u64,
    pub(crate) work: &'a mut Work,
}

impl Arithmetic<'_> {
    /// Pays for `multiplications` at each end, and computes the ends.
    fn ends(
        &mut self,
        multiplications: u64,
        end: impl Fn(Rounding) -> Bound,
    ) -> Result<Interval, Limit> {
        self.work.multiply(self.precision, 2 * multiplications)?;
        let [low, high] = [false, true].map(|up| end(Rounding { precision: self.precision, up }));
        Ok(Interval { low, high })
    }

    fn increasing(
        &mut self,
        a: &Interval,
        multiplications: u64,
        function: impl Fn(Rounding, &Bound) -> Bound,
    ) -> Result<Interval, Limit> {
        self.ends(multiplications, |r| function(r, if r.up { &a.high } else { &a.low }))
    }

    pub(crate) fn integer(&mut self, n: &BigInt) -> Result<Interval, Limit> {
        self.work.spend(200 + n.bits() / 16)?;
        let [low, high] =
            [false, true].map(|up| Rounding { precision: self.precision, up }.round(n.clone(), 0));
        Ok(Interval { low, high })
    }

    pub(crate) fn fraction(&mut self, fraction: &Fraction) -> Result<Interval, Limit> {
        let (numerator, denominator) = fraction.parts();
        let numerator = self.integer(&numerator)?;
        if fraction.is_integer() {
            return Ok(numerator);
        }
        let denominator = self.integer(&denominator)?;
        let inverse = self.recip(&denominator)?;
        self.mul(&numerator, &inverse)
    }

    pub(crate) fn add(&mut self, a: &Interval, b: &Interval) -> Result<Interval, Limit> {
        self.work.spend(300 + self.precision / 8)?;
        self.ends(0, |r| if r.up { r.add(&a.high, &b.high) } else { r.add(&a.low, &b.low) })
    }

    pub(crate) fn mul(&mut self, a: &Interval, b: &Interval) -> Result<Interval, Limit> {
        if a.low.sign().is_ge() {
            // With `a` not negative, each end of the product takes the same end of `b`.
            return self.increasing(b, 1, |r, end| {
                r.mul(end, if end.sign().is_ge() == r.up { &a.high } else { &a.low })
            });
        }
        if a.high.sign().is_le() {
            return Ok(self.mul(&a.negated(), b)?.negated());
        }
        // A value in `a` is one from its negative part plus one from its positive part.
        let below = self.mul(&Interval { low: a.low.clone(), high: Bound::exact(0, 0) }, b)?;
        let above = self.mul(&a.clone().positive(), b)?;
        self.add(&below, &above)
    }

    /// This and the functions below, but for `exp`, take an interval that is not negative.
    pub(crate) fn recip(&mut self, a: &Interval) -> Result<Interval, Limit> {
        self.ends(3, |r| r.recip(if r.up { &a.low } else { &a.high }))
    }

    pub(crate) fn root(&mut self, a: &Interval, degree: u32) -> Result<Interval, Limit> {
        let steps = u64::from(self.precision.ilog2()) + 2;
        self.increasing(a, steps * u64::from(degree * degree) / 4, |r, end| r.root(end, degree))
    }

    pub(crate) fn pow(&mut self, a: &Interval, exponent: u64) -> Result<Interval, Limit> {
        self.increasing(a, 2 * u64::from(exponent.max(1).ilog2()) + 1, |r, end| {
            r.pow(end, exponent)
        })
    }

    pub(crate) fn exp(&mut self, a: &Interval) -> Result<Interval, Limit> {
        self.increasing(a, 100 + self.precision / 8, Rounding::exp)
    }

    pub(crate) fn ln(&mut self, a: &Interval) -> Result<Interval, Limit> {
        self.increasing(a, 250 + self.precision / 8, Rounding::ln)
    }

    /// n! for a modest n, by multiplying.
    pub(crate) fn factorial(&mut self, n: u64) -> Result<Interval, Limit> {
        self.work.spend(n * (200 + self.precision / 8))?;
        self.ends(0, |r| {
            (2..=n).fold(Bound::exact(1, 0), |product, k| r.mul(&product, &Bound::exact(k, 0)))
        })
    }

    /// ln n! for n from 1 up. By Stirling and Robbins it exceeds (n+½)·ln n − n by more than
    /// ln √(2π) > 29/32, and by at most 1.
    pub(crate) fn ln_factorial(&mut self, n: &Interval) -> Result<Interval, Limit> {
        let [half, minus_one] =
            [Fraction::HALF, (-1).into()].map(|constant| self.fraction(&constant));
        let ln = self.ln(n)?;
        // Grouped as n·(ln n − 1), so that an n with no upper bound keeps its lower one.
        let lowered = self.add(&ln, &minus_one?)?;
        let (main, rest) = (self.mul(n, &lowered)?, self.mul(&half?, &ln)?);
        let sum = self.add(&main, &rest)?;
        self.add(&sum, &Interval { low: Bound::exact(29, -5), high: Bound::exact(1, 0) })
    }
}
