//! Labels that say which puzzle: `7`, `7#4`, `Make 7`, `Q2. Make 7 with four 4s`.

use std::borrow::Cow;

use tchisla_expr::Digit;
use tchisla_parse::{Error, ErrorKind, Question, ascii_digits};

use super::arithmetic::{has_digit, is_operation};
use super::pieces::{Piece, offset_in, pieces};
use super::vocabulary::{
    ARTICLES, COUNTER, DIGIT_NAMES, LABEL_FILLERS, LEAD_INS, MAKE, MOVING_ON, PATTER, UNITS, USING,
    Words, words,
};

/// The most bytes in a label.
pub(crate) const MAX_LABEL: usize = 300;

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub(crate) question: Result<Question, Error>,
    pub(crate) kind: Kind,
}

/// How surely a label's number is a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// `7#4`, `Make 7`.
    Certain,
    /// `7`.
    Bare,
    /// `7.`, `7)` and `#7`, which may only number a list.
    Listed,
    /// `Question 7`, which most likely does.
    Counted,
}

/// What a number does in a label.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Target,
    Plain,
    Digit,
    Amount,
    Listed,
    Counted,
}

/// The label that the whole text is, if it is one.
pub(crate) fn label(text: &str) -> Option<Label> {
    if text.len() > MAX_LABEL {
        return None;
    }
    let text = &*without_thousands_gaps(text);
    if !text.contains(char::is_alphabetic)
        && let Ok(question) = text.parse::<Question>()
    {
        let kind = if question.digit.is_some() { Kind::Certain } else { Kind::Bare };
        let is_target = kind == Kind::Certain || is_written_as_target(text, &question);
        return is_target.then_some(Label { question: Ok(question), kind });
    }
    let pieces: Vec<Piece<'_>> = pieces(text, &[',', '.', '/', '／', '#', '＃']).collect();
    let numbers: Vec<(&str, Use)> = (0..pieces.len())
        .filter_map(|index| match pieces[index] {
            Piece::Number(number) => {
                Some((number, use_of(number, &pieces[..index], &pieces[index + 1..])))
            }
            _ => None,
        })
        .collect();
    let used_as =
        |wanted| numbers.iter().filter(move |(_, used)| *used == wanted).map(|(number, _)| *number);
    let has_words = pieces.iter().any(|piece| matches!(piece, Piece::Word(_)));
    if used_as(Use::Counted).chain(used_as(Use::Listed)).any(|number| starts_sum(text, number)) {
        return None;
    }
    let (number, kind) = match (used_as(Use::Target).count(), used_as(Use::Plain).count()) {
        (1, 0) => (used_as(Use::Target).next()?, Kind::Certain),
        _ if !pieces.iter().all(|piece| suits_label(*piece, has_words)) => return None,
        (0, 1) => (used_as(Use::Plain).next()?, if has_words { Kind::Certain } else { Kind::Bare }),
        (0, 0) if has_words => (used_as(Use::Counted).next_back()?, Kind::Counted),
        (0, 0) => (used_as(Use::Listed).next_back()?, Kind::Listed),
        _ => return None,
    };
    let mut question = match with_sign(text, number).parse::<Question>() {
        Ok(question) if number.contains(['#', '＃']) || is_written_as_target(number, &question) => {
            Ok(question)
        }
        Err(error) if number.contains(['#', '＃']) || error.kind == ErrorKind::TargetTooLong => {
            Err(error)
        }
        _ => return None,
    };
    if let Ok(question) = &mut question {
        let written = used_as(Use::Digit).find_map(|digit| Digit::new(digit.parse().ok()?));
        question.digit =
            question.digit.or(written).or_else(|| pieces.iter().find_map(plural_digit));
    }
    Some(Label { question, kind })
}

/// `1 000` and `Make 1 000` as `1000` and `Make 1000`. In `Q1 100` the gap parts two numbers.
fn without_thousands_gaps(text: &str) -> Cow<'_, str> {
    const GAPS: [char; 4] = [' ', '\u{a0}', '\u{2009}', '\u{202f}'];
    let (lead, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    let number = rest.split(|c: char| !c.is_ascii_digit() && !GAPS.contains(&c)).next();
    let number = number.unwrap_or_default().trim_end();
    let is_grouped = number.split_once(GAPS).is_some_and(|(first, others)| {
        first.len() <= 3 && others.split(GAPS).all(|group| group.len() == 3)
    });
    match is_grouped && words(lead).next_back().is_none_or(|word| MAKE.has(word)) {
        true => [lead, &number.replace(GAPS, ""), &rest[number.len()..]].concat().into(),
        false => text.into(),
    }
}

/// The puzzle that a remark such as `Now try 5` or `Well done! How about 5?` moves on to.
pub(crate) fn next_puzzle(text: &str) -> Option<Label> {
    let mut sentences = text.split_inclusive(['!', '?']).flat_map(|part| part.split(". "));
    let sentence = sentences.find(|sentence| has_digit(sentence))?;
    // Alone, `Try 2` counts someone's tries.
    let is_lead = !words(sentence).all(|word| word.eq_ignore_ascii_case("try"))
        && words(sentence).any(|word| MOVING_ON.has(word))
        && words(sentence).all(|word| MOVING_ON.has(word) || PATTER.has(word));
    only_number(sentence).filter(|_| is_lead)
}

/// `That makes 9` and `No, you get 9` judge an answer, where `a sum that makes 9` asks for one.
/// Nor does a hint set a puzzle.
pub(crate) fn is_feedback(text: &str) -> bool {
    static HINTS: Words = Words::new("hint tip clue think");
    static SUBJECTS: Words = Words::new("that this it yours you i no but so sorry only just still");
    static VERBS: Words = Words::new("makes equals get");
    if words(text).next().is_some_and(|word| HINTS.has(word)) {
        return true;
    }
    let lead = text.split(|c: char| c.is_ascii_digit()).next().unwrap_or(text);
    let mut clause = words(lead.rsplit([',', '.', '!']).next().unwrap_or(lead));
    clause.next_back().is_some_and(|verb| VERBS.has(verb))
        && clause.clone().next().is_some()
        && clause.all(|word| SUBJECTS.has(word))
}

/// The one number in a remark, as a target.
pub(crate) fn only_number(text: &str) -> Option<Label> {
    let mut numbers = text.split_whitespace().filter(|word| has_digit(word));
    let (number, None) = (numbers.next()?, numbers.next()) else { return None };
    let own = label(number.trim_end_matches(['.', '!', '?', ',']))?;
    (own.kind == Kind::Bare).then_some(Label { kind: Kind::Certain, ..own })
}

/// `number`, a slice of `text`, counts nothing in `44:4`, `answer 44/4` and `Answer: 4 - 4`.
fn starts_sum(text: &str, number: &str) -> bool {
    let start = offset_in(text, number);
    let (before, after) = (&text[..start], &text[start + number.len()..]);
    let is_announced = words(before).next_back().is_some_and(|word| LEAD_INS.has(word));
    let after = if is_announced { after.trim_start() } else { after };
    let divides = before.is_empty()
        && after
            .strip_prefix(':')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    number.contains(['/', '／'])
        || divides
        || after
            .strip_prefix(['-', '–', '('])
            .is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

/// `22/7` is a target, but `44/4` is an answer and `1-1` a range.
fn is_written_as_target(text: &str, question: &Question) -> bool {
    let size = text.trim().trim_start_matches(['-', '−', '–', '－']);
    let is_in_lowest_terms = || ascii_digits(text) == ascii_digits(&question.target.to_string());
    !size.contains(['-', '−', '–', '－', '+'])
        && (!size.contains(['/', '／']) || is_in_lowest_terms())
}

/// `number`, a slice of `text`, with the minus sign that touches it and nothing else.
fn with_sign<'a>(text: &'a str, number: &'a str) -> &'a str {
    let start = offset_in(text, number);
    match text[..start].strip_suffix(['-', '−', '–']) {
        Some(before) if !before.ends_with(char::is_alphanumeric) => {
            &text[before.len()..start + number.len()]
        }
        _ => number,
    }
}

pub(super) fn plural_digit(piece: &Piece<'_>) -> Option<Digit> {
    let Piece::Word(word) = piece else { return None };
    let index = DIGIT_NAMES.iter().position(|[_, plural]| word.eq_ignore_ascii_case(plural))?;
    Digit::new(index as u8 + 1)
}

fn use_of(number: &str, before: &[Piece<'_>], after: &[Piece<'_>]) -> Use {
    use Piece::*;
    let is_plural = |rest: &[Piece<'_>]| {
        matches!(rest, [Word("s" | "S"), ..] | [Sign('\'' | '’'), Word("s" | "S"), ..])
    };
    let lead = before.iter().rev().find(|piece| match piece {
        Word(word) => !ARTICLES.has(word),
        Sign(sign) => !":#=.-−–\"“'".contains(*sign),
        Number(_) => true,
    });
    let lead = if let Some(Word(word)) = lead { *word } else { "" };
    let is_amount = match after {
        [Number(_), rest @ ..] => is_plural(rest),
        [piece @ Word(word), ..] => {
            UNITS.has(word) || *word == "times" || plural_digit(piece).is_some()
        }
        _ => false,
    };
    if number.contains(['#', '＃']) {
        Use::Target
    } else if is_plural(after) {
        Use::Digit
    } else if MAKE.has(lead) {
        Use::Target
    } else if is_amount {
        Use::Amount
    } else if USING.has(lead) && number.len() == 1 {
        Use::Digit
    } else if COUNTER.has(lead) {
        Use::Counted
    } else if matches!(
        (before, after),
        ([] | [Sign('(')], [Sign('.' | ')' | ':'), ..]) | ([Sign('#')], _)
    ) {
        Use::Listed
    } else {
        Use::Plain
    }
}

/// Without a word such as `make`, only words and signs that labels have make a label.
fn suits_label(piece: Piece<'_>, has_words: bool) -> bool {
    match piece {
        Piece::Number(_) => true,
        Piece::Sign(sign) => "().:#".contains(sign) || (has_words && "[]?,'’-–—_".contains(sign)),
        Piece::Word(word) => is_label_word(word),
    }
}

pub(crate) fn is_label_word(word: &str) -> bool {
    let lists = [&MAKE, &USING, &COUNTER, &UNITS, &ARTICLES, &LABEL_FILLERS];
    !is_operation(word)
        && (lists.iter().any(|list| list.has(word))
            || DIGIT_NAMES.as_flattened().iter().any(|name| word.eq_ignore_ascii_case(name)))
}
