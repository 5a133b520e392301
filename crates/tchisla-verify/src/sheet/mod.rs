//! Reads sheets of answers: text, CSV, TSV and xlsx.

mod dates;
mod delimited;
mod lines;
mod table;
mod tabs;
mod workbook;

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use tchisla_parse::{Question, Span, answer_in, parse_line};

use delimited::Delimited;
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

/// One answer of a sheet, or a line that looks like one.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line or row, from 1.
    pub line: usize,
    /// The worksheet, in a workbook that has answers on several.
    pub tab: Option<String>,
    /// Whose it is, if the sheet says.
    pub candidate: Option<String>,
    /// What had to be assumed to read it.
    pub assumption: Option<&'static str>,
    /// What it answers, if that could be read.
    pub question: Option<Question>,
    /// The answer as written; where there is no question, the text that should have named one.
    pub answer: String,
    /// Why the sheet makes it unreadable, if it does.
    pub flaw: Option<Flaw>,
}

/// What is wrong with a line, before its answer is even read.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// The message.
    pub cause: String,
    /// The place in [`Entry::answer`].
    pub place: Option<Span>,
}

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

impl Entry {
    /// An answer that comes from no sheet.
    pub fn new(question: Question, answer: &str) -> Self {
        let answer = answer_in(answer.trim(), &question).into();
        Self {
            line: 0,
            tab: None,
            candidate: None,
            assumption: None,
            question: Some(question),
            answer,
            flaw: None,
        }
    }

    fn flawed(line: usize, text: &str, cause: impl ToString, place: Option<Span>) -> Self {
        let flaw = Some(Flaw { cause: cause.to_string(), place });
        Self {
            line,
            tab: None,
            candidate: None,
            assumption: None,
            question: None,
            answer: text.into(),
            flaw,
        }
    }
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

fn entries(line: &Line) -> Vec<Entry> {
    if line.is_cut {
        let question = parse_line(&line.text).ok().flatten().map(|read| read.question);
        return vec![Entry {
            question,
            ..Entry::flawed(line.number, &line.text, lines::too_long(), None)
        }];
    }
    match parse_line(&line.text) {
        Ok(None) => Vec::new(),
        Ok(Some(read)) => {
            let entry = |answer: &&str| Entry {
                line: line.number,
                ..Entry::new(read.question.clone(), answer)
            };
            read.answers.iter().map(entry).collect()
        }
        Err(error) => {
            vec![Entry::flawed(line.number, &line.text, &error, Some(error.span.clone()))]
        }
    }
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
