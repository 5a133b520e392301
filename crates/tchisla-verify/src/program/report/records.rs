//! JSON and CSV: one record for each answer.

use std::borrow::Cow;
use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;
use tchisla_term::printable;

use super::{Mode, Row};

/// Rows are formatted on all cores in runs of this many.
const RUN: usize = 256;

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    graded: Option<Graded<'a>>,
    target: Option<String>,
    digit: Option<u8>,
    answer: Option<Cow<'a, str>>,
    verdict: &'static str,
    count: Option<usize>,
    best: Option<usize>,
    value: Option<&'a str>,
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_answer: Option<&'a str>,
}

#[derive(Serialize)]
struct Graded<'a> {
    candidate: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    score: f64,
}

impl<'a> Record<'a> {
    fn of(row: &'a Row) -> Self {
        let (judgement, file) = (&row.judgement, row.file());
        let mut notes = judgement.notes.clone();
        if let Some((place, first)) = judgement.place.as_ref().zip(notes.first_mut()) {
            let before = row.entry.answer.get(..place.start).unwrap_or_default();
            *first += &format!(" (at character {})", before.chars().count() + 1);
        }
        let score = (row.score * 1e4).round() / 1e4;
        Self {
            graded: row.candidate().map(|candidate| Graded {
                candidate,
                file,
                line: file.map(|_| row.entry.line),
                score,
            }),
            target: row.target(),
            digit: judgement.digit.map(|digit| digit.get()),
            answer: (judgement.verdict != tchisla_verify::Verdict::Missing).then(|| row.answer()),
            verdict: judgement.verdict.word(),
            count: judgement.count,
            best: judgement.best,
            value: judgement.value.as_deref(),
            note: (!notes.is_empty()).then(|| notes.join("; ")),
            best_answer: judgement.best_answer.as_deref(),
        }
    }
}

pub(super) fn write(
    output: &mut impl Write,
    rows: Vec<Row>,
    format: fn(&[Row]) -> io::Result<Vec<u8>>,
) -> io::Result<()> {
    if rows.len() <= RUN {
        return output.write_all(&format(&rows)?);
    }
    let runs: Vec<_> = rows.into_par_iter().chunks(RUN).map(|run| format(&run)).collect();
    runs.into_iter().try_for_each(|run| output.write_all(&run?))
}

pub(super) fn json(rows: &[Row]) -> io::Result<Vec<u8>> {
    let mut text = String::new();
    for row in rows {
        let line = serde_json::to_string(&Record::of(row))?;
        // JSON leaves some characters as they are that a terminal would obey.
        if printable(&line) == line {
            text += &line;
        } else {
            text.extend(line.chars().map(|c| {
                if tchisla_term::steers_terminal(c) {
                    format!("\\u{:04x}", c as u32)
                } else {
                    c.into()
                }
            }));
        }
        text.push('\n');
    }
    Ok(text.into_bytes())
}

pub(super) fn csv_header(output: &mut impl Write, mode: Mode) -> io::Result<()> {
    let [before, after] =
        if mode == Mode::Grade { ["candidate,line,", ",score,file"] } else { ["", ""] };
    writeln!(output, "{before}target,digit,answer,verdict,count,best,value,note,best_answer{after}")
}

pub(super) fn csv(rows: &[Row]) -> io::Result<Vec<u8>> {
    let number =
        |number: Option<usize>| number.map_or(Cow::from(""), |number| number.to_string().into());
    let mut table = csv::Writer::from_writer(Vec::new());
    for record in rows.iter().map(Record::of) {
        let before = record
            .graded
            .iter()
            .flat_map(|graded| [as_typed(Some(graded.candidate)), number(graded.line)]);
        let after = record
            .graded
            .iter()
            .flat_map(|graded| [graded.score.to_string().into(), inert(graded.file)]);
        let fields = [
            record.target.as_deref().unwrap_or_default().into(),
            number(record.digit.map(usize::from)),
            as_typed(record.answer.as_deref()),
            record.verdict.into(),
            number(record.count),
            number(record.best),
            inert(record.value),
            inert(record.note.as_deref()),
            inert(record.best_answer),
        ];
        before.chain(fields).chain(after).try_for_each(|field| table.write_field(&*field))?;
        table.write_record(None::<&[u8]>)?;
    }
    table.into_inner().map_err(|error| error.into_error())
}

/// A candidate's text, which a spreadsheet will not turn into a date or a time either.
fn as_typed(text: Option<&str>) -> Cow<'_, str> {
    let text = inert(text);
    let numbers: Option<Vec<u16>> =
        text.split(['/', '-', ':']).map(|part| part.trim().parse().ok()).collect();
    let is_date = numbers.is_some_and(|numbers| {
        (2..=3).contains(&numbers.len()) && numbers[..2].iter().any(|&number| number <= 12)
    });
    if is_date { format!("'{text}").into() } else { text }
}

/// Text that a spreadsheet will not run as a formula.
fn inert(text: Option<&str>) -> Cow<'_, str> {
    let text = printable(text.unwrap_or_default());
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && text.parse::<i64>().is_err();
    if is_formula { format!("'{text}").into() } else { text }
}
