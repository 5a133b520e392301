//! The stores of every digit and tier, and how far each is grown within the limits.

use std::cell::OnceCell;

use hashbrown::HashMap;
use tchisla_expr::{Digit, Rules};

use crate::limits::{Limits, Stop, Watch};
use crate::round::THOROUGH_COUNT;
use crate::schedule::Attempt;
use crate::search::{Extent, Forecast, Scope};
use crate::store::Store;

/// Below this many bytes a limit that must be looked up is not asked for.
const SMALL_MEMORY: f64 = 32e6;
/// The share of the memory that levels may take which are useful but not needed.
const USEFUL_SHARE: f64 = 0.9;
/// How much more than an even share of that one digit may take.
const OVER_SHARE: f64 = 1.5;

/// The share of a complete search's time that a plain one may take before it.
const PLAIN_SHARE: f64 = 0.35;
/// The nanoseconds that it may take where the complete one does not fit the memory.
const LAST_PLAIN: f64 = 500e6;
/// A level with fewer values than this is followed by one that costs a few milliseconds at most.
const SMALL_LEVEL: usize = 3000;
const MAX_SMALL_DEPTH: u8 = 12;

/// The searches that a store is grown for.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub(crate) targets: f64,
    /// How many digits share the memory.
    pub(crate) digits: usize,
}

pub(crate) struct Stores {
    pub(crate) tiers: Vec<Rules>,
    pub(crate) limits: Limits,
    stores: HashMap<(Digit, usize), Store>,
    looked_up_memory: OnceCell<usize>,
}

impl Stores {
    pub(crate) fn new(tiers: Vec<Rules>, limits: Limits) -> Self {
        Self { tiers, limits, stores: HashMap::new(), looked_up_memory: OnceCell::new() }
    }

    /// The store for an attempt, and the nanoseconds after which one target's search gives up.
    pub(crate) fn ready(
        &mut self,
        digit: Digit,
        attempt: Attempt,
        demand: Demand,
    ) -> Result<(&Store, f64), Stop> {
        if attempt.scope == Scope::Everything {
            return Ok((self.grown(digit, attempt, demand)?, f64::INFINITY));
        }
        // A plain search is a bet on sparing the complete one, and the levels that it would add.
        self.grown(digit, Attempt { count: attempt.count - 1, ..attempt }, demand)?;
        let time = match self.plan(digit, attempt, demand) {
            Err(Stop::Memory) => LAST_PLAIN,
            plan => plan?.1 * PLAIN_SHARE,
        };
        Ok((self.open(digit, attempt.tier), time / demand.targets))
    }

    /// A store that serves a complete search. It plans again after each level, with its real size.
    pub(crate) fn grown(
        &mut self,
        digit: Digit,
        attempt: Attempt,
        demand: Demand,
    ) -> Result<&Store, Stop> {
        let watch = self.limits.watch();
        loop {
            let (wanted, _) = self.plan(digit, attempt, demand)?;
            let store = self.open(digit, attempt.tier);
            match Extent::of(store) {
                now if now == wanted => return Ok(self.open(digit, attempt.tier)),
                now if now.depth < wanted.depth => store.grow(&watch)?,
                _ => store.sketch(&watch)?,
            }
        }
    }

    /// A store with at least a few small levels, whatever the limits say.
    pub(crate) fn small(&mut self, digit: Digit, tier: usize) -> &Store {
        let store = self.open(digit, tier);
        let is_small = |store: &Store| match store.depth() {
            ..2 => true,
            depth => depth < MAX_SMALL_DEPTH && store.level(depth).len < SMALL_LEVEL,
        };
        while is_small(store) && store.grow(&Watch::never()).is_ok() {}
        store
    }

    fn open(&mut self, digit: Digit, tier: usize) -> &mut Store {
        self.stores.entry((digit, tier)).or_insert_with(|| Store::new(digit, self.tiers[tier]))
    }

    /// The extent that fits the memory and takes the least time for a complete search, and that time.
    fn plan(
        &mut self,
        digit: Digit,
        Attempt { tier, count, .. }: Attempt,
        demand: Demand,
    ) -> Result<(Extent, f64), Stop> {
        let held = self.open(digit, tier).bytes() as f64;
        let others = self.stores.values().map(Store::bytes).sum::<usize>() as f64 - held;
        let store = &self.stores[&(digit, tier)];
        if self
            .limits
            .effort
            .is_some_and(|effort| lone_time(store, count) > effort.as_nanos() as f64)
        {
            return Err(Stop::Effort);
        }
        let (now, forecast) = (Extent::of(store), Forecast::new(store, count, count));
        let own = |extent: Extent| {
            let dropped = if extent.depth > now.depth { store.sketch_bytes() as f64 } else { 0.0 };
            held - dropped + forecast.build_bytes(now, extent)
        };
        let mut options = now
            .options(store, count)
            .map(|extent| (extent, forecast.total_time(now, extent, count, demand.targets)));
        let least =
            options.next().filter(|&(least, _)| least == now || self.fits(own(least) + others));
        Ok(options.fold(least.ok_or(Stop::Memory)?, |best, (extent, time)| {
            let claim = (own(extent) + others).max(own(extent) * demand.digits as f64 / OVER_SHARE);
            if time < best.1 && self.fits(claim / USEFUL_SHARE) { (extent, time) } else { best }
        }))
    }

    fn fits(&self, bytes: f64) -> bool {
        match self.limits.fixed_memory {
            Some(limit) => bytes <= limit as f64,
            None => {
                bytes <= SMALL_MEMORY
                    || bytes <= *self.looked_up_memory.get_or_init(self.limits.memory) as f64
            }
        }
    }
}

/// The least time in which one puzzle could be searched at this count, storing included. It looks
/// only at levels that the lower counts have needed, so where those are tried first it does not
/// depend on what was solved before.
fn lone_time(store: &Store, count: u8) -> f64 {
    if count <= THOROUGH_COUNT {
        return 0.0;
    }
    let depth = (count - 1) / 2;
    let (from, forecast) = (Extent { depth, reach: depth }, Forecast::new(store, depth, count));
    let times = from.options(store, count).map(|to| forecast.total_time(from, to, count, 1.0));
    times.fold(f64::INFINITY, f64::min)
}
