//! The digit that a sheet states for the puzzles that follow.

use tchisla_expr::Digit;

use super::{Owner, Reader};
use crate::cell::Cell;
use crate::wording::digit::{asked_digit, frees_digit, named_digits};
use crate::wording::label::Kind;
use crate::wording::line::Item;

#[derive(Default)]
pub(super) struct StatedDigit {
    /// The digit; and of whom it is asked, if not of everyone.
    asked: Option<(Digit, Option<Owner>)>,
    /// By column, where titles such as `Using 3s` stand side by side above a header.
    pub(super) above_columns: Vec<Option<Digit>>,
}

impl StatedDigit {
    pub(super) fn titled(title: &str) -> Self {
        Self { asked: asked_digit(title).map(|digit| (digit, None)), ..Self::default() }
    }

    /// The digit of someone's puzzles that name none.
    pub(super) fn of(&self, owner: &Owner) -> Option<Digit> {
        let (digit, asked) = self.asked.as_ref()?;
        asked.as_ref().is_none_or(|asked| asked == owner).then_some(*digit)
    }

    /// Each title of a row holds for the columns up to the next.
    pub(super) fn note_titles(&mut self, cells: &[Cell]) {
        let digits = cells.iter().scan(None, |digit, cell| {
            if cell.is_typed() {
                *digit = asked_digit(&cell.text);
            }
            Some(*digit)
        });
        self.above_columns = digits.collect();
    }
}

/// The digit that an item asks for, if that is all that it does. The 7 of `Digit: 7` is no target.
pub(super) fn instructed(item: &Item<'_>) -> Option<Digit> {
    let is_remark =
        item.label.as_ref().is_none_or(|it| it.kind == Kind::Bare && item.body.is_empty());
    (is_remark && !item.has_answer()).then(|| asked_digit(item.said)).flatten()
}

impl Reader<'_> {
    /// `Using only 3s` sets the digit of what follows, and any other word of another digit ends that.
    /// In a chat only the puzzle's setter is heeded. Returns whether the item set a digit.
    pub(super) fn take_digit(&mut self, item: &Item<'_>) -> bool {
        let speaker = self.chat_speaker(item);
        let prose = &mut self.prose;
        if speaker.is_some()
            && item.label.is_none()
            && prose.heading.as_ref().is_some_and(|heading| heading.setter != speaker)
        {
            return false;
        }
        // A setter may ask `And with 8s?`, but anyone else only wonders.
        let is_asked = speaker.is_some() || !item.said.contains('?');
        let Some(digit) = instructed(item).filter(|_| is_asked) else {
            let own = item.label.as_ref().and_then(|label| label.question.as_ref().ok()?.digit);
            prose.digit.asked.take_if(|(digit, _)| {
                frees_digit(item.said)
                    || named_digits(item.said).into_iter().chain(own).any(|it| it != *digit)
            });
            return false;
        };
        prose.digit.asked = Some((digit, prose.owner.clone().filter(|_| speaker.is_none())));
        prose.heading.iter_mut().for_each(|heading| heading.question.digit = Some(digit));
        true
    }
}
