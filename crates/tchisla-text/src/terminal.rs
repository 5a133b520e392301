//! Users' text made fit for a terminal.

use std::borrow::Cow;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

/// How many characters are shown on each side of a caret, and above it.
const CONTEXT: usize = 50;

/// Whether a character could steer a terminal, or reorder a line.
pub fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A quick look at UTF-8, which passes nearly all text: every character that steers a terminal is
/// an ASCII control, or has one of three other bytes.
pub fn may_steer_terminal(text: &[u8]) -> bool {
    // With no early exit, the loop is vectorised.
    text.iter().fold(false, |found, byte| found | matches!(byte, ..0x20 | 0x7f..=0x81 | 0xc2))
}

/// The text with every character that [steers a terminal](steers_terminal) written out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !(may_steer_terminal(text.as_bytes()) && text.contains(steers_terminal)) {
        return text.into();
    }
    let shown = |c: char| match c {
        '\t' => " ".into(),
        _ if steers_terminal(c) => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(shown).collect()
}

/// At most `length` characters of the text, and an ellipsis if there were more.
pub fn shortened(text: &str, length: usize) -> Cow<'_, str> {
    if text.len() <= length {
        return text.into();
    }
    text.char_indices()
        .nth(length)
        .map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

/// `1 digit`, `2 digits`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Two lines: the text around `span`, and carets under that with a label.
pub fn caret(text: &str, span: Range<usize>, label: &str) -> Vec<String> {
    let start = text.floor_char_boundary(span.start);
    let end = text.floor_char_boundary(span.end).max(start);
    let before = match text[..start].char_indices().nth_back(CONTEXT) {
        Some((from, _)) => format!("…{}", printable(&text[from..start])),
        None => printable(&text[..start]).into_owned(),
    };
    let [marked, after] = [&text[start..end], &text[end..]]
        .map(|part| printable(&shortened(part, CONTEXT)).into_owned());
    let carets =
        format!("{}{} {label}", " ".repeat(before.width()), "^".repeat(marked.width().max(1)));
    vec![before + &marked + &after, carets.trim_end().to_owned()]
}

#[test]
fn the_quick_look_misses_nothing() {
    let mut steering = (char::MIN..=char::MAX).filter(|&c| steers_terminal(c));
    assert!(steering.all(|c| may_steer_terminal(c.to_string().as_bytes())));
}
