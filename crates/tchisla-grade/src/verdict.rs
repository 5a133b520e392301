//! What is said of an answer.

use tchisla_expr::{Digit, Expr};
use tchisla_parse::Span;

use crate::Note;

/// The verdict on an answer: the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// A puzzle that was asked has no answer.
    Missing,
    /// A program gave no answer within its time.
    Timeout,
    /// A program failed without an answer.
    Crashed,
    /// Not an expression, or past a size limit.
    Unreadable,
    /// Uses something that the rules forbid.
    NotAllowed,
    /// Uses another digit, or not the required number of digits.
    WrongDigits,
    /// Proved to have no value.
    Undefined,
    /// Proved different from the target.
    WrongValue,
    /// Proved neither equal nor different within the limits.
    Undecided,
    /// Proved equal, with no more digits than the best known.
    Best,
    /// Proved equal.
    Correct,
}

impl Verdict {
    /// The word for it in every report.
    pub fn word(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Timeout => "timeout",
            Self::Crashed => "crashed",
            Self::Unreadable => "unreadable",
            Self::NotAllowed => "not-allowed",
            Self::WrongDigits => "wrong-digits",
            Self::Undefined => "undefined",
            Self::WrongValue => "wrong-value",
            Self::Undecided => "undecided",
            Self::Best => "best",
            Self::Correct => "correct",
        }
    }

    /// Whether the answer is proved right.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Best | Self::Correct)
    }

    /// Whether the answer is proved neither right nor wrong, so that a person should look at it.
    pub fn needs_a_person(self) -> bool {
        matches!(self, Self::Unreadable | Self::Undecided)
    }

    /// Whether there is an answer at all.
    pub fn has_answer(self) -> bool {
        !matches!(self, Self::Missing | Self::Timeout | Self::Crashed)
    }
}

/// A verdict with its reasons.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// The digit that the answer was held to, if one could be told.
    pub digit: Option<Digit>,
    /// The digits written, if the answer could be read.
    pub count: Option<usize>,
    /// The fewest digits known to make the target, under fewest-digits rules.
    pub best: Option<usize>,
    /// An answer with that many, if the checker was asked to give one.
    pub best_answer: Option<String>,
    /// The value: exact if that is short, else an estimate that begins with `≈`, `<` or `>`.
    pub value: Option<String>,
    /// What a candidate can learn, one remark each. The first is about `place`, if there is one.
    pub notes: Vec<Note>,
    /// Where in the answer the fault lies.
    pub place: Option<Span>,
    /// The reading that was judged.
    pub reading: Option<Expr>,
    pub(crate) is_unsearched: bool,
}

impl Judgement {
    pub(crate) fn new(verdict: Verdict, digit: Option<Digit>) -> Self {
        Self {
            verdict,
            digit,
            count: None,
            best: None,
            best_answer: None,
            value: None,
            notes: Vec::new(),
            place: None,
            reading: None,
            is_unsearched: false,
        }
    }

    pub(crate) fn fault(mut self, verdict: Verdict, note: Note, place: Option<Span>) -> Self {
        self.notes.push(note);
        Self { verdict, place, ..self }
    }

    /// Whether a search was left out that might turn `correct` into `best`, or add to the notes.
    pub fn needs_search(&self) -> bool {
        self.is_unsearched
    }

    /// Best ÷ count for a right answer, at most 1; 1 where there is no best; 0 for any other.
    pub fn score(&self) -> f64 {
        match (self.verdict.is_right(), self.best, self.count) {
            (false, ..) => 0.0,
            (true, Some(best), Some(count)) if best < count => best as f64 / count as f64,
            (true, ..) => 1.0,
        }
    }
}
