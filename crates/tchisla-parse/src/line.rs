//! One line of a text sheet.

use pest::Parser;

use crate::puzzle::grammar::{Grammar, Rule};
use crate::puzzle::{span, target};
use crate::token::ascii_digits;
use crate::{Error, ErrorKind, Question};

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
    let (mut label, mut named, mut rest) = (None, None, line);
    for pair in Grammar::parse(Rule::line_start, line).map_err(|_| no_target())? {
        match pair.as_rule() {
            Rule::comment => return Ok(None),
            Rule::label => label = pair.into_inner().next(),
            Rule::named => named = Some(span(&pair)),
            _ => rest = &line[span(&pair).start..],
        }
    }
    let rest = without_remarks(rest);
    let mut sides: Vec<&str> = rest.split(['=', '＝', '|']).map(str::trim).collect();
    sides.retain(|side| !side.is_empty());

    // Beside an equation a label only numbers the list: `1. 12 = 4+4+4`.
    let is_equation = label.is_none() || sides.len() > 1;
    let question = if let Some(named) = named {
        question_at(line, &line[named])?
    } else if let Some(side) =
        target_side(&sides).filter(|_| is_equation && rest.contains(['=', '＝', '|']))
    {
        question_at(line, sides.remove(side))?
    } else if let Some(label) = label.filter(|_| sides.len() != 1 || !is_heading(rest)) {
        Question { target: target(label)?, digit: None }
    } else if is_heading(rest) {
        return Ok(None);
    } else {
        return Err(no_target());
    };
    // `12: 4+4+4 = 12` and `12#4 4+4+4 = 12` repeat the target; that is no second answer.
    if sides.len() > 1 {
        let written = question.target.to_string();
        sides.retain(|side| *side != written || is_one_digit(side));
    }
    if sides.is_empty() {
        sides.push("");
    }
    Ok(Some(Line { question, answers: sides }))
}

/// Reads `part`, a slice of `line`, placing any error within the line.
fn question_at(line: &str, part: &str) -> Result<Question, Error> {
    let offset = part.as_ptr().addr() - line.as_ptr().addr();
    let place = |error: Error| error.kind.at(error.span.start + offset..error.span.end + offset);
    part.parse().map_err(place)
}

/// Drops a trailing comment, a count such as `(5 digits)`, and a typeset copy of the answer.
fn without_remarks(text: &str) -> &str {
    let comment = [" # ", "\t# ", " //"].iter().filter_map(|mark| text.find(mark)).min();
    let mut text = text[..comment.unwrap_or(text.len())].trim();
    if let Some(body) = text.strip_suffix("digits)").or(text.strip_suffix("digit)")) {
        text = body.rsplit_once('(').map_or(text, |(answer, _)| answer.trim_end());
    }
    if let Some(body) = text.strip_suffix("$$")
        && let Some((plain, _)) = body.rsplit_once("$$")
        && !plain.trim_end().ends_with(['=', '＝'])
        && !plain.trim().is_empty()
    {
        return plain.trim_end();
    }
    // The whole equation may be typeset or quoted: `$12 = 4+4+4$`.
    if text.starts_with(['$', '`']) { text.trim_matches(['$', '`']) } else { text }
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
        let in_lowest_terms = ascii_digits(side) == ascii_digits(&question.target.to_string());
        (named || !is_range).then_some((named, in_lowest_terms, !is_one_digit(side)))
    };
    let last = sides.len().checked_sub(1)?;
    // On a tie, `max_by_key` takes the later candidate: the first side.
    let ends = [last, 0].into_iter().filter_map(|end| Some((likeness(sides[end])?, end)));
    ends.max_by_key(|&(likeness, _)| likeness).map(|(_, end)| end)
}

fn is_one_digit(text: &str) -> bool {
    ascii_digits(text).as_bytes().windows(2).all(|pair| pair[0] == pair[1])
}

/// Whether a text is prose or decoration: it has no digit, or has words or a date and no sign of
/// arithmetic.
fn is_heading(text: &str) -> bool {
    let is_digit = |c: char| c.is_numeric();
    if !text.contains(is_digit) {
        return true;
    }
    let lower = text.to_lowercase();
    let has_maths = text.contains(['=', '＝', '+', '^', '√', '×', '÷', '\\'])
        || ["sqrt", "fact(", "pow("].iter().any(|name| lower.contains(name))
        || text.split_whitespace().any(|word| {
            let word = word.trim_matches('*');
            word.starts_with(is_digit) && word.contains(['*', '!', '#'])
        });
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
    let is_date = text.split(['-', '/', '.']).count() == 3
        && text.split(['-', '/', '.']).any(|part| part.len() == 4 && part.starts_with("20"));
    !has_maths && (has_word || is_date)
}
