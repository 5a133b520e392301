//! Lines of text in which each name stands beneath its answers.

use super::lines::Line;
use super::names::{Sight, bare_name, lines_ahead, sight};
use super::{Owner, Reader};
use crate::Naming;
use crate::answer::markup::plain;
use crate::cell::{Below, as_line};
use crate::wording::line::Item;
use crate::wording::person::signature;

/// How many lines may stand between an answer and its name.
const REACH: usize = 300;

/// The name in a line that is only that: `Ada`, `- Ada`, `Name: Ada`.
pub(super) fn signer(line: &str) -> Option<&str> {
    match signature(line) {
        Some(signed) => signed.name.filter(|name| !name.is_empty() && signed.rest.is_empty()),
        None => bare_name(line.trim_start_matches(['–', '—', '~'])),
    }
}

/// The next name, and its distance.
fn next_signer(below: Below<'_, '_>) -> Option<(usize, String)> {
    let mut lines = lines_ahead(below).take(REACH).enumerate();
    lines.find_map(|(at, line)| Some((at, signer(plain(&line).text.trim())?.into())))
}

/// Whether names sign what stands above them, given the first answer, which has none above it. So
/// they do if the puzzles start again after the first name, and a name comes last or the first is
/// set off from what follows.
fn are_signed_below(first: &Item<'_>, below: Below<'_, '_>) -> bool {
    let Some((at, _)) = next_signer(below) else { return false };
    let after = |distance| below(at + 1 + distance);
    let sight = |line: String| match signer(plain(&line).text.trim()) {
        Some(_) => Sight::Name,
        None => sight(&line),
    };
    let seen: Vec<Sight> =
        lines_ahead(&after).map(sight).filter(|it| *it != Sight::Other).collect();
    let own = first.label.clone().and_then(|label| label.question.ok());
    let is_blank = |at| below(at).is_some_and(|row| as_line(&row).trim().is_empty());
    let is_set_off = is_blank(at + 1) && !at.checked_sub(1).is_some_and(is_blank);
    let is_shared_out = || seen.iter().filter(|sight| **sight == Sight::Name).nth(1).is_some();
    next_signer(&after).is_some()
        && (seen.first() == Some(&Sight::Answer(own)) || is_shared_out())
        && (seen.last() == Some(&Sight::Name) || is_set_off)
}

impl Reader<'_> {
    /// Gives an answer that is nobody's yet to the name beneath it, if that is the file's way.
    pub(super) fn look_for_signer(&mut self, item: &Item<'_>, line: &Line<'_, '_>) {
        if item.speaker.is_some() || self.prose.owner.is_some() {
            return;
        }
        let is_signed_below = &mut self.prose.names.is_signed_below;
        if *is_signed_below.get_or_insert_with(|| are_signed_below(item, line.below))
            && let Some((_, name)) = next_signer(line.below)
        {
            self.prose.pass_to(Some(Owner::person(&name, Some(self.name), Naming::Signature)));
        }
    }
}
