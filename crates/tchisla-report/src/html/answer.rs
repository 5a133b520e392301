//! One answer as the page shows it.

use std::cell::LazyCell;

use tchisla_grade::{Note, Row, Verdict};
use tchisla_text::{printable, shortened};

use super::Context;
use crate::shown;

pub(super) struct Answer<'a> {
    pub(super) id: usize,
    pub(super) row: &'a Row,
    context: Context<'a>,
}

/// A stretch of a note, and whether it is quoted from the answer.
type Piece = (bool, String);

impl<'a> Answer<'a> {
    pub(super) fn new(context: Context<'a>, id: usize, row: &'a Row) -> Self {
        Self { id, row, context }
    }

    pub(super) fn verdict(&self) -> Verdict {
        self.row.judgement.verdict
    }

    pub(super) fn label(&self) -> String {
        shortened(&self.context.label(self.row), 40).into_owned()
    }

    pub(super) fn candidate(&self) -> String {
        printable(shown::candidate(self.row)).into_owned()
    }

    /// Where it stands, or how long it took.
    pub(super) fn source(&self) -> String {
        self.row
            .time
            .map_or_else(|| printable(&shown::place(self.row)).into_owned(), shown::seconds)
    }

    /// A fault with a place is shown in the text as written, where it can be marked.
    pub(super) fn typeset(&self) -> Option<String> {
        let judgement = &self.row.judgement;
        let reading = judgement.reading.as_ref().filter(|_| judgement.place.is_none())?;
        let fits = reading.nodes().len() + reading.digit_count() <= MAX_TYPESET;
        tchisla_typeset::mathml(fits.then_some(reading)?, self.context.rules)
    }

    /// The answer before its fault, the fault, and after it.
    pub(super) fn written(&self) -> [String; 3] {
        let answer = shown::answer(self.row);
        let parts = self.row.judgement.place.as_ref().and_then(|place| {
            let fault =
                answer.get(place.clone()).map(|fault| if fault.is_empty() { " " } else { fault });
            Some([answer.get(..place.start)?, fault?, answer.get(place.end..)?])
        });
        parts.unwrap_or([&answer, "", ""]).map(|part| printable(part).into_owned())
    }

    /// Messages quote between backticks, which the page sets as code instead.
    pub(super) fn notes(&self) -> Vec<Vec<Piece>> {
        let Context { report, rules, .. } = self.context;
        let is_typeset = LazyCell::new(|| self.typeset().is_some());
        let notes = self.row.judgement.notes.iter();
        let notes = notes.filter(|note| !matches!(note, Note::ReadAs(_)) || !*is_typeset);
        notes.map(|note| pieces(&report.wording.note(note, rules))).collect()
    }
}

/// Maths does not wrap, so an answer with more nodes and digits than this is shown as text.
const MAX_TYPESET: usize = 48;

pub(super) fn pieces(message: &str) -> Vec<Piece> {
    let message = printable(message);
    if message.matches('`').count() % 2 == 1 {
        return vec![(false, message.into_owned())];
    }
    message.split('`').enumerate().map(|(index, piece)| (index % 2 == 1, piece.into())).collect()
}
