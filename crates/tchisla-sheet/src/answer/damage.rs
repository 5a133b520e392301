//! What a spreadsheet or a wrong encoding does to a cell, so that what was typed is lost.

use crate::Cause;
use crate::wording::time::is_converted;

const ERRORS: [&str; 8] =
    ["#NAME?", "#VALUE!", "#ERROR!", "#NUM!", "#DIV/0!", "#REF!", "#N/A", "Err:5"];

pub(crate) fn damage(text: &str) -> Option<Cause> {
    let is_rounded = || text.contains("E+") && text.parse::<f64>().is_ok();
    let is_lost_sign = |(at, _): (usize, &str)| {
        text[at + 1..].starts_with(|c: char| c.is_ascii_digit() || c == '(')
            && !text[..at].ends_with(char::is_alphabetic)
    };
    if is_converted(text) {
        Some(Cause::Date)
    } else if is_rounded() {
        Some(Cause::Rounded)
    } else if ERRORS.iter().any(|error| text.starts_with(error)) {
        Some(Cause::FormulaError)
    } else if text.contains(['â', 'Ã', '\u{fffd}']) && !text.contains(' ')
        || text.contains("âˆ")
        || text.match_indices('?').any(is_lost_sign)
    {
        Some(Cause::Encoding)
    } else {
        None
    }
}
