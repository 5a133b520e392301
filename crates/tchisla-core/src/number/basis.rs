//! The primes that may stand under a root, and how numbers are taken apart into them.

use std::sync::Arc;

use super::fraction::Fraction;
use super::monomial::{Exponents, Monomial, PRIME_COUNT, Symbol};
use super::residue::Residue;
use super::rough_key::word_inverse;

/// Every basis begins with these.
pub(crate) const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

#[derive(Clone)]
pub(crate) struct Basis {
    /// How many parts make an exponent of 1.
    pub(crate) parts: i32,
    /// Those that are not in use are 1.
    pub(crate) primes: [u64; PRIME_COUNT],
    /// To divide by the odd factor of `parts`: 2^32 over it, rounded up, and how many times it is
    /// added first, so that no exponent is negative.
    odd_reciprocal: u64,
    bias: i32,
    /// For each odd prime: its inverse modulo 2^64, and the largest quotient by it. A word is a
    /// multiple of the prime just if its product with the inverse is no larger than that.
    divisors: [(u64, u64); PRIME_COUNT],
    bits: [f32; PRIME_COUNT],
    /// The powers of each prime, and 0 for those beyond a word.
    powers: Arc<[[u64; 65]; PRIME_COUNT]>,
}

impl Basis {
    /// The small primes, and the first few of the larger ones given whose residues have roots.
    pub(crate) fn new(parts: i32, larger: impl IntoIterator<Item = u64>) -> Self {
        let larger = larger.into_iter().filter(|&prime| Residue::of(prime).is_square());
        let mut all = SMALL_PRIMES.into_iter().chain(larger);
        let primes: [u64; PRIME_COUNT] = std::array::from_fn(|_| all.next().unwrap_or(1));
        let divisors = primes
            .map(|prime| (word_inverse(prime), if prime == 1 { 0 } else { u64::MAX / prime }));
        let powers = primes.map(|prime| {
            let mut powers = std::iter::successors(Some(1u64), |power| power.checked_mul(prime));
            std::array::from_fn(|_| powers.next().unwrap_or(0))
        });
        Self {
            parts,
            primes,
            odd_reciprocal: (1u64 << 32).div_ceil((parts >> parts.trailing_zeros()) as u64),
            bias: i32::MAX / parts + 1,
            divisors,
            powers: Arc::new(powers),
            bits: primes.map(|prime| (prime as f32).log2() * 0.999),
        }
    }

    /// Divides the primes out of a number, and adds `step` to an exponent for each.
    #[inline]
    fn divide_out(&self, mut number: u64, step: i32, exponents: &mut Exponents) -> u64 {
        exponents[0] += step * number.trailing_zeros() as i32;
        number >>= number.trailing_zeros();
        if number == 1 {
            return number;
        }
        // All the primes are tried before any branch is taken, since few of them divide.
        let divides = |number: u64, at: usize| {
            number.wrapping_mul(self.divisors[at].0) <= self.divisors[at].1
        };
        let mut dividing =
            (1..PRIME_COUNT).fold(0u32, |found, at| found | u32::from(divides(number, at)) << at);
        while dividing != 0 {
            let at = dividing.trailing_zeros() as usize % PRIME_COUNT;
            number = number.wrapping_mul(self.divisors[at].0);
            exponents[at] += step;
            dividing &= dividing - u32::from(!divides(number, at));
        }
        number
    }

    /// `fraction` must not be zero.
    #[inline]
    pub(crate) fn factor(&self, fraction: Fraction) -> Monomial {
        let mut exponents = Monomial::ONE.exponents;
        let num = self.divide_out(fraction.num, self.parts, &mut exponents);
        let den = self.divide_out(fraction.den, -self.parts, &mut exponents);
        Monomial { rough: Fraction { num, den }, ..Monomial::smooth(exponents) }
    }

    /// A little less than the bits in the numerator and the denominator together.
    #[inline]
    pub(crate) fn bits(&self, number: &Monomial) -> f32 {
        let each: [f32; PRIME_COUNT] =
            std::array::from_fn(|at| number.exponents[at].abs() as f32 * self.bits[at]);
        // In four strands, so that the additions need not wait for each other.
        let strands = each
            .as_chunks::<4>()
            .0
            .iter()
            .fold([0.0; 4], |sums, four| std::array::from_fn(|at| sums[at] + four[at]));
        strands.iter().sum::<f32>() / self.parts as f32
            + number.rough.height().ilog2() as f32
            + f32::from(number.symbol.quarters.abs()) * Symbol::QUARTER_BITS
    }

    /// Each exponent rounded down to a whole one.
    #[inline]
    pub(crate) fn wholes(&self, number: &Monomial) -> Exponents {
        let twos = self.parts.trailing_zeros();
        let halved = number.exponents.map(|exponent| exponent >> twos);
        let bias = self.bias;
        match self.parts >> twos {
            1 => halved,
            // A product is far quicker than a division. It is exact for what is below 2^32/odd.
            odd => halved.map(|exponent| {
                let raised = exponent.wrapping_add(odd * bias) as u32;
                ((u64::from(raised) * self.odd_reciprocal) >> 32) as i32 - bias
            }),
        }
    }

    /// The number as a fraction, without its radical and its symbol, if it fits.
    #[inline]
    pub(crate) fn whole_part(&self, number: &Monomial) -> Option<Fraction> {
        let (num, den) = self.terms(number)?;
        Fraction::coprime(num, den)
    }

    /// The numerator and the denominator of the [whole part](Self::whole_part), if each fits a word.
    #[inline]
    pub(crate) fn terms(&self, number: &Monomial) -> Option<(u64, u64)> {
        let wholes = self.wholes(number);
        let Fraction { mut num, mut den } = number.rough;
        // An overflow leaves 0, so that the loop has no branch.
        let times = |term: u64, at: usize, exponent: i32| {
            term.checked_mul(self.powers[at][exponent.clamp(0, 64) as usize]).unwrap_or(0)
        };
        for at in indices_where(|at| wholes[at] != 0) {
            (num, den) = (times(num, at, wholes[at]), times(den, at, -wholes[at]));
        }
        (num != 0 && den != 0).then_some((num, den))
    }

    /// The exponents that [`whole_part`](Self::whole_part) rounds away.
    #[inline]
    pub(crate) fn radical(&self, number: &Monomial) -> Exponents {
        match self.parts.unsigned_abs().is_power_of_two() {
            true => number.exponents.map(|exponent| exponent & (self.parts - 1)),
            false => {
                let wholes = self.wholes(number);
                std::array::from_fn(|at| number.exponents[at] - wholes[at] * self.parts)
            }
        }
    }

    /// The product of the primes at these indices, if it fits a word.
    #[inline]
    pub(crate) fn product_where(&self, is_factor: impl Fn(usize) -> bool) -> Option<u64> {
        indices_where(is_factor).try_fold(1u64, |product, at| product.checked_mul(self.primes[at]))
    }
}

/// The test is made for all primes at once, in vector instructions, and few pass it.
#[inline]
fn indices_where(test: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
    let mut chosen = (0..PRIME_COUNT).fold(0u32, |bits, at| bits | u32::from(test(at)) << at);
    std::iter::from_fn(move || {
        let at = (chosen != 0).then(|| chosen.trailing_zeros() as usize % PRIME_COUNT)?;
        chosen &= chosen - 1;
        Some(at)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn basis() -> Basis {
        Basis::new(64, [103])
    }

    fn of(num: u64, den: u64) -> Monomial {
        basis().factor(Fraction { num, den })
    }

    #[test]
    fn a_root_splits_into_a_fraction_and_a_radical() {
        // √(72·59²·103/5) is (6·59/5)·√1030.
        let root = of(72 * 59 * 59 * 103, 5).root(2).unwrap();
        assert_eq!(basis().whole_part(&root), Fraction::coprime(6 * 59, 5));
        assert_eq!(basis().radical(&root), of(1030, 1).root(2).unwrap().exponents);
        assert_eq!(of(72 * 59, 5).root(2), None);
    }

    #[test]
    fn every_root_has_a_degree_that_divides_the_highest() {
        for number in [
            of(1 << 30, 1),
            of(8 * 61u64.pow(3), 27),
            of(2 * 59u64.pow(4), 1),
            of(8 * 41u64.pow(9), 1),
            of(61, 4),
        ] {
            for degree in 1..200 {
                assert_eq!(number.root(degree).is_some(), number.degree().is_multiple_of(degree));
            }
        }
    }

    #[test]
    fn exponents_are_rounded_down_whatever_the_parts() {
        for parts in [64, 192, 576, 960, 1344, 1728] {
            let basis = Basis::new(parts, []);
            let far = (1 << 30) / parts * parts;
            for exponent in
                [-far, 0, far].into_iter().flat_map(|middle| middle - 2000..middle + 2000)
            {
                let wholes = basis.wholes(&Monomial::smooth([exponent; PRIME_COUNT]));
                assert_eq!(wholes[0], exponent.div_euclid(parts));
            }
        }
    }

    #[test]
    fn a_huge_power_comes_back_under_its_roots() {
        let huge = of(6, 1).pow(2048).unwrap();
        assert_eq!(basis().whole_part(&huge), None);
        assert_eq!(basis().whole_part(&huge.root(1024).unwrap()), Some(Fraction::integer(36)));
    }
}
