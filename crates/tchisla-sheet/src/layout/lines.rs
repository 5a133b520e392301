//! Lines of text: tells answers from headings, names and prose.

use std::borrow::Cow;

use tchisla_expr::Target;
use tchisla_parse::Question;

use super::digits::StatedDigit;
use super::names::Names;
use super::puzzles::{Heading, answer_follows};
use super::signers::signer;
use super::{Owner, Reader};
use crate::answer::markup::{marked_answer, plain};
use crate::answer::wrappers::{is_space, tidy};
use crate::answer::{keeps_digit_rule, read_plain};
use crate::cell::{Below, Cell};
use crate::wording::correction::{is_correction, is_trying};
use crate::wording::label::{Kind, Label, is_feedback, label};
use crate::wording::line::{Item, items};
use crate::wording::person::{Speaker, signature};
use crate::wording::split::stated;
use crate::{Entry, Layout, Note, Place, Reason, read_answer};

/// What the lines so far leave to the next.
#[derive(Default)]
pub(super) struct Prose {
    /// Whom they last named.
    pub(super) owner: Option<Owner>,
    pub(super) names: Names,
    pub(super) heading: Option<Heading>,
    /// The puzzle last answered, and whether an answer to it kept the digit rule.
    pub(super) last: Option<(Question, bool)>,
    /// Whether numbers with a point, as in `7.`, have been targets.
    pub(super) has_dotted_targets: bool,
    pub(super) digit: StatedDigit,
    /// Whether the writer has been thinking aloud since the puzzle began.
    pub(super) is_trying: bool,
}

impl Prose {
    /// The start of a worksheet, whose title may name a puzzle or a digit.
    pub(super) fn under(title: &str, puzzle: Option<Label>) -> Self {
        Self {
            heading: puzzle.and_then(Heading::of),
            digit: StatedDigit::titled(title),
            ..Self::default()
        }
    }

    /// Someone else starts to write.
    pub(super) fn pass_to(&mut self, owner: Option<Owner>) {
        if self.owner != owner {
            (self.owner, self.last) = (owner, None);
            self.heading.iter_mut().for_each(|heading| heading.answers = 0);
        }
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
        if self.prose.names.is_signed_below == Some(true) && signer(text).is_some() {
            return self.prose.pass_to(None);
        }
        if self.take_attribution(text) || self.take_key_title(text, below) {
            return;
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
                None if items(text).iter().any(|item| self.take_digit(item)) => {}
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
        if self.take_digit(&item) {
            return;
        }
        if self.prose.is_trying && item.label.is_some() && !is_correction(item.text) {
            self.prose.is_trying = false;
        }
        self.prose.is_trying |= item.speaker == Some(Speaker::Host)
            || is_trying(item.said) && !is_correction(item.text);
        if self.prose.heading.is_some() && item.body.is_empty() && is_feedback(item.said) {
            (item.label, item.body) = (None, item.said);
        }
        if let Some(next) = self.worded_label(&item).or_else(|| self.moves_on(&item, line.below)) {
            (item.label, item.body) = (Some(next), "");
        } else if self.is_bare_answer(&item) || self.is_division(&item) {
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
            self.look_for_signer(Some(&item), line.below);
            let speaker = self.speaker_of(&item);
            let owner = self.quoted_by(&item).unwrap_or(speaker);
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

    fn answer(&mut self, item: &Item<'_>, owner: &Owner, line: &Line<'_, '_>) {
        let goes_on = item.label.is_none()
            && (item.body.starts_with(['=', '＝']) || item.body.starts_with("or "));
        let (question, body) = match self.which(item, goes_on) {
            Ok(found) => found,
            Err(cause) => {
                return self.give(Entry::flawed(None, item.text, cause), line.place.clone(), owner);
            }
        };
        let body = self.without_correction(body, &question, &line.place);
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
        // Working leads up to the writer's own answer.
        let is_step =
            |(end, _): (Label, _)| end.question.is_ok_and(|end| end.target != question.target);
        self.prose.is_trying |= is_free && stated(item.body).is_some_and(is_step);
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
}
