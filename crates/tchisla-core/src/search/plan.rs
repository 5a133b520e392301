//! Predicts costs, to balance levels stored against levels searched. All times are nanoseconds on
//! one core, from counts alone; only their ratios matter, and only for speed.

use std::ops::RangeInclusive;

use tchisla_expr::Feature;

use super::Scope;
use crate::domain::RATIONAL;
use crate::store::{Bucket, Filter, MAX_MIX_EXPONENT_SIZE, Store};

const PROBE: f64 = 2.2;
const GOAL: f64 = 700.0;
const PLAIN_GOAL: f64 = 200.0;
/// For a stored level and for a sketch: each value, and each pair of operands, most of which give
/// a value that is known.
const STORED: [f64; 2] = [200.0, 50.0];
const SKETCHED: [f64; 2] = [75.0, 12.0];
/// How many loads from memory a pair stands for in a sketch.
const SKETCH_LOADS: f64 = 4.0;
const LEVEL: f64 = 20_000.0;
/// What a probe costs beyond that if it waits for memory, and the level at which half do.
const CACHE_MISS: f64 = 12.0;
const CACHED_VALUES: f64 = 12e6;
/// How many goals one stands for, with its square and other unary sources.
const UNARY_FACTOR: f64 = 1.7;
const PERCENT_FACTOR: f64 = 2.0;
/// The share of pairs of classes whose product the domain has.
const CLASS_SHARE: f64 = 0.5;
/// How much more memory a level takes while it is built than afterwards.
const BUILDING_FACTOR: f64 = 1.4;

/// The wait for a load from the filters of a level with this many values.
fn memory_wait(values: f64) -> f64 {
    CACHE_MISS * values / (values + CACHED_VALUES)
}

/// How far a store is grown: its levels in full, and then perhaps one sketch.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Extent {
    pub(crate) depth: u8,
    pub(crate) reach: u8,
}

impl Extent {
    pub(crate) fn of(store: &Store) -> Self {
        Self { depth: store.depth(), reach: store.reach() }
    }

    fn stored_towards(self, to: Self) -> RangeInclusive<u8> {
        self.depth + 1..=to.depth
    }

    fn sketched_towards(self, to: Self) -> Option<u8> {
        (to.reach > to.depth.max(self.reach)).then_some(to.reach)
    }

    /// The least that serves a search at `count`, and then each that reaches further.
    pub(crate) fn options(self, store: &Store, count: u8) -> impl Iterator<Item = Self> + use<> {
        // The smaller operand must be stored, and the exponent of a mixed power, which may be the larger.
        let exponent = count.saturating_sub(2).min(MAX_MIX_EXPONENT_SIZE);
        let least = self.depth.max(count / 2).max(exponent).max(count.clamp(1, 2));
        let sketch_from = if store.domain.is_rationed() { u8::MAX } else { Store::FIRST_SKETCH };
        let first = self.reach.max(least);
        (first..=count.max(first)).map(move |reach| Self {
            depth: least.max(reach - u8::from(reach >= sketch_from)),
            reach,
        })
    }
}

/// The sizes of the levels, real where they are stored and extrapolated beyond.
pub(crate) struct Forecast {
    all: Vec<f64>,
    rational: Vec<f64>,
    unary_factor: f64,
}

impl Forecast {
    /// A forecast up to level `top` that looks at no more than `known` of the stored levels.
    pub(crate) fn new(store: &Store, known: u8, top: u8) -> Self {
        let stored = known.min(store.depth());
        let sizes = |len: &dyn Fn(u8) -> usize| {
            let mut sizes: Vec<f64> =
                std::iter::once(1.0).chain((1..=stored).map(|size| len(size) as f64)).collect();
            let growth = match sizes[..] {
                [_, .., before, last] => last / before.max(1.0),
                // Two digits give about one value for each pair.
                [_, first] => first.max(10.0),
                _ => 10.0,
            };
            while sizes.len() <= usize::from(top.max(store.reach())) {
                sizes.push(sizes[sizes.len() - 1] * growth);
            }
            sizes
        };
        let (all, rational) = (
            sizes(&|size| store.level(size).len),
            sizes(&|size| store.bucket(size, RATIONAL).len()),
        );
        let extra = if store.domain.allows(Feature::Percent) { PERCENT_FACTOR } else { 1.0 };
        Self { all, rational, unary_factor: UNARY_FACTOR * extra }
    }

    /// The time to make one level, stored or sketched.
    fn level_time(&self, size: u8, [per_value, per_pair]: [f64; 2]) -> f64 {
        let size = usize::from(size);
        let products: f64 = (1..size).map(|left| self.all[left] * self.all[size - left]).sum();
        // A quotient has two orders, and a product one.
        LEVEL + self.all[size] * per_value + 1.5 * products * CLASS_SHARE * per_pair
    }

    fn build_time(&self, from: Extent, to: Extent) -> f64 {
        let sketch = |size| {
            let wait = SKETCH_LOADS * memory_wait(self.all[usize::from(size)]);
            self.level_time(size, [SKETCHED[0], SKETCHED[1] + wait])
        };
        let stored = from.stored_towards(to).map(|size| self.level_time(size, STORED));
        stored.chain(from.sketched_towards(to).map(sketch)).sum()
    }

    /// The memory that it takes at the peak, beyond what is held before.
    pub(crate) fn build_bytes(&self, from: Extent, to: Extent) -> f64 {
        let values = |size| self.all[usize::from(size)];
        let stored = from.stored_towards(to).map(values).sum::<f64>() * Bucket::ENTRY_BYTES as f64;
        let sketched = from.sketched_towards(to).map_or(0.0, values) * Filter::VALUE_BYTES as f64;
        (stored * BUILDING_FACTOR).max(stored + sketched * BUILDING_FACTOR)
    }

    /// The time to show that a value can't be made from `count` digits, with filters up to `reach`.
    pub(crate) fn search_time(&self, count: u8, reach: u8, scope: Scope) -> f64 {
        let (count, reach) = (usize::from(count), usize::from(reach));
        let (goal, unary, class_share) = match scope {
            Scope::Plain => (PLAIN_GOAL, 1.0, 0.0),
            Scope::Everything => (GOAL, self.unary_factor, CLASS_SHARE),
        };
        // For each size: the time of a goal, and of one whose products are repeats.
        let mut times = vec![(goal, goal); count + 1];
        for size in reach + 1..=count {
            let (mut sums, mut products) = (goal, 0.0);
            for small in 1..=(size / 2).min(reach) {
                let terms = self.rational[small];
                let factors = terms + (self.all[small] - terms) * class_share;
                if size - small <= reach {
                    let probes = if 2 * small == size { 1.0 } else { 2.0 };
                    let probe = PROBE + memory_wait(self.all[size - small]);
                    sums += probes * terms * probe;
                    products += probes * factors * probe;
                } else {
                    // Each operand has three ways, and half of the sums give a negative goal. The
                    // goal's own products are mostly repeats if its operands would join this one.
                    let (any, without_products) = times[size - small];
                    sums += 1.5 * terms * any;
                    products += 3.0
                        * factors
                        * if small + size / 2 <= reach + 1 { without_products } else { any };
                }
            }

            times[size] =
                ((sums + products) * unary, sums * unary + products * (unary - 1.0) / 2.0);
        }
        times[count].0
    }

    /// The time to grow a store and then to search it for some targets.
    pub(crate) fn total_time(&self, from: Extent, to: Extent, count: u8, targets: f64) -> f64 {
        self.build_time(from, to) + self.search_time(count, to.reach, Scope::Everything) * targets
    }
}
