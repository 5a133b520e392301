//! docx documents: paragraphs are lines, and tables are rows of cells.

use std::borrow::Cow;

use super::docx_lists::Lists;
use super::limits::{Archive, Budget};
use super::xml::{Attributes, Step, walk};
use crate::Error;
use crate::cell::Cell;
use crate::layout::Reader;

/// Old versions of text and formats, and second copies for old programs.
const UNREAD: [&str; 6] =
    ["mc:Fallback", "w:del", "w:moveFrom", "w:pPrChange", "w:rPrChange", "w:tabs"];

/// A paragraph, or a row of the table with this number.
struct Block {
    cells: Vec<Cell>,
    table: Option<usize>,
}

#[derive(Default)]
struct Document {
    blocks: Vec<Block>,
    budget: Budget,
    lists: Lists,
    /// The open paragraph, or all paragraphs of the open cell.
    text: String,
    tables: usize,
    table_depth: usize,
    row: Vec<Cell>,
    /// How many columns the open cell spans, and whether it continues the one above.
    span: (usize, bool),
    /// The open paragraph's list, and its level in it.
    list: Option<String>,
    level: usize,
    run: Run,
    is_in_text: bool,
}

#[derive(Default)]
struct Run {
    is_raised: bool,
    is_struck: bool,
}

pub(super) fn read(archive: &mut Archive<'_>, reader: &mut Reader<'_>) -> Result<(), Error> {
    let mut document = Document { lists: Lists::read(archive)?, ..Document::default() };
    // The name is often in the page's header.
    for part in ["word/header1.xml", "word/header2.xml", "word/header3.xml", "word/document.xml"] {
        walk(archive, part, &UNREAD, |step| {
            match step {
                Step::Open(name, attributes) => document.open(name, &attributes),
                Step::Close(name) => document.close(name)?,
                Step::Text(text) => document.write(text),
            }
            Ok(())
        })?;
        document.blocks.retain(|block| {
            part.ends_with("document.xml") || block.cells.iter().any(Cell::is_typed)
        });
    }
    let blocks = document.blocks;
    for (index, block) in blocks.iter().enumerate() {
        let ahead = |distance: usize| {
            blocks
                .get(index + 1 + distance)
                .filter(|next| block.table.is_none() || next.table == block.table)
        };
        let below = |distance| Some(Cow::Borrowed(&ahead(distance)?.cells[..]));
        // A table sees only its own rows, but its name may stand beneath it.
        if block.table.is_some() && !reader.is_in_table() {
            reader.look_for_signer(None, &|distance| {
                Some(Cow::Borrowed(&blocks.get(index + 1 + distance)?.cells[..]))
            });
        }
        match block.table {
            _ if reader.is_stopped() => break,
            Some(_) => reader.row(index + 1, &block.cells, &below),
            None => reader.line(index + 1, &block.cells[0].text, &below),
        }
        if block.table.is_some() && ahead(0).is_none() {
            reader.end_table();
        }
    }
    Ok(())
}

impl Document {
    fn open(&mut self, name: &str, attributes: &Attributes<'_>) {
        let value = || attributes.get("w:val").or_else(|| attributes.get("m:val"));
        match name {
            "w:tbl" => {
                (self.table_depth, self.tables) =
                    (self.table_depth + 1, self.tables + usize::from(self.table_depth == 0))
            }
            "w:tc" if self.table_depth == 1 => self.span = (1, false),
            "w:gridSpan" if self.table_depth == 1 => {
                self.span.0 = attributes.number("w:val").unwrap_or(1).min(64)
            }
            "w:vMerge" if self.table_depth == 1 => {
                self.span.1 = value().is_none_or(|value| value != "restart")
            }
            "w:p" => (self.list, self.level) = (None, 0),
            "w:pStyle" => {
                self.list = value().and_then(|style| self.lists.styles.get(&style).cloned())
            }
            "w:ilvl" => self.level = attributes.number("w:val").unwrap_or(0),
            "w:numId" => self.list = value(),
            "w:r" | "m:r" => self.run = Run::default(),
            "w:vertAlign" => {
                self.run.is_raised = value().is_some_and(|value| value == "superscript")
            }
            "w:strike" | "w:dstrike" => {
                self.run.is_struck = value().is_none_or(|value| value != "false" && value != "0")
            }
            "w:t" | "m:t" => self.is_in_text = true,
            "w:tab" => self.text.push('\t'),
            "w:br" | "w:cr" => self.text.push('\n'),
            "w:noBreakHyphen" => self.text.push('-'),
            "w:sym" => self.text.push(symbol(&attributes.get("w:char").unwrap_or_default())),
            _ => self.text += equation(name).0,
        }
    }

    fn write(&mut self, text: &str) {
        if !self.is_in_text || self.run.is_struck {
            return;
        }
        if !self.run.is_raised || text.trim().is_empty() {
            self.text += text;
        } else if self.text.ends_with(RAISED_END) {
            // One exponent may be split over several runs.
            self.text.insert_str(self.text.len() - RAISED_END.len(), text);
        } else {
            self.text.extend(["^(", text, RAISED_END]);
        }
    }

    fn close(&mut self, name: &str) -> Result<(), Error> {
        match name {
            "w:t" | "m:t" => self.is_in_text = false,
            "w:pPr" => self
                .text
                .extend(self.list.take().and_then(|list| self.lists.next_label(&list, self.level))),
            "w:tbl" => self.table_depth = self.table_depth.saturating_sub(1),
            "w:p" if self.table_depth == 0 => {
                let cells = vec![self.take_text()?];
                self.blocks.push(Block { cells, table: None });
            }
            // In a table within a cell, each row is a line of that cell.
            "w:p" if self.table_depth == 1 => self.text.push('\n'),
            "w:p" => self.text.push('\t'),
            "w:tr" if self.table_depth > 1 => self.text.push('\n'),
            "w:tr" => self
                .blocks
                .push(Block { cells: std::mem::take(&mut self.row), table: Some(self.tables) }),
            "w:tc" if self.table_depth == 1 => self.close_cell()?,
            "m:deg" if self.text.ends_with('[') => _ = self.text.pop(),
            _ => self.text += equation(name).1,
        }
        self.budget.spend(usize::from(name == "w:tr"), 0)
    }

    fn close_cell(&mut self) -> Result<(), Error> {
        let (mut cell, (width, goes_on)) = (self.take_text()?, self.span);
        let above = self.blocks.last().filter(|block| goes_on && block.table == Some(self.tables));
        if let Some(above) = above.and_then(|block| block.cells.get(self.row.len())) {
            cell = Cell { is_merged: true, ..above.clone() };
        }
        self.budget.spend(width, width.saturating_mul(cell.text.len()))?;
        let copy = Cell { is_merged: true, ..cell.clone() };
        self.row
            .extend([cell].into_iter().chain(std::iter::repeat_n(copy, width.saturating_sub(1))));
        Ok(())
    }

    fn take_text(&mut self) -> Result<Cell, Error> {
        self.budget.spend(1, self.text.len())?;
        Ok(Cell::from(&*std::mem::take(&mut self.text).replace(RAISED_END, ")")))
    }
}

/// Closes a superscript. The control character is one that XML can't hold.
const RAISED_END: &str = ")\u{1}";

/// What opens and closes a part of an equation, in LaTeX.
fn equation(element: &str) -> (&'static str, &'static str) {
    match element {
        "m:f" => ("\\frac", ""),
        "m:rad" => ("\\sqrt", ""),
        "m:deg" => ("[", "]"),
        "m:d" => ("(", ")"),
        "m:sup" => ("^{", "}"),
        "m:bar" | "m:acc" => ("\\overline", ""),
        "m:e" | "m:num" | "m:den" => ("{", "}"),
        _ => ("", ""),
    }
}

/// The signs of the Symbol font.
fn symbol(code: &str) -> char {
    match code.to_uppercase().trim_start_matches("F0").trim_start_matches("00") {
        "D6" => '√',
        "B4" => '×',
        "B8" => '÷',
        "D7" => '·',
        "2D" => '-',
        "2B" => '+',
        "47" => 'Γ',
        _ => '\u{fffd}',
    }
}
