//! Ever stronger hints, which stop short of the answer.

use std::fmt;

use tchisla_expr::{BinaryOp, Expr, Feature, Literal, Shape};
use tchisla_text::counted;

use crate::ShownValue;
use crate::value::is_plain;

/// A whole number longer than this says less than the way to make it: `24!`.
const LONG_NUMBER: usize = 9;

/// Something about an answer. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// How many digits it takes.
    Count(usize),
    /// Its last operation, unless it is a lone number.
    LastOperation(Option<Feature>),
    /// The values that the last operation works on.
    Operands(Vec<ShownValue>),
    /// How many digits each of those takes.
    OperandCounts(Vec<usize>),
}

/// The hints for an answer, weakest first.
pub fn hints(answer: &Expr) -> Vec<Hint> {
    let (operation, operands) = match answer.shape() {
        Shape::Number(_) => (None, Vec::new()),
        Shape::Unary(op, operand) => (Some(op.feature()), vec![operand]),
        Shape::Binary(op, left, right) => (Some(op.feature()), vec![left, right]),
    };
    let mut hints = vec![Hint::Count(answer.digit_count()), Hint::LastOperation(operation)];
    // Where the operands are plain numbers, their values would be the answer.
    if operands.iter().any(|operand| operand.operator_count() > 0) {
        hints.push(Hint::Operands(
            operands.iter().map(|operand| operand_value(operand, answer)).collect(),
        ));
        hints.push(Hint::OperandCounts(operands.iter().map(Expr::digit_count).collect()));
    }
    hints
}

fn operand_value(operand: &Expr, answer: &Expr) -> ShownValue {
    match value_of(operand, answer) {
        ShownValue::Exact(value) if value.len() <= LONG_NUMBER => ShownValue::Exact(value),
        value => from_whole_numbers(operand)
            .map(|short| short.to_string())
            .filter(|short| is_plain(short))
            .map_or(value, ShownValue::Exact),
    }
}

/// The part as one power or function of short whole numbers, if it is that.
fn from_whole_numbers(part: &Expr) -> Option<Expr> {
    let whole = |operand: Expr| match value_of(&operand, part) {
        ShownValue::Exact(value) if value.len() <= LONG_NUMBER => {
            Literal::new(value, 0, 0).map(Expr::number)
        }
        _ => None,
    };
    match part.shape() {
        Shape::Unary(op, operand) => Some(Expr::unary(op, whole(operand)?)),
        Shape::Binary(BinaryOp::Pow, base, exponent) => {
            Some(Expr::binary(BinaryOp::Pow, whole(base)?, whole(exponent)?))
        }
        _ => None,
    }
}

fn value_of(part: &Expr, answer: &Expr) -> ShownValue {
    tchisla_exact::evaluate(part)
        .map_or(ShownValue::Huge, |mut value| ShownValue::of(&value.describe(), answer))
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "it takes {}", counted(*count, "digit")),
            Self::LastOperation(None) => f.write_str("it needs no operation"),
            Self::LastOperation(Some(operation)) => {
                write!(f, "the last operation is {}", operation_name(*operation))
            }
            Self::Operands(values) => {
                let listed: Vec<String> = values.iter().map(ToString::to_string).collect();
                let are = if values.len() == 1 { "operand is" } else { "operands are" };
                write!(f, "its {are} {}", listed.join(" and "))
            }
            Self::OperandCounts(counts) => {
                let listed: Vec<String> =
                    counts.iter().map(|&count| counted(count, "digit")).collect();
                let take = if counts.len() == 1 { "that takes" } else { "they take" };
                write!(f, "{take} {}", listed.join(" and "))
            }
        }
    }
}

fn operation_name(operation: Feature) -> &'static str {
    match operation {
        Feature::Add => "an addition",
        Feature::Sub => "a subtraction",
        Feature::Mul => "a multiplication",
        Feature::Div => "a division",
        Feature::Pow => "a power",
        Feature::Root => "a root",
        Feature::Neg => "a negation",
        Feature::Sqrt => "a square root",
        Feature::Factorial => "a factorial",
        Feature::Percent => "a percentage",
        Feature::Square => "a square",
        Feature::DoubleFactorial => "a double factorial",
        other => other.plain_name(),
    }
}
