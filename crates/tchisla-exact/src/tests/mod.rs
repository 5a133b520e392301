//! The evaluator against dashu, which shares no code with it, down to the big integers.

mod bounds;
mod generate;
mod oracle;
mod separation;
mod verdicts;

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use num_bigint::BigInt;
use tchisla_expr::{Expr, Feature, Rules};
use tchisla_parse::Answer;

/// Under directed rounding dashu can't finish an exact power such as 4^0.5.
type Float = FBig<HalfEven>;

/// `mantissa`·2^`exponent`, to be worked with at this precision.
fn float(mantissa: &BigInt, exponent: i64, precision: usize) -> Float {
    let exact = Float::from_parts(mantissa.to_string().parse().unwrap(), exponent as isize);
    exact.with_precision(precision).value()
}

/// The least m for which the size is below 2^m; very low for zero.
fn magnitude(x: &Float) -> isize {
    if *x == Float::ZERO { isize::MIN / 2 } else { x.repr().exponent() + x.digits() as isize }
}

fn parse(text: &str) -> Expr {
    let rules = Rules::default().allow(Feature::DoubleFactorial).allow(Feature::Square);
    Answer::parse(text, &rules)
        .unwrap_or_else(|error| panic!("{text}: {error}"))
        .first()
        .expr
        .clone()
}
