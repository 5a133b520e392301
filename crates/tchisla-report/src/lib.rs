//! Writes a [`Gradebook`] as text, HTML, JSON or CSV. Names, titles, answers and programs' output
//! stay text in every format.
//!
//! ```
//! use tchisla_expr::Rules;
//! use tchisla_grade::{Checker, Grader};
//! use tchisla_report::{Format, Report};
//!
//! let mut grader = Grader::new(Checker::new(Rules::default()));
//! grader.read_files(&[("ada.txt", b"16#4 = 4+4")], None);
//! let mut csv = Vec::new();
//! Report::new(Format::Csv).write(&grader.finish(), &mut csv)?;
//! assert!(String::from_utf8_lossy(&csv).contains("its value is 8, too low by 8"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod growth;
mod html;
mod ranking;
mod records;
mod shown;
mod text;
mod wording;

use std::io::{self, Write};

pub use shown::reading_lines;
use tchisla_expr::Rules;
use tchisla_grade::{Gradebook, Row};
pub use wording::Wording;

/// The form of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A row for each answer, then the ranking.
    Text,
    /// One object a line.
    Json,
    /// One row for each answer.
    Csv,
    /// One page that needs no script and no network.
    Html,
}

/// How to write a report.
#[derive(Clone, Debug)]
pub struct Report {
    format: Format,
    title: Option<String>,
    remark: Option<String>,
    wording: Wording,
    has_colour: bool,
    has_begun: bool,
}

impl Report {
    /// A report with no title and no colour, in [plain words](Wording::PLAIN).
    pub fn new(format: Format) -> Self {
        let wording = Wording::PLAIN;
        Self { format, title: None, remark: None, wording, has_colour: false, has_begun: false }
    }

    /// Sets the title of a text or HTML report.
    #[must_use]
    pub fn title(self, title: Option<&str>) -> Self {
        Self { title: title.filter(|title| !title.trim().is_empty()).map(String::from), ..self }
    }

    /// Sets a warning that stands at the head of a text or HTML report.
    #[must_use]
    pub fn remark(self, remark: Option<&str>) -> Self {
        Self { remark: remark.map(String::from), ..self }
    }

    /// Sets how notes are worded.
    #[must_use]
    pub fn wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Sets whether a text report has a terminal's colours.
    #[must_use]
    pub fn colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    /// The form of the report.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The [remark](Self::remark), if the format has no place for it.
    pub fn unwritten_remark(&self) -> Option<&str> {
        self.remark.as_deref().filter(|_| self.is_streamed())
    }

    /// Whether any row has been [written](Self::write_rows).
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Whether the format is only rows, so that they can be [written as they come](Self::write_rows).
    /// It then has no place for [how each file was read](reading_lines).
    pub fn is_streamed(&self) -> bool {
        matches!(self.format, Format::Json | Format::Csv)
    }

    /// Writes the whole report.
    pub fn write(&mut self, book: &Gradebook, output: &mut impl Write) -> io::Result<()> {
        match self.format {
            Format::Text => text::report(self, book, output),
            Format::Html => html::report(self, book, output),
            Format::Json | Format::Csv => self.write_rows(&book.rows, &book.rules, output),
        }
    }

    /// Writes answers with no ranking: those that were checked alone, or the next of a stream.
    pub fn write_rows(
        &mut self,
        rows: &[Row],
        rules: &Rules,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let is_first = !self.has_begun;
        self.has_begun |= !rows.is_empty();
        match self.format {
            Format::Text => rows.iter().try_for_each(|row| text::single(self, row, rules, output)),
            Format::Html => html::answers(self, rows, rules, output),
            Format::Json | Format::Csv => records::write(self, rows, rules, is_first, output),
        }
    }
}
