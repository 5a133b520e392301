//! Arithmetic modulo one prime. A value's residue is its key in every table: it follows `+ - * /`
//! at the cost of one machine operation, however large the value is.

use std::ops::{Add, Mul, Neg, Sub};

use num_integer::Integer;

/// A 62-bit prime that is 3 modulo 4, and in which every prime below [`SQUARE_PRIME_LIMIT`] is a
/// square. Each square then has just one root that is a square too, so such primes have roots of
/// any depth, and those roots multiply as the real ones do.
const PRIME: u64 = 4_604_024_950_984_138_679;
pub(crate) const SQUARE_PRIME_LIMIT: u64 = 131;

/// The inverse of an odd number modulo 2^64, by Newton's iteration.
pub(crate) const fn word_inverse(odd: u64) -> u64 {
    let (mut inverse, mut step) = (odd, 0);
    while step < 5 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
        step += 1;
    }
    inverse
}

const PRIME_INVERSE: u64 = word_inverse(PRIME);
const RADIX: u64 = ((1u128 << 64) % PRIME as u128) as u64;
const RADIX_SQUARED: u64 = (RADIX as u128 * RADIX as u128 % PRIME as u128) as u64;

/// A residue in Montgomery form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Residue(u64);

impl Residue {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(RADIX);

    pub(crate) const fn of(integer: u64) -> Self {
        Self(integer % PRIME).times(Self(RADIX_SQUARED))
    }

    /// a·b/2^64: a multiple of the prime with the same low word is taken away, which leaves the high.
    #[inline]
    pub(crate) const fn times(self, other: Self) -> Self {
        const fn high(x: u64, y: u64) -> u64 {
            ((x as u128 * y as u128) >> 64) as u64
        }
        let multiple = self.0.wrapping_mul(PRIME_INVERSE).wrapping_mul(other.0);
        let (difference, borrow) = high(self.0, other.0).overflowing_sub(high(multiple, PRIME));
        Self(difference.wrapping_add(PRIME * borrow as u64))
    }

    pub(crate) fn pow(self, mut exponent: u64) -> Self {
        let (mut power, mut square) = (Self::ONE, self);
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = power * square;
            }
            (square, exponent) = (square * square, exponent >> 1);
        }
        power
    }

    /// Zero gives zero.
    pub(crate) fn inverse(self) -> Self {
        // Times 1 takes the Montgomery factor off.
        Self::inverse_of((self * Self(1)).0)
    }

    /// The smaller the integer, the quicker this is.
    pub(crate) fn inverse_of(integer: u64) -> Self {
        let inverse = ((integer % PRIME) as i64).extended_gcd(&(PRIME as i64)).x;
        if inverse < 0 {
            -Self::of(inverse.unsigned_abs())
        } else {
            Self::of(inverse.unsigned_abs())
        }
    }

    /// The root, `depth` square roots deep, of a square: the one that is a square itself.
    pub(crate) fn root(self, depth: u32) -> Self {
        // One root is the power (p+1)/4, and the squares form a group of order (p−1)/2.
        let deeper = |power: u128, _| power * u128::from((PRIME + 1) / 4) % u128::from(PRIME / 2);
        self.pow((0..depth).fold(1, deeper) as u64)
    }

    /// Whether this is the residue of an integer no larger than `limit`, or of its negative.
    #[inline]
    pub(crate) fn is_within(self, limit: u64) -> bool {
        (self * Self(1)).unsigned() <= limit
    }

    /// 61 well-spread bits that a value shares with its negative.
    #[inline]
    pub(crate) fn unsigned(self) -> u64 {
        self.0.min(PRIME - self.0)
    }

    #[inline]
    pub(crate) fn table_hash(self) -> u64 {
        self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
    }

    /// All the inverses for the price of one, and three products each. Zero gives zero.
    pub(crate) fn inverses(residues: &[Self]) -> Vec<Self> {
        let unit = |residue: Self| if residue == Self::ZERO { Self::ONE } else { residue };
        let mut product = Self::ONE;
        let before = |&residue: &Self| {
            let next = product * unit(residue);
            std::mem::replace(&mut product, next)
        };
        let mut inverses: Vec<Self> = residues.iter().map(before).collect();
        let mut rest = product.inverse();
        for (slot, &residue) in inverses.iter_mut().zip(residues).rev() {
            *slot = if residue == Self::ZERO { residue } else { *slot * rest };
            rest = rest * unit(residue);
        }
        inverses
    }
}

impl Add for Residue {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        Self(sum.min(sum.wrapping_sub(PRIME)))
    }
}

impl Sub for Residue {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let difference = self.0.wrapping_sub(other.0);
        Self(difference.min(difference.wrapping_add(PRIME)))
    }
}

impl Neg for Residue {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul for Residue {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        self.times(other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_numbers_have_roots_of_any_depth() {
        for n in 1..SQUARE_PRIME_LIMIT {
            assert_eq!(Residue::of(n).root(3).pow(8), Residue::of(n));
            assert_eq!(Residue::of(n * n).root(1), Residue::of(n));
        }
    }

    #[test]
    fn batched_inverses_equal_single_ones() {
        let residues = [3, 0, u64::MAX, 1].map(Residue::of);
        assert_eq!(Residue::inverses(&residues), residues.map(Residue::inverse));
        assert_eq!(Residue::inverse_of(u64::MAX) * residues[2], Residue::ONE);
    }
}
