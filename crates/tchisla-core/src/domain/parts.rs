//! A value's size as powers of the radical primes times a rest. In this form it is cheap to raise.

use super::primes::{MAX_PRIMES, indices};
use super::radical::{PARTS, Radical};
use super::{Domain, GIANT, Ratio, Value};

/// A value's fraction has 64 bits at most, and its radical can hide some more.
const MAX_BITS: u32 = 80;

#[derive(Clone, Copy)]
pub(crate) struct Parts {
    /// The exponents of the radical primes, in shares of 1/32.
    pub(super) shares: [i16; MAX_PRIMES],
    /// Bits for the indices whose share may not be zero.
    pub(super) present: u16,
    /// The rest, which none of those primes divides.
    pub(super) rough: Ratio,
}

/// A hash of a word, for tables made at compile time.
pub(crate) const fn scramble(n: u64) -> i64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = n.wrapping_mul(ODD);
    let twice = (once ^ once >> 31).wrapping_mul(ODD);
    (twice ^ twice >> 29) as i64
}

/// One for each prime's share in a hash, with no small linear relation among them.
const WEIGHTS: [i64; MAX_PRIMES] = {
    let (mut weights, mut index) = ([0; MAX_PRIMES], 0);
    while index < MAX_PRIMES {
        weights[index] = scramble(scramble(!(index as u64)) as u64);
        index += 1;
    }
    weights
};

impl Parts {
    #[inline]
    pub(super) fn present_shares(&self) -> impl Iterator<Item = (usize, i32)> {
        indices(self.present).map(|index| (index, self.shares[index].into()))
    }

    /// A hash that changes sign for the reciprocal.
    pub(crate) fn key(&self) -> i64 {
        let rough = scramble(self.rough.num).wrapping_sub(scramble(self.rough.den));
        let weighted = |(index, share): (usize, i32)| i64::from(share).wrapping_mul(WEIGHTS[index]);
        self.present_shares().map(weighted).fold(rough, i64::wrapping_add)
    }

    #[inline]
    pub(crate) fn times(&self, other: &Self) -> Option<Self> {
        Some(Self {
            shares: std::array::from_fn(|index| self.shares[index] + other.shares[index]),
            present: self.present | other.present,
            rough: self.rough.mul(other.rough)?,
        })
    }

    #[inline]
    pub(crate) fn recip(&self) -> Self {
        Self { shares: self.shares.map(|share| -share), rough: self.rough.recip(), ..*self }
    }
}

impl Domain {
    /// Giants and zero have no such form.
    #[inline]
    pub(crate) fn parts(&self, value: Value) -> Option<Parts> {
        if value.class == GIANT || value.is_zero() {
            return None;
        }
        let (primes, radical) = (&self.radicals.primes, self.radicals.radical(value.class));
        let present = primes.dividing(value.ratio.height()) | self.radicals.support(value.class);
        let (mut sides, mut shares) = ([value.ratio.num, value.ratio.den], [0; MAX_PRIMES]);
        for index in indices(present) {
            let prime = primes.get(index);
            let is_below = prime.divides(sides[1]);
            let count = prime.strip(&mut sides[usize::from(is_below)]);
            let whole = if is_below { -count } else { count };
            shares[index] = (whole * PARTS + radical.share(index)) as i16;
        }
        Some(Parts { shares, present, rough: Ratio { num: sides[0], den: sides[1] } })
    }

    /// The value of some parts to a whole power.
    pub(crate) fn power(&self, parts: &Parts, exponent: i32) -> Option<Value> {
        let rough = if exponent < 0 { parts.rough.recip() } else { parts.rough };
        let raised = |n: u64| if n == 1 { Some(1) } else { n.checked_pow(exponent.unsigned_abs()) };
        let (mut sides, mut radical) =
            ([raised(rough.num)?, raised(rough.den)?], Radical::default());
        for (index, share) in parts.present_shares() {
            let share = share.checked_mul(exponent)?;
            let whole = share.div_euclid(PARTS);
            let side = &mut sides[usize::from(whole < 0)];
            *side = side.checked_mul(self.radicals.primes.power(index, whole.unsigned_abs())?)?;
            radical = radical.with(index, share);
        }
        Some(Value::new(Ratio::coprime(sides[0], sides[1])?, self.radicals.class_of(radical)?))
    }

    /// A bound on the exponent, past which [`power`](Self::power) is sure to overflow.
    #[inline]
    pub(crate) fn greatest_power(&self, parts: &Parts) -> u32 {
        let primes = parts.shares.iter().zip(self.radicals.primes.bits);
        let smooth = primes.map(|(share, bits)| share.abs() * bits).sum::<i16>() as u32;
        let in_shares = smooth + PARTS as u32 * parts.rough.height().ilog2();
        MAX_BITS * PARTS as u32 / in_shares.max(1)
    }
}
