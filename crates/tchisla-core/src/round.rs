//! One round: tries some targets at one count, and proves what it finds.

use num_traits::Signed;
use tchisla_expr::{Expr, Target};

use crate::domain::{Known, Value};
use crate::limits::Watch;
use crate::parallel::map_each;
use crate::schedule::Attempt;
use crate::search::{Forecast, Hit, Quest, Scope};
use crate::store::Store;
use crate::tidy::tidy;

/// Work that takes less than this, in nanoseconds, stays on one thread.
const PARALLEL_FROM: f64 = 300_000.0;
/// With this many targets, threads take a target each rather than sharing one.
const MANY_TARGETS: usize = 32;
/// Up to this count the simplest answer is always found.
pub(crate) const THOROUGH_COUNT: u8 = 4;
/// Above it, the probes spent on simpler answers once there is one: for few targets, and for many.
const PATIENCE: [u64; 2] = [200_000, 30_000];
/// The nanoseconds that a probe takes, with its share of all else.
const WORK_TIME: f64 = 5.0;

pub(crate) struct Round<'a> {
    store: &'a Store,
    watch: &'a Watch,
    count: u8,
    scope: Scope,
    /// The nanoseconds after which one target's search gives up.
    budget: f64,
    /// The predicted time of one target's search.
    pub(crate) time: f64,
}

/// The value that the search looks for: the size alone, where negation is free.
pub(crate) fn goal(store: &Store, target: &Target) -> Option<Known> {
    let value = Value::from_target(target)?;
    Some(store.domain.known(value.signed(value.negative && store.domain.is_signed())))
}

/// A tree for [`goal`] as an answer, if it is proved.
pub(crate) fn prove(store: &Store, tree: Expr, target: &Target) -> Option<Expr> {
    let answer = tidy(tree, target.is_negative() && !store.domain.is_signed(), &store.domain.rules);
    tchisla_exact::proves(&answer, target).then_some(answer)
}

impl<'a> Round<'a> {
    pub(crate) fn new(
        store: &'a Store,
        Attempt { count, scope, .. }: Attempt,
        budget: f64,
        watch: &'a Watch,
    ) -> Self {
        let time =
            Forecast::new(store, count, count).search_time(count, store.reach(), scope).min(budget);
        Self { store, watch, count, scope, budget, time }
    }

    /// An answer for each target that has one at this count. If a limit strikes meanwhile, the
    /// answers still hold but their absence shows nothing.
    pub(crate) fn run(&self, targets: &[&Target]) -> Vec<Option<Expr>> {
        let many = targets.len() >= MANY_TARGETS;
        let parallel = (self.time + 5000.0) * targets.len() as f64 >= PARALLEL_FROM;
        let batch = (PARALLEL_FROM / 10.0 / self.time).clamp(1.0, 16.0) as usize;
        let answers = map_each(parallel && many, targets.chunks(batch).collect(), |targets| {
            let in_time = |_: &_| self.time < PARALLEL_FROM || self.watch.check().is_ok();
            targets
                .iter()
                .map(|&target| {
                    Some(target).filter(in_time).and_then(|target| self.answer(target, many))
                })
                .collect::<Vec<_>>()
        });

        answers.into_iter().flatten().collect()
    }

    fn answer(&self, target: &Target, many: bool) -> Option<Expr> {
        let known = goal(self.store, target)?;
        let patience =
            if self.count <= THOROUGH_COUNT { u64::MAX } else { PATIENCE[usize::from(many)] };
        let exhaustive = Quest::exhaustive(self.store.reach(), !many && self.time >= PARALLEL_FROM);
        let search = |quest: Quest| quest.run(self.store, known, self.count, self.watch);
        let hits = search(Quest {
            scope: self.scope,
            budget: (self.budget / WORK_TIME) as u64,
            patience,
            keep_all: false,
            ..exhaustive
        });
        if hits.is_empty() {
            return None;
        }
        // Should two values share a residue, the false hit may have hidden a true one.
        self.first_proved(&hits, target).or_else(|| self.first_proved(&search(exhaustive), target))
    }

    fn first_proved(&self, hits: &[Hit], target: &Target) -> Option<Expr> {
        hits.iter().find_map(|hit| prove(self.store, hit.tree(self.store), target))
    }
}
