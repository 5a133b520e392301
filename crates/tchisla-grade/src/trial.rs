//! One run of a program on one puzzle.

use std::time::Duration;

use tchisla_expr::Puzzle;

use crate::{Judgement, Note, Verdict, near_miss};

/// What a program did with a puzzle.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Whose program it is. Trials with exactly the same name are one candidate's.
    pub candidate: String,
    /// What it was asked.
    pub puzzle: Puzzle,
    /// Its standard output, or the end of that. The last expression in it is the answer.
    pub output: String,
    /// How long it ran.
    pub time: Duration,
    /// How it ended.
    pub ending: Ending,
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, and well.
    Finished,
    /// It was stopped at this time limit.
    TimedOut(Duration),
    /// It was stopped because the whole run was interrupted.
    Interrupted,
    /// It failed, or was stopped for something that it did.
    Failed {
        /// What happened, to follow "the program": `exited with status 1`.
        how: String,
        /// The end of its standard error.
        errors: String,
    },
}

impl Trial {
    /// Adds to the judgement of the program's answer what only a program can do wrong.
    pub(crate) fn complete(self, judgement: &mut Judgement) {
        let is_near = |expr| near_miss::passes_in_floats(expr, &self.puzzle.target);
        if judgement.verdict == Verdict::WrongValue
            && judgement.reading.as_ref().is_some_and(is_near)
        {
            judgement.notes.insert(1, Note::NearMiss);
        }
        if judgement.verdict == Verdict::Missing {
            judgement.verdict = match self.ending {
                Ending::Finished | Ending::Interrupted => Verdict::Missing,
                Ending::TimedOut(_) => Verdict::Timeout,
                Ending::Failed { .. } => Verdict::Crashed,
            };
            judgement.notes.insert(0, Note::NoAnswer(self.ending));
        } else if self.ending != Ending::Finished {
            judgement.notes.push(Note::AnsweredThen(self.ending));
        }
    }
}
