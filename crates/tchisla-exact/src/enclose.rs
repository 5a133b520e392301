//! An interval around any form.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::Limit;
use crate::form::{Context, Exponent, Factor, Id, Item, Real, Term};
use crate::fraction::Fraction;
use crate::interval::{Arithmetic, Interval};

/// The precision of a first look, in bits.
pub(crate) const COARSE: u64 = 64;

impl Context {
    pub(crate) fn enclose(&mut self, real: &Real, precision: u64) -> Result<Interval, Limit> {
        self.work.spend(self.items.len() as u64 * 4)?;
        self.enclosures.resize(self.items.len(), None);
        let is_known =
            |id: Id| matches!(self.enclosures[id], Some((made_at, _)) if made_at == precision);
        let stale = self.reach(real, is_known);
        let math = Arithmetic { precision, work: &mut self.work };
        let mut encloser = Encloser { items: &self.items, known: &mut self.enclosures, math };
        for id in stale {
            encloser.known[id] = Some((precision, encloser.item(id)?));
        }
        encloser.sum(real)
    }
}

struct Encloser<'a> {
    items: &'a [Item],
    known: &'a mut [Option<(u64, Interval)>],
    math: Arithmetic<'a>,
}

impl Encloser<'_> {
    /// For a factorial this is the interval of its argument.
    fn item(&mut self, id: Id) -> Result<Interval, Limit> {
        match &self.items[id] {
            Item::Integer(n) => self.math.integer(n),
            Item::Sum(real) | Item::Factorial(real) => Ok(self.sum(real)?.positive()),
            Item::Exponent { real, .. } => self.sum(real),
        }
    }

    fn known(&self, id: Id) -> Result<Interval, Limit> {
        self.known[id].as_ref().map(|(_, interval)| interval.clone()).ok_or(Limit::Work)
    }

    fn sum(&mut self, real: &Real) -> Result<Interval, Limit> {
        real.0.iter().try_fold(self.math.integer(&BigInt::ZERO)?, |sum, term| {
            let term = self.term(term)?;
            self.math.add(&sum, &term)
        })
    }

    /// Factors that can't be computed directly are summed as logarithms, where huge ones can
    /// still cancel.
    fn term(&mut self, term: &Term) -> Result<Interval, Limit> {
        let mut product = self.math.fraction(&term.coefficient)?;
        let mut logarithm: Option<Interval> = None;
        for factor in &term.factors {
            if let Some(power) = self.power(factor)? {
                product = self.math.mul(&power, &product)?;
            } else {
                let ln = self.ln_power(factor)?;
                logarithm = Some(logarithm.map_or(Ok(ln.clone()), |sum| self.math.add(&sum, &ln))?);
            }
        }
        let Some(logarithm) = logarithm else { return Ok(product) };
        let rest = self.math.exp(&logarithm)?;
        self.math.mul(&rest, &product)
    }

    fn power(&mut self, factor: &Factor) -> Result<Option<Interval>, Limit> {
        let Exponent::Rational(Fraction::Small(numerator, denominator)) = factor.exponent else {
            return Ok(None);
        };
        let square_roots = denominator.trailing_zeros();
        let odd_degree = denominator >> square_roots;
        if odd_degree > 32 || numerator.abs() / denominator > 1 << 20 {
            return Ok(None);
        }
        let mut base = match &self.items[factor.atom] {
            Item::Factorial(n) => {
                // Stirling's bounds are loose but cost little, so they serve for the first look.
                let n = n.as_fraction().and_then(Fraction::to_i64).and_then(|n| n.to_u64());
                let limit = if self.math.precision > COARSE { 50_000 } else { 1000 };
                let Some(n) = n.filter(|&n| n <= limit) else { return Ok(None) };
                self.math.factorial(n)?
            }
            _ => self.known(factor.atom)?,
        };
        for _ in 0..square_roots {
            base = self.math.root(&base, 2)?;
        }
        if odd_degree > 1 {
            base = self.math.root(&base, odd_degree as u32)?;
        }
        let power = self.math.pow(&base, numerator.unsigned_abs())?;
        Ok(Some(if numerator < 0 { self.math.recip(&power)? } else { power }))
    }

    fn ln_power(&mut self, factor: &Factor) -> Result<Interval, Limit> {
        let atom = self.known(factor.atom)?;
        let ln = match self.items[factor.atom] {
            Item::Factorial(_) => self.math.ln_factorial(&atom)?,
            _ => self.math.ln(&atom)?,
        };
        let exponent = match &factor.exponent {
            Exponent::Rational(fraction) => self.math.fraction(fraction)?,
            Exponent::Other(id) => self.known(*id)?,
        };
        self.math.mul(&exponent, &ln)
    }
}
