//! An answer's value in long floating point. It proves nothing, and so shares no argument with the
//! evaluator: what cancels to almost nothing it takes for zero.

use num_bigint::BigInt;
use tchisla_expr::{BinaryOp, Expr, Shape, UnaryOp};

use super::{Float, float, magnitude};

const PRECISION: usize = 2560;
/// Values further from 1 than 2 to this power are beyond the oracle.
const RANGE: isize = 500;
/// A sum that cancels more bits than this has too few left to trust.
const MOST_CANCELLED: isize = 1000;
/// A sum that cancels more bits than this is zero.
const ALL_CANCELLED: isize = 1400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NoAnswer {
    Undefined,
    Unsure,
}
use NoAnswer::{Undefined, Unsure};

type Outcome = Result<Float, NoAnswer>;

pub(super) fn value(expr: &Expr) -> Outcome {
    expr.fold(|shape: Shape<'_, Outcome>| {
        let x = match shape {
            Shape::Number(literal) => {
                let value = literal.value();
                float(value.numer(), 0, PRECISION) / float(value.denom(), 0, PRECISION)
            }
            Shape::Unary(op, x) => unary(op, x?)?,
            Shape::Binary(op, a, b) => binary(op, a?, b?)?,
        };
        if x == Float::ZERO || magnitude(&x).abs() <= RANGE { Ok(x) } else { Err(Unsure) }
    })
}

fn number(n: i64) -> Float {
    float(&BigInt::from(n), 0, PRECISION)
}

fn unary(op: UnaryOp, x: Float) -> Outcome {
    let falling_product = |x: &Float, step| match whole(x)? {
        None | Some(..0) => Err(Undefined),
        Some(200..) => Err(Unsure),
        Some(n) => Ok((1..=n).rev().step_by(step).fold(number(1), |all, k| all * number(k))),
    };
    match op {
        UnaryOp::Neg => Ok(-x),
        UnaryOp::Sqrt if x < Float::ZERO => Err(Undefined),
        UnaryOp::Sqrt => Ok(x.sqrt()),
        UnaryOp::Percent => Ok(x / number(100)),
        UnaryOp::Square => Ok(&x * &x),
        UnaryOp::Factorial => falling_product(&x, 1),
        UnaryOp::DoubleFactorial => falling_product(&x, 2),
        UnaryOp::Gamma => falling_product(&sum(&x, &number(-1))?, 1),
    }
}

fn binary(op: BinaryOp, a: Float, b: Float) -> Outcome {
    match op {
        BinaryOp::Add => sum(&a, &b),
        BinaryOp::Sub => sum(&a, &-b),
        BinaryOp::Mul => Ok(a * b),
        BinaryOp::Div if b == Float::ZERO => Err(Undefined),
        BinaryOp::Div => Ok(a / b),
        BinaryOp::Pow => power(&a, &b),
        BinaryOp::Root if a == Float::ZERO || b < Float::ZERO => Err(Undefined),
        BinaryOp::Root => power(&b, &(number(1) / a)),
    }
}

fn sum(a: &Float, b: &Float) -> Outcome {
    let total = a + b;
    match magnitude(a).max(magnitude(b)) - magnitude(&total) {
        ..=MOST_CANCELLED => Ok(total),
        ALL_CANCELLED.. => Ok(number(0)),
        _ => Err(Unsure),
    }
}

fn whole(x: &Float) -> Result<Option<i64>, NoAnswer> {
    let nearest = i64::try_from(x.round().to_int().value()).map_err(|_| Unsure)?;
    Ok((sum(x, &-number(nearest))? == Float::ZERO).then_some(nearest))
}

fn power(base: &Float, exponent: &Float) -> Outcome {
    if *base == Float::ZERO {
        return if *exponent > Float::ZERO { Ok(number(0)) } else { Err(Undefined) };
    }
    match whole(exponent)? {
        Some(n @ -1000..=1000) => Ok(base.powi(n.into()).with_precision(PRECISION).value()),
        None if *base < Float::ZERO => Err(Undefined),
        None if magnitude(exponent) < 10 => Ok((base.ln() * exponent).exp()),
        _ => Err(Unsure),
    }
}
