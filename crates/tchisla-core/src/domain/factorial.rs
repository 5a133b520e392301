//! Factorials and double factorials of any size.

use crate::number::{Basis, Fraction, Monomial};

/// `top`·(`top` − `step`)·(`top` − 2·`step`)···: a factorial, or for a step of 2 a double factorial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Factorial {
    pub(crate) top: u64,
    pub(crate) step: u64,
}

impl Factorial {
    fn factors(self, above: u64) -> impl Iterator<Item = u64> {
        let below = move |factor: &u64| factor.checked_sub(self.step);
        std::iter::successors(Some(self.top), below).take_while(move |&factor| factor > above)
    }

    /// The product of the factors greater than `above`, if it fits a word.
    pub(crate) fn product_above(self, above: u64) -> Option<u64> {
        self.factors(above).try_fold(1, u64::checked_mul)
    }

    /// This one over another, if all the factors of one are the other's too and the rest fit a word.
    pub(crate) fn over(self, other: Self) -> Option<Fraction> {
        (self.step == other.step && self.top % self.step == other.top % self.step).then_some(())?;
        Fraction::coprime(self.product_above(other.top)?, other.product_above(self.top)?)
    }

    /// Its primes, if few of them are large.
    pub(super) fn monomial(self, basis: &Basis) -> Option<Monomial> {
        // Among so many factors is a multiple of each prime from 41 to 59.
        self.factors(0).nth(64).is_none().then_some(())?;
        self.factors(0).try_fold(Monomial::ONE, |product, factor| {
            let factor = basis.factor(Fraction::integer(factor));
            product.times(&factor).filter(|product| product.rough.height() < 1 << 24)
        })
    }
}
