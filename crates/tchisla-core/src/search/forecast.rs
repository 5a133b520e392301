//! Predicts costs, to balance levels stored against levels searched, and walks against sweeps. All
//! times are nanoseconds on one core, from counts alone. They decide speed, never a count.

use tchisla_expr::Feature;

use super::plan::{Demand, Method, Plan};
use crate::domain::RATIONAL;
use crate::levels::{Sketch, Store};

/// Building: each value with the lists that searches make of it, each that is only sketched, and
/// each level whatever it holds.
const VALUE: f64 = 600.0;
const SKETCHED_VALUE: f64 = 15.0;
const LEVEL: f64 = 200_000.0;
/// The specials, for each stored value, and more for each exponent that one digit gives.
const SPECIALS: f64 = 200.0;
const SPECIALS_BY_EXPONENT: f64 = 9.0;
/// With more such exponents than this, a walked goal takes longer in proportion.
const USUAL_EXPONENTS: f64 = 60.0;
/// What a byte costs beyond that in a large store, and the bytes at which it costs half. That is
/// more than its misses of the cache, since memory is dear to users too.
const BYTE: f64 = 9.0;
const CHEAP_BYTES: f64 = 6e8;
/// A walk: each probe of a level, each of a sketch, and each goal that is followed.
const PROBE: f64 = 0.8;
const SKETCH_PROBE: f64 = 90.0;
const GOAL: f64 = 2200.0;
/// What a probe costs beyond that if it waits for memory, and the level at which half do.
const CACHE_MISS: f64 = 6.0;
const CACHED_VALUES: f64 = 4e6;
/// A sweep: each goal of a family, each that is sought in a sketch, each that needs a walk of its
/// own, each window, and each value in a window.
const FAMILY_GOAL: f64 = 4.0;
const SKETCHED_GOAL: f64 = 12.0;
const WALKED_GOAL: f64 = 400.0;
const WINDOW: f64 = 70.0;
const WINDOW_VALUE: f64 = 0.9;
/// The fewest targets that are swept; and where roots go deep, which a walk soon gives up.
const LEAST_SWEPT: [f64; 2] = [32.0, 500.0];
/// How many goals one stands for, with its squares.
const SQUARES: f64 = 1.8;
/// Likewise a short family, whose squares go on while any of its goals has one.
const DEEP_SQUARES: f64 = 12.0;
/// The share of goals that are powers, where exponents are cheap.
const POWERS: f64 = 0.2;
/// The sizes of a level's values spread over about this range of natural logarithms.
const SPREAD: f64 = 20.0;
/// The share of fractions, and of radicals, that are not compound.
const SIMPLE: [f64; 2] = [0.55, 0.15];
/// What a giant counts as, since few of its results are values.
const GIANT_WEIGHT: f64 = 0.3;
/// The share of many factors that a walk still probes once they are grouped by rough parts.
const GROUPED: f64 = 0.15;

/// How many values of each kind a level has.
#[derive(Clone, Copy, Default)]
struct Counts {
    rational: f64,
    radical: f64,
}

impl Counts {
    fn all(self) -> f64 {
        self.rational + self.radical
    }
}

/// The sizes of the levels, real where they are stored and extrapolated beyond.
pub(crate) struct Forecast {
    levels: Vec<Counts>,
    /// How many goals one stands for, with the operands of its extra unary operators.
    unary_factor: f64,
    has_roots: bool,
    can_sweep: bool,
    has_specials: bool,
    deep_root_size: u8,
    /// The least depth above which a level can be sketched.
    first_sketch: u8,
    /// The depth above which the store has a sketch, and that above which it has specials; or 0.
    sketched: u8,
    prepared: u8,
    /// Whether one digit makes an exponent that many goals are a power by.
    has_cheap_powers: bool,
    /// How many exponents one digit gives.
    exponents: f64,
    is_fewest: bool,
}

impl Forecast {
    /// A forecast up to level `top` that looks at no more than `known` of the stored levels.
    pub(crate) fn new(store: &Store, known: u8, top: u8) -> Self {
        let domain = &store.domain;
        let stored = |size| {
            let mut counts = Counts::default();
            for (class, bucket) in (0..).zip(&store.level(size).buckets) {
                *match class {
                    RATIONAL => &mut counts.rational,
                    _ => &mut counts.radical,
                } += bucket.len() as f64 - (1.0 - GIANT_WEIGHT) * bucket.giants.len() as f64;
            }
            counts
        };
        let mut levels = vec![Counts { rational: 1.0, ..Counts::default() }];
        levels.extend((1..=known.min(store.depth())).map(stored));
        let growth = match levels[..] {
            [_, .., before, last] => last.rational / before.rational.max(1.0),
            // Two digits give about one value for each pair, unless there are very many.
            [_, first] => first.all().clamp(10.0, 50.0),
            _ => 10.0,
        };
        for size in levels.len()..=usize::from(top.max(store.depth())) + 1 {
            let Counts { rational, radical } = levels[size - 1];
            levels.push(Counts { rational: rational * growth, radical: radical * growth });
        }
        let extra = |feature, factor| if domain.allows(feature) { factor } else { 1.0 };
        let unary_factor = extra(Feature::Percent, 2.5) * extra(Feature::Square, 1.2);
        let runs = if store.depth() > 0 { &store.exponents(1).by_numerator[..] } else { &[] };
        let depth_with = |is_there: bool| if is_there && known >= top { store.depth() } else { 0 };
        Self {
            levels,
            deep_root_size: domain.deep_root_size,
            first_sketch: store.first_sketch(),
            sketched: depth_with(store.sketch.is_some()),
            prepared: depth_with(store.has_specials()),
            has_cheap_powers: runs.iter().any(|run| (2..=5).contains(&run.term)),
            exponents: runs.iter().map(|run| run.uses.len() as f64).sum(),
            is_fewest: domain.is_fewest(),
            unary_factor,
            has_roots: domain.allows(Feature::Sqrt),
            can_sweep: !domain.is_signed(),
            has_specials: domain.has_few_squares(),
        }
    }

    /// The values in the levels above `from`, up to `to`.
    pub(crate) fn values(&self, from: u8, to: u8) -> f64 {
        (from + 1..=to).map(|size| self.levels[usize::from(size)].all()).sum()
    }

    /// The bytes that a plan adds to a store of this depth.
    pub(crate) fn bytes(&self, from: u8, plan: Plan) -> f64 {
        let is_sketched = plan.is_sketched && plan.depth != self.sketched;
        let sketched = if is_sketched { self.values(plan.depth, plan.lookup()) } else { 0.0 };
        self.values(from, plan.depth) * Store::VALUE_BYTES as f64 + sketched * Sketch::VALUE_BYTES
    }

    /// The time that it takes to make a store of this depth ready for a plan.
    pub(crate) fn build_time(&self, from: u8, plan: Plan) -> f64 {
        let (stored, sketched) =
            (self.values(from, plan.depth), self.values(plan.depth, plan.lookup()));
        let levels = stored * VALUE + f64::from(plan.depth.saturating_sub(from)) * LEVEL;
        let sketch = sketched * SKETCHED_VALUE + LEVEL;
        let specials =
            self.values(0, plan.depth) * (SPECIALS + SPECIALS_BY_EXPONENT * self.exponents) + LEVEL;
        let bytes = self.bytes(from, plan);
        levels
            + if plan.is_sketched && plan.depth != self.sketched { sketch } else { 0.0 }
            + if plan.has_specials && plan.depth != self.prepared { specials } else { 0.0 }
            + bytes * BYTE * bytes / (bytes + CHEAP_BYTES)
    }

    /// The ways to search a count with levels up to `depth`.
    pub(crate) fn plans(
        &self,
        count: u8,
        depth: u8,
        demand: Demand,
    ) -> impl Iterator<Item = Plan> + use<> {
        let can_sweep = count > depth
            && self.can_sweep
            && demand.together >= LEAST_SWEPT[usize::from(count <= self.deep_root_size)];
        let can_sketch = count > depth && depth >= self.first_sketch;
        // A sweep would ask a short sketch for a dozen squares of every goal. And under an exact count
        // it is not only the hard targets that are left: most rests would pass, each to be split.
        let is_dense = || self.levels[usize::from(depth) + 1].rational > demand.bits.exp2();
        let can_sweep_sketch = can_sketch
            && count > depth + 1
            && depth >= self.deep_root_size
            && (self.is_fewest || !is_dense());
        let plan =
            |method, is_sketched, has_specials| Plan { depth, is_sketched, has_specials, method };
        let plans = [
            (true, Plan::bare(depth)),
            (can_sketch, plan(Method::Walk, true, true)),
            (can_sweep, plan(Method::Sweep, false, false)),
            (can_sweep && self.has_specials, plan(Method::Sweep, false, true)),
            (can_sweep && can_sweep_sketch, plan(Method::Sweep, true, true)),
        ];
        plans.into_iter().filter_map(|(is_possible, plan)| is_possible.then_some(plan))
    }

    /// The time, for each target, that it takes to show that none can be made from `count` digits.
    pub(crate) fn search_time(&self, count: u8, plan: Plan, demand: Demand) -> f64 {
        match plan.method {
            Method::Sweep => self.sweep_time(count, plan, demand) / demand.together,
            Method::Walk => self.walk_time(count, plan, demand),
        }
    }

    fn walk_time(&self, count: u8, plan: Plan, demand: Demand) -> f64 {
        let probe = |rest: usize, _| {
            let values = self.levels[rest].all();
            match rest > plan.depth.into() {
                true => SKETCH_PROBE * (1.0 + values / (values + CACHED_VALUES)),
                false => PROBE + CACHE_MISS * values / (values + CACHED_VALUES),
            }
        };
        self.total_time(count, plan, demand, |_| GOAL, probe)
    }

    /// That of the targets that are swept together.
    fn sweep_time(&self, count: u8, plan: Plan, demand: Demand) -> f64 {
        // Without a sketch the base of a power is split in earnest.
        let base = match (plan.is_sketched, self.has_cheap_powers) {
            (false, true) => {
                POWERS * self.walk_time(plan.depth + 1, Plan::bare(plan.depth), demand)
            }
            _ => 0.0,
        };
        let by_exponents = (self.exponents / USUAL_EXPONENTS).max(1.0);
        let walked =
            WALKED_GOAL * by_exponents * if self.has_cheap_powers { 1.5 } else { 1.0 } + base;
        let goal = |size| match size == usize::from(plan.depth) + 1 && plan.has_specials {
            true => FAMILY_GOAL * demand.together,
            false => walked * demand.together * self.unary_factor,
        };
        self.total_time(count, plan, demand, goal, |rest, class_share| {
            if rest > plan.depth.into() {
                return SKETCHED_GOAL * demand.together;
            }
            let within =
                self.levels[rest].rational * class_share * (demand.spread / SPREAD + 0.01).min(1.0);
            1.5 * (WINDOW + WINDOW_VALUE * within.min(12.0 * demand.together))
        })
    }

    /// The time of a search, given that of a goal by its size, and that of trying one operand by
    /// the size of the rest and by how large its class is beside the rationals.
    fn total_time(
        &self,
        count: u8,
        plan: Plan,
        demand: Demand,
        goal: impl Fn(usize) -> f64,
        operand: impl Fn(usize, f64) -> f64,
    ) -> f64 {
        /// How large a class of radicals is beside the rationals.
        const RADICAL_CLASS: f64 = 0.15;
        let [count, depth, lookup] = [count, plan.depth, plan.lookup()].map(usize::from);
        // The lower a goal and the fewer the first values, the likelier what an operand leaves of it
        // is a value. But a family is followed if that holds for any of its goals.
        let first = self.levels.iter().map(|level| level.all()).find(|&values| values > 2.0);
        let followed = match plan.method {
            Method::Walk => {
                (1.2 - demand.bits / 80.0 - first.unwrap_or(2.0).log2() / 9.0).clamp(0.35, 0.75)
            }
            Method::Sweep => (1.1 - demand.bits / 40.0).clamp(0.4, 0.7),
        };
        let has_inner_families = plan.method == Method::Sweep && count > lookup + 1;
        // For each size: the time of a goal itself, and by operand size those of its sums and products.
        let mut times = vec![(GOAL, Vec::new()); count + 1];
        for size in lookup + 1..=count {
            let squares = match self.has_roots {
                true if has_inner_families && size <= self.deep_root_size.into() => DEEP_SQUARES,
                true => SQUARES,
                false => 1.0,
            };
            let (each, mut by_operand) = (self.unary_factor * squares, Vec::new());
            for (small, &counts) in (1..=(size / 2).min(depth)).zip(&self.levels[1..]) {
                let Counts { rational, radical: radicals } = counts;
                let rest = size - small;
                let (sums, products) = if rest <= lookup {
                    let simple = if size == lookup + 1 { SIMPLE } else { [1.0; 2] };
                    let sides = if small == rest { [1.0; 2] } else { [2.0, 1.4] };
                    let is_grouped =
                        plan.method == Method::Walk && rest <= depth && rational + radicals > 100.0;
                    let fractions = rational * simple[0] * operand(rest, 1.0);
                    let radicals = radicals * simple[1] * operand(rest, RADICAL_CLASS);
                    let share = if is_grouped { GROUPED } else { 1.0 };
                    (sides[0] * fractions, sides[1] * share * (fractions + radicals))
                } else {
                    // A rest's own sums, or products, are repeats if they regroup with this one.
                    let (own, by_operand) = &times[rest];
                    let first_new = small.max((depth + 1).saturating_sub(small));
                    let (all, new) = (totals(by_operand, 1), totals(by_operand, first_new));
                    let per_factor = own + new.1;
                    let factors = rational * (per_factor + all.0)
                        + radicals * (per_factor + RADICAL_CLASS * all.0);
                    (2.0 * followed * rational * (own + all.1 + new.0), 2.4 * followed * factors)
                };
                by_operand.push((sums * each, products * each));
            }
            times[size] = (goal(size) * each, by_operand);
        }
        let (own, by_operand) = &times[count];
        let (sums, products) = totals(by_operand, 1);
        own + sums + products
    }
}

/// The times of a goal's sums and products with operands from this size up.
fn totals(by_operand: &[(f64, f64)], from: usize) -> (f64, f64) {
    let times = by_operand.iter().skip(from - 1);
    times.fold((0.0, 0.0), |total, time| (total.0 + time.0, total.1 + time.1))
}
