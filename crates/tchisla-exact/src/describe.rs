//! Values in words for a person: `4√2 ≈ 5.65685424949`.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use crate::bound::Bound;
use crate::decide::precisions;
use crate::form::{Context, Exponent, Factor, Item, Real, Term};
use crate::fraction::Fraction;

/// The longest exact form that is written, in bytes.
const MAX_LENGTH: usize = 4000;
const MAX_NESTING: usize = 12;
/// The longest exact form that [`Description::brief`] keeps, in characters.
const BRIEF_LENGTH: usize = 60;

/// A value as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    /// The exact value, itself a readable answer, unless it is too long to write.
    pub exact: Option<String>,
    /// `≈ 1.41421356237`, or a bound such as `> 1e300000000000`. Short integers need none.
    pub estimate: Option<String>,
}

impl Description {
    /// The exact value if that is short, else the estimate.
    pub fn brief(&self) -> &str {
        let short = self.exact.as_deref().filter(|exact| exact.chars().count() <= BRIEF_LENGTH);
        short.or(self.estimate.as_deref()).unwrap_or("too large to write")
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.exact, &self.estimate) {
            (Some(exact), Some(estimate)) => write!(f, "{exact} {estimate}"),
            (Some(exact), None) => f.write_str(exact),
            _ => f.write_str(self.brief()),
        }
    }
}

impl Context {
    pub(crate) fn describe(&mut self, real: &Real) -> Description {
        if let Some(integer) = real.as_fraction().and_then(Fraction::to_i64) {
            return Description { exact: Some(integer.to_string()), estimate: None };
        }
        // First, because a hard proof below may use up the work.
        let estimate = self.estimate(real);
        let real = self.recognise(real).map_or_else(|| real.clone(), Real::from);
        let is_short_integer = real.as_fraction().and_then(Fraction::to_i64).is_some();
        Description {
            exact: self.write(&real, 0),
            estimate: estimate.filter(|_| !is_short_integer),
        }
    }

    fn estimate(&mut self, real: &Real) -> Option<String> {
        let mut rough = None;
        for precision in precisions(4096) {
            let Ok(interval) = self.enclose(real, precision) else { break };
            let Some(sign) = interval.sign() else { continue };
            let (near, side) =
                if sign.is_gt() { (&interval.low, '>') } else { (&interval.high, '<') };
            if interval.width() < near.magnitude() - 44 {
                return Some(format!("≈ {}", decimal(near)));
            }
            if rough.replace(format!("{side} {}", power_of_ten_within(near))).is_some() {
                break;
            }
        }
        rough
    }

    fn write(&self, real: &Real, nesting: usize) -> Option<String> {
        if nesting > MAX_NESTING {
            return None;
        }
        let mut terms: Vec<&Term> = real.0.iter().collect();
        terms.sort_by_key(|term| term.coefficient.sign().is_lt());
        let mut text = String::new();
        for term in terms {
            if term.coefficient.sign().is_lt() {
                text.push('-');
            } else if !text.is_empty() {
                text.push('+');
            }
            text += &self.write_term(term, nesting)?;
            if text.len() > MAX_LENGTH {
                return None;
            }
        }
        Some(if text.is_empty() { "0".into() } else { text })
    }

    fn write_term(&self, term: &Term, nesting: usize) -> Option<String> {
        if term.coefficient.bits() > 4 * MAX_LENGTH as u64 {
            return None;
        }
        let (numerator, denominator) = term.coefficient.clone().abs().parts();
        let (radical, others) = self.gather_radicals(&term.factors);
        let mut above: Vec<String> = radical.into_iter().collect();
        let mut below: Vec<String> =
            Vec::from_iter((!denominator.is_one()).then(|| denominator.to_string()));
        for factor in others {
            let exponent = self.exponent_value(&factor.exponent);
            let (side, exponent) = match exponent.plain_sign() {
                Some(sign) if sign.is_lt() => (&mut below, exponent.negated()),
                _ => (&mut above, exponent),
            };
            let base = match &self.items[factor.atom] {
                Item::Integer(n) => n.to_string(),
                Item::Factorial(n) => format!("({}!)", bracketed(self.write(n, nesting + 1)?)),
                other => format!("({})", self.write(other.inner()?, nesting + 1)?),
            };
            side.push(self.write_power(base, &exponent, nesting)?);
            if side.iter().map(String::len).sum::<usize>() > MAX_LENGTH {
                return None;
            }
        }
        let mut text = above.join("*");
        if !numerator.is_one() || text.is_empty() {
            let times = if text.is_empty() || text.starts_with('√') { "" } else { "*" };
            text = format!("{numerator}{times}{text}");
        }
        Some(match &below[..] {
            [] => text,
            [only] => format!("{text}/{only}"),
            _ => format!("{text}/({})", below.join("*")),
        })
    }

    /// Writes roots of integers as one root, √2·√3 as √6, and hands back the other factors.
    fn gather_radicals<'a>(&self, factors: &'a [Factor]) -> (Option<String>, Vec<&'a Factor>) {
        let (mut radicand, mut degree, mut others) = (BigInt::one(), 1, Vec::new());
        for factor in factors {
            match (&self.items[factor.atom], &factor.exponent) {
                (Item::Integer(n), &Exponent::Rational(Fraction::Small(p @ 1.., q)))
                    if p < q && q <= 16 && degree.lcm(&q) <= 16 =>
                {
                    let common = degree.lcm(&q);
                    radicand =
                        radicand.pow((common / degree) as u32) * n.pow((p * common / q) as u32);
                    degree = common;
                }
                _ => others.push(factor),
            }
        }
        let root = Fraction::Small(1, degree).into();
        ((degree > 1).then(|| self.write_power(radicand.to_string(), &root, 0)).flatten(), others)
    }

    fn write_power(&self, base: String, exponent: &Real, nesting: usize) -> Option<String> {
        Some(match exponent.as_fraction() {
            Some(&Fraction::Small(1, 1)) if base.ends_with("!)") && is_of_a_number(&base) => {
                base[1..base.len() - 1].to_owned()
            }
            Some(&Fraction::Small(1, q @ (1 | 2 | 4 | 8 | 16))) => {
                "√".repeat(q.ilog2() as usize) + &base
            }
            _ => format!("{base}^{}", bracketed(self.write(exponent, nesting + 1)?)),
        })
    }
}

/// Whether a bracketed factorial is that of a plain number, and can do without its brackets.
fn is_of_a_number(base: &str) -> bool {
    base.trim_matches(['(', '!', ')']).bytes().all(|byte| byte.is_ascii_digit())
}

fn bracketed(text: String) -> String {
    let is_plain = text.trim_start_matches('√').bytes().all(|byte| byte.is_ascii_digit());
    if is_plain { text } else { format!("({text})") }
}

fn log10(bound: &Bound) -> f64 {
    bound.leading().abs().log10() + bound.magnitude() as f64 * std::f64::consts::LOG10_2
}

/// A power of ten of the same sign as `bound`, and safely nearer to zero.
fn power_of_ten_within(bound: &Bound) -> String {
    format!("{}1e{}", if bound.sign().is_lt() { "-" } else { "" }, (log10(bound) - 0.01).floor())
}

/// Twelve significant digits, or four outside the range of a float.
fn decimal(bound: &Bound) -> String {
    if bound.magnitude().abs() > 1000 {
        let exponent = log10(bound).floor();
        let mantissa = 10f64.powf(log10(bound) - exponent).copysign(bound.leading());
        return format!("{mantissa:.3}e{exponent}");
    }
    let value = bound.leading() * 2f64.powi(bound.magnitude() as i32);
    let rounded: f64 = format!("{value:.11e}").parse().unwrap_or(value);
    if (1e-5..1e12).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:e}") }
}
