//! Tells the headings, dates and times of a sheet from its answers.

use crate::token::ascii_digits;

pub(crate) fn is_one_digit(text: &str) -> bool {
    ascii_digits(text).as_bytes().windows(2).all(|pair| pair[0] == pair[1])
}

/// `10:32` or `10:33 AM`, alone on a line of a chat.
pub(crate) fn is_time(line: &str) -> bool {
    let line = line.trim();
    let clock = ["AM", "PM", "am", "pm"].iter().find_map(|half| line.strip_suffix(half));
    clock.unwrap_or(line).trim_end().split_once(':').is_some_and(|(hour, minute)| {
        let is_clock = hour.parse::<u8>().is_ok_and(|hour| hour < 24)
            && minute.len() == 2
            && minute.parse::<u8>().is_ok();
        is_clock && (clock.is_some() || !is_one_digit(minute))
    })
}

fn is_date(word: &str) -> bool {
    let parts = word.split(['-', '/', '.']);
    parts.clone().count() == 3
        && parts.into_iter().any(|part| part.len() == 4 && part.starts_with("20"))
}

/// Whether a text is prose or decoration: dates aside, it has no digit, or has words and no sign
/// of arithmetic.
pub(crate) fn is_heading(text: &str) -> bool {
    let words: Vec<&str> = text
        .split_whitespace()
        .filter(|word| !is_date(word))
        .map(|word| word.trim_matches('*'))
        .collect();
    let packed =
        text.split_whitespace().filter(|word| !is_date(word)).collect::<String>().to_lowercase();
    // `1-100` is a range, but `44-4` and `44/4` are sums.
    let runs_meet = |(at, _): (usize, &str)| {
        let before = packed[..at].rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let after =
            packed[at + 1..].split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        !before.is_empty() && !after.is_empty() && is_one_digit(&[before, after].concat())
    };
    let has_maths = packed.contains(['=', '＝', '+', '^', '√', '×', '÷', '\\', 'γ'])
        || ["sqrt", "fact(", "factorial(", "pow(", "gamma(", "root(", "sq("]
            .iter()
            .any(|name| packed.contains(name))
        || packed.match_indices(['-', '/', '*', 'x']).any(runs_meet)
        || words
            .iter()
            .any(|word| word.starts_with(char::is_numeric) && word.contains(['*', '!', '#']));
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
    !packed.contains(char::is_numeric) || (has_word && !has_maths)
}
