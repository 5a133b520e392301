//! A quick hunt under each rule set: the solver reaches every count that the hunter does.

use tchisla_expr::{Digit, Feature};
use tchisla_hunter::{Shape, SolverProgram, compare, hunt, survey};

use crate::program::PROGRAMS;

#[test]
fn the_hunter_finds_nothing_shorter() {
    let solver =
        SolverProgram { path: PROGRAMS.join("tchisla"), flags: vec!["--timeout=600".into()] };
    // The digits take turns, and the long survey has them all for each rule set.
    for (plan, digit) in survey().into_iter().zip(Digit::all().cycle()) {
        let shape = Shape {
            // Percent signs make each level some hundred times as large.
            levels: if plan.rules.allows(Feature::Percent) { 3 } else { 6 },
            integers: 1_000,
            fractions: 200,
            width: 20_000,
            pairs: 200_000,
            ..plan.shape
        };
        let finds = hunt(digit, &plan.rules, &shape).finds;
        let comparison = compare(&finds, &solver, &plan.rules, |_, _| {}).unwrap();
        assert!(finds.len() > 20, "{}", plan.name);
        // These rules can't be searched to the end, and the solver says so.
        let is_open = plan.rules.allows(Feature::DoubleFactorial);
        let unproven = if is_open { comparison.unsettled.len() } else { 0 };
        assert_eq!(comparison.reached + unproven, finds.len(), "{}: {comparison:#?}", plan.name);
    }
}
