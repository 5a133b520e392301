//! The pieces of text that several formats share.

use std::borrow::Cow;
use std::time::Duration;

use tchisla_grade::{Reading, Row};
use tchisla_parse::MAX_ANSWER_LENGTH;
use tchisla_text::{printable, shortened};

/// How much of an answer past the size limit is repeated, in characters.
const EXCERPT: usize = 100;

/// How a file was read, as a line that begins with its name; then one for each thing skipped.
pub fn reading_lines(reading: &Reading) -> Vec<String> {
    let (name, mut lines) = (reading.source.name(), Vec::new());
    match &reading.account {
        Err(error) => lines.push(format!("{name}: could not be read: {error}")),
        Ok(account) => {
            lines.push(format!("{name}: {account}"));
            lines.extend(account.skipped.iter().map(|skipped| format!("  skipped {skipped}")));
        }
    }
    lines.iter().map(|line| printable(line).into_owned()).collect()
}

/// `12#4`, or as much of that as is known.
pub(crate) fn label(row: &Row) -> String {
    match (&row.target, row.judgement.digit) {
        (Some(target), Some(digit)) => format!("{target}#{digit}"),
        (Some(target), None) => target.to_string(),
        (None, _) => "?".into(),
    }
}

/// `ada.txt:7`, or `class.xlsx[Monday]:C7`.
pub(crate) fn place(row: &Row) -> String {
    let Some((_, place)) = row.origin.as_ref().and_then(|origin| origin.place.as_ref()) else {
        return String::new();
    };
    let mut cell = place.clone();
    cell.worksheet = None;
    format!("{}:{cell}", file(row).unwrap_or_default())
}

/// `ada.txt`, or `class.xlsx[Monday]`.
pub(crate) fn file(row: &Row) -> Option<Cow<'_, str>> {
    let (file, place) = row.origin.as_ref()?.place.as_ref()?;
    Some(place.worksheet.as_ref().map_or((**file).into(), |tab| format!("{file}[{tab}]").into()))
}

pub(crate) fn candidate(row: &Row) -> &str {
    row.origin.as_ref().map_or("", |origin| &origin.candidate)
}

pub(crate) fn answer(row: &Row) -> Cow<'_, str> {
    match shortened(&row.answer, MAX_ANSWER_LENGTH) {
        Cow::Owned(_) => shortened(&row.answer, EXCERPT),
        whole => whole,
    }
}

/// A time in seconds, to about three figures.
pub(crate) fn seconds(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let decimals = 1 + usize::from(seconds < 10.0) + usize::from(seconds < 1.0);
    format!("{seconds:.decimals$} s")
}
