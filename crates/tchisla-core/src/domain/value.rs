//! The exact form of a value in the search.

use tchisla_expr::Target;

use crate::number::{Fraction, Residue, Symbol};

/// Which radical a value has, as an index into [`Classes`](super::Classes). Only values of one
/// class can be added.
pub(crate) type Class = u16;
/// The class with no radical.
pub(crate) const RATIONAL: Class = 0;

/// How many of the small primes a giant's scale has. The others are in its coefficient.
pub(super) const GIANT_PRIMES: usize = 11;

/// How long a part of an answer may be that has a value: the later, the shorter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Span {
    Lasting,
    Brief,
    Fleeting,
}

/// What makes a value a giant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Scale {
    /// The exponents of the first primes.
    Primes([i8; GIANT_PRIMES], Span),
    /// A factorial with larger primes.
    Symbol(Symbol, Span),
}

/// ± `coefficient` × the radical of `class`, and for a giant × its `scale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Value {
    pub(crate) coefficient: Fraction,
    pub(crate) class: Class,
    pub(crate) scale: Option<Scale>,
    pub(crate) negative: bool,
}

/// A value with its residue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    pub(crate) value: Value,
    pub(crate) residue: Residue,
}

impl Value {
    pub(crate) const ZERO: Self = Self::integer(0);
    pub(crate) const ONE: Self = Self::integer(1);

    pub(crate) const fn integer(n: u64) -> Self {
        Self::new(Fraction::integer(n), RATIONAL)
    }

    pub(crate) const fn new(coefficient: Fraction, class: Class) -> Self {
        Self { coefficient, class, scale: None, negative: false }
    }

    /// The value of a fraction, if it fits.
    pub(crate) fn from_target(target: &Target) -> Option<Self> {
        let (num, den) = (target.numer().magnitude(), target.denom().magnitude());
        let fraction = Fraction::coprime(num.try_into().ok()?, den.try_into().ok()?)?;
        Some(Self::new(fraction, RATIONAL).signed(num_traits::Signed::is_negative(target)))
    }

    #[inline]
    pub(crate) fn is_zero(self) -> bool {
        self.coefficient.num == 0
    }

    pub(crate) fn is_positive(self) -> bool {
        !self.negative && !self.is_zero()
    }

    #[inline]
    pub(crate) fn is_giant(self) -> bool {
        self.scale.is_some()
    }

    #[inline]
    pub(crate) fn span(self) -> Span {
        match self.scale {
            Some(Scale::Primes(_, span) | Scale::Symbol(_, span)) => span,
            None => Span::Lasting,
        }
    }

    /// The size of the value, if it is a plain fraction.
    #[inline]
    pub(crate) fn fraction(self) -> Option<Fraction> {
        (self.class == RATIONAL && !self.is_giant()).then_some(self.coefficient)
    }

    /// Whether it is a whole number, of either sign, that fits a word.
    #[inline]
    pub(crate) fn is_whole(self) -> bool {
        self.fraction().is_some_and(|size| size.den == 1)
    }

    /// The value, if it is a whole number from 0 up that fits a word.
    #[inline]
    pub(crate) fn natural(self) -> Option<u64> {
        self.fraction().filter(|size| size.den == 1 && !self.negative).map(|size| size.num)
    }

    #[inline]
    pub(crate) fn signed(self, negative: bool) -> Self {
        Self { negative: negative && !self.is_zero(), ..self }
    }
}
