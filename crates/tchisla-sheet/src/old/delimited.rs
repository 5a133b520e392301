//! CSV, TSV and Markdown tables.

use std::io::Read;

use tchisla_parse::Question;

use super::lines::{self, Line, Lines};
use super::table::{Cell, Columns};
use super::{Piece, Purpose, ReadError, Sink};

/// How many further lines a quoted cell may span.
const MAX_CELL_LINES: usize = 50;

pub(super) struct Delimited {
    columns: Columns,
    splitter: Splitter,
}

struct Splitter {
    separator: char,
    reader: csv_core::Reader,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        Self {
            separator: separator.into(),
            reader: csv_core::ReaderBuilder::new().delimiter(separator).build(),
        }
    }

    fn split(&mut self, record: &str, cells: &mut Vec<Cell>) {
        cells.clear();
        self.reader.reset();
        let (mut input, mut field, mut length) = (record.as_bytes(), vec![0; record.len() + 1], 0);
        loop {
            let (result, read, written) = self.reader.read_field(input, &mut field[length..]);
            (input, length) = (&input[read..], length + written);
            match result {
                csv_core::ReadFieldResult::InputEmpty => {}
                csv_core::ReadFieldResult::Field { .. } => {
                    cells.push(Cell::from(&*String::from_utf8_lossy(
                        &field[..std::mem::take(&mut length)],
                    )));
                }
                _ => return,
            }
        }
    }

    /// How many of the lines that follow complete a quoted cell that is left open. A quote
    /// that is never properly closed takes none, so that it spoils only its own row.
    fn continuation(&self, following: &[Line]) -> usize {
        let closing = |line: &Line| {
            line.text.replace("\"\"", "").split_once('"').map(|(_, after)| after.to_owned())
        };
        let found =
            following.iter().enumerate().find_map(|(index, line)| Some((index, closing(line)?)));
        found
            .filter(|(_, after)| after.is_empty() || after.starts_with(self.separator))
            .map_or(0, |(index, _)| index + 1)
    }
}

impl Delimited {
    /// The first line that is a header with some separator, and its index. Sniffing by frequency
    /// would take `/` or `^` for the separator.
    pub(super) fn find(
        head: &[Line],
        purpose: Purpose,
    ) -> Result<Option<(usize, Self)>, ReadError> {
        let mut cells = Vec::new();
        for (index, line) in
            head.iter().enumerate().filter(|(_, line)| line.text.contains(char::is_alphabetic))
        {
            for separator in [b',', b';', b'\t', b'|']
                .into_iter()
                .filter(|separator| line.text.as_bytes().contains(separator))
            {
                let mut splitter = Splitter::new(separator);
                splitter.split(&line.text, &mut cells);
                if let Some(columns) = Columns::of(line.number, &cells, purpose)? {
                    return Ok(Some((index, Self { columns, splitter })));
                }
            }
        }
        Ok(None)
    }

    pub(super) fn read(
        &mut self,
        lines: &mut Lines<impl Read>,
        purpose: Purpose,
        sink: Sink<'_>,
    ) -> Result<(), ReadError> {
        let mut cells = Vec::new();
        while let Some(mut line) = lines.next()? {
            while line.text.matches('"').count() % 2 == 1
                && let more @ 1.. = self.splitter.continuation(lines.peek(MAX_CELL_LINES)?)
                && !line.is_cut
            {
                for _ in 0..more {
                    line.text.extend(lines.next()?.map(|next| format!(" {}", next.text)));
                }
                line.is_cut = line.text.len() > lines::MAX_LINE;
            }
            self.splitter.split(&line.text, &mut cells);
            self.columns.rejoin_answer(&mut cells, self.splitter.separator);
            if line.is_cut {
                self.columns.spoil_answer(&mut cells, lines::too_long());
            }
            // Lines of text may follow a table, as they do in Markdown.
            let is_text = purpose == Purpose::Sheet
                && !line.text.contains(self.splitter.separator)
                && line.text.parse::<Question>().is_err();
            if sink(if is_text {
                Piece::Text(&line)
            } else {
                Piece::Row(line.number, &self.columns, &cells)
            })
            .is_break()
            {
                break;
            }
        }
        Ok(())
    }
}
