//! Encodings, streams, the choice of who, and files that are no candidate's.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::ControlFlow;

use tchisla_sheet::{Error, Found, LeftOut, Options, read_bytes, read_key, read_sheet};

use crate::read;

#[test]
fn windows_1252_is_read_however_little_or_late_it_shows() {
    let answers = [
        "4×4",
        "4÷4",
        "4–4",
        "4·4",
        "4²",
        "4×4÷4",
        "(4+4)×(4–4)",
        "4\u{a0}+ 4",
        "4 × 4",
        ".4…",
        ".4’",
    ];
    let names = ["Ada", "Zoë", "José", "Søren", "Müller", "Éa", "Þóra", "François", "Ñu"];
    for (answer, name) in answers.into_iter().flat_map(|answer| names.map(|name| (answer, name))) {
        let padding = if name == "Ada" { "\n".repeat(300_000) } else { String::new() };
        let text = format!("name,target,answer\n{padding}{name},16,{answer}\n");
        let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(&text);
        assert_eq!(read("a.csv", bytes, &Options::default()), [format!("{name} | 16 | {answer}")]);
    }
}

/// Gives one line at a time, and counts them.
struct Trickle<'a>(std::str::SplitInclusive<'a, char>, &'a Cell<usize>);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.set(self.1.get() + 1);
        self.0.next().unwrap_or_default().as_bytes().read(buffer)
    }
}

#[test]
fn each_line_of_a_stream_is_answered_before_the_next_is_read() {
    let sheets = [
        ("8 = 4+4\n9 =\nAda: 2 = √4\nMake 16\n4*4\n", vec![1, 2, 3, 4, 5]),
        ("target,answer\n8,4+4\n16,4*4\n", vec![2, 3]),
        ("Name,Make 8,Make 16\nAda,4+4,4*4\nBen,4*√4,\n", vec![2, 2, 3, 3]),
        ("{\"target\":8,\"answer\":\"4+4\"}\n{\"puzzle\":\"4#4\",\"answer\":4}\n", vec![1, 2]),
    ];
    for (sheet, expected) in sheets {
        let (count, mut seen) = (Cell::new(0), Vec::new());
        let take = |_| {
            seen.push(count.get());
            ControlFlow::Continue(())
        };
        read_sheet(
            Trickle(sheet.split_inclusive('\n'), &count),
            "stdin",
            &Options::default(),
            take,
        )
        .unwrap();
        assert_eq!(seen, expected, "{sheet}");
    }
}

#[test]
fn the_options_overrule_who() {
    let sheet = "Name,House,Target,Answer\nAda,Red,8,4+4";
    let from = |who: &str| Options { candidate: who.parse().ok(), ..Options::default() };
    assert_eq!(read("a.csv", sheet, &from("file")), ["- | 8 | 4+4"]);
    assert_eq!(read("a.csv", sheet, &from("house")), ["Red | 8 | 4+4"]);
    assert_eq!(read("a.csv", sheet, &from("B")), ["Red | 8 | 4+4"]);
    assert_eq!(read("a.txt", "Name: Ada\nBen: 8 = 4+4", &from("file")), ["- | 8 | 4+4"]);
    assert!(matches!(
        read_bytes(sheet.as_bytes(), "a.csv", &from("Pupil")),
        Err(Error::NoSuchColumn(_))
    ));
}

#[test]
fn what_is_no_candidates_is_left_out_of_a_folder() {
    let key = "target,digit,count,answer,status\n8,4,2,4+4,solved\n1,4,2,4/4,solved\n";
    let key_rows = Some(read_key(key.as_bytes(), "k.csv").unwrap().into());
    let options = Options { found: Found::InFolder, key: key_rows, ..Options::default() };
    let files = [
        ("in/spare.csv", key, Some(LeftOut::Key)),
        (
            "in/saved.csv",
            "target;digit;count;answer\n1;4;2;04/04/27\n8;4;2;4+4",
            Some(LeftOut::Key),
        ),
        ("in/Answer key (2).txt", "8 = 4+4", Some(LeftOut::Key)),
        ("in/Alicia Key.txt", "8 = 4+4", None),
        ("in/ada.csv", "target,digit,answer\n8,4,4+4\n1,4,4/4", None),
        ("in/solver.csv", "target,digit,count,answer\n8,4,2,4*√4\n1,4,2,4/4", None),
        (
            "in/fours.txt",
            "# Example: 56#7 = 7*7+7\n\nName: \n\n8#4 = \n1#4 = ",
            Some(LeftOut::Questions),
        ),
        ("in/ben.txt", "Name: Ben\n8#4 = \n1#4 = ", None),
        ("in/cy.txt", "sorry, I was ill", None),
        ("in/README.md", "Put the sheets here.", Some(LeftOut::NoAnswers)),
        (
            "in/a.txt",
            "Round 2\nada.txt: 1 candidate (the file), 1 answer on lines",
            Some(LeftOut::Report),
        ),
        ("in/b.txt", "ada  ada.txt:1  8#4  best          4+4  (2 digits)", Some(LeftOut::Report)),
        ("in/c.txt", "8#4: best\n  4+4  (2 digits)", Some(LeftOut::Report)),
        (
            "in/d.csv",
            "candidate,target,answer,verdict,count\nAda,4,4,best,1\nAda,8,4+4,best,2",
            Some(LeftOut::Report),
        ),
        (
            "in/e.json",
            r#"{"candidate":"A","target":"8","answer":"4+4","verdict":"best","count":2}"#,
            Some(LeftOut::Report),
        ),
        ("in/f.html", "<!DOCTYPE html>\n<meta content=\"tchisla report\">", Some(LeftOut::Report)),
        ("in/solve.py", "x = 4+4", Some(LeftOut::OtherKind)),
        ("in/solve", "#!/bin/sh\necho 4+4", Some(LeftOut::OtherKind)),
        ("in/package.json", "{\n\"version\": \"4.4.4\"\n}", Some(LeftOut::OtherKind)),
        ("in/j.jones", "8 = 4+4", None),
    ];
    for (name, text, expected) in files {
        let (entries, account) = read_bytes(text.as_bytes(), name, &options).unwrap();
        assert_eq!(account.left_out, expected, "{name}");
        assert!(expected.is_none() || entries.is_empty(), "{name}");
    }
}
