//! Shares one search among threads, with the same result as on any other number of them.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::run::MAX_HITS;
use super::{Goal, Hit, Quest, Step, Walk};

/// The most goals that wait, so that they take no memory to speak of.
const MAX_TASKS: usize = 8192;

/// A goal set aside for any thread to take, with the steps that led to it.
struct Task {
    path: Vec<Step>,
    goal: Goal,
}

/// What the first walk of a shared quest has set aside, and what has come of it.
#[derive(Default)]
pub(super) struct Crew {
    tasks: Vec<Task>,
    tally: Tally,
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

impl Walk<'_> {
    /// Leaves a goal to the crew. Without one, it is visited at once.
    pub(super) fn delegate(&mut self, goal: Goal) {
        let Some(crew) = &mut self.crew else { return self.visit(goal) };
        crew.tasks.push(Task { path: self.path.clone(), goal });
        if crew.tasks.len() >= MAX_TASKS {
            self.run_tasks();
        }
    }

    /// The hits of this walk and of its crew.
    pub(super) fn finish(mut self) -> Vec<Hit> {
        self.run_tasks();
        self.crew.map_or(self.hits, |crew| crew.tally.hits)
    }

    fn run_tasks(&mut self) {
        let Some(Crew { tasks, mut tally }) = self.crew.take() else { return };
        let Self { store, watch, enough, .. } = *self;
        let quest = Quest { ceiling: self.ceiling, ..self.quest };
        tally.add(tally.taken, self.report(), quest);
        if !tasks.is_empty() && !tally.has_enough(quest) {
            let (numbered, tally) = ((tally.taken..).zip(tasks), Mutex::new(&mut tally));
            let wanted = |_: &_| !enough.load(Ordering::Relaxed) && watch.check().is_ok();
            numbered.take_while(wanted).par_bridge().for_each(|(index, task)| {
                let mut walk = Walk::new(store, quest, watch, enough, task.path);
                walk.visit(task.goal);
                let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
                tally.add(index, walk.report(), quest);
                enough.store(tally.has_enough(quest), Ordering::Relaxed);
            });
        }
        self.halted |= tally.has_enough(quest) || watch.check().is_err();
        self.crew = Some(Crew { tasks: Vec::new(), tally });
    }

    /// What the walk has done since its last report.
    fn report(&mut self) -> Report {
        let work = std::mem::take(&mut self.work);
        self.next_poll = super::POLL_WORK;
        let work_since_hit = self.first_hit_at.take().map_or(0, |at| work - at);
        Report { hits: std::mem::take(&mut self.hits), work, work_since_hit }
    }
}
