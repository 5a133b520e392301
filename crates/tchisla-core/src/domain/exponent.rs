//! The ways to write a power.
//!
//! A power and the square roots around it are one step, a^(e/2^j). So √√√(2^2048) is found
//! without 2^2048 ever being a value, and √√a^e without the roots of a.

use super::{RATIONAL, Ratio, Value};

/// The most square roots around one power.
pub(crate) const MAX_ROOTS: u8 = 32;
/// The largest numerator or denominator of an exponent. Even √√√√2 overflows at this power, and
/// a deeper root is better taken around the power.
const MAX_DEGREE: u64 = 1024;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exponent {
    pub(crate) q: u32,
    pub(crate) p: u32,
    pub(crate) negative: bool,
    /// Whether a negative base gives a negative result; `None` if it gives none.
    pub(crate) of_negative: Option<bool>,
}

impl Exponent {
    /// The most roots with which `e` can give an exponent, if it can with any. Roots change only
    /// the power of two in it.
    pub(crate) fn most_roots(e: Value) -> Option<u32> {
        let is_small = |part: u64| part > 0 && part >> part.trailing_zeros() <= MAX_DEGREE;
        (is_small(e.ratio.num) && is_small(e.ratio.den))
            .then(|| e.ratio.height().trailing_zeros() + MAX_DEGREE.ilog2())
    }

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

    /// One word that tells exponents apart, and orders them by `q` and then by `p`.
    pub(crate) fn key(self) -> u32 {
        let of_negative = self.of_negative.map_or(0, |negative| 1 + u32::from(negative));
        self.q << 16 | self.p << 3 | u32::from(self.negative) << 2 | of_negative
    }

    pub(crate) fn numerator(self) -> i32 {
        if self.negative { -(self.p as i32) } else { self.p as i32 }
    }
}
