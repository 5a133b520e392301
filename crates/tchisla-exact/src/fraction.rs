//! Exact fractions, held in machine words while they fit.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::{BigRational, Ratio};
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};

use crate::Limit;
use crate::work::Work;

/// Numerator and positive denominator in lowest terms; `Big` only where `Small` can't hold them.
///
/// `BigRational` is not stored, because its `Eq` and `Ord` recurse and can overflow the stack. The
/// order derived here serves to sort terms, and is not the order of size.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fraction {
    Small(i64, i64),
    Big(Box<(BigInt, BigInt)>),
}
use Fraction::{Big, Small};

impl Fraction {
    pub(crate) const ZERO: Self = Small(0, 1);
    pub(crate) const ONE: Self = Small(1, 1);
    pub(crate) const HALF: Self = Small(1, 2);

    /// `numerator` and `denominator` must be in lowest terms, the latter positive.
    pub(crate) fn from_parts(numerator: BigInt, denominator: BigInt) -> Self {
        match (numerator.to_i64(), denominator.to_i64()) {
            (Some(n), Some(d)) if n != i64::MIN => Small(n, d),
            _ => Big(Box::new((numerator, denominator))),
        }
    }

    fn reduced(numerator: i128, denominator: i128) -> Self {
        let (n, d) = if denominator == 1 {
            (numerator, 1)
        } else {
            Ratio::new(numerator, denominator).into_raw()
        };
        match (i64::try_from(n), i64::try_from(d)) {
            (Ok(n), Ok(d)) if n != i64::MIN => Small(n, d),
            _ => Self::from_parts(n.into(), d.into()),
        }
    }

    pub(crate) fn parts(&self) -> (BigInt, BigInt) {
        match self {
            &Small(n, d) => (n.into(), d.into()),
            Big(parts) => (**parts).clone(),
        }
    }

    pub(crate) fn is_integer(&self) -> bool {
        match self {
            Small(_, d) => *d == 1,
            Big(parts) => parts.1.is_one(),
        }
    }

    pub(crate) fn to_i64(&self) -> Option<i64> {
        match *self {
            Small(n, 1) => Some(n),
            _ => None,
        }
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.parts().0.is_odd()
    }

    pub(crate) fn sign(&self) -> Ordering {
        match self {
            Small(n, _) => n.cmp(&0),
            Big(parts) if parts.0.is_negative() => Ordering::Less,
            Big(_) => Ordering::Greater,
        }
    }

    /// The size of numerator and denominator together; nothing for ±1.
    pub(crate) fn bits(&self) -> u64 {
        let bits = |n: i64| if n.abs() <= 1 { 0 } else { u64::from(n.abs().ilog2()) + 1 };
        match self {
            &Small(n, d) => bits(n) + bits(d),
            Big(parts) => parts.0.bits() + parts.1.bits(),
        }
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Small(n, d) => Small(-n, d),
            Big(parts) => Self::from_parts(-parts.0, parts.1),
        }
    }

    pub(crate) fn abs(self) -> Self {
        if self.sign() == Ordering::Less { self.negated() } else { self }
    }

    /// The floor, if it is small. A long division is avoided where it plainly is not.
    pub(crate) fn small_floor(&self) -> Option<i64> {
        match self {
            Small(n, d) => Some(n.div_euclid(*d)),
            Big(parts) if parts.0.bits() > parts.1.bits() + 64 => None,
            Big(parts) => parts.0.div_floor(&parts.1).to_i64(),
        }
    }

    /// The reciprocal. `self` must not be zero.
    pub(crate) fn recip(&self) -> Self {
        match self {
            &Small(n, d) => Small(d * n.signum(), n.abs()),
            Big(parts) => Self::from_parts(&parts.1 * parts.0.signum(), parts.0.abs()),
        }
    }

    /// The caller bounds the size of the result. Zero takes no negative exponent.
    pub(crate) fn pow(&self, exponent: i64) -> Self {
        let base = if exponent < 0 { self.recip() } else { self.clone() };
        let exponent = exponent.unsigned_abs();
        if let (&Small(n, d), Ok(small)) = (&base, u32::try_from(exponent))
            && let (Some(n), Some(d)) = (n.checked_pow(small), d.checked_pow(small))
            && n != i64::MIN
        {
            return Small(n, d);
        }
        let (n, d) = base.parts();
        Self::from_parts(Pow::pow(n, exponent), Pow::pow(d, exponent))
    }

    pub(crate) fn add(&self, other: &Self, work: &mut Work) -> Result<Self, Limit> {
        if let (&Small(a, b), &Small(c, d)) = (self, other) {
            let [a, b, c, d] = [a, b, c, d].map(i128::from);
            return Ok(Self::reduced(a * d + c * b, b * d));
        }
        let (bits, (a, b), (c, d)) = (self.bits() + other.bits(), self.parts(), other.parts());
        // `BigRational` runs a slow gcd even on integers, so those go their own way.
        if self.is_integer() && other.is_integer() {
            work.multiply(bits / 2, 2)?;
            return Ok((a + c).into());
        }
        work.multiply(bits, 16)?;
        work.spend(bits * 30)?;
        Ok((&(BigRational::new_raw(a, b) + BigRational::new_raw(c, d))).into())
    }

    pub(crate) fn mul(&self, other: &Self, work: &mut Work) -> Result<Self, Limit> {
        if let (&Small(a, b), &Small(c, d)) = (self, other) {
            let [a, b, c, d] = [a, b, c, d].map(i128::from);
            return Ok(Self::reduced(a * c, b * d));
        }
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        work.multiply_unequal(self.bits(), other.bits(), 4)?;
        let (first, second) = (common_divisor(&a, &d, work)?, common_divisor(&c, &b, work)?);
        Ok(Self::from_parts(a / &first * (c / &second), b / second * (d / first)))
    }
}

/// The greatest common divisor. That of `BigInt` takes the square of the longer
/// number's length, so a division comes first.
pub(crate) fn common_divisor(a: &BigInt, b: &BigInt, work: &mut Work) -> Result<BigInt, Limit> {
    if let (Some(a), Some(b)) = (a.magnitude().to_u64(), b.magnitude().to_u64()) {
        work.spend(200)?;
        return Ok(a.gcd(&b).into());
    }
    let (short, long) = if a.bits() <= b.bits() { (a, b) } else { (b, a) };
    if short.is_zero() {
        return Ok(long.abs());
    }
    work.multiply_unequal(short.bits(), long.bits(), 2)?;
    let rest = long % short;
    if rest.is_zero() {
        return Ok(short.abs());
    }
    work.multiply(short.bits(), 64)?;
    work.spend(short.bits() * 60)?;
    Ok(short.gcd(&rest))
}

impl From<i64> for Fraction {
    fn from(integer: i64) -> Self {
        Self::reduced(integer.into(), 1)
    }
}

impl From<BigInt> for Fraction {
    fn from(integer: BigInt) -> Self {
        Self::from_parts(integer, BigInt::one())
    }
}

impl From<&BigRational> for Fraction {
    fn from(ratio: &BigRational) -> Self {
        Self::from_parts(ratio.numer().clone(), ratio.denom().clone())
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numerator, denominator) = self.parts();
        BigRational::new_raw(numerator, denominator).fmt(f)
    }
}
