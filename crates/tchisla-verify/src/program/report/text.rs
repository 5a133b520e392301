//! The report for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tchisla_expr::Rules;
use tchisla_term::{Output, caret, counted, printable, shortened};
use tchisla_verify::Verdict;
use unicode_width::UnicodeWidthStr;

use super::Row;
use crate::program::ranking::Ranking;

/// The most characters of an answer, and of a name, that a line shows.
const ANSWER_WIDTH: usize = 100;
const NAME_WIDTH: usize = 60;
const VERDICT_WIDTH: usize = "wrong-digits".len();

fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Best => AnsiColor::Green.on_default().bold(),
        Verdict::Correct => AnsiColor::Green.on_default(),
        Verdict::Undecided | Verdict::Missing => AnsiColor::Yellow.on_default(),
        _ => AnsiColor::Red.on_default(),
    }
}

fn shown(text: &str, length: usize) -> String {
    printable(&shortened(text, length)).into_owned()
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The answer, then a line for each remark on it.
fn feedback(row: &Row) -> Vec<String> {
    let (judgement, answer) = (&row.judgement, &row.entry.answer);
    let mut notes = judgement.notes.iter().map(|note| printable(note).into_owned());
    let mut lines =
        match (&judgement.place, judgement.count.filter(|_| judgement.verdict.is_right())) {
            (Some(place), _) => caret(answer, place.clone(), &notes.next().unwrap_or_default()),
            (None, Some(count)) => {
                vec![format!("{}  ({})", shown(answer, ANSWER_WIDTH), counted(count, "digit"))]
            }
            (None, None) => vec![shown(answer, ANSWER_WIDTH)],
        };
    lines.retain(|line| !line.is_empty());
    lines.extend(notes);
    lines.extend(
        judgement.best_answer.iter().map(|best| format!("best answer: {}", printable(best))),
    );
    lines
}

pub(super) fn single(output: &mut Output, row: &Row) -> io::Result<()> {
    let style = output.style(colour(row.judgement.verdict));
    writeln!(output, "{}: {style}{}{style:#}", row.label(), row.judgement.verdict.word())?;
    feedback(row).iter().try_for_each(|line| writeln!(output, "  {line}"))
}

/// Rows are written as they come, so columns can only widen: `widths` is theirs so far.
pub(super) fn table(output: &mut Output, rows: &[Row], widths: &mut [usize; 3]) -> io::Result<()> {
    let columns = |row: &Row| {
        [
            shown(row.candidate().unwrap_or_default(), NAME_WIDTH),
            printable(&row.place()).into_owned(),
            row.label(),
        ]
    };
    let cells: Vec<[String; 3]> = rows.iter().map(columns).collect();
    for (cell, column) in cells.iter().flatten().zip((0..3).cycle()) {
        widths[column] = widths[column].max(cell.width().min(NAME_WIDTH));
    }
    let indent = " ".repeat(widths.iter().sum::<usize>() + VERDICT_WIDTH + 8);
    for (row, cells) in rows.iter().zip(&cells) {
        let (verdict, lines) = (row.judgement.verdict, feedback(row));
        let style = output.style(colour(verdict));
        cells
            .iter()
            .zip(*widths)
            .try_for_each(|(cell, width)| write!(output, "{}  ", padded(cell, width)))?;
        write!(output, "{style}{}{style:#}", verdict.word())?;
        let gap = " ".repeat(VERDICT_WIDTH + 2 - verdict.word().len());
        for (index, line) in lines.iter().enumerate() {
            if index == 0 {
                write!(output, "{gap}{line}")
            } else {
                write!(output, "\n{indent}{line}")
            }?;
        }
        writeln!(output)?;
    }
    Ok(())
}

pub(super) fn ranking(output: &mut Output, ranking: &Ranking, rules: &Rules) -> io::Result<()> {
    let (standings, bold) = (ranking.standings(), output.style(Style::new().bold()));
    let names: Vec<String> =
        standings.iter().map(|standing| shown(&standing.candidate.name, NAME_WIDTH)).collect();
    let width = names.iter().map(|name| name.width()).fold("candidate".len(), usize::max);
    let best =
        |text: String| if rules.count().is_none() { format!("  {text:>6}") } else { String::new() };
    let (name, last) = (padded("candidate", width), best("best".into()));
    writeln!(
        output,
        "\n{bold}rank  {name}  {:>8}  {:>6}  {:>6}{last}{bold:#}",
        "score", "out of", "right"
    )?;
    for (standing, name) in standings.iter().zip(&names) {
        let (name, total, last) =
            (padded(name, width), ranking.puzzles.len(), best(standing.best.to_string()));
        writeln!(
            output,
            "{:>4}  {name}  {:>8.2}  {total:>6}  {:>6}{last}",
            standing.rank, standing.score, standing.right
        )?;
    }
    Ok(())
}
