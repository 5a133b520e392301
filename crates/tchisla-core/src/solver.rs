//! Solves puzzles in batches, sharing each digit's stored levels among them.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use hashbrown::{HashMap, HashSet};
use tchisla_expr::{Digit, Expr, Puzzle, Rules};

use crate::approach::approach;
use crate::domain::Value;
use crate::essence::Essence;
use crate::every::Lister;
use crate::limits::Watch;
use crate::pad::pad;
use crate::parallel::map_each;
use crate::round::{self, Round, THOROUGH_COUNT};
use crate::schedule::{self, Attempt, MAX_COUNT};
use crate::search::{Forecast, Scope};
use crate::store::Store;
use crate::{Limits, Listing, Outcome, Progress, Stop};

/// Puzzles solved together, and so the most that wait to be reported.
const BATCH: usize = 4096;
/// Below this many bytes the memory limit is not even asked for.
const SMALL_MEMORY: f64 = 32e6;
/// Once one target's round takes this long, in nanoseconds, it gets a provisional answer.
const LONG_ROUND: f64 = 100e6;
/// The time that a batch's unsettled puzzles share for their last answers.
const LAST_APPROACH: f64 = 200e6;
/// A provisional answer needs small remainders, so levels are stored until one is this large.
const APPROACH_LEVEL: usize = 3000;

type Listener = Box<dyn Fn(Progress<'_>) + Send + Sync>;

/// Finds best answers under one set of rules. It keeps what it has stored, so later puzzles of the
/// same digit cost less. Large searches use the current `rayon` thread pool.
pub struct Solver {
    rules: Rules,
    tiers: Vec<Rules>,
    attempts: Vec<Attempt>,
    limits: Limits,
    listener: Option<Listener>,
    stores: HashMap<(Digit, usize), Store>,
    memory: OnceCell<usize>,
}

/// The unsettled puzzles of one digit in a batch.
struct Job {
    digit: Digit,
    /// Indices into the batch.
    open: Vec<usize>,
    next_attempt: usize,
    /// Predicted time so far. The job that has had least goes next, so a limit treats all alike.
    spent: f64,
}

/// A batch's place in the whole run.
#[derive(Clone, Copy)]
struct Position {
    finished: u64,
    /// How many batches like it are still to be solved, itself included.
    batches_left: f64,
    digits: usize,
}

impl Solver {
    /// A solver with the default [`Limits`].
    pub fn new(rules: Rules) -> Self {
        let tiers = schedule::tiers(rules);
        let attempts = schedule::attempts(rules, tiers.len());
        let (limits, stores) = (Limits::default(), HashMap::new());
        Self { rules, tiers, attempts, limits, listener: None, stores, memory: OnceCell::new() }
    }

    /// Sets the limits.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, memory: OnceCell::new(), ..self }
    }

    /// Sets a function to be called before each step of a search.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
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
                || (finished > 0 && self.limits.watch().check() == Err(Stop::Cancelled))
            {
                return ControlFlow::Continue(());
            }
            self.settle(&mut batch, finished, expected);
            finished += batch.len() as u64;
            report(self, batch)?;
        }
    }

    /// Up to `limit` different answers with as many digits as the outcome's, simplest first.
    /// Answers that differ only by order, grouping or signs are one. An outcome that the complete
    /// search did not find has just its own answer.
    pub fn all_answers(&mut self, outcome: &Outcome, limit: usize) -> Listing {
        let (mut answers, watch) = (Vec::from_iter(outcome.answer.clone()), self.limits.watch());
        let target = &outcome.puzzle.target;
        if let (Some(tier), Some(Ok(count)), 2..) =
            (outcome.tier, outcome.count().map(u8::try_from), limit)
            && let Ok(store) = self.prepared(
                outcome.puzzle.digit,
                Attempt { tier, count, scope: Scope::Everything },
                1.0,
                1,
                &watch,
            )
            && let Some(goal) = round::goal(store, target)
        {
            let trees = Lister::new(store, &watch, limit).list(goal, count, Vec::new());
            answers.extend(trees.into_iter().filter_map(|tree| round::prove(store, tree, target)));
        }
        answers.sort_by_cached_key(Expr::operator_count);
        let mut seen = HashSet::new();
        let answers = answers
            .into_iter()
            .filter(|answer| seen.insert(Essence::of(answer)))
            .take(limit)
            .collect();
        Listing {
            answers,
            stop: watch.check().err().or(outcome.tier.is_none().then_some(Stop::Size)),
        }
    }

    fn settle(&mut self, batch: &mut [Outcome], finished: u64, expected: u64) {
        for outcome in batch.iter_mut() {
            outcome.stop =
                Value::from_target(&outcome.puzzle.target).is_none().then_some(Stop::Size);
        }
        let job = |digit| {
            let is_open =
                |&index: &usize| batch[index].puzzle.digit == digit && batch[index].stop.is_none();
            Job {
                digit,
                open: (0..batch.len()).filter(is_open).collect(),
                next_attempt: 0,
                spent: 0.0,
            }
        };
        let mut jobs: Vec<Job> = Digit::all().map(job).filter(|job| !job.open.is_empty()).collect();
        let batches_left = (expected.saturating_sub(finished) as f64 / batch.len() as f64).max(1.0);
        let (position, watch) =
            (Position { finished, batches_left, digits: jobs.len() }, self.limits.watch());
        while let Some(job) = jobs
            .iter_mut()
            .filter(|job| !job.open.is_empty())
            .min_by(|a, b| a.spent.total_cmp(&b.spent))
        {
            if let Err(stop) = self.advance(job, batch, position, &watch) {
                job.open.drain(..).for_each(|index| batch[index].stop = Some(stop));
            }
        }
        let stopped = batch.iter().filter(|outcome| outcome.stop.is_some()).count();
        for digit in Digit::all() {
            let unsettled = batch
                .iter_mut()
                .filter(|outcome| outcome.stop.is_some() && outcome.puzzle.digit == digit);
            let time =
                self.limits.effort.map_or(LAST_APPROACH, |effort| effort.as_nanos() as f64 / 8.0);
            self.improve(digit, unsettled.collect(), time / stopped as f64 / batches_left);
        }
    }

    /// Makes a job's next attempt, and closes the puzzles that it settles.
    fn advance(
        &mut self,
        job: &mut Job,
        batch: &mut [Outcome],
        position: Position,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let Some(&attempt) =
            self.attempts.get(job.next_attempt).filter(|next| next.count <= self.limits.max_count)
        else {
            job.open.clear();
            return Ok(());
        };
        job.next_attempt += 1;
        watch.check()?;
        if let Some(listener) = &self.listener {
            listener(Progress {
                outcome: &batch[job.open[0]],
                count: attempt.count.into(),
                finished: position.finished,
            });
        }
        let (exact, ends_count) = (
            self.rules.count(),
            attempt.tier + 1 == self.tiers.len() && attempt.scope == Scope::Everything,
        );
        let targets = job.open.len() as f64 * position.batches_left;
        let store = self.prepared(job.digit, attempt, targets, position.digits, watch)?;
        let round = Round::new(store, attempt, watch);
        let answers = round
            .run(&job.open.iter().map(|&index| &batch[index].puzzle.target).collect::<Vec<_>>());
        let (time, is_exhausted) =
            (round.time, exact.is_none() && ends_count && store.ends_by(attempt.count));
        job.spent += time * job.open.len() as f64;

        for (index, answer) in std::mem::take(&mut job.open).into_iter().zip(answers) {
            let outcome = &mut batch[index];
            outcome.tier = answer
                .as_ref()
                .map(|_| attempt.tier)
                .filter(|_| exact.is_none_or(|exact| exact == attempt.count));
            match answer.and_then(|answer| self.padded(job.digit, attempt.tier, answer)) {
                Some(answer) => outcome.answer = Some(answer),
                None => job.open.push(index),
            }
        }
        if job.open.is_empty() {
            return Ok(());
        }
        watch.check()?;
        if ends_count && exact.is_none() {
            job.open
                .iter()
                .for_each(|&index| batch[index].lower_bound = usize::from(attempt.count) + 1);
        }
        if time > LONG_ROUND {
            let open: HashSet<usize> = job.open.iter().copied().collect();
            let outcomes = batch.iter_mut().enumerate().filter(|(index, _)| open.contains(index));
            self.improve(
                job.digit,
                outcomes.map(|(_, outcome)| outcome).collect(),
                (time / 20.0).min(10.0 * LONG_ROUND),
            );
            job.open.retain(|&index| exact.is_none() || batch[index].answer.is_none());
        }
        if is_exhausted {
            job.open.clear();
        }
        let is_out_of_counts =
            job.next_attempt == self.attempts.len() && exact.is_none_or(|exact| exact > MAX_COUNT);
        if is_out_of_counts { Err(Stop::Size) } else { Ok(()) }
    }

    /// The store for an attempt, grown as far as suits this many targets.
    fn prepared(
        &mut self,
        digit: Digit,
        attempt: Attempt,
        targets: f64,
        digits: usize,
        watch: &Watch,
    ) -> Result<&Store, Stop> {
        let key = (digit, attempt.tier);
        let others: usize = self
            .stores
            .iter()
            .filter(|(other, _)| **other != key)
            .map(|(_, store)| store.bytes())
            .sum();
        let store =
            self.stores.entry(key).or_insert_with(|| Store::new(digit, self.tiers[attempt.tier]));
        // The forecast looks only at levels that any search this far has, whatever came before.
        let forecast =
            |effort| (Forecast::new(store, (attempt.count - 1) / 2, attempt.count), effort);
        if let Some((forecast, effort)) =
            self.limits.effort.filter(|_| attempt.count > THOROUGH_COUNT).map(forecast)
            && forecast.lone_time(attempt.count, attempt.scope) > effort.as_nanos() as f64
        {
            return Err(Stop::Effort);
        }
        let limit = || *self.memory.get_or_init(self.limits.memory) as f64;
        let fits = |store: &Store, more: f64, needed: bool| {
            let own = store.bytes() as f64 + more;
            // A level that is merely useful must leave the other digits their shares.
            let total =
                (own + others as f64).max(if needed { 0.0 } else { own * digits as f64 * 0.75 });
            self.limits.fixed_memory.map_or_else(
                || total <= SMALL_MEMORY || total <= limit(),
                |limit| total <= limit as f64,
            )
        };
        round::prepare(store, attempt, targets, fits, watch)?;
        Ok(store)
    }

    /// The plainest store of a digit with a few small levels, whatever the limits say.
    fn small_store(&mut self, digit: Digit, tier: usize) -> &Store {
        let store =
            self.stores.entry((digit, tier)).or_insert_with(|| Store::new(digit, self.tiers[tier]));
        let is_small = |store: &Store| {
            store.depth() < 2
                || (store.depth() < 12 && store.level(store.depth()).len < APPROACH_LEVEL)
        };
        while is_small(store) && store.grow(&Watch::never()).is_ok() {}
        store
    }

    fn padded(&mut self, digit: Digit, tier: usize, answer: Expr) -> Option<Expr> {
        match self.rules.count() {
            Some(count) if answer.digit_count() != count.into() => {
                pad(self.small_store(digit, tier), answer, count)
            }
            _ => Some(answer),
        }
    }

    /// Spends about `time` nanoseconds on each puzzle for a shorter provisional answer.
    fn improve(&mut self, digit: Digit, outcomes: Vec<&mut Outcome>, time: f64) {
        if outcomes.is_empty() {
            return;
        }
        let exact = self.rules.count();
        let store = self.small_store(digit, 0);
        map_each(true, outcomes, |outcome| {
            let target = &outcome.puzzle.target;
            let answer = approach(store, target, time).and_then(|answer| {
                exact.map_or(Some(answer.clone()), |count| pad(store, answer, count))
            });
            let is_better =
                |answer: &Expr| answer.digit_count() < outcome.count().unwrap_or(usize::MAX);
            if let Some(answer) =
                answer.filter(|answer| is_better(answer) && tchisla_exact::proves(answer, target))
            {
                outcome.answer = Some(answer);
            }
            if outcome.count().is_some_and(|count| exact.is_some() || count <= outcome.lower_bound)
            {
                outcome.stop = None;
            }
        });
    }
}
