//! Why a sheet or a key is refused.

use std::io;

use super::{TITLE_LINES, workbook};

/// Why a whole file could not be read. Each message says what its variant means.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not text, CSV, TSV or xlsx; if it is UTF-16, it lacks a byte-order mark")]
    NotText,
    #[error("it is not a readable xlsx workbook: {0}")]
    Workbook(String),
    #[error("the workbook is past the limit of {} MB, or of {} cells", workbook::MAX_BYTES >> 20, workbook::MAX_CELLS)]
    WorkbookTooLarge,
    #[error("no header among its first {TITLE_LINES} lines has the columns {0}")]
    NoHeader(&'static str),
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error("it lists no puzzle")]
    EmptyKey,
}
