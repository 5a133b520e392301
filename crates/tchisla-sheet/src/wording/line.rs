//! Splits a line into its items, and each item into its speaker, label and answer.

use super::arithmetic::{has_digit, holds_arithmetic, is_one_digit};
use super::label::{Kind, Label};
use super::person::{Speaker, split_signer, split_speaker};
use super::split::{DASHES, split_label, stated};
use super::time::is_date;
use crate::answer::wrappers::without_lead_in;

/// One puzzle's share of a line.
#[derive(Debug)]
pub(crate) struct Item<'a> {
    pub(crate) text: &'a str,
    pub(crate) speaker: Option<Speaker<'a>>,
    /// All that follows the speaker.
    pub(crate) said: &'a str,
    /// Whether that is marked as a quotation, with `>`.
    pub(crate) is_quoted: bool,
    /// What stands before the answer.
    pub(crate) label: Option<Label>,
    /// What stands between them.
    pub(crate) separator: &'a str,
    /// The rest, which is empty after a heading.
    pub(crate) body: &'a str,
}

impl<'a> Item<'a> {
    fn of(text: &'a str) -> Self {
        let (speaker, rest) = split_speaker(without_bullets(text));
        let (speaker, rest) = split_signer(rest)
            .filter(|_| speaker.is_none())
            .map_or((speaker, rest), |(name, rest)| (Some(name), rest));
        let is_quoted = text.trim_start().starts_with('>') || rest.starts_with("> ");
        let rest = without_bullets(rest);
        let labelled = split_label(rest).or_else(|| {
            Some(without_lead_in(rest))
                .filter(|after| after.len() < rest.len())
                .and_then(split_label)
        });
        let (label, separator, body) = match labelled {
            Some((label, separator, body)) => (Some(label), separator, body),
            None => (None, "", rest),
        };
        Self { text, speaker, said: rest, is_quoted, label, separator, body }
    }

    /// Whether the body is arithmetic, or at least nothing but numbers and signs.
    pub(crate) fn has_answer(&self) -> bool {
        let is_wordless = has_digit(self.body) && !self.body.contains(char::is_alphabetic);
        (is_wordless && !is_date(self.body)) || holds_arithmetic(self.body)
    }

    /// Whether its label may be the start of a division, as in `44:4-4`.
    pub(crate) fn may_divide(&self) -> bool {
        self.separator == ":"
            && self.said.starts_with(|c: char| c.is_ascii_digit())
            && is_one_digit(self.said)
    }

    pub(crate) fn follows_dash(&self) -> bool {
        self.separator.ends_with(DASHES)
    }
}

/// Bullets, check boxes, `a)` and the marks of quotation.
fn without_bullets(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| {
            c.is_whitespace() || "•·◦‣▪●○\u{feff}\u{200b}\u{200e}".contains(c)
        });
        let marks = ["- ", "* ", "+ ", "– ", "> ", ">> ", "[ ] ", "[x] ", "[X] ", "-\t", "*\t"];
        let lettered = || {
            let rest = text
                .strip_prefix('(')
                .unwrap_or(text)
                .strip_prefix(|c: char| c.is_ascii_alphabetic())?;
            rest.strip_prefix([')', '.'])?.strip_prefix([' ', '\t'])
        };
        match marks.iter().find_map(|mark| text.strip_prefix(mark)).or_else(lettered) {
            Some(rest) => text = rest,
            None => return text.trim_end(),
        }
    }
}

/// The items of a line: one, or several as in `1 = 44/44, 2 = 4/4+4/4`.
pub(crate) fn items(line: &str) -> Vec<Item<'_>> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0usize);
    let (mut has_equals, mut is_answered, mut last) = (false, false, ' ');
    for (at, c) in line.char_indices() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '=' | '＝' => has_equals = true,
            _ => {}
        }
        // Most characters neither part two items nor come before a comment.
        let may_part = c.is_whitespace() || matches!(c, ',' | ';' | '|');
        if !may_part && !matches!(line.as_bytes().get(at + c.len_utf8()), Some(b'#' | b'/')) {
            last = c;
            continue;
        }
        let (left, right) = (&line[start.min(at)..at], &line[at + c.len_utf8()..]);
        let is_comma = matches!(c, ',' | ';' | '|');
        let is_gap = c.is_whitespace() && !line[..at].ends_with(char::is_whitespace);
        if right.starts_with("# ") || right.starts_with("//") {
            break;
        }
        if (is_comma || is_gap) && at > start {
            is_answered = is_answered || holds_arithmetic(last_bytes(left, 40));
            let next = right.trim_start();
            let is_other_digit = |rest: &&str| {
                has_equals
                    && starts_plain_item(rest)
                    && last.is_ascii_digit()
                    && !rest.starts_with(last)
                    && holds_arithmetic(first_bytes(rest, 40))
            };
            let next = next
                .strip_prefix("and ")
                .or_else(|| next.strip_prefix("/ ").filter(is_other_digit))
                .unwrap_or(next);
            let is_wide = is_comma
                || c == '\t'
                || right.starts_with(' ')
                || next.len() < right.trim_start().len();
            let ends_operand = last.is_ascii_digit() || ")!.".contains(last);
            let splits = if is_wide && depth == 0 {
                let is_equation = || {
                    has_equals
                        && stated(last_bytes(left, 40)).is_some()
                        && holds_arithmetic(first_bytes(next, 40))
                };
                (is_answered || has_equals) && starts_item(next)
                    || ((is_comma || c == '\t') && is_equation())
            } else {
                // A lone space or an open bracket gives way only to a plain `2 =`, or to the next of a list.
                let is_listed = || depth == 0 && is_answered && starts_list_item(next);
                (is_comma || ends_operand) && (has_equals && starts_plain_item(next) || is_listed())
            };
            if splits && (!left.ends_with(['=', '＝']) || is_blank_item(next)) {
                items.push(Item::of(left));
                (start, depth, has_equals, is_answered) =
                    (line.len() - next.len(), 0, false, false);
            }
        }
        if !c.is_whitespace() {
            last = c;
        }
    }
    items.push(Item::of(&line[start..]));
    items
}

fn first_bytes(text: &str, count: usize) -> &str {
    &text[..text.floor_char_boundary(count)]
}

fn last_bytes(text: &str, count: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(count))..]
}

fn starts_item(text: &str) -> bool {
    let item = Item::of(first_bytes(text, 80));
    let is_spaced = item.separator.trim_matches(' ').is_empty() || item.follows_dash();
    match item.label {
        Some(label) => !is_spaced || (label.kind == Kind::Certain && has_digit(item.body)),
        None => item.speaker.is_some() && item.has_answer(),
    }
}

fn starts_list_item(text: &str) -> bool {
    let numbered = text.strip_prefix("Make ").unwrap_or(text);
    let after = first_bytes(numbered, 40).trim_start_matches(|c: char| c.is_ascii_digit());
    numbered.starts_with(|c: char| c.is_ascii_digit())
        && [". ", ") ", ": "].iter().any(|mark| after.starts_with(mark))
}

fn starts_plain_item(text: &str) -> bool {
    let after = first_bytes(text, 40).trim_start_matches(|c: char| c.is_ascii_digit() || c == '#');
    text.starts_with(|c: char| c.is_ascii_digit()) && after.trim_start().starts_with('=')
}

/// After a blank `1 =`, the next puzzle is told from `44 = 4!+4!-4` by having several digits.
fn is_blank_item(text: &str) -> bool {
    let target = first_bytes(text, 40).split('=').next().unwrap_or_default();
    starts_plain_item(text)
        && (target.contains('#') || target.trim().len() == 1 || !is_one_digit(target))
}
