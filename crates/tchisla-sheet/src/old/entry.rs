//! One answer of a sheet, and how a line of text gives it.

use tchisla_expr::Target;
use tchisla_parse::{Question, Span, answer_in, parse_line};

use super::lines::{self, Line};

const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

/// One answer of a sheet, or a line that looks like one.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line or row, from 1.
    pub line: usize,
    /// The worksheet, in a workbook that has answers on several.
    pub tab: Option<String>,
    /// Whose it is, if the sheet says.
    pub candidate: Option<String>,
    /// What had to be assumed to read it.
    pub assumption: Option<&'static str>,
    /// What it answers, if that could be read.
    pub question: Option<Question>,
    /// The answer as written; on a line of text that names no question, the whole line.
    pub answer: String,
    /// Why the sheet makes it unreadable, if it does.
    pub flaw: Option<Flaw>,
}

/// What is wrong with a line, before its answer is even read.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// The message.
    pub cause: String,
    /// The place in [`Entry::answer`].
    pub place: Option<Span>,
}

impl Entry {
    /// An answer that comes from no sheet.
    pub fn new(question: Question, answer: &str) -> Self {
        let answer = answer_in(answer.trim(), &question);
        Self { question: Some(question), ..Self::bare(0, answer) }
    }

    pub(super) fn flawed(
        line: usize,
        text: &str,
        cause: impl ToString,
        place: Option<Span>,
    ) -> Self {
        let flaw = Some(Flaw { cause: cause.to_string(), place });
        Self { flaw, ..Self::bare(line, text) }
    }

    fn bare(line: usize, answer: &str) -> Self {
        let answer = answer.into();
        Self {
            line,
            tab: None,
            candidate: None,
            assumption: None,
            question: None,
            answer,
            flaw: None,
        }
    }
}

pub(super) fn entries(line: &Line) -> Vec<Entry> {
    if line.is_cut {
        let question = parse_line(&line.text).ok().flatten().map(|read| read.question);
        return vec![Entry {
            question,
            ..Entry::flawed(line.number, &line.text, lines::too_long(), None)
        }];
    }
    match parse_line(&line.text) {
        Ok(None) => Vec::new(),
        Ok(Some(read)) => {
            let entry = |answer: &&str| Entry {
                line: line.number,
                assumption: dash_assumption(&line.text, answer, &read.question),
                ..Entry::new(read.question.clone(), answer)
            };
            read.answers.iter().map(entry).collect()
        }
        Err(error) => {
            vec![Entry::flawed(line.number, &line.text, &error, Some(error.span.clone()))]
        }
    }
}

/// In `-8#4 - 4-4` the lone dash may have been meant as a sign.
fn dash_assumption(line: &str, answer: &str, question: &Question) -> Option<&'static str> {
    let is_open = question.target < Target::default()
        && !answer.is_empty()
        && !answer.starts_with(MINUS_SIGNS);
    let follows_dash =
        || line.rfind(answer).is_some_and(|at| line[..at].trim_end().ends_with(MINUS_SIGNS));
    (is_open && follows_dash())
        .then_some("the dash before the answer is taken for a separator, not a minus sign")
}
