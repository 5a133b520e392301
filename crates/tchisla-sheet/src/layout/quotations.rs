//! Lines of text: answers that their writer only repeats, and that are someone else's.

use super::{EXAMPLE, Owner, Reader};
use crate::Naming;
use crate::wording::heading::is_solution;
use crate::wording::line::Item;
use crate::wording::quotation::{is_reaction, quoted_writer};

impl Reader<'_> {
    /// Takes a line that says whom an email goes on to quote. Returns whether it was one.
    pub(super) fn take_attribution(&mut self, text: &str) -> bool {
        let Some(name) = quoted_writer(text.trim_start_matches(['>', ' '])) else { return false };
        self.prose.names.quoted = Some(match name {
            "" => EXAMPLE,
            name => Owner::person(name, Some(self.name), Naming::Line),
        });
        true
    }

    /// Whose an answer is, if it is not its writer's: a quotation, or a teacher's correction.
    pub(super) fn quoted_by(&self, item: &Item<'_>) -> Option<Owner> {
        let names = &self.prose.names;
        if item.is_quoted && item.speaker.is_none() && names.quoted.is_some() {
            return names.quoted.clone();
        }
        // A chat bot may lead up to its own first answer with `Correct answer:`.
        let is_correction = || {
            item.text.split_once(':').is_some_and(|(lead, _)| is_solution(lead))
                && (self.prose.last.is_some() || self.prose.owner.is_some())
        };
        let is_in_chat = names.is_chat && self.prose.owner.is_some();
        let is_quotation = is_in_chat && item.is_quoted && !names.is_chat_quoted;
        (is_quotation || is_reaction(item.said) || is_correction()).then_some(EXAMPLE)
    }
}
