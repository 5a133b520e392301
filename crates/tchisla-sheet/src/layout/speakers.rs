//! Lines of text: who speaks in a chat.

use super::lines::Line;
use super::naming::named;
use super::{Owner, Reader};
use crate::Naming;
use crate::wording::line::Item;
use crate::wording::person::Speaker;
use crate::wording::vocabulary::NAMES_IN_CHATS;

impl Reader<'_> {
    /// Whose an item's answer is.
    pub(super) fn speaker_of(&mut self, item: &Item<'_>) -> Owner {
        self.prose.names.is_name_due = false;
        let (name, is_stamped) = match self.speaker_in(item) {
            Some(Speaker::Aside(name)) => return Owner::person(name, None, Naming::Speaker),
            Some(Speaker::Named(name)) => (name, false),
            Some(Speaker::Stamped(name)) => (name, true),
            Some(Speaker::Host) if self.prose.names.is_chat => {
                self.prose.pass_to(None);
                return self.owner();
            }
            Some(Speaker::Host) | None => return self.owner(),
        };
        // Amid someone's own answers, a word before a colon holds for its line only.
        let is_first = self.prose.names.first_question.is_none() && self.prose.owner.is_none();
        self.prose.names.is_chat |= is_stamped || is_first;
        let owner = named(Some(name), None, Naming::Speaker);
        if self.prose.names.is_chat {
            self.prose.names.is_stamped = is_stamped;
            self.prose.names.is_chat_quoted = item.text.starts_with('>');
            self.prose.pass_to(Some(owner.clone()));
        }
        owner
    }

    /// An item's speaker, given the lines before it.
    fn speaker_in<'t>(&self, item: &Item<'t>) -> Option<Speaker<'t>> {
        let names = &self.prose.names;
        let lead = item.text.split_once(':').map(|(lead, _)| lead);
        match item.speaker {
            // Where speakers come with a time, `@ada` is spoken to.
            Some(Speaker::Named(_)) if names.is_stamped && item.text.starts_with('@') => None,
            None if names.is_chat && !names.is_stamped => {
                lead.filter(|lead| NAMES_IN_CHATS.has(lead)).map(Speaker::Named)
            }
            speaker => speaker,
        }
    }

    /// Who says an item, if this is a chat.
    pub(super) fn chat_speaker(&self, item: &Item<'_>) -> Option<Owner> {
        match self.speaker_in(item) {
            Some(Speaker::Named(name) | Speaker::Stamped(name) | Speaker::Aside(name)) => {
                Some(named(Some(name), None, Naming::Speaker))
            }
            _ => self.prose.owner.clone().filter(|_| self.prose.names.is_chat),
        }
    }

    /// Lets an item without an answer say who writes next. Returns whether it did.
    pub(super) fn hear(&mut self, item: &Item<'_>, line: &Line<'_, '_>) -> bool {
        match self.speaker_in(item) {
            Some(Speaker::Named(name)) if !self.prose.names.is_chat => self.take_guess(name, line),
            Some(Speaker::Aside(name)) if self.prose.names.is_chat => {
                self.prose.pass_to(Some(Owner::person(name, None, Naming::Speaker)));
                true
            }
            Some(_) => {
                self.speaker_of(item);
                true
            }
            None => item.label.is_none() && self.take_name(item.text, line),
        }
    }
}
