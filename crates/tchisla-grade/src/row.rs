//! One judged answer, with all that a report says of it.

use std::sync::Arc;
use std::time::Duration;

use tchisla_expr::{Puzzle, Target};
use tchisla_sheet::{Entry, Place};

use crate::{Judgement, Note};

/// An answer and its judgement.
#[derive(Clone, Debug)]
pub struct Row {
    /// Whose it is; `None` for an answer that was checked alone.
    pub origin: Option<Origin>,
    /// The number to make, if that could be read.
    pub target: Option<Target>,
    /// The answer as written, without its wrappers and working.
    pub answer: String,
    /// What is said of it.
    pub judgement: Judgement,
    /// How long a program took to give it.
    pub time: Option<Duration>,
}

/// Who gave an answer, and where.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The candidate's name, which no other candidate has.
    pub candidate: Arc<str>,
    /// The file and the place in it, unless the answer stands in none.
    pub place: Option<(Arc<str>, Place)>,
    pub(crate) person: usize,
}

impl Row {
    pub(crate) fn new(entry: Entry, judgement: Judgement) -> Self {
        let target = entry.question.map(|question| question.target);
        Self { origin: None, target, answer: entry.answer, judgement, time: None }
    }

    /// What it answers, if both the target and the digit could be told.
    pub fn puzzle(&self) -> Option<Puzzle> {
        Some(Puzzle { target: self.target.clone()?, digit: self.judgement.digit? })
    }

    /// The [judgement's score](Judgement::score), or 0 if the key does not ask the puzzle.
    pub fn score(&self) -> f64 {
        if self.is_asked() { self.judgement.score() } else { 0.0 }
    }

    pub(crate) fn is_asked(&self) -> bool {
        !self.judgement.notes.contains(&Note::NotAsked)
    }

    pub(crate) fn person(&self) -> usize {
        self.origin.as_ref().map_or(0, |origin| origin.person)
    }
}
