//! A positive number taken apart into primes, in which roots and powers of any size are easy.

use num_integer::Integer;

use super::fraction::Fraction;
use super::rough_key::RoughKey;

/// How many primes a monomial has exponents for.
pub(crate) const PRIME_COUNT: usize = 16;

/// An exponent for each prime of a [`Basis`](super::Basis), counted in its parts of a whole.
pub(crate) type Exponents = [i32; PRIME_COUNT];

const FINGERPRINT_FACTORS: [[u32; PRIME_COUNT]; 2] = {
    let (mut factors, mut state, mut at) = ([[0; PRIME_COUNT]; 2], 1u64, 0);
    while at < 2 * PRIME_COUNT {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        factors[at % 2][at / 2] = (state >> 32) as u32 | 1;
        at += 1;
    }
    factors
};

/// A word that stands for the exponents in a table, and is far quicker to hash.
#[inline]
pub(crate) fn fingerprint(exponents: &Exponents) -> u64 {
    let sum = |factors: &[u32; PRIME_COUNT]| {
        let terms = exponents
            .iter()
            .zip(factors)
            .map(|(&exponent, factor)| factor.wrapping_mul(exponent as u32));
        u64::from(terms.fold(0, u32::wrapping_add))
    };
    sum(&FINGERPRINT_FACTORS[0]) << 32 | sum(&FINGERPRINT_FACTORS[1])
}

/// A power of a number that is too large to take apart, and is known only by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol {
    pub(crate) index: u8,
    /// The exponent, in quarters.
    pub(crate) quarters: i8,
}

impl Symbol {
    pub(crate) const NONE: Self = Self { index: 0, quarters: 0 };
    /// The quarters of a symbol that stands for itself.
    pub(crate) const WHOLE: i8 = 4;
    /// What each quarter counts as, in bits.
    pub(super) const QUARTER_BITS: f32 = 50.0;

    #[inline]
    fn with(self, quarters: i32) -> Option<Self> {
        match quarters {
            0 => Some(Self::NONE),
            -64..=64 => Some(Self { quarters: quarters as i8, ..self }),
            _ => None,
        }
    }

    /// Two different ones have no product.
    #[inline]
    fn times(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::NONE, only) | (only, Self::NONE) => Some(only),
            _ if self.index != other.index => None,
            _ => self.with(i32::from(self.quarters) + i32::from(other.quarters)),
        }
    }
}

/// The product of `rough`, `symbol` and each prime of the basis to its exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Monomial {
    pub(crate) exponents: Exponents,
    /// Has none of those primes.
    pub(crate) rough: Fraction,
    pub(crate) symbol: Symbol,
}

impl Monomial {
    pub(crate) const ONE: Self = Self::smooth([0; PRIME_COUNT]);

    pub(crate) const fn smooth(exponents: Exponents) -> Self {
        Self { exponents, rough: Fraction::ONE, symbol: Symbol::NONE }
    }

    pub(crate) fn is_smooth(&self) -> bool {
        self.rough == Fraction::ONE
    }

    /// Stands for all but the primes of the basis.
    #[inline]
    pub(crate) fn rough_key(&self) -> RoughKey {
        let symbol = RoughKey::of(0x9e37_79b1 + 2 * u64::from(self.symbol.index));
        RoughKey::of(self.rough.num)
            * RoughKey::of(self.rough.den).inverse()
            * symbol.pow(self.symbol.quarters)
    }

    #[inline]
    pub(crate) fn times(&self, other: &Self) -> Option<Self> {
        let exponents = std::array::from_fn(|at| self.exponents[at] + other.exponents[at]);
        let symbol = self.symbol.times(other.symbol)?;
        Some(Self { exponents, rough: self.rough.times(other.rough)?, symbol })
    }

    #[inline]
    pub(crate) fn reciprocal(&self) -> Self {
        Self {
            exponents: self.exponents.map(|exponent| -exponent),
            rough: self.rough.reciprocal(),
            symbol: Symbol { quarters: -self.symbol.quarters, ..self.symbol },
        }
    }

    #[inline]
    pub(crate) fn pow(&self, exponent: i32) -> Option<Self> {
        let largest = self.exponents.iter().fold(0, |all, own| all | own.unsigned_abs());
        // Leaves room for the sums of a few.
        if u64::from(largest) * u64::from(exponent.unsigned_abs()) >= 1 << 28 {
            return None;
        }
        let rough = self.rough.pow(exponent)?;
        let symbol = self.symbol.with(i32::from(self.symbol.quarters).checked_mul(exponent)?)?;
        Some(Self { exponents: self.exponents.map(|own| own * exponent), rough, symbol })
    }

    /// The root of this degree, if it is a monomial.
    #[inline]
    pub(crate) fn root(&self, degree: u32) -> Option<Self> {
        let exponents = match degree {
            1 => return Some(*self),
            _ if degree.is_power_of_two() => self.exponents.map(|own| own >> degree.ilog2()),
            _ => self.exponents.map(|own| own / degree as i32),
        };
        let lost = exponents
            .iter()
            .zip(&self.exponents)
            .fold(0, |lost, (root, own)| lost | (own - root * degree as i32));
        (lost == 0).then_some(())?;
        let symbol = match i32::from(self.symbol.quarters) {
            0 => Symbol::NONE,
            quarters if quarters % degree as i32 != 0 => return None,
            quarters => self.symbol.with(quarters / degree as i32)?,
        };
        Some(Self { exponents, rough: self.rough.root(degree)?, symbol })
    }

    /// The highest degree of a [root](Self::root), which all others divide. It is 0 for the number 1.
    #[inline]
    pub(crate) fn degree(&self) -> u32 {
        match self.rough.rough_degree() {
            1 => 1,
            0 if self.symbol == Symbol::NONE
                && self
                    .exponents
                    .iter()
                    .fold(false, |any, own| any | own.unsigned_abs().is_power_of_two()) =>
            {
                1 << self.exponents.iter().fold(0, |all, own| all | own).trailing_zeros()
            }
            rough => {
                let used = self.exponents.iter().filter(|&&exponent| exponent != 0);
                let quarters = u32::from(self.symbol.quarters.unsigned_abs());
                used.fold(rough.gcd(&quarters), |shared, exponent| {
                    shared.gcd(&exponent.unsigned_abs())
                })
            }
        }
    }
}
