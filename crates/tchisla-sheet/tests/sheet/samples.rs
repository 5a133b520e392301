//! Made-up sheets as people type them. In each file of `samples/`, `=== NAME` starts a sheet.

use tchisla_sheet::read_bytes;

use crate::{four_fours, shown};

/// Each sheet, followed by how it is read.
fn readings(samples: &str) -> String {
    let mut all = String::new();
    for sample in samples.split("=== ").skip(1) {
        let (name, text) = sample.split_once('\n').unwrap();
        all += &format!("=== {name}\n{}\n", text.trim_end());
        match read_bytes(text.as_bytes(), name, &four_fours()) {
            Ok((entries, account)) => {
                all += &format!("  => {account}\n");
                all.extend(
                    entries.iter().map(|entry| format!("  => {}: {}\n", entry.place, shown(entry))),
                );
                all.extend(
                    account.skipped.iter().map(|skipped| format!("  => skipped {skipped}\n")),
                );
            }
            Err(error) => all += &format!("  => refused: {error}\n"),
        }
    }
    all
}

#[test]
fn lines() {
    insta::assert_snapshot!(readings(include_str!("samples/lines.txt")));
}

#[test]
fn names() {
    insta::assert_snapshot!(readings(include_str!("samples/names.txt")));
}

#[test]
fn tables() {
    insta::assert_snapshot!(readings(include_str!("samples/tables.txt")));
}
