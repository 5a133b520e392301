//! Every program on every puzzle.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::{Error, Limits, Program, Question, Run, executable, system};

/// Runs wait for an earlier one to end only while their output is less than this many bytes.
const HELD_BYTES: usize = 4_000_000;

/// Programs that are known to be able to start, with the questions to put to them.
#[derive(Debug)]
pub struct Runner<'a> {
    programs: &'a [Program],
    questions: &'a [Question],
    limits: Limits,
}

impl<'a> Runner<'a> {
    /// Checks the programs, and starts none.
    pub fn new(
        programs: &'a [Program],
        questions: &'a [Question],
        limits: Limits,
    ) -> Result<Self, Error> {
        if limits.memory.is_some() && !system::KNOWS_MEMORY {
            return Err(Error::NoMemoryLimit);
        }
        let mut names = HashSet::new();
        for program in programs {
            let name = program.name().to_owned();
            if !names.insert(program.name()) {
                return Err(Error::SameName(name));
            }
            let files = questions.iter().map(|question| program.words_for(question).swap_remove(0));
            for file in files.collect::<BTreeSet<_>>() {
                if let Some(cause) = executable::obstacle(&file) {
                    return Err(Error::CannotStart { name, file, cause });
                }
            }
        }
        Ok(Self { programs, questions, limits })
    }

    /// How many runs there are to make.
    pub fn run_count(&self) -> usize {
        self.programs.len() * self.questions.len()
    }

    /// Runs all the programs on the first question, then on the second, and so on, so that they
    /// have had the same ones if `interrupted` is set. `on_run` gets the runs in that order, unless
    /// several jobs print so much that waiting for the order would fill memory.
    pub fn run(&self, interrupted: &AtomicBool, on_run: impl FnMut(Run<'a>) + Send) {
        let next = AtomicUsize::new(0);
        let queue = Mutex::new(Queue { on_run, held: BTreeMap::new(), held_bytes: 0, due: 0 });
        let work = || {
            while !interrupted.load(Ordering::Relaxed)
                && let index = next.fetch_add(1, Ordering::Relaxed)
                && index < self.run_count()
            {
                let program = &self.programs[index % self.programs.len()];
                let question = &self.questions[index / self.programs.len()];
                let run = Run::perform(program, question, &self.limits, interrupted);
                queue.lock().unwrap_or_else(PoisonError::into_inner).add(index, run);
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.limits.jobs.get().min(self.run_count()) {
                // Where the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
}

/// Puts the runs of several jobs back in order.
struct Queue<'a, F> {
    on_run: F,
    held: BTreeMap<usize, Run<'a>>,
    held_bytes: usize,
    /// No run from this index on has been handed over.
    due: usize,
}

impl<'a, F: FnMut(Run<'a>)> Queue<'a, F> {
    fn add(&mut self, index: usize, run: Run<'a>) {
        self.held_bytes += run.output.len();
        self.held.insert(index, run);
        while let Some(first) = self.held.first_entry()
            && (*first.key() <= self.due || self.held_bytes > HELD_BYTES)
        {
            let (index, run) = first.remove_entry();
            self.due = self.due.max(index + 1);
            self.held_bytes -= run.output.len();
            (self.on_run)(run);
        }
    }
}
