//! Rows with no header above them, such as those of a worksheet that is laid out in boxes.

use super::Reader;
use crate::Error;
use crate::cell::{Below, Cell, as_line};
use crate::wording::arithmetic::{has_digit, holds_arithmetic, is_operation};
use crate::wording::label::{Kind, label};
use crate::wording::line::{Item, items};
use crate::wording::person::signature;
use crate::wording::vocabulary::words;

impl Reader<'_> {
    /// A row outside any table is read as a line, if each of its answers then has a puzzle.
    pub(super) fn loose_row(&mut self, line: usize, cells: &[Cell], below: Below<'_, '_>) {
        if let Some(boxes) = titled_boxes(cells) {
            return boxes.iter().for_each(|text| self.line(line, text, &|_| None));
        }
        self.prose.digit.note_titles(cells);
        let is_mark = |cell: &&Cell| {
            cell.text.chars().all(|c| "✓✔✗✘✅❌".contains(c)) && cell.formula.is_none()
        };
        let typed: Vec<Cell> =
            cells.iter().filter(|cell| cell.is_typed() && !is_mark(cell)).cloned().collect();
        let text = as_line(&typed);
        if typed.len() > 1 && !self.is_key() && signature(&text).is_none() {
            let is_under_header = self.odd_header == Some(typed.len());
            let is_whole = |item: &Item<'_>| {
                !item.body.contains('\t') && (item.label.is_some() || item.body.contains('='))
            };
            if holds_arithmetic(&text) && (is_under_header || !items(&text).iter().all(is_whole)) {
                if let Some(pairs) = pairs(cells).filter(|_| !is_under_header) {
                    return pairs.iter().for_each(|text| self.line(line, text, &|_| None));
                }
                let is_title = typed
                    .iter()
                    .all(|cell| words(&cell.text).next().is_some() || !has_digit(&cell.text));
                if !is_title {
                    return self.give_up(Error::NoHeader(self.place(line, None)));
                }
            }
            self.odd_header = (self.is_csv && !has_digit(&text)).then_some(typed.len());
        }
        self.lines(self.place(line, None), &text, below);
    }
}

/// The text of each box, where every cell has a puzzle on its first line, and some an answer beneath.
pub(super) fn titled_boxes(cells: &[Cell]) -> Option<Vec<&str>> {
    let boxes = cells.iter().filter(|cell| cell.is_typed()).map(Cell::typed);
    let is_titled = |text: &str| {
        let title = text.lines().next().and_then(|first| label(first.trim()));
        title.is_some_and(|title| title.kind == Kind::Certain)
    };
    // A form's heading may have an example beneath its puzzle, but says so in words.
    let is_answered = |text: &str| {
        let rest = text.split_once('\n').map_or("", |(_, rest)| rest);
        holds_arithmetic(rest) && words(rest).all(is_operation)
    };
    (boxes.clone().any(is_answered) && boxes.clone().all(is_titled)).then(|| boxes.collect())
}

/// Each pair as a line, where puzzles and their answers take turns. An answer may be blank.
fn pairs(cells: &[Cell]) -> Option<Vec<String>> {
    let line = |pair: &[Cell]| {
        let answer = pair.get(1).filter(|cell| cell.is_typed());
        label(&pair[0].text).filter(|_| answer.is_none_or(Cell::holds_arithmetic))?;
        Some(match answer {
            Some(answer) => format!("{}\t{}", pair[0].text, answer.typed()),
            None => format!("{} =", pair[0].text),
        })
    };
    cells.chunks(2).filter(|pair| pair.iter().any(Cell::is_typed)).map(line).collect()
}
