//! Reads sheets of answers: text, CSV, TSV and xlsx.

mod dates;
mod delimited;
mod entry;
mod error;
mod lines;
mod table;
mod tabs;
mod workbook;

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use delimited::Delimited;
use entry::entries;
pub use entry::{Entry, Flaw};
pub use error::ReadError;
use lines::{Line, Lines};
use table::{Cell, Columns};
use tabs::Tabs;

/// How many lines may stand above a table's header.
const TITLE_LINES: usize = 50;

/// Where a sheet or a key comes from.
pub enum Source<'a> {
    /// A file.
    File(&'a Path),
    /// A stream, such as standard input.
    Stream(&'a mut dyn Read),
}

pub(crate) struct KeyRow {
    pub(crate) entry: Entry,
    pub(crate) count: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Sheet,
    Key,
}

/// One row of a table, or one line outside any.
enum Piece<'a> {
    Row(usize, &'a Columns, &'a [Cell]),
    /// Above a header, where only a whole answer counts.
    Title(&'a Line),
    Text(&'a Line),
    /// The start of a worksheet.
    Tab(&'a str),
}

type Sink<'a> = &'a mut dyn FnMut(Piece<'_>) -> ControlFlow<()>;

/// Hands each entry of a sheet to `take` as it is read, until `take` breaks. Text and delimited
/// files are streamed, in constant memory.
pub fn read_sheet(
    source: Source<'_>,
    mut take: impl FnMut(Entry) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    let (mut tabs, mut candidate) = (Tabs::default(), None);
    read(source, Purpose::Sheet, &mut |piece| {
        let mut found = match piece {
            Piece::Tab(name) => {
                candidate = None;
                tabs.open(name);
                Vec::new()
            }
            Piece::Row(_, columns, cells) if columns.says_unsolved(cells) => Vec::new(),
            Piece::Row(line, columns, cells) => Vec::from_iter(columns.entry(line, cells)),
            Piece::Title(line) => {
                entries(line).into_iter().filter(|entry| entry.flaw.is_none()).collect()
            }
            Piece::Text(line) => entries(line),
        };
        // Merged cells, and lists grouped by hand, name a candidate only on their first row.
        for entry in &mut found {
            if entry.candidate.is_some() {
                candidate.clone_from(&entry.candidate);
            } else if candidate.is_some() {
                entry.candidate.clone_from(&candidate);
                entry.assumption =
                    Some("the row names no candidate, so it is taken for the one above");
            }
        }
        tabs.hold(found).into_iter().try_for_each(&mut take)
    })?;
    let _ = tabs.into_entries().try_for_each(take);
    Ok(())
}

pub(crate) fn read_key_rows(source: Source<'_>) -> Result<Vec<KeyRow>, ReadError> {
    let mut rows = Vec::new();
    read(source, Purpose::Key, &mut |piece| {
        if let Piece::Row(line, columns, cells) = piece {
            rows.extend(
                columns
                    .entry(line, cells)
                    .map(|entry| KeyRow { entry, count: columns.count(cells).into() }),
            );
        }
        ControlFlow::Continue(())
    })?;
    Ok(rows)
}

fn read(source: Source<'_>, purpose: Purpose, sink: Sink<'_>) -> Result<(), ReadError> {
    let mut file;
    let (stream, extension): (&mut dyn Read, _) = match source {
        Source::Stream(stream) => (stream, None),
        Source::File(path) => {
            file = File::open(path)?;
            (&mut file, path.extension().map(|extension| extension.to_ascii_lowercase()))
        }
    };
    let is_named = |names: &[&str]| {
        extension.as_ref().is_some_and(|extension| names.iter().any(|name| extension == name))
    };
    let mut start = Vec::new();
    stream.take(512).read_to_end(&mut start)?;
    if start.starts_with(b"PK\x03\x04") || is_named(&["xlsx"]) {
        return workbook::read(&mut start.chain(stream), purpose, sink);
    }
    let mut lines = Lines::new(start.chain(stream));
    let head = lines.peek(TITLE_LINES)?;
    if head.first().is_some_and(|line| line.text.contains('\0') || line.text.starts_with("%PDF")) {
        return Err(ReadError::NotText);
    }
    let Some((index, mut table)) = Delimited::find(head, purpose)? else {
        let has_no_answers =
            !head.is_empty() && head.iter().flat_map(entries).all(|entry| entry.flaw.is_some());
        if purpose == Purpose::Key || (has_no_answers && is_named(&["csv", "tsv"])) {
            return Err(ReadError::NoHeader(purpose.columns()));
        }
        while lines.next()?.is_some_and(|line| sink(Piece::Text(&line)).is_continue()) {}
        return Ok(());
    };
    if head[..index].iter().try_for_each(|title| sink(Piece::Title(title))).is_break() {
        return Ok(());
    }
    (0..=index).try_for_each(|_| lines.next().map(drop))?;
    table.read(&mut lines, purpose, sink)
}

impl Purpose {
    fn columns(self) -> &'static str {
        match self {
            Self::Sheet => "`answer`, and `puzzle` or `target`",
            Self::Key => "target,digit,count,answer,status",
        }
    }
}
