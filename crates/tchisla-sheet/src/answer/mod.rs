//! Reads the answers in a text whose puzzle is known. Lines, cells and arguments all come here.

mod chatter;
pub(crate) mod damage;
pub(crate) mod markup;
pub(crate) mod wrappers;

use chatter::in_sentence;
pub use chatter::last_answer;
use markup::{marked_answer, plain};
use tchisla_expr::{Digit, Rules};
use tchisla_parse::{Answer, MAX_ANSWER_LENGTH, Question, ascii_digits};
use wrappers::{is_space, tidy, without_lead_in};

use crate::wording::arithmetic::{has_digit, holds_arithmetic, is_bare_number, is_one_digit};
use crate::wording::label::label;
use crate::wording::split::split_label;
use crate::{Entry, Flaw, Note, Options};

/// What joins the links of a chain of working. Commas and line ends do too.
const LINKS: [&str; 14] = [
    "=>",
    "->",
    "=",
    "＝",
    "≈",
    "→",
    "\\approx",
    " equals ",
    " is equal to ",
    " makes ",
    " gives ",
    " which is ",
    " because ",
    " so ",
];

/// The answers in a text that answers `question`: at least one, which may be blank.
///
/// Wrappers and working are taken off, and `e or f` is two answers.
pub fn read_answer(text: &str, question: &Question, options: &Options) -> Vec<Entry> {
    let text = text.trim_matches(is_space);
    if is_bare_arithmetic(text) {
        return vec![entry(text.into(), question)];
    }
    let is_tex = marked_answer(text).is_some() && plain(text).is_tex;
    let plain = plain(marked_answer(text).unwrap_or(text));
    let mut body = plain.text.trim();
    // The text may repeat its label, as in `7: 44/4-4`; `4:4` is a division all the same.
    if let Some((label, separator, rest)) = split_label(body)
        && label.question.is_ok_and(|named| named.target == question.target)
        && !separator.contains('=')
        && has_digit(rest)
        && (separator == ":" && body.contains(": ") && !is_one_digit(body)
            || Answer::parse(body, &options.rules).is_err())
    {
        body = rest;
    }
    read_plain(body, is_tex || plain.is_tex, question, options)
}

/// As [`read_answer`], for a text whose markup is off.
pub(crate) fn read_plain(
    text: &str,
    is_tex: bool,
    question: &Question,
    options: &Options,
) -> Vec<Entry> {
    if (is_bare_arithmetic(text) && !is_tex)
        || damage::damage(text).is_some()
        || text.len() > 4 * MAX_ANSWER_LENGTH
    {
        return vec![entry(text.into(), question)];
    }
    let mut answers = Vec::new();
    for alternative in alternatives(tidy(text)) {
        let is_formula = alternative.starts_with('=');
        answers.extend(answering_links(links(alternative), question, options).into_iter().map(
            |link| {
                // The marks stay where they change how the answer is read.
                match link.contains('^') {
                    true if is_formula => format!("={link}"),
                    true if is_tex && !link.contains('\\') => format!("${link}$"),
                    _ => link.into(),
                }
            },
        ));
    }
    answers.dedup();
    if answers.is_empty() {
        // A dash or a line to write on is a blank; a question mark is not.
        let is_blank = text.chars().all(|c| is_space(c) || "-–—_.…=".contains(c));
        answers.push(if is_blank { String::new() } else { text.into() });
    }
    let read = |answer: String| match in_sentence(&answer, question, options) {
        Some(inner) => Entry { notes: vec![Note::AmongWords], ..entry(inner.into(), question) },
        None => entry(answer, question),
    };
    answers.into_iter().map(read).collect()
}

fn entry(answer: String, question: &Question) -> Entry {
    let flaw = damage::damage(&answer).map(|cause| Flaw { cause, span: None });
    Entry { question: Some(question.clone()), answer, flaw, ..Entry::default() }
}

/// Most answers have nothing to take off.
fn is_bare_arithmetic(text: &str) -> bool {
    let is_sign = |c| {
        matches!(c, '0'..='9' | '+' | '-' | '*' | '/' | '^' | '!' | '(' | ')' | '√' | '×' | '÷')
    };
    text.ends_with(|c: char| c.is_ascii_digit() || c == ')' || c == '!')
        && text.chars().all(is_sign)
}

fn alternatives(text: &str) -> Vec<&str> {
    let bracketed = text.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (or "));
    let halves = bracketed.map_or(vec![text], |(first, second)| vec![first, second]);
    let parts: Vec<&str> = halves
        .iter()
        .flat_map(|half| half.split(" or "))
        .flat_map(|part| part.split(" OR "))
        .collect();
    if text.contains(" and ")
        && text
            .split(" and ")
            .all(|part| Answer::parse(part, &Rules::default()).is_ok() && holds_arithmetic(part))
    {
        return text.split(" and ").collect();
    }
    if parts.iter().all(|part| has_digit(part)) { parts } else { vec![text] }
}

fn links(chain: &str) -> Vec<&str> {
    let (mut links, mut start, mut depth) = (Vec::new(), 0, 0usize);
    let is_operator = |c: char| "+-*/×÷^".contains(c);
    for (at, c) in chain.char_indices() {
        depth =
            (depth + usize::from("([{".contains(c))).saturating_sub(usize::from(")]}".contains(c)));
        let (before, rest) = chain.split_at(at);
        let length = match c {
            _ if at < start => None,
            ',' | ';' if depth == 0 && (c == ';' || rest.starts_with(", ")) => Some(1),
            '.' if depth == 0 && ends_sentence(before, rest) => Some(1),
            // A long answer may go on over a line's end.
            '\n' if !before.ends_with(is_operator) && !rest[1..].starts_with(['+', '×', '÷']) => {
                Some(1)
            }
            _ => LINKS.iter().find(|link| rest.starts_with(**link)).map(|link| link.len()),
        };
        if let Some(length) = length {
            links.push(&chain[start..at]);
            start = at + length;
        }
    }
    links.push(&chain[start..]);
    let links = links.into_iter().map(|link| tidy(without_lead_in(tidy(link))));
    links.filter(|link| !link.trim_matches(['-', '–', '—', '_', '.', '…']).is_empty()).collect()
}

/// Whether the point that begins `rest` is a full stop, with a word on either side.
fn ends_sentence(before: &str, rest: &str) -> bool {
    let Some(next) = rest.strip_prefix(". ").filter(|_| !before.ends_with('.')) else {
        return false;
    };
    next.starts_with(char::is_uppercase) || before.ends_with(char::is_alphabetic)
}

/// The links that keep the digit rule; or else all that are more than a number or a word.
fn answering_links<'a>(
    mut links: Vec<&'a str>,
    question: &Question,
    options: &Options,
) -> Vec<&'a str> {
    if links.len() < 2 {
        return links;
    }
    let is_target = |link: &str| {
        label(link)
            .is_some_and(|label| label.question.is_ok_and(|named| named.target == question.target))
    };
    let is_result = |link: &str| is_bare_number(link) || is_target(link);
    let mut sums = links.iter().filter(|link| !is_result(link));
    let digit =
        known_digit(question, options).or_else(|| sums.find_map(|link| only_digit(link, options)));
    let keeps_rule = |link: &&str| {
        digit.is_some()
            && only_digit(link, options) == digit
            && (!is_bare_number(link) || is_target(link))
    };
    let is_sum = |link: &&str| has_digit(link) && !is_result(link);
    let choices: [&dyn Fn(&&str) -> bool; 4] =
        [&keeps_rule, &is_sum, &|link| !is_target(link), &|link| has_digit(link)];
    if let Some(choice) = choices.into_iter().find(|choice| links.iter().any(choice)) {
        links.retain(choice);
    }
    links
}

fn known_digit(question: &Question, options: &Options) -> Option<Digit> {
    question.digit.or(options.digit).or(options.rules.default_digit())
}

/// The digit of an expression that uses one digit, as often as the rules ask.
fn only_digit(text: &str, options: &Options) -> Option<Digit> {
    let answer = Answer::parse(text, &options.rules).ok()?;
    let digits: String =
        answer.first().expr.literals().map(|(_, literal)| literal.digits()).collect();
    let first = *digits.as_bytes().first()?;
    let is_counted = options.rules.count().is_none_or(|count| usize::from(count) == digits.len());
    Digit::new(first - b'0').filter(|_| is_counted && digits.bytes().all(|digit| digit == first))
}

/// Whether an entry's answer keeps the digit rule, so that it is no mere working.
pub(crate) fn keeps_digit_rule(entry: &Entry, options: &Options) -> bool {
    let known = entry.question.as_ref().and_then(|question| known_digit(question, options));
    let is_other_number = is_bare_number(&entry.answer)
        && entry.question.as_ref().is_none_or(|question| {
            ascii_digits(&question.target.to_string()) != ascii_digits(&entry.answer)
        });
    !is_other_number
        && only_digit(&entry.answer, options)
            .is_some_and(|digit| known.is_none_or(|known| known == digit))
}

/// Whether a text holds an answer that equals the target. It shows that `Q7` asks for 7.
pub(crate) fn hits(text: &str, question: &Question, options: &Options) -> bool {
    read_answer(text, question, options).iter().any(|entry| {
        let readings = Answer::parse(&entry.answer, &options.rules).map(Answer::into_readings);
        readings
            .unwrap_or_default()
            .iter()
            .any(|reading| tchisla_exact::proves(&reading.expr, &question.target))
    })
}
