//! Sums, products and powers of forms. Every rewrite here is an identity of positive reals.

use std::cmp::Ordering;

use crate::Limit;
use crate::factor::factor;
use crate::form::{Context, Exponent, Factor, Item, Real, Term};
use crate::fraction::Fraction;
use crate::relate::MOST_RELATED;

/// Powers up to this size are written out; larger ones stay symbolic.
pub(crate) const WRITTEN_BITS: u64 = 4096;
/// Products are multiplied out while they have no more terms than this.
pub(crate) const MAX_TERMS: usize = 64;
const MAX_DEPTH: usize = 64;

impl Context {
    pub(crate) fn add(&mut self, mut sum: Real, other: Real) -> Result<Real, Limit> {
        for term in other.0 {
            self.add_term(&mut sum, term)?;
        }
        Ok(sum)
    }

    fn add_term(&mut self, sum: &mut Real, mut term: Term) -> Result<(), Limit> {
        self.work.spend(40 + 4 * sum.0.len() as u64)?;
        if let Some((index, coefficient)) = self.symbolic_twin(sum, &term)? {
            term = Term { coefficient, factors: sum.0[index].factors.clone() };
        }
        match sum.0.binary_search_by(|known| known.factors.cmp(&term.factors)) {
            Err(index) => sum.0.insert(index, term),
            Ok(index) => match sum.0[index].coefficient.add(&term.coefficient, &mut self.work)? {
                Fraction::ZERO => drop(sum.0.remove(index)),
                total => sum.0[index].coefficient = total,
            },
        }
        Ok(())
    }

    /// Finds a term of `sum` that is a rational multiple of `term` though it looks different, as
    /// 2^(x+1) and 2^x do. Gives its index, and the coefficient of `term` over its factors.
    fn symbolic_twin(
        &mut self,
        sum: &Real,
        term: &Term,
    ) -> Result<Option<(usize, Fraction)>, Limit> {
        for (index, known) in sum.0.iter().enumerate() {
            if known.factors != term.factors && self.may_be_twins(known, term, sum.0.len()) {
                let unit = Term { coefficient: Fraction::ONE, factors: known.factors.clone() };
                if let Some(ratio) = self.divide_terms(term, unit)?.as_fraction() {
                    return Ok(Some((index, ratio.clone())));
                }
            }
        }
        Ok(None)
    }

    /// Other spellings are sought only in short sums, and not while a power is being expanded.
    fn may_be_twins(&self, a: &Term, b: &Term, terms: usize) -> bool {
        let mut factors = a.factors.iter().chain(&b.factors);
        self.is_symbolic(a) && self.is_symbolic(b)
            || terms <= MOST_RELATED
                && self.depth == 0
                && !(a.factors.is_empty() || b.factors.is_empty())
                && factors.any(|factor| self.has_other_spellings(factor))
    }

    fn is_symbolic(&self, term: &Term) -> bool {
        term.factors.iter().any(|factor| match (&self.items[factor.atom], &factor.exponent) {
            (Item::Sum(_), _) => false,
            (Item::Integer(_), Exponent::Rational(e)) => e.small_floor() != Some(0),
            _ => true,
        })
    }

    pub(crate) fn mul(&mut self, a: Real, b: Real) -> Result<Real, Limit> {
        if let (Some(a), Some(b)) = (a.as_fraction(), b.as_fraction()) {
            return Ok(a.mul(b, &mut self.work)?.into());
        }
        let (short, mut long) = if a.0.len() <= b.0.len() { (a, b) } else { (b, a) };
        if let Some(cancelling) = self.as_divisor_in(&long, &short)? {
            long = cancelling;
        } else if short.0.len() > 1 && short.0.len() * long.0.len() > MAX_TERMS {
            long = match self.sign(&long)? {
                Ordering::Equal => Real::default(),
                Ordering::Greater => Real(vec![self.atom(Item::Sum(long))?]),
                Ordering::Less => Real(vec![self.atom(Item::Sum(long.negated()))?]).negated(),
            };
        }
        let mut total = Real::default();
        for x in &short.0 {
            for y in &long.0 {
                let product = self.multiply_terms(x.clone(), y)?;
                total = self.add(total, product)?;
            }
        }
        Ok(total)
    }

    /// If `other` is one term that divides by a multiple of `sum`, writes `sum` with that atom, so
    /// that the two cancel.
    fn as_divisor_in(&mut self, sum: &Real, other: &Real) -> Result<Option<Real>, Limit> {
        let ([first, _, ..], [only]) = (&sum.0[..], &other.0[..]) else { return Ok(None) };
        for factor in &only.factors {
            let (Item::Sum(divisor), Exponent::Rational(e)) =
                (&self.items[factor.atom], &factor.exponent)
            else {
                continue;
            };
            if e.sign() == Ordering::Greater || divisor.0.len() != sum.0.len() {
                continue;
            }
            let divisor = divisor.clone();
            for term in &divisor.0 {
                let mut ratio = self.divide_terms(first, term.clone())?;
                if ratio.0.len() == 1
                    && self.nested(|cx| cx.mul(ratio.clone(), divisor.clone()))? == *sum
                {
                    let atom = self.atom(Item::Sum(divisor))?;
                    self.merge_factors(&mut ratio.0[0], &atom.factors)?;
                    return Ok(Some(ratio));
                }
            }
        }
        Ok(None)
    }

    /// A positive base to any exponent.
    pub(crate) fn pow(&mut self, base: Real, exponent: &Real) -> Result<Real, Limit> {
        let base = self.single_term(base)?;
        let exponent = self.exponent(exponent.clone())?;
        let power = self.raise(base, &exponent)?;
        self.settle(power)
    }

    /// The coefficient must be positive unless the exponent is an integer that is written out.
    pub(crate) fn raise(&mut self, mut term: Term, exponent: &Exponent) -> Result<Term, Limit> {
        let written = match exponent {
            Exponent::Rational(e) => e.to_i64().filter(|e| {
                e.abs() == 1
                    || term.coefficient.bits().saturating_mul(e.unsigned_abs()) <= WRITTEN_BITS
            }),
            Exponent::Other(_) => None,
        };
        if let Some(integer) = written {
            term.coefficient = term.coefficient.pow(integer);
        } else {
            let (numerator, denominator) =
                std::mem::replace(&mut term.coefficient, Fraction::ONE).parts();
            for (part, sign) in [(numerator, 1), (denominator, -1)] {
                for (integer, count) in factor(part, &mut self.work)? {
                    let atom = self.intern(Item::Integer(integer))?;
                    let exponent = Exponent::Rational((count * sign).into());
                    self.merge_factors(&mut term, &[Factor { atom, exponent }])?;
                }
            }
        }
        for factor in &mut term.factors {
            factor.exponent = self.combine(&factor.exponent, exponent, Fraction::mul, Self::mul)?;
        }
        Ok(term)
    }

    fn multiply_terms(&mut self, mut a: Term, b: &Term) -> Result<Real, Limit> {
        a.coefficient = a.coefficient.mul(&b.coefficient, &mut self.work)?;
        self.merge_factors(&mut a, &b.factors)?;
        self.settle(a)
    }

    fn divide_terms(&mut self, a: &Term, b: Term) -> Result<Real, Limit> {
        let inverse = self.raise(b, &Exponent::Rational((-1).into()))?;
        self.nested(|cx| cx.multiply_terms(inverse, a))
    }

    pub(crate) fn merge_factors(
        &mut self,
        term: &mut Term,
        factors: &[Factor],
    ) -> Result<(), Limit> {
        self.work.spend(100 + 60 * (term.factors.len() + factors.len()) as u64)?;
        for factor in factors {
            match term.factors.binary_search_by_key(&factor.atom, |known| known.atom) {
                Err(index) => term.factors.insert(index, factor.clone()),
                Ok(index) => {
                    let known = &mut term.factors[index].exponent;
                    *known = self.combine(known, &factor.exponent, Fraction::add, Self::add)?;
                }
            }
        }
        Ok(())
    }

    /// One operation on two exponents, given for fractions and for forms.
    pub(crate) fn combine(
        &mut self,
        a: &Exponent,
        b: &Exponent,
        on_fractions: fn(&Fraction, &Fraction, &mut crate::work::Work) -> Result<Fraction, Limit>,
        on_forms: fn(&mut Self, Real, Real) -> Result<Real, Limit>,
    ) -> Result<Exponent, Limit> {
        if let (Exponent::Rational(a), Exponent::Rational(b)) = (a, b) {
            return Ok(Exponent::Rational(on_fractions(a, b, &mut self.work)?));
        }
        let (a, b) = (self.exponent_value(a), self.exponent_value(b));
        let result = self.nested(|cx| on_forms(cx, a, b))?;
        self.exponent(result)
    }

    fn exponent(&mut self, real: Real) -> Result<Exponent, Limit> {
        if let Some(fraction) = self.nested(|cx| Ok(cx.recognise(&real)))? {
            return Ok(Exponent::Rational(fraction));
        }
        let natural =
            self.is_plainly_integer(&real) && real.plain_sign() == Some(Ordering::Greater);
        Ok(Exponent::Other(self.intern(Item::Exponent { real, natural })?))
    }

    pub(crate) fn exponent_value(&self, exponent: &Exponent) -> Real {
        match exponent {
            Exponent::Rational(fraction) => fraction.clone().into(),
            Exponent::Other(id) => self.items[*id].inner().cloned().unwrap_or_default(),
        }
    }

    /// Every cycle of calls in the algebra passes through here, which keeps the stack shallow.
    pub(crate) fn nested<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        if self.depth >= MAX_DEPTH {
            return Err(Limit::Work);
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }
}
