//! Takes Markdown, LaTeX and tags off a text, and leaves what they mark.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::wording::arithmetic::{has_digit, holds_arithmetic};
use crate::wording::heading::{Role, role};
use crate::wording::label::label;

/// Commands whose braces only box or style what they hold.
const BOXES: [&str; 5] = ["\\boxed{", "\\fbox{", "\\text{", "\\textbf{", "\\mathbf{"];
const TAGS: [&str; 8] = ["<answer>", "</answer>", "<code>", "</code>", "<b>", "</b>", "<br>", "`"];
/// The most marks taken off one text, which keeps the time linear.
const MAX_MARKS: usize = 100;

pub(crate) struct Plain<'a> {
    pub(crate) text: Cow<'a, str>,
    /// Whether it was set as LaTeX, which groups some things its own way.
    pub(crate) is_tex: bool,
}

pub(crate) fn plain(text: &str) -> Plain<'_> {
    let text = without_typeset_copy(text);
    if !text.contains(['\\', '$', '`', '<']) && !text.contains("**") {
        return Plain { text: text.into(), is_tex: false };
    }
    let mut text = text.to_owned();
    let has_command =
        text.split('\\').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic()));
    let has_escapes = ["\\+", "\\-", "\\=", "\\."].iter().any(|escape| text.contains(escape));
    let is_tex = has_command
        || text.contains('$')
        || (!has_escapes && ["\\(", "\\[", "\\]"].iter().any(|mark| text.contains(mark)));
    text = without_bold(&text);
    if is_tex {
        for command in BOXES {
            for _ in 0..MAX_MARKS {
                let Some((start, end)) = text
                    .find(command)
                    .and_then(|start| Some((start, group_end(&text, start + command.len())?)))
                else {
                    break;
                };
                text =
                    [&text[..start], &text[start + command.len()..end], &text[end + 1..]].concat();
            }
        }
        for mark in ["\\\\", "\\checkmark", "$", "\\(", "\\)", "\\[", "\\]", "&"] {
            text = text.replace(mark, "");
        }
    } else {
        // Markdown escapes signs, and its `\!` is a factorial, not TeX's thin space.
        for sign in "!*+-=._#^~()[]".chars() {
            if text.contains('\\') {
                text = text.replace(&format!("\\{sign}"), sign.encode_utf8(&mut [0; 4]));
            }
        }
    }
    for tag in TAGS {
        text = text.replace(tag, if tag == "<br>" { "\n" } else { "" });
    }
    Plain { text: text.into(), is_tex }
}

/// What a chat bot marks as its final answer, if that is arithmetic and not just the result.
pub(crate) fn marked_answer(text: &str) -> Option<&str> {
    if !['<', '\\', ':'].into_iter().any(|mark| text.contains(mark)) {
        return None;
    }
    let tagged = || text.rsplit_once("<answer>")?.1.split("</answer>").next();
    let boxed = || {
        let start = text.rfind(BOXES[0])?;
        Some(&text[start..=group_end(text, start + BOXES[0].len())?])
    };
    let announced = || {
        let (before, after) =
            ["nswer:", "NSWER:", "nswer**:"].iter().find_map(|mark| text.rsplit_once(mark))?;
        after
            .trim_start_matches(['*', ' ', '\n'])
            .lines()
            .next()
            .filter(|_| before.contains('\n'))
            .map(|line| line.trim_end_matches('*'))
    };
    let marked = answer_field(text).or_else(tagged).or_else(boxed).or_else(announced);
    marked.filter(|marked| holds_arithmetic(marked))
}

/// The answer in a reply that is a JSON object, such as `{"expression": "44/4-4", "result": 7}`.
fn answer_field(reply: &str) -> Option<&str> {
    let object = reply.trim_start_matches("```json").trim_matches('`');
    let fields: BTreeMap<&str, &RawValue> = serde_json::from_str(object).ok()?;
    let answers = fields.into_iter().filter_map(|(key, value)| match role(key) {
        Role::Answer(rank) => Some((rank, serde_json::from_str::<&str>(value.get()).ok()?)),
        _ => None,
    });
    answers.filter(|(_, text)| holds_arithmetic(text)).min().map(|(_, text)| text)
}

/// Where the brace closes that was opened just before `start`.
fn group_end(text: &str, start: usize) -> Option<usize> {
    let mut depth = 1;
    let closes = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    };
    text[start..].find(closes).map(|length| start + length)
}

/// Players publish `12#4 4!/√4 $$\frac{4!}{\sqrt{4}}$$`.
fn without_typeset_copy(text: &str) -> &str {
    let before = text.trim_end().strip_suffix("$$").and_then(|body| body.rsplit_once("$$"));
    let is_answer = |plain: &&str| {
        plain.ends_with(|c: char| c.is_ascii_digit() || ")!_".contains(c))
            && has_digit(plain)
            && label(plain).is_none()
    };
    before.map(|(plain, _)| plain.trim_end()).filter(is_answer).unwrap_or(text)
}

/// A bold mark touches its text on one side only, where a power sign touches both operands or none.
fn without_bold(text: &str) -> String {
    let (mut plain, mut rest, mut open) = (String::new(), text, None);
    while let Some((before, after)) = rest.split_once("**") {
        plain += before;
        let opens = !plain.ends_with(|c: char| c.is_alphanumeric() || ")!".contains(c))
            && after.starts_with(|c: char| !c.is_whitespace());
        let closes = !plain.ends_with(char::is_whitespace)
            && !after.starts_with(|c: char| c.is_ascii_digit() || "(√".contains(c));
        match open {
            Some(at) if closes => {
                plain.replace_range(at..at + 2, "");
                open = None;
            }
            _ => {
                open = open.or(opens.then_some(plain.len()));
                plain += "**";
            }
        }
        rest = after;
    }
    plain + rest
}
