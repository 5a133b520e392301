//! Predicts costs, to balance levels stored against levels searched. All times are nanoseconds on
//! one core, from counts alone; only their ratios matter, and only for speed.

use tchisla_expr::Feature;

use super::Scope;
use crate::domain::RATIONAL;
use crate::store::{Bucket, Store};

const PROBE: f64 = 2.2;
const GOAL: f64 = 1200.0;
const STORED_VALUE: f64 = 400.0;
const LEVEL: f64 = 20_000.0;
/// How many goals one stands for, with its square and other unary sources.
const UNARY_FACTOR: f64 = 1.7;
const PERCENT_FACTOR: f64 = 2.0;
/// The share of pairs of classes whose product the domain has.
const CLASS_SHARE: f64 = 0.5;

/// The sizes of the levels, real where they are stored and extrapolated beyond.
pub(crate) struct Forecast {
    all: Vec<f64>,
    rational: Vec<f64>,
    stored: u8,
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
            while sizes.len() <= usize::from(top) {
                sizes.push(sizes[sizes.len() - 1] * growth);
            }
            sizes
        };
        let (all, rational) = (
            sizes(&|size| store.level(size).len),
            sizes(&|size| store.bucket(size, RATIONAL).len()),
        );
        let extra = if store.domain.allows(Feature::Percent) { PERCENT_FACTOR } else { 1.0 };
        Self { all, rational, stored, unary_factor: UNARY_FACTOR * extra }
    }

    pub(crate) fn build_time(&self, size: u8) -> f64 {
        LEVEL + self.all[usize::from(size)] * STORED_VALUE
    }

    /// The peak memory while the level is built.
    pub(crate) fn build_bytes(&self, size: u8) -> f64 {
        self.all[usize::from(size)] * Bucket::ENTRY_BYTES as f64 * 1.4
    }

    /// The time to show that a value can't be made from `count` digits, with `depth` stored.
    pub(crate) fn search_time(&self, count: u8, depth: u8, scope: Scope) -> f64 {
        let (count, depth) = (usize::from(count), usize::from(depth));
        // For each size: the time of a goal, and of one whose products are repeats.
        let mut times = vec![(GOAL, GOAL); count + 1];
        for size in depth + 1..=count {
            let (mut sums, mut products) = (GOAL, 0.0);
            for small in 1..=(size / 2).min(depth) {
                let terms = self.rational[small];
                let radicals = if scope == Scope::Rational { 0.0 } else { self.all[small] - terms };
                let factors = terms + radicals * CLASS_SHARE;
                if size - small <= depth {
                    let probes = if 2 * small == size { 1.0 } else { 2.0 };
                    sums += probes * terms * PROBE;
                    products += probes * factors * PROBE;
                } else {
                    let (any, without_products) = times[size - small];
                    sums += 1.5 * terms * any;
                    products += 3.0
                        * factors
                        * if small + size / 2 <= depth + 1 { without_products } else { any };
                }
            }
            let unary = self.unary_factor;
            times[size] =
                ((sums + products) * unary, sums * unary + products * (unary - 1.0) / 2.0);
        }
        times[count].0
    }

    /// The least time in which one puzzle could be searched at this count, storing included.
    pub(crate) fn lone_time(&self, count: u8, scope: Scope) -> f64 {
        let time = |depth: u8| {
            let building: f64 =
                (self.stored.min(depth).max(1)..=depth).map(|size| self.build_time(size)).sum();
            building + self.search_time(count, depth, scope)
        };
        (count / 2..=count).map(time).fold(f64::INFINITY, f64::min)
    }
}
