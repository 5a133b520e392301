//! The exponents that a level's values give to one-step powers.

use std::ops::RangeInclusive;

use hashbrown::{HashMap, HashSet};
use tchisla_expr::Feature;

use super::bucket::Bucket;
use super::recipe::{Cost, MAX_MIX_ROOTS, Op, Place};
use crate::domain::{Domain, Exponent, PowerForm, RATIONAL};
use crate::number::First;

/// A higher power of anything but a root is beyond a fraction.
const MAX_MIX_EXPONENT: f64 = 64.0;

/// A stored value as the exponent in one form of power.
#[derive(Clone, Copy)]
pub(crate) struct ExponentUse {
    pub(crate) exponent: Exponent,
    pub(crate) form: PowerForm,
    pub(crate) place: Place,
    /// That of the stored value.
    pub(crate) cost: Cost,
}

/// How a quotient is written: with `/`, or else as a product with a power of −1.
#[derive(Clone, Copy)]
pub(crate) struct Division(pub(super) Option<ExponentUse>);

impl Division {
    /// The digits that it takes.
    pub(crate) fn size(self) -> u8 {
        self.place().size()
    }

    pub(crate) fn place(self) -> Place {
        self.0.map_or(Place::default(), |used| used.place)
    }

    pub(crate) fn form(self) -> Option<PowerForm> {
        self.0.map(|used| used.form)
    }

    /// That of its stored operand.
    pub(crate) fn cost(self) -> Cost {
        self.0.map_or(0, |used| used.cost)
    }
}

/// The uses whose exponents have one numerator, or one denominator.
pub(crate) struct Run {
    pub(crate) term: u32,
    /// The power that takes a residue to its root of that degree.
    pub(crate) root_exponent: u32,
    pub(crate) uses: Vec<ExponentUse>,
}

/// The uses in mixes whose exponents have one size, each with the roots of its mix.
pub(crate) struct MixRun {
    /// The size of the numerator, and the denominator.
    pub(crate) terms: (u32, u32),
    /// Those with the fewest roots first.
    pub(crate) uses: Vec<(u8, ExponentUse)>,
}

impl MixRun {
    pub(crate) fn roots(&self) -> RangeInclusive<u8> {
        self.uses[0].0..=self.uses[self.uses.len() - 1].0
    }
}

fn mix_runs(for_mixes: &[Vec<ExponentUse>]) -> Vec<MixRun> {
    let terms =
        |(_, used): &(u8, ExponentUse)| (used.exponent.num.unsigned_abs(), used.exponent.den);
    let all =
        (1..).zip(for_mixes).flat_map(|(roots, uses)| uses.iter().map(move |&used| (roots, used)));
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(terms);
    let runs = all.chunk_by(|a, b| terms(a) == terms(b));
    runs.map(|uses| MixRun { terms: terms(&uses[0]), uses: uses.to_vec() }).collect()
}

/// The plainest use for each exponent that has no shorter one.
#[derive(Default)]
pub(crate) struct Exponents {
    /// Those with one size of numerator together, by rising denominator; the least numerator first.
    pub(crate) by_numerator: Vec<Run>,
    /// Likewise with one denominator together, by the size of the numerator.
    pub(crate) by_denominator: Vec<Run>,
    /// For mixes with one root, two and so on: the wholes and halves, by their size, in
    /// forms that have at least as many roots.
    pub(crate) for_mixes: Vec<Vec<ExponentUse>>,
    /// The same, the least numerator first.
    pub(crate) mix_runs: Vec<MixRun>,
    /// Every exponent here or on a lower level, with the most roots that it can have.
    so_far: HashMap<Exponent, u8>,
}

fn runs<K: Ord>(uses: &[ExponentUse], key: impl Fn(Exponent) -> (u32, K)) -> Vec<Run> {
    let mut uses = uses.to_vec();
    uses.sort_by_key(|used| key(used.exponent));
    uses.chunk_by(|a, b| key(a.exponent).0 == key(b.exponent).0)
        .map(|uses| {
            let term = key(uses[0].exponent).0;
            Run { term, root_exponent: First::root_exponent(term), uses: uses.to_vec() }
        })
        .collect()
}

/// The uses of a bucket's values that are wanted, the plainest first.
fn uses(
    domain: &Domain,
    size: u8,
    rationals: &Bucket,
    is_wanted: impl Fn(&ExponentUse) -> bool,
) -> Vec<ExponentUse> {
    let mut uses = Vec::new();
    let forms: Vec<PowerForm> = domain.power_forms().collect();
    for (index, &value) in
        rationals.values.iter().enumerate().filter(|(_, value)| Exponent::may_come_of(**value))
    {
        let (place, cost) = (Place::new(size, RATIONAL, index), rationals.recipes[index].cost);
        for &form in &forms {
            let Some(mut exponent) = Exponent::new(value, form) else { continue };
            exponent.keeps_sign = exponent.keeps_sign.filter(|_| domain.is_signed());
            uses.extend(Some(ExponentUse { exponent, form, place, cost }).filter(&is_wanted));
        }
    }
    uses.sort_by_cached_key(|used| used.cost + Op::Power(used.form).cost(domain));
    uses
}

impl Exponents {
    /// `below` are those of the level below, where a lower level makes a value needless.
    pub(super) fn new(domain: &Domain, size: u8, rationals: &Bucket, below: Option<&Self>) -> Self {
        let earlier = below.map(|below| below.so_far.clone()).unwrap_or_default();
        let has_more_roots = |used: &ExponentUse| {
            let roots = used.form.roots.min(MAX_MIX_ROOTS);
            earlier.get(&used.exponent).is_none_or(|&earlier| earlier < roots)
        };
        let uses = uses(domain, size, rationals, has_more_roots);
        // Square roots cost no digit.
        let is_free = |Exponent { num, den, .. }: Exponent| {
            let is_root = den == 1 || (den.is_power_of_two() && domain.allows(Feature::Sqrt));
            domain.is_fewest() && num == 1 && is_root
        };
        let needed = |least_roots: u8, is_wanted: &dyn Fn(Exponent) -> bool| {
            let mut seen = HashSet::new();
            let is_needed = |used: &&ExponentUse| {
                used.form.roots >= least_roots
                    && is_wanted(used.exponent)
                    && earlier.get(&used.exponent).is_none_or(|&roots| roots < least_roots)
                    && seen.insert(used.exponent)
            };
            uses.iter().filter(is_needed).copied().collect::<Vec<_>>()
        };
        let plain = needed(0, &|exponent| !is_free(exponent));
        // To the exponent 1 or −1 a mix is a plain product or quotient, if the rules have both.
        let least = if domain.has_both_products() { 1.5 } else { 1.0 };
        let for_mixes = (1..=MAX_MIX_ROOTS).map(|roots| {
            // The root of a mix with one root is its base, and plain powers have that.
            let mut whole = needed(roots, &|exponent| {
                exponent.den <= u32::from(roots).min(2)
                    && (least..=MAX_MIX_EXPONENT).contains(&exponent.size())
            });
            whole.sort_by(|a, b| a.exponent.size().total_cmp(&b.exponent.size()));
            whole
        });
        let for_mixes: Vec<_> = for_mixes.collect();
        let mut so_far = earlier;
        for used in &uses {
            let roots = so_far.entry(used.exponent).or_default();
            *roots = used.form.roots.max(*roots);
        }
        Self { mix_runs: mix_runs(&for_mixes), for_mixes, so_far, ..Self::plain(&plain) }
    }

    /// Every use, with no mixes.
    pub(super) fn every(domain: &Domain, size: u8, rationals: &Bucket) -> Self {
        Self::plain(&uses(domain, size, rationals, |_| true))
    }

    fn plain(uses: &[ExponentUse]) -> Self {
        Self {
            by_numerator: runs(uses, |e| (e.num.unsigned_abs(), e.den)),
            by_denominator: runs(uses, |e| (e.den, e.num.unsigned_abs())),
            ..Self::default()
        }
    }
}
