//! Fields of CSV that come back whole from a spreadsheet.

use std::borrow::Cow;

use crate::printable;

/// Spreadsheets keep this many digits of a number, but show and save only 11 in full.
const SAVED_DIGITS: usize = 11;

/// The text, with a leading `'` if a spreadsheet would run it as a formula, or take it for a date
/// or a number and save that in its place.
pub fn spreadsheet_cell(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    let bare = text.trim();
    let would_change = !is_plain_integer(bare)
        && (bare.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            || is_date(bare)
            || is_number(bare));
    if would_change { format!("'{text}").into() } else { text }
}

fn is_plain_integer(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    digits.len() <= SAVED_DIGITS
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && (text == "0" || digits.starts_with(|first| first != '0'))
}

/// Two or three numbers, of which one of the first two could be a month; or a time.
fn is_date(text: &str) -> bool {
    let mut numbers = text.split(['/', '-', ':', '.']).map(|part| part.trim().parse::<u16>());
    match [(); 4].map(|()| numbers.next()) {
        [Some(Ok(first)), Some(Ok(second)), None | Some(Ok(_)), None] => {
            first.min(second) <= 12 || text.contains(':')
        }
        _ => false,
    }
}

/// `.4` is saved as `0.4`, `4%` as `4.00%`, and `(4)`, an accountant's loss, as `-4`.
fn is_number(text: &str) -> bool {
    let inner = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let number = inner.strip_suffix('%').unwrap_or(inner);
    number.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        && number.parse::<f64>().is_ok()
}

#[test]
fn only_what_would_change_is_marked() {
    for same in ["", "0", "-7", "44", "44/44", "4+4", "44/4-4+4", "√4", "Ada", "≈ 1.5", "4!"] {
        assert_eq!(spreadsheet_cell(same), same);
    }
    let changed =
        ["=4", " @x", "-4+4", "1/4", "22/7", "44/4-4", "4-4", ".4", "4%", "(4)", "007", "1e5"];
    for text in changed.into_iter().chain(["444444444444", "-"]) {
        assert_eq!(spreadsheet_cell(text), format!("'{text}"));
    }
}
