//! Nothing that holds text goes unaccounted for, and no arithmetic is skipped.

use fastrand::Rng;
use tchisla_sheet::{Account, Entry, Options, Place, Reason, read_bytes};

const PROSE: [&str; 8] = [
    "Good luck!",
    "see me later",
    "Round 2",
    "---",
    "that was hard",
    "Page 1 of 2",
    "due 2027-01-04",
    "the end",
];
const SUMS: [&str; 8] =
    ["4+4", "44/4-4", "(4+4", "sqrt(4)", "4!", "12*3", "4 times 4", "I got 4*4 somehow"];

fn pick<'a>(random: &mut Rng, texts: &[&'a str]) -> &'a str {
    texts[random.usize(..texts.len())]
}

fn is_skipped(account: &Account, line: usize, column: Option<usize>) -> bool {
    let mut skipped = account.skipped.iter().filter(|skipped| skipped.reason != Reason::Working);
    skipped.any(|skipped| {
        (skipped.place.line..=skipped.last_line).contains(&line)
            && skipped.place.column.is_none_or(|own| Some(own) == column)
    })
}

fn has_entry(entries: &[Entry], line: usize, column: Option<usize>) -> bool {
    let is_here =
        |place: &Place| place.line == line && place.column.is_none_or(|own| Some(own) == column);
    entries.iter().any(|entry| is_here(&entry.place) && !entry.is_blank())
}

#[test]
fn every_line_is_an_answer_a_label_or_listed() {
    let mut random = Rng::with_seed(1024);
    for _ in 0..400 {
        let line = |_| {
            let (sum, prose, target) =
                (pick(&mut random, &SUMS), pick(&mut random, &PROSE), random.u8(5..40));
            match random.u8(..10) {
                0 | 1 => (prose.into(), "prose"),
                2 => (format!("Make {target}"), "label"),
                3 => (format!("Name: {}", pick(&mut random, &["Ada", "Ben"])), "label"),
                4 => (format!("{target} = {}", pick(&mut random, &["no idea", "?"])), "answer"),
                5 => (sum.into(), "answer"),
                6 => (format!("Cy: {sum}"), "answer"),
                _ => (
                    format!(
                        "{target}{}{sum}",
                        pick(&mut random, &[" = ", ". ", ") ", ": ", "#4 ", " ", "\t"])
                    ),
                    "answer",
                ),
            }
        };
        let lines: Vec<(String, &str)> = (0..20).map(line).collect();
        let text: String = lines.iter().map(|(line, _)| format!("{line}\n")).collect();
        let (entries, account) = read_bytes(text.as_bytes(), "a.txt", &Options::default()).unwrap();
        for (line, (_, kind)) in (1..).zip(&lines) {
            let found = (has_entry(&entries, line, None), is_skipped(&account, line, None));
            let is_accounted = match *kind {
                "answer" => found == (true, false),
                "prose" => found.0 != found.1,
                _ => found == (false, false),
            };
            assert!(is_accounted, "line {line} of\n{text}");
        }
    }
}

#[test]
fn every_cell_is_an_answer_a_label_in_an_ignored_column_or_listed() {
    let headers = [
        ["Name", "Target", "Answer", "Notes", ""],
        ["Name", "Make 7", "Make 8", "Notes", ""],
        ["Target", "Ada", "Ben", "Notes", ""],
    ];
    let mut random = Rng::with_seed(1024);
    for header in headers.iter().cycle().take(400) {
        let mut cell = |heading: &str| match (heading, random.u8(..6)) {
            (_, 0) | ("" | "Notes", 1..4) => "",
            ("Name", _) => pick(&mut random, &["Ada", "Ben", "Cy"]),
            ("Target", _) => pick(&mut random, &["7", "8#4", "Make 9"]),
            (_, 4) => pick(&mut random, &["no idea", "that was hard"]),
            _ => pick(&mut random, &SUMS),
        };
        let rows: Vec<[&str; 5]> = (0..12).map(|_| header.map(&mut cell)).collect();
        let text: String =
            [header].into_iter().chain(&rows).map(|row| row.join(",") + "\n").collect();
        let (entries, account) = read_bytes(text.as_bytes(), "a.csv", &Options::default()).unwrap();
        assert_eq!(account.ignored, ["Notes"], "{text}");
        for (line, row) in (2..).zip(&rows) {
            for column in (0..5).filter(|&column| {
                !row[column].is_empty() && !["Name", "Target", "Notes"].contains(&header[column])
            }) {
                let may_skip =
                    !SUMS.contains(&row[column]) && is_skipped(&account, line, Some(column));
                assert!(
                    has_entry(&entries, line, Some(column)) || may_skip,
                    "line {line}, column {column} of\n{text}"
                );
            }
        }
    }
}
