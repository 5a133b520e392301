//! The proofs: a form's sign, and whether it is an integer.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::Limit;
use crate::enclose::COARSE;
use crate::form::{Context, Factor, Item, Real, Term};
use crate::fraction::Fraction;

/// Where no separation bound can prove equality, a difference is sought only this deep.
const SEARCH_BITS: u64 = 4096;
const MAX_BITS: u64 = 1 << 16;

pub(crate) enum Wholeness {
    Integer(Fraction),
    /// An integer too large to write out.
    Huge {
        odd: bool,
    },
    Not,
}

/// Rising precisions, up to `limit`.
pub(crate) fn precisions(limit: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(COARSE), |&bits| Some(bits * if bits < 1024 { 4 } else { 2 }))
        .take_while(move |&bits| bits <= limit)
}

impl Context {
    /// An interval without zero proves a sign; one inside the separation bound proves zero.
    pub(crate) fn sign(&mut self, real: &Real) -> Result<Ordering, Limit> {
        if let Some(sign) = real.plain_sign() {
            return Ok(sign);
        }
        let mut separation = None;
        for precision in precisions(MAX_BITS) {
            let interval = self.enclose(real, precision)?;
            if let Some(sign) = interval.sign() {
                return Ok(sign);
            }
            if !interval.low.is_finite() && !interval.high.is_finite() && precision > 1024 {
                return Err(Limit::Size);
            }
            match *separation.get_or_insert_with(|| self.separation(real)) {
                Ok(bits) if bits < MAX_BITS && interval.magnitude() <= -(bits as i64) => {
                    return Ok(Ordering::Equal);
                }
                Err(limit) if precision >= SEARCH_BITS => return Err(limit),
                _ => {}
            }
        }
        Err(Limit::Work)
    }

    fn equals(&mut self, real: &Real, fraction: &Fraction) -> Result<bool, Limit> {
        let difference = self.add(real.clone(), fraction.clone().negated().into())?;
        Ok(self.sign(&difference)?.is_eq())
    }

    /// An interval narrower than 1 holds at most one integer, and the zero test does the rest.
    pub(crate) fn wholeness(&mut self, real: &Real) -> Result<Wholeness, Limit> {
        if let Some(fraction) = real.as_fraction() {
            let whole = fraction.is_integer();
            return Ok(if whole { Wholeness::Integer(fraction.clone()) } else { Wholeness::Not });
        }
        for precision in precisions(MAX_BITS) {
            let interval = self.enclose(real, precision)?;
            let least_size =
                interval.sign().map(|_| interval.low.magnitude().min(interval.high.magnitude()));
            if least_size > Some(64) && self.is_plainly_integer(real) {
                return Ok(Wholeness::Huge { odd: self.is_odd(real) });
            }
            if least_size > Some(MAX_BITS as i64) {
                break;
            }
            if interval.width() < 0 && interval.magnitude() <= MAX_BITS as i64 {
                let candidate = Fraction::from(interval.high.floor());
                let whole = self.equals(real, &candidate)?;
                return Ok(if whole { Wholeness::Integer(candidate) } else { Wholeness::Not });
            }
        }
        Err(Limit::Size)
    }

    /// The parity of a form that is plainly an integer. Symbolic factorials are even.
    fn is_odd(&self, real: &Real) -> bool {
        let odd_base =
            |factor: &Factor| matches!(&self.items[factor.atom], Item::Integer(n) if n.is_odd());
        let odd_term =
            |term: &&Term| term.coefficient.is_odd() && term.factors.iter().all(odd_base);
        real.0.iter().filter(odd_term).count() % 2 == 1
    }

    /// The fraction that a form is proved to equal, if one is plain to see or easy to guess.
    /// `None` proves nothing.
    pub(crate) fn recognise(&mut self, real: &Real) -> Option<Fraction> {
        if let Some(fraction) = real.as_fraction() {
            return Some(fraction.clone());
        }
        let could_hide_one = |factor: &Factor| match &self.items[factor.atom] {
            Item::Integer(n) => n.bits() > 10,
            _ => true,
        };
        if !real.factors().any(could_hide_one) {
            return None;
        }
        let interval = self.enclose(real, 256).ok()?;
        if interval.width() > -160 || interval.magnitude() > 128 {
            return None;
        }
        let guess =
            simple_fraction_near(interval.high.scaled(160).floor(), BigInt::one() << 160u8)?;
        self.equals(real, &guess).ok()?.then_some(guess)
    }
}

/// The convergent of `n/d` with a small denominator that comes just before a huge quotient.
fn simple_fraction_near(mut n: BigInt, mut d: BigInt) -> Option<Fraction> {
    let (mut before, mut last) = ((BigInt::zero(), BigInt::one()), (BigInt::one(), BigInt::zero()));
    while last.1.bits() <= 48 {
        let (quotient, remainder) = n.div_mod_floor(&d);
        let next = (&quotient * &last.0 + &before.0, &quotient * &last.1 + &before.1);
        (before, last) = (last, next);
        if remainder.bits() + 48 < d.bits() || remainder.is_zero() {
            return Some(Fraction::from_parts(last.0, last.1));
        }
        (n, d) = (d, remainder);
    }
    None
}
