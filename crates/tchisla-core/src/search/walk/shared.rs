//! Runs a walk, and shares a long one among threads. The first thread sets the smaller goals aside,
//! and all take them in waves. The earliest goal with an answer wins, whoever gets there first, so
//! the answer does not depend on the number of threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::state::Walk;
use super::waiting::{Task, Waiting};
use crate::domain::Known;
use crate::parallel::map_each;
use crate::search::settings::{Search, Wanted};
use crate::search::step::{Goal, Hit};

/// Into how many pieces a wave is cut.
const PIECES: usize = 64;
/// Each may take one part in so many of what is left of a bet's work. Most take far less.
const BUDGET_SHARE: u64 = 8;

impl Search<'_> {
    /// The ways found to make a value from `size` digits, the plainest first. Goals up to
    /// `shared_size` go to all threads.
    pub(crate) fn walk(self, known: Known, size: u8, shared_size: Option<u8>) -> Vec<Hit> {
        let mut walk = Walk::new(self);
        walk.waiting = shared_size.map(Waiting::new);
        walk.visit(Goal::new(known, size), false);
        walk.run_wave();
        walk.hits.sort_by_key(|hit| hit.cost);
        walk.hits
    }
}

impl<'a> Walk<'a> {
    /// Whether a task that leads to goals of this size is left for a wave.
    #[inline]
    pub(super) fn set_aside(&mut self, size: u8, task: impl FnOnce() -> Task<'a>) -> bool {
        // Once there is an answer, what little work is left stays here.
        let is_open = self.hits.is_empty() || self.search.wanted == Wanted::Every;
        let is_shared = |waiting: &&mut Waiting<'a>| {
            is_open && (self.search.lookup + 1..=waiting.size).contains(&size)
        };
        let Some(waiting) = self.waiting.as_mut().filter(is_shared) else { return false };
        if waiting.push(task(), &self.path) {
            self.run_wave();
        }
        true
    }

    fn run_wave(&mut self) {
        let Some(mut waiting) = self.waiting.take() else { return };
        let (mut search, ceiling, first_with_hit) =
            (self.search, self.ceiling, AtomicUsize::new(usize::MAX));
        if let Wanted::Likely { budget, .. } = &mut search.wanted {
            *budget = budget.saturating_sub(self.work) / BUDGET_SHARE;
        }
        let pieces = waiting.tasks.chunks(waiting.tasks.len().div_ceil(PIECES).max(1)).enumerate();
        let found = map_each(true, pieces.filter(|_| !self.halted).collect(), |(number, tasks)| {
            let (mut walk, mut hits) = (Walk::new(search), Vec::new());
            walk.rival = Some((number, &first_with_hit));
            for (task, path) in tasks {
                if first_with_hit.load(Ordering::Relaxed) <= number || walk.halted {
                    break;
                }
                walk.restart(&waiting.steps[path.clone()], ceiling);
                match *task {
                    Task::Visit(goal) => walk.visit(goal, false),
                    Task::TakeOff(goal, ref buckets) => {
                        walk.take_off_buckets(&walk.mover(goal), buckets)
                    }
                    Task::Follow(goal, combine, operands) => {
                        walk.follow_each(&walk.mover(goal), combine, operands)
                    }
                }
                hits.append(&mut walk.hits);
                if !hits.is_empty() && search.wanted != Wanted::Every {
                    first_with_hit.fetch_min(number, Ordering::Relaxed);
                }
            }
            (hits, walk.work)
        });
        let counted = found.into_iter().take(first_with_hit.into_inner().saturating_add(1));
        let (hits, work): (Vec<_>, Vec<u64>) = counted.unzip();
        let before = self.hits.len();
        hits.into_iter().flatten().for_each(|hit| self.take_hit(hit));
        if self.hits.len() == before {
            self.spend(work.into_iter().sum());
        }
        self.halted |= search.watch.check().is_err();
        waiting.next_wave();
        self.waiting = Some(waiting);
    }
}
