//! The class at a glance: a few figures, each puzzle's success rate, and the grid.

use tchisla_expr::{Digit, Puzzle};
use tchisla_grade::{Gradebook, Row, Standing};

/// A wider grid is cut into several. This many columns still fit a phone.
const GRID_COLUMNS: usize = 25;
/// With more puzzles, nobody reads a rate or a column for each.
const MAX_PUZZLES: usize = 1000;
/// A grid with this many cells for each answer would be nearly empty, and is left out.
const MAX_SPARSENESS: usize = 20;

pub(super) struct Rate {
    pub(super) label: String,
    pub(super) right: usize,
    pub(super) percent: usize,
}

/// A candidate's best try at a puzzle, with its index among the rows.
type Cell<'a> = Option<(usize, &'a Row)>;

pub(super) struct Grid<'a> {
    pub(super) labels: Vec<String>,
    /// How many empty columns make it as wide as the others.
    pub(super) padding: usize,
    pub(super) rows: Vec<(&'a str, Vec<Cell<'a>>)>,
}

impl Grid<'_> {
    /// Whether the labels are too long to stand side by side.
    pub(super) fn is_crowded(&self) -> bool {
        let longest = self.labels.iter().map(String::len).max().unwrap_or(0);
        longest * (self.labels.len() + self.padding) >= 4 * GRID_COLUMNS
    }
}

/// Only all of them are 100%, and only none 0%.
fn percent(part: usize, whole: usize) -> usize {
    let rounded = (200 * part + whole) / (2 * whole).max(1);
    if part == 0 || part == whole { rounded } else { rounded.clamp(1, 99) }
}

pub(super) fn label(puzzle: &Puzzle, shared: Option<Digit>) -> String {
    if shared.is_some() { puzzle.target.to_string() } else { puzzle.to_string() }
}

fn is_comparable(book: &Gradebook) -> bool {
    book.standings.len() > 1 && book.puzzles.len() <= MAX_PUZZLES
}

pub(super) fn figures(book: &Gradebook) -> Vec<(String, &'static str)> {
    let (candidates, puzzles) = (book.standings.len(), book.puzzles.len());
    let right = book.standings.iter().map(|standing| standing.right).sum();
    let open = book.rows.iter().filter(|row| row.judgement.verdict.needs_a_person()).count();
    vec![
        (candidates.to_string(), if candidates == 1 { "candidate" } else { "candidates" }),
        (puzzles.to_string(), if puzzles == 1 { "puzzle" } else { "puzzles" }),
        (format!("{}%", percent(right, candidates * puzzles)), "right"),
        (open.to_string(), "to mark by hand"),
    ]
}

pub(super) fn rates(book: &Gradebook, digit: Option<Digit>) -> Vec<Rate> {
    let rate = |(puzzle, right)| Rate {
        label: label(puzzle, digit),
        right,
        percent: percent(right, book.standings.len()),
    };
    let rates = book.puzzles.iter().zip(book.right_by_puzzle()).map(rate);
    if is_comparable(book) { rates.collect() } else { Vec::new() }
}

pub(super) fn grids(book: &Gradebook, digit: Option<Digit>) -> Vec<Grid<'_>> {
    let cells = book.standings.len() * book.puzzles.len();
    if !is_comparable(book) || cells > MAX_SPARSENESS * book.rows.len() {
        return Vec::new();
    }
    let width =
        book.puzzles.len().div_ceil(book.puzzles.len().div_ceil(GRID_COLUMNS).max(1)).max(1);
    let grid = |(index, puzzles): (usize, &[Puzzle])| {
        let cells = |standing: &Standing| {
            let cell = |column| standing.tries.get(&column).map(|&row| (row, &book.rows[row]));
            (index * width..index * width + puzzles.len()).map(cell).collect()
        };
        Grid {
            labels: puzzles.iter().map(|puzzle| label(puzzle, digit)).collect(),
            padding: width - puzzles.len(),
            rows: book
                .standings
                .iter()
                .map(|standing| (&*standing.name, cells(standing)))
                .collect(),
        }
    };
    book.puzzles.chunks(width).enumerate().map(grid).collect()
}
