//! The stores of every digit and tier, and how far each is grown within the limits.

use std::cell::OnceCell;

use hashbrown::HashMap;
use tchisla_expr::{Digit, Rules};

use crate::domain::Tier;
use crate::levels::{MAX_DEPTH, Store, add_sketch, add_specials, grow};
use crate::limits::{Limits, Stop, Watch};
use crate::schedule::Attempt;
use crate::search::{Demand, Forecast, Plan};

/// Below this many bytes a limit that must be looked up is not asked for.
const SMALL_MEMORY: usize = 32_000_000;
/// How much more memory a level takes while it is built than afterwards.
const BUILDING_FACTOR: f64 = 1.15;
/// The share of the memory that levels may take which are useful but not needed.
const USEFUL_SHARE: f64 = 0.85;
/// How many searches at its count a store is planned for. The next count gains from it too.
const SEARCHES: f64 = 1.3;
/// A level with fewer values than this is followed by one that costs a few milliseconds at most.
const SMALL_LEVEL: usize = 3000;
const MAX_SMALL_DEPTH: u8 = 12;

type Key = (Digit, usize);
type Build = fn(&mut Store, usize, &Watch) -> Result<(), Stop>;

pub(crate) struct Stock {
    pub(crate) tiers: Vec<Tier>,
    pub(crate) limits: Limits,
    /// The bytes that the puzzles in hand take of the memory limit.
    pub(crate) reserved: usize,
    /// How many digits the stores are kept for at once.
    pub(crate) digits: usize,
    stores: HashMap<Key, Store>,
    looked_up_memory: OnceCell<usize>,
}

impl Stock {
    pub(crate) fn new(tiers: Vec<Tier>, limits: Limits) -> Self {
        Self {
            tiers,
            limits,
            reserved: 0,
            digits: 1,
            stores: HashMap::new(),
            looked_up_memory: OnceCell::new(),
        }
    }

    /// The rules that were asked for, which the last tier has.
    pub(crate) fn rules(&self) -> Rules {
        self.tiers[self.tiers.len() - 1].rules
    }

    /// The memory limit; or while little is `wanted`, a size that spares looking it up.
    pub(crate) fn memory(&self, wanted: usize) -> usize {
        match self.limits.fixed_memory {
            Some(limit) => limit,
            None if wanted <= SMALL_MEMORY && self.looked_up_memory.get().is_none() => SMALL_MEMORY,
            None => *self.looked_up_memory.get_or_init(self.limits.memory),
        }
    }

    /// A store that serves an attempt, and the way to search it. It plans again after each level,
    /// with that level's real size.
    pub(crate) fn ready(
        &mut self,
        digit: Digit,
        attempt: Attempt,
        demand: Demand,
        watch: &Watch,
    ) -> Result<(&Store, Plan), Stop> {
        let key = (digit, attempt.tier);
        self.check(key, attempt.count, demand)?;
        // The last step that turned out not to fit the memory.
        let mut too_large: Option<Plan> = None;
        loop {
            let store = &self.stores[&key];
            let (depth, forecast) =
                (store.depth(), Forecast::new(store, attempt.count, attempt.count));
            let is_needed = depth < least_depth(store, attempt.count, demand);
            let plan = self.best_plan(store, &forecast, attempt.count, demand, too_large).0;
            let (next, build): (_, Build) = match plan {
                _ if plan.depth > depth => {
                    // What stands in for the next level makes room for it.
                    self.open(key).forget_next();
                    (Plan::bare(depth + 1), grow)
                }
                _ if plan.is_sketched && store.sketch.is_none() => (plan, add_sketch),
                _ => {
                    self.prepare(key, &forecast, attempt.count, plan, watch)?;
                    return Ok((&self.stores[&key], plan));
                }
            };
            let values = forecast.bytes(depth, next) / Store::VALUE_BYTES as f64;
            match self.with_room(key, values, |store, room| build(store, room, watch)) {
                Err(Stop::Memory) if !is_needed => too_large = Some(next),
                built => built?,
            }
        }
    }

    /// Makes room for the lists that a plan's searches will make, and adds its specials.
    fn prepare(
        &mut self,
        key: Key,
        forecast: &Forecast,
        count: u8,
        plan: Plan,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let listed = self.stores[&key].listed_size;
        let wanted = listed.max(count / 2);
        let lists = forecast.values(listed, wanted) * Store::LIST_BYTES as f64;
        self.with_room(key, lists / Store::VALUE_BYTES as f64, |store, _| {
            store.listed_size = wanted;
            Ok(())
        })?;
        if !plan.has_specials {
            return Ok(());
        }
        let values = forecast.values(plan.depth, plan.depth + 1) / 8.0;
        match self.with_room(key, values, |store, room| add_specials(store, room, watch)) {
            // Without the specials a sweep is slower, but no less complete.
            Err(Stop::Memory) => Ok(()),
            added => added,
        }
    }

    /// The store as a bet finds it, with the time that growing and searching would
    /// take. Under an exact count no lower count has begun it, so it gets the levels for half of that.
    pub(crate) fn for_bet(
        &mut self,
        digit: Digit,
        attempt: Attempt,
        demand: Demand,
        watch: &Watch,
    ) -> Option<(&Store, f64)> {
        let key = (digit, attempt.tier);
        self.check(key, attempt.count, demand).ok()?;
        while !self.open(key).domain.is_fewest() && self.open(key).depth() < attempt.count / 2 {
            let depth = self.open(key).depth();
            let values = Forecast::new(self.open(key), depth, depth + 1).values(depth, depth + 1);
            self.with_room(key, values, |store, room| grow(store, room, watch)).ok()?;
        }
        let store = &self.stores[&key];
        let forecast = Forecast::new(store, attempt.count, attempt.count);
        Some((store, self.best_plan(store, &forecast, attempt.count, demand, None).1))
    }

    /// Whether a count is within the effort allowed, and within what can be stored at all.
    fn check(&mut self, key: Key, count: u8, demand: Demand) -> Result<(), Stop> {
        let (effort, store) = (self.limits.effort, self.open(key));
        if effort.is_some_and(|effort| lone_time(store, count) > effort.as_nanos() as f64) {
            return Err(Stop::Effort);
        }
        if least_depth(store, count, demand) > MAX_DEPTH { Err(Stop::Size) } else { Ok(()) }
    }

    /// The plan that fits this digit's share of the memory and takes the least time in all, and that
    /// time. If none fits, the smallest.
    fn best_plan(
        &self,
        store: &Store,
        forecast: &Forecast,
        count: u8,
        demand: Demand,
        too_large: Option<Plan>,
    ) -> (Plan, f64) {
        let now = store.depth();
        let time = |plan| {
            forecast.build_time(now, plan)
                + SEARCHES * demand.targets * forecast.search_time(count, plan, demand)
        };
        let smallest = Plan::bare(least_depth(store, count, demand).max(now));
        let fits = |plan: Plan| {
            let added = forecast.bytes(now, plan);
            let own = store.bytes() as f64 + added * BUILDING_FACTOR;
            let wanted =
                ((own * self.digits as f64 / USEFUL_SHARE) as usize).saturating_add(self.reserved);
            added <= forecast.bytes(now, smallest)
                || (too_large.is_none_or(|failed| added < forecast.bytes(now, failed))
                    && wanted <= self.memory(wanted))
        };
        let mut best = (smallest, time(smallest));
        for depth in smallest.depth..=count.min(MAX_DEPTH) {
            if forecast.build_time(now, Plan::bare(depth)) > best.1 {
                break;
            }
            for plan in forecast.plans(count, depth, demand) {
                let time = time(plan);
                if time < best.1 && fits(plan) {
                    best = (plan, time);
                }
            }
        }
        best
    }

    /// Builds something with about this many values, giving it the number that there is room for.
    /// Other stores make way for it if they must.
    fn with_room(
        &mut self,
        key: Key,
        values: f64,
        build: impl Fn(&mut Store, usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let value_bytes = Store::VALUE_BYTES as f64 * BUILDING_FACTOR;
        let held =
            |stock: &Self| stock.reserved + stock.stores.values().map(Store::bytes).sum::<usize>();
        // A forecast may be well short, so a limit that is near is looked up.
        let memory = self.memory(held(self).saturating_add((4.0 * values * value_bytes) as usize));
        let room = |stock: &Self| memory.saturating_sub(held(stock)) as f64 / value_bytes;
        while room(self) < 1.5 * values {
            let others = self.stores.iter().filter(|(other, _)| **other != key);
            let Some((&largest, _)) = others.max_by_key(|(other, store)| (store.bytes(), **other))
            else {
                break;
            };
            self.stores.remove(&largest);
        }
        let room = room(self);
        if room < 0.7 * values {
            return Err(Stop::Memory);
        }
        match build(self.open(key), room as usize) {
            // Only the limit itself may stop a search, however short the forecast was.
            Err(Stop::Memory) if memory < self.memory(usize::MAX) => {
                self.with_room(key, values, build)
            }
            built => built,
        }
    }

    pub(crate) fn bytes(&self, digit: Digit) -> usize {
        self.stores.iter().filter(|(key, _)| key.0 == digit).map(|(_, store)| store.bytes()).sum()
    }

    pub(crate) fn let_go(&mut self, digit: Digit) {
        self.stores.retain(|key, _| key.0 != digit);
    }

    /// A store with at least a few small levels, whatever the limits say.
    pub(crate) fn small(&mut self, digit: Digit, tier: usize) -> &Store {
        let store = self.open((digit, tier));
        let is_small = |store: &Store| match store.depth() {
            ..2 => true,
            depth => depth < MAX_SMALL_DEPTH && store.level(depth).len < SMALL_LEVEL,
        };
        while is_small(store) && grow(store, usize::MAX, &Watch::never()).is_ok() {}
        store
    }

    fn open(&mut self, key: Key) -> &mut Store {
        self.stores.entry(key).or_insert_with(|| Store::new(key.0, self.tiers[key.1]))
    }
}

/// The smaller operand must be stored, and the exponent of a mixed power, which may be the larger.
/// If the whole answer can be no such power, the longest is a part with a digit fewer.
fn least_depth(store: &Store, count: u8, demand: Demand) -> u8 {
    let may_be_mixed = demand.only.is_none_or(|target| store.domain.may_hold_mixed_power(target));
    let exponent = store.domain.mix_exponent_size(count - u8::from(!may_be_mixed));
    (count / 2).max(exponent).max(count.clamp(1, 2))
}

/// The least time in which one puzzle could be searched at this count, storing included. It looks
/// only at levels that the lower counts have needed, so where those are tried first it does not
/// depend on what was solved before.
fn lone_time(store: &Store, count: u8) -> f64 {
    if count <= 4 {
        return 0.0;
    }
    let known = (count - 1) / 2;
    let forecast = Forecast::new(store, known, count);
    let plans = (count / 2..=count).flat_map(|depth| forecast.plans(count, depth, Demand::ONE));
    let times = plans.map(|plan| {
        forecast.build_time(known, plan) + forecast.search_time(count, plan, Demand::ONE)
    });
    times.fold(f64::INFINITY, f64::min)
}
