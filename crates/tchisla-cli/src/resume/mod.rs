//! `--resume`: a file that only ever grows by rows at its end, so that a run may die at any moment.
//!
//! Mostly the file is the start of what is asked, and the rest follows it. Otherwise new rows go
//! to the end all the same, and last of all a copy with the best row for each puzzle, in order,
//! takes the file's place in one step.

mod index;
mod saved;

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tchisla_core::Solver;
use tchisla_expr::{Puzzle, Rules};
use tchisla_term::{Failure, Output};

use crate::budget::Budget;
use crate::request::Request;
use crate::rows::Layout;
use index::{Index, copy_lines};
use saved::{Form, Misfit, SavedRow};

/// How many rows are solved again to tell whether a file that names no rules has the default ones.
const SAMPLE: usize = 100;
const SAMPLE_TIME: Duration = Duration::from_millis(300);
/// A few longer counts are no sign of other rules: an earlier release may have missed an answer.
const STRAY_MISSES: usize = 2;
/// Once a limit has struck, a file larger than this is left for the next run to put in order.
const QUICKLY_ORDERED: u64 = 20_000_000;

/// The file of a run that can be resumed. Rows are written to it.
pub struct Table {
    file: File,
    path: PathBuf,
    form: Form,
}

/// What is left to do.
#[derive(Default)]
pub struct Plan {
    pub left: u64,
    /// Whether adding what is left will leave the file in order.
    pub is_in_order: bool,
    /// Whether a puzzle that is done has no answer.
    pub lacks_answers: bool,
    /// So many puzzles at the start are done; `is_done` tells of those after them.
    done_at_start: usize,
    is_done: Vec<bool>,
}

impl Plan {
    pub fn puzzles(&self, request: &Request) -> impl Iterator<Item = Puzzle> {
        let mut is_done = self.is_done.iter();
        request.puzzles().skip(self.done_at_start).filter(move |_| is_done.next() != Some(&true))
    }
}

impl Table {
    /// Opens or starts the file. One that can't be resumed is left exactly as it was.
    pub fn open(
        path: &Path,
        layout: &Layout,
        request: &Request,
        budget: &Budget,
    ) -> Result<(Self, Plan), Failure> {
        let refused = |misfit| refusal(path, misfit);
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.map_err(|error| refused(error.into()))?;
        // Some network file systems have no locks, and must do without.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(refused(io::Error::other("another run is writing to it").into()));
        }
        let mut table = Self { file, path: path.to_owned(), form: Form::of(layout) };
        let plan = table.prepare(request, budget).map_err(refused)?;
        Ok((table, plan))
    }

    fn prepare(&mut self, request: &Request, budget: &Budget) -> Result<Plan, Misfit> {
        let (mut asked, mut sample) = (request.puzzles(), Vec::new());
        let mut plan = Plan { is_in_order: true, ..Plan::default() };
        let end = self.form.scan(&self.file, |row, _| {
            if sample.len() < SAMPLE && row.is_settled() {
                sample.extend(row.puzzle().map(|puzzle| (puzzle, row.count)));
            }
            plan.is_in_order = plan.is_in_order
                && row.is_settled()
                && asked.next().is_some_and(|puzzle| is_for(row, &puzzle));
            plan.done_at_start += usize::from(plan.is_in_order);
            plan.lacks_answers |= plan.is_in_order && row.count.is_none();
        })?;
        if self.form.rules == Rules::default() && !has_default_counts(sample, budget) {
            return Err(Misfit::OtherRules(None));
        }
        if end < self.file.metadata()?.len() {
            self.file.set_len(end)?;
        }
        if end == 0 {
            self.file.write_all(self.form.header.as_bytes())?;
        }
        plan.left = request.count() - plan.done_at_start as u64;
        if !plan.is_in_order {
            let index = Index::of(&self.file, &self.form)?;
            for (number, place) in index.find(asked_after(request, &plan)).enumerate() {
                let entry = place.map(|place| index.entries[place]);
                if let Some(entry) = entry.filter(|entry| entry.is_settled()) {
                    plan.is_done.resize(number, false);
                    plan.is_done.push(true);
                    plan.left -= 1;
                    plan.lacks_answers |= entry.has_no_answer();
                }
            }
        }
        Ok(plan)
    }

    /// Leaves the best row for each puzzle, in the order asked for. Rows for other puzzles are
    /// kept too, and then the order is by target and digit.
    pub fn put_in_order(self, request: &Request, budget: &Budget) -> Result<(), Failure> {
        if budget.stop(Duration::ZERO).is_some() && self.file.metadata()?.len() > QUICKLY_ORDERED {
            return Ok(());
        }
        let index = Index::of(&self.file, &self.form).map_err(|why| refusal(&self.path, why))?;
        let mut is_asked = vec![false; index.entries.len()];
        let mut order: Vec<usize> = index.find(request.puzzles()).flatten().collect();
        order.iter().for_each(|&place| is_asked[place] = true);
        if is_asked.contains(&false) {
            order.clear();
            order.extend(0..index.entries.len());
        }
        let offsets = order.iter().map(|&place| index.entries[place].offset());
        if order.len() == index.rows && offsets.clone().is_sorted_by(|a, b| a < b) {
            return Ok(());
        }
        let mut output = Output::open(Some(&self.path))?;
        output.write_all(self.form.header.as_bytes())?;
        copy_lines(&self.file, offsets, &mut output)?;
        Ok(output.commit()?)
    }
}

impl Write for Table {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    /// Puts the rows on the disk, so that they outlast a power cut too.
    fn flush(&mut self) -> io::Result<()> {
        self.file.sync_data()
    }
}

fn asked_after<'a>(request: &'a Request, plan: &Plan) -> impl Iterator<Item = Puzzle> + use<'a> {
    request.puzzles().skip(plan.done_at_start)
}

fn is_for(row: &SavedRow<'_>, Puzzle { target, digit }: &Puzzle) -> bool {
    let whole = row.target.parse::<i64>().ok().filter(|_| target.is_integer());
    row.digit == digit.get()
        && whole.map_or_else(
            || row.target == target.to_string(),
            |whole| target.numer().try_into() == Ok(whole),
        )
}

/// A key of format 1, and text caught from standard output, name no rules whatever they were.
fn has_default_counts(sample: Vec<(Puzzle, Option<usize>)>, budget: &Budget) -> bool {
    let (puzzles, counts): (Vec<_>, Vec<_>) = sample.into_iter().unzip();
    let (expected, mut counts) = (puzzles.len() as u64, counts.into_iter());
    let mut solver = Solver::new(Rules::default()).limits(budget.limits().time(SAMPLE_TIME));
    let (mut shorter, mut longer) = (0, 0);
    let _ = solver.solve_each(puzzles, expected, |_, outcomes| {
        for (outcome, count) in outcomes.iter().zip(&mut counts) {
            if outcome.stop.is_none() {
                // No answer at all counts as shorter here: the default rules always give one.
                shorter += usize::from(count < outcome.count());
                longer += usize::from(count > outcome.count());
            }
        }
        ControlFlow::<()>::Continue(())
    });
    shorter == 0 && longer <= STRAY_MISSES
}

fn refusal(path: &Path, misfit: Misfit) -> Failure {
    let cure = "give the flags that made it, or name another file";
    let why = match misfit {
        Misfit::OtherRules(Some(rules)) => format!("it was made under the rules `{rules}`; {cure}"),
        Misfit::OtherRules(None) => format!("it was made under other rules; {cure}"),
        Misfit::Foreign(line) => format!("line {line} is not one that this command writes; {cure}"),
        Misfit::Unreadable(error) => error.to_string(),
    };
    Failure::new(format!("cannot resume {}: {why}", path.display()))
}
