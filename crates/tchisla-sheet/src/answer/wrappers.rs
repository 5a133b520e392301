//! Takes off what people put around an answer: quotes, ticks, remarks and words that lead up to it.

use tchisla_expr::Rules;
use tchisla_parse::Answer;

use crate::wording::arithmetic::{holds_arithmetic, is_operation};
use crate::wording::vocabulary::{LEAD_INS, words};

const QUOTES: [(&str, &str); 8] = [
    ("\"", "\""),
    ("“", "”"),
    ("'", "'"),
    ("‘", "’"),
    ("*", "*"),
    ("__", "__"),
    ("||", "||"),
    ("print(", ")"),
];
/// The most layers taken off one text, which keeps the time linear.
const MAX_LAYERS: usize = 8;

/// The text without its comment, closing remarks, punctuation and quotes.
pub(crate) fn tidy(text: &str) -> &str {
    let mut text = without_comment(text);
    for _ in 0..MAX_LAYERS {
        let trimmed = text.trim_start_matches(is_space).trim_end_matches(is_ornament);
        let unquoted =
            QUOTES.iter().find_map(|(open, close)| trimmed.strip_prefix(open)?.strip_suffix(close));
        // Three points make a decimal repeat.
        let unstopped = || {
            trimmed
                .strip_suffix('.')
                .filter(|rest| !rest.ends_with('.'))
                .or(trimmed.strip_suffix(":)"))
        };
        match unquoted.or_else(unstopped).or_else(|| without_remark(trimmed)) {
            Some(inner) => text = inner,
            None => return trimmed,
        }
    }
    text
}

pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}')
}

/// Ticks, emoji and what ends a clause.
fn is_ornament(c: char) -> bool {
    let is_picture = matches!(c, '\u{2600}'..='\u{27bf}' | '\u{2b50}' | '\u{fe0f}' | '\u{200d}' | '\u{1f300}'..='\u{1faff}');
    is_space(c) || ",;?。".contains(c) || (is_picture && c != '❗')
}

/// After ` // `, an expression is a programmer's floor division, not a comment.
fn without_comment(text: &str) -> &str {
    let is_comment = |&at: &usize| Answer::parse(&text[at + 3..], &Rules::default()).is_err();
    let starts = [text.find(" # "), text.find("\t# "), text.find(" //").filter(is_comment)];
    &text[..starts.into_iter().flatten().min().unwrap_or(text.len())]
}

/// `(3 digits)`, `[I think]`, and working such as `(44/4 = 11)`.
fn without_remark(text: &str) -> Option<&str> {
    let (before, remark) = text.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let is_words = words(remark).any(|word| word.len() > 1)
        && !words(remark).any(is_operation)
        && !holds_arithmetic(remark);
    let stands_apart = before.ends_with(' ') || remark.contains("digit");
    let follows_operand =
        !before.trim_end().ends_with(|c| "+-*/^×÷√=".contains(c)) && !before.trim().is_empty();
    ((is_words || remark.contains('='))
        && !remark.contains([')', ']'])
        && stands_apart
        && follows_operand)
        .then_some(before)
}

/// The text without `Answer:` or `I think it is`. Other words stay, as `half of` changes the value.
pub(crate) fn without_lead_in(text: &str) -> &str {
    let is_lead_in = |lead: &str| lead.starts_with(char::is_alphabetic) && !holds_arithmetic(lead);
    let mut rest = match text.split_once([':', '：']) {
        Some((lead, rest))
            if is_lead_in(lead)
                && !rest.starts_with(':')
                && (rest.starts_with(' ') || lead.ends_with(char::is_alphabetic)) =>
        {
            rest.trim_start()
        }
        _ => text,
    };
    while let Some(word) = words(rest).next().filter(|word| {
        rest.strip_prefix(word).is_some_and(|after| after.starts_with([' ', ',', ':', '\'', '’']))
            && LEAD_INS.has(word)
    }) {
        rest = rest[word.len()..].trim_start_matches([' ', ',', ':', '\'', '’']);
    }
    if rest.contains(char::is_numeric) { rest } else { text }
}
