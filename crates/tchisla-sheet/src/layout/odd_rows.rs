//! Rows that are not what their table's header promises.

use super::is_key_name;
use super::table::{AnswerColumn, Table, Which};
use crate::cell::{Cell, as_line};
use crate::wording::arithmetic::{has_digit, is_bare_number};
use crate::wording::heading::{Role, is_solution, role};
use crate::wording::label::{Kind, label};
use crate::wording::person::{is_generic, may_be_name, signature};
use crate::wording::vocabulary::{TOTALS, words};
use crate::{Layout, Reason};

/// Whether the row tries to name a puzzle, so that it is a fault if that can't be read.
pub(super) fn has_bad_target(column: &AnswerColumn, cells: &[Cell]) -> bool {
    let is_try = |index: &usize| cells.get(*index).is_some_and(|cell| has_digit(&cell.text));
    column.owner.is_none()
        && column.question(cells).is_err()
        && matches!(&column.which, Which::Columns(which) if which.iter().any(is_try))
}

pub(super) fn skip_reason(table: &Table, cells: &[Cell], is_key: bool) -> Option<Reason> {
    let is_total = |text: &str| text.len() < 30 && words(text).any(|word| TOTALS.has(word));
    let first = &cells.iter().find(|cell| cell.is_typed())?.text;
    let status = table.text(cells, Role::Status);
    let answer = table.answers[0].index.and_then(|index| cells.get(index)).map_or("", Cell::typed);
    let sums_up = |cell: &Cell| {
        is_total(&cell.text) && words(&cell.text).all(|word| TOTALS.has(word) || is_generic(word))
    };
    if first.starts_with("# ") || first.starts_with("//") {
        Some(Reason::Comment)
    } else if table.describes_people(cells) || describes_columns(cells) {
        Some(Reason::Prose)
    } else if !is_key
        && answer.is_empty()
        && ["none", "unknown"].iter().any(|word| status.eq_ignore_ascii_case(word))
    {
        Some(Reason::Unsolved)
    } else if first.starts_with(char::is_alphabetic)
        && table.layout == Layout::Across
        && (is_key_name(first)
            || is_solution(first)
            || matches!(role(first), Role::Answer(_))
                && is_generic(first)
                && table.who.names_anyone())
    {
        Some(Reason::Key)
    } else {
        let is_summary = match table.layout {
            Layout::Across => cells.iter().find(|cell| cell.is_typed()).is_some_and(sums_up),
            _ => {
                cells.iter().take(4).any(sums_up)
                    && (answer.is_empty()
                        || !matches!(table.answers[0].question(cells), Ok(Some(_))))
            }
        };
        is_summary.then_some(Reason::Totals)
    }
}

/// A form may follow its header with a row of its own identifiers, each a JSON object.
fn describes_columns(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| cell.text.starts_with("{\"") && cell.text.ends_with('}'))
}

/// Whether a row is one text that is not what its column holds: a title, a name, a line of its own.
pub(super) fn stands_apart(table: &Table, cells: &[Cell]) -> bool {
    if cells.iter().find(|cell| cell.is_typed()).is_some_and(|first| first.text.ends_with(':'))
        && signature(&as_line(cells)).is_some()
    {
        return true;
    }
    let mut typed = (0..cells.len()).filter(|&column| cells[column].is_typed());
    let (Some(column), None) = (typed.next(), typed.next()) else { return false };
    let (text, first) = (&cells[column].text, &table.answers[0]);
    if table.who.columns().any(|who| who == column) {
        let is_heading = label(text).is_some_and(|label| label.kind == Kind::Certain);
        return is_heading || !(may_be_name(text) || is_bare_number(text));
    }
    match &first.which {
        _ if table.answers.iter().any(|answer| answer.index == Some(column)) => false,
        Which::Columns(which) if which.contains(&column) => {
            let is_counted = label(text).is_some_and(|label| label.kind == Kind::Counted);
            is_counted || first.question(cells).is_err()
        }
        _ => cells.iter().all(|cell| !cell.is_merged || cell.text == *text),
    }
}
