//! Binary floating point that rounds in a chosen direction, for the ends of intervals.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// Beyond 2 to this power, or below its reciprocal, a bound is loosened to stay in range.
const RANGE: i64 = 1 << 40;

/// A lower or upper bound on a real number.
#[derive(Clone, Debug)]
pub(crate) enum Bound {
    /// `mantissa`·2^`exponent`.
    Finite { mantissa: BigInt, exponent: i64 },
    /// No bound on this side.
    Infinite { negative: bool },
}
use Bound::{Finite, Infinite};

/// Arithmetic at one precision whose every result errs to one side.
#[derive(Clone, Copy)]
pub(crate) struct Rounding {
    pub(crate) precision: u64,
    pub(crate) up: bool,
}

impl Bound {
    pub(crate) fn exact(mantissa: impl Into<BigInt>, exponent: i64) -> Self {
        Finite { mantissa: mantissa.into(), exponent }
    }

    pub(crate) fn sign(&self) -> Ordering {
        match self {
            Finite { mantissa, .. } => mantissa.cmp(&BigInt::ZERO),
            Infinite { negative: true } => Ordering::Less,
            Infinite { negative: false } => Ordering::Greater,
        }
    }

    /// The least m for which the size is below 2^m.
    pub(crate) fn magnitude(&self) -> i64 {
        match self {
            Finite { mantissa, .. } if mantissa.is_zero() => -4 * RANGE,
            Finite { mantissa, exponent } => mantissa.bits() as i64 + exponent,
            Infinite { .. } => 4 * RANGE,
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        matches!(self, Finite { .. })
    }

    pub(crate) fn negated(&self) -> Self {
        match self {
            Finite { mantissa, exponent } => Self::exact(-mantissa, *exponent),
            Infinite { negative } => Infinite { negative: !negative },
        }
    }

    /// This times 2^`shift`.
    pub(crate) fn scaled(&self, shift: i64) -> Self {
        match self {
            Finite { mantissa, exponent } => Self::exact(mantissa.clone(), exponent + shift),
            infinite => infinite.clone(),
        }
    }

    /// The integer at or below. The caller has checked that the magnitude is modest.
    pub(crate) fn floor(&self) -> BigInt {
        match self {
            Finite { mantissa, exponent } if *exponent >= 0 => mantissa << exponent.unsigned_abs(),
            Finite { mantissa, exponent } => mantissa >> exponent.unsigned_abs(),
            Infinite { .. } => BigInt::ZERO,
        }
    }

    /// Roughly this, as a float from 1/2 to 1 in size times 2^[`magnitude`](Self::magnitude).
    pub(crate) fn leading(&self) -> f64 {
        let top = self.scaled(64 - self.magnitude()).floor();
        top.to_f64().unwrap_or_default() / 2f64.powi(64)
    }
}

impl Rounding {
    fn flipped(self) -> Self {
        Self { up: !self.up, ..self }
    }

    fn widened(self, guard: u64) -> Self {
        Self { precision: self.precision + guard, ..self }
    }

    pub(crate) fn round(self, mantissa: BigInt, exponent: i64) -> Bound {
        if mantissa.is_zero() {
            return Bound::exact(0, 0);
        }
        let (negative, magnitude) = (mantissa.is_negative(), mantissa.bits() as i64 + exponent);
        match (magnitude, self.up != negative) {
            (RANGE.., true) => return Infinite { negative },
            (RANGE.., false) => return Bound::exact(mantissa.signum(), RANGE - 1),
            (_, true) if magnitude < -RANGE => return Bound::exact(mantissa.signum(), -RANGE),
            (_, false) if magnitude < -RANGE => return Bound::exact(0, 0),
            _ => {}
        }
        // A right shift of a `BigInt` rounds down.
        let excess = mantissa.bits().saturating_sub(self.precision);
        let mantissa = if self.up { -(-mantissa >> excess) } else { mantissa >> excess };
        Bound::exact(mantissa, exponent + excess as i64)
    }

    pub(crate) fn add(self, a: &Bound, b: &Bound) -> Bound {
        let (large, small) = if a.magnitude() >= b.magnitude() { (a, b) } else { (b, a) };
        let (Finite { mantissa: m, exponent: e }, Finite { mantissa: n, exponent: f }) =
            (large, small)
        else {
            return large.clone();
        };
        // A term too small to show is dropped or enlarged, whichever errs to the right side.
        let floor = large.magnitude() - self.precision as i64 - 2;
        let (n, f) = match small.magnitude() < floor || n.is_zero() {
            false => (n.clone(), *f),
            true if n.is_zero() || n.is_positive() != self.up => return self.round(m.clone(), *e),
            true => (n.signum(), floor),
        };
        let exponent = f.min(*e);
        self.round(
            (m << (e - exponent).unsigned_abs()) + (n << (f - exponent).unsigned_abs()),
            exponent,
        )
    }

    /// Zero times no bound is zero, since what is bounded is finite.
    pub(crate) fn mul(self, a: &Bound, b: &Bound) -> Bound {
        match (a, b) {
            (Finite { mantissa: m, exponent: e }, Finite { mantissa: n, exponent: f }) => {
                self.round(m * n, e + f)
            }
            _ if a.sign().is_eq() || b.sign().is_eq() => Bound::exact(0, 0),
            _ => Infinite { negative: a.sign() != b.sign() },
        }
    }

    /// The reciprocal of a bound that is not negative.
    pub(crate) fn recip(self, a: &Bound) -> Bound {
        match a {
            Infinite { .. } => Bound::exact(0, 0),
            Finite { mantissa, .. } if mantissa.is_zero() => Infinite { negative: false },
            Finite { mantissa, exponent } => {
                let shift = self.precision + mantissa.bits();
                let quotient = (BigInt::one() << shift) / mantissa;
                self.round(quotient + u8::from(self.up), -exponent - shift as i64)
            }
        }
    }

    /// A root of a bound that is not negative.
    pub(crate) fn root(self, a: &Bound, degree: u32) -> Bound {
        let Finite { mantissa, exponent } = a else { return a.clone() };
        if mantissa.is_zero() {
            return a.clone();
        }
        let wanted = (self.precision * u64::from(degree)).saturating_sub(mantissa.bits()) as i64;
        let scale = (exponent - wanted).div_euclid(degree.into());
        let radicand = mantissa << (exponent - scale * i64::from(degree)).unsigned_abs();
        self.round(radicand.nth_root(degree) + u8::from(self.up), scale)
    }

    /// A power of a bound that is not negative.
    pub(crate) fn pow(self, a: &Bound, exponent: u64) -> Bound {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(Bound::exact(1, 0), |power, bit| {
            let square = self.mul(&power, &power);
            if exponent >> bit & 1 == 1 { self.mul(&square, a) } else { square }
        })
    }

    /// e^x is (e^r)^(2^s) with r = x/2^s below 2^-16. The terms of the series for e^r are positive
    /// and fall by more than half, so those left out sum to less than the last one taken.
    pub(crate) fn exp(self, x: &Bound) -> Bound {
        if x.sign().is_lt() {
            return self.recip(&self.flipped().exp(&x.negated()));
        }
        if x.magnitude() > i64::from(RANGE.ilog2()) {
            return self.round(BigInt::one(), RANGE);
        }
        let halvings = x.magnitude().max(0) + 16;
        let fine = self.widened(halvings as u64 + 16);
        let r = x.scaled(-halvings);
        let (mut sum, mut term, mut index) = (Bound::exact(1, 0), Bound::exact(1, 0), 0);
        while term.magnitude() > -(fine.precision as i64) {
            index += 1;
            term = fine.mul(&fine.mul(&term, &r), &fine.recip(&Bound::exact(index, 0)));
            sum = fine.add(&sum, &term);
        }
        if self.up {
            sum = fine.add(&sum, &term);
        }
        (0..halvings).fold(sum, |power, _| fine.mul(&power, &power))
    }

    /// For x from 1 up, ln x is 2^s·ln y with y = x^(1/2^s) close to 1, and ln y is twice
    /// z + z³/3 + z⁵/5 + … with z = (y−1)/(y+1), which grows with y. The terms are positive and
    /// fall by more than half, so those left out sum to less than the last power of z taken.
    pub(crate) fn ln(self, x: &Bound) -> Bound {
        if !x.is_finite() {
            return x.clone();
        }
        if x.sign().is_le() {
            return Infinite { negative: true };
        }
        if x.magnitude() <= 0 {
            let one_over = self.flipped().recip(x);
            // Rounding down can take the reciprocal back below 1, but the true one is above.
            let one_over = if one_over.magnitude() <= 0 { Bound::exact(1, 0) } else { one_over };
            return self.flipped().ln(&one_over).negated();
        }
        let roots = i64::from(x.magnitude().ilog2()) + 9;
        let fine = self.widened(roots as u64 + 16);
        let y = (0..roots).fold(x.clone(), |y, _| fine.root(&y, 2));
        let above = fine.flipped().add(&y, &Bound::exact(1, 0));
        let z = fine.mul(&fine.add(&y, &Bound::exact(-1, 0)), &fine.recip(&above));
        let square = fine.mul(&z, &z);
        let (mut sum, mut power, mut index) = (z.clone(), z, 1);
        while power.magnitude() > -(fine.precision as i64) {
            index += 2;
            power = fine.mul(&power, &square);
            sum = fine.add(&sum, &fine.mul(&power, &fine.recip(&Bound::exact(index, 0))));
        }
        if self.up {
            sum = fine.add(&sum, &power);
        }
        sum.scaled(roots + 1)
    }
}
