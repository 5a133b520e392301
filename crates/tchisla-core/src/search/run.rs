//! Runs the search for one value at one count, on one thread or on all, with the same result.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Goal, Hit, Walk};
use crate::domain::Known;
use crate::limits::Watch;
use crate::store::Store;

/// A walk ends at this many hits, which only a request for every answer comes near.
pub(super) const MAX_HITS: usize = 100_000;

/// How much of the domain a search covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scope {
    /// Rational operands, `+ - * /` and perfect powers: a far smaller search that finds most
    /// answers, and the plainest. That it finds none shows nothing.
    Plain,
    Everything,
}

/// What to look for, and how hard.
#[derive(Clone, Copy)]
pub(crate) struct Quest {
    /// The levels that are looked up rather than searched.
    pub(crate) reach: u8,
    pub(crate) scope: Scope,
    /// How much work to spend on finding any answer.
    pub(crate) budget: u64,

    /// How much work to spend on simpler answers once there is one.
    pub(crate) patience: u64,
    /// Only answers with fewer operators than this are wanted.
    pub(crate) ceiling: u16,
    /// Whether to keep hits that are no simpler than an earlier one.
    pub(crate) keep_all: bool,
    /// Whether to share the work among threads.
    pub(crate) shared: bool,
}

/// Takes the results of tasks in their order, whatever order they finish in. So the point at which
/// patience runs out does not depend on the threads.
#[derive(Default)]
struct Tally {
    waiting: BTreeMap<usize, Report>,
    taken: usize,
    hits: Vec<Hit>,
    work: u64,
    work_since_hit: u64,
}

struct Report {
    hits: Vec<Hit>,
    work: u64,
    work_since_hit: u64,
}

impl Walk<'_> {
    fn report(self) -> Report {
        Report { work: self.work, work_since_hit: self.work_since_hit(), hits: self.hits }
    }
}

impl Tally {
    fn has_enough(&self, quest: Quest) -> bool {
        match self.hits.len() {
            0 => self.work > quest.budget,
            hits => self.work_since_hit > quest.patience || hits >= MAX_HITS,
        }
    }

    fn add(&mut self, index: usize, report: Report, quest: Quest) {
        self.waiting.insert(index, report);
        while !self.has_enough(quest)
            && let Some(report) = self.waiting.remove(&self.taken)
        {
            self.work_since_hit +=
                if self.hits.is_empty() { report.work_since_hit } else { report.work };
            self.work += report.work;
            self.hits.extend(report.hits);
            self.taken += 1;
        }
    }
}

impl Quest {
    /// A search of everything that keeps every hit.
    pub(crate) fn exhaustive(reach: u8, shared: bool) -> Self {
        Self {
            reach,
            scope: Scope::Everything,
            budget: u64::MAX,

            patience: u64::MAX,
            ceiling: u16::MAX,
            keep_all: true,
            shared,
        }
    }

    /// The ways found to make the value from `size` digits, simplest first.
    pub(crate) fn run(self, store: &Store, known: Known, size: u8, watch: &Watch) -> Vec<Hit> {
        let enough = AtomicBool::new(false);
        let mut root = Walk::new(store, self, watch, &enough, Vec::new());
        root.tasks = self.shared.then(Vec::new);
        root.visit(Goal::new(known, size));
        let (tasks, quest) =
            (root.tasks.take().unwrap_or_default(), Self { ceiling: root.ceiling, ..self });

        let mut tally = Tally::default();
        tally.add(0, root.report(), self);
        if !tasks.is_empty() && !tally.has_enough(self) {
            let tally = Mutex::new(&mut tally);
            let wanted = |_: &_| !enough.load(Ordering::Relaxed) && watch.check().is_ok();
            (1..).zip(tasks).take_while(wanted).par_bridge().for_each(|(index, task)| {
                let mut walk = Walk::new(store, quest, watch, &enough, task.path);
                walk.visit(task.goal);
                let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
                tally.add(index, walk.report(), self);
                enough.store(tally.has_enough(self), Ordering::Relaxed);
            });
        }
        tally.hits.sort_by_key(|hit| hit.cost);
        tally.hits
    }
}
