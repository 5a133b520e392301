//! The cells of a worksheet, or of a document's table.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::limits::Budget;
use crate::Error;
use crate::cell::Cell;
use crate::layout::Reader;
use crate::wording::arithmetic::is_one_digit;

/// A block of merged cells: its rows and its columns, from 0.
pub(super) type Block = (RangeInclusive<usize>, RangeInclusive<usize>);

/// The rows that have any filled cell, by their index from 0.
#[derive(Default)]
pub(super) struct Grid(BTreeMap<usize, Vec<Cell>>);

#[derive(Default)]
pub(super) struct Worksheet {
    pub(super) name: String,
    pub(super) is_hidden: bool,
    pub(super) grid: Grid,
}

impl Grid {
    pub(super) fn put(
        &mut self,
        row: usize,
        column: usize,
        cell: Cell,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if cell.text.is_empty() && cell.formula.is_none() {
            return Ok(());
        }
        let cells = self.0.entry(row).or_default();
        let text = cell.text.len() + cell.formula.as_ref().map_or(0, |formula| formula.len());
        budget.spend(column.saturating_sub(cells.len()).saturating_add(1), text)?;
        cells.resize(cells.len().max(column + 1), Cell::default());
        cells[column] = cell;
        Ok(())
    }

    pub(super) fn get_mut(&mut self, row: usize, column: usize) -> Option<&mut Cell> {
        self.0.get_mut(&row)?.get_mut(column)
    }

    /// Lets the other cells of a merged block show its text, in the rows that hold anything.
    pub(super) fn merge(
        &mut self,
        (rows, columns): Block,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        /// A title may be merged across a whole worksheet.
        const MAX_WIDTH: usize = 256;
        let first = (*rows.start(), *columns.start());
        let Some(text) = self
            .get_mut(first.0, first.1)
            .filter(|_| !rows.is_empty())
            .map(|cell| cell.text.clone())
        else {
            return Ok(());
        };
        let rows: Vec<usize> = self.0.range(rows).map(|(row, _)| *row).collect();
        budget.spend(rows.len(), 0)?;
        for place in rows
            .into_iter()
            .flat_map(|row| columns.clone().take(MAX_WIDTH).map(move |column| (row, column)))
        {
            budget.spend(usize::from(text.is_empty()), 0)?;
            if place != first {
                self.put(
                    place.0,
                    place.1,
                    Cell { text: text.clone(), formula: None, is_merged: true },
                    budget,
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, &[Cell])> {
        self.0.iter().map(|(row, cells)| (row + 1, &cells[..]))
    }
}

pub(super) fn read_workbook(worksheets: &[Worksheet], reader: &mut Reader<'_>) {
    let filled = || worksheets.iter().filter(|worksheet| !worksheet.grid.is_empty());
    let is_only = filled().filter(|worksheet| !worksheet.is_hidden).count() == 1;
    for worksheet in filled() {
        if reader.start_worksheet(&worksheet.name, worksheet.is_hidden, is_only) {
            let rows: Vec<(usize, &[Cell])> = worksheet.grid.rows().collect();
            for (index, (line, cells)) in rows.iter().enumerate() {
                if reader.is_stopped() {
                    return;
                }
                reader.row(*line, cells, &|distance| {
                    Some(Cow::Borrowed(rows.get(index + 1 + distance)?.1))
                });
            }
        }
    }
}

/// A number as its writer typed it. A typed `4%` is stored as 0.04.
pub(super) fn number_cell(number: f64, is_percentage: bool) -> Cell {
    // Spreadsheets keep 15 digits, and rounding to those takes off the noise of binary fractions.
    let rounded = |number: f64| format!("{number:.14e}").parse().unwrap_or(number);
    let text = match number {
        _ if is_percentage => format!("{}%", rounded(number * 100.0)),
        _ if number.abs() >= 1e15 => format!("{number:E}").replace('E', "E+"),
        _ if number.fract() == 0.0 => number.to_string(),
        _ => rounded(number).to_string(),
    };
    Cell::from(&*without_added_zeros(&text))
}

/// Whether a number has one digit only as a percentage.
pub(super) fn needs_percent_sign(number: f64) -> bool {
    !is_one_digit(&number_cell(number, false).text) && is_one_digit(&number_cell(number, true).text)
}

/// A cell with its formula. One that gives text, as `=Names!A2` may, is only that text.
pub(super) fn with_formula(cell: Cell, formula: &str, gives_text: bool) -> Cell {
    if formula.is_empty() || (gives_text && !cell.text.is_empty()) {
        return cell;
    }
    let formula =
        formula.trim_start_matches('=').replace("_xlfn.", "").replace("COM.MICROSOFT.", "");
    Cell { formula: Some(format!("={}", without_added_zeros(&formula)).into()), ..cell }
}

/// A spreadsheet stores `.4` as `0.4`. That zero is not the candidate's.
fn without_added_zeros(text: &str) -> String {
    let is_added = |at: usize| {
        text[at..].starts_with("0.")
            && !text[..at].ends_with(|c: char| c.is_ascii_digit() || c == '.')
    };
    text.char_indices().filter(|&(at, _)| !is_added(at)).map(|(_, c)| c).collect()
}
