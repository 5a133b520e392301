//! Fractions that fit in machine words.

use num_integer::Integer;

/// A fraction from 0 up, in lowest terms, whose [height](Self::height) is below 2^64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fraction {
    pub(crate) num: u64,
    pub(crate) den: u64,
}

/// Operands are mostly of very different sizes, where one division saves many halvings.
#[inline]
fn gcd(a: u64, b: u64) -> u64 {
    match (a.min(b), a.max(b)) {
        (0, large) => large,
        (1, _) => 1,
        (small, large) => small.gcd(&(large % small)),
    }
}

#[inline]
fn cancel(a: u64, b: u64) -> (u64, u64) {
    match gcd(a, b) {
        1 => (a, b),
        common => (a / common, b / common),
    }
}

/// The whole number whose power of this degree is `n`, if there is one.
#[inline]
fn whole_root(n: u64, degree: u32) -> Option<u64> {
    // Rounding is safe: a root is below 2^32, where a float is off by far less than a half.
    let root = match degree {
        _ if degree == 1 || n < 2 => return Some(n),
        2 => ((n as f64).sqrt() + 0.5) as u64,
        _ => ((n as f64).powf(1.0 / f64::from(degree)) + 0.5) as u64,
    };
    (root.checked_pow(degree) == Some(n)).then_some(root)
}

/// Whether `n` leaves a remainder by `MODULUS` that a power of this degree can.
#[inline(always)]
fn is_like_power<const DEGREE: u32, const MODULUS: u64>(n: u64) -> bool {
    let remainders = const {
        let (mut remainders, mut base) = (0u64, 0u64);
        while base < MODULUS {
            remainders |= 1 << (base.pow(DEGREE) % MODULUS);
            base += 1;
        }
        remainders
    };
    remainders >> (n % MODULUS) & 1 == 1
}

impl Fraction {
    pub(crate) const ONE: Self = Self::integer(1);

    pub(crate) const fn integer(num: u64) -> Self {
        Self { num, den: 1 }
    }

    /// From parts that have no common factor.
    #[inline]
    pub(crate) fn coprime(num: u64, den: u64) -> Option<Self> {
        num.checked_mul(den).map(|_| Self { num, den })
    }

    /// The numerator times the denominator.
    #[inline]
    pub(crate) fn height(self) -> u64 {
        self.num * self.den
    }

    #[inline]
    pub(crate) fn to_float(self) -> f64 {
        self.num as f64 / self.den as f64
    }

    /// `self` must not be zero.
    #[inline]
    pub(crate) fn reciprocal(self) -> Self {
        Self { num: self.den, den: self.num }
    }

    #[inline]
    pub(crate) fn times(self, other: Self) -> Option<Self> {
        let ((a, d), (c, b)) = (cancel(self.num, other.den), cancel(other.num, self.den));
        Self::coprime(a.checked_mul(c)?, b.checked_mul(d)?)
    }

    /// The size of `self` ± `other`, and whether it is negative.
    #[inline]
    pub(crate) fn plus(self, other: Self, subtract: bool) -> Option<(Self, bool)> {
        let shared = gcd(self.den, other.den);
        let (b, d) = match shared {
            1 => (self.den, other.den),
            _ => (self.den / shared, other.den / shared),
        };
        let (left, right) =
            (u128::from(self.num) * u128::from(d), u128::from(other.num) * u128::from(b));
        let total = if subtract { left.abs_diff(right) } else { left.checked_add(right)? };
        let (num, shared) = match u64::try_from(total) {
            Ok(total) => cancel(total, shared),
            Err(_) if shared == 1 => return None,
            Err(_) => {
                let common = gcd((total % u128::from(shared)) as u64, shared);
                (u64::try_from(total / u128::from(common)).ok()?, shared / common)
            }
        };
        let den = b.checked_mul(d)?.checked_mul(shared)?;
        Some((Self::coprime(num, den)?, subtract && left < right))
    }

    #[inline]
    pub(crate) fn pow(self, exponent: i32) -> Option<Self> {
        let size = exponent.unsigned_abs();
        let power = Self::coprime(self.num.checked_pow(size)?, self.den.checked_pow(size)?)?;
        Some(if exponent < 0 { power.reciprocal() } else { power })
    }

    /// The root of this degree, if it is a fraction.
    #[inline]
    pub(crate) fn root(self, degree: u32) -> Option<Self> {
        Some(Self { num: whole_root(self.num, degree)?, den: whole_root(self.den, degree)? })
    }

    /// The highest degree of a root, or 0 for the number 1. It must have no prime below 41, whose
    /// 13th power is beyond a fraction.
    #[inline]
    pub(super) fn rough_degree(self) -> u32 {
        let height = self.height();
        let may_be_power = [
            is_like_power::<2, 56>(height) & is_like_power::<2, 45>(height),
            is_like_power::<3, 63>(height) & is_like_power::<3, 37>(height),
            is_like_power::<5, 11>(height) & is_like_power::<5, 31>(height),
            is_like_power::<7, 29>(height) & (height >= 41u64.pow(7)),
            is_like_power::<11, 23>(height) & (height >= 41u64.pow(11)),
        ];
        if height == 1 || may_be_power == [false; 5] {
            return u32::from(height != 1);
        }
        let mut primes = [2, 3, 5, 7, 11].into_iter().zip(may_be_power).filter(|&(_, may)| may);
        primes.find_map(|(prime, _)| Some(prime * self.root(prime)?.rough_degree())).unwrap_or(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fraction(num: u64, den: u64) -> Fraction {
        Fraction::coprime(num, den).unwrap()
    }

    #[test]
    fn a_result_that_fits_is_given_even_if_its_working_does_not() {
        let (a, b) = (fraction(1 << 40, 3u64.pow(14)), fraction(3u64.pow(14), 1 << 39));
        assert_eq!(a.times(b), Some(Fraction::integer(2)));
        let half = fraction((1 << 63) - 1, 2);
        assert_eq!(half.plus(half, false), Some((Fraction::integer((1 << 63) - 1), false)));
        assert_eq!(fraction(1, 6).plus(fraction(1, 2), true), Some((fraction(1, 3), true)));
        assert_eq!(a.times(a), None);
    }

    #[test]
    fn roots_are_exact_up_to_the_largest_word() {
        let side = u64::from(u32::MAX);
        assert_eq!(Fraction::integer(side * side).root(2), Some(Fraction::integer(side)));
        assert_eq!(Fraction::integer(side * side + 1).root(2), None);
        assert_eq!(Fraction::integer(u64::MAX).root(2), None);
        assert_eq!(fraction(59u64.pow(5), 32).root(5), Some(fraction(59, 2)));
    }
}
