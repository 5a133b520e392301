//! Arithmetic modulo two primes. A value's residue stands for it in every table and filter: it
//! follows `+ - * /` in a few machine operations, however large the value is.
//!
//! Both primes are 3 modulo 4, and the squares modulo each form a group whose order has no factor
//! up to 1,024. So a square has just one root of any such degree among them, and these roots
//! multiply as the real ones do. The primes were sought out so that every prime up to 37 is a
//! square, and so are the next few that divide a value of two digits.

use std::ops::{Add, Mul, Neg, Sub};

use num_integer::Integer;

/// A residue modulo `P`, in Montgomery form. Its 31 bits let vector instructions take many at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Modular<const P: u32>(u32);

const FIRST_PRIME: u32 = 1_899_000_479;
const SECOND_PRIME: u32 = 1_601_199_239;

/// The half of a [`Residue`] that every probe uses.
pub(crate) type First = Modular<FIRST_PRIME>;
/// The half that checks what the first lets through.
pub(crate) type Second = Modular<SECOND_PRIME>;

/// 30 well-spread bits that a value shares with its negative.
pub(crate) type Key = u32;

#[inline(always)]
fn power<T: Copy + Mul<Output = T>>(one: T, base: T, mut exponent: u32) -> T {
    let (mut power, mut square) = (if exponent & 1 == 1 { base } else { one }, base);
    while exponent > 1 {
        (square, exponent) = (square * square, exponent >> 1);
        if exponent & 1 == 1 {
            power = power * square;
        }
    }
    power
}

impl<const P: u32> Modular<P> {
    const ONE: Self = Self(((1u64 << 32) % P as u64) as u32);
    const RADIX_SQUARED: Self = Self(((1u128 << 64) % P as u128) as u32);
    /// The inverse of `P` modulo 2^32, by Newton's iteration.
    const WORD_INVERSE: u32 = {
        let (mut inverse, mut step) = (P, 0);
        while step < 4 {
            inverse = inverse.wrapping_mul(2u32.wrapping_sub(P.wrapping_mul(inverse)));
            step += 1;
        }
        inverse
    };

    #[inline]
    pub(crate) fn of(integer: u64) -> Self {
        Self((integer % u64::from(P)) as u32) * Self::RADIX_SQUARED
    }

    /// a·b/2^32: a multiple of the prime with the same low word is taken away, leaving the high.
    #[inline(always)]
    fn montgomery_product(self, other: Self) -> Self {
        let high = |x: u32, y: u32| Self((u64::from(x).wrapping_mul(u64::from(y)) >> 32) as u32);
        let multiple = self.0.wrapping_mul(Self::WORD_INVERSE).wrapping_mul(other.0);
        high(self.0, other.0) - high(multiple, P)
    }

    #[inline(always)]
    pub(crate) fn key(self) -> Key {
        self.0.min(P - self.0)
    }

    #[inline]
    pub(crate) fn pow(self, exponent: u32) -> Self {
        power(Self::ONE, self, exponent)
    }

    /// Zero gives zero.
    fn inverse(self) -> Self {
        self.pow(P - 2)
    }

    /// The power that takes a square to its root. Just one of any residue and its negative is a
    /// square, so for every value that has a root this gives the root's residue but for its sign.
    pub(crate) fn root_exponent(degree: u32) -> u32 {
        let order = i64::from(P / 2);
        i64::from(degree).extended_gcd(&order).x.rem_euclid(order) as u32
    }

    fn root(self, degree: u32) -> Self {
        self.pow(Self::root_exponent(degree))
    }

    /// All the inverses for the price of a few, and three products each. Zero gives zero.
    pub(crate) fn inverses(residues: &[Self]) -> Vec<Self> {
        // Several running products, so that one need not wait for the last.
        const STRANDS: usize = 8;
        let unit = |residue: Self| if residue.0 == 0 { Self::ONE } else { residue };
        if residues.len() <= STRANDS {
            return residues.iter().map(|residue| residue.inverse()).collect();
        }
        let (mut products, mut inverses) = ([Self::ONE; STRANDS], residues.to_vec());
        for chunk in inverses.chunks_mut(STRANDS) {
            for (slot, product) in chunk.iter_mut().zip(&mut products) {
                (*slot, *product) = (*product, *product * unit(*slot));
            }
        }
        let mut rests = products.map(Self::inverse);
        for (chunk, residues) in inverses.chunks_mut(STRANDS).zip(residues.chunks(STRANDS)).rev() {
            for ((slot, &residue), rest) in chunk.iter_mut().zip(residues).zip(&mut rests) {
                *slot = if residue.0 == 0 { residue } else { *slot * *rest };
                *rest = *rest * unit(residue);
            }
        }
        inverses
    }
}

impl<const P: u32> Add for Modular<P> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let sum = self.0.wrapping_add(other.0);
        Self(sum.min(sum.wrapping_sub(P)))
    }
}

impl<const P: u32> Sub for Modular<P> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let difference = self.0.wrapping_sub(other.0);
        Self(difference.min(difference.wrapping_add(P)))
    }
}

impl<const P: u32> Neg for Modular<P> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(0) - self
    }
}

impl<const P: u32> Mul for Modular<P> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.montgomery_product(other)
    }
}

/// A residue modulo both primes. Two values share one about once in 2^62 pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Residue {
    pub(crate) first: First,
    pub(crate) second: Second,
}

impl Residue {
    pub(crate) const ZERO: Self = Self { first: Modular(0), second: Modular(0) };
    pub(crate) const ONE: Self = Self { first: Modular::ONE, second: Modular::ONE };

    #[inline]
    pub(crate) fn of(integer: u64) -> Self {
        Self { first: Modular::of(integer), second: Modular::of(integer) }
    }

    #[inline]
    pub(crate) fn pow(self, exponent: u32) -> Self {
        power(Self::ONE, self, exponent)
    }

    /// Zero gives zero.
    pub(crate) fn inverse(self) -> Self {
        // Both halves go through one loop, so that neither waits for its own last product.
        let (mut inverse, mut square) = (Self::ONE, self);
        for bit in 0..31 {
            if (FIRST_PRIME - 2) >> bit & 1 == 1 {
                inverse.first = inverse.first * square.first;
            }
            if (SECOND_PRIME - 2) >> bit & 1 == 1 {
                inverse.second = inverse.second * square.second;
            }
            square = square * square;
        }
        inverse
    }

    pub(crate) fn is_square(self) -> bool {
        self.root(2).pow(2) == self
    }

    /// `self` must be a square.
    pub(crate) fn root(self, degree: u32) -> Self {
        Self { first: self.first.root(degree), second: self.second.root(degree) }
    }

    pub(crate) fn inverses(residues: &[Self]) -> Vec<Self> {
        let (firsts, seconds): (Vec<_>, Vec<_>) =
            residues.iter().map(|residue| (residue.first, residue.second)).unzip();
        let halves = Modular::inverses(&firsts).into_iter().zip(Modular::inverses(&seconds));
        halves.map(|(first, second)| Self { first, second }).collect()
    }

    #[inline]
    pub(crate) fn table_hash(self) -> u64 {
        let both = u64::from(self.first.0) << 32 | u64::from(self.second.0);
        let mixed = both.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 32
    }
}

macro_rules! on_both_halves {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Residue {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self {
                    first: self.first.$method(other.first),
                    second: self.second.$method(other.second),
                }
            }
        }
    )*};
}

on_both_halves!(Add add, Sub sub, Mul mul);

impl Neg for Residue {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::SMALL_PRIMES;

    #[test]
    fn roots_of_small_primes_multiply_as_real_roots_do() {
        for prime in SMALL_PRIMES {
            for degree in [2, 3, 64, 64 * 9, 5 * 7] {
                assert_eq!(Residue::of(prime).root(degree).pow(degree), Residue::of(prime));
            }
            assert_eq!(Residue::of(prime * prime).root(2), Residue::of(prime));
            assert_eq!(
                Residue::of(6 * prime).root(4),
                Residue::of(6).root(4) * Residue::of(prime).root(4)
            );
        }
    }

    #[test]
    fn batched_inverses_equal_single_ones() {
        // One of these is zero in its first half alone.
        let numbers = (0..40).chain([u64::MAX, 1_899_000_479]);
        let residues: Vec<_> = numbers.map(Residue::of).collect();
        let singly: Vec<_> = residues.iter().map(|residue| residue.inverse()).collect();
        assert_eq!(Residue::inverses(&residues), singly);
        assert_eq!(singly[40] * residues[40], Residue::ONE);
    }
}
