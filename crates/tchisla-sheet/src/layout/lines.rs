//! Lines of text: which puzzle each answer is for.

use std::borrow::Cow;

use tchisla_expr::Target;
use tchisla_parse::Question;

use super::names::Names;
use super::table::bad_label;
use super::{Owner, Reader};
use crate::answer::markup::{marked_answer, plain};
use crate::answer::wrappers::{is_space, tidy, without_lead_in};
use crate::answer::{hits, keeps_digit_rule, read_plain};
use crate::cell::{Below, Cell, as_line};
use crate::wording::arithmetic::{has_digit, is_bare_number, is_one_digit};
use crate::wording::heading::{Role, role};
use crate::wording::label::{Kind, Label, label};
use crate::wording::line::{Item, items};
use crate::wording::person::{is_generic, looks_like_name, signature};
use crate::wording::split::stated;
use crate::{Cause, Entry, Layout, Note, Place, Reason, read_answer};

/// How many lines may stand between a heading and its answer.
const REACH: usize = 30;

/// What the lines so far leave to the next.
#[derive(Default)]
pub(super) struct Prose {
    /// Whom they last named.
    pub(super) owner: Option<Owner>,
    pub(super) names: Names,
    heading: Option<Heading>,
    /// The puzzle last answered, and whether an answer to it kept the digit rule.
    last: Option<(Question, bool)>,
    /// Whether numbers with a point, as in `7.`, have been targets.
    has_dotted_targets: bool,
}

/// A label that stands over its answers.
struct Heading {
    question: Question,
    kind: Kind,
    answers: usize,
    /// Whether the next line is its answer, although it has no arithmetic.
    takes_prose: bool,
}

impl Prose {
    pub(super) fn under(label: Option<Label>) -> Self {
        Self { heading: label.and_then(Heading::of), ..Self::default() }
    }

    /// Someone else starts to write.
    pub(super) fn pass_to(&mut self, owner: Option<Owner>) {
        if self.owner != owner {
            (self.owner, self.last) = (owner, None);
            self.heading.iter_mut().for_each(|heading| heading.answers = 0);
        }
    }
}

impl Heading {
    fn of(label: Label) -> Option<Self> {
        Some(Self {
            question: label.question.ok()?,
            kind: label.kind,
            answers: 0,
            takes_prose: false,
        })
    }
}

/// A line on its way through the reader.
pub(super) struct Line<'a, 'b> {
    pub(super) place: Place,
    pub(super) below: Below<'a, 'b>,
    is_tex: bool,
    /// What it marks as its final answer.
    marked: Option<&'a str>,
}

/// The text of a Markdown heading, and whether it might be a comment instead.
pub(super) fn without_hashes(text: &str) -> (&str, bool) {
    let rest = text.trim_start_matches('#');
    match text.len() - rest.len() {
        0 => (text, text.starts_with("//")),
        1 if rest.starts_with(|c: char| c.is_ascii_digit()) => (text, false),
        hashes => (rest.trim(), hashes == 1),
    }
}

impl Reader<'_> {
    /// A text of one line or more, outside any table.
    pub(super) fn lines(&mut self, place: Place, text: &str, below: Below<'_, '_>) {
        if self.is_key() {
            return;
        }
        if !text.contains(['\n', '\r']) {
            return self.one_line(place, text, below);
        }
        let lines: Vec<[Cell; 1]> =
            text.split(['\n', '\r']).map(|line| [Cell::from(line)]).collect();
        for (index, [line]) in lines.iter().enumerate() {
            let rest = &lines[index + 1..];
            let below = |distance: usize| match rest.get(distance) {
                Some(line) => Some(Cow::Borrowed(&line[..])),
                None => Some(Cow::Owned(below(distance - rest.len())?.into_owned())),
            };
            self.one_line(place.clone(), &line.text, &below);
        }
    }

    /// A cell whose text must say which puzzles it answers.
    pub(super) fn lines_of(&mut self, owner: Owner, place: Place, text: &str) {
        let before = self.prose.owner.clone();
        self.prose.pass_to(Some(owner));
        self.lines(place, text, &|_| None);
        self.prose.owner = before;
    }

    fn one_line(&mut self, place: Place, written: &str, below: Below<'_, '_>) {
        let written = written.trim_matches(is_space);
        if written.is_empty() {
            return;
        }
        let (text, may_be_comment) = without_hashes(written);
        let plain = plain(text);
        let line = Line { place, below, is_tex: plain.is_tex, marked: marked_answer(text) };
        let mut text = plain.text.trim();
        if text.is_empty() && !may_be_comment {
            return self.ledger.skip(line.place, Reason::Prose, written);
        }
        if let Some(signature) = signature(text) {
            self.sign(&signature, &line);
            text = if may_be_comment { "" } else { signature.rest };
            if text.is_empty() {
                return;
            }
        }
        if may_be_comment {
            match label(text).filter(|label| label.kind != Kind::Counted && answer_follows(below)) {
                Some(label) => self.prose.heading = Heading::of(label),
                None if self.take_name(text, &line) => {}
                None => self.ledger.skip(line.place, Reason::Comment, written),
            }
            return;
        }
        let items = items(text);
        let line = Line { marked: line.marked.filter(|_| items.len() == 1), ..line };
        for item in items {
            self.item(item, &line);
        }
    }

    fn item(&mut self, mut item: Item<'_>, line: &Line<'_, '_>) {
        if self.is_bare_answer(&item) {
            (item.label, item.body) = (None, item.said);
        }
        // `Make 7: show your working` is a heading if an answer stands under it.
        let is_advice =
            || !item.body.is_empty() && !item.has_answer() && answer_follows(line.below);
        if item.label.as_ref().is_some_and(|label| label.kind == Kind::Certain)
            && !item.separator.contains('=')
            && is_advice()
        {
            item.body = "";
        }
        let takes_prose = self
            .prose
            .heading
            .as_mut()
            .is_some_and(|heading| std::mem::take(&mut heading.takes_prose));
        let is_title = item.separator.trim() == "." && !self.prose.has_dotted_targets;
        let is_answer = match &item.label {
            Some(label) if label.kind == Kind::Counted || is_title => item.has_answer(),
            Some(_) => !item.body.is_empty() && !self.is_blank_line(&item),
            None => item.has_answer() || takes_prose,
        };
        if is_answer {
            let owner = self.speaker_of(&item);
            return self.answer(&item, &owner, line);
        }
        let is_named = self.hear(&item, line);
        match item.label.clone().filter(|_| self.is_blank_line(&item)) {
            Some(label) => self.heading(label, &item, line),
            None if is_named && (item.body.is_empty() || item.speaker.is_none()) => {}
            None => self.ledger.skip(line.place.clone(), Reason::Prose, item.text),
        }
    }

    fn is_blank_line(&self, item: &Item<'_>) -> bool {
        tidy(item.body).chars().all(|c| is_space(c) || "_.…".contains(c))
            && !item.body.contains('?')
    }

    /// Under its heading a bare number may be the answer, as `44` is for 44; else it is the next heading.
    fn is_bare_answer(&self, item: &Item<'_>) -> bool {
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

    fn heading(&mut self, label: Label, item: &Item<'_>, line: &Line<'_, '_>) {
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
        (self.prose.heading, self.prose.last) = (Heading::of(label), None);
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

    fn answer(&mut self, item: &Item<'_>, owner: &Owner, line: &Line<'_, '_>) {
        let goes_on = item.label.is_none()
            && (item.body.starts_with(['=', '＝']) || item.body.starts_with("or "));
        let (question, body) = match self.which(item, goes_on) {
            Ok(found) => found,
            Err(cause) => {
                return self.give(Entry::flawed(None, item.text, cause), line.place.clone(), owner);
            }
        };
        let mut entries = read_plain(body, line.is_tex, &question, self.options);
        let keeps_rule =
            |entries: &[Entry]| entries.iter().any(|entry| keeps_digit_rule(entry, self.options));
        if let Some(marked) = line.marked.filter(|_| !keeps_rule(&entries)) {
            entries = read_answer(marked, &question, self.options);
        }
        // Only what may follow an answer needs to know whether that kept the rule.
        let is_free =
            item.label.is_none() && item.speaker.is_none() && !item.body.starts_with("or ");
        let was_kept =
            self.prose.last.as_ref().is_some_and(|(last, kept)| *last == question && *kept);
        let may_go_on = item.label.is_none()
            || (line.below)(0).is_none_or(|next| {
                next.first().is_some_and(|cell| cell.text.starts_with(['=', '＝']))
            });
        let is_kept = may_go_on && keeps_rule(&entries);
        if is_free && was_kept && !is_kept && item.body.contains(['=', '＝']) {
            return self.ledger.skip(line.place.clone(), Reason::Working, item.text);
        }
        // In `-8#4 - 4-4` the lone dash may have been meant as a sign.
        if item.follows_dash()
            && question.target < Target::default()
            && !body.starts_with(['-', '−', '–'])
        {
            entries.iter_mut().for_each(|entry| entry.notes.push(Note::DashIsSeparator));
        }
        self.prose.names.first_question.get_or_insert_with(|| question.clone());
        self.prose.last = Some((question, is_kept || was_kept));
        self.ledger.count(Layout::Lines, entries.iter().filter(|entry| !entry.is_blank()).count());
        for entry in entries {
            self.give(entry, line.place.clone(), owner);
        }
    }

    /// The puzzle that an item answers, and the text that answers it.
    fn which<'t>(&mut self, item: &Item<'t>, goes_on: bool) -> Result<(Question, &'t str), Cause> {
        let question = |label: Label| {
            label.question.map_err(|error| {
                bad_label("target", item.said.split([' ', '=']).next().unwrap_or_default(), error)
            })
        };
        let body = item.body.strip_prefix("or ").unwrap_or(item.body);
        let stated = stated(body).filter(|(_, before)| has_digit(before));
        let is_number_list = item
            .label
            .as_ref()
            .is_some_and(|label| matches!(label.kind, Kind::Listed | Kind::Counted));
        let own = item.label.clone().map(question).transpose()?;
        let hits_own = || own.as_ref().is_some_and(|own| hits(body, own, self.options));
        let is_under_heading =
            self.prose.heading.as_ref().is_some_and(|heading| match (&own, &stated) {
                (Some(own), _) => {
                    let counts_on =
                        own.target == Target::from_integer((heading.answers + 1).into());
                    let is_counted =
                        item.label.as_ref().is_some_and(|label| label.kind == Kind::Counted);
                    is_number_list
                        && heading.kind == Kind::Certain
                        && (counts_on || is_counted && heading.answers == 0)
                        && !hits_own()
                }
                (None, Some((end, before)))
                    if end
                        .question
                        .as_ref()
                        .is_ok_and(|end| end.target != heading.question.target) =>
                {
                    // It is the next puzzle's answer, unless it is a miss at the heading's or a step towards it.
                    let is_step = || {
                        !read_plain(before, false, &heading.question, self.options)
                            .iter()
                            .any(|entry| keeps_digit_rule(entry, self.options))
                    };
                    end.kind != Kind::Certain
                        && heading.kind == Kind::Certain
                        && (heading.answers == 0 || item.speaker.is_some() || is_step())
                }
                (None, _) => true,
            });
        let numbered = |question: Question| Cause::OnlyNumbered(question.target.to_string());
        if let Some((last, _)) = self.prose.last.as_ref().filter(|_| goes_on) {
            return Ok((last.clone(), body.trim_start_matches(['=', '＝', ' '])));
        }
        if let Some(heading) = self.prose.heading.as_mut().filter(|_| is_under_heading) {
            heading.answers += 1;
            let question = heading.question.clone();
            let is_doubtful = heading.kind == Kind::Counted && !hits(body, &question, self.options);
            return if is_doubtful { Err(numbered(question)) } else { Ok((question, body)) };
        }
        let kind = item.label.as_ref().map(|label| label.kind);
        let found = match (own.clone(), stated) {
            (Some(own), Some((end, _)))
                if !is_number_list
                    && (end.kind != Kind::Certain || kind == Some(Kind::Certain)) =>
            {
                (own, body)
            }
            (_, Some((end, before))) => (question(end)?, before),
            (Some(own), None) if kind == Some(Kind::Counted) && !hits_own() => {
                return Err(numbered(own));
            }
            (Some(own), None) => {
                self.prose.has_dotted_targets |= kind == Some(Kind::Listed);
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
fn answer_follows(below: Below<'_, '_>) -> bool {
    let tells = |row: Cow<'_, [Cell]>| {
        let text = as_line(&row);
        let (text, may_be_comment) = without_hashes(&text);
        let plain = plain(text);
        let item = items(&plain.text).into_iter().next()?;
        match item.label.as_ref().map(|label| label.kind) {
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
    let is_title = is_generic(text) && text.starts_with(char::is_uppercase);
    text.starts_with(char::is_alphabetic)
        && !has_digit(text)
        && !is_title
        && !(looks_like_name(text) && text.starts_with(char::is_uppercase))
}
