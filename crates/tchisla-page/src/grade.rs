//! Grading the sheets that were dropped in.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use tchisla_expr::{Digit, Rules};
use tchisla_grade::{Grader, Key, Reading};
use tchisla_report::{Format, Report, reading_lines};
use tchisla_sheet::Options;
use tchisla_text::counted;
use tsify::Tsify;

use crate::check::checker;
use crate::fields::{digit, filled};
use crate::words::sentence;
use crate::{Document, Refusal, RuleChoice, Upload};

/// The gradebook and both reports are held whole, and must fit a phone's memory.
const MAX_ANSWERS: usize = 100_000;

/// The sheets, and the options as typed.
#[derive(Debug, Default, Deserialize, Tsify)]
pub struct GradeRequest {
    /// The candidates' files.
    pub sheets: Vec<Upload>,
    /// The answer key, which is also the list of questions.
    pub key: Option<Upload>,
    /// The rules, unless the key states its own.
    pub rules: RuleChoice,
    /// The digit for puzzles that name none, or nothing.
    pub digit: String,
    /// What names the candidates: a column, `file` or `worksheet`; or nothing, to tell by the sheet.
    pub names: String,
    /// The report's title, or nothing.
    pub title: String,
}

/// The reports that `tchisla-verify grade` writes.
#[derive(Debug, Serialize, Tsify)]
pub struct Graded {
    /// How many candidates and puzzles there are.
    pub summary: String,
    /// Sentences on the files that could not be read, and so are not in the reports.
    pub unread: Vec<String>,
    /// The HTML report.
    pub report: Document,
    /// The CSV report.
    pub table: Document,
}

/// Grades the sheets.
pub fn grade(request: &GradeRequest) -> Result<Graded, Refusal> {
    let (rules, digit) = (request.rules.read()?, digit(&request.digit)?);
    let key = request.key.as_ref().map(|file| read_key(file, &rules, digit)).transpose()?;
    let checker = checker(rules).digit(digit).key(key);
    if is_too_many(&request.sheets, &checker.reading_options()) {
        return Err(Refusal::TooManyAnswers(MAX_ANSWERS));
    }
    let mut grader = Grader::new(checker);
    let files: Vec<_> = request.sheets.iter().map(|file| (&*file.name, &*file.bytes)).collect();
    grader.read_files(&files, filled(&request.names).and_then(|names| names.parse().ok()));
    let book = grader.finish();

    let failure = |Reading { source, account }: &Reading| {
        Some(format!("{} can't be read: {}", source.name(), account.as_ref().err()?))
    };
    if book.rows.is_empty() {
        let told = |reading| failure(reading).or_else(|| reading_lines(reading).into_iter().next());
        return Err(Refusal::NoAnswers(book.readings.iter().filter_map(told).take(5).collect()));
    }
    let write = |name, format| {
        let mut bytes = Vec::new();
        Report::new(format).title(filled(&request.title)).write(&book, &mut bytes)?;
        Ok::<_, Refusal>(Document { name, text: String::from_utf8_lossy(&bytes).into() })
    };
    let (people, puzzles) = (book.standings.len(), book.puzzles.len());
    Ok(Graded {
        summary: format!("{}, {}", counted(people, "candidate"), counted(puzzles, "puzzle")),
        unread: book.readings.iter().filter_map(failure).map(sentence).collect(),
        report: write("report.html", Format::Html)?,
        table: write("report.csv", Format::Csv)?,
    })
}

fn is_too_many(sheets: &[Upload], options: &Options) -> bool {
    let mut answers = 0;
    sheets.iter().any(|file| {
        // A file that can't be read is named when it is graded.
        let _ = tchisla_sheet::read_sheet(&file.bytes[..], &file.name, options, |_| {
            answers += 1;
            if answers > MAX_ANSWERS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        answers > MAX_ANSWERS
    })
}

fn read_key(file: &Upload, rules: &Rules, digit: Option<Digit>) -> Result<Key, Refusal> {
    let key = Key::read(&file.bytes[..], &file.name, rules, digit)
        .map_err(|cause| Refusal::Key { name: file.name.clone(), cause: Box::new(cause) })?;
    // The page always shows some rules, so only those that were changed can contradict a key.
    let is_chosen = *rules != Rules::default();
    match key.rules() {
        Some(stated) if is_chosen && !stated.agree_with(rules) => Err(Refusal::KeyRules),
        _ => Ok(key),
    }
}
