//! A cell of a table, whichever format it came from.

use std::borrow::Cow;

use crate::answer::wrappers::is_space;
use crate::wording::arithmetic::holds_arithmetic;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    /// What the cell shows.
    pub(crate) text: String,
    /// The formula that gave that, with its `=`.
    pub(crate) formula: Option<Box<str>>,
    /// Whether it only repeats the first cell of a merged block.
    pub(crate) is_merged: bool,
}

/// The rows or lines that follow the present one, by their distance from it, as far as they
/// have arrived. A decision may use them, but never waits for them.
pub(crate) type Below<'a, 'b> = &'a dyn Fn(usize) -> Option<Cow<'b, [Cell]>>;

impl Cell {
    /// Whether anything was typed into this very cell.
    pub(crate) fn is_typed(&self) -> bool {
        !self.is_merged && (!self.text.is_empty() || self.formula.is_some())
    }

    /// What was typed into this very cell.
    pub(crate) fn typed(&self) -> &str {
        if self.is_merged { "" } else { self.formula.as_deref().unwrap_or(&self.text) }
    }

    pub(crate) fn holds_arithmetic(&self) -> bool {
        !has_reference(self) && holds_arithmetic(self.typed())
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        // Spaces before a quote keep CSV readers from taking it for one, and an apostrophe is
        // how spreadsheets mark text.
        let text = text.trim_matches(is_space);
        let text = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
        let unmarked = text.strip_prefix('\'').map(|rest| {
            rest.strip_suffix('\'').filter(|inner| !inner.contains('.')).unwrap_or(rest)
        });
        Self { text: unmarked.unwrap_or(text).into(), ..Self::default() }
    }
}

/// What a row's cell shows, if the row has that cell.
pub(crate) fn text_at(cells: &[Cell], column: usize) -> &str {
    cells.get(column).map_or("", |cell| &cell.text)
}

/// A row as one line, with a tab between its cells.
pub(crate) fn as_line(cells: &[Cell]) -> String {
    let typed = cells.iter().filter(|cell| cell.is_typed());
    // A target may be worked out, as `=A2+1` is; an answer has no such reference.
    let shown = typed.map(|cell| if cell.holds_arithmetic() { cell.typed() } else { &cell.text });
    shown.collect::<Vec<_>>().join("\t")
}

fn has_reference(cell: &Cell) -> bool {
    let is_reference =
        |pair: &[u8]| (pair[0].is_ascii_uppercase() || pair[0] == b'$') && pair[1].is_ascii_digit();
    cell.formula.as_ref().is_some_and(|formula| formula.as_bytes().windows(2).any(is_reference))
}
