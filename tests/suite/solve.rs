//! `tchisla solve` and `eval`.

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
        "tchisla solve 2016#5 --count 12",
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
        "tchisla eval ''",
        "tchisla eval '(4+4]'",
        "tchisla eval 'pow(4)'",
        "tchisla eval '4+log(4)'",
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
fn all_lists_right_answers_plainest_first() {
    let listed = run("tchisla solve 24#4 --count 3 --all --limit 500");
    let answers = pipe("tchisla-verify grade - --count 3 --format json", &listed.out);
    assert_eq!(answers.status, 0);
    let answers = answers.field("answer");
    let operators = |answer: &String| answer.matches(|c| "+-*/^!√".contains(c)).count();
    let (first, last) = (&answers[..5], &answers[answers.len() - 5..]);
    assert!(first.iter().map(operators).max() < last.iter().map(operators).min(), "{answers:?}");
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
fn all_lists_as_many_for_a_puzzle_in_a_range_as_alone() {
    let listed = |puzzles: &str| {
        let rows = run(&format!("tchisla solve {puzzles} --count 3 --all --format json"));
        ["target", "digit", "status"].map(|name| rows.field(name))
    };
    let mut alone: [Vec<String>; 3] = Default::default();
    for target in 9..=14 {
        let columns = alone.iter_mut().zip(listed(&format!("{target}#4")));
        columns.for_each(|(all, more)| all.extend(more));
    }
    assert!(alone[0].len() > 12 && alone[2].contains(&"none".to_owned()), "{alone:?}");
    assert_eq!(listed("9-14#4"), alone);
}

#[test]
fn csv_has_nothing_that_a_spreadsheet_would_change() {
    let key = run("tchisla solve -30-30 1/4 -22/7#3 2/5#4 --allow decimal --format csv").out;
    for row in key.lines().skip(1) {
        let fields: Vec<&str> = row.split(',').collect();
        for field in [fields[0], fields[3]] {
            let is_like_a_date = field
                .split(['/', '-', '.'])
                .all(|part| part.parse::<u8>().is_ok_and(|part| part <= 31));
            let is_like_a_date = is_like_a_date && field.split(['/', '-', '.']).count() <= 3;
            let is_at_risk = field.starts_with('-') || field == ".4" || is_like_a_date;
            assert!(!is_at_risk || field.parse::<i64>().is_ok(), "{row}");
        }
    }
    assert!(key.contains("\n'1/4,") && key.contains(",(22/2),") && key.contains(",'.4,"));
    assert_eq!(pipe("tchisla-verify grade - --allow decimal", key).status, 0);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child =
        command(&["tchisla", "solve", "1-100000", "--rules", "four-fours"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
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
