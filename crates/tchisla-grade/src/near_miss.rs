//! What the writer of a wrong answer may have meant.

use num_traits::ToPrimitive;
use tchisla_exact::proves;
use tchisla_expr::{BinaryOp, Digit, Expr, Feature, Literal, Rules, Shape, Target, UnaryOp};
use tchisla_parse::Answer;

use crate::Note;
use crate::judge::breach;

/// Longer answers are not second-guessed: each guess is a proof of its own.
const MAX_NODES: usize = 60;
const MAX_DECIMALS: usize = 4;

pub(crate) fn explain(
    answer: &Answer,
    text: &str,
    target: &Target,
    digit: Option<Digit>,
    rules: &Rules,
) -> Option<Note> {
    if answer.first().expr.nodes().len() > MAX_NODES {
        return None;
    }
    let hits_under = |other: Rules| {
        let Ok(answer) = Answer::parse(text, &other) else { return false };
        breach(answer.first(), digit, &other).is_none()
            && answer.readings().iter().any(|reading| proves(&reading.expr, target))
    };
    let (double, has_bangs) = (Feature::DoubleFactorial, text.contains("!!") || text.contains('‼'));
    if has_bangs && !rules.allows(double) && hits_under(rules.allow(double)) {
        return Some(Note::RightAsDoubleFactorial);
    }
    if has_bangs && rules.allows(double) && hits_under(rules.forbid(double)) {
        return Some(Note::RightAsTwoFactorials);
    }
    if text.contains('²')
        && !rules.allows(Feature::Square)
        && hits_under(rules.allow(Feature::Square))
    {
        return Some(Note::RightWithFreeSquare);
    }
    let exprs = answer.readings().iter().filter(|reading| breach(reading, digit, rules).is_none());
    let mended =
        exprs.flat_map(|reading| with_overbars(&reading.expr)).find(|expr| proves(expr, target))?;
    Some(Note::LostOverbar { mended, is_allowed: rules.allows(Feature::Repeating) })
}

fn repeating(literal: &Literal) -> Option<Literal> {
    let [_, fixed, repeats] = literal.parts();
    Literal::new(literal.digits().into(), fixed.len(), 1).filter(|_| repeats.is_empty())
}

/// The answer with each choice of its decimals made repeating.
fn with_overbars(expr: &Expr) -> impl Iterator<Item = Expr> {
    let decimals = expr.literals().filter_map(|(_, literal)| repeating(literal)).count();
    (1..1u32 << decimals.min(MAX_DECIMALS)).map(|mut choice| {
        expr.fold(|shape| match shape {
            Shape::Number(literal) if let Some(barred) = repeating(literal) => {
                let chosen = choice & 1 == 1;
                choice >>= 1;
                Expr::number(if chosen { barred } else { literal.clone() })
            }
            other => other.into(),
        })
    })
}

/// Whether a program that computes in floating point, with one of the usual tolerances, would take
/// the answer for right. This explains a verdict, and never decides one.
pub(crate) fn passes_in_floats(expr: &Expr, target: &Target) -> bool {
    // Past 300 factors the product is infinite anyway.
    let falling = |from: f64, step: f64| {
        (0..300)
            .map(|index| from.round() - f64::from(index) * step)
            .take_while(|&x| x > 1.0)
            .product()
    };
    let value: f64 = expr.fold(|shape: Shape<'_, f64>| match shape {
        Shape::Number(literal) => literal.value().to_f64().unwrap_or(f64::NAN),
        Shape::Unary(op, x) => match op {
            UnaryOp::Neg => -x,
            UnaryOp::Sqrt => x.sqrt(),
            UnaryOp::Factorial => falling(x, 1.0),
            UnaryOp::Gamma => falling(x - 1.0, 1.0),
            UnaryOp::Percent => x / 100.0,
            UnaryOp::Square => x * x,
            UnaryOp::DoubleFactorial => falling(x, 2.0),
        },
        Shape::Binary(op, a, b) => match op {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            BinaryOp::Mul => a * b,
            BinaryOp::Div => a / b,
            BinaryOp::Pow => a.powf(b),
            BinaryOp::Root => b.powf(a.recip()),
        },
    });
    // A millionth of a large target could be a plain miss by one.
    let tolerance = |size: f64| (1e-6 * size).clamp(1e-4, 1e-2) + 1e-12 * size;
    target.to_f64().is_some_and(|target| (value - target).abs() <= tolerance(target.abs()))
}
