//! Names within a sentence, such as `Here's what Ada got`.

use super::arithmetic::has_digit;
use super::person::looks_like_name;
use super::pieces::offset_in;
use super::vocabulary::{DID, PRESENTING, Words, words};

const MAX_SENTENCE: usize = 200;

static PRONOUNS: Words = Words::new("i we he she they who someone everyone nobody");

/// Someone whom a sentence names.
pub(crate) struct Mention<'a> {
    pub(crate) name: &'a str,
    /// Whether the sentence says only that what follows is their work.
    pub(crate) is_credit: bool,
    /// Whether the name opens the sentence, so that its capital proves nothing.
    pub(crate) is_first: bool,
}

pub(crate) fn mention(sentence: &str) -> Option<Mention<'_>> {
    if sentence.len() > MAX_SENTENCE {
        return None;
    }
    let start = |word: &str| offset_in(sentence, word);
    let is_name = |text: &str| looks_like_name(text) && !words(text).all(|word| PRONOUNS.has(word));
    let mut telling = words(sentence).filter(|word| !PRESENTING.has(word) && !DID.has(word));
    let first = telling.next()?;
    let last = telling.next_back().unwrap_or(first);
    let (before, rest) = sentence.split_at(start(first));
    let (name, after) = rest.split_at(start(last) + last.len() - before.len());
    let is_doer = after.starts_with("'s")
        || after.starts_with("’s")
        || words(after).next().is_some_and(|word| DID.has(word));
    let is_proper = name.starts_with(char::is_uppercase) || before.ends_with("what ");
    if is_doer && is_proper && is_name(name) {
        return Some(Mention { name, is_credit: true, is_first: words(before).next().is_none() });
    }
    let is_within = |word: &&str| {
        let before = sentence[..start(word)].trim_end();
        before.ends_with(|c: char| c.is_alphabetic() || c == ',') && !has_digit(before)
    };
    let name = words(sentence)
        .filter(is_within)
        .find(|word| word.starts_with(char::is_uppercase) && is_name(word))?;
    Some(Mention { name, is_credit: false, is_first: false })
}

/// The name to which a sentence plainly credits what follows.
pub(crate) fn credited(sentence: &str) -> Option<&str> {
    mention(sentence).filter(|found| found.is_credit && !found.is_first).map(|found| found.name)
}
