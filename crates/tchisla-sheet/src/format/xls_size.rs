//! Measures what an xls workbook would expand to. The library copies a shared string for each cell
//! that uses it before it returns, so this must be known first. The records are those of [MS-XLS].

use std::io::{Cursor, Read};

use super::limits::{Budget, MAX_PACKED};
use crate::Error;

const BEGIN: u16 = 0x0809;
const END: u16 = 0x000a;
const WORKSHEET: u16 = 0x0085;
const STRINGS: u16 = 0x00fc;
const CONTINUE: u16 = 0x003c;
const STRING_CELL: u16 = 0x00fd;
const MERGED_CELLS: u16 = 0x00e5;
const FORMULA_CELL: u16 = 0x0006;
const SHARED_FORMULAS: [u16; 2] = [0x04bc, 0x0221];

pub(super) fn check(bytes: &[u8]) -> Result<(), Error> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(Error::damaged)?;
    // Word's files and locked workbooks come in the same container.
    let stream = file
        .open_stream("Workbook")
        .or_else(|_| file.open_stream("Book"))
        .map_err(|_| Error::UnknownFormat)?;
    let mut book = Vec::new();
    stream.take(MAX_PACKED).read_to_end(&mut book).map_err(Error::damaged)?;

    let globals: Vec<(u16, &[u8])> = records(&book).take_while(|(kind, _)| *kind != END).collect();
    let table = globals.iter().rposition(|(kind, _)| *kind == STRINGS);
    let lengths = table.map_or_else(Vec::new, |index| {
        let continued = globals[index + 1..].iter().take_while(|(kind, _)| *kind == CONTINUE);
        string_lengths(globals[index].1, continued.map(|(_, data)| *data))
    });
    let mut budget = Budget::default();
    for (_, data) in globals.iter().filter(|(kind, _)| *kind == WORKSHEET) {
        let start = number::<4>(data, 0).unwrap_or(0);
        let (mut depth, mut formulas, mut longest_shared) = (0, 0usize, 0);
        for (kind, data) in records(book.get(start..).unwrap_or_default()) {
            let string = || lengths.get(number::<4>(data, 6)?).copied();
            // A string that the table did not give is taken to be as long as any can be.
            budget.spend(
                0,
                4 + data.len() / 2
                    + if kind == STRING_CELL {
                        string().unwrap_or(usize::from(u16::MAX))
                    } else {
                        0
                    },
            )?;
            // The library trusts this count, and panics where it is false.
            if kind == MERGED_CELLS
                && number::<2>(data, 0).is_none_or(|count| data.len() < 2 + 8 * count)
            {
                return Err(Error::damaged("its list of merged cells breaks off"));
            }
            formulas += usize::from(kind == FORMULA_CELL);
            if SHARED_FORMULAS.contains(&kind) {
                longest_shared = longest_shared.max(data.len());
            }
            depth += i32::from(kind == BEGIN) - i32::from(kind == END);
            if kind == END && depth <= 0 {
                break;
            }
        }
        budget.spend(1, formulas.saturating_mul(longest_shared))?;
    }
    Ok(())
}

fn number<const BYTES: usize>(data: &[u8], at: usize) -> Option<usize> {
    let bytes = data.get(at..at + BYTES)?;
    Some(bytes.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte)))
}

fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (number::<2>(stream, 0)?, number::<2>(stream, 2)?);
        let data;
        (data, stream) = stream[4..].split_at_checked(length)?;
        Some((kind as u16, data))
    })
}

/// The number of characters in each shared string, as far as the table makes sense.
fn string_lengths<'a>(first: &'a [u8], mut rest: impl Iterator<Item = &'a [u8]>) -> Vec<usize> {
    let (mut lengths, mut data) = (Vec::new(), first.get(8..).unwrap_or_default());
    let mut next = || {
        while data.is_empty() {
            data = rest.next()?;
        }
        let (length, flags) = (number::<2>(data, 0)?, *data.get(2)?);
        let (has_runs, has_extra) = (flags & 8 != 0, flags & 4 != 0);
        let extra_at = 3 + 2 * usize::from(has_runs);
        let runs = if has_runs { number::<2>(data, 3)? } else { 0 };
        let extra = if has_extra { number::<4>(data, extra_at)? } else { 0 };
        data = &data[extra_at + 4 * usize::from(has_extra)..];
        // Where characters go on in the next record, its first byte gives their width anew.
        let (mut left, mut width) = (length, 1 + usize::from(flags & 1));
        while left * width > data.len() {
            left -= data.len() / width;
            let (flags, more) = rest.next()?.split_first()?;
            (data, width) = (more, 1 + usize::from(flags & 1));
        }
        let mut skip = (left * width + 4 * runs).checked_add(extra)?;
        while skip > data.len() {
            skip -= data.len();
            data = rest.next()?;
        }
        data = &data[skip..];
        Some(length)
    };
    lengths.extend(std::iter::from_fn(&mut next));
    lengths
}
