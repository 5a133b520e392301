//! Which `--allow` would give an answer where the rules give none.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use tchisla_core::{Limits, Solver, Stop};
use tchisla_expr::{Expr, Feature, Puzzle, Rules};

/// Advice is a courtesy, and must not take much longer than the search did.
const EFFORT: Duration = Duration::from_millis(500);

/// For each of the puzzles that can be helped: one feature that is enough, else several together.
/// The search is brief, so a puzzle that is left out may still have such an answer.
pub fn advise(
    rules: Rules,
    limits: &Limits,
    mut open: Vec<Puzzle>,
) -> HashMap<Puzzle, Vec<Feature>> {
    let missing = Feature::ALL.into_iter().filter(|&feature| !rules.allows(feature));
    let everything = missing.clone().fold(rules, Rules::allow);
    let mut advice = HashMap::new();
    for wider in missing.map(|feature| rules.allow(feature)).chain([everything]) {
        if open.is_empty() {
            break;
        }
        let mut solver = Solver::new(wider).limits(limits.clone().effort(EFFORT));
        let expected = open.len() as u64;
        let flow = solver.solve_each(std::mem::take(&mut open), expected, |_, outcomes| {
            let is_over = outcomes
                .iter()
                .any(|outcome| matches!(outcome.stop, Some(Stop::Time | Stop::Cancelled)));
            for outcome in outcomes {
                let needed = outcome.answer.map(|answer| needs(&answer, rules));
                match needed.filter(|features| !features.is_empty()) {
                    Some(features) => drop(advice.insert(outcome.puzzle, features)),
                    None => open.push(outcome.puzzle),
                }
            }
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if flow.is_break() {
            break;
        }
    }
    advice
}

/// What the answer uses that the rules forbid.
fn needs(answer: &Expr, mut rules: Rules) -> Vec<Feature> {
    let mut features = Vec::new();
    while let Some((_, feature)) = answer.forbidden_use(&rules) {
        rules = rules.allow(feature);
        features.push(feature);
    }
    features.sort();
    features
}
