//! `tchisla-verify grade` and its reports.

use std::fs;

use insta::assert_snapshot;

use crate::program::{command, pipe, run, transcript};

const INTERVIEW: &str =
    "tchisla-verify grade fixtures/interview/answers --key fixtures/interview/key.csv";

#[test]
fn the_sample_interview_in_each_format() {
    for format in ["text", "json", "csv", "html"] {
        assert_snapshot!(format, transcript(&[&format!("{INTERVIEW} --format {format}")]));
    }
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
                    line.ends_with(",solved") || (line.contains(" = ") && !line.starts_with('#'))
                };
                assert_eq!(graded.records().len(), solved.out.lines().filter(is_answer).count());
            }
        }
    }
}

#[test]
fn an_unreadable_file_is_named_and_the_rest_are_graded() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("ada/answers.txt", "8 = 4+4"),
        ("bob/answers.txt", "8 = 4*4"),
        ("cv.pdf", "%PDF-1.7"),
        ("odd.csv", "n,x\n8,4+4"),
        (".hidden", "1 = 4"),
    ];
    for (name, text) in files {
        let path = folder.path().join("in").join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    let graded = command(&["tchisla-verify", "grade", "gone.txt", "in"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(graded.status.code(), Some(2));
    assert_snapshot!(String::from_utf8([graded.stdout, graded.stderr].concat()).unwrap());
}

#[test]
fn a_folder_keeps_different_people_apart_and_leaves_out_old_reports() {
    let folder = tempfile::tempdir().unwrap();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for _ in 0..2 {
        workbook.add_worksheet().write(0, 0, "8 = 4+4").unwrap();
    }
    let workbook = workbook.save_to_buffer().unwrap();
    let texts = [
        "ada/answers.txt",
        "bob/Answers.txt",
        "j.jones",
        "j.smith",
        "Zoe\u{308}.txt",
        "Zo\u{eb}.md",
    ];
    let files = texts.map(|name| (name, &b"8 = 4+4"[..]));
    for (name, bytes) in
        files.into_iter().chain(["x.xlsx", "y.xlsx"].map(|name| (name, &workbook[..])))
    {
        let path = folder.path().join("in").join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }
    let grade = |flags: &[&str]| {
        command(&["tchisla-verify", "grade", "in"])
            .args(flags)
            .current_dir(&folder)
            .output()
            .unwrap()
    };
    grade(&["--format", "csv", "-o", "in/old.csv"]);
    grade(&["--format", "json", "-o", "in/old.json"]);
    assert_snapshot!(String::from_utf8(grade(&[]).stdout).unwrap());
}

#[test]
fn candidates_text_stays_text() {
    let sheet = "candidate,target,answer\n=cmd|x!A0,8,=4+4\n<img src=x>\u{1b}[2J\u{9b},8,<script>\u{1b}]0;x\u{7}\u{202e}\n";
    let report = |format| pipe(&format!("tchisla-verify grade - --format {format}"), sheet).out;
    for format in ["text", "json", "csv", "html"] {
        assert!(!report(format).contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{format}");
    }
    assert!(!report("html").contains("<script") && !report("html").contains("<img"));
    let csv = report("csv");
    assert!(
        csv::Reader::from_reader(csv.as_bytes())
            .records()
            .all(|row| row.unwrap().iter().all(|cell| !cell.starts_with('=')))
    );
}

#[test]
fn a_spreadsheet_takes_no_answer_for_a_date() {
    let report =
        pipe("tchisla-verify grade - --format csv", "1#4 4/4\n0#4 4-4\n1#4 44/44\n8#4 4+4").out;
    let answers: Vec<&str> = report.lines().filter_map(|line| line.split(',').nth(4)).collect();
    assert_eq!(answers, ["answer", "'4/4", "'4-4", "44/44", "4+4"]);
}

#[test]
fn every_report_has_the_answers_of_each_spelling_of_a_name() {
    let sheet = "candidate,puzzle,answer\nAda,8#4,4+4\nADA,16#4,4*4\nＡda .,1#4,4/4\n";
    let ranked = pipe("tchisla-verify grade -", sheet).out;
    assert_eq!(ranked.lines().skip_while(|line| !line.starts_with("rank")).count(), 2);
    for format in ["text", "json", "csv", "html"] {
        let report = pipe(&format!("tchisla-verify grade - --format {format}"), sheet).out;
        assert!(report.contains("4+4") && report.contains("4*4"), "{format}");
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
