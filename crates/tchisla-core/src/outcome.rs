//! What a search reports.

use tchisla_expr::{Expr, Puzzle};

use crate::limits::Stop;
use crate::packed::Packed;
use crate::schedule::Attempt;

/// How far a puzzle was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has an answer, and none with fewer digits exists in the search domain.
    Solved,
    /// It has an answer, but a limit ended the search for a shorter one.
    Unproven,
    /// The domain holds no answer.
    None,
    /// A limit ended the search with no answer.
    Unknown,
}

impl Status {
    /// The word for it in CSV and JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unproven => "unproven",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

/// The result for one puzzle.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The best answer found. It is proved to equal the target.
    pub answer: Option<Expr>,
    /// Under fewest-digits rules, no answer in the domain has fewer digits than this.
    pub lower_bound: usize,
    /// What ended the search, if it was not complete.
    pub stop: Option<Stop>,
    /// Which of the ever wider rule sets gave the answer, if a walk or a sweep found it.
    pub(crate) tier: Option<u8>,
    /// In place of `answer`, while a settled puzzle waits for the rest of its batch.
    pub(crate) packed: Option<Packed>,
}

impl Outcome {
    pub(crate) fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, answer: None, lower_bound: 1, stop: None, tier: None, packed: None }
    }

    pub(crate) fn has_answer(&self) -> bool {
        self.answer.is_some() || self.packed.is_some()
    }

    /// Takes back what rests on a search of more than `covered` digits.
    pub(crate) fn claim_only(&mut self, covered: u8, stop: Stop) {
        let most = usize::from(covered) + 1;
        if self.lower_bound > most && self.has_answer() {
            self.stop.get_or_insert(stop);
        }
        self.lower_bound = self.lower_bound.min(most);
    }

    /// The attempt that found the answer, if the search was complete up to there.
    pub(crate) fn attempt(&self) -> Option<Attempt> {
        let tier =
            self.tier.filter(|_| matches!(self.stop, None | Some(Stop::Rules | Stop::Size)))?;
        Some(Attempt { tier: tier.into(), count: self.count()?.try_into().ok()? })
    }

    pub(crate) fn unpacked(mut self) -> Self {
        let unpacked = self.packed.take().and_then(|packed| packed.unpack(self.puzzle.digit));
        Self { answer: unpacked.or(self.answer), ..self }
    }

    /// How far the puzzle was settled.
    pub fn status(&self) -> Status {
        match (&self.answer, self.stop) {
            (Some(_), None) => Status::Solved,
            (Some(_), Some(_)) => Status::Unproven,
            (None, None) => Status::None,
            (None, Some(_)) => Status::Unknown,
        }
    }

    /// The digits in the answer.
    pub fn count(&self) -> Option<usize> {
        self.answer.as_ref().map(Expr::digit_count)
    }
}

/// The different answers to one puzzle.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The answers, simplest first. Each is proved.
    pub answers: Vec<Expr>,
    /// What ended the search for more, if a limit did.
    pub stop: Option<Stop>,
}

/// Where a search stands.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The first unsettled puzzle of the digit being searched, with what is known of it so far.
    pub outcome: &'a Outcome,
    /// The number of digits being tried.
    pub count: usize,
    /// How many puzzles have been reported.
    pub finished: u64,
}
