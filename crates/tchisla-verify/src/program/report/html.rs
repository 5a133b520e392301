//! The report as one page that needs no script and no network. The template escapes all text.

use std::collections::HashMap;
use std::io::{self, Write};

use askama::Template;
use tchisla_expr::{Feature, Rules};
use tchisla_term::{counted, printable};
use tchisla_verify::Verdict;

use super::Row;
use crate::program::ranking::{Ranking, Standing, Try, identity};

/// A wider grid is cut into several.
const GRID_COLUMNS: usize = 16;
/// A grid with this many cells for each answer would be nearly empty, and is left out.
const MAX_SPARSENESS: usize = 100;
/// Browsers give up on MathML that is nested much deeper.
const MAX_TYPESET_NODES: usize = 200;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    summary: String,
    has_best: bool,
    puzzle_count: usize,
    standings: &'a [Standing<'a>],
    grids: Vec<Grid<'a>>,
    sections: Vec<Section<'a>>,
}

struct Grid<'a> {
    puzzles: Vec<String>,
    rows: Vec<(&'a str, Vec<Option<Try>>)>,
}

struct Section<'a> {
    name: &'a str,
    answers: Vec<Shown<'a>>,
}

struct Shown<'a> {
    id: usize,
    row: &'a Row,
    typeset: Option<String>,
    /// The answer before its fault, the fault, and after it.
    written: [String; 3],
}

fn tone(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Best | Verdict::Correct => verdict.word(),
        Verdict::Missing | Verdict::Undecided => "open",
        _ => "wrong",
    }
}

/// What a cell of the grid shows. It does not rely on colour.
fn mark(attempt: &Try) -> String {
    match (attempt.verdict, attempt.count) {
        (Verdict::Best, Some(count)) => format!("★ {count}"),
        (Verdict::Correct, Some(count)) => format!("✓ {count}"),
        (Verdict::Missing, _) => "–".into(),
        (Verdict::Undecided, _) => "?".into(),
        _ => "✗".into(),
    }
}

fn shown<'a>(id: usize, row: &'a Row, rules: &Rules) -> Shown<'a> {
    let (answer, reading) = (row.answer(), row.judgement.reading.as_ref());
    let parts = row.judgement.place.as_ref().and_then(|place| {
        Some([
            answer.get(..place.start)?,
            answer.get(place.clone()).map(|fault| if fault.is_empty() { " " } else { fault })?,
            answer.get(place.end..)?,
        ])
    });
    let typeset = reading
        .filter(|expr| expr.nodes().len() <= MAX_TYPESET_NODES)
        .map(|expr| expr.to_mathml(rules));
    Shown {
        id,
        row,
        typeset,
        written: parts.unwrap_or([&answer, "", ""]).map(|part| printable(part).into_owned()),
    }
}

fn grids<'a>(ranking: &Ranking, standings: &'a [Standing<'a>]) -> Vec<Grid<'a>> {
    let grid = |(index, puzzles): (usize, &[_])| {
        let columns = index * GRID_COLUMNS..index * GRID_COLUMNS + puzzles.len();
        let row = |standing: &'a Standing<'a>| {
            (
                &*standing.candidate.name,
                columns
                    .clone()
                    .map(|column| standing.candidate.tries.get(&column).copied())
                    .collect(),
            )
        };
        Grid {
            puzzles: puzzles.iter().map(ToString::to_string).collect(),
            rows: standings.iter().map(row).collect(),
        }
    };
    ranking.puzzles.chunks(GRID_COLUMNS).enumerate().map(grid).collect()
}

fn summary(rules: &Rules) -> String {
    let how_many = rules.count().map_or("Fewest digits".into(), |count| {
        format!("Exactly {}", counted(count.into(), "digit"))
    });
    let allowed: Vec<&str> = rules.allowed().map(Feature::word).collect();
    format!("{how_many}. Allowed: {}.", allowed.join(", "))
}

pub(super) fn page(
    output: &mut impl Write,
    rows: &[Row],
    ranking: Option<&Ranking>,
    rules: &Rules,
) -> io::Result<()> {
    let standings = ranking.map(Ranking::standings).unwrap_or_default();
    let mut answers: HashMap<String, Vec<Shown<'_>>> = HashMap::new();
    for (id, row) in rows.iter().enumerate() {
        answers
            .entry(identity(row.candidate().unwrap_or_default()))
            .or_default()
            .push(shown(id, row, rules));
    }
    let names = standings
        .iter()
        .map(|standing| &*standing.candidate.name)
        .chain(ranking.is_none().then_some(""));
    let sections = names
        .map(|name| Section { name, answers: answers.remove(&identity(name)).unwrap_or_default() })
        .collect();
    let puzzle_count = ranking.map_or(0, |ranking| ranking.puzzles.len());
    let dense = ranking.filter(|_| standings.len() * puzzle_count <= MAX_SPARSENESS * rows.len());
    let grids = dense.map(|ranking| grids(ranking, &standings)).unwrap_or_default();
    Page {
        summary: summary(rules),
        has_best: rules.count().is_none(),
        puzzle_count,
        standings: &standings,
        grids,
        sections,
    }
    .write_into(output)
}
