//! The rows of a table, in any layout.

use tchisla_parse::Question;

use super::odd_rows::{has_bad_target, skip_reason, stands_apart};
use super::table::{Table, Which};
use super::{Owner, Reader, Sink};
use crate::cell::{Below, Cell, as_line};
use crate::wording::arithmetic::{is_bare_number, is_one_digit};
use crate::wording::heading::Role;
use crate::wording::label::label;
use crate::wording::split::split_label;
use crate::{Cause, Entry, KeyRow, Layout, Naming, Note, Place, Reason, Who, read_answer};

/// A short row has blanks for this many columns at most, so that it can't stand for millions.
const MAX_PADDING: usize = 1000;

/// A row of a table, and whose it is.
struct Row<'a> {
    line: usize,
    cells: &'a [Cell],
    owner: Owner,
    /// Whether the row names nobody, and is taken for the one above.
    is_owner_above: bool,
    /// Whether it names someone other than the row above does.
    is_owner_new: bool,
    /// Whether an answer stands outside the answers' columns.
    has_stray: bool,
    is_shifted: bool,
}

impl Reader<'_> {
    pub(super) fn table_row(
        &mut self,
        table: &mut Table,
        line: usize,
        cells: &[Cell],
        below: Below<'_, '_>,
    ) {
        let is_rule =
            |cell: &Cell| cell.formula.is_none() && cell.text.trim_matches([':', '-']).is_empty();
        if cells.iter().all(is_rule) || (table.answers.is_empty() && table.skip.is_none()) {
            return;
        }
        if let Some(reason) = table.skip.or_else(|| skip_reason(table, cells, self.is_key())) {
            return self.ledger.skip(self.place(line, None), reason, &as_line(cells));
        }
        table.above.rows += 1;

        if stands_apart(table, cells) {
            // It may be a name that we can't tell for one, so what follows is no longer the last person's.
            if table.who.columns().any(|column| {
                cells.get(column).is_some_and(|cell| cell.is_typed() && label(&cell.text).is_none())
            }) {
                table.above.owner = None;
            }
            return self.lines(self.place(line, None), &as_line(cells), below);
        }
        if self.is_key() {
            return self.key_row(table, line, cells);
        }
        let mut row = self.row_with_owner(table, line, cells, below);
        let beyond = table.roles.len()..cells.len();
        row.is_shifted = table.layout != Layout::Rows
            && beyond.clone().any(|column| cells[column].holds_arithmetic());
        let is_answered =
            table.answers.iter().filter_map(|column| cells.get(column.index?)).any(Cell::is_typed);
        let unread = table.unread.iter().copied().take_while(|&column| column < cells.len());
        for column in unread.chain(beyond).filter(|&column| cells[column].is_typed()) {
            let is_headed = table.roles.get(column).is_some_and(|role| *role != Role::Blank);
            let (cell, place) = (&cells[column], self.place(line, Some(column)));
            // Beside an answer, a column with a heading of its own holds someone's notes.
            if cell.holds_arithmetic()
                && !(is_headed && is_answered && table.layout == Layout::Rows)
            {
                let question = table.answers[0]
                    .question(cells)
                    .ok()
                    .flatten()
                    .filter(|_| table.layout == Layout::Rows);
                row.has_stray = true;
                self.give(Entry::flawed(question, cell.typed(), Cause::Stray), place, &row.owner);
            } else if !is_headed {
                self.ledger.skip(place, Reason::Prose, cell.typed());
            }
        }
        if table.layout == Layout::Down {
            match table.answers[0].question(cells) {
                Ok(Some(question)) => self.ledger.count_puzzle(Layout::Down, question),
                _ => self.ledger.count(Layout::Down, 1),
            }
        }
        let width = cells.len().max(MAX_PADDING);
        for index in 0..table.answers.partition_point(|column| column.index < Some(width)) {
            self.answer_cell(table, index, &row);
        }
    }

    fn row_with_owner<'a>(
        &mut self,
        table: &mut Table,
        line: usize,
        cells: &'a [Cell],
        below: Below<'_, '_>,
    ) -> Row<'a> {
        let is_response = table.layout == Layout::Across
            || !table.text(cells, Role::Time).is_empty()
                && table.answers[0].which == Which::Columns(Vec::new());
        let mut named = table.who.owner(cells);
        if let Some(Owner { who: Who::Person { name, id: id @ None }, .. }) = &mut named
            && table.layout == Layout::Across
            && !table
                .who
                .columns()
                .any(|column| cells.get(column).is_some_and(|cell| cell.is_merged))
            && !table.roles.contains(&Role::Digit)
            && !table.above.names.insert(name.to_lowercase())
        {
            *id = Some(format!("row {line}").into());
        }
        // A list grouped by hand may give an address on someone's first row only.
        if let (
            Some(Owner { who: Who::Person { name, id: None }, .. }),
            Some(Owner { who: Who::Person { name: above, .. }, .. }),
        ) = (&named, &table.above.owner)
            && name == above
            && table.layout == Layout::Rows
        {
            named.clone_from(&table.above.owner);
        }
        // A form's rows are different people, even without names.
        let has_others = || {
            table.above.rows > 1
                || below(0).is_some_and(|next| next.iter().any(Cell::holds_arithmetic))
        };
        let has_own_time = table.who.names_anyone()
            && table.roles.contains(&Role::Time)
            && !table.text(cells, Role::Time).is_empty();
        let is_anonymous = named.is_none()
            && (has_own_time
                || is_response
                    && !table.roles.contains(&Role::Digit)
                    && (table.who.names_anyone() || has_others()));
        let is_owner_above = named.is_none() && !is_anonymous && table.above.owner.is_some();
        let is_owner_new = named.is_some() && named != table.above.owner;
        if let Some(named) = named.filter(|_| is_owner_new) {
            self.enrol(&named);
            table.above.owner = Some(named);
        }
        let owner = match &table.above.owner {
            _ if is_anonymous => Owner::person(
                &format!("row {}", self.place(line, None)),
                Some(self.name),
                Naming::Row,
            ),
            Some(owner) => owner.clone(),
            None => self.owner(),
        };
        Row {
            line,
            cells,
            owner,
            is_owner_above,
            is_owner_new,
            has_stray: false,
            is_shifted: false,
        }
    }

    fn answer_cell(&mut self, table: &mut Table, index: usize, row: &Row<'_>) {
        let column = &table.answers[index];
        let cell = column.index.and_then(|index| row.cells.get(index));
        let text = cell.map_or("", Cell::typed);
        let place = self.place(row.line, column.index.filter(|_| table.answers.len() > 1));
        let owner = column.owner.as_ref().unwrap_or(&row.owner);
        let mut notes = Vec::from_iter(row.is_owner_above.then_some(Note::CandidateAbove));
        let question = match column.question(row.cells) {
            Ok(Some(mut question)) => {
                if table.layout == Layout::Rows {
                    // A list grouped by hand gives the digit only beside the name.
                    if column.digit.is_some() && row.is_owner_above {
                        question.digit = question.digit.or(table.above.digit);
                    }
                    table.above.digit = question.digit;
                    table.above.is_heading = text.is_empty() && !row.is_owner_new;
                    table.above.question =
                        (text.is_empty() || table.who.names_anyone()).then(|| question.clone());
                }
                question
            }
            _ if text.is_empty() && !has_bad_target(column, row.cells) => return,
            Err(cause) => return self.give(Entry::flawed(None, text, cause), place, owner),
            // A merged cell, once exported, names the puzzle on its first row only.
            Ok(None) => match table
                .above
                .question
                .clone()
                .filter(|_| table.above.is_heading || row.is_owner_new)
            {
                Some(question)
                    if split_label(text)
                        .is_none_or(|(_, separator, _)| !separator.contains('=')) =>
                {
                    notes.push(Note::PuzzleAbove);
                    question
                }
                _ => return self.lines_of(owner.clone(), place, text),
            },
        };
        let is_heading =
            table.who.names_anyone() && (row.is_owner_above || row.owner.naming == Naming::File);
        if text.is_empty() && table.layout == Layout::Rows && (row.has_stray || is_heading) {
            return;
        }
        if self.is_csv
            && is_bare_number(text)
            && !is_one_digit(text)
            && text.parse().is_ok_and(|value: Question| value.target == question.target)
        {
            notes.push(Note::MaybeFormula);
        }
        let text = self.without_correction(text, &question, &place);
        let entries = match text {
            "" => read_answer(text, &question, self.options),
            _ if row.is_shifted => vec![Entry::flawed(Some(question), text, Cause::Shifted)],
            _ if table.is_numbered => return self.numbered_cell(&question, text, place, owner),
            _ => read_answer(text, &question, self.options),
        };
        for mut entry in
            entries.into_iter().filter(|entry| !(table.is_numbered && entry.is_blank()))
        {
            if table.layout == Layout::Rows && !entry.is_blank() {
                self.ledger.count(Layout::Rows, 1);
            }
            entry.notes.extend_from_slice(&notes);
            self.give(entry, place.clone(), owner);
        }
    }

    /// The row only numbers its question, so the cell must name the target.
    fn numbered_cell(&mut self, number: &Question, text: &str, place: Place, owner: &Owner) {
        if text.contains('=') {
            return self.lines_of(owner.clone(), place, text);
        }
        self.give(
            Entry::flawed(None, text, Cause::OnlyNumbered(number.target.to_string())),
            place,
            owner,
        );
    }

    fn key_row(&mut self, table: &Table, line: usize, cells: &[Cell]) {
        let column = &table.answers[0];
        let text = column.index.and_then(|index| cells.get(index)).map_or("", Cell::typed);
        let [count, status, rules] =
            [Role::Count, Role::Status, Role::Rules].map(|role| table.text(cells, role).to_owned());
        let entry = match column.question(cells) {
            Ok(Some(question)) => read_answer(text, &question, self.options).swap_remove(0),
            _ if text.is_empty() && count.is_empty() && !has_bad_target(column, cells) => return,
            Ok(None) => Entry::flawed(None, text, Cause::NoTarget),
            Err(cause) => Entry::flawed(None, text, cause),
        };
        let entry = Entry { place: self.place(line, None), ..entry };
        if let Sink::Key(rows) = &mut self.ledger.sink {
            rows.push(KeyRow { entry, count, status, rules });
        }
    }
}
