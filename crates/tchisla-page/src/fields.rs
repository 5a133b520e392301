//! What several parts of the page send and receive, and how its fields are read.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tchisla_core::Limits;
use tchisla_expr::{Digit, Puzzle};
use tchisla_parse::{PuzzleSet, Question, parse_digits};
use tchisla_text::shortened;
use tsify::Tsify;

use crate::{Refusal, RuleChoice};

/// What a search may store. A phone's browser ends a page that takes much more.
const MEMORY: usize = 500_000_000;

pub(crate) fn limits() -> Limits {
    Limits::default().memory(MEMORY)
}

/// A puzzle or a range as the user gave it.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct PuzzleRequest {
    /// As on the command line. A digit after `#` overrides the chosen one.
    pub target: String,
    /// The chosen digit, or nothing.
    pub digit: String,
    /// The rules.
    pub rules: RuleChoice,
}

/// A file that the user chose.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Upload {
    /// Its name, or its path within a dropped folder.
    pub name: String,
    /// Its contents.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub bytes: Vec<u8>,
}

/// A file to show or save.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Document {
    /// The name to offer.
    pub name: &'static str,
    /// Its contents.
    pub text: String,
}

/// The digit that the target, the choice or the rules name, if any does.
pub fn named_digit(request: &PuzzleRequest) -> Option<u8> {
    let in_target = request.question().ok().and_then(|question| question.digit);
    in_target.or(request.chosen_digit().ok()?).map(Digit::get)
}

impl PuzzleRequest {
    pub(crate) fn chosen_digit(&self) -> Result<Option<Digit>, Refusal> {
        Ok(digit(&self.digit)?.or(self.rules.read()?.default_digit()))
    }

    pub(crate) fn question(&self) -> Result<Question, Refusal> {
        let question: Question = puzzle_text(&self.target)?;
        Ok(Question { digit: question.digit.or(self.chosen_digit()?), ..question })
    }

    /// The first puzzle, for requests about a puzzle that has been solved.
    pub(crate) fn puzzle(&self) -> Result<Puzzle, Refusal> {
        self.set(&self.target)?.get(0).ok_or(Refusal::NoTarget)
    }

    /// The puzzles of the target field, or of one item in it.
    pub(crate) fn set(&self, text: &str) -> Result<PuzzleSet, Refusal> {
        let digits = self.chosen_digit()?.map_or(Digit::ONE..=Digit::NINE, |digit| digit..=digit);
        Ok(puzzle_text::<PuzzleSet>(text)?.or_digits(digits))
    }
}

pub(crate) fn digit(text: &str) -> Result<Option<Digit>, Refusal> {
    let read = |text| parse_digits(text).map_err(|cause| unusable(text, cause));
    Ok(filled(text).map(read).transpose()?.map(|digits| *digits.start()))
}

/// What a field holds, unless it is blank.
pub(crate) fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

fn puzzle_text<T: FromStr<Err = tchisla_parse::Error>>(text: &str) -> Result<T, Refusal> {
    let text = filled(text).ok_or(Refusal::NoTarget)?;
    text.parse().map_err(|cause| unusable(text, cause))
}

fn unusable(text: &str, cause: tchisla_parse::Error) -> Refusal {
    Refusal::Puzzle { text: shortened(text, 24).to_string(), cause }
}
