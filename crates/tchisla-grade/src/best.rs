//! How few digits a puzzle is known to take: from the records, or from a brief search.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use tchisla_core::{Limits, Outcome, Solver};
use tchisla_expr::{Expr, Notation, Puzzle, Rules};

/// Beyond this many, the results of searches are forgotten, so that memory stays flat.
const MAX_REMEMBERED: usize = 50_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Best {
    pub(crate) count: Option<usize>,
    pub(crate) answer: Option<String>,
    /// Where the count is only an upper bound: no answer has fewer digits than this.
    pub(crate) lower_bound: Option<usize>,
}

impl Best {
    /// What is known from both: the lower count, and the higher lower bound.
    pub(crate) fn and(self, other: Self) -> Self {
        let lower_bound = self.lower_bound.zip(other.lower_bound).map(|(a, b)| a.max(b));
        let is_shorter = other.count.unwrap_or(usize::MAX) < self.count.unwrap_or(usize::MAX);
        let (shorter, longer) = if is_shorter { (other, self) } else { (self, other) };
        let answer = shorter.answer.or(longer.answer.filter(|_| longer.count == shorter.count));
        Self { count: shorter.count, answer, lower_bound }
    }
}

/// The best known results under the default rules, by target and digit.
#[derive(Clone, Copy, Debug)]
pub struct Records {
    /// The count, if it is known.
    pub count: fn(u32, u8) -> Option<usize>,
    /// An answer with that count. Without one, an answer that is to be shown is searched for.
    pub answer: fn(u32, u8) -> Option<&'static str>,
}

impl Records {
    /// The built-in key, for targets from 1 to 10,000.
    pub fn built_in() -> Self {
        let answer = |target, digit| tchisla_key::best(target, digit).map(|(_, answer)| answer);
        Self { answer, ..Self::counts_only() }
    }

    /// The built-in key without its answers, which makes a program 3.5 MB smaller.
    pub fn counts_only() -> Self {
        Self { count: tchisla_key::count, answer: |_, _| None }
    }

    pub(crate) fn best(&self, puzzle: &Puzzle, with_answer: bool) -> Option<Best> {
        let target =
            u32::try_from(puzzle.target.numer()).ok().filter(|_| puzzle.target.is_integer())?;
        let count = Some((self.count)(target, puzzle.digit.get())?);
        let answer = with_answer.then(|| (self.answer)(target, puzzle.digit.get())).flatten();
        Some(Best { count, answer: answer.map(String::from), lower_bound: None })
    }
}

/// Searches under one set of limits, and what they found.
pub(crate) struct BriefSearch {
    solver: Solver,
    rules: Rules,
    found: HashMap<Puzzle, Best>,
}

impl BriefSearch {
    pub(crate) fn new(rules: Rules, limits: Limits) -> Self {
        Self { solver: Solver::new(rules).limits(limits), rules, found: HashMap::new() }
    }

    /// Searches, in one go, for those of the puzzles that are not known yet. Where one comes
    /// with a right answer, only shorter ones are sought.
    pub(crate) fn cover(&mut self, mut puzzles: BTreeMap<Puzzle, Option<Expr>>) {
        if self.found.len() > MAX_REMEMBERED {
            self.found.clear();
        }
        puzzles.retain(|puzzle, _| !self.found.contains_key(puzzle));
        let best = |outcome: &Outcome| Best {
            count: outcome.count(),
            answer: outcome
                .answer
                .as_ref()
                .map(|answer| answer.print(Notation::Unicode, &self.rules)),
            lower_bound: outcome.stop.map(|_| outcome.lower_bound),
        };
        let expected = puzzles.len() as u64;
        let _ = self.solver.beat_each(puzzles, expected, |_, outcomes| {
            self.found
                .extend(outcomes.iter().map(|outcome| (outcome.puzzle.clone(), best(outcome))));
            ControlFlow::<()>::Continue(())
        });
    }

    pub(crate) fn get(&self, puzzle: &Puzzle) -> Option<&Best> {
        self.found.get(puzzle)
    }
}
