//! One round: tries some targets at one count, and proves what it finds.

use tchisla_expr::{Expr, Target};

use crate::answers::{goal, prove};
use crate::domain::{Known, Value};
use crate::levels::Store;
use crate::limits::Watch;
use crate::packed::Packed;
use crate::parallel::map_each;
use crate::search::{Demand, Forecast, Hit, Method, Plan, Search, Wanted, sweep};

/// Work that takes less than this, in nanoseconds, stays on one thread.
const PARALLEL_FROM: f64 = 400_000.0;
/// A shared search looks less far for a plainer answer, so only a bet this long is shared.
const SHARED_BET: f64 = 20e6;
/// With this many targets, threads take a target each rather than sharing one.
pub(crate) const MANY_TARGETS: usize = 32;
/// So they do with fewer, if a search takes less than this.
const SHORT_SEARCH: f64 = 2e6;
/// Up to this count the plainest answer is always found.
pub(crate) const THOROUGH_COUNT: u8 = 4;
/// Above it, the probes spent on plainer answers once there is one: for few targets, and for many.
const PATIENCE: [u64; 2] = [300_000, 60_000];
/// A sweep looks on for plainer answers if it takes no longer than this for each target.
const PATIENT_SWEEP: f64 = 20_000.0;
/// The nanoseconds of one unit of a walk's work.
const WORK_TIME: f64 = 1.0;
/// The nanoseconds that it takes to write out and prove an answer.
const PROOF: f64 = 5000.0;
/// The most targets in one sweep. The filter of more would leave the cache.
const MOST_SWEPT: usize = 50_000;
/// Likewise in a sweep with too few moves to share. Its time goes on the targets, so those are shared.
const LIGHTLY_SWEPT: usize = 5000;
/// A bet on fewer targets than this walks.
const LEAST_SWEPT_BET: f64 = 100.0;

/// How many of so many targets are swept together.
fn swept_together(targets: usize) -> usize {
    targets.div_ceil(targets.div_ceil(MOST_SWEPT).max(1))
}

/// What these targets ask of a store, and those of `batches` like them in all.
pub(crate) fn demand(targets: &[&Target], batches: f64) -> Demand {
    let together = swept_together(targets.len());
    let size = |target: &&Target| {
        Some(Value::from_target(target)?.coefficient.to_float()).filter(|&size| size > 0.0)
    };
    let (least, most) = targets
        .iter()
        .filter_map(size)
        .fold((f64::MAX, 0.0), |(least, most), size| (size.min(least), size.max(most)));
    let spread = (most / least).ln().max(0.0) * together as f64 / targets.len() as f64;
    let middle = targets.get(targets.len() / 2).and_then(|target| Value::from_target(target));
    // Later batches of a range hold larger targets, closer together.
    Demand {
        targets: targets.len() as f64 * batches,
        together: together as f64,
        spread: spread / batches.sqrt(),
        bits: middle.map_or(0.0, |value| (value.coefficient.height() as f64).log2().max(0.0)),
        only: middle.filter(|_| targets.len() == 1),
    }
}

pub(crate) struct Round<'a> {
    store: &'a Store,
    watch: &'a Watch,
    count: u8,
    plan: Plan,
    forecast: Forecast,
    demand: Demand,
    /// The work after which a target's search gives up, if it is only a bet.
    budget: Option<u64>,
    /// The predicted time of one target's search.
    pub(crate) time: f64,
}

impl<'a> Round<'a> {
    pub(crate) fn new(
        store: &'a Store,
        count: u8,
        plan: Plan,
        demand: Demand,
        watch: &'a Watch,
    ) -> Self {
        let forecast = Forecast::new(store, count, count);
        let time = forecast.search_time(count, plan, demand);
        Self { store, watch, count, plan, forecast, demand, budget: None, time }
    }

    /// A plain search that takes at most `time` for each target.
    pub(crate) fn bet(
        store: &'a Store,
        count: u8,
        time: f64,
        demand: Demand,
        watch: &'a Watch,
    ) -> Self {
        let can_sweep = demand.together >= LEAST_SWEPT_BET
            && !store.domain.is_signed()
            && count > store.depth();
        let method = if can_sweep { Method::Sweep } else { Method::Walk };
        let plan = Plan {
            depth: store.depth(),
            is_sketched: store.sketch.is_some() && !can_sweep,
            has_specials: store.has_specials(),
            method,
        };
        Self {
            budget: Some((time / WORK_TIME) as u64),
            time,
            ..Self::new(store, count, plan, demand, watch)
        }
    }

    /// An answer for each target that has one at this count. If a limit strikes meanwhile, the
    /// answers still hold but their absence shows nothing.
    pub(crate) fn run(&self, targets: &[&Target]) -> Vec<Option<Packed>> {
        let many = targets.len() >= MANY_TARGETS;
        let is_each_short = targets.len() > 1 && self.time < SHORT_SEARCH;
        let parallel =
            (many || is_each_short) && (self.time + PROOF) * targets.len() as f64 >= PARALLEL_FROM;
        let is_alone = !many && !parallel;
        let mut swept = match self.plan.method {
            Method::Sweep => self.sweep(targets),
            Method::Walk => Vec::new(),
        };
        swept.resize(targets.len(), None);
        let at_a_time = (PARALLEL_FROM / 10.0 / self.time).clamp(1.0, 64.0) as usize;
        let pieces = targets.chunks(at_a_time).zip(swept.chunks(at_a_time));
        let answers = map_each(parallel, pieces.collect(), |(targets, swept)| {
            let answer = |(&target, swept): (&&Target, &Option<Hit>)| match self.plan.method {
                Method::Sweep => self.proved(target, std::slice::from_ref(swept.as_ref()?), false),
                Method::Walk => self.proved(target, &self.walk(target, many, is_alone)?, is_alone),
            };
            // Past the limit there is no time for proofs either.
            let in_time = self.watch.check().is_ok();
            targets
                .iter()
                .zip(swept)
                .map(|each| Packed::new(&in_time.then(|| answer(each))??))
                .collect::<Vec<_>>()
        });
        answers.into_iter().flatten().collect()
    }

    fn search(&self, many: bool) -> Search<'a> {
        let patience =
            if self.count <= THOROUGH_COUNT { u64::MAX } else { PATIENCE[usize::from(many)] };
        let wanted = self
            .budget
            .map_or(Wanted::Plainest { patience }, |budget| Wanted::Likely { patience, budget });
        Search {
            store: self.store,
            watch: self.watch,
            lookup: self.plan.lookup(),
            targets: self.demand.targets,
            count: self.count,
            wanted,
        }
    }

    fn walk(&self, target: &Target, many: bool, is_alone: bool) -> Option<Vec<Hit>> {
        Some(self.search(many).walk(
            goal(self.store, target)?,
            self.count,
            self.shared_size(is_alone && (self.budget.is_none() || self.time >= SHARED_BET)),
        ))
    }

    /// The largest goals that are small enough to be shared evenly among threads.
    fn shared_size(&self, is_alone: bool) -> Option<u8> {
        let depth = self.plan.lookup();
        let time = |size| self.forecast.search_time(size, self.plan, self.demand);
        let is_small = |&size: &u8| size == depth + 1 || time(size) < time(self.count) / 200.0;
        (depth + 1..self.count)
            .rev()
            .find(is_small)
            .filter(|_| is_alone && time(self.count) >= PARALLEL_FROM)
    }

    /// Targets of like size go together, which keeps the windows narrow.
    fn sweep(&self, targets: &[&Target]) -> Vec<Option<Hit>> {
        let known = |(at, target): (usize, &&Target)| Some((at, goal(self.store, target)?));
        let mut goals: Vec<(usize, Known)> = targets.iter().enumerate().filter_map(known).collect();
        let size = |known: &Known| known.value.coefficient.to_float();
        goals.sort_by(|a, b| size(&a.1).total_cmp(&size(&b.1)));
        let is_hasty =
            self.count > THOROUGH_COUNT && self.time > PATIENT_SWEEP && self.budget.is_none();
        let is_shared = self.time * targets.len() as f64 >= 2.0 * PARALLEL_FROM;
        let together = if is_shared { swept_together(targets.len()) } else { LIGHTLY_SWEPT };
        let found = map_each(!is_shared, goals.chunks(together).collect(), |goals| {
            let goals = goals.iter().map(|&(_, known)| known).collect();
            sweep(self.search(true), goals, self.count, is_hasty, is_shared)
        });
        let mut hits = vec![None; targets.len()];
        goals.iter().zip(found.into_iter().flatten()).for_each(|(&(at, _), hit)| hits[at] = hit);
        hits
    }

    /// The first hit that the evaluator proves. One that it can't may have hidden one that it can.
    fn proved(&self, target: &Target, hits: &[Hit], is_alone: bool) -> Option<Expr> {
        let first = |hits: &[Hit]| {
            hits.iter().find_map(|hit| prove(self.store, hit.tree(self.store), target))
        };
        if hits.is_empty() {
            return None;
        }
        first(hits).or_else(|| {
            let search = Search {
                wanted: Wanted::Every,
                lookup: self.store.depth().min(self.count - 1),
                ..self.search(false)
            };
            first(&search.walk(goal(self.store, target)?, self.count, self.shared_size(is_alone)))
        })
    }
}
