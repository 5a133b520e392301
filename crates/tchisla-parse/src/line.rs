//! One line of a text sheet.

use pest::Parser;

use crate::prose::{is_heading, is_one_digit, is_time};
use crate::puzzle::grammar::{Grammar, Rule};
use crate::puzzle::{span, target};
use crate::token::ascii_digits;
use crate::{Error, ErrorKind, Question};

const EQUALS: [char; 3] = ['=', '＝', '|'];

/// The answers on one line, still as text, and the question that they answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// What the line says it answers.
    pub question: Question,
    /// One answer, or several where the line reads `12 = e = f`. An answer may be empty.
    pub answers: Vec<&'a str>,
}

/// Reads one line of a sheet. Blank lines, comments and headings give `None`; a line that looks
/// like an answer but names no readable puzzle is an error.
pub fn parse_line(line: &str) -> Result<Option<Line<'_>>, Error> {
    let no_target = || ErrorKind::NoTarget.at(0..line.len());
    let (mut label, mut is_list, mut named, mut rest) = (None, false, None, line);
    for pair in Grammar::parse(Rule::line_start, line).map_err(|_| no_target())? {
        match pair.as_rule() {
            Rule::comment => return Ok(None),
            Rule::label => {
                let mut parts = pair.into_inner();
                (label, is_list) = (parts.next(), parts.next().is_some());
            }
            Rule::named => named = Some(span(&pair)),
            _ => rest = &line[span(&pair).start..],
        }
    }
    let rest = without_remarks(rest);
    let mut sides = sides(rest);
    // Beside an equation a label may only number the list: `1. 12 = 4+4+4`, `1) 4+4+4 = 12`.
    let is_equation = if label.is_some() { sides.len() > 1 } else { rest.contains(EQUALS) };
    let stated = target_side(&sides).filter(|_| is_equation && named.is_none());
    let question = if let Some(named) = named {
        question_at(line, &line[named])?
    } else if let Some(side) = stated.filter(|&side| label.is_none() || is_list || side == 0) {
        question_at(line, sides.remove(side))?
    } else if let Some(label) =
        label.filter(|_| (rest.is_empty() || rest.contains(char::is_numeric)) && !is_time(line))
    {
        // In `9: 4+4 = 8` the 8 is the writer's own working.
        stated.map(|side| sides.remove(side));
        Question { target: target(label)?, digit: None }
    } else if is_heading(without_remarks(line)) || is_time(line) {
        return Ok(None);
    } else {
        return Err(no_target());
    };
    let answers = without_target(sides, &question);
    Ok(Some(Line { question, answers: if answers.is_empty() { vec![""] } else { answers } }))
}

/// The answer in a text that may be a whole equation, `4+4 = 8`. Any other text comes back as it is.
pub fn answer_in<'a>(text: &'a str, question: &Question) -> &'a str {
    match text
        .contains(['=', '＝'])
        .then(|| (sides(text).len(), without_target(sides(text), question)))
    {
        Some((2, answers)) if answers.len() == 1 => answers[0],
        _ => text,
    }
}

fn sides(equation: &str) -> Vec<&str> {
    let sides = equation
        .split(EQUALS)
        .map(|side| side.trim().trim_start_matches("**").trim_end_matches("**").trim());
    sides.filter(|side| !side.is_empty()).collect()
}

/// `11 = 44/4 = 11` repeats the target, and that is no second answer. `44 = 44 = 4!+4!-4` has two.
fn without_target<'a>(mut sides: Vec<&'a str>, question: &Question) -> Vec<&'a str> {
    let is_target = |side: &str| {
        side.parse().is_ok_and(|said: Question| {
            said.target == question.target && is_in_lowest_terms(side, &said)
        })
    };
    if sides.len() > 1
        && !sides.iter().all(|side| is_target(side))
        && !is_one_digit(&sides.concat())
    {
        sides.retain(|side| !is_target(side));
    }
    sides.dedup();
    sides
}

fn is_in_lowest_terms(text: &str, question: &Question) -> bool {
    let target = text.split(['#', '＃']).next().unwrap_or_default();
    ascii_digits(target) == ascii_digits(&question.target.to_string())
}

/// Reads `part`, a slice of `line`, placing any error within the line.
fn question_at(line: &str, part: &str) -> Result<Question, Error> {
    let offset = part.as_ptr().addr() - line.as_ptr().addr();
    let place = |error: Error| error.kind.at(error.span.start + offset..error.span.end + offset);
    part.parse().map_err(place)
}

/// The text without a trailing comment, or a count such as `(5 digits)`.
pub fn without_comment(text: &str) -> &str {
    let comment = [" # ", "\t# ", " //"].iter().filter_map(|mark| text.find(mark)).min();
    let text = text[..comment.unwrap_or(text.len())].trim();
    let counted = text.strip_suffix("digits)").or(text.strip_suffix("digit)"));
    counted.and_then(|body| body.rsplit_once('(')).map_or(text, |(answer, _)| answer.trim_end())
}

/// Drops a comment, a typeset copy of the answer, and what surrounds the whole.
fn without_remarks(text: &str) -> &str {
    let text = without_comment(text);
    if let Some(body) = text.strip_suffix("$$")
        && let Some((plain, _)) = body.rsplit_once("$$")
        && !plain.trim_end().ends_with(['=', '＝'])
        && !plain.trim().is_empty()
    {
        return plain.trim_end();
    }
    // The whole equation may be typeset or quoted, or end as a sentence does.
    let quotes = [
        ("$$", "$$"),
        ("$", "$"),
        ("`", "`"),
        ("\\(", "\\)"),
        ("\\[", "\\]"),
        ("\"", "\""),
        ("“", "”"),
    ];
    let text = text.trim_end_matches([',', ';', '✓', '✔', ' ']);
    let text = text.strip_suffix('.').filter(|body| !body.ends_with('.')).unwrap_or(text);
    let inside = |(open, close)| text.strip_prefix::<&str>(open)?.strip_suffix::<&str>(close);
    quotes.into_iter().find_map(inside).unwrap_or(text)
}

/// Which end of an equation is the target. Both can look like one, as in `44/4 = 11`.
fn target_side(sides: &[&str]) -> Option<usize> {
    let likeness = |side: &str| {
        let named = side.contains(['#', '＃']);
        let question = match side.parse::<Question>() {
            Ok(question) => question,
            // Let the reader of the puzzle name these faults.
            Err(error) if named || error.kind == ErrorKind::TargetTooLong => {
                return Some((true, true, true));
            }
            Err(_) => return None,
        };
        let is_range = side.trim_start_matches(['-', '−', '–']).contains(['-', '−', '–']);

        (named || !is_range).then_some((
            named,
            is_in_lowest_terms(side, &question),
            !is_one_digit(side),
        ))
    };
    let last = sides.len().checked_sub(1)?;
    // On a tie, `max_by_key` takes the later candidate: the first side.
    let ends = [last, 0].into_iter().filter_map(|end| Some((likeness(sides[end])?, end)));
    ends.max_by_key(|&(likeness, _)| likeness).map(|(_, end)| end)
}
