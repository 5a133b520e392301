//! The report for a terminal.

use std::fmt::Write as _;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use rayon::prelude::*;
use tchisla_expr::Rules;
use tchisla_grade::{Gradebook, Row, Verdict};
use tchisla_text::{caret, counted, printable, shortened};
use unicode_width::UnicodeWidthStr;

use crate::{Report, ranking, records, shown};

/// The most characters of an answer, and of a name, that a line shows.
const ANSWER_WIDTH: usize = 100;
pub(crate) const NAME_WIDTH: usize = 60;
const VERDICT_WIDTH: usize = "wrong-digits".len();

impl Report {
    pub(crate) fn style(&self, style: Style) -> Style {
        if self.has_colour { style } else { Style::new() }
    }

    fn verdict_style(&self, verdict: Verdict) -> Style {
        self.style(match verdict {
            Verdict::Best => AnsiColor::Green.on_default().bold(),
            Verdict::Correct => AnsiColor::Green.on_default(),
            Verdict::Undecided | Verdict::Missing => AnsiColor::Yellow.on_default(),
            _ => AnsiColor::Red.on_default(),
        })
    }
}

pub(crate) fn excerpt(text: &str, length: usize) -> String {
    printable(&shortened(text, length)).into_owned()
}

pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The answer, then a line for each remark on it.
fn feedback(report: &Report, row: &Row, rules: &Rules) -> Vec<String> {
    let (judgement, answer) = (&row.judgement, &row.answer);
    let worded = |note| printable(&report.wording.note(note, rules)).into_owned();
    let mut notes = judgement.notes.iter().map(worded);
    let mut lines =
        match (&judgement.place, judgement.count.filter(|_| judgement.verdict.is_right())) {
            (Some(place), _) => caret(answer, place.clone(), &notes.next().unwrap_or_default()),
            (None, Some(count)) => {
                vec![format!("{}  ({})", excerpt(answer, ANSWER_WIDTH), counted(count, "digit"))]
            }
            (None, None) => vec![excerpt(answer, ANSWER_WIDTH)],
        };
    lines.retain(|line| !line.is_empty());
    lines.extend(notes);
    lines.extend(
        judgement.best_answer.iter().map(|best| format!("best answer: {}", printable(best))),
    );
    lines
}

pub(crate) fn single(
    report: &Report,
    row: &Row,
    rules: &Rules,
    output: &mut impl Write,
) -> io::Result<()> {
    let style = report.verdict_style(row.judgement.verdict);
    writeln!(output, "{}: {style}{}{style:#}", shown::label(row), row.judgement.verdict.word())?;
    feedback(report, row, rules).iter().try_for_each(|line| writeln!(output, "  {line}"))
}

pub(crate) fn report(report: &Report, book: &Gradebook, output: &mut impl Write) -> io::Result<()> {
    let bold = report.style(Style::new().bold());
    let title = report.title.iter().map(|title| format!("{bold}{}{bold:#}", printable(title)));
    let remark = report.remark.iter().map(|remark| printable(remark).into_owned());
    let head: Vec<String> =
        title.chain(remark).chain(book.readings.iter().flat_map(shown::reading_lines)).collect();
    if !head.is_empty() {
        writeln!(output, "{}\n", head.join("\n"))?;
    }
    table(report, book, output)?;
    ranking::write(report, book, output)
}

/// Whose it is, where it stands or how long it took, and what it answers.
fn columns(row: &Row) -> [String; 3] {
    let place = row.time.map_or_else(|| printable(&shown::place(row)).into_owned(), shown::seconds);
    [excerpt(shown::candidate(row), NAME_WIDTH), place, shown::label(row)]
}

fn table(report: &Report, book: &Gradebook, output: &mut impl Write) -> io::Result<()> {
    let rows: Vec<(&Row, [String; 3])> =
        book.rows.par_iter().map(|row| (row, columns(row))).collect();
    let widths = [0, 1, 2].map(|column| {
        rows.iter().map(|(_, cells)| cells[column].width()).max().unwrap_or(0).min(NAME_WIDTH)
    });
    let indent = format!("\n{}", " ".repeat(widths.iter().sum::<usize>() + VERDICT_WIDTH + 8));
    let rules = book.rules;
    let format = |rows: &[(&Row, [String; 3])]| {
        let mut text = String::new();
        for (row, cells) in rows {
            for (cell, width) in cells.iter().zip(widths) {
                text += cell;
                text.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.width()) + 2));
            }
            let (word, style) =
                (row.judgement.verdict.word(), report.verdict_style(row.judgement.verdict));
            let lines = feedback(report, row, &rules).join(&indent);
            let gap = if lines.is_empty() { 0 } else { VERDICT_WIDTH + 2 - word.len() };
            writeln!(text, "{style}{word}{style:#}{:gap$}{lines}", "").map_err(io::Error::other)?;
        }
        Ok(text.into_bytes())
    };
    records::in_parallel(&rows, format, output)
}
