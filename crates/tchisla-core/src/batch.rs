//! Takes a batch of puzzles through the attempts, digit by digit, until each is settled or a limit
//! stops it.

use tchisla_expr::{Digit, Expr};

use crate::approach::approach;
use crate::domain::Value;
use crate::pad::pad;
use crate::parallel::map_each;
use crate::round::Round;
use crate::schedule::{Attempt, MAX_COUNT};
use crate::search::Scope;
use crate::store::Store;
use crate::stores::{Demand, Stores};
use crate::{Outcome, Progress, Stop};

/// Once one target's round takes this long, in nanoseconds, it gets a provisional answer.
const LONG_ROUND: f64 = 100e6;
/// The share of a round's time that goes to that answer, and the most that does.
const APPROACH_SHARE: f64 = 0.05;
const LONGEST_APPROACH: f64 = 1e9;
/// The time that the puzzles stopped by a limit share for their last answers.
const LAST_APPROACH: f64 = 200e6;

pub(crate) struct Batch<'a> {
    pub(crate) stores: &'a mut Stores,
    pub(crate) attempts: &'a [Attempt],
    pub(crate) listener: &'a dyn Fn(Progress<'_>),
    /// How many puzzles came before.
    pub(crate) finished: u64,
    /// How many batches like this one are still to be solved, itself included.
    pub(crate) batches_left: f64,
}

/// The puzzles of one digit.
struct Job<'a> {
    digit: Digit,
    open: Vec<&'a mut Outcome>,
    next_attempt: usize,
    /// Predicted time so far. The job that has had least goes next, so a limit treats all alike.
    spent: f64,
    stopped: Vec<&'a mut Outcome>,
}

impl Batch<'_> {
    pub(crate) fn settle(&mut self, outcomes: &mut [Outcome]) {
        let job = |digit| Job {
            digit,
            open: Vec::new(),
            next_attempt: 0,
            spent: 0.0,
            stopped: Vec::new(),
        };
        let mut jobs: Vec<Job<'_>> = Digit::all().map(job).collect();
        for outcome in outcomes {
            let job = &mut jobs[usize::from(outcome.puzzle.digit.get()) - 1];
            outcome.stop =
                Value::from_target(&outcome.puzzle.target).is_none().then_some(Stop::Size);
            if outcome.stop.is_none() { job.open.push(outcome) } else { job.stopped.push(outcome) }
        }
        let is_open = |job: &&mut Job<'_>| !job.open.is_empty();
        let digits = jobs.iter_mut().filter(is_open).count();
        while let Some(job) =
            jobs.iter_mut().filter(is_open).min_by(|a, b| a.spent.total_cmp(&b.spent))
        {
            if let Err(stop) = self.advance(job, digits) {
                job.open.iter_mut().for_each(|outcome| outcome.stop = Some(stop));
                job.stopped.append(&mut job.open);
            }
        }
        let stopped: usize = jobs.iter().map(|job| job.stopped.len()).sum();
        let time = self
            .stores
            .limits
            .effort
            .map_or(LAST_APPROACH, |effort| effort.as_nanos() as f64 / 8.0);
        for mut job in jobs.into_iter().filter(|job| !job.stopped.is_empty()) {
            improve(
                self.stores.small(job.digit, 0),
                &mut job.stopped,
                time / stopped as f64 / self.batches_left,
            );
        }
    }

    /// Makes a job's next attempt, and closes the puzzles that it settles.
    fn advance(&mut self, job: &mut Job<'_>, digits: usize) -> Result<(), Stop> {
        let (exact, watch) = (self.stores.tiers[0].count(), self.stores.limits.watch());
        let attempt = match self.attempts.get(job.next_attempt) {
            Some(&attempt) if attempt.count <= self.stores.limits.max_count => attempt,
            None if exact.is_none_or(|exact| exact > MAX_COUNT) => return Err(Stop::Size),
            _ => {
                job.open.clear();
                return Ok(());
            }
        };
        job.next_attempt += 1;
        watch.check()?;
        (self.listener)(Progress {
            outcome: job.open[0],
            count: attempt.count.into(),
            finished: self.finished,
        });

        let ends_count =
            attempt.tier + 1 == self.stores.tiers.len() && attempt.scope == Scope::Everything;
        let demand = Demand { targets: job.open.len() as f64 * self.batches_left, digits };
        let (store, budget) = self.stores.ready(job.digit, attempt, demand)?;
        let round = Round::new(store, attempt, budget, &watch);
        let mut answers = round
            .run(&job.open.iter().map(|outcome| &outcome.puzzle.target).collect::<Vec<_>>())
            .into_iter();
        let (time, is_last_count) = (round.time, store.ends_by(attempt.count));
        job.spent += time * job.open.len() as f64;
        job.open.retain_mut(|outcome| {
            !answers.next().flatten().is_some_and(|answer| self.accept(outcome, answer, attempt))
        });
        if job.open.is_empty() {
            return Ok(());
        }
        watch.check()?;

        if ends_count && exact.is_none() {
            job.open.retain(|_| !is_last_count);
            job.open
                .iter_mut()
                .for_each(|outcome| outcome.lower_bound = usize::from(attempt.count) + 1);
        }
        if time > LONG_ROUND {
            improve(
                self.stores.small(job.digit, 0),
                &mut job.open,
                (time * APPROACH_SHARE).min(LONGEST_APPROACH),
            );
        }
        job.open.retain(|outcome| !is_settled(outcome, exact));
        Ok(())
    }

    /// Records an answer of the complete search, unless it is too short and can't be padded.
    fn accept(&mut self, outcome: &mut Outcome, answer: Expr, attempt: Attempt) -> bool {
        match self.stores.tiers[0].count().filter(|&exact| exact != attempt.count) {
            None => (outcome.answer, outcome.tier) = (Some(answer), Some(attempt.tier)),
            Some(exact) => {
                let padded =
                    pad(self.stores.small(outcome.puzzle.digit, attempt.tier), answer, exact);
                outcome.answer =
                    padded.filter(|padded| tchisla_exact::proves(padded, &outcome.puzzle.target));
            }
        }
        outcome.answer.is_some()
    }
}

/// Whether a provisional answer has turned out to be as good as any.
fn is_settled(outcome: &Outcome, exact: Option<u8>) -> bool {
    outcome.count().is_some_and(|count| exact.is_some() || count <= outcome.lower_bound)
}

/// Spends about `time` nanoseconds on each puzzle for a shorter provisional answer.
fn improve(store: &Store, outcomes: &mut [&mut Outcome], time: f64) {
    let exact = store.domain.rules.count();
    map_each(true, outcomes.iter_mut().collect(), |outcome| {
        let (target, to_beat) = (&outcome.puzzle.target, outcome.count().unwrap_or(usize::MAX));
        let answer = approach(store, target, time).and_then(|answer| match exact {
            Some(count) => pad(store, answer, count),
            None => Some(answer),
        });
        let better = answer.filter(|answer| {
            answer.digit_count() < to_beat && tchisla_exact::proves(answer, target)
        });
        outcome.answer = better.or(outcome.answer.take());
        outcome.stop = outcome.stop.filter(|_| !is_settled(outcome, exact));
    });
}
