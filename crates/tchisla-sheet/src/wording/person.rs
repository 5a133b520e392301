//! Names: of a chat's speakers, on `Name:` lines, and standing alone.

use super::arithmetic::{has_digit, holds_arithmetic, is_bare_number, is_operation};
use super::heading::{Role, TEAM, role};
use super::label::{is_label_word, label};
use super::mention::credited;
use super::time::around_stamp;
use super::vocabulary::{
    ASIDES, COMMON, DAYS, EXAMPLES, GROUPS, HOSTS, NEVER_IN_NAMES, PARTICLES, words,
};

const MAX_NAME_WORDS: usize = 5;
const MAX_NAME: usize = 100;
const MAX_FIELDS: usize = 8;

/// Who says a line of a chat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speaker<'a> {
    /// A name before a colon.
    Named(&'a str),
    /// A name beside a time, which is surely a chat's.
    Stamped(&'a str),
    /// A chat bot or its user.
    Host,
    /// A teacher, an example, or a name after an answer. It holds for its own line only.
    Aside(&'a str),
}

/// Whether a text has only words that any sheet might have, as `Sheet1` and `My answers` do.
pub(crate) fn is_generic(text: &str) -> bool {
    is_no_name(text)
        || words(text).all(|word| word.len() == 1 || DAYS.has(word) || COMMON.has(word))
}

fn is_no_name(text: &str) -> bool {
    // An initial may be a name, but `Q` and `A` are a question and its answer.
    let is_letter = |word: &str| {
        word.len() == 1 && (word.starts_with(char::is_lowercase) || "QA".contains(word))
    };
    words(text).any(|word| NEVER_IN_NAMES.has(word))
        || words(text).all(|word| is_letter(word) || COMMON.has(word) || is_operation(word))
}

/// Whether a text could name someone where a name is expected: `ada_99`, `Student 3`, `gpt-4o`.
pub(crate) fn may_be_name(text: &str) -> bool {
    text.len() <= MAX_NAME
        && text.split_whitespace().count() <= MAX_NAME_WORDS
        && !text.contains(['=', '+', '*', '^', '√', '!', '?', ':', '{', '"', '\\'])
        && !is_no_name(text)
        && !holds_arithmetic(text)
        && label(text).is_none()
}

/// Whether a text that stands alone is written as a name is.
pub(crate) fn looks_like_name(text: &str) -> bool {
    is_one_name(text) || is_team(text)
}

/// Whether a title is that of a numbered group, as `Table 3` is.
pub(crate) fn is_group(title: &str) -> bool {
    let is_numbered_group = |(word, number)| GROUPS.has(word) && is_bare_number(number);
    title.split_once(' ').is_some_and(is_numbered_group)
}

/// `Ada and Ben`, or `Ada, Ben and Cy`.
fn is_team(text: &str) -> bool {
    let is_member = |name: &str| !name.starts_with(char::is_lowercase) && is_one_name(name);
    text.len() <= MAX_NAME
        && text.split_once(" and ").is_some_and(|(others, last)| {
            others.trim_end_matches(',').split(", ").chain([last]).all(is_member)
        })
}

fn is_one_name(text: &str) -> bool {
    let is_capitalised = |word: &str| !word.starts_with(char::is_lowercase) || PARTICLES.has(word);
    text.starts_with(char::is_alphabetic)
        && (!text.contains(' ') || text.split_whitespace().all(is_capitalised))
        && !text.ends_with(',')
        && !is_generic(text)
        && may_be_name(text)
}

/// Takes the time and the speaker off a line of a chat.
pub(crate) fn split_speaker(line: &str) -> (Option<Speaker<'_>>, &str) {
    match around_stamp(line) {
        Some(("", after)) => match before_colon(after) {
            // Zoom writes `From Ada to Everyone:`, and WhatsApp may give a telephone number.
            Some((name, rest))
                if label(name).is_none() && (name.starts_with('+') || !holds_arithmetic(name)) =>
            {
                let name = name
                    .strip_prefix("From ")
                    .map_or(name, |name| name.split(" to ").next().unwrap_or(name));
                (Some(speaker(name.trim()).unwrap_or(Speaker::Stamped(name.trim()))), rest)
            }
            _ if looks_like_name(after) => (Some(Speaker::Stamped(after)), ""),
            _ => (None, after),
        },
        Some((name, after))
            if name.starts_with(char::is_alphabetic)
                && may_be_name(name)
                && !name.starts_with("On ") =>
        {
            (Some(Speaker::Stamped(name.trim_end_matches(','))), after)
        }
        _ if line.starts_with(|c: char| c.is_ascii_digit()) => (None, line),
        _ => {
            let is_name = |name: &str| {
                name.starts_with(|c: char| c.is_alphabetic() || c == '@')
                    && (may_be_name(name) || is_team(name))
            };
            let named = |(name, rest)| {
                Some((speaker(name).or(is_name(name).then_some(Speaker::Named(name)))?, rest))
            };
            let before_dash = || {
                let (name, rest) =
                    [" - ", " – ", " — ", "\t"].iter().find_map(|dash| line.split_once(dash))?;
                (looks_like_name(name) && holds_arithmetic(rest))
                    .then_some((name.trim(), rest.trim()))
            };
            let in_sentence = || {
                let (lead, rest) = before_colon(line).filter(|(_, rest)| holds_arithmetic(rest))?;
                Some((Speaker::Named(if is_group(lead) { lead } else { credited(lead)? }), rest))
            };
            let found = before_colon(line)
                .and_then(named)
                .or_else(in_sentence)
                .or_else(|| before_dash().or_else(|| before_label(line)).and_then(named));
            found.map_or((None, line), |(speaker, rest)| (Some(speaker), rest))
        }
    }
}

/// Takes the name off the end of `7 = 44/4-4 (Ada)` or `7 = 44/4-4 - Ada`.
pub(crate) fn split_signer(line: &str) -> Option<(Speaker<'_>, &str)> {
    if !line.strip_suffix(')').unwrap_or(line).ends_with(char::is_lowercase) {
        return None;
    }
    let (rest, name) = match line.strip_suffix(')') {
        Some(open) => open.rsplit_once(" (")?,
        None => [" - ", " – ", " — "].iter().find_map(|dash| line.rsplit_once(dash))?,
    };
    let is_name = name.starts_with(char::is_uppercase) && !has_digit(name) && looks_like_name(name);
    (is_name && holds_arithmetic(rest)).then_some((Speaker::Aside(name), rest))
}

/// `Example`, `Example 2` or `For example`, where a name would stand.
pub(crate) fn is_example(name: &str) -> bool {
    EXAMPLES.has(keyword(name))
}

fn keyword(name: &str) -> &str {
    name.trim_start_matches("For ").trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
}

fn speaker(name: &str) -> Option<Speaker<'_>> {
    let is_aside = ASIDES.has(keyword(name));
    HOSTS.has(name).then_some(Speaker::Host).or(is_aside.then_some(Speaker::Aside(name)))
}

/// `ada> 8 = e`, `[Ada] 8 = e`, `@ada 8 = e` and `Ada 8#4 = e`.
fn before_label(line: &str) -> Option<(&str, &str)> {
    if let Some((handle, rest)) = line.strip_prefix('@').and_then(|rest| rest.split_once(' '))
        && has_digit(handle)
    {
        return Some((handle, rest));
    }
    let (lead, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
    let name = lead.trim_matches(|c| " []>@,".contains(c));
    let is_marked = lead.starts_with(['[', '@'])
        || lead.ends_with("> ")
        || rest.split(' ').next()?.contains('#');
    (lead.ends_with(' ') && is_marked && looks_like_name(name) && !words(name).any(is_label_word))
        .then_some((name, rest))
}

/// `Ada: text` and `<ada> text`.
fn before_colon(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = match line.strip_prefix('<') {
        Some(rest) => rest.split_once("> ")?,
        None => line.split_once([':', '：'])?,
    };
    (name.len() <= MAX_NAME && !rest.starts_with([':', '/'])).then_some((name.trim(), rest.trim()))
}

/// What a line such as `Name: Ada   Date: 4 Jan` says of its writer. A blank field is empty.
#[derive(Debug, Default)]
pub(crate) struct Signature<'a> {
    pub(crate) name: Option<&'a str>,
    pub(crate) last_name: Option<&'a str>,
    pub(crate) id: Option<&'a str>,
    /// Any answers that follow on the line.
    pub(crate) rest: &'a str,
}

pub(crate) fn signature(line: &str) -> Option<Signature<'_>> {
    let mut signature = Signature::default();
    let mut rest = line;
    for _ in 0..MAX_FIELDS {
        let Some((field, after)) = split_field(rest) else { break };
        let after = after.trim_start_matches(|c: char| c.is_whitespace() || ",;_.…".contains(c));
        let (value, next) = after.split_at(value_end(after));
        let value = value.trim_end_matches(|c: char| c.is_whitespace() || ",;_.…|".contains(c));
        if holds_arithmetic(value) {
            break;
        }
        // `First: divide by 4` and a chat's `Student: is it 7?` sign nothing.
        let is_plausible = value.is_empty()
            || field.to_lowercase().contains("name")
            || (may_be_name(value)
                && (field.len() > "from".len() || value.starts_with(char::is_uppercase)))
            || value.contains('@')
            || is_bare_number(value);
        match role(field) {
            // `Name` beside `Score` is a header.
            _ if role(value) == Role::Remark && rest[field.len()..].starts_with('\t') => {}
            _ if !is_plausible || HOSTS.has(field.trim()) => {}
            Role::Name(..TEAM) | Role::FirstName => signature.name = signature.name.or(Some(value)),
            Role::LastName => signature.last_name = Some(value),
            Role::Email | Role::Id => signature.id = signature.id.or(Some(value)),
            _ => {}
        }
        rest = next.trim_start_matches([',', ';', ' ', '\t']);
    }
    signature.name.or(signature.last_name).or(signature.id)?;
    Some(Signature { rest: if holds_arithmetic(rest) { rest } else { "" }, ..signature })
}

/// `Name: …`, `Name - …`, `Name ____` and `My name is …`.
fn split_field(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c: char| !c.is_alphabetic() && !" '’".contains(c)).unwrap_or(text.len());
    if let Some((field, value)) = text[..end].split_once(" is ") {
        return field
            .ends_with("name")
            .then_some((field, &text[text[..end].len() - value.len()..]));
    }
    if let Some(name) = text.strip_prefix("Name ").filter(|name| looks_like_name(name)) {
        return Some(("Name", name));
    }
    let (field, rest) = text.split_at(end);
    let marks = [":", "：", "- ", "– ", "=", "\t", "__"];
    let value = marks.iter().find_map(|mark| rest.strip_prefix(mark))?;
    (1..=40).contains(&field.len()).then_some((field, value))
}

/// A value ends at a wide gap, at the next field, or where answers begin.
fn value_end(text: &str) -> usize {
    let next_field = text.find(':').map(|colon| {
        let start_of_word =
            |end: usize| text[..end].trim_end().trim_end_matches(char::is_alphabetic).len();
        let (one, two) = (start_of_word(colon), start_of_word(start_of_word(colon)));
        let is_long =
            matches!(role(&text[two..colon]), Role::FirstName | Role::LastName | Role::Id);
        if is_long { two } else { one }
    });
    let answers = text
        .match_indices([',', ';'])
        .map(|(at, _)| at)
        .next()
        .filter(|&at| holds_arithmetic(&text[at..]));
    let gaps = ["\t", "   ", "__"].map(|gap| text.find(gap));
    gaps.into_iter().chain([next_field, answers]).flatten().min().unwrap_or(text.len())
}
