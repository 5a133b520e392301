//! Which of several columns of answers are the candidates', and which only give the solution.

use std::collections::HashMap;

use super::Reader;
use super::header::Header;
use super::table::Which;
use crate::answer::hits;
use crate::wording::arithmetic::{has_digit, is_bare_number};
use crate::wording::heading::Role;
use crate::wording::vocabulary::{Words, words};

/// A heading with one of these says whose the answers are.
static OWNERS: Words = Words::new("student pupil candidate player your my model");
/// One with these says that they were given in reply.
static REPLIES: Words = Words::new(
    "response responses submission attempt output completion prediction pred generation resps reply",
);
/// How many rows show that a column has the solutions.
const PROVED_ROWS: usize = 30;

impl Header<'_, '_> {
    /// A `Model answer` is a teacher's solution, but a model's own where models are tested.
    pub(super) fn claim_model_answers(&mut self) {
        for column in 0..self.cells.len() {
            if self.is_headed(column, &["model", "answer"])
                && (self.tests_models() || self.cells[column].text.contains('_'))
            {
                self.roles[column] = Role::Answer(0);
            }
        }
    }

    fn is_headed(&self, column: usize, heading: &[&str]) -> bool {
        words(&self.cells[column].text).map(str::to_lowercase).eq(heading.iter().copied())
    }

    fn tests_models(&self) -> bool {
        let headings: [&[&str]; 2] = [&["model"], &["model", "name"]];
        (0..self.cells.len()).any(|column| headings.iter().any(|it| self.is_headed(column, it)))
    }

    /// The columns of answers. Beside the `Expression`, an `Answer` may be just its value.
    pub(super) fn answer_columns(&self, reader: &Reader<'_>) -> Vec<usize> {
        let mut answers = self.columns(|role| matches!(role, Role::Answer(_)));
        answers.retain(|&column| !self.cells[column].is_merged);
        let holds_values = |column: &usize| {
            !self.has_arithmetic(*column)
                && self.beneath(*column).any(|cell| is_bare_number(&cell.text))
        };
        if answers.len() > 1 && answers.iter().any(|&column| self.has_arithmetic(column)) {
            answers.retain(|column| !holds_values(column));
        }
        if !reader.is_key() {
            self.drop_solutions(&mut answers, reader);
        }
        let best = answers.iter().map(|&column| self.roles[column]).min();
        answers.retain(|&column| Some(self.roles[column]) == best);
        answers
    }

    /// Beside a `Student answer`, an `Answer` is the solution. Beside a `Response` it may also be
    /// what was taken from that, so there the rows must show it. Likewise for the `Answer 1` and
    /// `Answer 2` that a quiz accepts, before the `Answer` that it got.
    fn drop_solutions(&self, answers: &mut Vec<usize>, reader: &Reader<'_>) {
        let text = |column: usize| &*self.cells[column].text;
        let says = |column: usize, list: &Words| words(text(column)).any(|word| list.has(word));
        let is_plain = |column: usize| {
            self.is_headed(column, &["answer"]) || self.is_headed(column, &["solution"])
        };
        let has_owned = answers.iter().any(|&column| says(column, &OWNERS));
        let has_replies = answers.iter().any(|&column| {
            says(column, &REPLIES) && (self.has_arithmetic(column) || self.tests_models())
        });
        let last_unnumbered =
            answers.iter().copied().rfind(|&column| is_plain(column) && !has_digit(text(column)));
        answers.retain(|&column| {
            let is_choice = has_digit(text(column)) && Some(column) < last_unnumbered;
            let is_solution = || (has_replies || is_choice) && self.holds_solutions(column, reader);
            !(is_plain(column) && (has_owned || is_solution()))
        });
    }

    /// Whether each puzzle has one text in this column, which is right or else blank.
    fn holds_solutions(&self, index: usize, reader: &Reader<'_>) -> bool {
        let (column, mut first_texts) =
            (self.column(index, Which::Columns(self.which())), HashMap::new());
        self.sample().take(PROVED_ROWS).all(|row| {
            let Ok(Some(question)) = column.question(row) else { return true };
            let text = row.get(index).map_or("", |cell| cell.typed());
            (text.is_empty() || hits(text, &question, reader.options))
                && *first_texts.entry(question).or_insert(text) == text
        })
    }
}
