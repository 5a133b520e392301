//! What the reader is told besides the bytes.

use std::convert::Infallible;
use std::str::FromStr;
use std::sync::Arc;

use tchisla_expr::{Digit, Rules};

use crate::KeyRow;

/// How to read a sheet. The default suits one file under the default rules.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The rules, which tell an answer from its working.
    pub rules: Rules,
    /// The digit of puzzles that name none, if it is known. It too serves only to tell working.
    pub digit: Option<Digit>,
    /// Who the candidates are, in place of what the sheet suggests.
    pub candidate: Option<CandidateFrom>,
    /// How the file came to be read, which decides what is left out as no candidate's.
    pub found: Found,
    /// The key in use, so that a copy of it can be recognised.
    pub key: Option<Arc<[KeyRow]>>,
}

/// What names the candidates. It is read from `file`, `worksheet` or a column's heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CandidateFrom {
    /// Each file is one candidate.
    File,
    /// Each worksheet is one.
    Worksheet,
    /// The column with this heading, or else with these letters.
    Column(String),
}

impl FromStr for CandidateFrom {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text {
            "file" => Self::File,
            "worksheet" => Self::Worksheet,
            _ => Self::Column(text.into()),
        })
    }
}

/// How a file came to be read. The less deliberate that was, the more is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Found {
    /// It is the only file, or a stream. Only a text or HTML report is left out.
    #[default]
    Alone,
    /// It is named among others. Blank question sheets and copies of the key are left out too.
    AmongOthers,
    /// It lies in a folder. So are CSV and JSON reports, and other kinds of file.
    InFolder,
}
