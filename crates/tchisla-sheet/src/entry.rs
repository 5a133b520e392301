//! One answer of a sheet: whose it is, what it answers and where it stands.

use std::fmt;
use std::sync::Arc;

use tchisla_parse::{Question, Span};

/// One answer of a sheet, or something that may have been meant for one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// Where it stands.
    pub place: Place,
    /// Whose it is.
    pub who: Who,
    /// What it answers. Without one, there is a [`flaw`](Self::flaw).
    pub question: Option<Question>,
    /// The answer without its wrappers and working. It is empty where the puzzle was left blank.
    pub answer: String,
    /// What had to be assumed to read it.
    pub notes: Vec<Note>,
    /// Why the sheet makes it unreadable, if it does.
    pub flaw: Option<Flaw>,
}

impl Entry {
    pub(crate) fn flawed(question: Option<Question>, text: &str, cause: Cause) -> Self {
        Self {
            question,
            answer: text.strip_prefix('=').unwrap_or(text).into(),
            flaw: Some(Flaw { cause, span: None }),
            ..Self::default()
        }
    }

    /// Whether the puzzle is named and left unanswered.
    pub fn is_blank(&self) -> bool {
        self.answer.is_empty() && self.flaw.is_none()
    }
}

/// A line of a file, or a cell. It is displayed as `12`, `C12` or `[Monday]C12`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The worksheet, in a workbook that has several.
    pub worksheet: Option<Arc<str>>,
    /// The line, row or paragraph, from 1; or 0 for a whole worksheet, or outside any sheet.
    pub line: usize,
    /// The column, from 0, where the row alone would not say which cell.
    pub column: Option<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(worksheet) = &self.worksheet {
            write!(f, "[{worksheet}]")?;
        }
        if let Some(column) = self.column {
            f.write_str(&column_letters(column))?;
        }
        if self.line > 0 { write!(f, "{}", self.line) } else { Ok(()) }
    }
}

/// `A` for 0 and `AA` for 26, as spreadsheets name columns.
pub(crate) fn column_letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// Whose an answer is, as far as its sheet says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Who {
    /// The sheet names nobody, so it is the file's.
    #[default]
    File,
    /// The worksheet of this name. Another workbook's worksheet of that name is someone else.
    Worksheet(Arc<str>),
    /// Nobody: the sheet gives it as an example.
    Example,
    /// Someone whom the sheet names. One name with two ids is two people.
    Person {
        /// As written. Where the sheet has only an email address, it is the part before the `@`.
        name: Arc<str>,
        /// An email address in lower case, a student number, or whatever else tells namesakes apart.
        id: Option<Arc<str>>,
    },
}

/// What had to be assumed to read an [`Entry`]. Each message says what its variant means.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Note {
    #[error("the row names no candidate, so it is taken for the one above")]
    CandidateAbove,
    #[error("the dash before the answer is taken for a separator, not a minus sign")]
    DashIsSeparator,
    #[error("the row names no puzzle, so it is taken for the one above")]
    PuzzleAbove,
    #[error("the words around the answer are not read")]
    AmongWords,
    #[error("if this was a formula, CSV has kept only its value; hand in the workbook itself")]
    MaybeFormula,
}

/// What is wrong with a line or a cell, before its answer is even read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Flaw {
    /// The cause.
    pub cause: Cause,
    /// The place in [`Entry::answer`].
    pub span: Option<Span>,
}

/// The cause of a [`Flaw`]. Each message says what its variant means.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Cause {
    #[error("this names no target: write `12 = answer`, with a target such as 12, -7 or 22/7")]
    NoTarget,
    #[error(
        "{0} may only number the question, and the answer does not make it: write `12 = answer`"
    )]
    OnlyNumbered(String),
    #[error("the {what} `{text}` can't be read: {error}")]
    BadLabel { what: &'static str, text: String, error: tchisla_parse::ErrorKind },
    #[error("the target can't be read: {0}")]
    DamagedTarget(Box<Cause>),
    #[error("this row names more than one digit")]
    SeveralDigits,
    #[error("this stands in a column whose heading names no puzzle or answer")]
    Stray,
    #[error(
        "this row has more cells than its header, so its answers may stand under the wrong headings"
    )]
    Shifted,
    #[error(
        "the spreadsheet turned this cell into a date or a time; format the column as text and type it again"
    )]
    Date,
    #[error("the spreadsheet rounded this number; format the column as text and type it again")]
    Rounded,
    #[error(
        "the spreadsheet took this cell for a formula and kept only an error; format the column as text and type it again"
    )]
    FormulaError,
    #[error(
        "a sign such as √ was lost or garbled when the file was saved; open and save it as UTF-8"
    )]
    Encoding,
    #[error("the line is longer than the limit of {} bytes", crate::format::limits::MAX_LINE)]
    LineTooLong,
    #[error("this line is no JSON object with the fields `answer`, and `puzzle` or `target`")]
    BadRecord,
}

/// One row of a key. What the table lacks is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyRow {
    /// The place, the puzzle and the answer, or the flaw.
    pub entry: Entry,
    /// The `count` column.
    pub count: String,
    /// The `status` column.
    pub status: String,
    /// The `rules` column.
    pub rules: String,
}
