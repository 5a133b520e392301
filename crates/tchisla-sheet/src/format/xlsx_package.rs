//! Prepares an xlsx file for calamine, which unpacks without a bound and drops the formats of text.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::limits::{Archive, MAX_UNPACKED};
use crate::Error;
use crate::wording::arithmetic::has_digit;

const RAISED: &str = "vertAlign val=\"superscript\"";

/// Unpacks every part and counts, as the sizes that an archive declares may be false. If any text
/// is raised, it gives the file again with that written as a power, so that `4⁴` is not read as 44.
pub(super) fn prepared(archive: &mut Archive<'_>) -> Result<Option<Vec<u8>>, Error> {
    let (mut left, mut rewritten) = (MAX_UNPACKED, Vec::new());
    if archive.decompressed_size().is_some_and(|size| size > left.into()) {
        return Err(Error::TooLarge);
    }
    for index in 0..archive.len() {
        let mut bytes = Vec::new();
        let part = archive.by_index(index).map_err(Error::damaged)?;
        part.take(left + 1).read_to_end(&mut bytes).map_err(Error::damaged)?;
        left = left.checked_sub(bytes.len() as u64).ok_or(Error::TooLarge)?;
        rewritten
            .push(str::from_utf8(&bytes).ok().filter(|xml| xml.contains(RAISED)).map(with_powers));
    }
    let is_changed = rewritten.iter().any(Option::is_some);
    is_changed.then(|| repacked(archive, &rewritten).map_err(Error::damaged)).transpose()
}

/// Each run of text is `<r><rPr>formats</rPr><t>text</t></r>`.
fn with_powers(xml: &str) -> String {
    let raised = |run: &str| {
        let (start, text) = run.strip_suffix("</t></r>")?.rsplit_once('>')?;
        (start.contains(RAISED) && has_digit(text)).then(|| format!("{start}>^({text})</t></r>"))
    };
    xml.split_inclusive("</r>").map(|run| raised(run).unwrap_or_else(|| run.into())).collect()
}

fn repacked(
    archive: &mut Archive<'_>,
    rewritten: &[Option<String>],
) -> zip::result::ZipResult<Vec<u8>> {
    let mut file = ZipWriter::new(Cursor::new(Vec::new()));
    let fast = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(1));
    for (index, xml) in rewritten.iter().enumerate() {
        let part = archive.by_index_raw(index)?;
        match xml {
            Some(xml) => {
                file.start_file(String::from_utf8_lossy(part.name_raw()), fast)?;
                file.write_all(xml.as_bytes())?;
            }
            None => file.raw_copy_file(part)?,
        }
    }
    Ok(file.finish()?.into_inner())
}
