//! JSON and CSV: one record for each answer.

use std::borrow::Cow;
use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;
use tchisla_expr::Rules;
use tchisla_grade::Row;
use tchisla_text::{may_steer_terminal, spreadsheet_cell, steers_terminal};

use crate::{Format, Report, Wording, shown};

/// Rows are formatted on all cores in runs of this many, and written after so many runs.
const RUN: usize = 256;
const RUNS_HELD: usize = 32;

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
    /// Left out unless the candidates are programs, and null if this one was not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<Option<f64>>,
}

#[derive(Serialize)]
struct Graded<'a> {
    candidate: &'a str,
    file: Option<Cow<'a, str>>,
    line: Option<usize>,
    score: f64,
}

impl<'a> Record<'a> {
    fn of(row: &'a Row, wording: &Wording, rules: &Rules, is_timed: bool) -> Self {
        let judgement = &row.judgement;
        let mut notes: Vec<String> =
            judgement.notes.iter().map(|note| wording.note(note, rules)).collect();
        if let Some((place, first)) = judgement.place.as_ref().zip(notes.first_mut()) {
            let before = row.answer.get(..place.start).unwrap_or_default();
            *first += &format!(" (at character {})", before.chars().count() + 1);
        }
        let rounded = |number: f64| (number * 1e4).round() / 1e4;
        Self {
            graded: row.origin.as_ref().map(|origin| Graded {
                candidate: &origin.candidate,
                file: shown::file(row),
                line: origin.place.as_ref().map(|(_, place)| place.line),
                score: rounded(row.score()),
            }),
            target: row.target.as_ref().map(ToString::to_string),
            digit: judgement.digit.map(|digit| digit.get()),
            answer: judgement.verdict.has_answer().then(|| shown::answer(row)),
            verdict: judgement.verdict.word(),
            count: judgement.count,
            best: judgement.best,
            value: judgement.value.as_deref(),
            note: (!notes.is_empty()).then(|| notes.join("; ")),
            best_answer: judgement.best_answer.as_deref(),
            seconds: is_timed.then(|| row.time.map(|time| rounded(time.as_secs_f64()))),
        }
    }
}

pub(crate) fn write(
    report: &Report,
    rows: &[Row],
    rules: &Rules,
    is_first: bool,
    output: &mut impl Write,
) -> io::Result<()> {
    let is_timed = rows.iter().any(|row| row.time.is_some());
    if let Some(first) = rows.first().filter(|_| is_first && report.format == Format::Csv) {
        let [before, after] =
            if first.origin.is_some() { ["candidate,line,", ",score,file"] } else { ["", ""] };
        let seconds = if is_timed { ",seconds" } else { "" };
        let always = "target,digit,answer,verdict,count,best,value,note,best_answer";
        writeln!(output, "{before}{always}{after}{seconds}")?;
    }
    let format = |rows: &[Row]| {
        let records = rows.iter().map(|row| Record::of(row, &report.wording, rules, is_timed));
        if report.format == Format::Csv { csv(records) } else { json(records) }
    };
    in_parallel(rows, format, output)
}

/// Writes rows in order. A few are formatted without starting threads.
pub(crate) fn in_parallel<T: Sync>(
    rows: &[T],
    format: impl Fn(&[T]) -> io::Result<Vec<u8>> + Sync,
    output: &mut impl Write,
) -> io::Result<()> {
    if rows.len() <= RUN {
        return output.write_all(&format(rows)?);
    }
    for rows in rows.chunks(RUN * RUNS_HELD) {
        let runs: Vec<_> = rows.par_chunks(RUN).map(&format).collect();
        runs.into_iter().try_for_each(|run| output.write_all(&run?))?;
    }
    Ok(())
}

fn json<'a>(records: impl Iterator<Item = Record<'a>>) -> io::Result<Vec<u8>> {
    let (mut text, mut line) = (Vec::new(), Vec::new());
    for record in records {
        line.clear();
        serde_json::to_writer(&mut line, &record)?;
        // JSON leaves some characters as they are that a terminal would obey.
        if may_steer_terminal(&line) {
            for c in String::from_utf8_lossy(&line).chars() {
                match steers_terminal(c) {
                    true => write!(text, "\\u{:04x}", u32::from(c))?,
                    false => write!(text, "{c}")?,
                }
            }
        } else {
            text.extend_from_slice(&line);
        }
        text.push(b'\n');
    }
    Ok(text)
}

fn csv<'a>(records: impl Iterator<Item = Record<'a>>) -> io::Result<Vec<u8>> {
    fn text(text: Option<&str>) -> Cow<'_, str> {
        spreadsheet_cell(text.unwrap_or_default())
    }
    fn number(number: Option<impl ToString>) -> Cow<'static, str> {
        number.map_or("".into(), |number| number.to_string().into())
    }
    let mut table = csv::Writer::from_writer(Vec::new());
    for record in records {
        let graded = record.graded.iter();
        let before =
            graded.clone().flat_map(|graded| [text(Some(graded.candidate)), number(graded.line)]);
        let after =
            graded.flat_map(|graded| [number(Some(graded.score)), text(graded.file.as_deref())]);
        let fields = [
            text(record.target.as_deref()),
            number(record.digit),
            text(record.answer.as_deref()),
            record.verdict.into(),
            number(record.count),
            number(record.best),
            text(record.value),
            text(record.note.as_deref()),
            text(record.best_answer),
        ];
        let mut fields = before.chain(fields).chain(after).chain(record.seconds.map(number));
        fields.try_for_each(|field| table.write_field(&*field))?;
        table.write_record(None::<&[u8]>)?;
    }
    table.into_inner().map_err(|error| error.into_error())
}
