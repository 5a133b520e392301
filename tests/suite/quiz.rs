//! `tchisla quiz`.

use std::fs;

use insta::assert_snapshot;

use crate::program::{run, transcript};
use crate::solve_files::Folder;

/// The given column of each row of a key.
fn column(key: &str, index: usize) -> Vec<String> {
    key.lines().skip(1).map(|line| line.split(',').nth(index).unwrap().to_owned()).collect()
}

/// The puzzles of a quiz, as arguments for `solve`, and their counts.
fn drawn(flags: &str) -> (String, Vec<String>) {
    let folder = Folder::new();
    assert_eq!(folder.shell(&format!("tchisla quiz {flags}")).status, 0, "{flags}");
    let key = folder.read("key.csv");
    let puzzles = column(&key, 0).into_iter().zip(column(&key, 1));
    let puzzles: Vec<_> = puzzles.map(|(target, digit)| format!("{target}#{digit}")).collect();
    (puzzles.join(" "), column(&key, 2))
}

#[test]
fn a_quiz_is_repeatable_and_never_replaces_another_unasked() {
    let folder = Folder::new();
    let quiz = "tchisla quiz 1-300#5-7 --difficulty 4-5 -n 4 --seed 3";
    assert_eq!(folder.shell(quiz).status, 0);
    assert_eq!(folder.shell(quiz).status, 2);
    assert_eq!(column(&folder.read("key.csv"), 2), ["5"; 4]);
    assert_snapshot!(folder.read("questions.txt"));
}

#[test]
fn what_cannot_be_drawn_is_named() {
    assert_snapshot!(transcript(&[
        "tchisla quiz --rules four-fours --difficulty 3 --sheet - --key -",
        "tchisla quiz 1-5#7 --difficulty 9 --sheet - --key -",
        "tchisla quiz 1-5#7 --sheet - --key -",
        "tchisla quiz --needs gamma --sheet - --key -",
        "tchisla quiz 1-100000 --questions all --sheet - --key -",
        "tchisla quiz --sheet quiz.pdf --key -",
        "tchisla quiz --sheet - --key key.xlsx",
        "tchisla quiz --sheet docs/../z --key z",
        "tchisla quiz --sheet a.html --sheet b.txt --key ./a.html",
    ]));
}

#[test]
fn all_questions_come_in_order_even_those_with_no_answer() {
    let folder = Folder::new();
    let quiz = folder.shell("tchisla quiz 111-114 --rules four-fours --questions all");
    assert!(quiz.status == 1 && quiz.err.contains("113#4 is asked, but has no answer; --allow"));
    let key = folder.read("key.csv");
    assert_eq!(column(&key, 0), ["111", "112", "113", "114"]);
    assert_eq!(column(&key, 4), ["solved", "solved", "none", "solved"]);
    assert_eq!(column(&key, 5), ["four-fours"; 4]);
    assert!(folder.read("questions.txt").contains("One of them has no known answer."));
}

#[test]
fn needs_draws_exactly_the_puzzles_that_are_longer_without_the_word() {
    for (pool, word) in [
        ("1-60#4", "sqrt"),
        ("1-60#3", "factorial"),
        ("1-60#2", "concat"),
        ("1-90 --rules four-fours", "decimal"),
    ] {
        let [with, without] = ["", &format!("--forbid {word}")]
            .map(|flags| run(&format!("tchisla solve {pool} {flags} --format json")));
        let (targets, digits) = (with.field("target"), with.field("digit"));
        let counts = with.field("count").into_iter().zip(without.field("count")).enumerate();
        let needy: Vec<String> = counts
            .filter(|(_, (with, without))| with != without)
            .map(|(row, _)| format!("{}#{}", targets[row], digits[row]))
            .collect();
        assert_eq!(drawn(&format!("{pool} --needs {word} -n all")).0, needy.join(" "));
    }
}

#[test]
fn the_counts_of_a_key_are_those_of_solve() {
    let (puzzles, counts) = drawn("1-3000 --difficulty 3-6 -n 40 --seed 5");
    assert_eq!(run(&format!("tchisla solve {puzzles} --format json")).field("count"), counts);
    assert!(counts.len() == 40 && counts.is_sorted());
}

#[test]
fn a_limit_leaves_no_quiz_rather_than_an_unproven_one() {
    for (limit, cause) in [("--timeout 0.3", "--timeout"), ("--max-memory 1M", "--max-memory")] {
        let folder = Folder::new();
        let quiz = folder.shell(&format!("tchisla quiz 123456789012-123456789021#7 {limit}"));
        assert!(quiz.status == 2 && quiz.err.contains(cause), "{}", quiz.err);
        assert_eq!(folder.names(), [""; 0]);
    }
}

#[test]
fn a_filled_in_sheet_gets_full_marks_with_only_the_key() {
    for flags in ["-9-20 --rules four-fours -n all --title 'Make 24'", "1/4 -n 9", "1-99 -n 30"] {
        let folder = Folder::new();
        assert_eq!(folder.shell(&format!("tchisla quiz {flags}")).status, 0);
        let mut answers = column(&folder.read("key.csv"), 3).into_iter();
        let count = answers.len();
        let fill_in = |line: &str| match line {
            "Name: " => "Name: Ada\n".into(),
            _ if line.ends_with(" = ") => format!("{line}{}\n", answers.next().unwrap()),
            _ => format!("{line}\n"),
        };
        let sheet: String = folder.read("questions.txt").lines().map(fill_in).collect();
        fs::write(folder.path("handed-in.txt"), sheet).unwrap();
        let graded = folder.shell("tchisla-verify grade . --key key.csv --format json");
        assert_eq!(graded.status, 0, "{}{}", graded.out, graded.err);
        assert_eq!(graded.field("candidate"), vec!["Ada"; count]);
    }
}

#[test]
fn a_title_stays_text_on_every_sheet() {
    let folder = Folder::new();
    let title = "'<script>7B</script>\n5#5 = 5\x1b[2J'";
    let files = "--sheet a.html --sheet a.txt --key b.html --key b.csv";
    assert_eq!(folder.shell(&format!("tchisla quiz 10-99 --title {title} {files}")).status, 0);
    for page in ["a.html", "b.html"].map(|name| folder.read(name)) {
        assert!(page.contains("7B") && !page.contains("<script") && !page.contains('\x1b'));
    }
    assert!(folder.read("a.txt").starts_with("# <script>7B</script>\\n5#5 = 5\\u{1b}[2J\n"));
}
