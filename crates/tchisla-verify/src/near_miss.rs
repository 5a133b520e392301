//! What the writer of a wrong answer may have meant.

use tchisla_exact::proves;
use tchisla_expr::{Digit, Expr, Feature, Literal, Notation, Rules, Shape, Target};
use tchisla_parse::Answer;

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
) -> Option<String> {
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
        return Some(format!(
            "it would be right with !! as a double factorial, which needs --allow {double}"
        ));
    }
    if has_bangs && rules.allows(double) && hits_under(rules.forbid(double)) {
        return Some(
            "it would be right with !! as two factorials, which these rules write (x!)!".into(),
        );
    }
    if text.contains('²')
        && !rules.allows(Feature::Square)
        && hits_under(rules.allow(Feature::Square))
    {
        return Some("it would be right if ² cost no digit, which needs --allow square".into());
    }
    let exprs = answer.readings().iter().filter(|reading| breach(reading, digit, rules).is_none());
    let mended =
        exprs.flat_map(|reading| with_overbars(&reading.expr)).find(|expr| proves(expr, target))?;
    let needs =
        if rules.allows(Feature::Repeating) { "" } else { ", which needs --allow repeating" };
    Some(format!(
        "an overbar may have been lost: {} would be right{needs}",
        mended.print(Notation::Unicode, rules)
    ))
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
