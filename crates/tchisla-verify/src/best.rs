//! How few digits a puzzle is known to take: from a key, or from a brief search.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;
use std::time::Duration;

use tchisla_core::{Limits, Outcome, Solver};
use tchisla_expr::{Notation, Puzzle, Rules};

/// Beyond this many, the results of searches are forgotten, so that memory stays flat.
const MAX_REMEMBERED: usize = 50_000;

#[derive(Clone, Debug)]
pub(crate) struct Best {
    pub(crate) count: Option<usize>,
    pub(crate) answer: Option<String>,
    /// Where the search was cut short: no answer has fewer digits than this.
    pub(crate) lower_bound: Option<usize>,
}

pub(crate) fn built_in(puzzle: &Puzzle, rules: &Rules) -> Option<Best> {
    let target =
        u32::try_from(puzzle.target.numer()).ok().filter(|_| puzzle.target.is_integer())?;
    let (count, answer) =
        tchisla_key::best(target, puzzle.digit.get()).filter(|_| *rules == Rules::default())?;
    Some(Best { count: Some(count), answer: Some(answer.into()), lower_bound: None })
}

/// Searches of one effort. Effort counts work, so their results are the same on every machine.
pub(crate) struct BriefSearch {
    solver: Solver,
    rules: Rules,
    found: HashMap<Puzzle, Best>,
}

impl BriefSearch {
    pub(crate) fn new(rules: Rules, effort: Duration) -> Self {
        Self {
            solver: Solver::new(rules).limits(Limits::default().effort(effort)),
            rules,
            found: HashMap::new(),
        }
    }

    /// Searches, in one go, for those of the puzzles that are not known yet.
    pub(crate) fn cover(&mut self, mut puzzles: BTreeSet<Puzzle>) {
        if self.found.len() > MAX_REMEMBERED {
            self.found.clear();
        }
        puzzles.retain(|puzzle| !self.found.contains_key(puzzle));
        let best = |outcome: &Outcome| Best {
            count: outcome.count(),
            answer: outcome
                .answer
                .as_ref()
                .map(|answer| answer.print(Notation::Unicode, &self.rules)),
            lower_bound: outcome.stop.map(|_| outcome.lower_bound),
        };
        let expected = puzzles.len() as u64;
        let _ = self.solver.solve_each(puzzles, expected, |_, outcomes| {
            self.found
                .extend(outcomes.iter().map(|outcome| (outcome.puzzle.clone(), best(outcome))));
            ControlFlow::<()>::Continue(())
        });
    }

    pub(crate) fn get(&self, puzzle: &Puzzle) -> Option<Best> {
        self.found.get(puzzle).cloned()
    }
}
