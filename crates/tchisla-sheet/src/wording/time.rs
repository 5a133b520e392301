//! Dates and times: the stamps of chats and forms, and what spreadsheets make of `4/4` and `4:4`.

use super::arithmetic::is_one_digit;
use super::pieces::offset_in;
use super::vocabulary::{MONTHS, Words};

static AROUND_TIMES: Words = Words::new("am pm a.m. p.m. today yesterday at gmt utc");

fn is_number(part: &str, lengths: std::ops::RangeInclusive<usize>) -> bool {
    lengths.contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
}

/// `04-Apr`, `4/4/2027`, `04/04/27`, `2027-04-04T00:00`. No answer in one digit is such a date.
pub(crate) fn is_date(word: &str) -> bool {
    if !(5..=30).contains(&word.len()) {
        return false;
    }
    let word = word.trim_matches(['[', ']', ',']);
    let word = word.split_once('T').filter(|(day, _)| day.len() == 10).map_or(word, |(day, _)| day);
    let Some(separator) = word.chars().find(|c| "-/.".contains(*c)) else { return false };
    let is_day = |part: &str| is_number(part, 1..=2) && part.parse().is_ok_and(|day: u8| day <= 31);
    let is_year = |part: &str| is_number(part, 4..=4) && matches!(&part[..2], "19" | "20");
    let mut parts = word.split(separator);
    match [(); 4].map(|()| parts.next()) {
        [Some(a), Some(b), _, None] if is_number(a, 1..=4) && MONTHS.has(b) => true,
        [Some(a), Some(b), _, None] if MONTHS.has(a) && is_number(b, 1..=4) => true,
        [Some(a), Some(b), Some(c), None] if is_day(b) => {
            let has_short_year = is_number(c, 2..=2)
                && !is_one_digit(word)
                && (separator != '-' || word.contains('0'));
            (is_year(a) && is_day(c)) || (is_day(a) && (is_year(c) || has_short_year))
        }
        _ => false,
    }
}

/// `10:32`, `9:15:02`, `10:32pm`. It may also be a division, as `4:44` is.
fn is_clock(word: &str) -> bool {
    let clock = word.trim_end_matches(['a', 'p', 'm', 'A', 'P', 'M']);
    let clock = clock.split(['.', ',']).next().unwrap_or_default();
    clock.split_once(':').is_some_and(|(hour, rest)| {
        is_number(hour, 1..=2) && rest.split(':').all(|part| is_number(part, 2..=2) && part < "60")
    })
}

/// Whether a cell's whole text is a date or a time, which is not what its writer typed.
pub(crate) fn is_converted(text: &str) -> bool {
    let mut words = text.split(' ');
    let is_time = |word: &str| is_clock(word) && word.contains(":0");
    text.len() <= 30
        && words.next().is_some_and(|first| is_date(first) || is_time(first))
        && words.all(|word| is_clock(word) || AROUND_TIMES.has(word))
}

/// What stands before and after the time stamp near the start of a line, if it has one.
pub(crate) fn around_stamp(line: &str) -> Option<(&str, &str)> {
    fn bare(word: &str) -> &str {
        word.trim_matches(|c| "[](),:-–—\u{200e}".contains(c))
    }
    if !line.contains(':') {
        return None;
    }
    let words: Vec<&str> = line.split_whitespace().take(14).collect();
    let clock = words.iter().position(|word| is_clock(bare(word)))?;
    let belongs = |word: &&&str| {
        let word = bare(word);
        word.is_empty() || is_clock(word) || is_date(word) || AROUND_TIMES.has(word)
    };
    let first = clock - words[..clock].iter().rev().take_while(belongs).count();
    let last = clock + words[clock + 1..].iter().take_while(belongs).count();
    let offset = |word: &str| offset_in(line, word);
    let (start, end) = (offset(words[first]), offset(words[last]) + words[last].len());
    let (before, stamp, after) = (line[..start].trim(), &line[start..end], line[end..].trim());
    // `11:11` may be a division, and `4:44 + 4` is a sum.
    let is_marked = stamp.contains(['[', ','])
        || stamp.contains(char::is_alphabetic)
        || stamp.matches(':').count() > 1 && !is_one_digit(stamp);
    let is_plausible = match after.chars().next() {
        None => !before.is_empty() || !is_one_digit(stamp),
        Some(next) => !before.is_empty() || next.is_alphabetic() || next == '<',
    };
    (is_marked || is_plausible).then_some((before, after))
}
