//! Results as text, CSV or JSON. Everything in the text form but the answers is a comment, so it
//! is also a sheet.

use std::fmt::Write;

use anstyle::Style;
use serde::Serialize;
use tchisla_core::{Outcome, Status};
use tchisla_expr::{Expr, Notation, Rules};
use tchisla_teach::{KeyFormat, hints, steps};
use tchisla_term::counted;

use crate::arguments::{Format, Solve};

pub const RULES_COMMENT: &str = "# rules: ";
pub const NO_ANSWER: &str = "no answer";
pub const NONE_FOUND: &str = "no answer found";

/// One answer to a puzzle, or the lack of one.
pub struct Row<'a> {
    pub outcome: &'a Outcome,
    pub answer: Option<&'a Expr>,
    /// What to say of it, unless a limit has ended its search.
    pub remark: Option<&'a str>,
}

impl Row<'_> {
    /// No answer has fewer digits. Given only where a limit ended the search.
    fn lower_bound(&self) -> Option<usize> {
        self.outcome.stop.map(|_| self.outcome.lower_bound).filter(|&bound| bound > 1)
    }

    fn note(&self) -> Option<String> {
        match (self.outcome.stop, self.lower_bound()) {
            (Some(stop), Some(bound)) => {
                Some(format!("{stop}; no answer has fewer than {bound} digits"))
            }
            (Some(stop), None) => Some(stop.to_string()),
            (None, _) => self.remark.map(str::to_owned),
        }
    }

    /// The status, unless it is `solved`, and the note.
    fn comment(&self) -> Option<String> {
        let status = match self.outcome.status() {
            Status::Solved => return self.note(),
            Status::Unproven => Status::Unproven.word(),
            Status::None => NO_ANSWER,
            Status::Unknown => NONE_FOUND,
        };
        Some(self.note().map_or(status.into(), |note| format!("{status}: {note}")))
    }

    /// What the columns of CSV leave unsaid.
    pub fn unsaid(&self) -> Option<String> {
        self.note()?;
        Some(format!("{}: {}", self.outcome.puzzle, self.comment()?))
    }
}

#[derive(Serialize)]
struct Record<'a> {
    target: String,
    digit: u8,
    count: Option<usize>,
    answer: Option<String>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hints: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'a str>,
}

/// How rows are written.
pub struct Layout {
    pub format: Format,
    pub rules: Rules,
    /// The style of comments in text.
    pub dim: Style,
    /// The rules as text, unless they are the default.
    named_rules: Option<String>,
    key: KeyFormat,
    notation: Notation,
    steps: bool,
    hints: Option<u8>,
}

impl Layout {
    pub fn new(arguments: &Solve, rules: Rules, format: Format) -> Self {
        let extra_column = arguments.steps.then_some("steps").or(arguments.hint.map(|_| "hints"));
        Self {
            format,
            rules,
            dim: Style::new(),
            named_rules: (rules != Rules::default()).then(|| rules.to_string()),
            key: KeyFormat::new(&rules, extra_column),
            notation: arguments.notation.get(),
            steps: arguments.steps,
            hints: arguments.hint,
        }
    }

    /// What comes before the rows. Text names its rules only in a file, which outlives the command.
    pub fn header(&self, is_file: bool) -> String {
        match (self.format, &self.named_rules) {
            (Format::Csv, _) => self.key.header(),
            (Format::Text, Some(rules)) if is_file => format!("{RULES_COMMENT}{rules}\n"),
            _ => String::new(),
        }
    }

    /// Whether rows have steps or hints, which take far longer than the rest.
    pub fn explains(&self) -> bool {
        self.steps || self.hints.is_some()
    }

    pub fn push(&self, text: &mut String, row: &Row<'_>) {
        let shown = row.answer.filter(|_| self.hints.is_none());
        let answer = shown.map(|answer| answer.print(self.notation, &self.rules));
        let lines = row.answer.map(|answer| self.explanation(answer)).unwrap_or_default();
        match self.format {
            Format::Text => self.push_text(text, row, answer, &lines),
            Format::Json => self.push_json(text, row, answer, &lines),
            Format::Csv => {
                self.key.push_row(text, row.outcome, &answer.unwrap_or_default(), &lines.join("; "))
            }
        }
    }

    fn explanation(&self, answer: &Expr) -> Vec<String> {
        match self.hints {
            Some(count) => {
                hints(answer).iter().take(count.into()).map(ToString::to_string).collect()
            }
            None if self.steps => {
                steps(answer).iter().map(|step| step.print(self.notation, &self.rules)).collect()
            }
            None => Vec::new(),
        }
    }

    fn push_json(
        &self,
        text: &mut String,
        row: &Row<'_>,
        answer: Option<String>,
        lines: &[String],
    ) {
        let record = Record {
            target: row.outcome.puzzle.target.to_string(),
            digit: row.outcome.puzzle.digit.get(),
            count: row.outcome.count(),
            answer,
            status: row.outcome.status().word(),
            lower_bound: row.lower_bound(),
            note: row.note(),
            steps: self.steps.then_some(lines),
            hints: self.hints.map(|_| lines),
            rules: self.named_rules.as_deref(),
        };
        text.push_str(&serde_json::to_string(&record).expect("a record is only text and numbers"));
        text.push('\n');
    }

    fn push_text(
        &self,
        text: &mut String,
        row: &Row<'_>,
        answer: Option<String>,
        lines: &[String],
    ) {
        let (puzzle, dim) = (&row.outcome.puzzle, self.dim);
        let comment = |before| row.comment().map_or(String::new(), |it| format!("{before}{it}"));
        let _ = match answer.zip(row.outcome.count()) {
            Some((answer, count)) => {
                let (count, comment) = (counted(count, "digit"), comment(", "));
                writeln!(text, "{puzzle} = {answer}  {dim}# {count}{comment}{dim:#}")
            }
            None => writeln!(text, "# {puzzle}:{}", comment(" ")),
        };
        lines.iter().for_each(|line| text.extend(["#   ", line, "\n"]));
    }
}
