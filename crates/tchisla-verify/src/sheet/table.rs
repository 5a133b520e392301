//! The columns of a table, and its rows as entries.

use tchisla_parse::{Question, parse_digits};

use super::{Entry, Flaw, Purpose, ReadError, dates};

/// A cell as text.
#[derive(Clone, Default)]
pub(super) struct Cell {
    pub(super) text: String,
    /// The formula that gave the text, without its `=`.
    pub(super) formula: Option<String>,
    /// Why the text is not what was typed.
    pub(super) spoilt: Option<String>,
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
        let columns = Self { places: NAMES.map(|name| named(name).next()), width: header.len() };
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
        let is_filled =
            |cell: &&Cell| !cell.text.is_empty() || cell.formula.is_some() || cell.spoilt.is_some();
        cells.get(self.places[column as usize]?).filter(is_filled)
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
        let mut entry = match self.question(line, cells) {
            Ok(question) => Entry {
                line,
                ..Entry::new(
                    question,
                    answer.map_or("", |cell| cell.formula.as_ref().unwrap_or(&cell.text)),
                )
            },
            Err(_) if self.is_filler(cells) => return None,
            Err(entry) => *entry,
        };
        if let Some(answer) =
            answer.filter(|answer| entry.flaw.is_none() && answer.formula.is_none())
        {
            entry.flaw = spoilt(answer).map(|cause| Flaw { cause, place: None });
        }
        entry.candidate = self.cell(cells, Column::Candidate).map(|cell| cell.text.clone());
        Some(entry)
    }

    fn is_filler(&self, cells: &[Cell]) -> bool {
        let named =
            [Column::Puzzle, Column::Target].map(|column| self.text(cells, column)).concat();
        match self.cell(cells, Column::Answer) {
            Some(answer) => {
                answer.text.eq_ignore_ascii_case("answer")
                    || answer.text.trim_matches([':', '-']).is_empty()
            }
            None => {
                cells.iter().any(|cell| cell.text.eq_ignore_ascii_case("total"))
                    || named.starts_with('#')
                    || (!named.contains(char::is_numeric) && self.count(cells).is_empty())
            }
        }
    }

    /// The question, or an entry that shows the cell at fault.
    fn question(&self, line: usize, cells: &[Cell]) -> Result<Question, Box<Entry>> {
        // Beside a `target` column, a `puzzle` that is a bare number only counts the questions.
        let (puzzle, target) = (self.cell(cells, Column::Puzzle), self.cell(cells, Column::Target));
        let Some(cell) = puzzle.filter(|puzzle| puzzle.text.contains('#')).or(target).or(puzzle)
        else {
            return Err(Entry::flawed(
                line,
                self.text(cells, Column::Answer),
                "this row names no target",
                None,
            )
            .into());
        };
        let unreadable = |text: &str, error: tchisla_parse::Error| {
            Entry::flawed(line, text, &error, Some(error.span.clone()))
        };
        if let Some(cause) = spoilt(cell) {
            return Err(Entry::flawed(line, &cell.text, cause, None).into());
        }
        let mut question: Question =
            cell.text.parse().map_err(|error| unreadable(&cell.text, error))?;
        if let Some(cell) = self.cell(cells, Column::Digit) {
            let digits = parse_digits(&cell.text).map_err(|error| unreadable(&cell.text, error))?;
            if digits.start() != digits.end()
                || question.digit.is_some_and(|named| named != *digits.start())
            {
                return Err(Entry::flawed(
                    line,
                    &cell.text,
                    "this row names more than one digit",
                    None,
                )
                .into());
            }
            question.digit = Some(*digits.start());
        }
        Ok(question)
    }
}

fn spoilt(cell: &Cell) -> Option<String> {
    cell.spoilt.clone().or_else(|| dates::is_date(&cell.text).then(|| dates::CAUSE.into()))
}
