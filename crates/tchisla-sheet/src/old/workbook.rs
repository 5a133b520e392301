//! xlsx workbooks. Every worksheet is read: as a table if it has a header, else as lines of text.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::lines::Line;
use super::table::{Cell, Columns};
use super::{Piece, Purpose, ReadError, Sink, TITLE_LINES, dates};

pub(super) const MAX_BYTES: u64 = 50 << 20;
pub(super) const MAX_CELLS: usize = 3_000_000;
/// Columns beyond this one are ignored, so that a stray cell far to the right costs nothing.
const MAX_COLUMNS: usize = 256;

/// The filled cells of each row, by row and column from 0.
type Rows = BTreeMap<u32, BTreeMap<u32, Cell>>;

impl From<XlsxError> for ReadError {
    fn from(error: XlsxError) -> Self {
        Self::Workbook(error.to_string())
    }
}

pub(super) fn read(
    stream: &mut dyn Read,
    purpose: Purpose,
    sink: Sink<'_>,
) -> Result<(), ReadError> {
    let mut bytes = Vec::new();
    if stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(ReadError::WorkbookTooLarge);
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let sheets = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    let mut is_understood = false;
    for name in names {
        if sink(Piece::Tab(&name)).is_break() {
            break;
        }
        let mut rows = worksheet(&mut workbook, &name)?
            .into_iter()
            .map(|(row, cells)| (row as usize + 1, dense(cells)));
        let (mut above, mut columns) = (Vec::new(), None);
        while columns.is_none()
            && above.len() < TITLE_LINES
            && let Some((line, cells)) = rows.next()
        {
            columns = Columns::of(line, &cells, purpose)?;
            above.extend(columns.is_none().then(|| as_line(line, &cells)));
        }
        let is_text = columns.is_none()
            && above.iter().flat_map(super::entries).any(|entry| entry.flaw.is_none());
        is_understood |= columns.is_some() || (is_text && purpose == Purpose::Sheet);
        let flow = match &columns {
            Some(columns) => {
                above.iter().try_for_each(|title| sink(Piece::Title(title))).is_continue()
                    && rows
                        .try_for_each(|(line, cells)| sink(Piece::Row(line, columns, &cells)))
                        .is_continue()
            }
            None if is_text => {
                let mut lines =
                    above.into_iter().chain(rows.map(|(line, cells)| as_line(line, &cells)));
                lines.try_for_each(|line| sink(Piece::Text(&line))).is_continue()
            }
            None => true,
        };
        if !flow {
            break;
        }
    }
    if is_understood { Ok(()) } else { Err(ReadError::NoHeader(purpose.columns())) }
}

fn worksheet(workbook: &mut Xlsx<Cursor<Vec<u8>>>, name: &str) -> Result<Rows, ReadError> {
    let (mut rows, mut count) = (Rows::new(), 0);
    let mut cells = workbook.worksheet_cells_reader(name)?;
    while let Some(found) = cells.next_cell_with_formula()? {
        let mut cell = match &found.value {
            DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
                Cell { spoilt: Some(dates::CAUSE.into()), ..Cell::default() }
            }
            DataRef::Float(number) => Cell::from(&*without_added_zeros(&number.to_string())),
            other => Cell::from(&*calamine::Data::from(other.clone()).to_string()),
        };
        cell.formula = found
            .formula
            .filter(|formula| !formula.is_empty())
            .map(|formula| without_added_zeros(&formula.replace("_xlfn.", "")));
        let (row, column) = found.pos;
        if (column as usize) < MAX_COLUMNS && cell.is_filled() {
            count += 1;
            if count > MAX_CELLS {
                return Err(ReadError::WorkbookTooLarge);
            }
            rows.entry(row).or_default().insert(column, cell);
        }
    }
    Ok(rows)
}

/// A spreadsheet stores `.4` as `0.4`. That zero is not the candidate's.
fn without_added_zeros(text: &str) -> String {
    let is_added = |at: usize| {
        text[at..].starts_with("0.")
            && !text[..at].ends_with(|c: char| c.is_ascii_digit() || c == '.')
    };
    text.char_indices().filter(|&(at, _)| !is_added(at)).map(|(_, c)| c).collect()
}

fn dense(filled: BTreeMap<u32, Cell>) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (column, cell) in filled {
        cells.resize(column as usize, Cell::default());
        cells.push(cell);
    }
    cells
}

fn as_line(number: usize, cells: &[Cell]) -> Line {
    let texts = cells
        .iter()
        .map(|cell| cell.formula.as_deref().unwrap_or(&cell.text))
        .filter(|text| !text.is_empty());
    Line { number, text: texts.collect::<Vec<_>>().join("\t"), is_cut: false }
}
