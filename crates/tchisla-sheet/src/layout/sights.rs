//! What the lines ahead show of names and answers.

use tchisla_parse::Question;

use super::lines::without_hashes;
use crate::answer::markup::plain;
use crate::cell::{Below, as_line};
use crate::wording::arithmetic::holds_arithmetic;
use crate::wording::heading::{Role, role};
use crate::wording::line::items;
use crate::wording::mention::credited;
use crate::wording::person::{is_group, looks_like_name};

/// How many lines ahead a second name is looked for.
const REACH: usize = 3000;

/// A line ahead, as far as names go.
#[derive(PartialEq)]
pub(super) enum Sight {
    Name,
    /// `Group 1`, which is a name unless it stands under one.
    Group,
    Answer(Option<Question>),
}

pub(super) fn sights(below: Below<'_, '_>) -> impl Iterator<Item = Sight> {
    lines_ahead(below).filter_map(|line| sight(&line))
}

pub(super) fn lines_ahead(below: Below<'_, '_>) -> impl Iterator<Item = String> {
    (0..REACH).map_while(below).map(|row| as_line(&row))
}

pub(super) fn sight(line: &str) -> Option<Sight> {
    let (text, may_be_comment) = without_hashes(line);
    let plain = plain(text);
    let item = items(&plain.text).into_iter().next()?;
    if !may_be_comment && item.speaker.is_none() && (item.has_answer() || holds_arithmetic(text)) {
        Some(Sight::Answer(item.label.and_then(|label| label.question.ok())))
    } else if is_group(item.text) {
        Some(Sight::Group)
    } else {
        let is_named = || bare_name(item.text).or_else(|| credited(item.text)).is_some();
        (item.speaker.is_some() || is_named()).then_some(Sight::Name)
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
