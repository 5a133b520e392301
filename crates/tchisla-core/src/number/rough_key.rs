//! A word that stands for a fraction of odd numbers, and multiplies as it does.

use std::ops::Mul;

use super::residue::Key;

/// The fraction modulo 2^32, where an inverse takes only a few products.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RoughKey(u32);

/// The inverse modulo 2^64, by Newton's iteration.
#[inline]
pub(super) const fn word_inverse(odd: u64) -> u64 {
    let (mut inverse, mut step) = (odd.wrapping_mul(3) ^ 2, 0);
    while step < 4 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
        step += 1;
    }
    inverse
}

impl RoughKey {
    pub(crate) const ONE: Self = Self(1);

    #[inline]
    pub(super) fn of(odd: u64) -> Self {
        Self(odd as u32)
    }

    #[inline]
    pub(crate) fn inverse(self) -> Self {
        Self::of(word_inverse(self.0.into()))
    }

    #[inline]
    pub(super) fn pow(self, exponent: i8) -> Self {
        let base = if exponent < 0 { self.inverse() } else { self };
        Self(base.0.wrapping_pow(exponent.unsigned_abs().into()))
    }

    #[inline(always)]
    pub(crate) fn key(self) -> Key {
        self.0.wrapping_mul(0x2c1b_3c6d) >> 2
    }
}

impl Mul for RoughKey {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0.wrapping_mul(other.0))
    }
}
