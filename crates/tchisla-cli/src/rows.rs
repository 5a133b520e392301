//! Results as text, CSV or JSON.

use std::io::{self, Write};

use anstyle::Style;
use serde::Serialize;
use tchisla_core::{Outcome, Status};
use tchisla_expr::Feature;
use tchisla_term::{Output, counted};

use crate::arguments::Format;

/// One answer to a puzzle, or the lack of one.
#[derive(Serialize)]
pub struct Row {
    target: String,
    digit: u8,
    count: Option<usize>,
    answer: Option<String>,
    status: &'static str,
    /// No answer has fewer digits. Given only where a limit ended the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hints: Option<Vec<String>>,
}

impl Row {
    pub fn new(outcome: &Outcome, answer: Option<String>) -> Self {
        let lower_bound = outcome.stop.map(|_| outcome.lower_bound).filter(|&bound| bound > 1);
        let note = outcome.stop.map(|stop| {
            let bound = lower_bound.map_or(String::new(), |bound| {
                format!("; no answer has fewer than {bound} digits")
            });
            format!("{stop}{bound}")
        });
        Self {
            target: outcome.puzzle.target.to_string(),
            digit: outcome.puzzle.digit.get(),
            count: outcome.count(),
            answer,
            status: outcome.status().word(),
            lower_bound,
            note,
            steps: None,
            hints: None,
        }
    }

    pub fn advise(&mut self, features: &[Feature]) {
        let words: Vec<&str> = features.iter().map(|feature| feature.word()).collect();
        self.note = Some(format!("--allow {} gives one", words.join(",")));
    }

    /// What the columns of CSV leave unsaid.
    pub fn remark(&self) -> Option<String> {
        let note = self.note.as_ref()?;
        Some(format!("{}#{}: {}: {note}", self.target, self.digit, self.verdict()))
    }

    fn verdict(&self) -> &str {
        match self.count {
            Some(_) => self.status,
            None if self.status == Status::None.word() => "no answer",
            None => "no answer found",
        }
    }
}

/// Writes rows. Everything in the text form but the answers is a comment, so it is a sheet.
pub struct Table {
    pub output: Output,
    format: Format,
}

impl Table {
    /// `extra_column` is `steps` or `hints`, if either is asked for.
    pub fn new(mut output: Output, format: Format, extra_column: Option<&str>) -> io::Result<Self> {
        if format == Format::Csv {
            writeln!(
                output,
                "target,digit,count,answer,status{}",
                extra_column.map_or(String::new(), |name| format!(",{name}"))
            )?;
        }
        Ok(Self { output, format })
    }

    pub fn write(&mut self, rows: &[Row]) -> io::Result<()> {
        match self.format {
            Format::Text => rows.iter().try_for_each(|row| self.text(row))?,
            Format::Json => {
                for row in rows {
                    serde_json::to_writer(&mut self.output, row)?;
                    writeln!(self.output)?;
                }
            }
            Format::Csv => {
                let mut table = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
                for row in rows {
                    let count = row.count.map_or(String::new(), |count| count.to_string());
                    let extra =
                        row.steps.as_ref().or(row.hints.as_ref()).map(|lines| lines.join("; "));
                    let fields = [
                        &row.target,
                        &row.digit.to_string(),
                        &count,
                        row.answer.as_deref().unwrap_or(""),
                        row.status,
                    ];
                    table.write_record(fields.into_iter().chain(extra.as_deref()))?;
                }
                table.flush()?;
                self.output.write_all(table.get_ref())?;
            }
        }
        self.output.flush()
    }

    fn text(&mut self, row: &Row) -> io::Result<()> {
        let (dim, Row { target, digit, .. }) = (self.output.style(Style::new().dimmed()), row);
        let is_plain = row.status == Status::Solved.word();
        let note = row.note.as_ref().map_or(String::new(), |note| {
            if is_plain { note.clone() } else { format!("{}: {note}", row.verdict()) }
        });
        match (&row.answer, row.count) {
            (Some(answer), Some(count)) => {
                let (count, comma) =
                    (counted(count, "digit"), if note.is_empty() { "" } else { ", " });
                writeln!(
                    self.output,
                    "{target}#{digit} = {answer}  {dim}# {count}{comma}{note}{dim:#}"
                )?;
            }
            (_, None) if note.is_empty() => {
                writeln!(self.output, "# {target}#{digit}: {}", row.verdict())?
            }
            _ => writeln!(
                self.output,
                "# {target}#{digit}:{}{note}",
                if note.is_empty() { "" } else { " " }
            )?,
        }
        row.steps
            .iter()
            .chain(&row.hints)
            .flatten()
            .try_for_each(|line| writeln!(self.output, "#   {line}"))
    }
}
