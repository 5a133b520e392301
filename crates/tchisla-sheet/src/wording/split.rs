//! Finds where a label ends and its answer begins, and the target that may follow an answer.

use tchisla_expr::Rules;
use tchisla_parse::Answer;

use super::arithmetic::{has_digit, holds_arithmetic, is_one_digit, is_operation};
use super::label::{Kind, Label, MAX_LABEL, is_label_word, label};
use super::vocabulary::{OPERATORS, words};
use crate::answer::wrappers::tidy;

pub(super) const DASHES: [char; 3] = ['-', '–', '—'];
/// What may stand between an answer and the target that follows it.
const BEFORE_TARGET: [&str; 10] =
    ["=", "＝", "->", "=>", "→", " is ", " equals ", " makes ", " gives ", " for "];

/// The target that ends a text, as in `4+4 = 8`, and what precedes it.
pub(crate) fn stated(text: &str) -> Option<(Label, &str)> {
    let text = tidy(text);
    // A label is short, so the rest of a long text need not be searched.
    let from = text.ceil_char_boundary(text.len().saturating_sub(2 * MAX_LABEL));
    let ends = BEFORE_TARGET
        .iter()
        .filter_map(|sign| text[from..].rfind(sign).map(|at| (from + at + sign.len(), from + at)));
    let (after, before) = ends.max()?;
    let target = label(text[after..].trim())
        .filter(|label| matches!(label.kind, Kind::Bare | Kind::Certain))?;
    Some((target, text[..before].trim_end_matches(['=', ' '])))
}

/// The longest label that begins a text, its separator, and the rest.
pub(crate) fn split_label(text: &str) -> Option<(Label, &str, &str)> {
    let mut found = None;
    let has_equals = text.contains(['=', '＝']);
    for (at, c) in text[..text.floor_char_boundary(MAX_LABEL)].char_indices() {
        let (head, tail) = text.split_at(at);
        if "+*×÷^√{\\".contains(c) {
            return found;
        }
        if has_digit(head)
            && let Some((separator, body)) = split_separator(tail, has_equals)
            && let Some(label) = label_before(head, separator, body)
        {
            found = Some((label, separator, body));
        }
        if matches!(c, '=' | '＝') {
            return found;
        }
    }
    let is_heading = |whole: &Label| {
        found.as_ref().is_none_or(|(part, separator, body)| {
            let says_more = body.contains(char::is_alphabetic) && words(body).all(is_label_word);
            match part.kind {
                _ if body.is_empty() => false,
                // `Q2. Make 7` is one label, but `8. 44` and `Make 7: no idea` have their answers.
                Kind::Listed | Kind::Counted | Kind::Bare => {
                    whole.kind == Kind::Certain || says_more
                }
                Kind::Certain => {
                    says_more
                        || matches!(separator.trim(), "." | "," | "?")
                        || (body.starts_with('(') && !has_digit(body))
                }
            }
        })
    };
    let whole = label(text).filter(|whole| is_heading(whole) && !holds_sum(text));
    whole.map(|label| (label, "", "")).or(found)
}

/// In `Make 7 using the 4 four times` the word is no operator.
fn holds_sum(text: &str) -> bool {
    words(text).any(|word| is_operation(word) && word != "times") && holds_arithmetic(text)
}

fn split_separator(text: &str, has_equals: bool) -> Option<(&str, &str)> {
    let sign = text.trim_start();
    let is_spaced = |rest: &&str| rest.is_empty() || rest.starts_with(char::is_whitespace);
    let after_tab = text.starts_with('\t');
    let rest = ["->", "=>", "→", "==", "＝", "|", ";", "is ", "equals "]
        .iter()
        .find_map(|mark| sign.strip_prefix(mark))
        // In the next cell, `=4+4` is a formula.
        .or_else(|| sign.strip_prefix('=').filter(|rest| !after_tab || is_spaced(rest)))
        // A colon may also divide, as in `44:4 = 11`.
        .or_else(|| text.strip_prefix([':', '：']).filter(|rest| is_spaced(rest) || !has_equals))
        .or_else(|| text.strip_prefix(['.', '?', ',', '-']).filter(is_spaced))
        .or_else(|| text.strip_prefix(')'))
        .or_else(|| {
            sign.strip_prefix(DASHES)
                .or(sign.strip_prefix(':'))
                .filter(|rest| is_spaced(rest) && sign.len() < text.len())
        })
        .or((sign.len() < text.len()).then_some(sign))?;
    Some((&text[..text.len() - rest.len()], rest.trim()))
}

/// The label that `head` is, if the separator and what follows bear that out.
fn label_before(head: &str, separator: &str, body: &str) -> Option<Label> {
    let closes = head.ends_with([')', ']']) && head.contains(['(', '[']);
    if !(closes || head.ends_with(char::is_alphanumeric)) || words(head).any(is_operation) {
        return None;
    }
    let sign = separator.trim_matches(' ');
    let mut label = match sign {
        ")" if head.starts_with('(') => label(&head[1..])
            .filter(|_| body.starts_with(|c: char| c.is_alphanumeric() || "(√".contains(c)))?,
        ")" if head.contains('(') => return None,
        _ => label(head)?,
    };
    let is_weak = sign.is_empty()
        || sign.starts_with(DASHES) && sign != "->"
        || sign == ","
        || (sign == ":" && separator != sign);
    let is_bracketed = sign == ")" && head.starts_with('(');
    if !is_weak && !is_bracketed {
        if label.kind == Kind::Bare && matches!(sign, "." | ")") {
            label.kind = Kind::Listed;
        }
        return Some(label);
    }
    let is_cut_short = sign.is_empty() && body.starts_with(|c| "+*×÷^/=!".contains(c));
    if head.ends_with(|c: char| c.is_ascii_digit())
        && head.contains(['#', '＃'])
        && label.kind == Kind::Certain
    {
        return Some(label);
    }
    if matches!(label.kind, Kind::Certain | Kind::Counted) {
        let last_word = head.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        // `Make 1 to 100` and `Round 1 Round 2` go on, and have no answer.
        let ends_label = (last_word.is_empty() || is_label_word(last_word))
            && (holds_arithmetic(body) || body.parse().ok() == label.question.clone().ok());
        return (!is_cut_short && (!sign.is_empty() || ends_label)).then_some(label);
    }
    // A bare number may be the first operand: `4 (4+4)`, `4 4 +`, `11 - 4 = 7`.
    let number = head.rsplit(' ').next().unwrap_or(head);
    let first_link = body.split(['=', '＝']).next().unwrap_or(body);
    let together = [number, separator, first_link].concat();
    let is_expression = Answer::parse(&together, &Rules::default()).is_ok();
    let is_operand = is_expression
        && (is_one_digit(&together)
            || !is_one_digit(first_link)
            || stated(body).is_some_and(|(end, _)| end.question != label.question));
    let starts_answer =
        words(body).next().is_none_or(|word| !body.starts_with(word) || !OPERATORS.has(word));
    let is_answer =
        holds_arithmetic(body) || (body == number && sign.is_empty() && number.len() > 1);
    if sign == ")" {
        label.kind = Kind::Listed;
    }
    (!is_cut_short && !is_operand && starts_answer && is_answer).then_some(label)
}
