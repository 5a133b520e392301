//! `tchisla-verify run`, on the sample solvers and on programs that misbehave.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::program::{Run, command, run_words};

/// A folder with a key of the given rows, for programs to leave traces in.
struct Interview(TempDir);

impl Interview {
    fn new(rows: &[&str]) -> Self {
        let interview = Self(tempfile::tempdir().unwrap());
        let key = format!("target,digit,count,answer,status\n{},solved\n", rows.join(",solved\n"));
        fs::write(interview.path("key.csv"), key).unwrap();
        interview
    }

    fn of_one_puzzle() -> Self {
        Self::new(&["8,4,2,4+4"])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut command = command(&["tchisla-verify", "run", "--key", "key.csv"]);
        command.args(words).current_dir(&self.0);
        command
    }

    fn run(&self, words: &[&str]) -> Run {
        let output = self.command(words).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }

    /// The verdict and the notes of one shell script.
    fn judge(&self, script: &str, flags: &[&str]) -> (String, String) {
        let run = self.run(&[flags, &["--format", "json", &shell("x", script)]].concat());
        (run.field("verdict").remove(0), run.out)
    }

    /// The processes that wrote their numbers to the file `pids`, and are still there.
    fn survivors(&self, expected_in_all: usize) -> Vec<String> {
        let pids = fs::read_to_string(self.path("pids")).unwrap();
        assert_eq!(pids.lines().count(), expected_in_all);
        pids.lines().filter(|pid| signal("0", pid)).map(String::from).collect()
    }
}

fn shell(name: &str, script: &str) -> String {
    format!("{name}=sh -c {}", shlex::try_quote(script).unwrap())
}

fn signal(name: &str, pid: &str) -> bool {
    let kill = Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).output();
    kill.unwrap().status.success()
}

#[test]
#[ignore = "needs python3"]
fn the_sample_solvers_are_ranked_and_their_faults_named() {
    let run = run_words(
        &[
            "tchisla-verify",
            "run",
            "--key=fixtures/solvers/key.csv",
            "--time-limit=5",
            "--jobs=2",
            "dee=python3 fixtures/solvers/crashing.py {target} {digit}",
            "cy=python3 fixtures/solvers/slow.py",
            "ben=python3 fixtures/solvers/floats.py {puzzle}",
            "ada=python3 fixtures/solvers/exact.py {target} {digit}",
        ],
        b"",
    );
    let ranking = run.out.lines().skip_while(|line| !line.starts_with("rank")).skip(1).take(4);
    let names: Vec<_> = ranking.filter_map(|line| line.split_whitespace().nth(1)).collect();
    assert_eq!((run.status, names), (1, vec!["ada", "cy", "ben", "dee"]), "{}", run.out);
    for finding in ["so it compares floats", "that need a root", "timeout", "ZeroDivisionError"] {
        assert!(run.out.contains(finding), "no `{finding}` in {}", run.out);
    }
}

#[test]
fn a_program_gets_its_puzzle_in_its_words_or_on_its_input() {
    let interview = Interview::new(&["8,4,2,4+4", "-1/4,4,3,-4/4/4"]);
    let words = "words=sh -c 'echo \"$*\" >> words; cat >> words' sh {target} -d{digit} \"{puzzle} {count}\" $HOME ; *";
    let run = interview.run(&[words, &shell("input", "cat >> input")]);
    let written = ["words", "input"].map(|name| fs::read_to_string(interview.path(name)).unwrap());
    assert_eq!(written, ["8 -d4 8#4 2 $HOME ; *\n-1/4 -d4 -1/4#4 3 $HOME ; *\n", "8 4\n-1/4 4\n"]);
    assert_eq!(run.status, 1);
}

#[test]
fn each_way_to_end_gets_its_verdict() {
    let cases = [
        ("echo searching...; echo 4+4; echo took 0.2 s", "best", "4+4"),
        ("echo 4*4; printf 4+4", "best", "4+4"),
        (r"printf '\377\376\n4+4\n\303\n'", "best", "4+4"),
        ("echo 4*4", "wrong-value", "16"),
        ("echo no idea; echo 4+4 >&2", "missing", "the program"),
        ("echo first >&2; echo last words >&2; exit 3", "crashed", "status 3: first | last words"),
        ("kill -SEGV $$", "crashed", "SIGSEGV"),
        ("echo 4+4; exit 3", "best", "status 3"),
        ("yes", "crashed", "printing more than 8.0 MB"),
        ("yes >&2", "crashed", "printing more than 100.0 MB"),
        ("yes 4+ | tr -d '\\n'", "crashed", "printing more than 8.0 MB"),
        ("echo 4+4; yes still thinking", "best", "printing more than"),
        ("yes 4*4-4-4+4-4", "correct", "printing more than"),
    ];
    let interview = Interview::of_one_puzzle();
    for (script, verdict, note) in cases {
        let (given, row) = interview.judge(&script.replace('*', r"\*"), &["--time-limit=60"]);
        assert!(given == verdict && row.contains(note), "{script}: {row}");
    }
}

#[test]
fn what_never_ends_is_stopped_and_an_answer_before_that_counts() {
    let cases = [
        ("sleep 100", "timeout"),
        ("while :; do read line; done", "timeout"),
        ("trap '' TERM INT HUP; exec >&- 2>&-; sleep 100", "timeout"),
        ("kill -STOP $$", "timeout"),
        ("printf 4+4; sleep 100", "best"),
    ];
    for (script, verdict) in cases {
        let (given, row) = Interview::of_one_puzzle().judge(script, &["--time-limit=0.5"]);
        assert!(given == verdict && row.contains("limit of 0.5 s"), "{script}: {row}");
    }
}

/// Starts five sleepers, each further from its parent's group, and waits until all have written
/// their numbers.
const FORKS: &str = r#"
    sleeper='echo $$ >> pids.$0; exec sleep 100'
    sh -c "$sleeper" $$ &
    (sh -c "$sleeper" $$ &)
    setsid sh -c "$sleeper" $$ &
    (setsid sh -c "setsid sh -c '$sleeper' $$ & wait" &)
    (setsid env -i sh -c "$sleeper" $$ &)
    until [ "$(cat pids.$$ | wc -l)" = 5 ]; do sleep 0.01; done 2>/dev/null
    cat pids.$$ >> pids
"#;

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_behind() {
    for (then, verdict) in [("echo 4+4", "best"), ("sleep 100", "timeout"), ("yes", "crashed")] {
        let interview = Interview::of_one_puzzle();
        assert_eq!(interview.judge(&format!("{FORKS} {then}"), &["--time-limit=3"]).0, verdict);
        assert_eq!(interview.survivors(5), [""; 0], "{then}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn one_job_ending_spares_the_helpers_of_another_and_rows_keep_their_order() {
    let interview = Interview::of_one_puzzle();
    let helper = "touch ready; until [ -e later ]; do sleep 0.01; done; echo 4+4; touch helped";
    let patient = format!("(setsid sh -c '{helper}' &); until [ -e helped ]; do sleep 0.01; done");
    let run = interview.run(&[
        "--jobs=2",
        "--format=json",
        &shell("patient", &patient),
        &shell("quick", "until [ -e ready ]; do sleep 0.01; done; sleep 0.1; echo 4+4"),
        &shell("later", "touch later; echo 4+4"),
    ]);
    assert_eq!(run.field("candidate")[..3], ["patient", "quick", "later"]);
    assert_eq!(run.status, 0, "{}", run.out);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_stops_the_programs_and_reports_what_there_is() {
    for name in ["INT", "TERM"] {
        let interview = Interview::new(&["8,4,2,4+4", "16,4,2,4*4"]);
        let stuck = shell("stuck", &format!("{FORKS} touch waiting; sleep 100"));
        let words = ["--time-limit=100", "--output=report.txt", "quick=echo 4+4", &stuck];
        let mut child = interview.command(&words).spawn().unwrap();
        while !interview.path("waiting").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(signal(name, &child.id().to_string()));
        assert_eq!(child.wait().unwrap().code(), Some(1));
        assert_eq!(interview.survivors(5), [""; 0]);
        let report = fs::read_to_string(interview.path("report.txt")).unwrap();
        assert!(
            report.contains("Interrupted after 1 of 4 runs") && report.contains("4+4"),
            "{report}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs python3"]
fn the_memory_limit_counts_children_and_what_is_really_used() {
    let judge = |code: &str| {
        let script = format!("python3 -c 'import mmap, time; {code}; time.sleep(1)' && echo 4+4");
        Interview::of_one_puzzle().judge(&script, &["--memory-limit=60M", "--time-limit=60"])
    };
    let (verdict, row) = judge(r#"x = b"x" * 200_000_000"#);
    assert!(verdict == "crashed" && row.contains("more than 60.0 MB of memory"), "{row}");
    assert_eq!(judge("x = mmap.mmap(-1, 200_000_000)").0, "best");
}

#[test]
fn what_cannot_start_is_named_before_anything_runs() {
    let interview = Interview::of_one_puzzle();
    for (name, text, mode) in [
        ("plain", "#!/bin/sh\n", 0o644),
        ("bare", "echo 4+4\n", 0o755),
        ("lost", "#!/usr/bin/env no-such-language\n", 0o755),
        ("dos", "#!/bin/sh\r\n", 0o755),
    ] {
        fs::write(interview.path(name), text).unwrap();
        fs::set_permissions(interview.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    let cases = [
        ("b=no-such-program {puzzle}", "b's program `no-such-program`: it is not on the PATH"),
        ("b=./absent", "there is no such file"),
        ("b=./plain", "not executable"),
        ("b=bare", "try ./bare"),
        ("b=./bare", "no #! line"),
        ("b=./lost", "`no-such-language` is not there"),
        ("b=./dos", "Windows line ending"),
        ("a=true", "two programs are named `a`"),
        ("./plain", "expected NAME=COMMAND"),
        ("b=echo 'x", "never closed"),
        ("b=echo {target} {digits}", "`{digits}` is no placeholder"),
        ("--time-limit=0", "above 0"),
        ("--output=key.csv", "key.csv"),
        ("--output=plain", "plain"),
    ];
    for (word, message) in cases {
        let run = interview.run(&["a=touch ran plain", word]);
        assert!(run.status == 2 && run.err.contains(message), "{word}: {}", run.err);
    }
    assert!(!interview.path("ran").exists());
}

#[test]
fn names_and_what_programs_print_stay_text() {
    let markup = r"printf '\033[2J<script>=1+1\n' >&2; exit 1";
    let programs = [shell("<b>\x1b[2J", markup), shell("@SUM(1)", "echo '=4+4<img src=x>'")];
    for format in ["text", "html", "csv"] {
        let run = Interview::of_one_puzzle().run(&["--format", format, &programs[0], &programs[1]]);
        let is_active = match format {
            "html" => ["<b>\x1b", "<script>=", "<img"].iter().any(|tag| run.out.contains(tag)),
            "csv" => run.out.split([',', '\n']).any(|cell| cell.starts_with(['@', '='])),
            _ => run.out.contains('\x1b'),
        };
        assert!(run.out.contains("=1+1") && !is_active, "{}", run.out);
    }
}
