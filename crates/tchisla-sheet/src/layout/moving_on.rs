//! Lines of text: a remark that moves on from one puzzle to the next.

use std::borrow::Cow;

use tchisla_parse::Question;

use super::Reader;
use super::puzzles::{Heading, REACH};
use crate::answer::hits;
use crate::answer::markup::plain;
use crate::cell::{Below, Cell, as_line};
use crate::wording::label::{Label, is_feedback, next_puzzle, only_number};
use crate::wording::line::{Item, items};
use crate::wording::vocabulary::{INVITATIONS, words};

/// How many answers show that a remark has moved on to another puzzle.
const TELLING_ANSWERS: usize = 3;

impl Reader<'_> {
    /// The puzzle that a remark moves on to, which keeps the digit of the last.
    pub(super) fn moves_on(&self, item: &Item<'_>, below: Below<'_, '_>) -> Option<Label> {
        let heading = self.prose.heading.as_ref()?;
        (!item.has_answer() && !is_feedback(item.said)).then_some(())?;
        let next = next_puzzle(item.said).or_else(|| self.taken_up(heading, item, below))?;
        let question = next.question.map(|own| Question { digit: heading.question.digit, ..own });
        Some(Label { question, ..next })
    }

    /// The one number of a setter's remark or of an invitation, if the answers below are for that
    /// and no longer for the heading. A remark on what the last answer makes is no such.
    fn taken_up(&self, heading: &Heading, item: &Item<'_>, below: Below<'_, '_>) -> Option<Label> {
        let is_setter = heading.setter.is_some() && self.chat_speaker(item) == heading.setter;
        let asks = is_setter || words(item.said).any(|word| INVITATIONS.has(word));
        let next = only_number(item.said).filter(|_| asks && item.label.is_none())?;
        let (new, old) = (next.question.as_ref().ok()?, &heading.question);
        let answers: Vec<String> = answers_below(below).take(TELLING_ANSWERS).collect();
        let makes = |question| answers.iter().any(|it| hits(it, question, self.options));
        (makes(new) && !makes(old) && !hits(&heading.last_answer, new, self.options))
            .then_some(next)
    }
}

/// The next answers, as far as no label comes between.
fn answers_below(below: Below<'_, '_>) -> impl Iterator<Item = String> {
    let answer = |row: Cow<'_, [Cell]>| {
        let text = plain(&as_line(&row)).text.into_owned();
        let item = items(&text).into_iter().next().filter(|item| item.label.is_none())?;
        Some(item.has_answer().then(|| item.body.to_owned()))
    };
    (0..REACH).map_while(below).map_while(answer).flatten()
}
