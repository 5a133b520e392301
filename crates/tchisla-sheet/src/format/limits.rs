//! How much a file may hold. Packed formats can stand for thousands of times their size.

use std::io::Cursor;

use zip::ZipArchive;

use crate::Error;

/// Room for a row of thousands of answers.
pub(crate) const MAX_LINE: usize = 1_000_000;
pub(crate) const MAX_PACKED: u64 = 50 << 20;
pub(crate) const MAX_UNPACKED: u64 = 200 << 20;
/// The text of all cells together, with each shared or repeated string counted every time.
pub(crate) const MAX_TEXT: usize = 64 << 20;
/// All rows together, each up to its last filled cell.
pub(crate) const MAX_CELLS: usize = 3_000_000;

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// What a workbook has expanded to so far.
#[derive(Default)]
pub(super) struct Budget {
    cells: usize,
    text: usize,
}

impl Budget {
    pub(super) fn spend(&mut self, cells: usize, text: usize) -> Result<(), Error> {
        self.cells = self.cells.saturating_add(cells);
        self.text = self.text.saturating_add(text);
        if self.cells > MAX_CELLS || self.text > MAX_TEXT { Err(Error::TooLarge) } else { Ok(()) }
    }
}
