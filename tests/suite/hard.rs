//! Puzzles whose best answers need unusual values, and the answers that a person would give.

use std::ops::ControlFlow;

use tchisla_core::{Limits, Solver, Status};
use tchisla_expr::{Feature, Puzzle, Rules};

use crate::program::run;

#[test]
fn each_hard_puzzle_has_its_count_alone_in_a_range_and_in_little_memory() {
    for row in include_str!("../../fixtures/hard-puzzles.tsv").lines().skip(1) {
        let [puzzle, flags, count] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let solve = |words: &str| run(&format!("tchisla solve {words} {flags} --format json"));
        let alone = solve(puzzle);
        assert_eq!([alone.field("count"), alone.field("status")], [[count], ["solved"]], "{row}");
        assert_eq!(solve(&format!("{puzzle} --max-memory 30M")).field("count"), [count], "{row}");
        let (target, digit) = puzzle.split_once('#').unwrap();
        if let Some(target) = target.parse::<u32>().ok().filter(|&target| target < 30_000) {
            let range = solve(&format!("{target}-{}#{digit}", target + 200));
            assert_eq!(range.field("count")[0], count, "{row}");
        }
    }
}

#[test]
fn rules_that_can_not_be_searched_to_the_end_give_unproven_answers() {
    let status = |words| run(&format!("tchisla solve {words} --format json")).field("status");
    assert_eq!(status("8185#7 --allow double-factorial"), ["unproven"]);
    assert_eq!(status("17#4 --allow percent,square"), ["unproven"]);
    assert_eq!(status("156250#5 --allow percent"), ["unproven"]);
    assert_eq!(status("33554944#1 --allow square"), ["unproven"]);
    assert_eq!(status("17#4 --allow square"), ["solved"]);
    assert_eq!(status("100#4 --allow percent"), ["solved"]);
}

#[test]
fn long_answers_have_percent_signs_on_radicals_and_sums_and_many_for_high_targets() {
    let solved = run("tchisla solve 227#4 393#4 33#7 129#7 990099#1 --allow percent --format json");
    assert_eq!(solved.field("count"), ["4", "4", "4", "5", "4"]);
}

#[test]
fn a_target_beyond_the_bounds_of_the_domain_is_solved_only_by_a_short_answer() {
    let solve = |words| run(&format!("tchisla solve {words} --format json"));
    // Each has an answer outside the domain that is a digit shorter.
    assert_eq!(solve("1/29654190719#4 263361611524#9").field("status"), ["unproven"; 2]);
    assert_eq!(solve("1/29654190719#4 --count 5").field("status"), ["unknown"]);
    assert_eq!(solve("4294967296#2 10000000000#5").field("status"), ["solved"; 2]);
    assert_eq!(solve("416714805914#4 8402596097#4").field("count"), ["6", "7"]);
}

#[test]
fn four_fours_answers_have_a_decimal_only_where_they_must() {
    let answers = |flags| {
        run(&format!("tchisla solve 0-100 --rules four-fours {flags} --format json"))
            .field("answer")
    };
    let (all, without) = (answers(""), answers("--forbid decimal,repeating"));
    assert_eq!(all[1..=2], ["44/44", "4/4+4/4"]);
    for (answer, plain) in all.iter().zip(&without) {
        assert_eq!(answer.contains('.'), !plain.contains('4'), "{answer}");
    }
}

#[test]
fn no_listed_answer_has_a_root_that_does_nothing() {
    let listed = run("tchisla solve 1#9 --all --format json").field("answer");
    assert_eq!(listed[0], "9/9");
    assert!(listed.iter().all(|answer| !answer.starts_with('√')), "{listed:?}");
}

#[test]
fn a_given_answer_is_called_the_best_only_as_far_as_the_search_goes() {
    let status = |rules: Rules, limits: Limits| {
        let puzzle = Puzzle::new(2027, 7).unwrap();
        let given = Solver::new(Rules::default()).solve(&puzzle).answer;
        let mut solver = Solver::new(rules).limits(limits);
        solver
            .beat_each([(puzzle, given)], 1, |_, outcomes| ControlFlow::Break(outcomes[0].status()))
    };
    let (plain, unproven) = (Rules::default(), ControlFlow::Break(Status::Unproven));
    assert_eq!(status(plain, Limits::default()), ControlFlow::Break(Status::Solved));
    assert_eq!(status(plain, Limits::default().max_count(4)), unproven);
    let open_ended = plain.allow(Feature::DoubleFactorial);
    assert_eq!(status(open_ended, Limits::default()), unproven);
}
