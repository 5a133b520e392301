//! What the reports say of a class and of programs, and that users' text stays text in them.

use std::time::Duration;

use tchisla_expr::Rules;
use tchisla_grade::{Checker, Ending, Gradebook, Grader, Key, Trial};
use tchisla_report::{Format, Report};

use crate::program::{Folder, pipe};

const FORMATS: [Format; 4] = [Format::Text, Format::Json, Format::Csv, Format::Html];

/// The last two need a root.
const KEY: &str =
    "puzzle,answer\n8#4,4+4\n16#4,4*4\n12#4,4+4+4\n13#7,7+7-7/7\n48#6,6*6+6+6\n2#4,√4\n3#9,√9";
const RIGHT: [&str; 7] = ["4+4", "4*4", "4+4+4", "7+7-7/7", "6*6+6+6", "√4", "√9"];

/// Each program's outputs for the key's puzzles, and its milliseconds for each digit. The output
/// `hang` or `crash` stands for doing so.
fn interview(programs: &[(&str, [&str; 7], u64)]) -> Gradebook {
    let key = Key::read(KEY.as_bytes(), "key.csv", &Rules::default(), None).unwrap();
    let mut trials = Vec::new();
    for (name, outputs, pace) in programs {
        for (puzzle, &output) in key.puzzles().iter().zip(outputs) {
            let limit = Duration::from_secs(10);
            let time = Duration::from_millis(pace * key.count(puzzle).unwrap() as u64);
            let errors = "<b>Error</b>\n\u{1b}[2J at line 3\n".into();
            let (output, time, ending) = match output {
                "hang" => ("thinking", limit, Ending::TimedOut(limit)),
                "crash" => {
                    ("", time, Ending::Failed { how: "exited with status 1".into(), errors })
                }
                _ => (output, time, Ending::Finished),
            };
            let (candidate, puzzle) = (name.to_string(), puzzle.clone());
            trials.push(Trial { candidate, puzzle, output: output.into(), time, ending });
        }
    }
    let mut grader = Grader::new(Checker::new(Rules::default()).key(Some(key)));
    grader.add_trials(trials);
    let mut book = grader.finish();
    book.find_patterns();
    book
}

fn written(mut report: Report, book: &Gradebook) -> String {
    let mut bytes = Vec::new();
    report.write(book, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn but(changes: &[(usize, &'static str)]) -> [&'static str; 7] {
    let mut outputs = RIGHT;
    changes.iter().for_each(|&(index, output)| outputs[index] = output);
    outputs
}

#[test]
fn programs_are_ranked_by_score_then_time_and_their_misses_explained() {
    let book = interview(&[
        ("ada", RIGHT, 20),
        ("zed", RIGHT, 2),
        ("rootless", but(&[(5, "(4+4)/4"), (6, "")]), 5),
        ("floats", but(&[(0, "4+4+4^-44"), (1, "4*4+4/4!!")]), 5),
        ("slow", but(&[(3, "hang"), (4, "hang")]), 300),
        ("fragile", but(&[(2, "crash")]), 5),
    ]);
    let ranks: Vec<_> = book.standings.iter().map(|one| (one.rank, &*one.name)).collect();
    assert_eq!(ranks[..2], [(1, "zed"), (2, "ada")]);
    let text = written(Report::new(Format::Text), &book);
    let faults: Vec<&str> = text.lines().filter(|line| !line.contains("  best   ")).collect();
    insta::assert_snapshot!(faults.join("\n"));
    let page = written(Report::new(Format::Html), &book);
    assert_eq!(page.matches("<svg").count(), 6);
    assert!(page.contains("<li>finds none of the 2 that need a root</li>"));
    let csv = written(Report::new(Format::Csv), &book);
    assert!(csv.contains(",file,seconds\nada,,8,4,4+4,best,2,2,8,,,1,,0.04\n"), "{csv}");
}

#[test]
fn names_titles_and_output_stay_text() {
    let hostile = "=cmd|x!A0 <img src=x>\u{1b}]0;x\u{7}\u{9b}\u{202e}</title><script>";
    let sheet = format!(
        "candidate,target,answer,\"{hostile}\"\n\"{hostile}\",8,\"4+4 {hostile}\",x\nBen,8,=4+4,"
    );
    let mut grader = Grader::new(Checker::new(Rules::default()));
    grader.read_files(&[(&format!("{hostile}.csv"), sheet.as_bytes())], None);
    let programs = interview(&[
        (hostile, but(&[(0, "crash"), (1, "4*4 <script>\u{1b}")]), 1),
        ("b", RIGHT, 1),
    ]);
    for book in [grader.finish(), programs] {
        for format in FORMATS {
            let report = written(Report::new(format).title(Some(hostile)), &book);
            assert!(report.contains("cmd|x"), "{format:?}");
            assert!(!report.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{format:?}");
            if format == Format::Html {
                assert!(["<script", "<img", "<b>Error"].iter().all(|tag| !report.contains(tag)));
            } else if format == Format::Csv {
                let mut rows = csv::Reader::from_reader(report.as_bytes()).into_records();
                assert!(rows.all(|row| row.unwrap().iter().all(|cell| !cell.starts_with('='))));
            }
        }
    }
}

#[test]
fn a_spreadsheet_takes_nothing_of_ours_for_a_date() {
    let report =
        pipe("tchisla-verify grade - --format csv --show-best", "1/4#4 4/4/4\n1#4 44/44").out;
    assert!(report.contains(",'1/4,4,'4/4/4,correct,3,2,'1/4,"), "{report}");
    assert!(report.contains(",1,4,44/44,correct,4,2,1,the best answer takes 2 digits,'4/4,"));
    let again = pipe("tchisla-verify grade - --format json", report);
    assert_eq!([again.field("target"), again.field("answer")], [["1/4", "1"], ["4/4/4", "44/44"]]);
}

#[test]
fn a_class_report_opens_with_rates_and_doubts_and_keeps_pupils_apart() {
    let form = "Name,Make 1,Make 7\nAda,44/44,44/4-4\nBen,(4+4)/(4+4),4+4+4/4\nCy,4-4+4 frob 4,\n";
    let folder = Folder::with(&[("form.csv", form)]);
    let page = folder.run("tchisla-verify grade form.csv --rules four-fours --format html").out;
    let parts: Vec<&str> = page.split_once("<body>").unwrap().1.split("<section").collect();
    assert!(parts[0].contains("<b>1</b> 67%") && parts[0].contains("<b>7</b> 33%"));
    let to_mark = parts[0].split("<h2>").find(|part| part.starts_with("To mark by hand")).unwrap();
    assert!(to_mark.contains("Cy, ") && !to_mark.contains("Ben"));
    assert!(!page.contains('`') && !page.contains("--allow"));
    let names = ["Ada", "Ben", "Cy"];
    for (own, part) in names.iter().zip(&parts[1..]) {
        assert!(names.iter().all(|name| part.contains(name) == (name == own)), "{part}");
    }
}

#[test]
fn each_report_opens_with_how_each_file_was_read() {
    let folder = Folder::with(&[("form.csv", "Timestamp,Name,8#4,16#4\n2027-01-04,Ada,4+4,4*4\n")]);
    for format in ["text", "html", "json", "csv"] {
        let graded = folder.run(&format!("tchisla-verify grade form.csv --format {format}"));
        let is_records = ["json", "csv"].contains(&format);
        let (told, other) =
            if is_records { (graded.err, graded.out) } else { (graded.out, graded.err) };
        assert!(told.contains("form.csv: 1 candidate") && told.contains("Timestamp"), "{told}");
        assert!(!other.contains("Timestamp"));
    }
}
