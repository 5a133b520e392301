//! Decides the value of an answer. Equal, different and undefined are proofs; no tolerance is
//! used anywhere. What cannot be proved within a fixed amount of work is undecided, so a result is
//! the same on every machine.
//!
//! ```
//! use std::cmp::Ordering;
//! use tchisla_expr::{Rules, Target};
//! use tchisla_parse::Answer;
//!
//! let value = |text| {
//!     let answer = Answer::parse(text, &Rules::default()).unwrap();
//!     tchisla_exact::evaluate(&answer.first().expr).unwrap()
//! };
//! let four = Target::from_integer(4.into());
//! assert_eq!(value("√(7+√48)+√(7-√48)").compare(&four), Ok(Ordering::Equal));
//! assert_eq!(value("4+4^-(4^4)").compare(&four), Ok(Ordering::Greater));
//! assert_eq!(value("√8+√8").describe().to_string(), "4√2 ≈ 5.65685424949");
//! ```

mod algebra;
mod bound;
mod decide;
mod describe;
mod enclose;
mod error;
mod factor;
mod form;
mod fraction;
mod interval;
mod operators;
mod relate;
mod separation;
mod settle;
#[cfg(test)]
mod tests;
mod work;

use std::cmp::Ordering;

use tchisla_expr::{Expr, Target};

pub use describe::Description;
pub use error::{Limit, NoValue, Undefined};
use form::{Context, Real};
use fraction::Fraction;

/// The exact value of an answer.
#[derive(Debug)]
pub struct Value {
    context: Context,
    real: Real,
}

/// Works out an answer's value, proving on the way that every part of it has one.
pub fn evaluate(expr: &Expr) -> Result<Value, NoValue> {
    let mut context = Context::default();
    let real = context.evaluate(expr, |_| {})?;
    Ok(Value { context, real })
}

/// Whether the answer is proved to equal the target.
pub fn proves(expr: &Expr, target: &Target) -> bool {
    evaluate(expr).is_ok_and(|mut value| value.compare(target) == Ok(Ordering::Equal))
}

/// The value of every part of an answer, in the order of [`Expr::nodes`].
pub fn describe_parts(expr: &Expr) -> Result<Vec<Description>, NoValue> {
    let (mut context, mut parts) = (Context::default(), Vec::new());
    context.evaluate(expr, |part| parts.push(part.clone()))?;
    context.work.renew();
    Ok(parts.iter().map(|part| context.describe(part)).collect())
}

impl Value {
    /// Proves the value less than, equal to or greater than the target.
    pub fn compare(&mut self, target: &Target) -> Result<Ordering, Limit> {
        let difference = self.minus(target)?;
        self.context.sign(&difference)
    }

    /// The value in words for a person.
    pub fn describe(&mut self) -> Description {
        self.context.work.renew();
        self.context.describe(&self.real)
    }

    /// How far the value lies from the target.
    pub fn distance(&mut self, target: &Target) -> Result<Description, Limit> {
        let difference = self.minus(target)?;
        let below = self.context.sign(&difference)? == Ordering::Less;
        Ok(self.context.describe(&if below { difference.negated() } else { difference }))
    }

    fn minus(&mut self, target: &Target) -> Result<Real, Limit> {
        self.context.work.renew();
        self.context.add(self.real.clone(), Real::from(Fraction::from(target)).negated())
    }
}
