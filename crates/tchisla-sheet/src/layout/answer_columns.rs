//! Which of several columns of answers are the candidates', and which only give the solution.

use std::collections::HashMap;

use tchisla_parse::Question;

use super::Reader;
use super::header::Header;
use super::table::Which;
use crate::answer::hits;
use crate::cell::{Cell, text_at};
use crate::wording::arithmetic::{has_digit, is_bare_number, is_operation};
use crate::wording::heading::{OWNERS, Role};
use crate::wording::vocabulary::{Words, words};

/// A heading with one of these says that its answers were given in reply.
static REPLIES: Words = Words::new(
    "response responses submission attempt output completion prediction pred generation generated resps reply",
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

    /// Beside a `Student answer`, an `Answer` is the solution. Beside a `Response` the rows must show
    /// that; and likewise for the `Answer 1` that a quiz accepts, before the `Answer` that it got.
    fn drop_solutions(&self, answers: &mut Vec<usize>, reader: &Reader<'_>) {
        let text = |column: usize| &*self.cells[column].text;
        let says = |column: usize, list: &Words| words(text(column)).any(|word| list.has(word));
        let is_plain =
            |column| self.is_headed(column, &["answer"]) || self.is_headed(column, &["solution"]);
        let is_answered = answers.iter().any(|&column| self.has_arithmetic(column));
        answers.retain(|&column| is_plain(column) || !is_answered || !self.holds_remarks(column));
        let has_owned = answers
            .iter()
            .any(|&column| says(column, &OWNERS) || self.is_headed(column, &["model", "answer"]));
        let replies = answers.iter().copied().find(|&column| says(column, &REPLIES));
        let last_unnumbered =
            answers.iter().copied().rfind(|&column| is_plain(column) && !has_digit(text(column)));
        let is_solution = |column: usize| match replies {
            _ if has_owned => true,
            Some(replies) if reader.is_json || self.tests_models() => {
                self.holds_references(column, replies, reader)
            }
            // A teacher's `Response` is in words.
            Some(replies) => self.holds_no_prose(replies) && self.holds_solutions(column, reader),
            None => {
                has_digit(text(column))
                    && Some(column) < last_unnumbered
                    && self.holds_solutions(column, reader)
            }
        };
        answers.retain(|&column| !(is_plain(column) && is_solution(column)));
    }

    /// Whether a column has only words, such as `ok`, and not of those that decline to answer.
    fn holds_remarks(&self, column: usize) -> bool {
        static DECLINES: Words = Words::new("cannot t unable sorry impossible no idk pass");
        let declines = |cell: &Cell| words(&cell.text).any(|word| DECLINES.has(word));
        !self.has_arithmetic(column) && !self.beneath(column).all(declines)
    }

    fn holds_no_prose(&self, column: usize) -> bool {
        let prose =
            self.beneath(column).filter(|cell| !words(&cell.text).all(is_operation)).count();
        self.has_arithmetic(column) && 2 * prose < self.beneath(column).count()
    }

    /// The first rows that name a puzzle, each with that.
    fn puzzles(&self) -> impl Iterator<Item = (&[Cell], Question)> {
        let column = self.column(0, Which::Columns(self.which()));
        self.sample()
            .take(PROVED_ROWS)
            .filter_map(move |row| Some((row, column.question(row).ok()??)))
    }

    /// Whether each puzzle has one text in this column, which is right or else blank.
    fn holds_solutions(&self, column: usize, reader: &Reader<'_>) -> bool {
        let mut first_texts = HashMap::new();
        self.puzzles().all(|(row, question)| {
            let text = row.get(column).map_or("", Cell::typed);
            (text.is_empty() || hits(text, &question, reader.options))
                && *first_texts.entry(question).or_insert(text) == text
        })
    }

    /// Whether a program's column has what its replies are compared with, not what was taken from
    /// them. Those are mostly right, and a wrong one is not found in its reply.
    fn holds_references(&self, column: usize, replies: usize, reader: &Reader<'_>) -> bool {
        let (right, wrong): (Vec<_>, Vec<_>) = self
            .puzzles()
            .filter(|(row, _)| row.get(column).is_some_and(Cell::holds_arithmetic))
            .partition(|(row, question)| hits(text_at(row, column), question, reader.options));
        let is_taken = |row| {
            text_at(row, replies).replace(' ', "").contains(&text_at(row, column).replace(' ', ""))
        };
        right.len() >= wrong.len() && !wrong.iter().any(|(row, _)| is_taken(row))
    }
}
