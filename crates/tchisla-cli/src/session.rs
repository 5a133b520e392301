//! One run of `solve`: it searches, and writes rows as they come.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use rayon::prelude::*;
use tchisla_core::{Limits, Listing, Outcome, Solver, Status};
use tchisla_expr::Puzzle;

use crate::arguments::{Format, Solve};
use crate::budget::{Budget, default_time};
use crate::progress::ProgressLine;
use crate::rows::{Layout, Row};

const DEFAULT_LIMIT: u32 = 100;
/// Larger requests get no advice on `--allow`, which would take longer than they do.
const MAX_ADVISED: u64 = 1000;
/// How many notes CSV output puts on standard error.
const MAX_NOTES: usize = 9;
/// For this long past the deadline, puzzles still get a row with whatever is quickly known.
const GRACE: Duration = Duration::from_millis(500);
/// Rows are formatted on all cores in runs of `RUN`, and written `CHUNK` at a time.
const RUN: usize = 256;
const CHUNK: usize = 16 * RUN;
/// The most puzzles whose answers `--all` lists at once, and so waits for.
const LISTED_TOGETHER: usize = 32;

pub struct Session {
    solver: Solver,
    /// The time for each request, where the run as a whole has no deadline.
    allowance: Option<Duration>,
    printer: Printer,
}

struct Printer {
    layout: Layout,
    budget: Budget,
    progress: ProgressLine,
    /// The most answers for a puzzle, under `--all`.
    listed: Option<usize>,
    gives_advice: bool,
    tally: Tally,
}

#[derive(Default)]
pub struct Tally {
    pub asked: u64,
    pub written: u64,
    pub answered: u64,
    /// Rows that are `unproven` or `unknown`.
    pub unsettled: u64,
    /// Whether a puzzle with no answer went without advice.
    pub withheld_advice: bool,
    pub notes: Vec<String>,
}

impl Session {
    /// `total` is the number of puzzles, unless they are still to be read.
    pub fn new(arguments: &Solve, layout: Layout, budget: &Budget, total: Option<u64>) -> Self {
        let progress = ProgressLine::new(total);
        let shown = progress.clone();
        let solver = Solver::new(layout.rules).limits(budget.limits());
        let printer = Printer {
            layout,
            budget: budget.clone(),
            progress,
            listed: arguments.all.then(|| arguments.limit.unwrap_or(DEFAULT_LIMIT) as usize),
            gives_advice: false,
            tally: Tally::default(),
        };
        let solver = solver.on_progress(move |state| shown.show(state));
        Self { solver, allowance: None, printer }
    }

    /// Solves `count` puzzles, which are part of a request for `requested`.
    pub fn solve(
        &mut self,
        puzzles: impl Iterator<Item = Puzzle>,
        [count, requested]: [u64; 2],
        output: &mut impl Write,
    ) -> io::Result<()> {
        let budget = self.printer.budget.clone();
        // New limits cost the solver its tables, so they are set only where the time must grow.
        if !budget.has_deadline() && self.allowance.is_none_or(|time| time < default_time(count)) {
            let time = default_time(count.max(MAX_ADVISED / 10));
            self.allowance = Some(time);
            self.set_limits(budget.limits().time(time));
        }
        let printer = &mut self.printer;
        let is_csv = printer.layout.format == Format::Csv;
        printer.gives_advice = requested <= if is_csv { MAX_NOTES as u64 } else { MAX_ADVISED };
        printer.tally.asked += count;
        // A look at the clock takes as long as making a puzzle.
        let goes_on = |at: usize| !at.is_multiple_of(RUN) || budget.stop(GRACE).is_none();
        let in_time = puzzles.enumerate().take_while(|&(at, _)| goes_on(at)).map(|(_, it)| it);
        let flow = self.solver.solve_each(in_time, count, |solver, outcomes| {
            let written = printer.report(solver, &outcomes, output);
            written.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or(Ok(()), Err)
    }

    fn set_limits(&mut self, limits: Limits) {
        let spare = Solver::new(self.printer.layout.rules);
        self.solver = std::mem::replace(&mut self.solver, spare).limits(limits);
    }

    /// Ends the run. Freeing the solver's tables takes time, which is lost if no more is to be done.
    pub fn finish(self, needs_memory: bool) -> Tally {
        if !needs_memory {
            std::mem::forget(self.solver);
        }
        self.printer.progress.clear();
        self.printer.tally
    }
}

impl Printer {
    fn report<'a>(
        &mut self,
        solver: &mut Solver,
        outcomes: &'a [Outcome],
        output: &mut impl Write,
    ) -> io::Result<()> {
        let advice = self.advice(outcomes);
        let is_slow = self.layout.explains() || self.listed.is_some();
        let size = match self.listed {
            Some(limit) => (CHUNK / limit).clamp(1, LISTED_TOGETHER),
            None if is_slow => 2 * RUN,
            None => CHUNK,
        };
        let plain_row = |outcome: &'a Outcome| Row {
            outcome,
            answer: outcome.answer.as_ref(),
            remark: advice.get(&outcome.puzzle).map(String::as_str),
        };
        for chunk in outcomes.chunks(size) {
            if let Some(limit) = self.listed {
                for (outcome, listing) in chunk.iter().zip(solver.list_each(chunk, limit + 1)) {
                    match outcome.answer {
                        Some(_) => self.write_listing(outcome, &listing, limit, output)?,
                        None => self.write(&[plain_row(outcome)], output)?,
                    }
                }
                self.progress.suspend(|| output.flush())?;
            } else {
                self.write(&chunk.iter().map(plain_row).collect::<Vec<_>>(), output)?;
            }
            chunk.iter().for_each(|outcome| self.tally.count(outcome));
            if is_slow && self.tally.written >= MAX_ADVISED && self.budget.stop(GRACE).is_some() {
                break;
            }
        }
        self.progress.suspend(|| output.flush())
    }

    fn advice(&mut self, outcomes: &[Outcome]) -> HashMap<Puzzle, String> {
        let mut hopeless =
            outcomes.iter().filter(|outcome| outcome.status() == Status::None).peekable();
        self.tally.withheld_advice |= !self.gives_advice && hopeless.peek().is_some();
        if !self.gives_advice || hopeless.peek().is_none() {
            return HashMap::new();
        }
        let puzzles = hopeless.map(|outcome| outcome.puzzle.clone()).collect();
        crate::advice::in_words(self.layout.rules, &self.budget, puzzles)
    }

    fn write_listing(
        &mut self,
        outcome: &Outcome,
        Listing { answers, stop }: &Listing,
        limit: usize,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let cut = if answers.len() > limit {
            Some("a higher --limit lists more".into())
        } else {
            stop.map(|stop| format!("there may be more: {stop}"))
        };
        let row = |answer| Row { outcome, answer: Some(answer), remark: None };
        let mut rows: Vec<Row<'_>> = answers.iter().take(limit).map(row).collect();
        if let Some(last) = rows.last_mut() {
            last.remark = cut.as_deref();
        }
        self.write(&rows, output)
    }

    fn write(&mut self, rows: &[Row<'_>], output: &mut impl Write) -> io::Result<()> {
        let layout = &self.layout;
        if layout.format == Format::Csv {
            let notes = &mut self.tally.notes;
            notes.extend(rows.iter().filter_map(Row::unsaid).take(MAX_NOTES - notes.len()));
        }
        let format = |run: &[Row<'_>]| {
            let mut text = String::with_capacity(64 * run.len());
            run.iter().for_each(|row| layout.push(&mut text, row));
            text
        };
        // A few rows are not worth starting the threads for.
        let runs: Vec<String> = if rows.len() <= RUN {
            vec![format(rows)]
        } else {
            rows.par_chunks(RUN).map(format).collect()
        };
        self.progress.suspend(|| output.write_all(runs.concat().as_bytes()))
    }
}

impl Tally {
    fn count(&mut self, outcome: &Outcome) {
        self.written += 1;
        self.answered += u64::from(outcome.answer.is_some());
        self.unsettled += u64::from(outcome.stop.is_some());
    }
}
