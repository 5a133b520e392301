//! The solver's public face.

use std::ops::ControlFlow;

use tchisla_expr::{Puzzle, Rules};

use crate::batch::Batch;
use crate::essence::simplest_different;
use crate::every::Lister;
use crate::round;
use crate::schedule::{self, Attempt};
use crate::search::Scope;
use crate::stores::{Demand, Stores};
use crate::{Limits, Listing, Outcome, Progress, Stop};

/// Puzzles solved together, and so the most that wait to be reported.
const BATCH: usize = 4096;

type Listener = Box<dyn Fn(Progress<'_>) + Send + Sync>;

/// Finds best answers under one set of rules. It keeps what it has stored, so later puzzles of the
/// same digit cost less. Large searches use the current `rayon` thread pool.
pub struct Solver {
    stores: Stores,
    attempts: Vec<Attempt>,
    listener: Listener,
}

impl Solver {
    /// A solver with the default [`Limits`].
    pub fn new(rules: Rules) -> Self {
        let tiers = schedule::tiers(rules);
        let attempts = schedule::attempts(rules, tiers.len());
        Self { stores: Stores::new(tiers, Limits::default()), attempts, listener: Box::new(|_| {}) }
    }

    /// Sets the limits, and forgets what was stored under the old ones.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { stores: Stores::new(self.stores.tiers, limits), ..self }
    }

    /// Sets a function to be called before each step of a search.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Box::new(listener), ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Outcome {
        let mut batch = [Outcome::new(puzzle.clone())];
        self.settle(&mut batch, 0, 1);
        let [outcome] = batch;
        outcome
    }

    /// Solves puzzles far faster than one by one, and reports them in order, a batch at a time.
    /// `expected` is about how many there are: the more, the more it pays to store. It ends early
    /// if `report` breaks, or after the batch in which it is cancelled.
    pub fn solve_each<B>(
        &mut self,
        puzzles: impl IntoIterator<Item = Puzzle>,
        expected: u64,
        mut report: impl FnMut(&mut Self, Vec<Outcome>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (mut puzzles, mut finished) = (puzzles.into_iter(), 0);
        loop {
            let mut batch: Vec<Outcome> = puzzles.by_ref().take(BATCH).map(Outcome::new).collect();
            if batch.is_empty()
                || (finished > 0 && self.stores.limits.watch().check() == Err(Stop::Cancelled))
            {
                return ControlFlow::Continue(());
            }
            self.settle(&mut batch, finished, expected);
            finished += batch.len() as u64;
            report(self, batch)?;
        }
    }

    /// Up to `limit` different answers with as many digits as the outcome's, simplest first.
    /// Answers that differ only by order, grouping or signs are one.
    pub fn all_answers(&mut self, outcome: &Outcome, limit: usize) -> Listing {
        let (mut answers, watch) =
            (Vec::from_iter(outcome.answer.clone()), self.stores.limits.watch());
        let mut list = || {
            let count = outcome.count().and_then(|count| count.try_into().ok());
            let (tier, count) = outcome.tier.zip(count).ok_or(Stop::Size)?;
            let (attempt, Puzzle { target, digit }) =
                (Attempt { tier, count, scope: Scope::Everything }, &outcome.puzzle);
            let store = self.stores.grown(*digit, attempt, Demand { targets: 1.0, digits: 1 })?;
            let goal = round::goal(store, target).ok_or(Stop::Size)?;
            let trees = Lister::new(store, &watch, limit.max(1)).list(goal, count, Vec::new());
            answers.extend(trees.into_iter().filter_map(|tree| round::prove(store, tree, target)));
            watch.check()
        };
        let stop = if outcome.answer.is_some() { list().err() } else { outcome.stop };
        Listing { answers: simplest_different(answers, limit), stop }
    }

    fn settle(&mut self, outcomes: &mut [Outcome], finished: u64, expected: u64) {
        let batches_left =
            (expected.saturating_sub(finished) as f64 / outcomes.len() as f64).max(1.0);
        let (stores, attempts, listener) = (&mut self.stores, &self.attempts[..], &*self.listener);
        Batch { stores, attempts, listener, finished, batches_left }.settle(outcomes);
    }
}
