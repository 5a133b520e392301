//! Atoms that look different but share a factor, and are rewritten so that it can cancel.

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};

use crate::Limit;
use crate::factor::{TRIAL_LIMIT, product};
use crate::form::{Context, Exponent, Factor, Item, Real, Term};
use crate::fraction::{Fraction, common_divisor};

/// Two symbolic factorials are related while their arguments lie this close.
const FACTORIAL_REACH: i64 = 500;
/// The same for arguments too large to write out, where each step between them is a sum.
const SYMBOLIC_REACH: i64 = 16;
/// Among more terms or factors than this, trying every pair would use up the work.
pub(crate) const MOST_RELATED: usize = 8;

impl Context {
    pub(crate) fn relate_factors(&mut self, term: &mut Term) -> Result<(), Limit> {
        self.relate_factorials(term)?;
        while self.lower_symbolic_factorial(term)? {}
        self.write_out_factorial(term)?;
        while self.split_common_divisor(term)? {}
        Ok(())
    }

    /// Whether other atoms can spell this one: it is an integer that may have large prime factors,
    /// or a factorial near those that are written out.
    pub(crate) fn has_other_spellings(&self, factor: &Factor) -> bool {
        let may_be_composite = |n: &BigInt| n.to_u64().is_none_or(|n| n > TRIAL_LIMIT.pow(2));
        self.large_integer(factor).is_some_and(may_be_composite)
            || self.modest_factorial(factor).is_some()
    }

    /// A positive value as one term. A sum becomes a multiple of an earlier sum's atom where that
    /// can be, so that √(4x+4) is 2√(x+1).
    pub(crate) fn single_term(&mut self, value: Real) -> Result<Term, Limit> {
        let sum = match <[Term; 1]>::try_from(value.0) {
            Ok([term]) => return Ok(term),
            Err(terms) => Real(terms),
        };
        for id in 0..self.items.len() {
            let Item::Sum(known) = &self.items[id] else { continue };
            if known.0.iter().map(|term| &term.factors).ne(sum.0.iter().map(|term| &term.factors)) {
                continue;
            }
            let ratios = sum.0.iter().zip(&known.0);
            let ratios =
                ratios.map(|(a, b)| a.coefficient.mul(&b.coefficient.recip(), &mut self.work));
            let mut ratios = ratios.collect::<Result<Vec<_>, _>>()?;
            ratios.dedup();
            if let Ok([coefficient]) = <[Fraction; 1]>::try_from(ratios) {
                return Ok(Term { coefficient, ..self.atom(Item::Sum(known.clone()))? });
            }
        }
        self.atom(Item::Sum(sum))
    }

    /// Rewrites (n+k)! as n!·(n+1)···(n+k) where the term also holds n!.
    fn relate_factorials(&mut self, term: &mut Term) -> Result<(), Limit> {
        let argument = |factor: &Factor| match &self.items[factor.atom] {
            Item::Factorial(n) => Some((n.as_fraction()?.parts().0, factor.clone())),
            _ => None,
        };
        let mut factorials: Vec<_> = term.factors.iter().filter_map(argument).collect();
        factorials.sort();
        let mut factorials = factorials.into_iter();
        let Some(mut base) = factorials.next() else { return Ok(()) };
        for (n, factor) in factorials {
            let Ok(gap @ ..=FACTORIAL_REACH) = i64::try_from(&n - &base.0) else {
                base = (n, factor);
                continue;
            };
            let coefficient =
                product(&(&base.0 + 1), 1, gap.unsigned_abs(), &mut self.work)?.into();
            let factors = vec![Factor { exponent: Exponent::Rational(Fraction::ONE), ..base.1 }];
            self.replace(term, &factor, Term { coefficient, factors })?;
        }
        Ok(())
    }

    /// Does the same for one pair of factorials whose arguments are symbolic, and says whether it
    /// did. The arguments are positive, so each of n+1, …, n+k can be an atom.
    fn lower_symbolic_factorial(&mut self, term: &mut Term) -> Result<bool, Limit> {
        let argument = |factor: &Factor| match &self.items[factor.atom] {
            Item::Factorial(n) if n.as_fraction().is_none() => Some((n.clone(), factor.clone())),
            _ => None,
        };
        let symbolic: Vec<_> =
            term.factors.iter().filter_map(argument).take(MOST_RELATED).collect();
        for (top, factor) in &symbolic {
            for (n, _) in symbolic.iter().filter(|(_, other)| other.atom != factor.atom) {
                let gap = self.nested(|cx| cx.add(top.clone(), n.clone().negated()))?;
                let Some(gap @ 0..=SYMBOLIC_REACH) = gap.as_fraction().and_then(Fraction::to_i64)
                else {
                    continue;
                };
                let mut product = self.atom(Item::Factorial(n.clone()))?;
                for step in 1..=gap {
                    let next = self.add(n.clone(), step.into())?;
                    let next = self.single_term(next)?;
                    product.coefficient =
                        product.coefficient.mul(&next.coefficient, &mut self.work)?;
                    self.merge_factors(&mut product, &next.factors)?;
                }
                self.replace(term, factor, product)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Writes out a modest factorial where the rest of the term is of like size, as it is when that
    /// holds a smaller factorial which was written out from the start.
    fn write_out_factorial(&mut self, term: &mut Term) -> Result<(), Limit> {
        let modest = |factor: &Factor| Some((self.modest_factorial(factor)?, factor.clone()));
        let Some((n, factor)) = term.factors.iter().find_map(modest) else { return Ok(()) };
        let size = |factor: &Factor, bits: u64| match factor.exponent {
            Exponent::Rational(Fraction::Small(p, q)) => bits as f64 * p.abs() as f64 / q as f64,
            _ => f64::NAN,
        };
        let powers = term.factors.iter().map(|factor| match &self.items[factor.atom] {
            Item::Integer(base) => size(factor, base.bits()),
            _ => 0.0,
        });
        // A modest n! has at least 7n bits, and its neighbours that are written out have over 3n.
        if term.coefficient.bits() as f64 + powers.sum::<f64>() > size(&factor, 3 * n) {
            let written = product(&BigInt::one(), 1, n, &mut self.work)?;
            self.replace(term, &factor, Term { coefficient: written.into(), factors: Vec::new() })?;
        }
        Ok(())
    }

    /// Finds two large integers of the term that have a common divisor, and makes that an atom of
    /// its own. Says whether it did.
    fn split_common_divisor(&mut self, term: &mut Term) -> Result<bool, Limit> {
        let large = |factor: &Factor| Some((self.large_integer(factor)?.clone(), factor.clone()));
        let large: Vec<_> = term.factors.iter().filter_map(large).take(MOST_RELATED).collect();
        for (index, first) in large.iter().enumerate() {
            for second in &large[..index] {
                let divisor = common_divisor(&first.0, &second.0, &mut self.work)?;
                if divisor.is_one() {
                    continue;
                }
                // They differ, so one at least is more than the divisor.
                let (n, factor) = if first.0 == divisor { second } else { first };
                let mut parts = self.atom(Item::Integer(n / &divisor))?;
                let divisor = self.atom(Item::Integer(divisor))?;
                self.merge_factors(&mut parts, &divisor.factors)?;
                self.replace(term, factor, parts)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Puts a term in the place of a factor's atom, which it must equal.
    fn replace(&mut self, term: &mut Term, factor: &Factor, equal: Term) -> Result<(), Limit> {
        let rewritten = self.raise(equal, &factor.exponent)?;
        term.factors.retain(|known| known.atom != factor.atom);
        term.coefficient = term.coefficient.mul(&rewritten.coefficient, &mut self.work)?;
        self.merge_factors(term, &rewritten.factors)
    }

    /// The factor's atom, if it is what was left of an integer once the small primes were out.
    fn large_integer(&self, factor: &Factor) -> Option<&BigInt> {
        let Item::Integer(n) = &self.items[factor.atom] else { return None };
        n.to_u64().is_none_or(|n| n > TRIAL_LIMIT).then_some(n)
    }

    /// The argument of the factor's atom, if that is a factorial with only small primes, or is
    /// near one.
    fn modest_factorial(&self, factor: &Factor) -> Option<u64> {
        let Item::Factorial(n) = &self.items[factor.atom] else { return None };
        n.as_fraction()?.to_i64()?.to_u64().filter(|&n| n <= TRIAL_LIMIT + FACTORIAL_REACH as u64)
    }
}
