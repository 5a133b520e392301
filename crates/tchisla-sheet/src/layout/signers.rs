//! Lines of text in which each name stands beneath its answers.

use super::sights::{Sight, bare_name, lines_ahead, sight};
use super::{Owner, Reader};
use crate::Naming;
use crate::answer::markup::plain;
use crate::cell::{Below, as_line};
use crate::wording::line::Item;
use crate::wording::person::signature;

/// How many lines may stand between an answer and its name.
const REACH: usize = 300;

const DASHES: [char; 4] = ['-', '–', '—', '~'];

/// The name in a line that is only that: `Ada`, `- Ada`, `Name: Ada`.
pub(super) fn signer(line: &str) -> Option<&str> {
    match signature(line) {
        Some(signed) => signed.name.filter(|name| !name.is_empty() && signed.rest.is_empty()),
        None => {
            let name = line.trim_start_matches(DASHES);
            bare_name(
                ["From ", "from ", "By ", "by "]
                    .iter()
                    .find_map(|it| name.strip_prefix(it))
                    .unwrap_or(name),
            )
        }
    }
}

/// The next name, and its distance.
pub(super) fn next_signer(below: Below<'_, '_>) -> Option<(usize, String)> {
    let mut lines = lines_ahead(below).take(REACH).enumerate();
    lines.find_map(|(at, line)| Some((at, signer(plain(&line).text.trim())?.into())))
}

/// Whether names sign what stands above them, given the first answer, which has none above it. Names
/// above answers look much the same where the first writer gives none and the last has no answers. So
/// a dash or a blank line must join the first name to what is above it, unless nothing at all
/// introduces the first answers.
fn are_signed_below(first: Option<&Item<'_>>, is_introduced: bool, below: Below<'_, '_>) -> bool {
    let Some((at, _)) = next_signer(below) else { return false };
    let after = |distance| below(at + 1 + distance);
    let text = |at| below(at).map(|row| as_line(&row));
    let is_blank = |at| text(at).is_some_and(|text| text.trim().is_empty());
    let gaps = [at.checked_sub(1).is_some_and(is_blank), is_blank(at + 1)];
    let is_dashed =
        text(at).is_some_and(|text| text.starts_with(DASHES) && !text.ends_with(DASHES));
    if gaps == [true, false] || next_signer(&after).is_none() {
        return false;
    }
    let first = match first {
        Some(item) => Some(Sight::Answer(item.label.clone().and_then(|it| it.question.ok()))),
        None => sights(below).next().filter(|sight| *sight != Sight::Name),
    };
    let seen: Vec<Sight> = sights(&after).collect();
    let (is_last, starts_again) =
        (seen.last() == Some(&Sight::Name), seen.first() == first.as_ref());
    let are_many = seen.iter().filter(|sight| **sight == Sight::Name).count() > 1;
    first.is_some()
        && match gaps {
            _ if is_dashed => is_last || starts_again,
            [false, true] => starts_again || is_last && are_many,
            _ => is_last && starts_again && !is_introduced,
        }
}

/// The names and answers ahead.
fn sights(below: Below<'_, '_>) -> impl Iterator<Item = Sight> {
    let sight = |line: String| match signer(plain(&line).text.trim()) {
        Some(_) => Some(Sight::Name),
        None => sight(&line),
    };
    lines_ahead(below).filter_map(sight)
}

impl Reader<'_> {
    /// Gives answers that are nobody's yet to the name beneath them, if that is the file's way. They
    /// begin with `first`, or else are in a table below.
    pub(crate) fn look_for_signer(&mut self, first: Option<&Item<'_>>, below: Below<'_, '_>) {
        if first.is_some_and(|item| item.speaker.is_some()) || self.prose.owner.is_some() {
            return;
        }
        let is_introduced = self.ledger.account.skipped_count > 0;
        let is_signed_below = &mut self.prose.names.is_signed_below;
        if *is_signed_below.get_or_insert_with(|| are_signed_below(first, is_introduced, below))
            && let Some((_, name)) = next_signer(below)
        {
            self.prose.pass_to(Some(Owner::person(&name, Some(self.name), Naming::Signature)));
        }
    }
}
