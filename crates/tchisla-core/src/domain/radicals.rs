//! The irrational parts that the search admits, and how they multiply.

use super::residue::{Residue, SQUARE_PRIME_LIMIT, word_inverse};
use super::value::{Class, GIANT, RATIONAL, Ratio, Value};

/// The deepest root is √√√√, so exponents are counted in sixteenths.
pub(crate) const DEPTH: u32 = 4;
pub(crate) const PARTS: i32 = 1 << DEPTH;
pub(crate) const MAX_PRIMES: usize = 16;

/// A product of powers of [`Radicals::primes`], each exponent in sixteenths and below one.
pub(crate) type Radical = [u8; MAX_PRIMES];

pub(crate) struct Prime {
    pub(crate) value: u64,
    inverse: u64,
    limit: u64,
}

impl Prime {
    fn new(value: u64) -> Self {
        Self { value, inverse: word_inverse(value), limit: u64::MAX / value }
    }

    /// Divides `n`, which is not zero, by this prime as often as it goes, and says how often.
    #[inline]
    pub(crate) fn strip(&self, n: &mut u64) -> i32 {
        if self.value == 2 {
            let count = n.trailing_zeros();
            *n >>= count;
            return count as i32;
        }
        // Times the inverse modulo 2^64, the multiples of an odd number give just the quotients.
        let mut count = 0;
        while n.wrapping_mul(self.inverse) <= self.limit {
            *n = n.wrapping_mul(self.inverse);
            count += 1;
        }
        count
    }
}

/// The class of a product or quotient, and the whole primes that it carries or borrows.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) class: Class,
    pub(crate) carry: u64,
}

pub(crate) struct Radicals {
    pub(crate) primes: Vec<Prime>,
    radicals: Vec<Radical>,
    residues: Vec<Residue>,
    products: Vec<Option<Outcome>>,
    quotients: Vec<Option<Outcome>>,
}

/// A value whose roots are admitted, and how deep.
pub(crate) struct Seed {
    pub(crate) value: Value,
    pub(crate) depth: u32,
}

impl Radicals {
    /// Admits the radicals of the seeds' roots, and their reciprocals.
    pub(crate) fn new(seeds: &[Seed]) -> Self {
        let (mut primes, mut radicals) = (Vec::<Prime>::new(), vec![[0; MAX_PRIMES]; 2]);
        for seed in seeds {
            let Some(powers) = prime_powers(seed.value) else { continue };
            for (depth, sign) in (1..=seed.depth).flat_map(|depth| [(depth, 1), (depth, -1)]) {
                let share = |&(prime, count): &(u64, i32)| {
                    (prime, (sign * count * (PARTS >> depth)).rem_euclid(PARTS))
                };
                let shares = powers.iter().map(share).filter(|&(_, share)| share != 0);
                let radical = place(shares.collect(), &mut primes);
                radicals.extend(radical.filter(|radical| !radicals.contains(radical)));
            }
        }
        radicals.truncate(usize::from(Class::MAX) - 1);
        let roots: Vec<Residue> = primes
            .iter()
            .map(|prime| (0..DEPTH).fold(Residue::of(prime.value), |root, _| root.sqrt()))
            .collect();
        let residue = |radical: &Radical| {
            roots
                .iter()
                .zip(radical)
                .fold(Residue::ONE, |all, (root, &share)| all * root.pow(share.into()))
        };
        let residues = radicals.iter().map(residue).collect();
        let mut table =
            Self { primes, radicals, residues, products: Vec::new(), quotients: Vec::new() };
        [table.products, table.quotients] = [1, -1].map(|sign| {
            let pairs = table.classes().flat_map(|a| table.classes().map(move |b| (a, b)));
            pairs.map(|(a, b)| table.combine(a, b, sign)).collect()
        });
        table
    }

    fn combine(&self, a: Class, b: Class, sign: i32) -> Option<Outcome> {
        if a == GIANT || b == GIANT {
            let class = match (a, b, sign) {
                (GIANT, RATIONAL, _) | (RATIONAL, GIANT, 1) => GIANT,
                (GIANT, GIANT, -1) => RATIONAL,
                _ => return None,
            };
            return Some(Outcome { class, carry: 1 });
        }
        let (mut radical, mut carry) = (*self.radical(a), 1u64);
        for ((share, &other), prime) in radical.iter_mut().zip(self.radical(b)).zip(&self.primes) {
            let total = i32::from(*share) + sign * i32::from(other);
            *share = total.rem_euclid(PARTS) as u8;
            if !(0..PARTS).contains(&total) {
                carry = carry.checked_mul(prime.value)?;
            }
        }
        Some(Outcome { class: self.class_of(&radical)?, carry })
    }

    pub(crate) fn classes(&self) -> std::ops::Range<Class> {
        0..self.radicals.len() as Class
    }

    pub(crate) fn class_of(&self, radical: &Radical) -> Option<Class> {
        self.radicals.iter().position(|known| known == radical).map(|index| index as Class)
    }

    pub(crate) fn radical(&self, class: Class) -> &Radical {
        &self.radicals[usize::from(class)]
    }

    pub(crate) fn residue(&self, class: Class) -> Residue {
        self.residues[usize::from(class)]
    }

    #[inline]
    pub(crate) fn product(&self, a: Class, b: Class) -> Option<Outcome> {
        self.products[usize::from(a) * self.radicals.len() + usize::from(b)]
    }

    #[inline]
    pub(crate) fn quotient(&self, a: Class, b: Class) -> Option<Outcome> {
        self.quotients[usize::from(a) * self.radicals.len() + usize::from(b)]
    }

    /// The class of reciprocals. Giants have none, and stand for their own.
    pub(crate) fn inverse(&self, class: Class) -> Class {
        self.quotient(RATIONAL, class).map_or(class, |outcome| outcome.class)
    }
}

/// The radical with these shares of primes, giving any new prime a place if there is room.
fn place(shares: Vec<(u64, i32)>, primes: &mut Vec<Prime>) -> Option<Radical> {
    let index_in = |primes: &[Prime], value| primes.iter().position(|prime| prime.value == value);
    let new: Vec<u64> =
        shares.iter().map(|share| share.0).filter(|&p| index_in(primes, p).is_none()).collect();
    if primes.len() + new.len() > MAX_PRIMES {
        return None;
    }
    primes.extend(new.into_iter().map(Prime::new));
    let mut radical = [0; MAX_PRIMES];
    for (prime, share) in shares {
        radical[index_in(primes, prime)?] = share as u8;
    }
    Some(radical)
}

/// A rational or giant value as powers of primes, if all of them have roots among the residues.
fn prime_powers(value: Value) -> Option<Vec<(u64, i32)>> {
    let (Ratio { mut num, mut den }, n) = (value.ratio, u64::from(value.factorial));
    if num == 0 || n >= SQUARE_PRIME_LIMIT {
        return None;
    }
    let mut powers = Vec::new();
    for prime in
        (2..SQUARE_PRIME_LIMIT).filter(|&p| [2, 3, 5, 7, 11].iter().all(|&q| p == q || p % q != 0))
    {
        let in_factorial: u64 =
            std::iter::successors(Some(n / prime), |&m| (m > 0).then_some(m / prime)).sum();
        let divisor = Prime::new(prime);
        powers
            .push((prime, in_factorial as i32 + divisor.strip(&mut num) - divisor.strip(&mut den)));
    }
    (num == 1 && den == 1).then_some(powers)
}
