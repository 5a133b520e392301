//! The exact form of a value in the search.

use num_integer::Integer;

/// Which irrational part a value has. Only values of one class can be added.
pub(crate) type Class = u8;
/// No irrational part.
pub(crate) const RATIONAL: Class = 0;
/// A fraction times a factorial that is kept as a symbol.
pub(crate) const GIANT: Class = 1;

/// A fraction in lowest terms whose numerator times denominator fits in 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ratio {
    pub(crate) num: u64,
    pub(crate) den: u64,
}

/// ± `ratio` × the radical of `class`, or × `factorial`! in the giant class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Value {
    pub(crate) ratio: Ratio,
    pub(crate) class: Class,
    pub(crate) factorial: u16,
    pub(crate) negative: bool,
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

impl Ratio {
    pub(crate) const ONE: Self = Self::integer(1);

    pub(crate) const fn integer(num: u64) -> Self {
        Self { num, den: 1 }
    }

    /// From parts that have no common factor.
    #[inline]
    pub(crate) fn coprime(num: u64, den: u64) -> Option<Self> {
        num.checked_mul(den).map(|_| Self { num, den })
    }

    pub(crate) fn height(self) -> u64 {
        self.num * self.den
    }

    /// `self` must not be zero.
    pub(crate) fn recip(self) -> Self {
        Self { num: self.den, den: self.num }
    }

    #[inline]
    pub(crate) fn mul(self, other: Self) -> Option<Self> {
        let ((a, d), (c, b)) = (cancel(self.num, other.den), cancel(other.num, self.den));
        Self::coprime(a.checked_mul(c)?, b.checked_mul(d)?)
    }

    /// The size of `self` ± `other`, and whether it is negative.
    #[inline]
    pub(crate) fn add(self, other: Self, subtract: bool) -> Option<(Self, bool)> {
        let shared = gcd(self.den, other.den);
        let (b, d) = if shared == 1 {
            (self.den, other.den)
        } else {
            (self.den / shared, other.den / shared)
        };
        let (left, right) =
            (u128::from(self.num) * u128::from(d), u128::from(other.num) * u128::from(b));
        let total = if subtract { left.abs_diff(right) } else { left.checked_add(right)? };
        let (num, shared) = cancel(u64::try_from(total).ok()?, shared);
        Some((
            Self::coprime(num, b.checked_mul(d)?.checked_mul(shared)?)?,
            subtract && left < right,
        ))
    }
}

impl Value {
    pub(crate) const ZERO: Self = Self::integer(0);
    pub(crate) const ONE: Self = Self::integer(1);

    pub(crate) const fn integer(n: u64) -> Self {
        Self::new(Ratio::integer(n), RATIONAL)
    }

    pub(crate) const fn new(ratio: Ratio, class: Class) -> Self {
        Self { ratio, class, factorial: 0, negative: false }
    }

    /// The value of a fraction, if it fits.
    pub(crate) fn from_target(target: &tchisla_expr::Target) -> Option<Self> {
        let (num, den) = (target.numer().magnitude(), target.denom().magnitude());
        let ratio = Ratio::coprime(num.try_into().ok()?, den.try_into().ok()?)?;
        Some(Self::new(ratio, RATIONAL).signed(num_traits::Signed::is_negative(target)))
    }

    pub(crate) fn is_zero(self) -> bool {
        self.ratio.num == 0
    }

    pub(crate) fn is_positive(self) -> bool {
        !self.negative && !self.is_zero()
    }

    /// The value, if it is a whole number from 0 up.
    pub(crate) fn natural(self) -> Option<u64> {
        (self.class == RATIONAL && self.ratio.den == 1 && !self.negative).then_some(self.ratio.num)
    }

    pub(crate) fn signed(self, negative: bool) -> Self {
        Self { negative: negative && !self.is_zero(), ..self }
    }
}
