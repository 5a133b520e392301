//! A product of fractional powers of primes, in one word.

use super::primes::MAX_PRIMES;

/// The deepest root is √√√√√, so exponents are counted in shares of 1/32.
pub(crate) const DEPTH: u32 = 5;
pub(crate) const PARTS: i32 = 1 << DEPTH;

/// A product of powers of a digit's primes. Each exponent is below one, and takes five bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Radical(u64);

impl Radical {
    const ALL_BITS: u64 = u64::MAX >> (u64::BITS % DEPTH);
    const LOW_BITS: u64 = Self::ALL_BITS / (PARTS as u64 - 1);
    const TOP_BITS: u64 = Self::LOW_BITS << (DEPTH - 1);

    /// The exponent of the prime at `index`, in shares.
    #[inline]
    pub(crate) fn share(self, index: usize) -> i32 {
        (self.0 >> (DEPTH * index as u32)) as i32 & (PARTS - 1)
    }

    /// The radical with the fractional parts of these exponents.
    #[inline]
    pub(crate) fn of(shares: impl Iterator<Item = (usize, i32)>) -> Self {
        shares.fold(Self::default(), |radical, (index, share)| radical.with(index, share))
    }

    /// The radical with the fractional part of an exponent for a prime that it lacked.
    #[inline]
    pub(crate) fn with(self, index: usize, share: i32) -> Self {
        Self(self.0 | ((share & (PARTS - 1)) as u64) << (DEPTH * index as u32))
    }

    /// Adds all the exponents at once, dropping the carries.
    pub(crate) fn times(self, other: Self) -> Self {
        let low = (self.0 & !Self::TOP_BITS) + (other.0 & !Self::TOP_BITS);
        Self(low ^ ((self.0 ^ other.0) & Self::TOP_BITS))
    }

    /// The exponents' odd shares. With any, a square root would be too deep.
    #[inline]
    pub(crate) fn odd_part(self) -> Self {
        Self(self.0 & Self::LOW_BITS)
    }

    pub(crate) fn recip(self) -> Self {
        Self(self.0 ^ Self::ALL_BITS).times(Self(Self::LOW_BITS))
    }

    /// The indices of its primes, as bits.
    pub(super) fn support(self) -> u16 {
        (0..MAX_PRIMES).map(|index| u16::from(self.share(index) != 0) << index).sum()
    }

    /// The indices of the primes whose exponent is less here than in `other`.
    #[inline]
    pub(super) fn less_than(self, other: Self) -> impl Iterator<Item = usize> {
        let mut differing = self.0 ^ other.0;
        let next = move || {
            let index = (differing != 0).then(|| differing.trailing_zeros() / DEPTH)?;
            differing &= !((PARTS as u64 - 1) << (DEPTH * index));
            Some(index as usize)
        };
        std::iter::from_fn(next).filter(move |&index| self.share(index) < other.share(index))
    }
}
