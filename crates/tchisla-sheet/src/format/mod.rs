//! Turns the bytes of each format into lines, or into rows of cells.

mod delimited;
mod docx;
mod docx_lists;
mod excel;
mod grid;
mod json;
mod kind;
pub(crate) mod limits;
mod lines;
mod ods;
mod text;
mod xls_size;
mod xlsx_package;
mod xml;

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::layout::{Reader, is_key_name};
use crate::{Error, Found, LeftOut};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) fn read(input: &mut dyn Read, reader: &mut Reader<'_>) -> Result<(), Error> {
    let found = reader.options.found;
    if found == Found::InFolder && kind::is_other(reader.name) {
        reader.leave_out(LeftOut::OtherKind);
    } else if found > Found::Alone && is_key_name(reader.stem()) {
        reader.leave_out(LeftOut::Key);
    } else {
        match read_any(input, reader) {
            Err(Error::UnknownFormat | Error::JsonDocument)
                if found == Found::InFolder && !kind::is_sheet(reader.name) =>
            {
                reader.leave_out(LeftOut::OtherKind);
            }
            result => return result,
        }
    }
    Ok(())
}

/// The bytes say what the format is: names are often wrong, and a stream has none.
fn read_any(input: &mut dyn Read, reader: &mut Reader<'_>) -> Result<(), Error> {
    let mut start = lines::read_chunk(input)?;
    if start.len() < ZIP.len() && !start.contains(&b'\n') {
        start.extend(lines::read_chunk(input)?);
    }
    if !start.starts_with(ZIP) && !start.starts_with(COMPOUND_FILE) {
        return text::read(lines::Lines::new(start, input), reader);
    }
    let mut bytes = start;
    input.take(limits::MAX_PACKED).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::MAX_PACKED {
        return Err(Error::TooLarge);
    }
    let worksheets = if bytes.starts_with(ZIP) {
        let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(Error::damaged)?;
        let has = |part| archive.index_for_name(part).is_some();
        if has("word/document.xml") {
            return docx::read(&mut archive, reader);
        } else if has("content.xml") {
            ods::worksheets(&mut archive)?
        } else if has("[Content_Types].xml") && !has("ppt/presentation.xml") {
            excel::xlsx_worksheets(
                xlsx_package::prepared(&mut archive)?.as_ref().unwrap_or(&bytes),
            )?
        } else {
            return Err(Error::UnknownFormat);
        }
    } else {
        excel::xls_worksheets(&bytes, &reader.options.rules)?
    };
    grid::read_workbook(&worksheets, reader);
    Ok(())
}
