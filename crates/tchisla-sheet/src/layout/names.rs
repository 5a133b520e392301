//! Lines of text: the names that stand above answers.

use std::sync::Arc;

use tchisla_parse::Question;

use super::lines::Line;
use super::naming::named;
use super::sights::{Sight, bare_name, sights};
use super::{Owner, Reader};
use crate::wording::mention::mention;
use crate::wording::person::{Signature, is_generic, is_group};
use crate::wording::vocabulary::words;
use crate::{Naming, Who};

/// What the lines so far have shown of who writes them.
#[derive(Default)]
pub(super) struct Names {
    /// The first name, last name and id of the `Name:` lines above.
    fields: [Option<Arc<str>>; 3],
    /// How many answers the file had when they were written.
    signed_at: usize,
    /// Whether a blank `Name:` was the last line, so that the name may follow.
    pub(super) is_name_due: bool,
    pub(super) is_chat: bool,
    /// Whether its last speaker came with a time, and whether that line was itself a quotation.
    pub(super) is_stamped: bool,
    pub(super) is_chat_quoted: bool,
    /// Whom an email has said that it quotes.
    pub(super) quoted: Option<Owner>,
    /// Whether names stand beneath their answers, once that has been looked into.
    pub(super) is_signed_below: Option<bool>,
    has_seen_name: bool,
    /// Whether the file's own name has stood alone above answers.
    is_files: bool,
    /// Whether the first name came after answers, so that it may only sign them.
    may_sign_off: bool,
    pub(super) first_question: Option<Question>,
}

impl Reader<'_> {
    /// `Name:` and `Email:` lines with no answer between them describe one person.
    pub(super) fn sign(&mut self, signature: &Signature<'_>, line: &Line<'_, '_>) {
        let written = [signature.name, signature.last_name, signature.id];
        let names = &self.prose.names;
        let repeats =
            written.iter().zip(&names.fields).any(|(new, old)| new.is_some() && old.is_some());
        let is_next = repeats || names.signed_at < self.ledger.account.answers;
        let was_signed = names.fields.iter().any(Option::is_some);
        // An address after the answers signs them off, and starts nobody.
        let has_name = written.iter().take(2).any(Option::is_some);
        if is_next && !repeats && !has_name {
            let text = signature.id.unwrap_or_default();
            return self.ledger.skip(line.place.clone(), crate::Reason::Prose, text);
        }
        if is_next {
            self.enrol_signer();
        }
        let names = &mut self.prose.names;
        for (field, value) in names.fields.iter_mut().zip(written) {
            *field = value.map(Into::into).or(field.take());
        }
        names.quoted = None;
        names.may_sign_off = !was_signed && names.first_question.is_some();
        names.signed_at = self.ledger.account.answers;
        names.is_name_due = signature.name == Some("");
        let [first, last, id] =
            names.fields.each_ref().map(|field| field.as_deref().filter(|text| !text.is_empty()));
        let name = Some([first, last].into_iter().flatten().collect::<Vec<_>>().join(" "))
            .filter(|name| !name.is_empty());
        let owner = match name.is_some() || id.is_some() {
            true => Some(named(name.as_deref(), id, Naming::Line)),
            // A second sheet without a name is not the first one's.
            false => (was_signed && is_next).then(|| {
                Owner::person(&format!("line {}", line.place), Some(self.name), Naming::Row)
            }),
        };
        self.prose.pass_to(owner);
    }

    /// Someone who signed is a candidate, even without an answer.
    pub(super) fn enrol_signer(&mut self) {
        let fields = std::mem::take(&mut self.prose.names.fields);
        if std::mem::take(&mut self.prose.names.may_sign_off) {
            return;
        }
        if let Some(owner) = self
            .prose
            .owner
            .clone()
            .filter(|_| fields.iter().flatten().any(|field| !field.is_empty()))
        {
            self.enrol(&owner);
        }
    }

    /// Takes a line that is only a name for the name of those below. Returns whether it did.
    pub(super) fn take_name(&mut self, text: &str, line: &Line<'_, '_>) -> bool {
        let is_due = std::mem::take(&mut self.prose.names.is_name_due);
        match bare_name(text) {
            Some(name) if is_due => {
                self.sign(&Signature { name: Some(name), ..Signature::default() }, line);
                true
            }
            Some(name) => !self.prose.names.is_chat && self.take_guess(name, line),
            None => self.take_mention(text, line),
        }
    }

    /// A sentence above answers may hand over to someone else. Returns whether it named them.
    fn take_mention(&mut self, text: &str, line: &Line<'_, '_>) -> bool {
        let Some(mention) = mention(text) else { return false };
        let owner = self.owner();
        let writer = match &owner.who {
            Who::Person { name, .. } | Who::Worksheet(name) => name,
            _ => self.stem(),
        };
        let is_writer = words(mention.name)
            .all(|part| words(writer).any(|word| word.eq_ignore_ascii_case(part)));
        let names = &self.prose.names;
        let is_collection = names.has_seen_name
            && self.prose.owner.is_some()
            && !names.is_files
            && names.fields.iter().all(Option::is_none);
        if is_writer || !(is_collection || mention.is_credit && !mention.is_first) {
            return false;
        }
        match sights(line.below).next() {
            Some(Sight::Answer(_)) => {}
            None if (line.below)(0).is_none() => {}
            _ => return false,
        }
        // `Over to Ben` and `with help from Ben` look alike, so what follows is neither person's.
        let next = match mention.is_credit {
            true => Owner::person(mention.name, Some(self.name), Naming::Line),
            false => Owner::person(&format!("line {}", line.place), Some(self.name), Naming::Row),
        };
        self.enrol_signer();
        self.prose.names.has_seen_name = true;
        self.prose.pass_to(Some(next));
        mention.is_credit
    }

    /// A title can look like a name. So it counts only above answers, where another does too or
    /// the puzzles start again; and it is never merged with a namesake of another file.
    pub(super) fn take_guess(&mut self, name: &str, line: &Line<'_, '_>) -> bool {
        // Just under someone's name stands their group or a title.
        let names = &self.prose.names;
        let is_under_name =
            names.signed_at == self.ledger.account.answers && self.prose.owner.is_some();
        if is_under_name
            && (is_group(name) || names.fields[0].as_ref().is_some_and(|it| !it.is_empty()))
        {
            return false;
        }
        let mut ahead = sights(line.below).peekable();
        ahead.next_if(|sight| *sight == Sight::Group && !is_group(name));
        let next = match ahead.next() {
            Some(Sight::Answer(question)) => question,
            None if (line.below)(0).is_none() => None,
            _ => return false,
        };
        let stem = self.stem();
        let names = &mut self.prose.names;
        let starts_again = next.is_some() && next == names.first_question;
        // `Table 1` is a caption, unless another table has its puzzles.
        let is_repeated = || {
            let mut from_next = sights(line.below).skip_while(|sight| *sight != Sight::Group);
            from_next.nth(1).is_some_and(|sight| sight == Sight::Answer(next.clone()))
        };
        if is_group(name) && is_generic(name) && !starts_again && !is_repeated() {
            return false;
        }
        // Once the file's own name has stood above answers, what follows are titles of its parts.
        names.is_files |= words(stem).next().is_some()
            && words(stem).all(|part| words(name).any(|word| word.eq_ignore_ascii_case(part)));
        let is_signed =
            names.is_files || names.fields.iter().flatten().any(|field| !field.is_empty());
        let has_other = std::mem::replace(&mut names.has_seen_name, true) || {
            let mut after_name = ahead.skip_while(|sight| matches!(sight, Sight::Answer(_)));
            after_name.any(|sight| matches!(sight, Sight::Answer(_)))
        };
        let is_name = starts_again || (has_other && !is_signed);
        if is_name {
            self.enrol_signer();
            self.prose.names.signed_at = self.ledger.account.answers;
            self.prose.pass_to(Some(Owner::person(name, Some(self.name), Naming::Line)));
        }
        is_name
    }
}
