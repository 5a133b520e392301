//! The primes that a digit's radicals are made of, set up for quick division.

use super::radical::DEPTH;
use super::residue::word_inverse;

/// As many as have room for their exponents in one word.
pub(crate) const MAX_PRIMES: usize = (u64::BITS / DEPTH) as usize;

/// Times `inverse`, modulo 2^64, just the multiples of the prime give `limit` or less. For an odd
/// prime they give the quotients.
#[derive(Clone, Copy)]
pub(crate) struct Prime {
    pub(crate) value: u64,
    inverse: u64,
    limit: u64,
}

impl Prime {
    /// Fills a free place, and divides nothing.
    const NONE: Self = Self { value: 1, inverse: 1, limit: 0 };

    pub(crate) fn new(value: u64) -> Self {
        match value {
            2 => Self { value, inverse: 1 << 63, limit: 0 },
            _ => Self { value, inverse: word_inverse(value), limit: u64::MAX / value },
        }
    }

    /// `n` must not be zero, here and below.
    #[inline]
    pub(crate) fn divides(&self, n: u64) -> bool {
        n.wrapping_mul(self.inverse) <= self.limit
    }

    /// Divides `n` by this prime as often as it goes, and says how often.
    #[inline]
    pub(crate) fn strip(&self, n: &mut u64) -> i32 {
        if self.value == 2 {
            let count = n.trailing_zeros();
            *n >>= count;
            return count as i32;
        }
        let mut count = 0;
        while self.divides(*n) {
            *n = n.wrapping_mul(self.inverse);
            count += 1;
        }
        count
    }
}

pub(crate) struct Primes {
    primes: [Prime; MAX_PRIMES],
    /// Their logarithms to the base 2, rounded down.
    pub(crate) bits: [i16; MAX_PRIMES],
    powers: [Vec<u64>; MAX_PRIMES],
}

impl Primes {
    pub(crate) fn new(values: &[u64]) -> Self {
        let primes: [Prime; MAX_PRIMES] =
            std::array::from_fn(|index| values.get(index).map_or(Prime::NONE, |&p| Prime::new(p)));
        let powers = primes.map(|Prime { value, .. }| {
            let next = |power: &u64| power.checked_mul(value).filter(|_| value > 1);
            std::iter::successors(Some(1), next).collect()
        });
        Self { bits: primes.map(|prime| prime.value.ilog2() as i16), primes, powers }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &Prime {
        &self.primes[index]
    }

    #[inline]
    pub(crate) fn power(&self, index: usize, exponent: u32) -> Option<u64> {
        self.powers[index].get(exponent as usize).copied()
    }

    /// The indices of the primes that divide `n`, as bits. Testing all of them costs less than
    /// the branches that it saves.
    #[inline]
    pub(crate) fn dividing(&self, n: u64) -> u16 {
        self.primes.iter().rev().fold(0, |bits, prime| 2 * bits + u16::from(prime.divides(n)))
    }
}

/// The indices that some bits stand for.
#[inline]
pub(crate) fn indices(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}
