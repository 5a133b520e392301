//! A power and the square roots around it, as one step.

use tchisla_expr::Feature;

use super::definition::Domain;
use super::value::{RATIONAL, Span, Value};
use crate::number::{Fraction, Monomial, RoughKey, fingerprint};

/// The most square roots around a power.
const MAX_ROOTS: u8 = 32;
/// The largest numerator or denominator of the exponent that one step applies.
const MAX_TERM: u64 = 1024;
/// No power with more bits than this is in the domain: the largest anchor with small primes is
/// 58!, and a giant has 32 bits more.
pub(crate) const MAX_BITS: f32 = 300.0;
/// Likewise without giants: a coefficient's bits, and some for a radical.
pub(crate) const SMALL_BITS: f32 = 76.0;
/// A giant that is a power and does not last must leave so many digits for a sum.
pub(crate) const POWER_ROOM: u8 = 1;

/// How a power of x with the operand e is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PowerForm {
    /// The square roots around it.
    pub(crate) roots: u8,
    /// Whether e has a minus sign before it.
    pub(crate) negated: bool,
    /// Whether it is root(e,x), rather than x^e.
    pub(crate) as_root: bool,
}

/// The exponent `num`/`den` that a whole step applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Exponent {
    pub(crate) num: i32,
    pub(crate) den: u32,
    /// Whether the step makes something negative of a negative base, if it is defined there.
    pub(crate) keeps_sign: Option<bool>,
}

impl Exponent {
    pub(crate) fn size(self) -> f64 {
        f64::from(self.num.abs()) / f64::from(self.den)
    }

    /// A quick test that no operand of an exponent fails.
    pub(crate) fn may_come_of(operand: Value) -> bool {
        let is_small = |term: u64| term >> term.trailing_zeros().min(63) <= MAX_TERM;
        operand.fraction().is_some_and(|size| is_small(size.num) && is_small(size.den))
    }

    pub(crate) fn new(operand: Value, form: PowerForm) -> Option<Self> {
        let size = operand.fraction().filter(|size| size.num != 0)?;
        let written = if form.as_root { size.reciprocal() } else { size };
        let cancelled = written.num.trailing_zeros().min(form.roots.into());
        let applied = Fraction {
            num: written.num >> cancelled,
            den: written.den.checked_mul(1 << (u32::from(form.roots) - cancelled))?,
        };
        (applied.num.max(applied.den) <= MAX_TERM).then_some(())?;
        let is_odd = written.num % 2 == 1;
        let takes_negative = written.den == 1 && !form.as_root && !(is_odd && form.roots > 0);
        let sign = if operand.negative != form.negated { -1 } else { 1 };
        Some(Self {
            num: sign * applied.num as i32,
            den: applied.den as u32,
            keeps_sign: takes_negative.then_some(is_odd),
        })
    }

    /// Whether the power is negative, for a base of this sign, if it is defined.
    #[inline]
    pub(crate) fn sign(self, base_is_negative: bool) -> Option<bool> {
        if base_is_negative { self.keeps_sign } else { Some(false) }
    }
}

/// What is worth keeping of a value's factors, to rule out most of its powers and products.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) rough_key: RoughKey,
    /// Of a stored value: whether its square root is small, and stored too.
    pub(crate) has_root: bool,
    degree: u32,
    /// Rounded down: those of the whole value in eighths, and those of its rough part.
    bits: u16,
    rough_bits: u8,
}

impl Shape {
    /// That of 0.
    pub(crate) const NONE: Self =
        Self { rough_key: RoughKey::ONE, has_root: false, degree: 0, bits: 0, rough_bits: 0 };

    #[inline]
    pub(crate) fn is_smooth(self) -> bool {
        self.rough_bits == 0
    }

    /// No power with a larger exponent is small.
    #[inline]
    pub(crate) fn largest_small_exponent(self) -> f32 {
        SMALL_BITS * 8.0 / f32::from(self.bits)
    }

    /// Whether a product or quotient of the two could have fewer bits than these, in all and in its
    /// rough part. It has at least as many as they differ by.
    #[inline]
    pub(crate) fn may_cancel(self, other: Self, bits: f32, rough_bits: f32) -> bool {
        f32::from(self.bits.abs_diff(other.bits)) <= 8.0 * (bits + 2.0)
            && f32::from(self.rough_bits.abs_diff(other.rough_bits)) <= rough_bits + 1.0
    }

    /// See [`Monomial::degree`].
    #[inline]
    pub(crate) fn degree(self) -> u32 {
        self.degree
    }
}

/// A value made ready for many powers.
#[derive(Clone, Copy)]
pub(crate) struct Factored {
    pub(crate) monomial: Monomial,
    pub(crate) shape: Shape,
}

impl Factored {
    /// A number that all powers of one number share, and its exponent in this one.
    #[inline]
    pub(crate) fn family(&self) -> Option<(u64, i32)> {
        let base = self.monomial.root(self.shape.degree.max(1))?;
        let is_negative = match base.exponents.iter().find(|&&exponent| exponent != 0) {
            Some(&leading) => leading < 0,
            None if base.is_smooth() => base.symbol.quarters < 0,
            None => base.rough.num < base.rough.den,
        };
        let degree = self.shape.degree as i32;
        let (base, degree) =
            if is_negative { (base.reciprocal(), -degree) } else { (base, degree) };
        let rough = base.rough.num ^ base.rough.den.rotate_left(32);
        let symbol =
            u64::from_be_bytes([base.symbol.index, base.symbol.quarters as u8, 0, 0, 0, 0, 0, 0]);
        Some((fingerprint(&base.exponents) ^ rough ^ symbol, degree))
    }
}

impl Domain {
    /// The most digits in the exponent of a mixed power with `size` digits. It must be stored, so
    /// only a short one may be the longer operand.
    pub(crate) fn mix_exponent_size(&self, size: u8) -> u8 {
        let short = (2 + self.first_size).min(size.saturating_sub(2));
        // One digit more where levels are small, and the base has three at least.
        let longer = (3 + self.first_size).min(self.brief_size - 2).min(size.saturating_sub(3));
        (size / 2).min(size.saturating_sub(2)).max(short).max(longer)
    }

    /// Whether a target may be a mixed power, or unary operators may make it of one. With `*` and
    /// `/` a mix is raised to more than 1, and so the power has a degree above 1. So has its root
    /// or square, or its factorial; but not its percentage or its double factorial.
    pub(crate) fn may_hold_mixed_power(&self, target: Value) -> bool {
        !self.has_both_products()
            || self.allows(Feature::Percent)
            || self.allows(Feature::DoubleFactorial)
            || self.factored(target).is_none_or(|target| target.shape.degree() != 1)
    }

    /// Every way that the rules can write a power, those with the fewest roots first.
    pub(crate) fn power_forms(&self) -> impl Iterator<Item = PowerForm> + Clone {
        let most_roots = if self.allows(Feature::Sqrt) { MAX_ROOTS } else { 0 };
        let forms = (0..=most_roots).flat_map(|roots| {
            [(false, false), (true, false), (false, true), (true, true)]
                .map(|(negated, as_root)| PowerForm { roots, negated, as_root })
        });
        forms.filter(|form| {
            self.allows(if form.as_root { Feature::Root } else { Feature::Pow })
                && !(form.negated && self.is_signed())
        })
    }

    #[inline]
    pub(crate) fn factored(&self, value: Value) -> Option<Factored> {
        Some(self.ready_for_powers(self.monomial(value)?))
    }

    #[inline]
    pub(crate) fn ready_for_powers(&self, monomial: Monomial) -> Factored {
        let shape = Shape {
            rough_key: monomial.rough_key(),
            has_root: false,
            degree: monomial.degree(),
            bits: (self.classes.basis.bits(&monomial) * 8.0) as u16,
            rough_bits: monomial.rough.height().ilog2() as u8,
        };
        Factored { monomial, shape }
    }

    /// No power with a larger exponent is the value of a part with `size` digits.
    #[inline]
    pub(crate) fn largest_exponent(&self, base: Shape, size: u8) -> f32 {
        let rough_bits = match self.span(size) {
            Span::Fleeting => 64.0,
            Span::Lasting if !self.giants.has_anchors() => return base.largest_small_exponent(),
            _ => 32.0,
        };
        let by_rough = rough_bits / f32::from(base.rough_bits);
        by_rough.min(MAX_BITS * 8.0 / f32::from(base.bits)).max(base.largest_small_exponent())
    }

    /// A closer test for one exponent, that no power which is such a value fails.
    #[inline]
    pub(crate) fn may_have_power(&self, base: Shape, exponent: Exponent, size: u8) -> bool {
        let Exponent { num, den, .. } = exponent;
        u32::from(base.bits) * num.unsigned_abs() <= 8 * SMALL_BITS as u32 * den
            || size <= self.brief_size
            // An odd part of the numerator may be spent on a radical only where such have odd roots.
            || !self.classes.basis.parts.unsigned_abs().is_power_of_two()
            || self.giants.has_lasting_power(num.unsigned_abs())
    }

    /// Whether any power with `size` digits may be a giant.
    #[inline]
    pub(crate) fn has_giant_powers(&self, size: u8) -> bool {
        size < self.brief_size || self.giants.has_anchors()
    }

    /// Whether a power with `size` digits may have this value.
    #[inline]
    pub(crate) fn keeps_power(&self, value: Value, size: u8) -> bool {
        self.keeps(value, size.saturating_add(POWER_ROOM))
    }

    /// The size of a value to the exponent `num`/`den`, for a part with `size` digits.
    #[inline]
    pub(crate) fn power(&self, base: &Factored, num: i32, den: u32, size: u8) -> Option<Value> {
        self.value(&base.monomial.root(den)?.pow(num)?, size)
    }

    /// The operand for which a form applies this exponent.
    pub(crate) fn exponent_operand(
        &self,
        size: Fraction,
        negative: bool,
        form: PowerForm,
    ) -> Option<Value> {
        let written = size.times(Fraction::integer(1 << form.roots))?;
        let operand =
            Value::new(if form.as_root { written.reciprocal() } else { written }, RATIONAL);
        Some(operand.signed(negative != form.negated))
            .filter(|operand| self.is_signed() || !operand.negative)
    }
}
