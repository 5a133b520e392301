//! Reads back the rows that `solve` has written, as far as resuming needs them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};

use serde::Deserialize;
use tchisla_core::Status;
use tchisla_expr::{Digit, Preset, Puzzle, Rules};

use crate::arguments::Format;
use crate::rows::{Layout, NO_ANSWER, NONE_FOUND, RULES_COMMENT};

/// No row is this long, so a file of some other kind is refused before it fills the memory.
const MAX_LINE: u64 = 1 << 20;

#[derive(Deserialize)]
pub struct SavedRow<'a> {
    pub target: &'a str,
    pub digit: u8,
    pub count: Option<usize>,
    status: &'a str,
    rules: Option<&'a str>,
}

/// Why a file can't be resumed.
pub enum Misfit {
    /// It was made under other rules: these, if they are known.
    OtherRules(Option<String>),
    /// The line with this number is no row of the format.
    Foreign(u64),
    Unreadable(io::Error),
}

impl From<io::Error> for Misfit {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl<'a> SavedRow<'a> {
    /// Whether another run could do no better.
    pub fn is_settled(&self) -> bool {
        [Status::Solved.word(), Status::None.word()].contains(&self.status)
    }

    pub fn puzzle(&self) -> Option<Puzzle> {
        Some(Puzzle { target: self.target.parse().ok()?, digit: Digit::new(self.digit)? })
    }

    fn read(format: Format, line: &'a str) -> Option<Self> {
        let row: Self = match format {
            Format::Json => serde_json::from_str(line).ok()?,
            Format::Csv => Self::from_csv(line)?,
            Format::Text => Self::from_text(line)?,
        };
        let statuses = match row.count {
            Some(_) => [Status::Solved, Status::Unproven],
            None => [Status::None, Status::Unknown],
        };
        let is_target = row.target.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'/'));
        let is_row = is_target && Digit::new(row.digit).is_some();
        (is_row && statuses.map(Status::word).contains(&row.status)).then_some(row)
    }

    /// Only the answer can hold a comma, so the fields are counted from both ends.
    fn from_csv(line: &'a str) -> Option<Self> {
        let mut fields = line.split(',');
        let target = fields.next()?.trim_start_matches('\'');
        let (digit, count) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok());
        let last = fields.next_back()?;
        let names_rules = Preset::ALL.iter().any(|preset| last.starts_with(preset.word()));
        let status = if names_rules { fields.next_back()? } else { last };
        Some(Self { target, digit, count, status, rules: names_rules.then_some(last) })
    }

    fn from_text(line: &'a str) -> Option<Self> {
        let (puzzle, count, status) = match line.strip_prefix("# ") {
            Some(comment) => {
                let mut parts = comment.split(": ");
                match (parts.next()?, parts.next()?) {
                    (puzzle, NO_ANSWER) => (puzzle, None, Status::None),
                    (puzzle, NONE_FOUND) => (puzzle, None, Status::Unknown),
                    _ => return None,
                }
            }
            None => {
                let (puzzle, rest) = line.split_once(" = ")?;
                let (count, comment) = rest.split_once("  # ")?.1.split_once(" digit")?;
                let is_unproven = comment.contains(Status::Unproven.word());
                let status = if is_unproven { Status::Unproven } else { Status::Solved };
                (puzzle, Some(count.parse().ok()?), status)
            }
        };
        let (target, digit) = puzzle.split_once('#')?;
        Some(Self { target, digit: digit.parse().ok()?, count, status: status.word(), rules: None })
    }
}

/// What a file must look like to be resumed.
pub struct Form {
    format: Format,
    pub rules: Rules,
    pub header: String,
}

impl Form {
    pub fn of(layout: &Layout) -> Self {
        Self { format: layout.format, rules: layout.rules, header: layout.header(true) }
    }

    /// Visits each row with its place in the file, and returns where the last whole line ends.
    /// What follows that was torn off as it was being written.
    pub fn scan(
        &self,
        mut file: &File,
        mut visit: impl FnMut(&SavedRow<'_>, u64),
    ) -> Result<u64, Misfit> {
        file.rewind()?;
        let mut reader = BufReader::with_capacity(1 << 16, file);
        let (mut bytes, mut offset, own_rules) = (Vec::new(), 0, self.rules.to_string());
        // Text names its rules once, in its header.
        let is_text = self.format == Format::Text;
        let unnamed = if is_text { &own_rules } else { Preset::default().word() };
        for number in 1.. {
            bytes.clear();
            let length = reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)? as u64;
            if !bytes.ends_with(b"\n") {
                let is_torn = length < MAX_LINE && (number > 1 || self.could_begin(&bytes));
                return if is_torn { Ok(offset) } else { Err(Misfit::Foreign(number)) };
            }
            let line = str::from_utf8(&bytes).map_err(|_| Misfit::Foreign(number))?;
            let line = line.trim_end().trim_start_matches('\u{feff}');
            let is_row = if number == 1 { !self.is_header(line)? } else { !line.is_empty() };
            if is_row {
                let row = SavedRow::read(self.format, line).ok_or(Misfit::Foreign(number))?;
                let named = row.rules.unwrap_or(unnamed);
                if named != own_rules && !self.agrees_with(named) {
                    return Err(Misfit::OtherRules(Some(named.into())));
                }
                visit(&row, offset);
            }
            offset += length;
        }
        Ok(offset)
    }

    fn agrees_with(&self, named: &str) -> bool {
        named.parse().is_ok_and(|rules| self.rules.agree_with(&rules))
    }

    /// Whether a file that holds only this could be one of ours.
    fn could_begin(&self, torn: &[u8]) -> bool {
        let start = match self.format {
            Format::Json => "{\"target\":\"",
            Format::Text if self.header.is_empty() => {
                return torn.first().is_none_or(|first| b"0123456789-#".contains(first));
            }
            Format::Text | Format::Csv => &self.header,
        };
        start.as_bytes().starts_with(torn) || torn.starts_with(start.as_bytes())
    }

    /// Whether the first line is the header, rather than a row.
    fn is_header(&self, line: &str) -> Result<bool, Misfit> {
        let own = self.header.trim_end();
        let [columns, own_columns] = [line, own].map(|line| line.trim_end_matches(",rules"));
        match (self.format, line.strip_prefix(RULES_COMMENT)) {
            (Format::Text, Some(named)) if self.agrees_with(named) => Ok(true),
            (Format::Text, Some(named)) => Err(Misfit::OtherRules(Some(named.into()))),
            _ if own.is_empty() => Ok(false),
            _ if line == own => Ok(true),
            (Format::Csv, _) if columns == own_columns => Err(Misfit::OtherRules(None)),
            (Format::Text, _) if SavedRow::from_text(line).is_some() => {
                Err(Misfit::OtherRules(None))
            }
            _ => Err(Misfit::Foreign(1)),
        }
    }
}
