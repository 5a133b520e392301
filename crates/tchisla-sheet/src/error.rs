//! Why a file is refused.

use std::io;

use crate::Place;
use crate::format::limits::{MAX_CELLS, MAX_PACKED, MAX_TEXT, MAX_UNPACKED};

/// Why a file, or a part of it, could not be read. Each message says what its variant means.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(
        "it is not text, CSV, JSON lines, xlsx, xls, ods or docx; save it as one of those \
         (UTF-16 needs a byte-order mark, and a workbook no password)"
    )]
    UnknownFormat,
    #[error("it is damaged, and may open once saved again: {0}")]
    Damaged(String),
    #[error(
        "it is past the limit of {} MB, {} MB unpacked, {} MB of text or {MAX_CELLS} cells; save it as CSV, which has none",
        MAX_PACKED >> 20, MAX_UNPACKED >> 20, MAX_TEXT >> 20
    )]
    TooLarge,
    #[error("it is one JSON document; save it with one object a line")]
    JsonDocument,
    #[error(
        "row {0} has no header that says who answers what; head the columns `name`, `target` and \
         `answer`, or `name` and then each puzzle, as in `Make 7`"
    )]
    NoHeader(Place),
    #[error(
        "row {0}: several people's tables stand side by side; put them one below another, or \
         each on its own worksheet"
    )]
    SideBySide(Place),
    #[error("no header has the columns target,digit,count,answer,status")]
    NoKeyHeader,
    #[error("row {place}: two columns are named `{heading}`; rename or remove one")]
    RepeatedColumn { place: Place, heading: String },
    #[error(
        "row {place}: `{heading}` numbers a question but names no target; head it as in `Make 7` or `7#4`"
    )]
    NumberedColumn { place: Place, heading: String },
    #[error("no table has a column `{0}` to name the candidates")]
    NoSuchColumn(String),
}

impl Error {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(tchisla_text::shortened(&cause.to_string(), 200).into())
    }
}
