//! Which files `tchisla-verify grade` reads, and which it may replace.

use insta::assert_snapshot;

use crate::program::Folder;

const KEY: &str = "target,digit,count,answer,status\n8,4,2,4+4,solved\n16,4,2,4*4,solved\n";

fn class() -> Folder {
    Folder::with(&[("in/ada.txt", "8#4 = 4+4\n"), ("in/ben.txt", "8#4 = 4*4\n"), ("key.csv", KEY)])
}

#[test]
fn an_unreadable_file_is_named_and_the_rest_are_graded() {
    let folder = Folder::with(&[
        ("in/ada/answers.txt", "8 = 4+4"),
        ("in/bob/answers.txt", "8 = 4*4"),
        ("in/bob/solver.py", "x = 4+4"),
        ("in/broken.xlsx", "PK\x03\x04"),
        ("in/.hidden", "1 = 4"),
    ]);
    let graded = folder.run("tchisla-verify grade gone.txt in");
    assert_eq!(graded.status, 2);
    assert_snapshot!(graded.out + &graded.err);
}

#[test]
fn what_we_wrote_is_no_candidate() {
    let folder = class();
    let grade = "tchisla-verify grade in --key key.csv";
    folder.run("cp key.csv in/copy.csv; printf '8#4 =\\n16#4 =\\n' > in/questions.txt");
    // The second time, each report replaces the first.
    for name in ["old.txt", "old.csv", "old.json", "old.html"].repeat(2) {
        let graded = folder.run(&format!("{grade} --title 'Week 1' -o in/{name}"));
        assert_eq!(graded.status, 1, "{name}: {}", graded.err);
    }
    let graded = folder.run(&format!("{grade} > in/new.txt; cat in/new.txt"));
    assert_eq!(graded.ranking(), ["ada: 1.00", "ben: 0.00"]);
}

#[test]
fn no_input_is_replaced() {
    let folder = class();
    folder.run("ln -s in/ada.txt link.txt");
    for line in [
        "grade in -o in/ada.txt",
        "grade in -o in/../in/./ada.txt",
        "grade in -o link.txt",
        "grade in/ada.txt -o in/ada.txt",
        "grade - -o in/ada.txt < in/ada.txt",
        "grade in --key key.csv -o key.csv",
        "grade . --key key.csv -o key.csv",
        "check 8#4 4+4 --key key.csv -o key.csv",
    ] {
        let refused = folder.run(&format!("tchisla-verify {line}"));
        assert!(
            refused.status == 2 && refused.err.contains("would be lost"),
            "{line}: {}",
            refused.err
        );
        assert_eq!([folder.read("in/ada.txt"), folder.read("key.csv")], ["8#4 = 4+4\n", KEY]);
    }
}

#[test]
fn a_log_and_a_report_outlive_a_run_that_is_not_meant_to_replace_them() {
    let folder = class();
    folder.run("echo earlier > log; tchisla-verify grade in -o /dev/stdout >> log");
    assert!(folder.read("log").starts_with("earlier\nin/ada.txt"));
    assert_eq!(
        folder.run("echo old > out.csv; tchisla-verify grade gone.txt -o out.csv").status,
        2
    );
    assert_eq!(folder.read("out.csv"), "old\n");
}

#[test]
fn the_extension_picks_the_format() {
    let folder = class();
    for (flags, start) in [
        ("-o r.CSV", "candidate,"),
        ("-o r.json", "{"),
        ("-o r.html", "<!DOCTYPE"),
        ("-o r.log", "in/ada.txt"),
        ("--format json -o r.csv", "{"),
    ] {
        folder.run(&format!("tchisla-verify grade in {flags}"));
        assert!(folder.read(flags.rsplit(' ').next().unwrap()).starts_with(start), "{flags}");
    }
    assert_eq!(folder.run("tchisla-verify grade in -o r.xlsx").status, 2);
    assert!(!folder.path("r.xlsx").exists());
}

#[test]
fn a_file_that_is_named_twice_is_read_once() {
    let graded = class().run("tchisla-verify grade in in/ada.txt ./in/ben.txt --format json");
    assert_eq!(graded.field("candidate"), ["ada", "ben"]);
}
