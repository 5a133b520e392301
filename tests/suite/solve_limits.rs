//! What ends `tchisla solve` early, and `solve -`, which may never end.

use std::io::{BufRead, BufReader, Write};

use insta::assert_snapshot;

use crate::program::{command, pipe, run};
use crate::solve_files::Folder;

#[test]
fn a_limit_still_gives_a_right_answer() {
    for (limit, cause) in [
        ("--timeout 0.2", "time limit"),
        ("--max-memory 1M", "memory limit"),
        ("--max-memory 200", "memory limit"),
    ] {
        let solved = run(&format!("tchisla solve 123456789012345#7 {limit}"));
        assert!(
            solved.status == 0 && solved.out.contains("unproven") && solved.out.contains(cause),
            "{}",
            solved.out
        );
        assert_eq!(pipe("tchisla-verify grade -", solved.out).status, 0);
    }
}

#[test]
fn a_timeout_ends_a_run_that_would_take_days_and_counts_what_is_left() {
    for flags in ["", "--all", "--steps"] {
        let solved = run(&format!("tchisla solve 1-100000000 --timeout 0.2 {flags}"));
        assert!(solved.status == 1 && solved.err.contains("more puzzles without a row"), "{flags}");
    }
}

#[test]
fn either_signal_prints_what_is_known_even_if_it_comes_twice() {
    for signal in ["INT", "TERM"] {
        let solve = "exec tchisla solve 123456789012345#7 --format csv --max-memory 1G";
        let signals = format!("(sleep 0.7; kill -{signal} $$; kill -{signal} $$) &");
        let solved = Folder::new().shell(&format!("{signals} {solve}"));
        assert!(solved.status == 0 && solved.err.contains("interrupted"), "{}", solved.err);
        assert_eq!(pipe("tchisla-verify grade -", solved.out).status, 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ulimit_is_a_memory_limit_too() {
    for quota in ["-d 60000", "-v 300000"] {
        let solve = "tchisla solve 123456789012#7 --threads 16 --max-memory 9G --timeout 3";
        let solved = Folder::new().shell(&format!("ulimit {quota}; {solve}"));
        assert!(solved.status == 0 && solved.out.contains("unproven"), "{quota}: {}", solved.err);
    }
}

#[test]
fn input_is_read_as_people_and_programs_write_it() {
    let text = "# a comment\r\n4#4\r\n\r\n 44 4\r\n24#4 = \r\n2  # easy\nfour\n1-2#0\n5-6#5-6";
    let solve = "tchisla solve 7#7 - 8#8 --digit 2 --hint 1 --format csv";
    let solved = pipe(solve, text);
    assert_snapshot!(format!("{}{}[exit {}]", solved.out, solved.err, solved.status));
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(pipe(solve, utf16).out, solved.out);
    assert_eq!(pipe(solve, format!("\u{feff}{text}")).out, solved.out);
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let mut child = command(&["tchisla", "solve", "-", "--digit", "4"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, reply) in [("4", "4#4 = 4  # 1 digit"), ("55#5", "55#5 = 55  # 2 digits")] {
        writeln!(input, "{line}").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), reply);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_long_pipe_gives_the_counts_of_its_range() {
    let lines: String = (1..=20_000).map(|target| format!("{target}\n")).collect();
    let [piped, range] = ["-", "1-20000"].map(|asked| {
        pipe(&format!("tchisla solve {asked} --rules four-fours --format json"), &lines)
    });
    assert_eq!(piped.field("target"), range.field("target"));
    assert_eq!(piped.field("count"), range.field("count"));
}

#[test]
fn a_timeout_ends_a_wait_for_input() {
    let mut child = command(&["tchisla", "solve", "-", "--timeout", "0.2"]).spawn().unwrap();
    let _still_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
