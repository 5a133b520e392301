//! Recognises the header of a table, in any of the three layouts.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashSet;

use tchisla_parse::Question;

use super::naming::WhoColumns;
use super::table::{AnswerColumn, Table, Which};
use super::{Owner, Reader};
use crate::answer::hits;
use crate::cell::{Below, Cell, text_at};
use crate::entry::column_letters;
use crate::wording::arithmetic::{has_digit, is_bare_number};
use crate::wording::heading::{NUMBERING, Role, asked, role};
use crate::wording::label::{Kind, Label};
use crate::wording::person::may_be_name;
use crate::wording::vocabulary::words;
use crate::{Error, Found, Layout, Naming, Reason};

/// How many rows beneath a header are looked at for evidence.
const SAMPLE: usize = 200;

/// A row that may be a header.
pub(super) struct Header<'a, 'b> {
    pub(super) cells: &'a [Cell],
    pub(super) roles: Vec<Role>,
    labels: Vec<Option<Label>>,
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
    if cells.len() < 2 || cells.iter().filter(|cell| cell.is_typed()).count() < 2 {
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
    header.pair_targets_with_answers();
    let place = || reader.place(line, None);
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
        let rows = self.sample.get_or_init(|| (0..SAMPLE).map_while(self.below).collect());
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

    fn has(&self, wanted: impl Fn(Role) -> bool) -> bool {
        self.roles.iter().any(|role| wanted(*role))
    }

    /// Before `Answer 1`, the heading `Target 1` asks no puzzle: its cells do.
    fn pair_targets_with_answers(&mut self) {
        for column in 1..self.cells.len() {
            let is_numbered_answer =
                matches!(self.roles[column], Role::Answer(_)) && self.labels[column].is_some();
            if is_numbered_answer
                && let which @ Role::Which(_) = role(&self.cells[column - 1].text)
                && !self.has_arithmetic(column - 1)
            {
                (self.roles[column - 1], self.labels[column - 1]) = (which, None);
            }
        }
    }

    /// Within a table, a row of bare numbers or excuses is no new header.
    fn may_follow(&self, table: &Table, layout: Layout) -> bool {
        let is_known = |column: usize| {
            !matches!(self.roles[column], Role::Unknown | Role::Blank)
                && !has_digit(&self.cells[column].text)
        };
        let is_worded = self.labels.iter().flatten().any(|label| label.kind == Kind::Certain);
        let goes_on = (table.layout, layout) == (Layout::Across, Layout::Across)
            && (is_worded || !table.who.names_anyone() || self.roles[0] == Role::Blank);
        goes_on || table.answers.is_empty() || (0..self.cells.len()).any(is_known)
    }

    fn names_people(&self) -> bool {
        self.has(|role| role <= Role::Id)
    }

    /// The columns that say which puzzle, the likeliest first.
    fn which(&self) -> Vec<usize> {
        let mut which = self.columns(|role| matches!(role, Role::Which(_)));
        which.retain(|&column| self.labels[column].is_none() && !self.cells[column].is_merged);
        which.sort_by_key(|&column| self.roles[column]);
        which
    }

    fn column(&self, index: usize, which: Which) -> AnswerColumn {
        let digit = self.roles.iter().position(|role| *role == Role::Digit);
        AnswerColumn { index: Some(index), which, digit, owner: None }
    }

    /// The columns of answers. Beside the `Expression`, an `Answer` may be just its value.
    fn answer_columns(&self) -> Vec<usize> {
        let mut answers = self.columns(|role| matches!(role, Role::Answer(_)));
        answers.retain(|&column| !self.cells[column].is_merged);
        let holds_values = |column: &usize| {
            !self.has_arithmetic(*column)
                && self.beneath(*column).any(|cell| is_bare_number(&cell.text))
        };
        if answers.len() > 1 && answers.iter().any(|&column| self.has_arithmetic(column)) {
            answers.retain(|column| !holds_values(column));
        }
        let best = answers.iter().map(|&column| self.roles[column]).min();
        answers.retain(|&column| Some(self.roles[column]) == best);
        answers
    }

    /// A row an answer. The error is a heading that comes twice.
    fn rows(&self, reader: &Reader<'_>) -> Result<Option<Vec<AnswerColumn>>, String> {
        let (mut which, answers) = (self.which(), self.answer_columns());
        if which.is_empty() && !answers.is_empty() && self.labels.iter().all(Option::is_none) {
            let is_value = |column: &usize| {
                !answers.contains(column)
                    && self.beneath(*column).next().is_some_and(|cell| is_bare_number(&cell.text))
            };
            which.extend(
                self.columns(|role| matches!(role, Role::Answer(_))).into_iter().find(is_value),
            );
        }
        let Some(&first) = which.first() else { return Ok(None) };
        if answers.is_empty() {
            let has_counts = reader.is_key() && self.has(|role| role == Role::Count);
            return Ok(has_counts.then(|| {
                vec![AnswerColumn { index: None, ..self.column(0, Which::Columns(which)) }]
            }));
        }
        let same = |a: usize, b: usize| words(&self.cells[a].text).eq(words(&self.cells[b].text));
        // A printed sheet may have its columns twice, side by side.
        let starts: Vec<usize> =
            which.iter().copied().filter(|&column| same(column, first)).collect();
        let block = |column: usize| starts.partition_point(|&start| start <= column).max(1);
        let mut seen = HashSet::new();
        for column in
            self.columns(|role| matches!(role, Role::Name(0) | Role::Digit | Role::Answer(0)))
        {
            if !self.cells[column].is_merged
                && !seen.insert((block(column), self.cells[column].text.to_lowercase()))
            {
                return Err(self.cells[column].text.clone());
            }
        }
        if starts.len() > answers.len() {
            return Err(self.cells[first].text.clone());
        }
        let column = |&index: &usize| {
            let is_near = |column: &usize| block(*column) == block(index);
            let digit = self.columns(|role| role == Role::Digit).into_iter().find(is_near);
            AnswerColumn {
                digit,
                ..self.column(
                    index,
                    Which::Columns(which.iter().copied().filter(is_near).take(4).collect()),
                )
            }
        };
        Ok(Some(answers.iter().take(SAMPLE).map(column).collect()))
    }

    /// A row a candidate and a column a puzzle. The error is a heading that names no target.
    fn across(&self, reader: &Reader<'_>) -> Result<Option<Vec<AnswerColumn>>, String> {
        let labelled = |wanted: &dyn Fn(Kind) -> bool| -> Vec<(usize, Question)> {
            let labels = self
                .labels
                .iter()
                .enumerate()
                .filter(|(column, _)| self.roles[*column] != Role::Remark);
            labels
                .filter_map(|(column, label)| {
                    Some((column, label.clone().filter(|label| wanted(label.kind))?.question.ok()?))
                })
                .collect()
        };
        let is_form = self.names_people() || self.has(|role| role == Role::Time);
        let mut puzzles = labelled(&|kind| kind != Kind::Counted);
        if puzzles.is_empty() {
            puzzles = labelled(&|kind| kind == Kind::Counted);
            puzzles.retain(|(column, _)| *column > 0 && self.has_arithmetic(*column) || is_form);
            let answers = puzzles.iter().flat_map(|(column, question)| {
                self.beneath(*column).take(3).map(move |cell| (cell, question))
            });
            match puzzles.first() {
                Some((column, _)) if !are_targets(answers, reader) => {
                    let is_answered =
                        puzzles.iter().any(|(column, _)| self.has_arithmetic(*column));
                    let names_own = self.beneath(*column).any(|cell| cell.text.contains('='));
                    return if is_form && is_answered && !names_own {
                        Err(self.cells[*column].text.clone())
                    } else {
                        Ok(None)
                    };
                }
                _ => {}
            }
        }
        let is_worded = self.labels.iter().flatten().any(|label| label.kind == Kind::Certain);
        let is_answered =
            || puzzles.iter().any(|(column, _)| *column > 0 && self.has_arithmetic(*column));
        let is_header = match &puzzles[..] {
            [] => false,
            _ if is_form => is_worded || puzzles.len() > 1 || is_answered(),
            // Without such columns it might be a row of bare answers that has no header.
            [(column, _)] => is_worded && *column > 0 && is_answered(),
            [(first, a), (_, b), ..] => {
                let is_side = |column| {
                    self.beneath(column).next().is_some_and(|cell| asked(&cell.text).is_some())
                };
                let is_corner_free =
                    if *first == 0 { !is_side(0) } else { !self.has_arithmetic(0) };
                (a != b || self.cells[first + 1].is_merged) && is_answered() && is_corner_free
            }
        };
        Ok(is_header.then(|| {
            puzzles
                .into_iter()
                .map(|(index, question)| self.column(index, Which::Heading(question)))
                .collect()
        }))
    }

    /// A row a puzzle and a column a candidate.
    fn down(&self, reader: &Reader<'_>) -> Option<Vec<AnswerColumn>> {
        let mut which = self.which();
        let is_other = |column: usize| match self.roles[column] {
            Role::Unknown => self.labels[column].is_none() || !which.is_empty(),
            Role::Name(_) => has_digit(&self.cells[column].text),
            _ => false,
        };
        let mut others: Vec<usize> =
            (0..self.cells.len()).filter(|&column| is_other(column)).collect();
        if which.is_empty() {
            let side =
                (0..self.cells.len()).find(|&column| self.beneath(column).next().is_some())?;
            let label = asked(&self.beneath(side).next()?.text)?;
            others.retain(|&column| column > side);
            let answered = others.iter().filter(|&&column| self.has_arithmetic(column)).count();
            let is_plain = self.roles[side] == Role::Blank || label.kind == Kind::Certain;
            if self.labels[side].is_some()
                || answered < 2 - usize::from(is_plain && others.len() > 1)
            {
                return None;
            }
            which.push(side);
        }
        let holds_marks = |column: usize| {
            self.beneath(column).next().is_some()
                && self.beneath(column).all(|cell| {
                    cell.formula.is_none()
                        && is_bare_number(&cell.text)
                        && cell.text.len() == 1
                        && cell.text != "4"
                })
        };
        let is_person = |column: usize| may_be_name(name_in(&self.cells[column].text));
        others.retain(|&column| {
            self.has_arithmetic(column)
                || (is_person(column) && !holds_marks(column) && !self.names_people())
        });
        let has_evidence = others.iter().any(|&column| self.has_arithmetic(column));
        if others.is_empty()
            || (!has_evidence
                && self.sample().next().is_some()
                && self.beneath(which[0]).all(|cell| asked(&cell.text).is_none()))
        {
            return None;
        }
        let mut names = HashSet::new();
        let column = |&index: &usize| {
            let name = name_in(&self.cells[index].text);
            // One heading alone may be a word for `answer`, so it joins no namesake of another file.
            let id = if others.len() == 1 {
                Some(reader.name.into())
            } else {
                (!names.insert(name.to_lowercase()) && !self.cells[index].is_merged)
                    .then(|| format!("column {}", column_letters(index)))
            };
            let is_candidate = (others.len() > 1 || is_person(index))
                && !self.has(|role| {
                    role <= Role::Name(2)
                        && !self.cells[index].text.contains(char::is_numeric)
                        && others.len() == 1
                });
            let owner = is_candidate.then(|| Owner::person(name, id.as_deref(), Naming::Heading));
            AnswerColumn { owner, ..self.column(index, Which::Columns(which.clone())) }
        };
        Some(others.iter().map(column).collect())
    }

    /// A row a candidate, whose cells name their own puzzles: `7 = 44/4-4`.
    fn free(&self) -> Option<Vec<AnswerColumn>> {
        let mut answers = self.columns(|role| matches!(role, Role::Answer(_) | Role::Unknown));
        let names_own = |column: usize| {
            self.beneath(column)
                .any(|cell| cell.holds_arithmetic() && cell.text.contains(['=', ':', '#']))
        };
        let is_form = self.names_people() || self.has(|role| role == Role::Time);
        answers.retain(|&column| {
            is_form && (self.roles[column] != Role::Unknown || names_own(column))
        });
        let columns = answers.iter().map(|&index| self.column(index, Which::Columns(Vec::new())));
        (!answers.is_empty()).then(|| columns.collect())
    }

    fn table(&self, reader: &Reader<'_>, layout: Layout, answers: Vec<AnswerColumn>) -> Table {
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
        let who = WhoColumns::of(self, layout, &answers, &is_read, reader.options);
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
                    Role::Which(_) | Role::Answer(_) => layout != Layout::Rows,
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

    /// Whether a column such as `Question` holds 1, 2, 3 and the answers make other numbers.
    fn only_counts(&self, answers: &[AnswerColumn], reader: &Reader<'_>) -> bool {
        let Some(Which::Columns(which)) = answers.first().map(|column| &column.which) else {
            return false;
        };
        let is_counter = |&column: &usize| {
            let mut texts = self.beneath(column).map(|cell| &cell.text);
            let first = texts
                .next()
                .and_then(|text| asked(text))
                .filter(|label| label.kind != Kind::Certain);
            self.roles[column] == Role::Which(NUMBERING)
                && first.is_some_and(|label| label.question.ok() == "1".parse().ok())
        };
        let pairs = || {
            let cells = self
                .sample()
                .flat_map(|row| answers.iter().take(5).map(move |column| (row, column)));
            cells
                .filter_map(|(row, column)| {
                    Some((row.get(column.index?)?, column.question(row).ok()??))
                })
                .collect::<Vec<_>>()
        };
        !which.is_empty()
            && which.iter().all(is_counter)
            && !are_targets(pairs().iter().map(|(cell, question)| (*cell, question)), reader)
    }

    /// Whether the table has a key's columns and, as far as it has arrived, the rows of the key in use.
    fn repeats_key(&self, table: &Table, reader: &Reader<'_>) -> bool {
        let (Some(key), [column]) = (&reader.options.key, &table.answers[..]) else { return false };
        if table.who.names_anyone() || !self.has(|role| role == Role::Count) {
            return false;
        }
        let known: HashSet<_> = key
            .iter()
            .filter_map(|row| Some((&row.entry.question.as_ref()?.target, &*row.entry.answer)))
            .collect();
        let is_known = |row: &[Cell]| {
            let answer = column.index.map_or("", |index| text_at(row, index));
            // A spreadsheet may have spoilt some cells of the copy.
            let question = column
                .question(row)
                .ok()
                .flatten()
                .filter(|_| crate::answer::damage::damage(answer).is_none());
            question.is_none_or(|question| known.contains(&(&question.target, answer)))
        };
        self.sample().next().is_some() && self.sample().all(is_known)
    }
}

/// Whether numbers that may only count the questions are borne out as targets by enough answers.
fn are_targets<'a>(
    answers: impl Iterator<Item = (&'a Cell, &'a Question)>,
    reader: &Reader<'_>,
) -> bool {
    let tried = answers.filter(|(cell, _)| cell.holds_arithmetic()).take(30);
    let (count, right) = tried.fold((0, 0), |(count, right), (cell, question)| {
        (count + 1, right + usize::from(hits(cell.typed(), question, reader.options)))
    });
    3 * right >= count
}

/// The name in a heading such as `Ada's answer`.
fn name_in(heading: &str) -> &str {
    let name = heading
        .rsplit_once(' ')
        .filter(|(_, last)| matches!(role(last), Role::Answer(_)))
        .map_or(heading, |(name, _)| name);
    name.trim_end_matches("'s").trim_end_matches("’s").trim_end_matches([' ', '-', ':'])
}
