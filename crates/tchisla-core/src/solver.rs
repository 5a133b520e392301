//! The solver's public face.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use hashbrown::HashMap;
use tchisla_expr::{Digit, Expr, Puzzle, Rules};

use crate::answers::list_answers;
use crate::batch::Batch;
use crate::limits::{Limits, Stop, Watch};
use crate::outcome::{Listing, Outcome, Progress};
use crate::schedule::{self, Attempt};
use crate::search::Demand;
use crate::stock::Stock;

/// The fewest and the most puzzles that are solved together, and so wait to be reported.
const BATCH: [usize; 2] = [256, 3_000_000];
/// A run that is longer than this starts with a batch of that many, so that its first rows come soon.
const LONG_RUN: u64 = 100_000;
const FIRST_BATCH: u64 = 20_000;
/// How much longer a puzzle of the next batch may take than one of the last.
const SLOWING: f64 = 4.0;
/// The most outcomes in one report.
const REPORTED: usize = 20_000;
/// What a puzzle takes with its packed answer, and its share of a round.
const PUZZLE_BYTES: usize = 400;
/// A listing skips no repeats and goes on into the parts, so it is planned as so many searches.
const LISTING_SEARCHES: f64 = 10.0;
/// The memory that a listing asks for, for each answer.
const LISTED_BYTES: usize = 100_000;
/// The puzzles in hand take up to one part in so many of the memory.
const BATCH_SHARE: usize = 4;

type Listener = Box<dyn Fn(Progress<'_>) + Send + Sync>;

/// Finds best answers under one set of rules. It keeps what it has stored, so later puzzles of the
/// same digit cost less. Large searches use the current `rayon` thread pool.
pub struct Solver {
    stock: Stock,
    attempts: Vec<Attempt>,
    listener: Listener,
    /// How many listings have been made for each digit and count.
    listed: HashMap<(Digit, u8), f64>,
}

impl Solver {
    /// A solver with the default [`Limits`].
    pub fn new(rules: Rules) -> Self {
        let tiers = schedule::tiers(rules);
        let attempts = schedule::attempts(rules, tiers.len());
        Self {
            stock: Stock::new(tiers, Limits::default()),
            attempts,
            listener: Box::new(|_| {}),
            listed: HashMap::new(),
        }
    }

    /// Sets the limits, and forgets what was stored under the old ones.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { stock: Stock::new(self.stock.tiers, limits), ..self }
    }

    /// Sets a function to be called before each step of a search.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Box::new(listener), ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Outcome {
        let mut batch = [Outcome::new(puzzle.clone())];
        self.settle(&mut batch, 0, 1, &self.stock.limits.watch(), &mut None);
        let [outcome] = batch;
        outcome.unpacked()
    }

    /// Solves puzzles far faster than one by one, and reports them in order, some at a time.
    /// `expected` is about how many there are: the more, the more it pays to store. It ends early
    /// if `report` breaks, or after the batch in which it is cancelled.
    pub fn solve_each<B>(
        &mut self,
        puzzles: impl IntoIterator<Item = Puzzle>,
        expected: u64,
        report: impl FnMut(&mut Self, Vec<Outcome>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.beat_each(puzzles.into_iter().map(|puzzle| (puzzle, None)), expected, report)
    }

    /// Like [`solve_each`](Self::solve_each), but a puzzle may come with an answer that is proved
    /// and keeps the rules. That one stands unless a shorter one exists, which spares the search
    /// its last and longest count.
    pub fn beat_each<B>(
        &mut self,
        puzzles: impl IntoIterator<Item = (Puzzle, Option<Expr>)>,
        expected: u64,
        mut report: impl FnMut(&mut Self, Vec<Outcome>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (mut puzzles, mut finished) = (puzzles.into_iter(), 0);
        let (watch, mut grace) = (self.stock.limits.watch(), None);
        let mut timely = usize::MAX;
        loop {
            let stop = watch.check().err();
            if finished > 0 && stop == Some(Stop::Cancelled) {
                return ControlFlow::Continue(());
            }
            let len = if stop.is_some() {
                BATCH[0]
            } else {
                self.batch_len(expected, finished).min(timely)
            };
            let time_before = watch.time_left();
            let mut batch: Vec<Outcome> = puzzles
                .by_ref()
                .take(len)
                .map(|(puzzle, answer)| Outcome { answer, ..Outcome::new(puzzle) })
                .collect();
            if batch.is_empty() {
                return ControlFlow::Continue(());
            }
            self.settle(&mut batch, finished, expected, &watch, &mut grace);
            finished += batch.len() as u64;
            // A batch that the time limit cuts short settles few of its hard puzzles.
            if let Some((before, left)) = time_before.zip(watch.time_left()) {
                let batches = left.div_duration_f64(before.saturating_sub(left)) / SLOWING;
                timely = ((batch.len() as f64 * batches) as usize).max(FIRST_BATCH as usize);
            }
            let mut outcomes = batch.into_iter().map(Outcome::unpacked);
            while outcomes.len() > 0 {
                report(self, outcomes.by_ref().take(REPORTED).collect())?;
            }
        }
    }

    /// Large batches are far quicker. But the first rows of a long run should come soon, and more
    /// may come than were expected.
    fn batch_len(&self, expected: u64, finished: u64) -> usize {
        let wanted = match expected.saturating_sub(finished) {
            0 => finished.max(FIRST_BATCH),
            left if finished == 0 && left > LONG_RUN => FIRST_BATCH,
            left => left.div_ceil(left.div_ceil(BATCH[1] as u64)),
        };
        let wanted = wanted.min(BATCH[1] as u64) as usize;
        let fitting =
            self.stock.memory(wanted * PUZZLE_BYTES * BATCH_SHARE) / BATCH_SHARE / PUZZLE_BYTES;
        wanted.min(fitting).max(BATCH[0])
    }

    /// Up to `limit` different answers with as many digits as the outcome's, the plainest first.
    /// Answers that differ only by order, grouping, signs or where roots stand are one.
    pub fn all_answers(&mut self, outcome: &Outcome, limit: usize) -> Listing {
        self.list_each(std::slice::from_ref(outcome), limit).swap_remove(0)
    }

    /// [`all_answers`](Self::all_answers) for each outcome, in order and on all cores.
    pub fn list_each(&mut self, outcomes: &[Outcome], limit: usize) -> Vec<Listing> {
        let watch = self.stock.limits.watch();
        let mut listings = Vec::with_capacity(outcomes.len());
        let mut alike: BTreeMap<(Digit, Attempt), Vec<usize>> = BTreeMap::new();
        for (at, outcome) in outcomes.iter().enumerate() {
            let stop = match (&outcome.answer, outcome.attempt()) {
                (None, _) => outcome.stop,
                (_, None) => outcome.stop.or(Some(Stop::Size)),
                (_, Some(attempt)) => {
                    alike.entry((outcome.puzzle.digit, attempt)).or_default().push(at);
                    None
                }
            };
            listings.push(Listing { answers: Vec::from_iter(outcome.answer.clone()), stop });
        }
        for ((digit, attempt), group) in alike {
            let memory =
                self.stock.memory(limit.saturating_mul(LISTED_BYTES * group.len())) / BATCH_SHARE;
            // As many again are likely to follow.
            let listed = self.listed.entry((digit, attempt.count)).or_default();
            *listed += group.len() as f64;
            let demand = Demand { targets: LISTING_SEARCHES * *listed, ..Demand::ONE };
            let ready =
                watch.check().and_then(|()| self.stock.ready(digit, attempt, demand, &watch));
            let store = match ready {
                Ok((store, _)) => store,
                Err(stop) => {
                    group.iter().for_each(|&at| listings[at].stop = Some(stop));
                    continue;
                }
            };
            let puzzles = group.iter().filter_map(|&at| {
                Some((&outcomes[at].puzzle.target, outcomes[at].answer.clone()?))
            });
            let lists = list_answers(store, &watch, puzzles.collect(), limit, memory);
            group.iter().zip(lists).for_each(|(&at, listing)| listings[at] = listing);
        }
        listings
    }

    fn settle(
        &mut self,
        outcomes: &mut [Outcome],
        finished: u64,
        expected: u64,
        watch: &Watch,
        grace: &mut Option<Watch>,
    ) {
        let batches_left =
            (expected.saturating_sub(finished) as f64 / outcomes.len() as f64).max(1.0);
        // Stores outlast the batch, so they leave room for the largest to come.
        let largest = if batches_left > 1.0 { self.batch_len(expected, 1) } else { outcomes.len() };
        self.stock.reserved = largest * PUZZLE_BYTES;
        let (stock, attempts, listener) = (&mut self.stock, &self.attempts[..], &*self.listener);
        Batch { stock, attempts, listener, watch, grace, finished, batches_left }.settle(outcomes);
    }
}
