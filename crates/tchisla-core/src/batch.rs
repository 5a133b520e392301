//! Takes a batch of puzzles through the attempts, digit by digit, until each is settled or a limit
//! stops it.

use std::time::Duration;

use tchisla_expr::{Digit, Puzzle, Target};

use crate::answers::{pad, provisional_answer};
use crate::domain::Value;
use crate::levels::Store;
use crate::limits::{Stop, Watch};
use crate::outcome::{Outcome, Progress};
use crate::packed::Packed;
use crate::parallel::map_each;
use crate::round::{MANY_TARGETS, Round, THOROUGH_COUNT, demand};
use crate::schedule::{Attempt, MAX_COUNT, covered_count, covered_count_for, is_worth_trying};
use crate::search::Demand;
use crate::stock::Stock;

/// The share of a complete search's time that a plain one may take before it.
const BET_SHARE: f64 = 0.2;
/// A complete search that takes less for each target, in nanoseconds, is not worth a bet.
const BET_FROM: f64 = 30_000.0;
/// Nor is one at a count whose plainest answers are wanted, unless it takes this long in all.
const THOROUGH_TIME: f64 = 10e9;
/// In a batch with this many puzzles, a store is large from this many bytes, or from one part in
/// so many of the memory.
const LONG_BATCH: usize = 1000;
const LARGE_STORE: usize = 30_000_000;
const STORES: usize = 30;
/// Once one target's round takes this long, in nanoseconds, it gets a provisional answer.
const LONG_ROUND: f64 = 30e6;
/// The share of a round's time that goes to that answer, and the most that does.
const PROVISIONAL_SHARE: f64 = 0.05;
const LONGEST_PROVISIONAL: f64 = 1e9;
/// The time that the puzzles stopped by a limit share for their last answers.
const LAST_PROVISIONAL: f64 = 200e6;
/// However many they are, no more of them are begun this long after the time limit or a cancel.
const GRACE: Duration = Duration::from_millis(400);

pub(crate) struct Batch<'a> {
    pub(crate) stock: &'a mut Stock,
    pub(crate) attempts: &'a [Attempt],
    pub(crate) listener: &'a dyn Fn(Progress<'_>),
    pub(crate) watch: &'a Watch,
    /// The end of the time for last answers, once a call's watch has stopped it.
    pub(crate) grace: &'a mut Option<Watch>,
    /// How many puzzles came before.
    pub(crate) finished: u64,
    /// How many batches like this one are still to be solved, itself included.
    pub(crate) batches_left: f64,
}

/// The puzzles of one digit.
struct Job<'a> {
    digit: Digit,
    open: Vec<&'a mut Outcome>,
    /// How many batches its store is likely to serve.
    batches: f64,
    next_attempt: usize,
    /// Whether the bet on that attempt has been made.
    has_bet: bool,
    /// Predicted time so far. The job that has had least goes next, so a limit treats all alike.
    spent: f64,
    stopped: Vec<&'a mut Outcome>,
}

/// What an attempt has shown beyond its answers.
#[derive(Default)]
struct Searched {
    /// The predicted time of one target's search.
    time: f64,
    /// Whether no value takes more digits.
    is_last_count: bool,
}

impl Job<'_> {
    /// Those of its open puzzles, and what they ask of a store.
    fn targets(&self) -> (Vec<&Target>, Demand) {
        let targets: Vec<_> = self.open.iter().map(|outcome| &outcome.puzzle.target).collect();
        let demand = demand(&targets, self.batches);
        (targets, demand)
    }
}

impl Batch<'_> {
    pub(crate) fn settle(&mut self, outcomes: &mut [Outcome]) {
        let job = |digit| Job {
            digit,
            open: Vec::new(),
            batches: self.batches_left,
            next_attempt: 0,
            has_bet: false,
            spent: 0.0,
            stopped: Vec::new(),
        };
        let mut jobs: Vec<Job<'_>> = Digit::all().map(job).collect();
        for outcome in &mut *outcomes {
            let job = &mut jobs[usize::from(outcome.puzzle.digit.get()) - 1];
            outcome.stop =
                Value::from_target(&outcome.puzzle.target).is_none().then_some(Stop::Size);
            if outcome.stop.is_none() { job.open.push(outcome) } else { job.stopped.push(outcome) }
        }
        self.take_turns(&mut jobs);
        let stopped: usize = jobs.iter().map(|job| job.stopped.len()).sum();
        let time = self
            .stock
            .limits
            .effort
            .map_or(LAST_PROVISIONAL, |effort| effort.as_nanos() as f64 / 8.0);
        for mut job in jobs.into_iter().filter(|job| !job.stopped.is_empty()) {
            self.improve(job.digit, &mut job.stopped, time / stopped as f64 / self.batches_left);
        }
        self.limit_claims(outcomes);
    }

    /// Takes back what the domain is not known to bear out.
    fn limit_claims(&self, outcomes: &mut [Outcome]) {
        let rules = self.stock.rules();
        let by_rules = covered_count(rules);
        for outcome in outcomes {
            if let Some(covered) = by_rules {
                outcome.claim_only(covered, Stop::Rules);
            }
            if let Some(covered) = covered_count_for(&outcome.puzzle.target) {
                outcome.claim_only(covered, Stop::Size);
                if !outcome.has_answer() && rules.count().is_some_and(|exact| exact > covered) {
                    outcome.stop.get_or_insert(Stop::Size);
                }
            }
        }
    }

    /// Advances the jobs until none is open. In a long batch they take turns only until a store is
    /// large. Then its digit is finished and the store let go, so that there is never a second such.
    fn take_turns(&mut self, jobs: &mut [Job<'_>]) {
        let is_open = |job: &&mut Job<'_>| !job.open.is_empty();
        let (mut large, mut holder) = (usize::MAX, None);
        self.stock.digits = jobs.iter_mut().filter(is_open).count();
        if self.stock.digits > 1
            && jobs.iter().map(|job| job.open.len()).sum::<usize>() >= LONG_BATCH
        {
            large = LARGE_STORE.min(self.stock.memory(LARGE_STORE * STORES) / STORES);
            // A store takes half, since the allocator can't reuse all that the last one gave back.
            self.stock.digits = 2;
            jobs.iter_mut().for_each(|job| job.batches = 1.0);
        }
        let order =
            |job: &Job<'_>, holder| if Some(job.digit) == holder { -1.0 } else { job.spent };
        while let Some(job) = jobs
            .iter_mut()
            .filter(is_open)
            .min_by(|a, b| order(a, holder).total_cmp(&order(b, holder)))
        {
            if let Err(stop) = self.advance(job) {
                job.open.iter_mut().for_each(|outcome| outcome.stop = Some(stop));
                job.stopped.append(&mut job.open);
            }
            holder = (self.stock.bytes(job.digit) > large).then_some(job.digit);
            if holder.is_some() && job.open.is_empty() {
                self.stock.let_go(job.digit);
            }
        }
    }

    /// Makes a job's next attempt, and closes the puzzles that it settles.
    fn advance(&mut self, job: &mut Job<'_>) -> Result<(), Stop> {
        let (exact, watch) = (self.stock.rules().count(), self.watch);
        let attempt = match self.attempts.get(job.next_attempt) {
            Some(&attempt) if attempt.count <= self.stock.limits.max_count => attempt,
            None if exact.is_none_or(|exact| exact > MAX_COUNT) => return Err(Stop::Size),
            _ => {
                // A given answer may be longer than any that is looked for.
                let unsettled =
                    job.open.iter_mut().filter(|it| it.answer.is_some() && !is_settled(it, exact));
                unsettled.for_each(|outcome| outcome.stop = Some(Stop::Effort));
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

        let tier = self.stock.tiers[attempt.tier];
        let is_spared =
            |it: &mut &mut Outcome| !is_worth_trying(tier, attempt.count, &it.puzzle.target);
        let spared: Vec<_> = job.open.extract_if(.., is_spared).collect();
        let searched = self.search(job, attempt);
        job.open.extend(spared);
        let Searched { time, is_last_count } = searched?;
        if job.open.is_empty() {
            return Ok(());
        }
        watch.check()?;

        if attempt.tier + 1 == self.stock.tiers.len() && exact.is_none() {
            job.open.retain(|_| !is_last_count);
            job.open
                .iter_mut()
                .for_each(|outcome| outcome.lower_bound = usize::from(attempt.count) + 1);
        }
        if time > LONG_ROUND {
            self.improve(
                job.digit,
                &mut job.open,
                (time * PROVISIONAL_SHARE).min(LONGEST_PROVISIONAL),
            );
        }
        job.open.retain(|outcome| !is_settled(outcome, exact));
        Ok(())
    }

    /// Closes the open puzzles that have an answer in this attempt.
    fn search(&mut self, job: &mut Job<'_>, attempt: Attempt) -> Result<Searched, Stop> {
        if !std::mem::take(&mut job.has_bet) && !job.open.is_empty() {
            let answers = self.bet(job, attempt);
            self.close(job, answers, attempt);
        }
        if job.open.is_empty() {
            return Ok(Searched::default());
        }
        self.look_ahead(job, attempt)?;
        let (targets, demand) = job.targets();
        let (store, plan) = self.stock.ready(job.digit, attempt, demand, self.watch)?;
        let round = Round::new(store, attempt.count, plan, demand, self.watch);
        let answers = round.run(&targets);
        let searched = Searched { time: round.time, is_last_count: store.ends_by(attempt.count) };
        job.spent += searched.time * job.open.len() as f64;
        self.close(job, answers, attempt);
        Ok(searched)
    }

    /// Closes the open puzzles that have one of these answers, given in their order.
    fn close(&mut self, job: &mut Job<'_>, answers: Vec<Option<Packed>>, attempt: Attempt) {
        let mut answers = answers.into_iter();
        job.open.retain_mut(|outcome| {
            !answers.next().flatten().is_some_and(|answer| self.accept(outcome, answer, attempt))
        });
    }

    /// A plain search on the levels at hand is a bet on sparing the complete one, and the level
    /// that it would add.
    fn bet(&mut self, job: &Job<'_>, attempt: Attempt) -> Vec<Option<Packed>> {
        let (targets, demand) = job.targets();
        let least = match attempt.count > THOROUGH_COUNT {
            true => BET_FROM * demand.targets,
            false => THOROUGH_TIME,
        };
        let Some((store, time)) = self
            .stock
            .for_bet(job.digit, attempt, demand, self.watch)
            .filter(|&(_, time)| time > least)
        else {
            return Vec::new();
        };
        Round::bet(store, attempt.count, BET_SHARE * time / demand.targets, demand, self.watch)
            .run(&targets)
    }

    /// Once a bet is lost, the complete search seldom finds an answer either. So the bet on the next
    /// count comes first. If that is lost too, the store grows for the next count at once, which
    /// makes this one's search far shorter.
    fn look_ahead(&mut self, job: &mut Job<'_>, attempt: Attempt) -> Result<(), Stop> {
        let next = Attempt { count: attempt.count + 1, ..attempt };
        let needs_next =
            |outcome: &Outcome| outcome.count().is_none_or(|it| it > next.count.into());
        if self.stock.rules().count().is_some()
            || self.attempts.get(job.next_attempt) != Some(&next)
            || !(THOROUGH_COUNT + 1..self.stock.limits.max_count).contains(&attempt.count)
            || job.open.len() >= MANY_TARGETS
            || !job.open.iter().any(|outcome| needs_next(outcome))
        {
            return Ok(());
        }
        let demand = job.targets().1;
        self.stock.ready(job.digit, attempt, demand, self.watch)?;
        // The next count must not use up the time in which this one could have been settled.
        let left = self.watch.time_left().map_or(f64::INFINITY, |left| left.as_nanos() as f64);
        if self.stock.for_bet(job.digit, next, demand, self.watch).is_none_or(|it| it.1 > left) {
            return Ok(());
        }
        job.has_bet = true;
        let answers = self.bet(job, next);
        for (outcome, answer) in job.open.iter_mut().zip(answers) {
            if let Some(answer) = answer.filter(|_| needs_next(outcome)) {
                (outcome.answer, outcome.tier) = (answer.unpack(job.digit), Some(next.tier as u8));
            }
        }
        if job.open.iter().any(|outcome| needs_next(outcome)) {
            // A limit that stops only the next count is met again there.
            self.stock.ready(job.digit, next, demand, self.watch).ok();
        }
        Ok(())
    }

    /// Records an answer at an attempt's count, unless it is too short and can't be padded.
    fn accept(&mut self, outcome: &mut Outcome, answer: Packed, attempt: Attempt) -> bool {
        let Some(exact) = self.stock.rules().count().filter(|&exact| exact != attempt.count) else {
            (outcome.answer, outcome.packed, outcome.tier) =
                (None, Some(answer), Some(attempt.tier as u8));
            return true;
        };
        let Puzzle { target, digit } = &outcome.puzzle;
        let store = self.stock.small(*digit, attempt.tier);
        let padded = answer.unpack(*digit).and_then(|answer| pad(store, answer, exact));
        outcome.answer = padded.filter(|padded| tchisla_exact::proves(padded, target));
        outcome.answer.is_some()
    }

    /// Spends about `time` nanoseconds on each puzzle for a shorter provisional answer.
    fn improve(&mut self, digit: Digit, outcomes: &mut [&mut Outcome], time: f64) {
        let longest = usize::from(self.stock.limits.max_count);
        let longest = if longest < usize::from(u8::MAX) { longest } else { usize::MAX };
        for outcomes in outcomes.chunks_mut(256) {
            if self.watch.check().is_err()
                && self.grace.get_or_insert_with(|| Watch::grace(GRACE)).check().is_err()
            {
                return;
            }
            let (store, watch) = (self.stock.small(digit, 0), self.watch);
            let in_time = watch.check().is_ok();
            map_each(true, outcomes.iter_mut().collect(), |outcome| {
                // Once the limit strikes, only the short last answers are sought.
                let time = if in_time && watch.check().is_err() {
                    time.min(LAST_PROVISIONAL / 256.0)
                } else {
                    time
                };
                shorten(store, outcome, time, longest);
            });
        }
    }
}

/// Whether a provisional answer has turned out to be as good as any.
fn is_settled(outcome: &Outcome, exact: Option<u8>) -> bool {
    outcome.count().is_some_and(|count| exact.is_some() || count <= outcome.lower_bound)
}

fn shorten(store: &Store, outcome: &mut Outcome, time: f64, longest: usize) {
    let (target, exact) = (&outcome.puzzle.target, store.domain.rules.count());
    let longest = outcome.count().map_or(longest, |count| count - 1);
    let answer = provisional_answer(store, target, time).and_then(|answer| match exact {
        Some(count) => pad(store, answer, count),
        None => Some(answer),
    });
    let better = answer
        .filter(|answer| answer.digit_count() <= longest && tchisla_exact::proves(answer, target));
    outcome.answer = better.or(outcome.answer.take());
    outcome.stop = outcome.stop.filter(|_| !is_settled(outcome, exact));
}
