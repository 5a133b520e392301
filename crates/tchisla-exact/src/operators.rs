//! What each operator means, and where it is defined.

use std::cmp::Ordering::{Equal, Greater, Less};

use num_bigint::BigInt;
use tchisla_expr::{BinaryOp, Expr, Shape, UnaryOp};

use crate::decide::Wholeness;
use crate::factor::product;
use crate::form::{Context, Item, Real};
use crate::fraction::Fraction;
use crate::{Limit, NoValue, Undefined};

/// Factorials up to this one are written out; larger ones stay symbolic.
const WRITTEN_FACTORIAL: i64 = 500;

enum Failure {
    Undefined(Undefined),
    Undecided(Limit),
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Undecided(limit)
    }
}

impl From<Undefined> for Failure {
    fn from(cause: Undefined) -> Self {
        Self::Undefined(cause)
    }
}

impl Context {
    /// Evaluates a tree, showing each part's value to `observe` in postfix order.
    pub(crate) fn evaluate(
        &mut self,
        expr: &Expr,
        mut observe: impl FnMut(&Real),
    ) -> Result<Real, NoValue> {
        let mut nodes = 0..;
        expr.fold(|shape| {
            let node = nodes.next().unwrap_or_default();
            let result = match shape {
                Shape::Number(literal) => Ok(literal
                    .to_i64()
                    .map_or_else(|| Fraction::from(&literal.value()).into(), Real::from)),
                Shape::Unary(op, operand) => self.unary(op, operand?),
                // A proof that one side is undefined stands whatever the other side is.
                Shape::Binary(_, Err(NoValue::Undecided(_)), Err(right)) => return Err(right),
                Shape::Binary(op, left, right) => self.binary(op, left?, right?),
            };
            result.inspect(&mut observe).map_err(|failure| match failure {
                Failure::Undefined(cause) => NoValue::Undefined { cause, node },
                Failure::Undecided(limit) => NoValue::Undecided(limit),
            })
        })
    }

    fn unary(&mut self, op: UnaryOp, x: Real) -> Result<Real, Failure> {
        match op {
            UnaryOp::Neg => Ok(x.negated()),
            UnaryOp::Sqrt => self.root(x, Fraction::HALF.into()),
            UnaryOp::Percent => Ok(self.mul(x, Fraction::Small(1, 100).into())?),
            UnaryOp::Square => self.power(x, 2.into()),
            UnaryOp::Factorial => {
                let (n, _) = self.natural(x, Undefined::Factorial)?;
                Ok(self.factorial(n)?)
            }
            UnaryOp::Gamma => {
                let lowered = self.add(x, (-1).into())?;
                let (n, _) = self.natural(lowered, Undefined::Gamma)?;
                Ok(self.factorial(n)?)
            }
            UnaryOp::DoubleFactorial => {
                let (n, odd) = self.natural(x, Undefined::Factorial)?;
                self.double_factorial(n, odd)
            }
        }
    }

    fn binary(&mut self, op: BinaryOp, a: Real, b: Real) -> Result<Real, Failure> {
        match op {
            BinaryOp::Add => Ok(self.add(a, b)?),
            BinaryOp::Sub => Ok(self.add(a, b.negated())?),
            BinaryOp::Mul => Ok(self.mul(a, b)?),
            BinaryOp::Div => {
                let inverse = self.recip(b, Undefined::DivisionByZero)?;
                Ok(self.mul(a, inverse)?)
            }
            BinaryOp::Pow => self.power(a, b),
            BinaryOp::Root => {
                let exponent = self.recip(a, Undefined::ZeroDegree)?;
                self.root(b, exponent)
            }
        }
    }

    fn recip(&mut self, x: Real, at_zero: Undefined) -> Result<Real, Failure> {
        let sign = self.sign(&x)?;
        match (sign, x.as_fraction()) {
            (Equal, _) => Err(at_zero.into()),
            (_, Some(fraction)) => Ok(fraction.recip().into()),
            (Greater, None) => Ok(self.pow(x, &(-1).into())?),
            (Less, None) => Ok(self.pow(x.negated(), &(-1).into())?.negated()),
        }
    }

    fn root(&mut self, radicand: Real, exponent: Real) -> Result<Real, Failure> {
        match self.sign(&radicand)? {
            Less => Err(Undefined::NegativeRadicand.into()),
            Equal => self.power(Real::default(), exponent),
            Greater => Ok(self.pow(radicand, &exponent)?),
        }
    }

    fn power(&mut self, base: Real, exponent: Real) -> Result<Real, Failure> {
        match self.sign(&base)? {
            Greater => Ok(self.pow(base, &exponent)?),
            Equal => match self.sign(&exponent)? {
                Greater => Ok(Real::default()),
                Equal => Err(Undefined::ZeroToZero.into()),
                Less => Err(Undefined::DivisionByZero.into()),
            },
            Less => {
                let (exponent, odd) = self.integer(exponent, Undefined::NegativeBase)?;
                let size = self.pow(base.negated(), &exponent)?;
                Ok(if odd { size.negated() } else { size })
            }
        }
    }

    /// Proves a value an integer, and gives its plainest form and whether it is odd.
    fn integer(&mut self, x: Real, otherwise: Undefined) -> Result<(Real, bool), Failure> {
        match self.wholeness(&x)? {
            Wholeness::Integer(n) => Ok((n.clone().into(), n.is_odd())),
            Wholeness::Huge { odd } => Ok((x, odd)),
            Wholeness::Not => Err(otherwise.into()),
        }
    }

    fn natural(&mut self, x: Real, otherwise: Undefined) -> Result<(Real, bool), Failure> {
        if self.sign(&x)? == Less { Err(otherwise.into()) } else { self.integer(x, otherwise) }
    }

    fn factorial(&mut self, n: Real) -> Result<Real, Limit> {
        match n.as_fraction().and_then(Fraction::to_i64) {
            Some(n @ ..=20) => Ok((1..=n).product::<i64>().into()),
            Some(n @ ..=WRITTEN_FACTORIAL) => {
                Ok(Fraction::from(product(&BigInt::from(1), 1, n.unsigned_abs(), &mut self.work)?)
                    .into())
            }
            _ => Ok(Real(vec![self.atom(Item::Factorial(n))?])),
        }
    }

    /// (2k)!! = 2^k·k!, and (2k+1)!! = (2k+1)!/(2k)!!.
    fn double_factorial(&mut self, n: Real, odd: bool) -> Result<Real, Failure> {
        if let Some(n @ ..=WRITTEN_FACTORIAL) = n.as_fraction().and_then(Fraction::to_i64) {
            let (first, count) = (BigInt::from(2 - n % 2), n.unsigned_abs().div_ceil(2));
            return Ok(Fraction::from(product(&first, 2, count, &mut self.work)?).into());
        }
        let even = self.add(n.clone(), (-i64::from(odd)).into())?;
        let k = self.mul(even, Fraction::HALF.into())?;
        let (twos, rest) = (self.pow(2.into(), &k)?, self.factorial(k)?);
        let evens = self.mul(twos, rest)?;
        if !odd {
            return Ok(evens);
        }
        let all = self.factorial(n)?;
        self.binary(BinaryOp::Div, all, evens)
    }
}
