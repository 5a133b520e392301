//! Lines of text: whose each answer is.

use std::sync::Arc;

use tchisla_parse::Question;

use super::lines::{Line, without_hashes};
use super::naming::named;
use super::{Owner, Reader};
use crate::answer::markup::plain;
use crate::cell::{Below, as_line};
use crate::wording::arithmetic::holds_arithmetic;
use crate::wording::heading::{Role, role};
use crate::wording::line::{Item, items};
use crate::wording::mention::{credited, mention};
use crate::wording::person::{Signature, Speaker, is_generic, is_group, looks_like_name};
use crate::wording::vocabulary::{NAMES_IN_CHATS, words};
use crate::{Naming, Who};

/// How many lines ahead a second name is looked for.
const REACH: usize = 3000;

/// What the lines so far have shown of who writes them.
#[derive(Default)]
pub(super) struct Names {
    /// The first name, last name and id of the `Name:` lines above.
    fields: [Option<Arc<str>>; 3],
    /// How many answers the file had when they were written.
    signed_at: usize,
    /// Whether a blank `Name:` was the last line, so that the name may follow.
    is_name_due: bool,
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

/// A line ahead, as far as names go.
#[derive(PartialEq)]
pub(super) enum Sight {
    Name,
    /// `Group 1`, which is a name unless it stands under one.
    Group,
    Answer(Option<Question>),
    Other,
}

fn sights(below: Below<'_, '_>) -> impl Iterator<Item = Sight> {
    lines_ahead(below).map(|line| sight(&line))
}

pub(super) fn lines_ahead(below: Below<'_, '_>) -> impl Iterator<Item = String> {
    (0..REACH).map_while(below).map(|row| as_line(&row))
}

pub(super) fn sight(line: &str) -> Sight {
    let (text, may_be_comment) = without_hashes(line);
    let plain = plain(text);
    match items(&plain.text).into_iter().next() {
        Some(item)
            if !may_be_comment
                && item.speaker.is_none()
                && (item.has_answer() || holds_arithmetic(text)) =>
        {
            Sight::Answer(item.label.and_then(|label| label.question.ok()))
        }
        Some(item) if is_group(item.text) => Sight::Group,
        Some(item) if item.speaker.is_some() || bare_name(item.text).is_some() => Sight::Name,
        Some(item) if credited(item.text).is_some() => Sight::Name,
        _ => Sight::Other,
    }
}

/// `Ada`, `Ada's answers`, `Answers from Ada`, `--- Ada ---`.
pub(super) fn bare_name(text: &str) -> Option<&str> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "-=*_:[]".contains(c));
    let owner = ["'s ", "’s "].iter().find_map(|mark| text.split_once(mark));
    let source = || {
        [" from ", " by "]
            .iter()
            .find_map(|mark| text.split_once(mark))
            .map(|(what, name)| (name, what))
    };
    let is_work = |what: &str| matches!(role(what), Role::Answer(_));
    let text =
        owner.or_else(source).filter(|(_, what)| is_work(what)).map_or(text, |(name, _)| name);
    (looks_like_name(text) || is_group(text)).then_some(text)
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
        match sights(line.below).find(|sight| *sight != Sight::Other) {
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
    fn take_guess(&mut self, name: &str, line: &Line<'_, '_>) -> bool {
        // Just under someone's name stands their group or a title.
        let names = &self.prose.names;
        let is_under_name =
            names.signed_at == self.ledger.account.answers && self.prose.owner.is_some();
        if is_under_name
            && (is_group(name) || names.fields[0].as_ref().is_some_and(|it| !it.is_empty()))
        {
            return false;
        }
        let mut ahead = sights(line.below).filter(|sight| *sight != Sight::Other).peekable();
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
        if is_generic(name)
            && !starts_again
            && sights(line.below)
                .filter(|it| matches!(it, Sight::Answer(own) if *own == next))
                .nth(1)
                .is_none()
        {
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
