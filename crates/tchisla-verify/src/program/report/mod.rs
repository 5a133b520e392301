//! Reports. All but HTML are written as the answers are judged.

mod html;
mod records;
mod text;

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::Arc;

use tchisla_expr::{Puzzle, Rules};
use tchisla_parse::MAX_ANSWER_LENGTH;
use tchisla_term::{Output, shortened};
use tchisla_verify::{Entry, Judgement};

use super::arguments::Format;
use super::ranking::Ranking;

/// How the reports of `grade` begin.
pub const CSV_START: &str = "candidate,line,target,digit,answer,verdict,";
pub const JSON_START: &str = "{\"candidate\":";
/// How much of an answer past the size limit is repeated, in characters.
const EXCERPT: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Check,
    Grade,
}

#[derive(Clone)]
pub struct Origin {
    pub candidate: Arc<str>,
    /// `None` for an answer that is missing.
    pub file: Option<Arc<str>>,
}

pub struct Row {
    /// `None` for an answer from the command line.
    pub origin: Option<Origin>,
    pub entry: Entry,
    pub judgement: Judgement,
    pub score: f64,
}

impl Row {
    pub fn new(origin: Option<Origin>, entry: Entry, judgement: Judgement) -> Self {
        Self { origin, entry, score: judgement.score(), judgement }
    }

    pub fn puzzle(&self) -> Option<Puzzle> {
        Some(Puzzle {
            target: self.entry.question.as_ref()?.target.clone(),
            digit: self.judgement.digit?,
        })
    }

    fn target(&self) -> Option<String> {
        self.entry.question.as_ref().map(|question| question.target.to_string())
    }

    /// `12#4`, or as much of that as is known.
    fn label(&self) -> String {
        self.puzzle().map(|puzzle| puzzle.to_string()).or(self.target()).unwrap_or("?".into())
    }

    fn candidate(&self) -> Option<&str> {
        self.origin.as_ref().map(|origin| &*origin.candidate)
    }

    fn file(&self) -> Option<&str> {
        self.origin.as_ref()?.file.as_deref()
    }

    /// `ada.txt:7`.
    fn place(&self) -> String {
        self.file().map_or(String::new(), |file| format!("{file}:{}", self.entry.line))
    }

    fn answer(&self) -> Cow<'_, str> {
        let answer = &self.entry.answer;
        if shortened(answer, MAX_ANSWER_LENGTH) == *answer {
            answer.into()
        } else {
            shortened(answer, EXCERPT)
        }
    }
}

pub struct Report {
    format: Format,
    mode: Mode,
    rules: Rules,
    output: Output,
    /// For HTML, which begins with the ranking.
    held: Vec<Row>,
    column_widths: [usize; 3],
}

impl Report {
    pub fn new(format: Format, mode: Mode, rules: Rules, mut output: Output) -> io::Result<Self> {
        if format == Format::Csv {
            records::csv_header(&mut output, mode)?;
        }
        Ok(Self { format, mode, rules, output, held: Vec::new(), column_widths: [0; 3] })
    }

    pub fn write(&mut self, rows: Vec<Row>) -> io::Result<()> {
        match (self.format, self.mode) {
            (Format::Html, _) => self.held.extend(rows),
            (Format::Json, _) => records::write(&mut self.output, rows, records::json)?,
            (Format::Csv, _) => records::write(&mut self.output, rows, records::csv)?,
            (Format::Text, Mode::Check) => {
                rows.iter().try_for_each(|row| text::single(&mut self.output, row))?
            }
            (Format::Text, Mode::Grade) => {
                text::table(&mut self.output, &rows, &mut self.column_widths)?
            }
        }
        self.output.flush()
    }

    pub fn finish(mut self, ranking: Option<&Ranking>) -> io::Result<()> {
        match (self.format, ranking) {
            (Format::Html, _) => html::page(&mut self.output, &self.held, ranking, &self.rules)?,
            (Format::Text, Some(ranking)) => text::ranking(&mut self.output, ranking, &self.rules)?,
            _ => {}
        }
        self.output.commit()
    }
}
