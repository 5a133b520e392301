//! The forms of a value, and `+ - * /` within the domain. Here and in the files beside it, an
//! operation gives `None` where its result is undefined or outside the domain.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};

use super::definition::Domain;
use super::giants::Giants;
use super::value::{Class, Known, RATIONAL, Scale, Span, Value};
use crate::number::{Fraction, Monomial, Residue, Symbol};

/// A giant that is a product and does not last is of use only as a term of a sum, which takes so
/// many digits more.
pub(crate) const PRODUCT_ROOM: u8 = 2;
/// A little more than the largest word.
pub(crate) const WORD: f64 = 2e19;

/// A product of whole numbers, or a sum of their reciprocals.
#[inline]
fn reaches_giants(op: BinaryOp, a: Value, b: Value) -> bool {
    let is_reciprocal = |value: Value| value.fraction().is_some_and(|size| size.num == 1);
    match op {
        Mul => a.is_whole() && b.is_whole(),
        Add | Sub => is_reciprocal(a) && is_reciprocal(b),
        _ => false,
    }
}

impl Domain {
    /// Whether an operation of `+ - * /` with so many digits is one that the domain has. A giant
    /// comes only of a giant, or of two fractions that [reach further](reaches_giants). And it
    /// takes another giant to cancel a fleeting one.
    #[inline]
    pub(crate) fn has_operation(
        &self,
        op: BinaryOp,
        result: Value,
        [a, b]: [Value; 2],
        digits: u8,
    ) -> bool {
        match (a.is_giant(), b.is_giant()) {
            (true, true) => true,
            (false, false) => !result.is_giant() || reaches_giants(op, a, b),
            _ => digits <= self.fleeting_size || a.span().max(b.span()) != Span::Fleeting,
        }
    }

    /// The residue of all that stands above the line.
    #[inline]
    fn numerator_residue(&self, value: Value) -> Residue {
        let small = Residue::of(value.coefficient.num) * self.classes.radical(value.class).residue;
        let size = value.scale.map_or(small, |scale| small * self.giants.residue(scale));
        if value.negative { -size } else { size }
    }

    pub(crate) fn known(&self, value: Value) -> Known {
        let residue = match value.coefficient.den {
            1 => self.numerator_residue(value),
            den => self.numerator_residue(value) * Residue::of(den).inverse(),
        };
        Known { value, residue }
    }

    /// Far quicker than [`known`](Self::known) for each.
    pub(crate) fn residues(&self, values: impl Iterator<Item = Value> + Clone) -> Vec<Residue> {
        let dens: Vec<_> = values.clone().map(|value| Residue::of(value.coefficient.den)).collect();
        let with_inverses = values.zip(Residue::inverses(&dens));
        with_inverses.map(|(value, inverse)| self.numerator_residue(value) * inverse).collect()
    }

    /// The size of a value, to within a part in 10^14.
    #[inline]
    pub(crate) fn magnitude(&self, value: Value) -> f64 {
        value.coefficient.to_float()
            * self.classes.radical(value.class).magnitude
            * value.scale.map_or(1.0, Giants::magnitude)
    }

    /// Whether a rational giant with `size` digits could have a size from `low` to `high`.
    #[inline]
    pub(crate) fn has_giant_within(&self, low: f64, high: f64, size: u8) -> bool {
        self.giants.any_within(low, high, self.span(size))
    }

    /// The least and the greatest size of a small value of this class but 0, with some to spare.
    #[inline]
    pub(crate) fn small_magnitudes(&self, class: Class) -> (f64, f64) {
        let radical = self.classes.radical(class).magnitude;
        (radical / WORD, radical * WORD)
    }

    /// Whether a giant of this class and with `size` digits could have a size from `low` to `high`.
    #[inline]
    pub(crate) fn class_has_giant(&self, class: Class, low: f64, high: f64, size: u8) -> bool {
        (class == RATIONAL || self.span(size) == Span::Fleeting)
            && self.has_giant_within(low, high, size)
    }

    /// The size of a value in primes. Zero has none.
    #[inline]
    pub(crate) fn monomial(&self, value: Value) -> Option<Monomial> {
        (!value.is_zero()).then_some(())?;
        let basis = &self.classes.basis;
        let (mut number, radical) =
            (basis.factor(value.coefficient), self.classes.radical(value.class));
        number.exponents = std::array::from_fn(|at| number.exponents[at] + radical.exponents[at]);
        match value.scale {
            Some(Scale::Symbol(symbol, _)) => number.symbol = symbol,
            Some(Scale::Primes(wholes, _)) => {
                let each = number.exponents.iter_mut().zip(wholes);
                each.for_each(|(exponent, whole)| *exponent += i32::from(whole) * basis.parts);
            }
            None => {}
        }
        Some(number)
    }

    /// A number as the value of a part with `size` digits.
    #[inline]
    pub(crate) fn value(&self, number: &Monomial, size: u8) -> Option<Value> {
        let basis = &self.classes.basis;
        let class = self.classes.of(number)?;
        match (number.symbol == Symbol::NONE).then(|| basis.whole_part(number)).flatten() {
            Some(coefficient) => Some(Value::new(coefficient, class)),
            None => self.giants.giant(number, class, self.span(size)),
        }
    }

    /// Whether a product with `size` digits may have this value.
    #[inline]
    pub(crate) fn keeps_product(&self, value: Value, size: u8) -> bool {
        self.keeps(value, size.saturating_add(PRODUCT_ROOM))
    }

    /// One of `+ - * /` on operands with `digits` digits in all. The result may be negative even
    /// where such are not kept.
    #[inline]
    pub(crate) fn arithmetic(&self, op: BinaryOp, a: Value, b: Value, digits: u8) -> Option<Value> {
        let room = if matches!(op, Add | Sub) { 0 } else { PRODUCT_ROOM };
        self.has_operation(op, Value::ONE, [a, b], digits).then_some(())?;
        self.result(op, a, b, digits.saturating_add(room))
    }

    /// The result, if a part with `size` digits may have it.
    #[inline]
    fn result(&self, op: BinaryOp, a: Value, b: Value, size: u8) -> Option<Value> {
        let product = match op {
            Add => return self.sum(a, b, size),
            Sub => return self.sum(a, b.signed(!b.negative), size),
            Div if b.is_zero() => None,
            _ if a.is_giant() || b.is_giant() => self.giant_product(op, a, b, size),
            Mul if reaches_giants(op, a, b) => {
                let product = a.coefficient.num.checked_mul(b.coefficient.num).map(Value::integer);
                product.or_else(|| self.overflowing_product(op, a, b, size))
            }
            Mul => self.small_product(a, b),
            _ => self.small_product(a, self.small_reciprocal(b)?),
        };
        Some(product?.signed(a.negative != b.negative))
    }

    /// Like [`arithmetic`](Self::arithmetic), but to find an operand with `size` digits from the
    /// result and the other operand. That operand may be a giant though neither of those is.
    #[inline]
    pub(crate) fn operand(&self, op: BinaryOp, a: Value, b: Value, size: u8) -> Option<Value> {
        self.result(op, a, b, size).or_else(|| {
            let is_tried = a.is_giant() || b.is_giant() || reaches_giants(op, a, b);
            match op {
                _ if is_tried => None,
                Add | Sub if size > self.brief_size => None,
                Add => self.sum_by_primes(a, b, size),
                Sub => self.sum_by_primes(a, b.signed(!b.negative), size),
                _ => {
                    Some(self.overflowing_product(op, a, b, size)?.signed(a.negative != b.negative))
                }
            }
        })
    }

    #[inline]
    fn small_reciprocal(&self, value: Value) -> Option<Value> {
        let (class, below) = self.classes.reciprocal(value.class);
        let turned = value.coefficient.reciprocal();
        let coefficient = match below {
            1 => turned,
            _ => turned.times(Fraction::integer(below).reciprocal())?,
        };
        Some(Value::new(coefficient, class))
    }

    #[inline]
    fn small_product(&self, a: Value, b: Value) -> Option<Value> {
        let class = self.classes.product(a.class, b.class)?;
        let mut coefficient = a.coefficient.times(b.coefficient)?;
        if a.class != RATIONAL && b.class != RATIONAL {
            let carry = self.classes.carry(a.class, b.class)?;
            coefficient = coefficient.times(Fraction::integer(carry))?;
        }
        Some(if coefficient.num == 0 { Value::ZERO } else { Value::new(coefficient, class) })
    }

    /// Of two small values, whose product is not small.
    fn overflowing_product(&self, op: BinaryOp, a: Value, b: Value, size: u8) -> Option<Value> {
        let (left, right) = (self.magnitude(a), self.magnitude(b));
        let magnitude = if op == Mul { left * right } else { left / right };
        self.has_giant_within(magnitude, magnitude, size).then_some(())?;
        self.product_by_primes(op, a, b, size)
    }

    /// Of two values of which one at least is a giant.
    #[inline]
    fn giant_product(&self, op: BinaryOp, a: Value, b: Value, size: u8) -> Option<Value> {
        let small = |value: Value| Value { scale: None, ..value };
        match (a.scale, op, b.scale) {
            _ if a.is_zero() || b.is_zero() => Some(Value::ZERO),
            (Some(Scale::Symbol(symbol, _)), _, None)
            | (None, Mul, Some(Scale::Symbol(symbol, _))) => {
                let other = if op == Mul { small(b) } else { self.small_reciprocal(b)? };
                self.giants.multiple(symbol, self.small_product(small(a), other)?, self.span(size))
            }
            _ if size <= self.brief_size => self.product_by_primes(op, a, b, size),
            _ if self.giants.stays_brief(a, b) || self.giants.stays_brief(b, a) => None,
            _ => self.product_by_primes(op, a, b, size),
        }
    }

    fn product_by_primes(&self, op: BinaryOp, a: Value, b: Value, size: u8) -> Option<Value> {
        let (left, right) = (self.monomial(a)?, self.monomial(b)?);
        self.value(&left.times(&if op == Mul { right } else { right.reciprocal() })?, size)
    }

    #[inline]
    fn sum(&self, a: Value, b: Value, size: u8) -> Option<Value> {
        (a.class == b.class).then_some(())?;
        if a.is_giant() || b.is_giant() {
            return self.sum_by_primes(a, b, size);
        }
        let subtract = a.negative != b.negative;
        let Some((coefficient, turned)) = a.coefficient.plus(b.coefficient, subtract) else {
            return reaches_giants(Add, a, b).then(|| self.sum_by_primes(a, b, size))?;
        };
        let class = if coefficient.num == 0 { RATIONAL } else { a.class };
        Some(Value::new(coefficient, class).signed(a.negative != turned))
    }

    /// If b/a is m/n, then a ± b is (a/n)·(n ± m). Each of m, n and n ± m must fit a word.
    fn sum_by_primes(&self, a: Value, b: Value, size: u8) -> Option<Value> {
        let (a, b) = if a.is_giant() { (a, b) } else { (b, a) };
        let apart = self.magnitude(a) / self.magnitude(b);
        (a.class == b.class && apart < WORD && apart * WORD > 1.0).then_some(())?;
        let (basis, first) = (&self.classes.basis, self.monomial(a)?);
        let ratio = self.monomial(b)?.times(&first.reciprocal())?;
        let (m, n) = basis.terms(&ratio).filter(|_| ratio.symbol == Symbol::NONE)?;
        let subtract = a.negative != b.negative;
        let total = if subtract { n.abs_diff(m) } else { n.checked_add(m)? };
        if total == 0 {
            return Some(Value::ZERO);
        }
        let [total, n_in_primes] = [total, n].map(|whole| basis.factor(Fraction::integer(whole)));
        let sum = first.times(&n_in_primes.reciprocal())?.times(&total)?;
        Some(self.value(&sum, size)?.signed(a.negative != (subtract && m > n)))
    }
}
