//! How a file was read, and what in it was skipped.

use std::fmt;

use crate::{Place, Who};

/// How a file was read. It is displayed as the line that follows the file's name in a report:
/// `28 candidates (column Name), 100 puzzles across; ignored: Timestamp`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Account {
    /// Why the whole file is no candidate's, if it is not. Then it gave no entry.
    pub left_out: Option<LeftOut>,
    /// Everyone whom the sheet names or who has an entry, each once, with or without answers.
    pub candidates: Vec<Who>,
    /// How many entries are not blank.
    pub answers: usize,
    /// The headings of the columns that were not read.
    pub ignored: Vec<String>,
    /// What was skipped, in order. Past ten thousand runs of lines, the rest is only counted.
    pub skipped: Vec<Skipped>,
    /// How many lines, cells and worksheets were skipped.
    pub skipped_count: usize,
}

/// Why a file is no candidate's. Each message says what its variant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LeftOut {
    #[error("an earlier report")]
    Report,
    #[error("a blank question sheet")]
    Questions,
    #[error("an answer key")]
    Key,
    #[error("not a kind of file that holds answers")]
    OtherKind,
}

/// A cell, a worksheet or a run of lines that holds text, but no answer and no label.
#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    /// Where it starts.
    pub place: Place,
    /// The line on which it ends.
    pub last_line: usize,
    /// Why it was skipped.
    pub reason: Reason,
    /// How its text begins.
    pub text: String,
}

/// Why something was [`Skipped`]. Each message says what its variant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Reason {
    #[error("no arithmetic")]
    Prose,
    #[error("a comment")]
    Comment,
    #[error("a hidden worksheet")]
    Hidden,
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} candidates, {} answers", self.candidates.len(), self.answers)
    }
}
