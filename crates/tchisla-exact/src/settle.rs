//! The usual form of a term, in which equal terms mostly look alike.

use crate::Limit;
use crate::algebra::{MAX_TERMS, WRITTEN_BITS};
use crate::factor::strip;
use crate::form::{Context, Exponent, Factor, Item, Real, Term};
use crate::fraction::Fraction;

fn is_worth_expanding(sum: &Real, power: i64) -> bool {
    let stays_small = |term: &Term| term.coefficient.bits() * power.unsigned_abs() <= WRITTEN_BITS;
    sum.0.len() * sum.0.len() <= MAX_TERMS && (power == 1 || sum.0.iter().all(stays_small))
}

impl Context {
    /// Brings a term to its usual form, in which it may be a sum.
    pub(crate) fn settle(&mut self, mut term: Term) -> Result<Real, Limit> {
        self.relate_factors(&mut term)?;
        let mut sums = Vec::new();
        for mut factor in std::mem::take(&mut term.factors) {
            match (&self.items[factor.atom], &factor.exponent) {
                (Item::Integer(_), _) => self.write_out(&mut term.coefficient, &mut factor)?,
                (Item::Sum(sum), &Exponent::Rational(Fraction::Small(count @ 1..=32, 1)))
                    if is_worth_expanding(sum, count) =>
                {
                    sums.extend(std::iter::repeat_n(sum.clone(), count as usize));
                    continue;
                }
                _ => {}
            }
            if factor.exponent != Exponent::Rational(Fraction::ZERO) {
                term.factors.push(factor);
            }
        }
        sums.into_iter()
            .try_fold(Real(vec![term]), |total, sum| self.nested(|cx| cx.mul(total, sum)))
    }

    /// Moves the whole part of a modest power into the coefficient: 2^(5/2) is 4·2^(1/2). A power
    /// that stays symbolic takes its share of the coefficient instead.
    fn write_out(&mut self, coefficient: &mut Fraction, factor: &mut Factor) -> Result<(), Limit> {
        let Item::Integer(base) = &self.items[factor.atom] else { return Ok(()) };
        let base = base.clone();
        let exponent_bits = if let Exponent::Rational(e) = &factor.exponent { e.bits() } else { 0 };
        self.work.spend((exponent_bits + coefficient.bits() * (1 + base.bits() / 64)) / 8)?;
        let whole_part = |exponent: &Exponent| match exponent {
            Exponent::Rational(e) => e
                .small_floor()
                .filter(|whole| whole.unsigned_abs() <= 1 + WRITTEN_BITS / base.bits()),
            Exponent::Other(_) => None,
        };
        if whole_part(&factor.exponent).is_none() {
            let (mut numerator, mut denominator) = coefficient.parts();
            let share = strip(&mut numerator, &base, &mut self.work)?
                - strip(&mut denominator, &base, &mut self.work)?;
            *coefficient = Fraction::from_parts(numerator, denominator);
            self.shift(factor, share)?;
        }
        if let Some(whole) = whole_part(&factor.exponent) {
            *coefficient = coefficient.mul(&Fraction::from(base).pow(whole), &mut self.work)?;
            self.shift(factor, -whole)?;
        }
        Ok(())
    }

    fn shift(&mut self, factor: &mut Factor, by: i64) -> Result<(), Limit> {
        if by != 0 {
            let by = Exponent::Rational(by.into());
            factor.exponent = self.combine(&factor.exponent, &by, Fraction::add, Self::add)?;
        }
        Ok(())
    }
}
