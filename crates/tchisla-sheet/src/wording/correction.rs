//! A teacher's corrections, and what tells them from a writer's own second thoughts.

use super::arithmetic::holds_arithmetic;
use super::heading::is_solution;
use super::pieces::offset_in;
use super::vocabulary::{MARKING, Words, words};

static TRYING: Words = Words::new(
    "try tried trying attempt let hmm wait oops actually fails gives so but i that sorry",
);
/// The most words in the lead of a correction, and the most that are searched for one.
const LEAD_WORDS: usize = 2;
const MAX_WORDS: usize = 200;

/// Whether someone is thinking aloud, so that a correction will be their own.
pub(crate) fn is_trying(text: &str) -> bool {
    words(text).any(|word| TRYING.has(word))
}

/// Whether a text opens with `Correct answer`, `Should be` or the like.
pub(crate) fn is_correction(text: &str) -> bool {
    static LEADS: Words = Words::new("teacher feedback should");
    let mut leading = words(text).take(LEAD_WORDS).peekable();
    leading.peek().is_some_and(|first| offset_in(text, first) == 0)
        && leading.any(|last| {
            let lead = &text[..offset_in(text, last) + last.len()];
            LEADS.has(lead) || is_solution(lead)
        })
}

/// Parts an answer from the correction that follows it, as in `4+4 - wrong, should be 4*4`.
pub(crate) fn split_correction(text: &str) -> Option<(&str, &str)> {
    let mut starts = words(text).take(MAX_WORDS).map(|word| offset_in(text, word));
    let (before, correction) = text.split_at(starts.find(|&at| is_correction(&text[at..]))?);
    let is_joint = |c: char| c.is_whitespace() || "-–—,.;(".contains(c);
    let mut own = before.trim_end_matches(is_joint);
    while let Some(rest) =
        words(own).next_back().filter(|it| MARKING.has(it)).and_then(|it| own.strip_suffix(it))
    {
        own = rest.trim_end_matches(is_joint);
    }
    let correction =
        correction.strip_suffix(')').filter(|_| before.ends_with('(')).unwrap_or(correction);
    (holds_arithmetic(own) && holds_arithmetic(correction) && !is_trying(own))
        .then_some((own, correction))
}
