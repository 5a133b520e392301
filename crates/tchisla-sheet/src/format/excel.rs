//! xlsx and xls workbooks.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use tchisla_expr::{Feature, Rules};

use super::grid::{Block, Grid, Worksheet, needs_percent_sign, number_cell, with_formula};
use super::limits::{Budget, MAX_CELLS};
use super::xls_size;
use crate::Error;
use crate::cell::Cell;

/// A file that may be read only a few times over, since all worksheets could name one huge part.
struct Metered<'a> {
    bytes: Cursor<&'a [u8]>,
    left: usize,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.left = self
            .left
            .checked_sub(length)
            .ok_or_else(|| io::Error::other("its worksheets share their parts"))?;
        Ok(length)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

fn empty_worksheets(sheets: &[calamine::Sheet]) -> Vec<Worksheet> {
    let worksheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    worksheets
        .map(|sheet| Worksheet {
            name: sheet.name.clone(),
            is_hidden: sheet.visible != SheetVisible::Visible,
            grid: Grid::default(),
        })
        .collect()
}

fn block(merged: Dimensions) -> Block {
    (
        merged.start.0 as usize..=merged.end.0 as usize,
        merged.start.1 as usize..=merged.end.1 as usize,
    )
}

fn cell(value: &DataRef<'_>, formula: &str) -> Cell {
    let shown = match value {
        DataRef::String(text) => Cell::from(&**text),
        DataRef::SharedString(text) => Cell::from(*text),
        DataRef::Float(number) => number_cell(*number, false),
        // The library's calendar is meant for the years that spreadsheets have.
        DataRef::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            let text = if moment.as_f64() < 366.0 {
                format!("{hour:02}:{minute:02}:00")
            } else {
                format!("{year}-{month:02}-{day:02}")
            };
            Cell::from(&*text)
        }
        DataRef::DateTime(moment) => number_cell(moment.as_f64(), false),
        other => Cell::from(&*calamine::Data::from(other.clone()).to_string()),
    };
    with_formula(
        shown,
        formula,
        matches!(value, DataRef::String(_) | DataRef::SharedString(_))
            && !formula.starts_with(|c: char| c.is_ascii_digit() || c == '('),
    )
}

pub(super) fn xlsx_worksheets(bytes: &[u8]) -> Result<Vec<Worksheet>, Error> {
    let file = Metered { bytes: Cursor::new(bytes), left: 8 * bytes.len() + (1 << 16) };
    let mut workbook = Xlsx::new(file).map_err(Error::damaged)?;
    let (mut worksheets, mut budget) =
        (empty_worksheets(workbook.sheets_metadata()), Budget::default());
    for Worksheet { name, grid, .. } in &mut worksheets {
        let mut fractions = std::collections::HashMap::new();
        let mut cells = workbook.worksheet_cells_reader(name).map_err(Error::damaged)?;
        while let Some(found) = cells.next_cell_with_formula().map_err(Error::damaged)? {
            if let (DataRef::Float(number), None) = (&found.value, &found.formula)
                && number.fract() != 0.0
            {
                fractions.insert(found.pos, *number);
            }
            let cell = cell(&found.value, found.formula.as_deref().unwrap_or_default());
            grid.put(found.pos.0 as usize, found.pos.1 as usize, cell, &mut budget)?;
        }
        drop(cells);
        // Only its format tells a typed `4%` from `.04`, and that takes a second pass.
        if !fractions.is_empty() {
            let mut cells = workbook.worksheet_cells_reader(name).map_err(Error::damaged)?;
            while let Some((row, column, style)) = cells.next_style_id().map_err(Error::damaged)? {
                let format =
                    cells.styles().get(style).and_then(|style| style.number_format.as_ref());
                if let Some(&number) = fractions.get(&(row, column))
                    && format.is_some_and(|format| format.format_code.contains('%'))
                    && let Some(cell) = grid.get_mut(row as usize, column as usize)
                {
                    *cell = number_cell(number, true);
                }
            }
        }
        for merged in workbook.merge_cells_by_sheet_name(name).map_err(Error::damaged)? {
            grid.merge(block(merged), &mut budget)?;
        }
    }
    Ok(worksheets)
}

pub(super) fn xls_worksheets(bytes: &[u8], rules: &Rules) -> Result<Vec<Worksheet>, Error> {
    xls_size::check(bytes)?;
    let mut options = XlsOptions::default();
    options.max_cells = 2 * MAX_CELLS;
    let mut workbook =
        Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
            calamine::XlsError::CellLimitExceeded { .. } => Error::TooLarge,
            calamine::XlsError::Password => Error::UnknownFormat,
            other => Error::damaged(other),
        })?;
    let (mut worksheets, mut budget) =
        (empty_worksheets(workbook.sheets_metadata()), Budget::default());
    // The library gives no formats here. `44%` and `.44` are the same but for what the rules allow.
    let prefers_percent = rules.allows(Feature::Percent) && !rules.allows(Feature::Decimal);
    for Worksheet { name, grid, .. } in &mut worksheets {
        let values = workbook.worksheet_range(name).map_err(Error::damaged)?;
        let formulas = workbook.worksheet_formula(name).map_err(Error::damaged)?;
        budget.spend(
            (values.width() * values.height() + formulas.width() * formulas.height()) / 100,
            0,
        )?;
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            let place = (top + row as u32, left + column as u32);
            // Functions newer than the format are stored as calls of `User`.
            let formula = &formulas.get_value(place).map_or_else(String::new, |formula| {
                formula.replace("User(GAMMA,", "GAMMA(").replace("User(_xlfn.GAMMA,", "GAMMA(")
            });
            let cell = match value {
                &calamine::Data::Float(number) if formula.is_empty() && number.fract() != 0.0 => {
                    number_cell(number, prefers_percent || needs_percent_sign(number))
                }
                calamine::Data::String(text) => cell(&DataRef::SharedString(text), formula),
                &calamine::Data::Float(number) => cell(&DataRef::Float(number), formula),
                &calamine::Data::DateTime(moment) => cell(&DataRef::DateTime(moment), formula),
                other => with_formula(Cell::from(&*other.to_string()), formula, false),
            };
            grid.put(place.0 as usize, place.1 as usize, cell, &mut budget)?;
        }
        for merged in workbook.merge_cells_by_sheet_name(name).map_err(Error::damaged)? {
            grid.merge(block(merged), &mut budget)?;
        }
    }
    Ok(worksheets)
}
