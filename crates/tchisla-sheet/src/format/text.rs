//! Text files, in which lines of prose, tables and JSON objects may follow one another.

use std::borrow::Cow;

use super::delimited::{SEPARATORS, Splitter, complete};
use super::lines::{Line, Lines};
use super::{json, kind};
use crate::cell::Cell;
use crate::layout::Reader;
use crate::wording::label::label;
use crate::{Cause, Error, LeftOut};

/// How many lines from the top tell a report.
const REPORT_LINES: usize = 10;

struct Text<'a> {
    lines: Lines<'a>,
    splitters: [Splitter; 4],
    /// The splitter and the width of the table being read.
    table: Option<(usize, usize)>,
    json: json::Records,
}

pub(super) fn read(mut lines: Lines<'_>, reader: &mut Reader<'_>) -> Result<(), Error> {
    lines.wait_for(0)?;
    if let Some(left_out) = foreign(&lines)? {
        reader.leave_out(left_out);
        return Ok(());
    }
    reader.is_csv =
        ["csv", "tsv"].iter().any(|own| kind::extension(reader.name).eq_ignore_ascii_case(own));
    let mut text = Text {
        lines,
        splitters: SEPARATORS.map(Splitter::new),
        table: None,
        json: json::Records::default(),
    };
    while !reader.is_stopped()
        && let Some(mut line) = text.lines.next()?
    {
        if json::is_object(&line.text) && !line.is_cut {
            text.table = None;
            text.json.read(&line, &text.lines, reader);
            continue;
        }
        complete(&mut line, &mut text.lines)?;
        if line.is_cut {
            reader.bad_line(line.number, &line.text, Cause::LineTooLong);
        } else if line.text.trim().is_empty() {
            text.end_markdown_table(reader);
        } else {
            text.take(&line, reader);
        }
    }
    Ok(())
}

/// Refuses what is no text or no sheet, and recognises our reports.
fn foreign(lines: &Lines<'_>) -> Result<Option<LeftOut>, Error> {
    let texts = || {
        lines
            .arrived
            .iter()
            .map(|line| line.text.trim())
            .chain([lines.unfinished()])
            .filter(|text| !text.is_empty())
    };
    let Some(first) = texts().next() else { return Ok(None) };
    let starts =
        |start: &str| first.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    if starts("<!doctype html") || starts("<html") {
        let is_ours =
            texts().take(200).any(|text| text.contains("chisla") || text.contains("<math"));
        if texts().take(200).any(|text| text.contains("content=\"tchisla quiz\"")) {
            return Ok(Some(LeftOut::Questions));
        }
        return if is_ours { Ok(Some(LeftOut::Report)) } else { Err(Error::UnknownFormat) };
    }
    if texts().take(10).flat_map(|text| text.matches('\0')).count() > 2
        || ["%PDF", "{\\rtf", "<?xml", "#!/"].into_iter().any(starts)
    {
        return Err(Error::UnknownFormat);
    }
    if first == "["
        || first.starts_with("[{")
        || (first == "{" && texts().nth(1).is_some_and(|text| text.starts_with('"')))
    {
        return Err(Error::JsonDocument);
    }
    let is_report =
        kind::is_check_line(first) || texts().take(REPORT_LINES).any(kind::is_report_line);
    Ok(is_report.then_some(LeftOut::Report))
}

/// A line that has arrived, by its distance. The last may lack its end.
pub(super) fn arrived<'a>(lines: &'a Lines<'_>, distance: usize) -> Option<&'a str> {
    let unfinished =
        Some(lines.unfinished()).filter(|text| distance == lines.arrived.len() && !text.is_empty());
    lines.arrived.get(distance).map(|line| &*line.text).or(unfinished)
}

impl Text<'_> {
    fn end_markdown_table(&mut self, reader: &mut Reader<'_>) {
        if self.table.take_if(|(splitter, _)| SEPARATORS[*splitter] == '|').is_some() {
            reader.end_table();
        }
    }

    fn take(&mut self, line: &Line, reader: &mut Reader<'_>) {
        let Line { number, text, .. } = line;
        let (lines, splitters) = (&self.lines, &self.splitters);
        let rows = |(splitter, width): (usize, usize)| {
            move |distance| {
                Some(Cow::Owned(splitters[splitter].split(arrived(lines, distance)?, width)))
            }
        };
        // Lines of text may follow a table, as they do in Markdown.
        if let Some(table @ (splitter, width)) = self.table.filter(|_| reader.is_in_table())
            && (text.contains(SEPARATORS[splitter])
                || (SEPARATORS[splitter] != '|' && (reader.is_csv || label(text).is_some())))
        {
            return reader.row(*number, &splitters[splitter].split(text, width), &rows(table));
        }
        if self.table.is_some_and(|(splitter, _)| SEPARATORS[splitter] == '|') {
            reader.end_table();
        }
        // Sniffing by frequency would take `/` or `^` for the separator. It is whichever gives a header.
        let present = || {
            (0..SEPARATORS.len())
                .filter(|&splitter| text.contains(SEPARATORS[splitter]) && !text.starts_with("# "))
        };
        for splitter in present() {
            let cells = splitters[splitter].split(text, usize::MAX);
            if reader.header(*number, &cells, &rows((splitter, cells.len()))) {
                self.table = Some((splitter, cells.len()));
                return;
            }
        }
        let is_row = |&splitter: &usize| {
            if text.starts_with('|') { SEPARATORS[splitter] == '|' } else { reader.is_csv }
        };
        match present().find(is_row).or((reader.is_csv && text.starts_with('"')).then_some(1)) {
            _ if text.starts_with("sep=") => {}
            Some(splitter) if !reader.is_in_table() => {
                reader.row(*number, &splitters[splitter].split(text, 1), &rows((splitter, 1)));
                self.table = Some((splitter, 1));
            }
            _ => {
                let below =
                    |distance| Some(Cow::Owned(vec![Cell::from(arrived(lines, distance)?)]));
                reader.line(*number, text, &below);
            }
        }
    }
}
