//! What a header says of the rows beneath it. The three layouts differ only in these settings.

use std::collections::HashSet;

use tchisla_expr::Digit;
use tchisla_parse::{Question, parse_digits};
use tchisla_text::shortened;

use super::Owner;
use super::naming::WhoColumns;
use crate::answer::damage::damage;
use crate::cell::{Cell, text_at};
use crate::wording::arithmetic::has_digit;
use crate::wording::heading::{Role, asked, role};
use crate::wording::label::Kind;
use crate::{Cause, Layout, Reason};

/// The most characters of a cell that a message quotes.
const QUOTED_LENGTH: usize = 40;

pub(super) struct Table {
    pub(super) layout: Layout,
    pub(super) who: WhoColumns,
    pub(super) answers: Vec<AnswerColumn>,
    pub(super) roles: Vec<Role>,
    /// The columns that must hold no arithmetic, as nothing says what it would answer.
    pub(super) unread: Vec<usize>,
    pub(super) ignored: Vec<String>,
    /// Why its rows are skipped, if they are.
    pub(super) skip: Option<Reason>,
    /// Whether its puzzles' numbers only count the questions.
    pub(super) is_numbered: bool,
    pub(super) above: Above,
}

pub(super) struct AnswerColumn {
    /// A key may have counts and no answers.
    pub(super) index: Option<usize>,
    pub(super) which: Which,
    pub(super) digit: Option<usize>,
    /// The digit that its own heading names.
    pub(super) headed_digit: Option<Digit>,
    /// Whose column it is, where rows are puzzles.
    pub(super) owner: Option<Owner>,
}

/// What says which puzzle a column's cell answers.
#[derive(Clone, PartialEq)]
pub(super) enum Which {
    Heading(Question),
    /// These cells of the row, the likeliest first. Without any, the cell must say it itself.
    Columns(Vec<usize>),
}

/// What the rows so far leave to the next.
#[derive(Default)]
pub(super) struct Above {
    pub(super) rows: usize,
    pub(super) owner: Option<Owner>,
    pub(super) question: Option<Question>,
    pub(super) digit: Option<Digit>,
    /// Whether that puzzle stood alone, as a heading over its answers.
    pub(super) is_heading: bool,
    /// Where a row is a candidate, a name that comes again is a namesake.
    pub(super) names: HashSet<String>,
}

impl Table {
    /// A table whose rows are skipped, or passed over after an error.
    pub(super) fn unread(skip: Option<Reason>) -> Self {
        Self {
            layout: Layout::Rows,
            who: WhoColumns::default(),
            answers: Vec::new(),
            roles: Vec::new(),
            unread: Vec::new(),
            ignored: Vec::new(),
            skip,
            is_numbered: false,
            above: Above::default(),
        }
    }

    /// Whether a row is plainly this table's, and so no header.
    pub(super) fn fits(&self, cells: &[Cell]) -> bool {
        match self.answers.first().map(|column| &column.which) {
            _ if self.skip.is_some() || self.describes_people(cells) => true,
            Some(Which::Columns(columns)) if !columns.is_empty() => {
                has_digit(text_at(cells, columns[0]))
            }
            _ => cells.iter().any(Cell::holds_arithmetic),
        }
    }

    /// Whether a row just under people's names gives their classes, addresses or the like.
    pub(super) fn describes_people(&self, cells: &[Cell]) -> bool {
        self.layout == Layout::Down
            && self.above.rows == 0
            && cells.iter().find(|cell| cell.is_typed()).is_some_and(|first| is_detail(&first.text))
            && !cells.iter().any(Cell::holds_arithmetic)
    }

    /// Under a puzzle or a name, a second row of headings may tell `Answer` from `Points`.
    pub(super) fn take_second_header(&mut self, cells: &[Cell]) -> bool {
        let role_at = |column: &AnswerColumn| {
            let text = column.index.map_or("", |index| text_at(cells, index));
            role(text.strip_prefix("Open-Ended ").unwrap_or(text))
        };
        let is_header = self.above.rows == 0
            && self.layout != Layout::Rows
            && !cells.iter().any(|cell| has_digit(&cell.text))
            && self.answers.iter().any(|column| matches!(role_at(column), Role::Answer(_)));
        if is_header {
            self.answers.retain(|column| matches!(role_at(column), Role::Answer(_) | Role::Blank));
            self.unread.retain(|&column| text_at(cells, column).is_empty());
        }
        is_header
    }

    pub(super) fn text<'a>(&self, cells: &'a [Cell], role: Role) -> &'a str {
        self.roles
            .iter()
            .position(|known| *known == role)
            .map_or("", |column| text_at(cells, column))
    }
}

impl AnswerColumn {
    /// The puzzle that this column answers in a row, if the row names one.
    pub(super) fn question(&self, cells: &[Cell]) -> Result<Option<Question>, Cause> {
        let mut question = match &self.which {
            Which::Heading(question) => question.clone(),
            Which::Columns(columns) => {
                // Beside `13#7` or `Make 13`, a bare number may only count the questions.
                let texts = || columns.iter().map(|&column| text_at(cells, column));
                let is_certain = |text: &&str| {
                    columns.len() > 1
                        && asked(text).is_some_and(|label| label.kind == Kind::Certain)
                };
                match texts().find(is_certain).or(texts().next()) {
                    None | Some("") => return Ok(None),
                    Some(text) => question_in(text)?,
                }
            }
        };
        if let Some(text) =
            self.digit.map(|column| text_at(cells, column)).filter(|text| !text.is_empty())
        {
            let digits = parse_digits(text.trim_end_matches(['s', '\'', '’']))
                .map_err(|error| bad_label("digit", text, error))?;
            if digits.start() != digits.end()
                || question.digit.is_some_and(|named| named != *digits.start())
            {
                return Err(Cause::SeveralDigits);
            }
            question.digit = Some(*digits.start());
        }
        question.digit = question.digit.or(self.headed_digit);
        Ok(Some(question))
    }
}

/// Whether a heading asks something of a person, other than their name.
pub(super) fn is_detail(heading: &str) -> bool {
    matches!(role(heading), Role::Class | Role::Email | Role::Id | Role::Time)
}

fn question_in(text: &str) -> Result<Question, Cause> {
    text.parse().or_else(|error| match (damage(text), asked(text)) {
        (Some(cause), _) => Err(Cause::DamagedTarget(cause.into())),
        (None, Some(label)) => label.question.map_err(|error| bad_label("target", text, error)),
        (None, None) => Err(bad_label("target", text, error)),
    })
}

pub(super) fn bad_label(what: &'static str, text: &str, error: tchisla_parse::Error) -> Cause {
    Cause::BadLabel { what, text: shortened(text, QUOTED_LENGTH).into(), error: error.kind }
}
