//! The stores of every digit and tier, and how far each is grown within the limits.

use std::cell::OnceCell;

use hashbrown::HashMap;
use tchisla_expr::{Digit, Rules};

use crate::limits::{Limits, Stop, Watch};
use crate::round::THOROUGH_COUNT;
use crate::schedule::Attempt;
use crate::search::{Forecast, Scope};
use crate::store::{MAX_MIX_EXPONENT_SIZE, Store};

/// Below this many bytes a limit that must be looked up is not asked for.
const SMALL_MEMORY: f64 = 32e6;
/// The share of the memory that levels may take which are useful but not needed.
const USEFUL_SHARE: f64 = 0.9;
/// How much more than an even share of that one digit may take.
const OVER_SHARE: f64 = 1.5;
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

    /// Stores levels until the next would cost more than it saves. Half of the count is needed
    /// for the search to be complete.
    pub(crate) fn prepared(
        &mut self,
        digit: Digit,
        attempt: Attempt,
        demand: Demand,
    ) -> Result<&Store, Stop> {
        let (Attempt { tier, count, scope }, limits) = (attempt, &self.limits);
        let others = self.stores.iter().filter(|(key, _)| **key != (digit, tier));
        let others = others.map(|(_, store)| store.bytes()).sum::<usize>() as f64;
        let store =
            self.stores.entry((digit, tier)).or_insert_with(|| Store::new(digit, self.tiers[tier]));
        if let Some(effort) = limits.effort.filter(|_| count > THOROUGH_COUNT) {
            // It looks only at levels that any search this far has, whatever came before.
            let forecast = Forecast::new(store, (count - 1) / 2, count);
            if forecast.lone_time(count, scope) > effort.as_nanos() as f64 {
                return Err(Stop::Effort);
            }
        }
        let fits = |bytes: f64| match limits.fixed_memory {
            Some(limit) => bytes <= limit as f64,
            None => {
                bytes <= SMALL_MEMORY
                    || bytes <= *self.looked_up_memory.get_or_init(limits.memory) as f64
            }
        };
        while store.depth() < count {
            let (next, forecast) = (store.depth() + 1, Forecast::new(store, count, count));
            let own = store.bytes() as f64 + forecast.build_bytes(next);
            if next <= (count / 2).max(1) {
                fits(own + others).then_some(()).ok_or(Stop::Memory)?;
            } else {
                // The exponent of a mixed power must be stored, and may be the larger part.
                let holds_exponents = scope == Scope::Everything
                    && next <= MAX_MIX_EXPONENT_SIZE
                    && next + 2 <= count;
                let time = |depth| forecast.search_time(count, depth, scope) * demand.targets;
                let pays =
                    holds_exponents || time(next - 1) - time(next) >= forecast.build_time(next);
                let claim = (own + others).max(own * demand.digits as f64 / OVER_SHARE);
                if !pays || !fits(claim / USEFUL_SHARE) {
                    break;
                }
            }
            store.grow(&limits.watch())?;
        }
        Ok(store)
    }

    /// A store with at least a few small levels, whatever the limits say.
    pub(crate) fn small(&mut self, digit: Digit, tier: usize) -> &Store {
        let store =
            self.stores.entry((digit, tier)).or_insert_with(|| Store::new(digit, self.tiers[tier]));
        let is_small = |store: &Store| match store.depth() {
            ..2 => true,
            depth => depth < MAX_SMALL_DEPTH && store.level(depth).len < SMALL_LEVEL,
        };
        while is_small(store) && store.grow(&Watch::never()).is_ok() {}
        store
    }
}
