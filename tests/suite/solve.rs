//! `tchisla solve`, `eval` and `quiz`.

use std::io::Read;

use insta::assert_snapshot;

use crate::program::{command, pipe, run, run_words, transcript};

#[test]
fn answers() {
    assert_snapshot!(transcript(&[
        "tchisla solve 100#2 1024#8 0#7 -7#4 22/7#3",
        "tchisla solve 2027",
        "tchisla solve 10-11#2-3 --format csv",
        "tchisla solve 1024 --digit 8 --format json --steps",
        "tchisla solve 1024#8 --steps",
        "tchisla solve 100#2 --hint 4",
        "tchisla solve 100#2 --all --limit 4",
        "tchisla solve 103 --rules four-fours --notation ascii",
        "tchisla solve 103 --rules four-fours --notation latex",
        "tchisla solve 103 --rules four-fours --notation rpn",
        "tchisla solve 112-113 --rules four-fours",
        "tchisla solve 112-113 --rules four-fours --allow gamma,percent",
        "tchisla solve 113 --rules four-fours --format csv",
        "tchisla solve 26#5 --count 5",
        "tchisla solve 26#5 --count 12",
        "tchisla solve -1#4 --forbid neg",
        "tchisla solve 7#5 --forbid concat,add,sub,mul,div,pow",
        "tchisla solve 15511210043330985984000001#5",
    ]));
}

#[test]
fn evaluations() {
    assert_snapshot!(transcript(&[
        "tchisla eval '√((√8+√8)^8)' --steps",
        "tchisla eval √9!",
        "tchisla eval '-sqrt(4)+.4_'",
        "tchisla eval '4+4/(4-4)'",
        "tchisla eval '√(2+√2)' --notation latex",
        "tchisla eval 4!! --allow double-factorial",
        "tchisla eval 9^9^9",
    ]));
}

#[test]
fn bad_input_is_named() {
    assert_snapshot!(transcript(&[
        "tchisla solve 12#0",
        "tchisla solve 12#34",
        "tchisla solve 9-3#4",
        "tchisla solve 3#9-2",
        "tchisla solve 1/0#4",
        "tchisla solve 2.5#4",
        "tchisla solve 1-1000000000",
        "tchisla solve 5 --allow sqrt --forbid sqrt",
        "tchisla solve 5#5 --timeout -1",
        "tchisla quiz 1-9#7 -n2 --sheet a.txt --key ./a.txt",
        "tchisla quiz --rules four-fours --difficulty 3 --sheet - --key -",
        "tchisla eval ''",
        "tchisla eval '(4+4]'",
        "tchisla eval 'pow(4)'",
        "tchisla eval '4+log(4)'",
        "tchisla quiz 1-5#7 --difficulty 9 --sheet - --key -",
    ]));
    let deep = run_words(&["tchisla", "eval", &"(".repeat(100_000)], b"");
    assert!(deep.status == 2 && deep.err.contains("longer than the limit"));
}

#[test]
fn the_deepest_answers_within_the_limit_are_evaluated() {
    let nested = format!("{}4{}", "(".repeat(4990), ")".repeat(4990));
    let roots = format!("{}2{}", "√(2+".repeat(1990), ")".repeat(1990));
    for answer in
        [nested, roots, "-".repeat(9998) + "4", "2^".repeat(4990) + "2", "√".repeat(9990) + "2"]
    {
        let result = run_words(&["tchisla", "eval", &answer], b"");
        assert!(result.status <= 1 && result.err.is_empty(), "{}", result.err);
    }
}

#[test]
fn answers_do_not_depend_on_threads() {
    let solve = |threads| {
        run(&format!("tchisla solve 6633#7 9764#9 54321#8 2000-2100#5 --threads {threads}")).out
    };
    assert_eq!(solve(1), solve(2));
    assert_eq!(solve(1), solve(7));
}

#[test]
fn unusual_intermediates_are_in_the_domain() {
    let cases = [
        ("256#1", 6),
        ("165#8", 6),
        ("649#4", 4),
        ("7261#5", 7),
        ("1252#5", 6),
        ("1401#4", 6),
        ("9087#7", 8),
        ("6962#8", 7),
        ("1715#8", 7),
        ("2725#7", 8),
        ("9088#7", 6),
        ("19712#7", 7),
        ("11361#2", 10),
        ("18176#7", 8),
        ("360448#5", 6),
        ("1/13782569458176#6", 5),
        ("520562#9", 4),
        ("15388105201717248000#4", 3),
        ("28158588057600#2", 5),
    ];
    for (puzzle, count) in cases {
        assert_eq!(
            run(&format!("tchisla solve {puzzle} --format json")).field("count"),
            [count.to_string()],
            "{puzzle}"
        );
    }
}

#[test]
fn four_fours_go_as_far_as_published_solvers() {
    let first_gap = |flags| {
        run(&format!("tchisla solve 0-120 --rules four-fours --format json {flags}"))
            .field("status")
            .iter()
            .position(|status| status != "solved")
    };
    assert_eq!(first_gap(""), Some(113));
    assert_eq!(first_gap("--forbid repeating"), Some(73));
    assert_eq!(first_gap("--allow gamma"), None);
}

#[test]
fn extras_are_used_only_where_needed() {
    let plain = run("tchisla solve 0-72 --rules four-fours --forbid repeating").out;
    assert_eq!(
        run("tchisla solve 0-72 --rules four-fours --allow root,gamma,percent,square").out,
        plain
    );
}

#[test]
fn all_lists_right_answers_simplest_first() {
    let listed = run("tchisla solve 24#4 --count 3 --all --limit 500");
    let answers = pipe("tchisla-verify grade - --count 3 --format json", &listed.out);
    assert_eq!(answers.status, 0);
    let answers = answers.field("answer");
    assert!(
        answers.iter().map(|answer| answer.matches(|c| "+-*/^!√".contains(c)).count()).is_sorted()
    );
    let is_one = |answer: &&String| {
        answer.contains("4!")
            && answer.len() == "4!+4-4".len()
            && answer.contains('+')
            && answer.contains('-')
            && !answer.contains("44")
    };
    assert_eq!(answers.iter().filter(is_one).count(), 1, "{answers:?}");
}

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
fn a_closed_pipe_ends_quietly() {
    let mut child =
        command(&["tchisla", "solve", "1-100000", "--rules", "four-fours"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_what_is_known() {
    let words = ["tchisla", "solve", "123456789012345#7", "--format", "csv", "--max-memory", "1G"];
    let child = command(&words).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(700));
    let interrupt = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let ended = child.wait_with_output().unwrap();
    assert!(String::from_utf8(ended.stderr).unwrap().contains("interrupted"));
    assert_eq!(pipe("tchisla-verify grade -", ended.stdout).status, 0);
}

#[test]
fn a_killed_run_leaves_the_old_key() {
    let folder = tempfile::tempdir().unwrap();
    let key = folder.path().join("key.csv");
    std::fs::write(&key, "old").unwrap();
    let mut child =
        command(&["tchisla", "solve", "1-1000000", "--format", "csv", "-o", key.to_str().unwrap()])
            .spawn()
            .unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(std::fs::read_to_string(&key).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_quiz_is_repeatable_and_never_replaces_another_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let quiz = || {
        command(&["tchisla", "quiz", "1-300#5-7", "--difficulty", "4-5", "-n", "4", "--seed", "3"])
            .current_dir(&folder)
            .output()
            .unwrap()
    };
    assert!(quiz().status.success());
    assert_eq!(quiz().status.code(), Some(2));
    assert_snapshot!(
        ["questions.txt", "key.csv"]
            .map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap())
            .concat()
    );
}

#[test]
fn both_programs_have_completions_and_a_version() {
    for program in ["tchisla", "tchisla-verify"] {
        assert!(run(&format!("{program} completions bash")).out.contains("--rules"));
        assert_eq!(
            run(&format!("{program} --version")).out,
            format!("{program} {}\n", env!("CARGO_PKG_VERSION"))
        );
    }
}

#[test]
fn colour_gives_way_to_no_color() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let output = command(&["tchisla-verify", "check", "4#4", "4"])
            .env_remove("NO_COLOR")
            .envs(variables.iter().copied())
            .output()
            .unwrap();
        output.stdout.contains(&0x1b)
    };
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]) && !is_coloured(&[]));
}
