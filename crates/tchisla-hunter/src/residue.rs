//! Values modulo a prime, which name them exactly however huge they are.

use std::ops::{Add, Mul, Neg};

/// A prime 2q+1, with q prime too, modulo which every prime up to 113 is a square. The squares
/// form a group of order q, where every root of any degree is unique and follows products. A root
/// of anything else may come out with the wrong sign, which at worst loses a find.
const PRIME: u64 = 4_449_218_165_364_412_439;
const SQUARES: u64 = PRIME / 2;

/// −1/`PRIME` modulo 2^64, by Newton's iteration.
const MINUS_INVERSE: u64 = {
    let mut inverse: u64 = 1;
    while inverse.wrapping_mul(PRIME) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(inverse.wrapping_mul(PRIME)));
    }
    inverse.wrapping_neg()
};

/// A residue in Montgomery's form, that is, times 2^64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Residue(u64);

impl Residue {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(((1u128 << 64) % PRIME as u128) as u64);
    const SHIFT: Self = Self(((u128::MAX % PRIME as u128) + 1) as u64);

    pub(crate) fn of(n: u64) -> Self {
        Self(n % PRIME) * Self::SHIFT
    }

    /// The least n for which this is the residue of n or of −n.
    pub(crate) fn size(self) -> u64 {
        let plain = (self * Self(1)).0;
        plain.min(PRIME - plain)
    }

    pub(crate) fn pow(self, exponent: u64) -> Self {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(Self::ONE, |power, bit| {
            if exponent >> bit & 1 == 1 { power * power * self } else { power * power }
        })
    }

    /// This to the power `numerator`/`denominator`.
    pub(crate) fn pow_fraction(self, numerator: u64, denominator: u64) -> Self {
        // Modulo q the fraction is the whole number (numerator + k·q)/denominator, for some k.
        let lifted = |k| u128::from(numerator) + u128::from(k) * u128::from(SQUARES);
        let (first, step) = (numerator % denominator, SQUARES % denominator);
        let k = (0..denominator).find(|k| (first + k * step).is_multiple_of(denominator));
        self.pow((lifted(k.unwrap_or(0)) / u128::from(denominator)) as u64)
    }

    pub(crate) fn inverse(self) -> Self {
        self.pow(PRIME - 2)
    }

    /// The inverses of many residues for the price of one. A zero gets no useful one.
    pub(crate) fn inverses(residues: &[Self]) -> Vec<Self> {
        let factor = |residue: Self| if residue == Self::ZERO { Self::ONE } else { residue };
        let mut product = Self::ONE;
        let mut inverses = Vec::with_capacity(residues.len());
        for &residue in residues {
            inverses.push(product);
            product = product * factor(residue);
        }
        let mut undo = product.inverse();
        for (inverse, &residue) in inverses.iter_mut().zip(residues).rev() {
            *inverse = *inverse * undo;
            undo = undo * factor(residue);
        }
        inverses
    }

    fn reduced(below_twice_the_prime: u64) -> Self {
        Self(below_twice_the_prime.min(below_twice_the_prime.wrapping_sub(PRIME)))
    }
}

impl Add for Residue {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::reduced(self.0 + other.0)
    }
}

impl Neg for Residue {
    type Output = Self;
    fn neg(self) -> Self {
        Self::reduced(PRIME - self.0)
    }
}

impl Mul for Residue {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let product = u128::from(self.0) * u128::from(other.0);
        let multiple = u128::from((product as u64).wrapping_mul(MINUS_INVERSE)) * u128::from(PRIME);
        Self::reduced(((product + multiple) >> 64) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::Residue;

    #[test]
    fn roots_of_powers_of_small_numbers_are_those_numbers() {
        for (n, degree) in (1..=126).flat_map(|n| [2, 3, 24, 64].map(|degree| (n, degree))) {
            let residue = Residue::of(n);
            assert_eq!(residue.pow(degree).pow_fraction(5, degree), Residue::of(n.pow(5)));
        }
    }

    #[test]
    fn inverses_pass_over_a_zero() {
        let inverses = Residue::inverses(&[6, 0, 7].map(Residue::of));
        assert_eq!([0, 2].map(|index| (inverses[index] * Residue::of(42)).size()), [7, 6]);
    }
}
