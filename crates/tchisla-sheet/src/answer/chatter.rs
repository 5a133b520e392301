//! Finds a program's answer among whatever else it prints.

use tchisla_parse::{Answer, Question};

use super::markup::{marked_answer, plain};
use super::wrappers::tidy;
use super::{entry, is_bare_number, keeps_digit_rule, read_plain};
use crate::wording::arithmetic::{has_digit, holds_arithmetic, is_operation};
use crate::wording::pieces::offset_in;
use crate::wording::split::split_label;
use crate::wording::time::{is_converted, is_date};
use crate::wording::vocabulary::{SCALES, UNITS, words};
use crate::{Entry, Options};

/// How much of a flood is searched, from its end, and how much of one line.
const MAX_LINES: usize = 20_000;
const MAX_LINE: usize = 50_000;

/// How surely a line holds the answer.
#[derive(PartialEq, PartialOrd)]
enum Confidence {
    /// A number alone, which may be a count or a time.
    Number,
    /// Arithmetic that breaks the digit rule, among words: `tried 10^6 sums`.
    Passing,
    /// It keeps the digit rule, or is all that its line says.
    Sure,
}

/// The last expression in what a program printed, among any chatter. A wrong one counts too.
pub fn last_answer(output: &str, question: &Question, options: &Options) -> Option<Entry> {
    let mut best: Option<(Confidence, Entry)> = None;
    let mut previous = "";
    for line in output.rsplit(['\n', '\r']).filter(|line| has_digit(line)).take(MAX_LINES) {
        if std::mem::replace(&mut previous, line) == line {
            continue;
        }
        let line =
            without_colours(&line[line.ceil_char_boundary(line.len().saturating_sub(MAX_LINE))..]);
        match in_line(&line, question, options) {
            Some((Confidence::Sure, entry)) => return Some(entry),
            Some(found) if best.as_ref().is_none_or(|best| found.0 > best.0) => best = Some(found),
            _ => {}
        }
    }
    best.map(|(_, entry)| entry)
}

fn in_line(line: &str, question: &Question, options: &Options) -> Option<(Confidence, Entry)> {
    let plain = plain(marked_answer(line).unwrap_or(line));
    let text = plain.text.trim();
    let labelled = split_label(text).filter(|(label, separator, _)| {
        let names_puzzle =
            label.question.as_ref().is_ok_and(|named| named.target == question.target);
        names_puzzle && (separator.contains('=') || Answer::parse(text, &options.rules).is_err())
    });
    let body = labelled.as_ref().map_or(text, |(_, _, body)| body);
    let whole = read_plain(body, plain.is_tex, question, options).pop()?;
    let is_alone = whole.notes.is_empty() && !is_progress(&whole.answer);
    if is_alone && keeps_digit_rule(&whole, options) {
        return Some((Confidence::Sure, whole));
    }
    let found: Vec<Entry> = stretches(text)
        .into_iter()
        .filter(|stretch| holds_arithmetic(stretch))
        .map(|stretch| expression_in(stretch, options))
        .filter(|stretch| !is_progress(stretch))
        .map(|stretch| entry(stretch.into(), question))
        .collect();
    let is_whole = is_alone
        && !is_bare_number(&whole.answer)
        && !is_converted(&whole.answer)
        && words(&whole.answer).all(is_operation);
    if let Some(kept) = found.iter().rfind(|entry| keeps_digit_rule(entry, options)) {
        // Among words, `4/4` may count the steps that are done.
        let is_counter = kept
            .answer
            .trim_matches(['[', ']', '(', ')'])
            .split_once('/')
            .is_some_and(|(done, all)| is_bare_number(done) && done == all)
            && question.target.to_string() != "1";
        Some((if is_counter { Confidence::Passing } else { Confidence::Sure }, kept.clone()))
    } else if is_whole && holds_arithmetic(&whole.answer) {
        Some((Confidence::Sure, whole))
    } else if let Some(last) =
        found.into_iter().rfind(|entry| Answer::parse(&entry.answer, &options.rules).is_ok())
    {
        Some((Confidence::Passing, last))
    } else {
        let is_number = has_digit(body)
            && !body.contains(char::is_alphabetic)
            && !body.contains(['.', '%', ':']);
        is_number.then_some((Confidence::Number, whole))
    }
}

/// The one expression of a sentence, if no word or number around it could be a part of it. A
/// single stray word is more likely a function that we don't know.
pub(super) fn in_sentence<'a>(
    text: &'a str,
    question: &Question,
    options: &Options,
) -> Option<&'a str> {
    words(text)
        .filter(|word| !is_operation(word))
        .nth(1)
        .filter(|_| text.contains(' ') && !text.contains('\\'))?;
    let trimmed = |stretch: &'a str| stretch.trim_end_matches(|c: char| " <-–—".contains(c));
    let stretch = stretches(text).into_iter().find(|stretch| holds_arithmetic(stretch))?;
    let inner = tidy(trimmed(without_open_remark(stretch)));
    let start = offset_in(text, inner);
    let (before, after) = (&text[..start], &text[start + inner.len()..]);
    let target = question.target.to_string();
    let is_harmless = |around: &str| {
        let parts: Vec<&str> = around.split([' ', '(', ')', '.', ',']).collect();
        let is_remark = |index: usize| {
            parts[index] == target
                || parts[index].ends_with('s')
                || parts.get(index + 1).is_some_and(|next| UNITS.has(next))
        };
        (0..parts.len()).all(|index| !has_digit(parts[index]) || is_remark(index))
            && !words(around).any(|word| is_operation(word) || SCALES.has(word))
            && !around.contains(['+', '*', '/', '^', '×', '÷', '√'])
    };
    (is_harmless(before)
        && is_harmless(after)
        && Answer::parse(inner, &options.rules).is_ok()
        && Answer::parse(text, &options.rules).is_err())
    .then_some(inner)
}

/// `44%` tells how far a search has come, where `4/4%` is a sum.
fn is_progress(text: &str) -> bool {
    text.strip_suffix('%').is_some_and(is_bare_number)
}

/// The stretches of a line between its words and punctuation.
fn stretches(line: &str) -> Vec<&str> {
    const ENDS: [char; 8] = [' ', '\t', '=', '"', '\'', '|', ',', ';'];
    let (mut stretches, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for part in line.split_inclusive(ENDS) {
        let (word, at) = (part.trim_end_matches(ENDS), offset_in(line, part));
        depth = (depth + word.matches('(').count()).saturating_sub(word.matches(')').count());
        let goes_on = word == part || part.ends_with(' ') || (depth > 0 && part.ends_with(','));
        if is_prose(word) || !goes_on {
            stretches.push(&line[start..if is_prose(word) { at } else { at + word.len() }]);
            (start, depth) = (at + part.len(), 0);
        }
    }
    stretches.push(&line[start..]);
    stretches
}

fn is_prose(word: &str) -> bool {
    // A function's module, as in `math.sqrt(`, and LaTeX's commands are not listed words.
    let is_call = word.contains('\\') || words(word).any(is_operation) && word.contains('(');
    let is_foreign = !is_call && words(word).any(|word| !is_operation(word) && word != "R");
    is_foreign || word.ends_with(':') || word.contains('#') || is_date(word)
}

/// A stretch may run into a remark, as in `4+4 (2`.
fn without_open_remark(stretch: &str) -> &str {
    let open = stretch.trim_end().rsplit_once(" (").filter(|(_, inside)| !inside.contains(')'));
    open.map_or(stretch, |(before, _)| before)
}

/// A stretch without the fields that precede its expression, as in `8 4 4+4`.
fn expression_in<'a>(stretch: &'a str, options: &Options) -> &'a str {
    let whole = tidy(without_open_remark(stretch));
    let after_field = |text: &&'a str| {
        text.split_once(' ')
            .filter(|(field, _)| is_bare_number(field))
            .map(|(_, rest)| rest.trim_start())
    };
    let mut tries = std::iter::successors(Some(whole), after_field).take(4);
    tries.find(|text| Answer::parse(text, &options.rules).is_ok()).unwrap_or(whole)
}

/// Drops the escape sequences that colour a terminal.
fn without_colours(line: &str) -> String {
    let mut parts = line.split("\u{1b}[");
    let first = parts.next().unwrap_or_default();
    let after_code = |part| {
        str::split_once(part, |c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text)
    };
    [first].into_iter().chain(parts.map(after_code)).collect()
}
