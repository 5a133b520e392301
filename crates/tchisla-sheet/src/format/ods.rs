//! ods workbooks. They are read here since calamine gives neither their merged cells nor their
//! percentages, and writes out repeated cells without a bound.

use std::collections::HashSet;

use super::grid::{Block, Worksheet, number_cell, with_formula};
use super::limits::{Archive, Budget};
use super::xml::{Attributes, Step, walk};
use crate::Error;
use crate::cell::Cell;

#[derive(Default)]
struct Content {
    worksheets: Vec<Worksheet>,
    budget: Budget,
    is_spreadsheet: bool,
    style: String,
    hiding_styles: HashSet<String>,
    raising_styles: HashSet<String>,
    /// For each open span, whether it is a superscript.
    spans: Vec<bool>,
    row: usize,
    row_repeats: usize,
    column: usize,
    cell: Option<OpenCell>,
    blocks: Vec<Block>,
}

struct OpenCell {
    /// Its number or date. Otherwise its text counts.
    value: Option<Cell>,
    text: String,
    formula: String,
    is_error: bool,
    repeats: usize,
}

pub(super) fn worksheets(archive: &mut Archive<'_>) -> Result<Vec<Worksheet>, Error> {
    let mut content = Content::default();
    walk(
        archive,
        "content.xml",
        &["office:annotation", "draw:frame", "table:tracked-changes"],
        |step| match step {
            Step::Open(name, attributes) => content.open(name, &attributes),
            Step::Close(name) => content.close(name),
            Step::Text(text) => content.write(text),
        },
    )?;
    if content.is_spreadsheet { Ok(content.worksheets) } else { Err(Error::UnknownFormat) }
}

impl Content {
    fn open(&mut self, name: &str, attributes: &Attributes<'_>) -> Result<(), Error> {
        let has_style = |styles: &HashSet<String>, name| {
            attributes.get(name).is_some_and(|style| styles.contains(&style))
        };
        match name {
            "office:spreadsheet" => self.is_spreadsheet = true,
            "style:style" => self.style = attributes.get("style:name").unwrap_or_default(),
            "style:table-properties"
                if attributes.get("table:display").is_some_and(|shown| shown == "false") =>
            {
                self.hiding_styles.insert(self.style.clone());
            }
            "style:text-properties"
                if attributes.get("style:text-position").is_some_and(|at| is_raised(&at)) =>
            {
                self.raising_styles.insert(self.style.clone());
            }
            "table:table" => {
                self.budget.spend(100, 0)?;
                let (name, is_hidden) = (
                    attributes.get("table:name").unwrap_or_default(),
                    has_style(&self.hiding_styles, "table:style-name"),
                );
                self.worksheets.push(Worksheet { name, is_hidden, ..Worksheet::default() });
                self.row = 0;
            }
            "table:table-row" => {
                (self.column, self.row_repeats) =
                    (0, attributes.number("table:number-rows-repeated").unwrap_or(1))
            }
            "table:table-cell" | "table:covered-table-cell" => self.open_cell(attributes)?,
            "text:span" => {
                let is_raised = has_style(&self.raising_styles, "text:style-name");
                self.spans.push(is_raised);
                self.write(if is_raised { "^(" } else { "" })?;
            }
            "text:p" | "text:line-break" => self.write("\n")?,
            "text:s" | "text:tab" => self.write(" ")?,
            _ => {}
        }
        Ok(())
    }

    fn open_cell(&mut self, attributes: &Attributes<'_>) -> Result<(), Error> {
        let number = || attributes.get("office:value")?.parse().ok();
        let value = match attributes.get("office:value-type").as_deref() {
            Some(kind @ ("float" | "currency" | "percentage")) => {
                number().map(|number| number_cell(number, kind == "percentage"))
            }
            Some("date") => attributes.get("office:date-value").map(|date| Cell::from(&*date)),
            Some("time") => attributes.get("office:time-value").map(|time| {
                Cell::from(&*format!(
                    "{}:00",
                    time.trim_start_matches("PT")
                        .split('M')
                        .next()
                        .unwrap_or_default()
                        .replace('H', ":")
                ))
            }),
            _ => None,
        };
        let last = |start: usize, name| {
            start.saturating_add(attributes.number(name).unwrap_or(1).saturating_sub(1))
        };
        let block = (
            self.row..=last(self.row, "table:number-rows-spanned"),
            self.column..=last(self.column, "table:number-columns-spanned"),
        );
        if (block.0.end(), block.1.end()) != (&self.row, &self.column) {
            self.budget.spend(1, 0)?;
            self.blocks.push(block);
        }
        let formula = attributes
            .get("table:formula")
            .and_then(|formula| Some(formula.split_once('=')?.1.to_owned()));
        let is_error = formula.is_some()
            && attributes.get("calcext:value-type").is_some_and(|kind| kind == "error");
        let repeats = attributes.number("table:number-columns-repeated").unwrap_or(1);
        self.cell = Some(OpenCell {
            value,
            text: String::new(),
            formula: formula.unwrap_or_default(),
            is_error,
            repeats,
        });
        Ok(())
    }

    fn write(&mut self, text: &str) -> Result<(), Error> {
        self.cell.iter_mut().for_each(|cell| cell.text += text);
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), Error> {
        let Some(Worksheet { grid, .. }) = self.worksheets.last_mut() else { return Ok(()) };
        match name {
            "text:span" if self.spans.pop() == Some(true) => self.write(")")?,
            "table:table-row" => {
                self.row = self.row.saturating_add(self.row_repeats).min(u32::MAX as usize - 1)
            }
            "table:table" => {
                self.blocks.drain(..).try_for_each(|block| grid.merge(block, &mut self.budget))?
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let Some(open) = self.cell.take() else { return Ok(()) };
                let gives_text = open.value.is_none() && !open.is_error;
                let cell = with_formula(
                    open.value.unwrap_or_else(|| Cell::from(&*open.text)),
                    &open.formula,
                    gives_text,
                );
                let columns = self.column..self.column.saturating_add(open.repeats);
                self.column = columns.end;
                if cell.is_typed() && !columns.is_empty() {
                    for row in self.row..self.row.saturating_add(self.row_repeats) {
                        columns.clone().try_for_each(|column| {
                            grid.put(row, column, cell.clone(), &mut self.budget)
                        })?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// `super 58%` and `33% 58%` are; `0% 100%` and `sub 58%` are not.
fn is_raised(position: &str) -> bool {
    position.starts_with("super") || position.starts_with(|c| ('1'..='9').contains(&c))
}
