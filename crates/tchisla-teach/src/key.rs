//! The CSV of answers, which is also the answer key. This is the one place that writes it.
//!
//! Format 1 has the columns `target,digit,count,answer,status`. Format 2 adds a last column,
//! `rules`, and is written wherever the rules are not the default.

use std::borrow::Cow;
use std::fmt::Write;

use tchisla_core::Outcome;
use tchisla_expr::{Notation, Rules};
use tchisla_text::spreadsheet_cell;

use crate::Quiz;

/// Writes the lines of an answer key.
#[derive(Clone, Debug)]
pub struct KeyFormat {
    rules: Option<String>,
    extra_column: Option<&'static str>,
}

impl KeyFormat {
    /// A key for these rules, perhaps with one more column, which readers of keys ignore.
    pub fn new(rules: &Rules, extra_column: Option<&'static str>) -> Self {
        Self { rules: (*rules != Rules::default()).then(|| rules.to_string()), extra_column }
    }

    /// The first line, with its line ending.
    pub fn header(&self) -> String {
        let names = ["target,digit,count,answer,status"].into_iter().chain(self.extra_column);
        names.chain(self.rules.as_ref().map(|_| "rules")).collect::<Vec<_>>().join(",") + "\n"
    }

    /// Adds the line for an outcome, with its answer as printed and the text for the extra column.
    pub fn push_row(&self, text: &mut String, outcome: &Outcome, answer: &str, extra: &str) {
        let target = outcome.puzzle.target.to_string();
        // A long whole number stays one for scripts. If a spreadsheet rounds it, its answer no
        // longer fits, so the key is refused.
        let target = if target.contains('/') { spreadsheet_cell(&target) } else { target.into() };
        let count = outcome.count().map_or(String::new(), |count| count.to_string());
        let _ = write!(text, "{target},{},{count},", outcome.puzzle.digit);
        push_field(text, &unchangeable(answer));
        text.push(',');
        text.push_str(outcome.status().word());
        let extra = self.extra_column.map(|_| spreadsheet_cell(extra));
        for field in [extra.as_deref(), self.rules.as_deref()].into_iter().flatten() {
            text.push(',');
            push_field(text, field);
        }
        text.push('\n');
    }
}

/// The answer in a form that a spreadsheet takes for neither a date nor a formula. Brackets do
/// that and leave it an expression, so only a lone number needs the spreadsheet's own mark.
fn unchangeable(answer: &str) -> Cow<'_, str> {
    let marked = spreadsheet_cell(answer);
    if marked == answer {
        return marked;
    }
    let bracketed = format!("({answer})");
    if spreadsheet_cell(&bracketed) == bracketed { bracketed.into() } else { marked }
}

/// No field is a user's text, so none has a quote or a line break.
fn push_field(text: &mut String, field: &str) {
    let quote = if field.contains([',', ';']) { "\"" } else { "" };
    text.extend([quote, field, quote]);
}

impl Quiz {
    /// The key that the quiz is graded with.
    pub fn key_csv(&self) -> String {
        let format = KeyFormat::new(&self.rules, None);
        let mut text = format.header();
        for outcome in &self.questions {
            let answer = outcome.answer.as_ref();
            let answer = answer.map(|answer| answer.print(Notation::Unicode, &self.rules));
            format.push_row(&mut text, outcome, &answer.unwrap_or_default(), "");
        }
        text
    }
}
