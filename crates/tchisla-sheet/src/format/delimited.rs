//! Splits lines of CSV, TSV and Markdown tables into cells.

use std::cell::{OnceCell, RefCell};
use std::io;

use super::limits::MAX_LINE;
use super::lines::{Line, Lines};
use crate::answer::markup::plain;
use crate::cell::Cell;

pub(super) const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

pub(super) struct Splitter {
    pub(super) separator: char,
    /// Built on first use, since that takes longer than reading a short file.
    reader: OnceCell<RefCell<csv_core::Reader>>,
}

impl Splitter {
    pub(super) fn new(separator: char) -> Self {
        Self { separator, reader: OnceCell::new() }
    }

    /// The cells of a record. Past `width`, a separator within brackets is taken for the answer's
    /// own, as in a `pow(4,4)` that was typed without quotes.
    pub(super) fn split(&self, record: &str, width: usize) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(width.min(8));
        let record = match self.separator {
            '|' => record
                .trim()
                .strip_prefix('|')
                .map_or(record, |inner| inner.strip_suffix('|').unwrap_or(inner)),
            _ => record,
        };
        let build =
            || csv_core::ReaderBuilder::new().delimiter(self.separator as u8).build().into();
        let mut reader = self.reader.get_or_init(build).borrow_mut();
        reader.reset();
        let (mut input, mut field, mut length) = (record.as_bytes(), vec![0; record.len() + 1], 0);
        loop {
            let (result, read, written) = reader.read_field(input, &mut field[length..]);
            (input, length) = (&input[read..], length + written);
            match result {
                csv_core::ReadFieldResult::InputEmpty => {}
                csv_core::ReadFieldResult::Field { .. } => {
                    cells.push(
                        self.cell(&String::from_utf8_lossy(&field[..std::mem::take(&mut length)])),
                    );
                }
                _ => return self.rejoined(cells, width),
            }
        }
    }

    /// Markdown may set any cell in bold or as code.
    fn cell(&self, text: &str) -> Cell {
        match self.separator {
            '|' if !text.contains('^') => Cell::from(&*plain(text.trim()).text),
            _ => Cell::from(text),
        }
    }

    fn rejoined(&self, cells: Vec<Cell>, width: usize) -> Vec<Cell> {
        let mut extra = cells.len().saturating_sub(width);
        if extra == 0 {
            return cells;
        }
        let (mut joined, mut depth): (Vec<Cell>, usize) = (Vec::new(), 0);
        for cell in cells {
            let is_inside =
                depth > 0 && extra > 0 && cell.text.contains(|c: char| c.is_ascii_digit());
            depth = (if is_inside { depth } else { 0 } + cell.text.matches('(').count())
                .saturating_sub(cell.text.matches(')').count());
            match joined.last_mut().filter(|_| is_inside) {
                Some(open) => {
                    open.text.extend([self.separator.into(), cell.text]);
                    extra -= 1;
                }
                None => joined.push(cell),
            }
        }
        joined
    }
}

/// Joins to a line those that complete a quoted cell. A quote that is never properly closed takes
/// none, so that it spoils only its own row.
pub(super) fn complete(line: &mut Line, lines: &mut Lines<'_>) -> io::Result<()> {
    let mut is_open = opens_cell(&line.text);
    while is_open && !line.is_cut {
        let (mut distance, mut length) = (0, line.text.len());
        let after_quote = loop {
            let Some(next) = lines.wait_for(distance)?.filter(|_| length < MAX_LINE) else {
                return Ok(());
            };
            if let Some((_, after)) = next.text.replace("\"\"", "").split_once('"') {
                break after.to_owned();
            }
            (distance, length) = (distance + 1, length + next.text.len() + 1);
        };
        if !after_quote.is_empty() && !after_quote.starts_with(SEPARATORS) {
            return Ok(());
        }
        for next in lines.arrived.drain(..=distance) {
            line.text.extend(["\n", &next.text]);
            line.is_cut |= next.is_cut;
        }
        is_open = opens_cell(&after_quote);
    }
    Ok(())
}

/// Whether a line ends inside quotes that begin a cell.
fn opens_cell(text: &str) -> bool {
    let starts_cell = |text: &str| {
        text.rsplit_once('"')
            .is_some_and(|(before, _)| before.is_empty() || before.ends_with(SEPARATORS))
    };
    text.matches('"').count() % 2 == 1 && starts_cell(&text.replace("\"\"", ""))
}
