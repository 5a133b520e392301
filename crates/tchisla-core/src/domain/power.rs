//! Powers and roots.
//!
//! A power and the square roots around it are one step, a^(e/2^j). So √√√(2^2048) is found
//! without 2^2048 ever being a value, and √√a^e without the roots of a.

use num_integer::{Integer, Roots};

use super::radicals::{MAX_PRIMES, PARTS, Radical};
use super::{Domain, GIANT, RATIONAL, Ratio, Value};

/// The most square roots around one power.
pub(crate) const MAX_ROOTS: u8 = 32;
/// No value in the domain is a higher power of another: 2^64 is the 1024th power of √√√√2.
const MAX_DEGREE: u64 = 64 * PARTS as u64;

/// How a power is written, given a base `a` and a number `e`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    /// The square roots around it.
    pub(crate) roots: u8,
    /// Whether it has `-e` for `e`.
    pub(crate) negated: bool,
    /// Whether it is `root(e,a)` rather than `a^e`.
    pub(crate) as_root: bool,
}

impl Form {
    pub(crate) fn operators(self) -> u16 {
        1 + u16::from(self.roots) + u16::from(self.negated)
    }
}

/// What a [`Form`] with some `e` does to its base: it raises it to `p/q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Exponent {
    pub(crate) q: u32,
    pub(crate) p: u32,
    pub(crate) negative: bool,
    /// Whether a negative base gives a negative result; `None` if it gives none.
    pub(crate) of_negative: Option<bool>,
}

impl Exponent {
    pub(crate) fn new(e: Value, form: Form) -> Option<Self> {
        if e.class != RATIONAL || e.is_zero() {
            return None;
        }
        let Ratio { num, den } = if form.as_root { e.ratio.recip() } else { e.ratio };
        let halved = num.trailing_zeros().min(form.roots.into());
        let (p, q) = (num >> halved, den.checked_mul(1 << (u32::from(form.roots) - halved))?);
        let odd = num % 2 == 1;
        (p <= MAX_DEGREE && q <= MAX_DEGREE).then_some(Self {
            p: p as u32,
            q: q as u32,
            negative: e.negative != form.negated,
            of_negative: (den == 1 && !form.as_root && (form.roots == 0 || !odd)).then_some(odd),
        })
    }

    pub(crate) fn numerator(self) -> i32 {
        if self.negative { -(self.p as i32) } else { self.p as i32 }
    }
}

/// A value's size as B^`degree`, where B is no power of anything the search can write.
pub(crate) struct Factored {
    /// Zero only for the value 1.
    pub(crate) degree: u32,
    /// B's exponents of the radical primes, in sixteenths.
    shares: [i32; MAX_PRIMES],
    /// The rest of B.
    rough: Ratio,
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

impl Factored {
    /// A hash of B that changes sign for 1/B.
    pub(crate) fn base_key(&self) -> i64 {
        let rough = scramble(self.rough.num).wrapping_sub(scramble(self.rough.den));
        let weighted = |(&share, weight): (&i32, i64)| i64::from(share).wrapping_mul(weight);
        self.shares.iter().zip(WEIGHTS).map(weighted).fold(rough, i64::wrapping_add)
    }
}

fn exact_root(n: u64, degree: u32) -> Option<u64> {
    let root = match degree {
        // The bits of the mask are the squares modulo 64.
        2 if 0x0202_0212_0203_0213_u64 >> (n % 64) & 1 == 0 => return None,
        // A float's root of a square is off by far less than a half.
        2 => ((n as f64).sqrt() + 0.5) as u64,
        _ => n.nth_root(degree),
    };
    (root.checked_pow(degree) == Some(n)).then_some(root)
}

impl Domain {
    /// Giants and zero have no such form.
    pub(crate) fn factored(&self, value: Value) -> Option<Factored> {
        if value.class == GIANT || value.is_zero() {
            return None;
        }
        let (mut rough, mut shares, mut common) = (value.ratio, [0; MAX_PRIMES], 0u32);
        let radical = self.radicals.radical(value.class);
        for (index, (prime, share)) in self.radicals.primes.iter().zip(&mut shares).enumerate() {
            *share = (prime.strip(&mut rough.num) - prime.strip(&mut rough.den)) * PARTS
                + radical.share(index);
            common = match share.unsigned_abs() {
                0 => common,
                share if common.is_power_of_two() => 1 << (common | share).trailing_zeros(),
                share => common.gcd(&share),
            };
        }
        let mut degree = if rough == Ratio::ONE { common } else { 1 };
        for prime in [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61] {
            if rough.height() >> prime == 0 || (prime > 2 && common.is_power_of_two()) {
                break;
            }
            while common % (degree * prime) == 0
                && may_be_power(rough.height(), prime)
                && let Some(num) = exact_root(rough.num, prime)
                && let Some(den) = exact_root(rough.den, prime)
            {
                (rough, degree) = (Ratio { num, den }, degree * prime);
            }
        }
        if degree > 1 {
            shares.iter_mut().for_each(|share| *share /= degree as i32);
        }
        Some(Factored { degree, shares, rough })
    }

    /// The factored value to the power `p/q`. It has one only if `q` divides `p` times its degree.
    pub(crate) fn raise(&self, base: &Factored, p: i32, q: u32) -> Option<Value> {
        let power = (base.degree as i32 * p)
            .is_multiple_of(&(q as i32))
            .then(|| base.degree as i32 * p / q as i32)?;
        let shares = base
            .shares
            .iter()
            .take(self.radicals.primes.len())
            .map(|share| share.wrapping_mul(power));
        let class = self.radicals.class_of(Radical::of(shares.enumerate()))?;
        let rough = if power < 0 { base.rough.recip() } else { base.rough };
        let mut num = rough.num.checked_pow(power.unsigned_abs())?;
        let mut den = rough.den.checked_pow(power.unsigned_abs())?;
        for (prime, share) in
            self.radicals.primes.iter().zip(base.shares).filter(|&(_, share)| share != 0)
        {
            let whole = share.checked_mul(power)?.div_euclid(PARTS);
            let side = if whole < 0 { &mut den } else { &mut num };
            *side = side.checked_mul(prime.value.checked_pow(whole.unsigned_abs())?)?;
        }
        Some(Value::new(Ratio::coprime(num, den)?, class))
    }

    /// A bound on `p/q` past which [`raise`](Self::raise) is sure to overflow.
    pub(crate) fn greatest_exponent(&self, base: &Factored) -> u32 {
        let primes = self.radicals.primes.iter().zip(base.shares);
        let sixteenths: u32 =
            primes.map(|(prime, share)| share.unsigned_abs() * prime.value.ilog2()).sum::<u32>()
                + PARTS as u32 * base.rough.height().ilog2();
        // The radical can hide some bits from the fraction.
        (80 * PARTS as u32).div_ceil((sixteenths * base.degree).max(1))
    }

    pub(crate) fn sqrt(&self, value: Value) -> Option<Value> {
        if value.negative || value.is_zero() {
            return None;
        }
        if value.class == GIANT {
            return self.giant_sqrt(value);
        }
        // Nearly every value fails one of these quick tests.
        let radical = self.radicals.radical(value.class).halved()?;
        let (mut rough, primes) = (value.ratio.height(), self.radicals.primes.iter());
        let halves =
            Radical::of(primes.map(|prime| prime.strip(&mut rough) * (PARTS / 2)).enumerate());
        exact_root(rough, 2)?;
        self.radicals.class_of(radical.times(halves))?;
        self.raise(&self.factored(value)?, 1, 2)
    }

    pub(crate) fn square(&self, value: Value) -> Option<Value> {
        let class = self.radicals.product(value.class, value.class)?;
        let (num, den) = (value.ratio.num.checked_pow(2)?, value.ratio.den.checked_pow(2)?);
        // The carry may cancel, so the height is checked only after it.
        let ratio =
            Ratio { num, den }.mul(Ratio::integer(self.radicals.carry(value.class, class)))?;
        Some(Value::new(ratio, class))
    }
}

/// A cheap test that every `degree`-th power passes and most other numbers fail. Modulo a prime
/// q = k·degree + 1, such a power is 0 or a k-th root of 1.
#[inline]
fn may_be_power(n: u64, degree: u32) -> bool {
    let is_unit_or_zero = |q: u64| matches!((n + 1) % q, 0..=2);
    match degree {
        _ if n == u64::MAX => false,
        3 => is_unit_or_zero(7) && is_unit_or_zero(9) && [0, 1, 5, 8, 12].contains(&(n % 13)),
        5 => is_unit_or_zero(11) && [0, 1, 7, 18, 24].contains(&(n % 25)),
        7 => [0, 1, 12, 17, 28].contains(&(n % 29)),
        11 => is_unit_or_zero(23),
        13 => [0, 1, 23, 30, 52].contains(&(n % 53)),
        17.. => (2..14u64).map_while(|base| base.checked_pow(degree)).any(|power| power == n),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_tests_pass_every_power() {
        for degree in [2, 3, 5, 7, 11, 13] {
            for (root, power) in
                (1..3000u64).filter_map(|root| Some((root, root.checked_pow(degree)?)))
            {
                assert!(may_be_power(power, degree));
                assert_eq!(exact_root(power, degree), Some(root));
            }
        }
        let largest = u64::from(u32::MAX);
        assert_eq!(exact_root(largest * largest, 2), Some(largest));
    }
}
