//! The columns of a table, and its rows as entries.

use std::fmt::Display;

use tchisla_parse::{Question, parse_digits, without_comment};

use super::{Entry, Flaw, Purpose, ReadError, dates};

/// The most characters of a cell that a message quotes.
const QUOTED_LENGTH: usize = 40;

/// A cell as text.
#[derive(Clone, Default)]
pub(super) struct Cell {
    pub(super) text: String,
    /// The formula that gave the text, without its `=`.
    pub(super) formula: Option<String>,
    /// Why the text is not what was typed.
    pub(super) spoilt: Option<String>,
}

impl Cell {
    pub(super) fn is_filled(&self) -> bool {
        !self.text.is_empty() || self.formula.is_some() || self.spoilt.is_some()
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        // Spaces before a quote keep CSV readers from taking it for one, and an apostrophe is
        // how spreadsheets mark text.
        let text =
            text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
        let text = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
        Self { text: text.strip_prefix('\'').unwrap_or(text).into(), ..Self::default() }
    }
}

const NAMES: [&str; 7] = ["answer", "puzzle", "target", "digit", "candidate", "count", "status"];

const PEOPLE: [&str; 7] =
    ["name", "full name", "candidate name", "student", "student name", "interviewee", "player"];

/// Indices into [`NAMES`].
#[derive(Clone, Copy)]
enum Column {
    Answer,
    Puzzle,
    Target,
    Digit,
    Candidate,
    Count,
    Status,
}

pub(super) struct Columns {
    places: [Option<usize>; NAMES.len()],
    width: usize,
    purpose: Purpose,
    /// Whether a column looks like the candidates', but is not named so.
    has_unread_names: bool,
}

impl Columns {
    /// The columns, if the row is a header.
    pub(super) fn of(
        line: usize,
        header: &[Cell],
        purpose: Purpose,
    ) -> Result<Option<Self>, ReadError> {
        let named = |name: &'static str| {
            (0..header.len()).filter(move |&index| header[index].text.eq_ignore_ascii_case(name))
        };
        let is_headed = |name| named(name).next().is_some();
        let has_unread_names = !is_headed("candidate") && PEOPLE.into_iter().any(is_headed);
        let places = NAMES.map(|name| named(name).next());
        let columns = Self { places, width: header.len(), purpose, has_unread_names };
        let has = |column: Column| columns.places[column as usize].is_some();
        let has_result = has(Column::Answer) || (purpose == Purpose::Key && has(Column::Count));
        if !has_result || !(has(Column::Puzzle) || has(Column::Target)) {
            return Ok(None);
        }
        match NAMES[..=Column::Candidate as usize].iter().find(|name| named(name).count() > 1) {
            Some(name) => {
                Err(ReadError::Line { line, cause: format!("two columns are named `{name}`") })
            }
            None => Ok(Some(columns)),
        }
    }

    fn cell<'a>(&self, cells: &'a [Cell], column: Column) -> Option<&'a Cell> {
        cells.get(self.places[column as usize]?).filter(|cell| cell.is_filled())
    }

    fn text<'a>(&self, cells: &'a [Cell], column: Column) -> &'a str {
        self.cell(cells, column).map_or("", |cell| &cell.text)
    }

    pub(super) fn count<'a>(&self, cells: &'a [Cell]) -> &'a str {
        self.text(cells, Column::Count)
    }

    /// Whether the row is one in which `tchisla solve` says that it has no answer.
    pub(super) fn says_unsolved(&self, cells: &[Cell]) -> bool {
        let status = self.text(cells, Column::Status);
        ["none", "unknown"].iter().any(|word| status.eq_ignore_ascii_case(word))
            && self.cell(cells, Column::Answer).is_none()
    }

    /// Mends a row that is too wide because `pow(4,4)` was typed without quotes.
    pub(super) fn rejoin_answer(&self, cells: &mut Vec<Cell>, separator: char) {
        let Some(at) = self.places[Column::Answer as usize] else { return };
        let is_open = |text: &str| text.matches('(').count() > text.matches(')').count();
        while cells.len() > self.width && is_open(&cells[at].text) {
            let next = cells.remove(at + 1);
            cells[at].text.extend([separator.into(), next.text]);
        }
    }

    pub(super) fn spoil_answer(&self, cells: &mut Vec<Cell>, cause: String) {
        cells.resize(cells.len().max(self.width), Cell::default());
        if let Some(at) = self.places[Column::Answer as usize] {
            cells[at].spoilt = Some(cause);
        }
    }

    /// `None` for a row that holds no answer and asks for none: a blank, a total, another header.
    pub(super) fn entry(&self, line: usize, cells: &[Cell]) -> Option<Entry> {
        let answer = self.cell(cells, Column::Answer);
        let written = answer
            .map_or("", |cell| cell.formula.as_deref().unwrap_or(without_comment(&cell.text)));
        let lacks_answer = answer.is_none() && self.purpose == Purpose::Sheet;
        let stray = cells.iter().skip(self.width).find(|cell| lacks_answer && cell.is_filled());
        let mut entry = match (self.question(cells), stray) {
            (Ok(question), None) => Entry { line, ..Entry::new(question, written) },
            (Ok(question), Some(stray)) => {
                let cause = "this stands beyond the last column, and the answer's cell is empty";
                Entry { question: Some(question), ..Entry::flawed(line, &stray.text, cause, None) }
            }
            (Err(_), _) if self.is_filler(cells) => return None,
            (Err(cause), _) => Entry::flawed(line, written, cause, None),
        };
        if let Some(answer) =
            answer.filter(|answer| entry.flaw.is_none() && answer.formula.is_none())
        {
            entry.flaw = spoilt(answer).map(|cause| Flaw { cause, place: None });
        }
        if self.has_unread_names {
            entry.assumption = Some("only a column headed `candidate` tells people apart");
        }
        entry.candidate = self.cell(cells, Column::Candidate).map(|cell| cell.text.clone());
        Some(entry)
    }

    fn is_filler(&self, cells: &[Cell]) -> bool {
        let named =
            [Column::Puzzle, Column::Target].map(|column| self.text(cells, column)).concat();
        let is_total = cells.iter().any(|cell| cell.text.eq_ignore_ascii_case("total"));
        match self.cell(cells, Column::Answer) {
            Some(Cell { formula: Some(_), .. } | Cell { spoilt: Some(_), .. }) => is_total,
            Some(answer) => {
                answer.text.eq_ignore_ascii_case("answer")
                    || answer.text.trim_matches([':', '-']).is_empty()
            }
            None => {
                is_total
                    || named.starts_with('#')
                    || (!named.contains(char::is_numeric) && self.count(cells).is_empty())
            }
        }
    }

    /// The question, or why there is none.
    fn question(&self, cells: &[Cell]) -> Result<Question, String> {
        // Beside a `target` column, a `puzzle` that is a bare number only counts the questions.
        let (puzzle, target) = (self.cell(cells, Column::Puzzle), self.cell(cells, Column::Target));
        let cell = puzzle.filter(|puzzle| puzzle.text.contains('#')).or(target).or(puzzle);
        let cell = cell.ok_or("this row names no target")?;
        let unreadable = |what: &str, cell: &Cell, cause: &dyn Display| {
            format!("the {what} `{}` can't be read: {cause}", cell.text.chars().take(QUOTED_LENGTH).collect::<String>())
        };
        if let Some(cause) = spoilt(cell) {
            return Err(format!("the target can't be read: {cause}"));
        }
        let mut question: Question =
            cell.text.parse().map_err(|error| unreadable("target", cell, &error))?;
        if let Some(cell) = self.cell(cells, Column::Digit) {
            let digits =
                parse_digits(&cell.text).map_err(|error| unreadable("digit", cell, &error))?;
            if digits.start() != digits.end()
                || question.digit.is_some_and(|named| named != *digits.start())
            {
                return Err("this row names more than one digit".into());
            }
            question.digit = Some(*digits.start());
        }
        Ok(question)
    }
}

fn spoilt(cell: &Cell) -> Option<String> {
    cell.spoilt.clone().or_else(|| dates::is_date(&cell.text).then(|| dates::CAUSE.into()))
}
