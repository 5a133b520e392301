//! Files that are no sheets: other kinds, and our own reports.

use crate::wording::vocabulary::Words;

static SHEETS: Words =
    Words::new("txt text md markdown csv tsv tab jsonl ndjson xlsx xlsm xls ods docx");
static UNSURE: Words = Words::new("json html htm");
static LONG_OTHERS: Words = Words::new(
    "ipynb swift scala class pages numbers gdoc gsheet sqlite cmake gradle groovy sample \
     makefile dockerfile license licence copying",
);
static VERDICTS: Words = Words::new(
    "best correct wrong-value wrong-digits not-allowed unreadable undefined undecided missing timeout crashed",
);

/// The extension, or the whole name where there is none.
pub(super) fn extension(name: &str) -> &str {
    name.rsplit(['.', '/', '\\']).next().unwrap_or(name)
}

pub(super) fn is_sheet(name: &str) -> bool {
    SHEETS.has(extension(name))
}

/// Extensions are short: the end of `j.jones` is part of a name.
pub(super) fn is_other(name: &str) -> bool {
    let extension = extension(name);
    let is_short = extension.len() <= 4 && name[..name.len() - extension.len()].ends_with('.');
    LONG_OTHERS.has(extension) || (is_short && !is_sheet(name) && !UNSURE.has(extension))
}

/// Whether a line is one that only our text reports have: the account of a file, a row with its
/// verdict, or the head of the ranking.
pub(super) fn is_report_line(line: &str) -> bool {
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let words: Vec<&str> = line.split_whitespace().take(20).collect();
    let is_account = |run: &[&str]| {
        run[0].ends_with(':')
            && is_number(run[1])
            && run[2].starts_with("candidate")
            && run[3].starts_with('(')
    };
    let is_row = |run: &[&str]| run[0].contains('#') && VERDICTS.has(run[1]) && line.contains("  ");
    words.starts_with(&["rank", "candidate", "score"])
        || words.windows(4).any(is_account)
        || words.windows(2).skip(1).any(is_row)
}

/// Whether a line is the first that `check` writes: `16#4: best`.
pub(super) fn is_check_line(line: &str) -> bool {
    line.split_once(": ")
        .is_some_and(|(puzzle, verdict)| puzzle.contains('#') && VERDICTS.has(verdict))
}
