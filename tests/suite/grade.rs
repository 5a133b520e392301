//! `tchisla-verify grade`: verdicts, scores and replies.

use std::io::{BufRead, BufReader, Write};

use insta::assert_snapshot;

use crate::program::{Folder, command, pipe, run, transcript};

const INTERVIEW: &str =
    "tchisla-verify grade fixtures/interview/answers --key fixtures/interview/key.csv";

#[test]
fn the_sample_interview_in_each_format() {
    for format in ["text", "json", "csv"] {
        assert_snapshot!(format, transcript(&[&format!("{INTERVIEW} --format {format}")]));
    }
    let page = run(&format!("{INTERVIEW} --format html")).out;
    assert_snapshot!("html", page.split_once("<body>").unwrap().1);
}

#[test]
fn what_the_solver_prints_is_a_sheet_of_right_answers() {
    let runs = [
        ("-20-150 1/3 --digit 4-5", ""),
        ("105-125", "--rules four-fours"),
        ("20000-20060", "--rules four-fours --allow root,gamma,percent,square,double-factorial"),
        ("-9-40#3", "--count 4 --forbid neg,add"),
    ];
    for (puzzles, rules) in runs {
        for (notation, format) in ["unicode", "ascii", "latex", "rpn"].into_iter().zip([
            "text --steps",
            "csv",
            "text",
            "csv",
        ]) {
            for format in [format, if format == "csv" { "text" } else { "csv" }]
                .into_iter()
                .take(if rules.len() > 40 { 1 } else { 2 })
            {
                let solved = run(&format!(
                    "tchisla solve {puzzles} {rules} --notation {notation} --format {format}"
                ));
                let graded =
                    pipe(&format!("tchisla-verify grade - {rules} --format json"), &solved.out);
                assert_eq!(
                    graded.status, 0,
                    "{puzzles} {rules} {notation} {format}: {}",
                    graded.out
                );
                let is_answer = |line: &&str| {
                    line.contains(",solved") || (line.contains(" = ") && !line.starts_with('#'))
                };
                assert_eq!(graded.records().len(), solved.out.lines().filter(is_answer).count());
            }
        }
    }
}

#[test]
fn the_digit_comes_from_the_line_the_flag_the_key_or_the_answer() {
    let digits = |flags| {
        pipe(&format!("tchisla-verify grade - --format json {flags}"), "100#5 = 5\n100 = 99+9/9")
            .field("digit")[..2]
            .concat()
    };
    assert_eq!(digits(""), "59");
    assert_eq!(digits("--key fixtures/keys/version-1.csv"), "52");
    assert_eq!(digits("--key fixtures/keys/version-1.csv --digit 3"), "53");
}

#[test]
fn nobody_is_the_best_once_another_is_shorter() {
    let folder = Folder::with(&[
        ("key.csv", "target,digit,count\n16,4,4"),
        ("ada.txt", "16#4 = 4+4+4+4"),
        ("ben.txt", "16#4 = 4*4"),
    ]);
    let grade = "tchisla-verify grade ada.txt ben.txt --key key.csv";
    assert_eq!(folder.run(grade).ranking(), ["ben: 1.00", "ada: 0.50"]);
    let records = folder.run(&format!("{grade} --format json"));
    assert_eq!(records.field("verdict"), ["correct", "best"]);
    assert_eq!(records.field("best"), ["2", "2"]);
    assert_eq!(records.field("score"), ["0.5", "1.0"]);
}

#[test]
fn a_blank_is_missing_unless_another_line_answers_it() {
    let graded = pipe("tchisla-verify grade - --format json", "8#4 =\n16#4 =\n16#4 =\n8#4 = 4+4\n");
    assert_eq!(graded.field("target"), ["8", "16"]);
    assert_eq!(graded.field("verdict"), ["best", "missing"]);
}

#[test]
fn json_replies_to_each_line_as_it_arrives() {
    let conversations = [
        ("", ["8#4 = 4+4", "8#4 = 4*4", "8#4 = (4"]),
        ("puzzle,answer\n", ["8#4,4+4", "8#4,4*4", "8#4,(4"]),
    ];
    for (header, lines) in conversations {
        let mut grader =
            command(&["tchisla-verify", "grade", "-", "--format", "json"]).spawn().unwrap();
        let (mut input, output) = (grader.stdin.take().unwrap(), grader.stdout.take().unwrap());
        let (sender, replies) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|line| sender.send(line))
        });
        write!(input, "{header}").unwrap();
        for (line, verdict) in lines.into_iter().zip(["best", "wrong-value", "unreadable"]) {
            writeln!(input, "{line}").unwrap();
            let reply = replies.recv_timeout(std::time::Duration::from_secs(60)).unwrap().unwrap();
            assert!(reply.contains(&format!(r#""verdict":"{verdict}""#)), "{line}: {reply}");
        }
        drop(input);
        assert_eq!(grader.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_long_stream_keeps_its_order_and_ends_with_what_is_missing() {
    let sheet = "13#7 = 7+7-7/7\n48#6 = 6*6+6+6\n".repeat(10_000);
    let graded =
        pipe("tchisla-verify grade - --key fixtures/interview/key.csv --format csv", sheet);
    let lines: Vec<&str> =
        graded.out.lines().skip(1).filter_map(|row| row.split(',').nth(1)).collect();
    let expected = (1..=20_000).map(|line| line.to_string()).chain(vec![String::new(); 4]);
    assert!(expected.eq(lines));
}

#[test]
fn check_never_says_right_by_printing_help() {
    for line in ["100#2 -h", "100#2 --help", "100#2 2+2 -h", "100#2 -V", "100#2 --version"] {
        assert_ne!(run(&format!("tchisla-verify check {line}")).status, 0, "{line}");
    }
    let help = run("tchisla-verify check --help");
    assert!(help.status == 0 && help.out.contains("--key"));
}
