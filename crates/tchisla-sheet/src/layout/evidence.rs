//! What only the rows beneath a header can show.

use std::collections::HashSet;

use tchisla_parse::Question;

use super::Reader;
use super::header::Header;
use super::table::{AnswerColumn, Table, Which};
use crate::answer::hits;
use crate::cell::{Cell, text_at};
use crate::wording::heading::{NUMBERING, Role, asked};
use crate::wording::label::Kind;

impl Header<'_, '_> {
    /// Whether a column such as `Question` holds 1, 2, 3 and the answers make other numbers.
    pub(super) fn only_counts(&self, answers: &[AnswerColumn], reader: &Reader<'_>) -> bool {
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
    pub(super) fn repeats_key(&self, table: &Table, reader: &Reader<'_>) -> bool {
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
pub(super) fn are_targets<'a>(
    answers: impl Iterator<Item = (&'a Cell, &'a Question)>,
    reader: &Reader<'_>,
) -> bool {
    let tried = answers.filter(|(cell, _)| cell.holds_arithmetic()).take(30);
    let (count, right) = tried.fold((0, 0), |(count, right), (cell, question)| {
        (count + 1, right + usize::from(hits(cell.typed(), question, reader.options)))
    });
    3 * right >= count
}
