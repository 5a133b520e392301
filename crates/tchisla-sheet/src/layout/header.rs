//! Recognises the header of a table, in any of the three layouts.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::Reader;
use super::naming::WhoColumns;
use super::table::{AnswerColumn, Table, Which};
use crate::cell::{Below, Cell, text_at};
use crate::wording::arithmetic::has_digit;
use crate::wording::heading::{Role, asked, role};
use crate::wording::label::{Kind, Label};
use crate::{Error, Found, Layout, Reason};

/// How many rows beneath a header are looked at for evidence.
pub(super) const SAMPLE: usize = 200;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

/// A row that may be a header.
pub(super) struct Header<'a, 'b> {
    pub(super) cells: &'a [Cell],
    pub(super) roles: Vec<Role>,
    pub(super) labels: Vec<Option<Label>>,
    below: Below<'a, 'b>,
    sample: OnceCell<Vec<Cow<'b, [Cell]>>>,
}

/// The table that a row heads, if it is a header.
pub(super) fn table(
    reader: &Reader<'_>,
    line: usize,
    cells: &[Cell],
    below: Below<'_, '_>,
) -> Result<Option<Table>, Error> {
    if cells.len() > MAX_COLUMNS || cells.iter().filter(|cell| cell.is_typed()).count() < 2 {
        return Ok(None);
    }
    let mut header =
        Header { cells, roles: Vec::new(), labels: Vec::new(), below, sample: OnceCell::new() };
    for cell in cells {
        let (role, label) = (role(&cell.text), asked(&cell.text));
        if role == Role::Unknown
            && label.is_none()
            && cell.holds_arithmetic()
            && !cell.text.starts_with(char::is_alphabetic)
        {
            return Ok(None);
        }
        let is_puzzle = label.as_ref().is_some_and(|label| label.kind == Kind::Certain);
        header.roles.push(if is_puzzle { Role::Unknown } else { role });
        header.labels.push(label);
    }
    if header.is_prose() {
        return Ok(None);
    }
    header.claim_model_answers();
    header.pair_targets_with_answers();
    let place = || reader.place(line, None);
    if header.has_people_side_by_side() {
        return Err(Error::SideBySide(place()));
    }
    let found = match header
        .rows(reader)
        .map_err(|heading| Error::RepeatedColumn { place: place(), heading })?
    {
        Some(answers) => Some((Layout::Rows, answers)),
        None if reader.is_key() => None,
        None => match header
            .across(reader)
            .map_err(|heading| Error::NumberedColumn { place: place(), heading })?
        {
            Some(answers) => Some((Layout::Across, answers)),
            None => header
                .down(reader)
                .map(|answers| (Layout::Down, answers))
                .or_else(|| Some((Layout::Rows, header.free()?))),
        },
    };
    let found = found.filter(|(layout, _)| {
        reader.table.as_ref().is_none_or(|table| header.may_follow(table, *layout))
    });
    Ok(found.map(|(layout, answers)| header.table(reader, layout, answers)))
}

impl Header<'_, '_> {
    pub(super) fn sample(&self) -> impl Iterator<Item = &[Cell]> {
        let is_again = |row: &[Cell]| {
            row.iter().map(|cell| &cell.text).eq(self.cells.iter().map(|cell| &cell.text))
        };
        let rows = self.sample.get_or_init(|| {
            (0..SAMPLE).map_while(self.below).take_while(|row| !is_again(row)).collect()
        });
        rows.iter().map(|row| &**row).filter(|row| {
            row.iter().filter(|cell| !cell.text.is_empty() || cell.is_typed()).nth(1).is_some()
        })
    }

    pub(super) fn beneath(&self, column: usize) -> impl Iterator<Item = &Cell> {
        let is_rule =
            |cell: &&Cell| cell.formula.is_none() && cell.text.trim_matches([':', '-']).is_empty();
        self.sample().filter_map(move |row| row.get(column)).filter(move |cell| !is_rule(cell))
    }

    pub(super) fn has_arithmetic(&self, column: usize) -> bool {
        self.beneath(column).any(Cell::holds_arithmetic)
    }

    pub(super) fn columns(&self, wanted: impl Fn(Role) -> bool) -> Vec<usize> {
        (0..self.roles.len()).filter(|&column| wanted(self.roles[column])).collect()
    }

    pub(super) fn has(&self, wanted: impl Fn(Role) -> bool) -> bool {
        self.roles.iter().any(|role| wanted(*role))
    }

    /// A row with no telling heading is a header only if it could be names, just above a puzzle.
    fn is_prose(&self) -> bool {
        let starts_with_puzzle = |row: Cow<'_, [Cell]>| {
            row.len() > 1
                && row
                    .iter()
                    .find(|cell| cell.is_typed())
                    .is_some_and(|cell| asked(&cell.text).is_some())
        };
        !self.has(|role| !matches!(role, Role::Unknown | Role::Blank))
            && self.labels.iter().all(Option::is_none)
            && (self.cells.iter().any(Cell::holds_arithmetic)
                || !(0..3).map_while(self.below).any(starts_with_puzzle))
    }

    /// Before `Answer 1`, the heading `Target 1` asks no puzzle: its cells do.
    fn pair_targets_with_answers(&mut self) {
        let ends_in_number = |heading: &str| {
            heading.trim_start_matches(char::is_alphabetic).trim_start().parse::<u16>().is_ok()
        };
        for column in 1..self.cells.len() {
            let is_numbered_answer = matches!(self.roles[column], Role::Answer(_))
                && (self.labels[column].is_some() || ends_in_number(&self.cells[column].text));
            if is_numbered_answer
                && let which @ Role::Which(_) = role(&self.cells[column - 1].text)
                && !self.has_arithmetic(column - 1)
            {
                (self.roles[column - 1], self.labels[column - 1]) = (which, None);
            }
        }
    }

    /// One person's sheet may repeat its columns, but not with names in each or the same puzzles.
    fn has_people_side_by_side(&self) -> bool {
        let twins = |columns: Vec<usize>| {
            let (&first, rest) = columns.split_first()?;
            let is_same = |&&column: &&usize| {
                !self.cells[column].is_merged && self.cells[column].text == self.cells[first].text
            };
            Some((first, *rest.iter().find(is_same)?))
        };
        let Some((left, right)) = twins(self.which()) else { return false };
        let asks_twice = |row: &[Cell]| {
            asked(text_at(row, left)).is_some() && text_at(row, left) == text_at(row, right)
        };
        twins(self.columns(|role| role <= Role::Id)).is_some()
            || !self.names_people()
                && !self.has(|role| role == Role::Digit)
                && self.sample().any(asks_twice)
    }

    /// Within a table, a row of bare numbers or excuses is no new header.
    fn may_follow(&self, table: &Table, layout: Layout) -> bool {
        let is_known = |column: usize| {
            !matches!(self.roles[column], Role::Remark | Role::Unknown | Role::Blank)
                && !has_digit(&self.cells[column].text)
        };
        let is_worded = self.labels.iter().flatten().any(|label| label.kind == Kind::Certain);
        let goes_on = (table.layout, layout) == (Layout::Across, Layout::Across)
            && (is_worded || !table.who.names_anyone() || self.roles[0] == Role::Blank);
        goes_on || (0..self.cells.len()).any(is_known)
    }

    pub(super) fn names_people(&self) -> bool {
        self.has(|role| role <= Role::Id)
    }

    /// The columns that say which puzzle, the likeliest first.
    pub(super) fn which(&self) -> Vec<usize> {
        let mut which = self.columns(|role| matches!(role, Role::Which(_)));
        which.retain(|&column| self.labels[column].is_none() && !self.cells[column].is_merged);
        which.sort_by_key(|&column| self.roles[column]);
        which
    }

    pub(super) fn column(&self, index: usize, which: Which) -> AnswerColumn {
        let digit = self.roles.iter().position(|role| *role == Role::Digit);
        AnswerColumn { index: Some(index), which, digit, headed_digit: None, owner: None }
    }

    fn table(&self, reader: &Reader<'_>, layout: Layout, mut answers: Vec<AnswerColumn>) -> Table {
        for column in &mut answers {
            let titles = &reader.prose.digit.above_columns;
            let above = || *column.index.and_then(|index| titles.get(index))?;
            column.headed_digit = column.headed_digit.or_else(above);
        }
        let mut is_read = vec![false; self.cells.len()];
        for column in &answers {
            let which =
                if let Which::Columns(columns) = &column.which { &columns[..] } else { &[] };
            which
                .iter()
                .chain(&column.index)
                .chain(&column.digit)
                .for_each(|&index| is_read[index] = true);
        }
        let who = WhoColumns::of(self, layout, &answers, &is_read, reader);
        who.columns().for_each(|index| is_read[index] = true);
        let unread = (0..self.cells.len()).filter(|&column| !is_read[column]);
        let heading = |column: usize| {
            self.cells[column].text.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let mut table = Table {
            layout,
            ignored: unread.clone().map(heading).filter(|heading| !heading.is_empty()).collect(),
            unread: unread
                .filter(|&column| match self.roles[column] {
                    Role::Which(_) | Role::Answer(_) => layout == Layout::Across,
                    role => matches!(role, Role::Blank | Role::Unknown),
                })
                .collect(),
            is_numbered: layout != Layout::Across && self.only_counts(&answers, reader),
            who,
            answers,
            roles: self.roles.clone(),
            ..Table::unread(None)
        };
        if self.has(|role| role == Role::Verdict)
            && self.has(|role| role == Role::Count)
            && reader.options.found == Found::InFolder
        {
            table = Table::unread(Some(Reason::Report));
        } else if reader.options.found > Found::Alone && self.repeats_key(&table, reader) {
            table = Table::unread(Some(Reason::Key));
        }
        table
    }
}
