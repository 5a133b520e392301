//! Lines of text: which puzzle each answer is for.

use std::borrow::Cow;

use tchisla_expr::Target;
use tchisla_parse::Question;

use super::digits::instructed;
use super::lines::{Line, without_hashes};
use super::table::bad_label;
use super::{Owner, Reader};
use crate::answer::markup::plain;
use crate::answer::wrappers::{tidy, without_lead_in};
use crate::answer::{hits, keeps_digit_rule, read_plain};
use crate::cell::{Below, Cell, as_line};
use crate::wording::arithmetic::{has_digit, is_bare_number, is_one_digit};
use crate::wording::heading::{Role, asked, role};
use crate::wording::label::{Kind, Label};
use crate::wording::line::{Item, items};
use crate::wording::person::{is_generic, looks_like_name};
use crate::wording::split::stated;
use crate::wording::vocabulary::MAKE;
use crate::{Cause, Entry, Options, Reason};

/// How many lines may stand between a heading and its answer.
pub(super) const REACH: usize = 30;

/// A label that stands over its answers.
pub(super) struct Heading {
    pub(super) question: Question,
    kind: Kind,
    pub(super) answers: usize,
    /// Whether the next line is its answer, although it has no arithmetic.
    pub(super) takes_prose: bool,
    /// The speaker who set it.
    pub(super) setter: Option<Owner>,
    pub(super) last_answer: String,
}

impl Heading {
    pub(super) fn of(label: Label) -> Option<Self> {
        Some(Self {
            question: label.question.ok()?,
            kind: label.kind,
            answers: 0,
            takes_prose: false,
            setter: None,
            last_answer: String::new(),
        })
    }

    /// Whether a line's number only counts the answers under this heading.
    fn goes_on_with(&self, number: &Question, kind: Kind) -> bool {
        let is_next = number.target == Target::from_integer((self.answers + 1).into());
        self.kind == Kind::Certain
            && match kind {
                Kind::Listed => is_next,
                Kind::Counted => is_next || self.answers == 0,
                Kind::Certain | Kind::Bare => false,
            }
    }

    /// Whether `sum = end` is a try at this puzzle or a step towards it, not the next one's answer.
    fn is_aim_of(&self, sum: &str, end: &Label, has_speaker: bool, options: &Options) -> bool {
        let is_same = end.question.as_ref().is_ok_and(|end| end.target == self.question.target);
        let is_step = || {
            !read_plain(sum, false, &self.question, options)
                .iter()
                .any(|entry| keeps_digit_rule(entry, options))
        };
        let is_try = self.answers == 0 || has_speaker;
        is_same
            || (end.kind != Kind::Certain && self.kind == Kind::Certain && (is_try || is_step()))
    }
}

impl Reader<'_> {
    /// The label of a line such as `Make 10 in 2 ways`. One that asks for several puzzles at once
    /// ends the last heading.
    pub(super) fn worded_label(&mut self, item: &Item<'_>) -> Option<Label> {
        let (verb, rest) = item.said.split_once(' ')?;
        let asks = MAKE.has(verb) && rest.starts_with(|c: char| c.is_ascii_digit());
        (asks && item.label.is_none() && !item.has_answer()).then_some(())?;
        self.prose.heading = None;
        asked(item.said)
    }

    /// Under a heading, `44:4-4` is its answer, unless it is right only as `4-4` for 44.
    pub(super) fn is_division(&self, item: &Item<'_>) -> bool {
        let Some(heading) = self.prose.heading.as_ref().filter(|_| item.may_divide()) else {
            return false;
        };
        let own = item.label.as_ref().and_then(|label| label.question.as_ref().ok());
        hits(item.said, &heading.question, self.options)
            || own
                .is_none_or(|own| is_bare_number(item.body) || !hits(item.body, own, self.options))
    }

    /// Under its heading a bare number may be the answer, as `44` is for 44; else it is the next heading.
    pub(super) fn is_bare_answer(&self, item: &Item<'_>) -> bool {
        let Some(heading) = self
            .prose
            .heading
            .as_ref()
            .filter(|heading| heading.answers == 0 || item.speaker.is_some())
        else {
            return false;
        };
        let number = tidy(without_lead_in(item.said));
        let is_target =
            || number.parse().is_ok_and(|said: Question| said.target == heading.question.target);
        let is_announced = number.len() < tidy(item.said).len()
            && item.label.as_ref().is_none_or(|label| label.kind == Kind::Counted);
        is_bare_number(number) && (is_announced || (is_one_digit(number) && is_target()))
    }

    pub(super) fn heading(&mut self, label: Label, item: &Item<'_>, line: &Line<'_, '_>) {
        let is_asked = label.kind == Kind::Certain
            || !item.separator.is_empty() && label.kind != Kind::Counted;
        let is_followed = answer_follows(line.below);
        let has_arrived = (line.below)(0).is_some();
        if let Err(error) = &label.question {
            let owner = self.owner();
            return self.give(
                Entry::flawed(None, item.text, bad_label("target", item.said, error.clone())),
                line.place.clone(),
                &owner,
            );
        }
        // `Step 2` or a page's number does not end the answers to `Make 7`.
        let is_within = label.kind == Kind::Counted
            && self
                .prose
                .heading
                .as_ref()
                .is_some_and(|open| open.kind == Kind::Certain && open.answers == 0);
        if label.kind == Kind::Counted || (!is_asked && !is_followed) {
            self.ledger.skip(line.place.clone(), Reason::Prose, item.text);
            if is_within || (has_arrived && !is_followed) {
                return;
            }
        }
        let setter = self.chat_speaker(item);
        let heading = Heading::of(label).map(|heading| Heading { setter, ..heading });
        (self.prose.heading, self.prose.last) = (heading, None);
        let Some(heading) = self.prose.heading.as_mut().filter(|_| is_asked && !is_followed) else {
            return;
        };
        heading.takes_prose = item.speaker.is_none()
            && (line.below)(0).is_some_and(|next| is_excuse(&as_line(&next)));
        if !heading.takes_prose && (item.speaker.is_none() || !item.separator.is_empty()) {
            let blank = Entry { question: Some(heading.question.clone()), ..Entry::default() };
            let owner = self.speaker_of(item);
            self.give(blank, line.place.clone(), &owner);
        }
    }

    /// The puzzle that an item answers, and the text that answers it.
    pub(super) fn which<'t>(
        &mut self,
        item: &Item<'t>,
        goes_on: bool,
    ) -> Result<(Question, &'t str), Cause> {
        let body = item.body.strip_prefix("or ").unwrap_or(item.body);
        if let Some((last, _)) = self.prose.last.as_ref().filter(|_| goes_on) {
            return Ok((last.clone(), body.trim_start_matches(['=', '＝', ' '])));
        }
        let written = item.said.split([' ', '=']).next().unwrap_or_default();
        let read = |label: Label| match label.question {
            Ok(question) => Ok((question, label.kind)),
            Err(error) => Err(bad_label("target", written, error)),
        };
        let own = item.label.clone().map(read).transpose()?;
        let stated = stated(body).filter(|(_, before)| has_digit(before));
        let numbered = |question: Question| Cause::OnlyNumbered(question.target.to_string());
        if let Some(heading) = &mut self.prose.heading
            && match (&own, &stated) {
                (Some((number, kind)), _) => {
                    heading.goes_on_with(number, *kind) && !hits(body, number, self.options)
                }
                (None, Some((end, before))) => {
                    heading.is_aim_of(before, end, item.speaker.is_some(), self.options)
                }
                (None, None) => true,
            }
        {
            heading.answers += 1;
            body.clone_into(&mut heading.last_answer);
            let question = heading.question.clone();
            let is_doubtful = heading.kind == Kind::Counted && !hits(body, &question, self.options);
            return if is_doubtful { Err(numbered(question)) } else { Ok((question, body)) };
        }
        let found = match (own, stated) {
            // In `9: 4+4 = 8` the 8 is the writer's own working, but in `3) 4+4 = 8` it is the target.
            (Some((own, Kind::Certain)), _) => (own, body),
            (Some((own, Kind::Bare)), end)
                if end.as_ref().is_none_or(|(end, _)| end.kind != Kind::Certain) =>
            {
                (own, body)
            }
            (_, Some((end, before))) => (read(end)?.0, before),
            (Some((own, Kind::Counted)), None) if !hits(body, &own, self.options) => {
                return Err(numbered(own));
            }
            (Some((own, kind)), None) => {
                self.prose.has_dotted_targets |= kind == Kind::Listed;
                (own, body)
            }
            (None, None) => return Err(Cause::NoTarget),
        };
        // In a chat, others may still answer the question that was put.
        self.prose.heading.take_if(|_| item.speaker.is_none());
        Ok(found)
    }
}

/// Whether the next answer has no label of its own, and so is for the heading above it.
pub(super) fn answer_follows(below: Below<'_, '_>) -> bool {
    let tells = |row: Cow<'_, [Cell]>| {
        let text = as_line(&row);
        let (text, may_be_comment) = without_hashes(&text);
        let plain = plain(text);
        let item = items(&plain.text).into_iter().next()?;
        match item.label.as_ref().map(|label| label.kind) {
            _ if item.may_divide() => Some(true),
            _ if instructed(&item).is_some() => None,
            Some(Kind::Counted) if !item.has_answer() => None,
            // A list that starts at 1 may be of several answers.
            Some(Kind::Listed | Kind::Counted) => {
                Some(item.has_answer() && item.label?.question.ok() == "1".parse().ok())
            }
            Some(_) => Some(false),
            None => (item.has_answer() && !may_be_comment).then_some(true),
        }
    };
    (0..REACH).map_while(below).find_map(tells).unwrap_or(false)
}

/// Whether a line that follows a puzzle's label is a reply such as `no idea`, not a title or a name.
fn is_excuse(text: &str) -> bool {
    if let Some((lead, reply)) = text.split_once(':') {
        return !reply.trim().is_empty()
            && !has_digit(text)
            && matches!(role(lead), Role::Answer(_));
    }
    let is_title =
        text.starts_with(char::is_uppercase) && (is_generic(text) || looks_like_name(text));
    text.starts_with(char::is_alphabetic) && !has_digit(text) && !is_title
}
