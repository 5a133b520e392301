//! Reads the sheets that people hand in: who answered which puzzle, and with what.
//!
//! It takes text, Markdown, CSV, TSV, JSON lines, xlsx, xls, ods and docx, and needs no file
//! system. Whatever holds text is an answer, a label, or listed as skipped in the [`Account`].
//!
//! ```
//! use tchisla_sheet::{Options, read_bytes};
//!
//! let form = b"Timestamp,Name,Make 8,Make 16\n2027-01-04,Ada,4+4 = 8,4*4";
//! let (entries, account) = read_bytes(form, "class.csv", &Options::default())?;
//! assert_eq!((entries[0].answer.as_str(), entries[1].answer.as_str()), ("4+4", "4*4"));
//! assert_eq!(
//!     account.to_string(),
//!     "1 candidate (column Name), 2 puzzles across; ignored: Timestamp"
//! );
//! # Ok::<(), tchisla_sheet::Error>(())
//! ```
//!
//! Inside, `format` turns bytes into lines or rows of cells, `layout` decides who and which with
//! the help of `wording`, and `answer` reads each answer.

mod account;
mod answer;
mod cell;
mod entry;
mod error;
mod format;
mod layout;
mod options;
mod wording;

use std::io::Read;
use std::ops::ControlFlow;

pub use account::{Account, Layout, LeftOut, Naming, Reason, Skipped};
pub use answer::{last_answer, read_answer};
pub use entry::{Cause, Entry, Flaw, KeyRow, Note, Place, Who};
pub use error::Error;
use layout::{Reader, Sink};
pub use options::{CandidateFrom, Found, Options};

/// Hands each entry of a sheet to `take` as soon as its line has arrived, until `take` breaks.
/// Text, CSV and JSON lines are read in flat memory. `name` is the file's name or path.
///
/// Entries that were handed over before an error still hold.
pub fn read_sheet(
    mut input: impl Read,
    name: &str,
    options: &Options,
    mut take: impl FnMut(Entry) -> ControlFlow<()>,
) -> Result<Account, Error> {
    let mut reader = Reader::new(name, options, Sink::Entries(&mut take));
    format::read(&mut input, &mut reader)?;
    reader.finish()
}

/// Every entry of a sheet that is in memory.
pub fn read_bytes(
    bytes: &[u8],
    name: &str,
    options: &Options,
) -> Result<(Vec<Entry>, Account), Error> {
    let mut entries = Vec::new();
    let account = read_sheet(bytes, name, options, |entry| {
        entries.push(entry);
        ControlFlow::Continue(())
    })?;
    Ok((entries, account))
}

/// The rows of a key, in any format that holds a table.
pub fn read_key(mut input: impl Read, name: &str) -> Result<Vec<KeyRow>, Error> {
    let (mut rows, options) = (Vec::new(), Options::default());
    let mut reader = Reader::new(name, &options, Sink::Key(&mut rows));
    format::read(&mut input, &mut reader)?;
    reader.finish()?;
    Ok(rows)
}
