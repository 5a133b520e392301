//! Checks against published answers, which the project does not hold. They run with `--ignored`,
//! where `TCHISLA_SHARED` names a folder that has them.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use crate::program::{pipe, run};

const ALL_EXTRAS: &str = "--rules four-fours --allow root,gamma,percent";

fn file(name: &str) -> String {
    let folder =
        PathBuf::from(std::env::var_os("TCHISLA_SHARED").expect("TCHISLA_SHARED is not set"));
    std::fs::read_to_string(folder.join(name)).unwrap()
}

fn rows(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn record_counts() -> HashMap<String, u32> {
    let count = |row: &HashMap<String, String>| {
        (format!("{}#{}", row["target"], row["digit"]), row["count"].parse().unwrap())
    };
    rows(&file("data/records.csv")).iter().map(count).collect()
}

fn verdicts(sheet: &str, flags: &str) -> Vec<String> {
    pipe(&format!("tchisla-verify grade - --format json {flags}"), sheet).field("verdict")
}

fn is_right(verdict: &String) -> bool {
    verdict == "best" || verdict == "correct"
}

#[test]
#[ignore = "needs the published data"]
fn every_record_is_matched_with_few_operators() {
    let (records, solved) = (record_counts(), rows(&run("tchisla solve 1-10000 --format csv").out));
    assert_eq!(solved.len(), 90_000);
    for (row, key) in solved.iter().zip(rows(tchisla_key::CSV)) {
        let puzzle = format!("{}#{}", row["target"], row["digit"]);
        assert!(
            row["count"].parse::<u32>().unwrap() <= records[&puzzle] && row["status"] == "solved",
            "{puzzle}"
        );
        assert_eq!(row["count"], key["count"], "the built-in key is stale at {puzzle}");
    }
    let operators: usize = solved[..18_000]
        .iter()
        .map(|row| row["answer"].matches(|c| "+-*/^!√".contains(c)).count())
        .sum();
    assert!(operators as f64 / 18_000.0 <= 6.9);
}

#[test]
#[ignore = "needs the published data"]
fn the_hard_records_are_matched_alone() {
    let records = record_counts();
    for puzzle in [file("cases/hard-records.txt"), file("cases/speed-sample.txt")]
        .join("\n")
        .split_whitespace()
    {
        let count = run(&format!("tchisla solve {puzzle} --format json")).field("count").concat();
        assert!(count.parse::<u32>().unwrap() <= records[puzzle], "{puzzle}");
    }
}

#[test]
#[ignore = "needs the published data"]
fn published_answers_are_proved() {
    let sheets = [
        ("records.csv", "", 90_000),
        ("mathsfans-solutions.txt", "", 18_000),
        ("four-fours.csv", ALL_EXTRAS, 13_374),
    ];
    for (name, flags, count) in sheets {
        let verdicts = verdicts(&file(&format!("data/{name}")), flags);
        assert!(verdicts.len() == count && verdicts.iter().all(is_right), "{name}");
    }
    let typeset = |line: &str| {
        format!("{} {}\n", line.split(' ').next().unwrap(), &line[line.find("$$").unwrap()..])
    };
    let typeset = verdicts(
        &file("data/mathsfans-solutions.txt").lines().map(typeset).collect::<String>(),
        "",
    );
    // The typeset copy of 1794#7 was published without its first bracket.
    let faults: Vec<&String> = typeset.iter().filter(|verdict| !is_right(verdict)).collect();
    assert!(typeset.len() == 18_000 && faults == ["unreadable"]);
}

#[test]
#[ignore = "needs the published data"]
fn wrong_answers_are_refuted() {
    let shifted = |row: &HashMap<String, String>| {
        format!(
            "{}#{} {}\n",
            row["target"].parse::<u32>().unwrap() + 1,
            row["digit"],
            row["answer"]
        )
    };
    let shifted =
        verdicts(&rows(&file("data/records.csv")).iter().map(shifted).collect::<String>(), "");
    assert!(shifted.len() == 90_000 && shifted.iter().all(|verdict| verdict == "wrong-value"));
    let misprints = verdicts(&file("data/four-fours-misprints.csv"), ALL_EXTRAS);
    assert!(misprints.len() == 234 && !misprints.iter().any(is_right));
}

#[test]
#[ignore = "needs the published data"]
fn every_published_four_fours_target_is_solved_at_its_level() {
    let published = rows(&file("data/four-fours.csv"));
    for (level, flags) in [
        (0, "--forbid repeating"),
        (2, ""),
        (3, "--allow root"),
        (4, "--allow root,gamma"),
        (5, "--allow root,gamma,percent"),
    ] {
        let solved =
            run(&format!("tchisla solve 0-40000 --rules four-fours --format csv {flags}")).out;
        let targets: HashSet<String> = rows(&solved)
            .into_iter()
            .filter(|row| row["status"] == "solved")
            .map(|row| row["target"].clone())
            .collect();
        for row in published.iter().filter(|row| row["level"].parse::<u32>().unwrap() <= level) {
            assert!(targets.contains(&row["target"]), "{} at level {level}", row["target"]);
        }
        assert!(verdicts(&solved, &format!("--rules four-fours {flags}")).iter().all(is_right));
    }
}
