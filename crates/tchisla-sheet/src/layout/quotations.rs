//! Answers that stand among someone's and are not theirs: quotations, corrections and keys.

use tchisla_parse::Question;

use super::signers::next_signer;
use super::{EXAMPLE, Owner, Reader};
use crate::cell::Below;
use crate::wording::arithmetic::has_digit;
use crate::wording::correction::{is_correction, split_correction};
use crate::wording::heading::{Role, is_solution, role};
use crate::wording::line::Item;
use crate::wording::quotation::{is_reaction, quoted_writer};
use crate::wording::vocabulary::{Words, words};
use crate::{Naming, Place, read_answer};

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
        let is_in_chat = names.is_chat && self.prose.owner.is_some();
        let is_quotation = is_in_chat && item.is_quoted && !names.is_chat_quoted;
        (is_quotation || is_reaction(item.said) || self.corrects(item)).then_some(EXAMPLE)
    }

    /// Whether an item corrects the answer above it, and is not that writer's own second thought.
    fn corrects(&self, item: &Item<'_>) -> bool {
        let prose = &self.prose;
        let is_answered = prose.last.as_ref().is_some_and(|(_, is_kept)| *is_kept);
        let lead = item.text.split_once(':').map_or("", |(lead, _)| lead);
        let is_teachers = match prose.names.is_chat {
            // In a speaker's place, `Answer:` is nobody's.
            true => {
                !prose.names.is_stamped
                    && is_answered
                    && (is_solution(lead) || matches!(role(lead), Role::Answer(_)))
            }
            false if lead.eq_ignore_ascii_case("solution") => is_answered && prose.owner.is_some(),
            false => is_correction(item.text) && (prose.last.is_some() || prose.owner.is_some()),
        };
        is_teachers && !prose.is_trying
    }

    /// An answer without the correction that follows it in its line or cell, which is nobody's.
    pub(super) fn without_correction<'t>(
        &mut self,
        text: &'t str,
        question: &Question,
        place: &Place,
    ) -> &'t str {
        let is_teachers = !self.is_json && !self.prose.is_trying && !self.prose.names.is_chat;
        let Some((own, correction)) = is_teachers.then(|| split_correction(text)).flatten() else {
            return text;
        };
        for entry in read_answer(correction, question, self.options) {
            self.give(entry, place.clone(), &EXAMPLE);
        }
        own
    }

    /// Takes a title such as `Answer key` in a file that has others' answers too. Returns whether it was one.
    pub(super) fn take_key_title(&mut self, text: &str, below: Below<'_, '_>) -> bool {
        static OF_MANY: Words = Words::new("answers key scheme");
        let is_title = !has_digit(text)
            && !self.prose.names.is_chat
            && words(text).next_back().is_some_and(|word| OF_MANY.has(word))
            && is_solution(text)
            && (self.ledger.account.answers > 0 || next_signer(below).is_some());
        if is_title {
            self.enrol_signer();
            self.prose.pass_to(Some(EXAMPLE));
        }
        is_title
    }
}
