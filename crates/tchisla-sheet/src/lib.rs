//! Reads the sheets that people hand in: who answered which puzzle, and with what.
//!
//! ```
//! use tchisla_sheet::{Options, read_bytes};
//!
//! let sheet = b"candidate,puzzle,answer\nAda,8#4,4+4 = 8";
//! let (entries, account) = read_bytes(sheet, "class.csv", &Options::default())?;
//! assert_eq!((entries[0].answer.as_str(), account.candidates.len()), ("4+4", 1));
//! # Ok::<(), tchisla_sheet::Error>(())
//! ```

mod account;
mod entry;
#[allow(dead_code)]
mod old;
mod options;

use std::io::Read;
use std::ops::ControlFlow;

pub use account::{Account, LeftOut, Reason, Skipped};
pub use entry::{Cause, Entry, Flaw, Note, Place, Who};
pub use old::ReadError as Error;
pub use options::{CandidateFrom, Found, Options};
use tchisla_parse::Question;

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

fn converted(old: old::Entry) -> Entry {
    Entry {
        place: Place { worksheet: old.tab.map(Into::into), line: old.line, column: None },
        who: old.candidate.map_or(Who::File, |name| Who::Person { name: name.into(), id: None }),
        question: old.question,
        answer: old.answer,
        notes: Vec::new(),
        flaw: old.flaw.map(|flaw| Flaw { cause: Cause::Other(flaw.cause), span: flaw.place }),
    }
}

/// Hands each entry of a sheet to `take` as soon as it is read, until `take` breaks.
pub fn read_sheet(
    mut input: impl Read,
    _name: &str,
    _options: &Options,
    mut take: impl FnMut(Entry) -> ControlFlow<()>,
) -> Result<Account, Error> {
    let mut account = Account::default();
    old::read_sheet(old::Source::Stream(&mut input), |entry| {
        let entry = converted(entry);
        if !account.candidates.contains(&entry.who) {
            account.candidates.push(entry.who.clone());
        }
        account.answers += usize::from(!entry.is_blank());
        take(entry)
    })?;
    Ok(account)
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
pub fn read_key(mut input: impl Read, _name: &str) -> Result<Vec<KeyRow>, Error> {
    let rows = old::read_key_rows(old::Source::Stream(&mut input))?.into_iter();
    Ok(rows
        .map(|row| KeyRow { entry: converted(row.entry), count: row.count, ..KeyRow::default() })
        .collect())
}

/// The answers in a text that answers `question`: at least one, which may be blank.
pub fn read_answer(text: &str, question: &Question, _options: &Options) -> Vec<Entry> {
    vec![converted(old::Entry::new(question.clone(), text))]
}

/// The last expression in what a program printed, among any chatter.
pub fn last_answer(output: &str, question: &Question, options: &Options) -> Option<Entry> {
    read_answer(output.lines().rfind(|line| !line.trim().is_empty())?, question, options).pop()
}
