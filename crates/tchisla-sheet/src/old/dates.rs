//! Spreadsheets turn `4/4` and `4-4` into dates, and what was typed is lost.

pub(super) const CAUSE: &str =
    "the spreadsheet turned this cell into a date; format the column as text and type it again";

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Whether a text is a date as spreadsheets export one: `04-Apr`, `4/4/2026`, `2026-04-04 00:00`.
pub(super) fn is_date(text: &str) -> bool {
    if text.len() > 24
        || !text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-/.: ".contains(&byte))
    {
        return false;
    }
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &str| {
        MONTHS
            .iter()
            .any(|month| part.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(month)))
    };
    let is_day = |part: &str| is_number(part) && part.len() <= 2;
    // No run of one digit is such a year, so no answer is taken for a date.
    let is_year = |part: &str| {
        is_number(part) && part.len() == 4 && (part.starts_with("19") || part.starts_with("20"))
    };
    let mut parts = text.split(['-', '/', '.', ' ', 'T']).filter(|part| !part.is_empty());
    match [(); 3].map(|()| parts.next().unwrap_or_default()) {
        [a, b, _] if (is_number(a) && is_month(b)) || (is_month(a) && is_number(b)) => true,
        [a, b, c] => is_day(b) && ((is_year(a) && is_day(c)) || (is_day(a) && is_year(c))),
    }
}
