//! The layouts that a header may have: each finds its columns of answers, or says that it is not this.

use std::collections::HashSet;

use tchisla_expr::Digit;
use tchisla_parse::Question;

use super::evidence::are_targets;
use super::header::{Header, SAMPLE};
use super::table::{AnswerColumn, Which, is_detail};
use super::{Owner, Reader};
use crate::Naming;
use crate::cell::Cell;
use crate::entry::column_letters;
use crate::wording::arithmetic::{has_digit, is_bare_number, is_one_digit};
use crate::wording::digit::asked_digit;
use crate::wording::heading::{NUMBERING, Role, asked, role};
use crate::wording::label::Kind;
use crate::wording::person::{is_group, looks_like_name, may_be_name};
use crate::wording::vocabulary::words;

impl Header<'_, '_> {
    /// A row an answer. The error is a heading that comes twice.
    pub(super) fn rows(&self, reader: &Reader<'_>) -> Result<Option<Vec<AnswerColumn>>, String> {
        let (mut which, answers) = (self.which(), self.answer_columns(reader));
        if which.is_empty() && !answers.is_empty() && self.labels.iter().all(Option::is_none) {
            let is_value = |column: &usize| {
                !answers.contains(column)
                    && self.beneath(*column).next().is_some_and(|cell| is_bare_number(&cell.text))
            };
            which.extend(
                self.columns(|role| matches!(role, Role::Answer(_))).into_iter().find(is_value),
            );
        }
        if which.is_empty() && !answers.is_empty() {
            // A form may ask `Which number did you make?`.
            let asks_number = |column: &usize| {
                self.labels[*column].is_none()
                    && words(&self.cells[*column].text)
                        .any(|word| matches!(role(word), Role::Which(..NUMBERING)))
                    && self.beneath(*column).next().is_some_and(|cell| asked(&cell.text).is_some())
            };
            which.extend(self.columns(|role| role == Role::Unknown).into_iter().find(asks_number));
        }
        // Beside pupils' columns, an `Answer` is the teacher's.
        let is_pupil = |column: &usize| {
            looks_like_name(&self.cells[*column].text) && self.has_arithmetic(*column)
        };
        if !self.names_people()
            && self
                .columns(|role| role == Role::Unknown)
                .into_iter()
                .filter(is_pupil)
                .nth(1)
                .is_some()
        {
            return Ok(None);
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
    pub(super) fn across(&self, reader: &Reader<'_>) -> Result<Option<Vec<AnswerColumn>>, String> {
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
        let is_worded = self.labels.iter().flatten().any(|label| label.kind == Kind::Certain);
        // Beside each question, a form may head its column of marks with the most, as `1.0`.
        puzzles.retain(|(column, _)| {
            let heading = &self.cells[*column].text;
            !(is_worded && is_bare_number(heading) && heading.contains('.'))
        });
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
    pub(super) fn down(&self, reader: &Reader<'_>) -> Option<Vec<AnswerColumn>> {
        let mut which = self.which();
        // `Targets: 1, 7, 9` is a list.
        if which.first().is_some_and(|&column| {
            self.cells[column]
                .text
                .split_once(':')
                .is_some_and(|(_, first)| is_bare_number(first.trim()))
        }) {
            return None;
        }
        let is_other = |column: usize| match self.roles[column] {
            Role::Unknown => self.labels[column].is_none() || !which.is_empty(),
            Role::Name(_) | Role::Class => has_digit(&self.cells[column].text),
            _ => false,
        };
        let mut others: Vec<usize> =
            (0..self.cells.len()).filter(|&column| is_other(column)).collect();
        if which.is_empty() {
            let side =
                (0..self.cells.len()).find(|&column| self.beneath(column).next().is_some())?;
            let label = asked(&self.beneath(side).find(|cell| !is_detail(&cell.text))?.text)?;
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
        let is_person = |column: usize| {
            let heading = &self.cells[column].text;
            may_be_name(name_in(heading)) || is_group(heading)
        };
        let names_people = self.names_people();
        others.retain(|&column| {
            self.has_arithmetic(column)
                || (is_person(column) && !holds_marks(column) && !names_people)
        });
        let has_evidence = others.iter().any(|&column| self.has_arithmetic(column));
        if others.is_empty()
            || (!has_evidence
                && self.sample().next().is_some()
                && self.beneath(which[0]).all(|cell| asked(&cell.text).is_none()))
        {
            return None;
        }
        if let Some(digits) = self.digit_columns(&others, &which) {
            return Some(digits);
        }
        let name_columns = self.columns(|role| matches!(role, Role::Name(_) | Role::Email));
        let has_name_column =
            name_columns.iter().any(|column| !others.contains(column) && !which.contains(column));
        let mut names = HashSet::new();
        let column = |&index: &usize| {
            let name = name_in(&self.cells[index].text);
            let is_namesake = !names.insert(name.to_lowercase()) && !self.cells[index].is_merged;
            let id = is_namesake.then(|| format!("column {}", column_letters(index)));
            let owner = match others.len() {
                // Where the row says who, its columns are that person's tries.
                _ if has_name_column => None,
                1 if names_people || !is_person(index) => None,
                // One heading alone may be a word for `answer`, so it joins no namesake of another file.
                1 => Some(Owner::person(name, Some(reader.name), Naming::Heading)),
                _ => Some(Owner::person(name, id.as_deref(), Naming::Heading)),
            };
            AnswerColumn { owner, ..self.column(index, Which::Columns(which.clone())) }
        };
        Some(others.iter().map(column).collect())
    }

    /// These columns, if each is a digit's: `3s`, or `3` above answers made of that digit.
    fn digit_columns(&self, columns: &[usize], which: &[usize]) -> Option<Vec<AnswerColumn>> {
        let column = |&index: &usize| {
            let heading = &*self.cells[index].text;
            let is_made_of =
                |cell: &Cell| is_one_digit(cell.typed()) && cell.typed().contains(heading);
            let bare = || {
                Digit::new(heading.parse().ok()?).filter(|_| self.beneath(index).any(is_made_of))
            };
            let headed_digit = Some(asked_digit(heading).or_else(bare)?);
            Some(AnswerColumn { headed_digit, ..self.column(index, Which::Columns(which.into())) })
        };
        columns.iter().map(column).collect()
    }

    /// A row a candidate, whose cells name their own puzzles: `7 = 44/4-4`.
    pub(super) fn free(&self) -> Option<Vec<AnswerColumn>> {
        let mut answers = self.columns(|role| matches!(role, Role::Answer(_) | Role::Unknown));
        let names_own = |column: usize| {
            // In `44:4-4` the colon divides.
            let is_labelled = |text: &str| {
                text.contains(['=', '#'])
                    || text.contains(':') && (text.contains(": ") || !is_one_digit(text))
            };
            self.beneath(column).any(|cell| cell.holds_arithmetic() && is_labelled(&cell.text))
        };
        let is_form = self.names_people() || self.has(|role| role == Role::Time);
        answers.retain(|&column| {
            is_form && (self.roles[column] != Role::Unknown || names_own(column))
        });
        let columns = answers.iter().map(|&index| self.column(index, Which::Columns(Vec::new())));
        (!answers.is_empty()).then(|| columns.collect())
    }
}

/// The name in a heading such as `Ada's answer`.
fn name_in(heading: &str) -> &str {
    let name = heading
        .rsplit_once(' ')
        .filter(|(_, last)| matches!(role(last), Role::Answer(_)))
        .map_or(heading, |(name, _)| name);
    name.trim_end_matches("'s").trim_end_matches("’s").trim_end_matches([' ', '-', ':'])
}
