//! How a file was read, and what in it was skipped.

use std::fmt;

use tchisla_text::{counted, shortened};

use crate::{Place, Who};

/// How many headings the one line names, and how many characters of each.
const NAMED: usize = 6;
const HEADING_LENGTH: usize = 30;

/// How a file was read. It is displayed as the line that follows the file's name in a report:
/// `28 candidates (column Name), 100 puzzles across; ignored: Timestamp`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Account {
    /// Why the whole file is no candidate's, if it is not. Then it gave no entry.
    pub left_out: Option<LeftOut>,
    /// Everyone whom the sheet names or who has an entry, each once, with or without answers.
    pub candidates: Vec<Who>,
    /// How many more there are, who have the name and the puzzles of one on another worksheet.
    pub namesakes: usize,
    /// What named them.
    pub namings: Vec<Naming>,
    /// How the answers were laid out, each layout with its count.
    pub layouts: Vec<(Layout, usize)>,
    /// How many entries are neither blank nor examples.
    pub answers: usize,
    /// The headings of the columns that were not read.
    pub ignored: Vec<String>,
    /// What was skipped, in order. Past ten thousand runs of lines, the rest is only counted.
    pub skipped: Vec<Skipped>,
    /// How many lines, cells and worksheets were skipped.
    pub skipped_count: usize,
}

/// What named some of a file's candidates.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Naming {
    #[error("the file")]
    File,
    #[error("worksheets")]
    Worksheet,
    #[error("column {}", shortened(.0, HEADING_LENGTH))]
    Column(String),
    #[error("headings of columns")]
    Heading,
    #[error("names above their answers")]
    Line,
    #[error("names beneath their answers")]
    Signature,
    #[error("speakers")]
    Speaker,
    #[error("rows without a name")]
    Row,
}

/// How answers are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Lines of text. It counts answers.
    Lines,
    /// A row an answer. It counts answers.
    Rows,
    /// A row a candidate and a column a puzzle. It counts puzzles.
    Across,
    /// A row a puzzle and a column a candidate. It counts puzzles.
    Down,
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
    #[error("no answers and no name")]
    NoAnswers,
}

/// A cell, a worksheet or a run of lines that holds text, but no answer and no label. It is
/// displayed as `lines 3-5 (no arithmetic): Good luck!`.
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
    #[error("working")]
    Working,
    #[error("totals")]
    Totals,
    #[error("an answer key")]
    Key,
    #[error("an earlier report")]
    Report,
    #[error("the solver found no answer")]
    Unsolved,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place, last_line, reason, text } = self;
        match place {
            Place { line: 0, .. } => return write!(f, "{place} ({reason})"),
            Place { column: Some(_), .. } => write!(f, "cell {place}"),
            _ if *last_line > place.line => write!(f, "lines {place}-{last_line}"),
            _ => write!(f, "line {place}"),
        }?;
        write!(f, " ({reason}): {text}")
    }
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(left_out) = self.left_out {
            return write!(f, "left out: {left_out}");
        }
        if self.candidates.is_empty() {
            let has_examples = self.layouts.iter().any(|&(layout, count)| {
                matches!(layout, Layout::Lines | Layout::Rows) && count > 0
            });
            f.write_str(if has_examples { "only examples" } else { "no answers" })?;
        } else {
            let namings: Vec<String> =
                self.namings.iter().take(NAMED).map(Naming::to_string).collect();
            let people = self.candidates.len() + self.namesakes;
            write!(f, "{} ({})", counted(people, "candidate"), namings.join(", "))?;
        }
        for &(layout, count) in &self.layouts {
            let (noun, how) = match layout {
                Layout::Lines => ("answer", "on lines"),
                Layout::Rows => ("answer", "in rows"),
                Layout::Across => ("puzzle", "across"),
                Layout::Down => ("puzzle", "down"),
            };
            write!(f, ", {} {how}", counted(count, noun))?;
        }
        for (index, heading) in self.ignored.iter().take(NAMED).enumerate() {
            write!(
                f,
                "{}{}",
                if index == 0 { "; ignored: " } else { ", " },
                shortened(heading, HEADING_LENGTH)
            )?;
        }
        if self.ignored.len() > NAMED {
            write!(f, " and {} more", self.ignored.len() - NAMED)?;
        }
        if self.skipped_count > 0 {
            write!(f, "; {} skipped", self.skipped_count)?;
        }
        Ok(())
    }
}
