//! Predicts costs, to balance levels stored against levels searched, and walks against sweeps. All
//! times are nanoseconds on one core, from counts alone. They decide speed, never a count.

use tchisla_expr::Feature;

use crate::domain::RATIONAL;
use crate::levels::{Sketch, Store};

/// Building: each value, each that is only sketched, and each level whatever it holds.
const VALUE: f64 = 450.0;
const SKETCHED_VALUE: f64 = 50.0;
const LEVEL: f64 = 200_000.0;
/// What a value costs beyond that in a level too large for the cache.
const VALUE_MISS: f64 = 400.0;
/// A walk: each probe of a level, each of a sketch, and each goal that is followed.
const PROBE: f64 = 0.8;
const SKETCH_PROBE: f64 = 20.0;
const GOAL: f64 = 700.0;
/// What a probe costs beyond that if it waits for memory, and the level at which half do.
const CACHE_MISS: f64 = 6.0;
const CACHED_VALUES: f64 = 4e6;
/// A sweep: each goal of a family, each that needs a walk of its own, each window, each value in a
/// window, and each stored value that is sorted and raised to powers.
const FAMILY_GOAL: f64 = 4.0;
const WALKED_GOAL: f64 = 400.0;
const WINDOW: f64 = 70.0;
const WINDOW_VALUE: f64 = 0.9;
const SORTED_VALUE: f64 = 500.0;
/// The sizes of a level's values spread over about this range of natural logarithms.
const SPREAD: f64 = 20.0;
/// The share of fractions, and of radicals, that are not compound.
const SIMPLE: [f64; 2] = [0.55, 0.15];
/// The share of followed operands that give a goal in the domain.
const FOLLOWED: f64 = 0.7;

/// The searches that are to come at one count.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub(crate) targets: f64,
    /// How many of them are swept together, and the natural logarithm of their largest over their least.
    pub(crate) together: f64,
    pub(crate) spread: f64,
    /// The bits in a typical one's height.
    pub(crate) bits: f64,
}

impl Demand {
    pub(crate) const ONE: Self = Self { targets: 1.0, together: 1.0, spread: 0.0, bits: 16.0 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    Walk,
    /// A walk with a sketch of the level above the stored ones.
    SketchedWalk,
    Sweep,
}

/// How a count is searched, and how many levels are stored for that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    pub(crate) depth: u8,
    pub(crate) method: Method,
}

impl Plan {
    /// Goals up to this size are looked up.
    pub(crate) fn lookup(self) -> u8 {
        self.depth + u8::from(self.method == Method::SketchedWalk)
    }
}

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
    /// The least depth above which a level can be sketched.
    first_sketch: u8,
    /// The plans for which nothing is left to build.
    ready: Vec<Plan>,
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
                } += bucket.len() as f64;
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
        let unary_factor = extra(Feature::Percent, 1.5) * extra(Feature::Square, 1.2);
        let ready = [(Method::SketchedWalk, store.sketch.is_some()), (Method::Sweep, store.specials(RATIONAL).is_some())];
        let ready = ready.into_iter().filter(|&(_, is_ready)| is_ready && known >= top);
        Self {
            levels,
            first_sketch: store.first_sketch(),
            ready: ready.map(|(method, _)| Plan { depth: store.depth(), method }).collect(),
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
        let is_sketched = plan.method == Method::SketchedWalk && !self.ready.contains(&plan);
        let sketched = if is_sketched { self.values(plan.depth, plan.lookup()) } else { 0.0 };
        self.values(from, plan.depth) * Store::VALUE_BYTES as f64 + sketched * Sketch::VALUE_BYTES
    }

    /// The time that it takes to make a store of this depth ready for a plan.
    pub(crate) fn build_time(&self, from: u8, plan: Plan) -> f64 {
        let values = self.values(from, plan.depth);
        let levels = values * (VALUE + VALUE_MISS * values / (values + CACHED_VALUES))
            + f64::from(plan.depth.saturating_sub(from)) * LEVEL;
        levels + match plan.method {
            _ if self.ready.contains(&plan) => 0.0,
            Method::Walk => 0.0,
            Method::SketchedWalk => self.values(plan.depth, plan.lookup()) * SKETCHED_VALUE + LEVEL,
            Method::Sweep => self.values(0, plan.depth) * SORTED_VALUE + LEVEL,
        }
    }

    /// The ways to search a count with levels up to `depth`.
    pub(crate) fn plans(&self, count: u8, depth: u8, demand: Demand) -> impl Iterator<Item = Plan> + use<> {
        let methods = [
            (Method::Walk, true),
            (Method::SketchedWalk, count > depth && depth >= self.first_sketch),
            (Method::Sweep, count > depth && self.can_sweep && demand.together >= 32.0),
        ];
        methods.into_iter().filter(|&(_, is_open)| is_open).map(move |(method, _)| Plan { depth, method })
    }

    /// The time, for each target, that it takes to show that none can be made from `count` digits.
    pub(crate) fn search_time(&self, count: u8, plan: Plan, demand: Demand) -> f64 {
        match plan.method {
            Method::Sweep => self.sweep_time(count, plan, demand) / demand.together,
            _ => self.walk_time(count, plan, demand),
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
        let goal = |size| match size == usize::from(plan.depth) + 1 && self.has_specials {
            true => FAMILY_GOAL * demand.together,
            false => WALKED_GOAL * demand.together * self.unary_factor,
        };
        self.total_time(count, plan, demand, goal, |rest, class_share| {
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
        // The lower a goal, the likelier its square is a goal as well.
        let squares = if self.has_roots { (2.5 - demand.bits / 20.0).clamp(1.1, 1.8) } else { 1.0 };
        // For each size: the times of a goal itself, of its sums and of its products.
        let mut times = vec![[GOAL, 0.0, 0.0]; count + 1];
        for size in lookup + 1..=count {
            let (mut sums, mut products) = (0.0, 0.0);
            for small in 1..=(size / 2).min(depth) {
                let Counts { rational, radical: radicals } = self.levels[small];
                let rest = size - small;
                if rest <= lookup {
                    let simple = if size == lookup + 1 { SIMPLE } else { [1.0; 2] };
                    let sides = if small == rest { [1.0; 2] } else { [2.0, 1.4] };
                    sums += sides[0] * rational * simple[0] * operand(rest, 1.0);
                    products += sides[1]
                        * (rational * simple[0] * operand(rest, 1.0)
                            + radicals * simple[1] * operand(rest, RADICAL_CLASS));
                } else {
                    // A rest's own sums, or products, are repeats if its operands would join this one.
                    let [own, rest_sums, rest_products] = times[rest];
                    let again = if small + rest / 2 <= depth { 0.0 } else { 1.0 };
                    sums += 2.0 * FOLLOWED * rational * (own + rest_products + again * rest_sums);
                    let per_factor = own + again * rest_products;
                    products += 2.4
                        * FOLLOWED
                        * (rational * (per_factor + rest_sums)
                            + radicals * (per_factor + RADICAL_CLASS * rest_sums));
                }
            }
            times[size] =
                [goal(size), sums, products].map(|time| time * self.unary_factor * squares);
        }
        times[count].iter().sum()
    }
}
