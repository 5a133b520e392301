//! The domain of one digit and rule set, and `+ - * /` within it. Here and in the files beside it,
//! an operation gives `None` where its result is undefined or outside the domain.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};
use tchisla_expr::{Digit, Feature, Rules};

use super::classes::Classes;
use super::factorial::Factorial;
use super::giants::Giants;
use super::value::{Known, RATIONAL, Scale, Value};
use crate::number::{Fraction, Monomial, Residue};

pub(crate) struct Domain {
    pub(crate) digit: Digit,
    pub(crate) rules: Rules,
    pub(crate) classes: Classes,
    pub(super) giants: Giants,
    /// The most digits in a brief giant.
    pub(crate) brief_size: u8,
    /// The fewest digits that make more than 0 and 1: one, or two for the digit 1.
    pub(super) first_size: u8,
    /// Every factorial in the domain, with the number that it is the factorial of.
    pub(super) factorials: std::sync::OnceLock<Vec<(Factorial, Known)>>,
}

/// Whether an operation of `+ - * /` is one that the domain has: a giant comes only of a giant, or
/// of two fractions that [reach further](reaches_giants).
#[inline]
pub(crate) fn fits_giant_rule(op: BinaryOp, result: Value, a: Value, b: Value) -> bool {
    !result.is_giant() || a.is_giant() || b.is_giant() || reaches_giants(op, a, b)
}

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
    #[inline]
    pub(crate) fn allows(&self, feature: Feature) -> bool {
        self.rules.allows(feature)
    }

    /// Whether negative values are kept. Where negation is free, a value stands for both signs.
    #[inline]
    pub(crate) fn is_signed(&self) -> bool {
        !self.allows(Feature::Neg)
    }

    /// Whether a value is wanted only at the fewest digits that make it.
    #[inline]
    pub(crate) fn is_fewest(&self) -> bool {
        self.rules.count().is_none()
    }

    /// Whether `%` and `²` are kept to what a person would write. Each one more multiplies every
    /// level, and together they leave no room for a second. Under an exact count any answer is as
    /// good as another.
    #[inline]
    pub(crate) fn is_rationed(&self) -> bool {
        !self.is_fewest() || (self.allows(Feature::Percent) && self.allows(Feature::Square))
    }

    /// Whether one of `+ - * /` can be written, if need be as a-(-b) or a+(-b).
    #[inline]
    pub(crate) fn can_write(&self, op: BinaryOp) -> bool {
        let can_sum = || self.allows(Feature::Add) || self.allows(Feature::Sub);
        self.allows(op.feature()) || (matches!(op, Add | Sub) && !self.is_signed() && can_sum())
    }

    /// Whether the rules have `*` and `/`, so that any product can be regrouped.
    #[inline]
    pub(crate) fn has_both_products(&self) -> bool {
        self.can_write(Mul) && self.can_write(Div)
    }

    /// Whether a part of an answer with `size` digits may have this value.
    #[inline]
    pub(crate) fn keeps(&self, value: Value, size: u8) -> bool {
        size <= self.brief_size || !self.giants.is_brief(value)
    }

    /// The most digits in a sum of conjugate powers.
    pub(crate) fn conjugate_size(&self) -> u8 {
        self.brief_size + 2
    }

    /// The most digits in a sum or product under two square roots or more.
    #[inline]
    pub(crate) fn deep_root_size(&self) -> u8 {
        3 + self.first_size
    }

    /// The residue of all that stands above the line.
    #[inline]
    fn numerator_residue(&self, value: Value) -> Residue {
        let factor = match value.scale {
            Some(scale) => self.giants.residue(scale),
            None => self.classes.radical(value.class).residue,
        };
        let size = Residue::of(value.coefficient.num) * factor;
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
            * match value.scale {
                Some(scale) => Giants::magnitude(scale),
                None => self.classes.radical(value.class).magnitude,
            }
    }

    /// Whether a giant with `size` digits could have a size from `low` to `high`.
    #[inline]
    pub(crate) fn has_giant_within(&self, low: f64, high: f64, size: u8) -> bool {
        size <= self.brief_size || self.giants.any_lasting_within(low, high)
    }

    /// The size of a value in primes. Zero has none, nor has a multiple of a symbol.
    #[inline]
    pub(crate) fn monomial(&self, value: Value) -> Option<Monomial> {
        let factor = match value.scale {
            _ if value.is_zero() => return None,
            Some(Scale::Symbol(_)) => return None,
            Some(Scale::Primes(own, _)) => &std::array::from_fn(|at| {
                own.get(at).map_or(0, |&own| i32::from(own) * self.classes.basis.parts)
            }),
            None => &self.classes.radical(value.class).exponents,
        };
        let mut number = self.classes.basis.factor(value.coefficient);
        number.exponents = std::array::from_fn(|at| number.exponents[at] + factor[at]);
        Some(number)
    }

    #[inline]
    pub(crate) fn value(&self, number: &Monomial) -> Option<Value> {
        let class = self.classes.find(&self.classes.basis.radical(number))?;
        match self.classes.basis.whole_part(number) {
            Some(coefficient) => Some(Value::new(coefficient, class)),
            None if class == RATIONAL => self.giants.giant(number),
            None => None,
        }
    }

    /// Whether a product with `size` digits may have this value. A brief giant that is a product
    /// is of use only as a term of a sum, which takes two digits more.
    #[inline]
    pub(crate) fn keeps_product(&self, value: Value, size: u8) -> bool {
        self.keeps(value, size.saturating_add(2))
    }

    /// One of `+ - * /` on operands with `digits` digits in all. The result may be negative even
    /// where such are not kept.
    #[inline]
    pub(crate) fn arithmetic(&self, op: BinaryOp, a: Value, b: Value, digits: u8) -> Option<Value> {
        match op {
            Add | Sub => self.any_result(op, a, b, true).filter(|&sum| self.keeps(sum, digits)),
            _ => self
                .any_result(op, a, b, digits.saturating_add(2) <= self.brief_size)
                .filter(|&product| self.keeps_product(product, digits)),
        }
    }

    /// A brief giant may be missed unless it `is_wanted`.
    #[inline]
    fn any_result(&self, op: BinaryOp, a: Value, b: Value, is_wanted: bool) -> Option<Value> {
        let size = match op {
            Add => return self.sum(a, b),
            Sub => return self.sum(a, b.signed(!b.negative)),
            Div if b.is_zero() => None,
            _ if a.is_giant() || b.is_giant() => {
                let stays_brief = self.giants.stays_brief(a, b) || self.giants.stays_brief(b, a);
                (is_wanted || !stays_brief).then(|| self.product_by_primes(op, a, b))?
            }
            Mul if reaches_giants(op, a, b) => {
                match a.coefficient.num.checked_mul(b.coefficient.num) {
                    Some(product) => Some(Value::integer(product)),
                    None => {
                        let magnitude = self.magnitude(a) * self.magnitude(b);
                        (is_wanted || self.giants.any_lasting_within(magnitude, magnitude))
                            .then(|| self.product_by_primes(op, a, b))?
                    }
                }
            }
            Mul => self.small_product(a, b),
            _ => self.small_product(a, self.small_reciprocal(b)?),
        };
        Some(size?.signed(a.negative != b.negative))
    }

    /// Like [`arithmetic`](Self::arithmetic), but to find an operand with `size` digits from the result and the other
    /// operand. That operand may be a giant though neither of those is.
    #[inline]
    pub(crate) fn operand(&self, op: BinaryOp, a: Value, b: Value, size: u8) -> Option<Value> {
        let operand = self.any_result(op, a, b, size <= self.brief_size).or_else(|| {
            let is_tried = a.is_giant() || b.is_giant() || reaches_giants(op, a, b);
            (matches!(op, Mul | Div) && !is_tried).then_some(())?;
            let (left, right) = (self.magnitude(a), self.magnitude(b));
            let magnitude = if op == Mul { left * right } else { left / right };
            self.has_giant_within(magnitude, magnitude, size).then_some(())?;
            Some(self.product_by_primes(op, a, b)?.signed(a.negative != b.negative))
        });
        operand.filter(|&operand| self.keeps(operand, size))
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

    fn product_by_primes(&self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        if a.is_zero() || b.is_zero() {
            return (op == Mul || a.is_zero()).then_some(Value::ZERO);
        }
        let is_symbol = |value: Value| matches!(value.scale, Some(Scale::Symbol(_)));
        if is_symbol(a) || is_symbol(b) {
            let right = if op == Mul { b.coefficient } else { b.coefficient.reciprocal() };
            let coefficient = || a.coefficient.times(right);
            return match (a.scale, op, b.scale) {
                _ if a.class != b.class => None,
                (above, Div, below) if above == below => Some(Value::new(coefficient()?, RATIONAL)),
                (Some(symbol), _, None) | (None, Mul, Some(symbol)) => {
                    Giants::multiple(symbol, coefficient()?)
                }
                _ => None,
            };
        }
        let (left, right) = (self.monomial(a)?, self.monomial(b)?);
        self.value(&left.times(&if op == Mul { right } else { right.reciprocal() })?)
    }

    #[inline]
    fn sum(&self, a: Value, b: Value) -> Option<Value> {
        let subtract = a.negative != b.negative;
        if a.is_giant() || b.is_giant() {
            return self.giant_sum(a, b, subtract);
        }
        (a.class == b.class).then_some(())?;
        let Some((coefficient, turned)) = a.coefficient.plus(b.coefficient, subtract) else {
            return reaches_giants(Add, a, b).then(|| self.giant_sum(a, b, subtract))?;
        };
        let class = if coefficient.num == 0 { RATIONAL } else { a.class };
        Some(Value::new(coefficient, class).signed(a.negative != turned))
    }

    /// a ± b is a·(1 ± b/a).
    #[cold]
    fn giant_sum(&self, a: Value, b: Value, subtract: bool) -> Option<Value> {
        let (giant, other) = if a.is_giant() { (a, b) } else { (b, a) };
        let ratio = self.product_by_primes(Div, other, giant)?.fraction()?;
        let (factor, turned) = Fraction::ONE.plus(ratio, subtract)?;
        let size = self.product_by_primes(Mul, giant, Value::new(factor, RATIONAL))?;
        Some(size.signed(giant.negative != turned))
    }
}
