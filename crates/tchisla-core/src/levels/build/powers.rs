//! The values of the next level that are one-step powers or ratios of factorials.

use std::ops::Range;

use tchisla_expr::BinaryOp::Mul;

use crate::domain::{Class, FIRST_LARGE_FACTORIAL, POWER_ROOM, RATIONAL, Value};
use crate::levels::bases::bases_in;
use crate::levels::exponents::ExponentUse;
use crate::levels::recipe::{Mix, Op, Place, Recipe};
use crate::levels::store::Store;

/// Two factorials further apart than this have a ratio beyond a fraction, unless both are small.
const FACTORIAL_GAP: u64 = 38;

const ROOT_OF_GIANT: f64 = (1u64 << 28) as f64;

pub(super) type Candidates = Vec<(Value, Recipe)>;

/// Some values of one bucket, which are one operand of all that is made of them here.
#[derive(Clone)]
pub(super) struct Slice {
    pub(super) size: u8,
    pub(super) class: Class,
    pub(super) indices: Range<usize>,
}

impl Slice {
    pub(super) fn places(&self) -> impl Iterator<Item = Place> + Clone {
        self.indices.clone().map(|index| Place::new(self.size, self.class, index))
    }
}

/// The powers with these values as the base, by those exponents that are wanted.
pub(super) fn powers(
    store: &Store,
    slice: &Slice,
    is_wanted: impl Fn(&ExponentUse) -> bool,
    found: &mut Candidates,
) {
    let (domain, size) = (&store.domain, store.depth() + 1);
    let runs = &store.exponents(size - slice.size).by_denominator;
    let bucket = store.bucket(slice.size, slice.class);
    for (place, base) in bases_in(domain, slice.size, slice.class, bucket, slice.indices.clone())
        .take_while(|_| !runs.is_empty())
    {
        for run in runs.iter().take_while(|run| run.term <= base.degree) {
            let den = run.term;
            let Some(root) =
                base.degree.is_multiple_of(den).then(|| base.monomial.root(den)).flatten()
            else {
                continue;
            };
            if den % 2 == 0 && !domain.classes.may_have_odd_power(&root) {
                continue;
            }
            let largest = (domain.largest_exponent(&base, size + POWER_ROOM) * den as f32) as i32;
            for used in run
                .uses
                .iter()
                .take_while(|used| used.exponent.num.abs() <= largest)
                .filter(|used| is_wanted(used))
            {
                if let Some(negative) = used.exponent.sign(store.value(place).negative)
                    && let Some(power) = root
                        .pow(used.exponent.num)
                        .and_then(|power| domain.value(&power, size + POWER_ROOM))
                {
                    let op = Op::Power(used.form);
                    let cost = op.cost(domain) + used.cost + store.cost(place);
                    found
                        .push((power.signed(negative), Recipe::new(op, [place, used.place], cost)));
                }
            }
        }
    }
}

/// 0^x, 1^x and x^0, for which any x serves.
pub(super) fn trivial_powers(store: &Store, found: &mut Candidates) {
    let domain = &store.domain;
    let Some(form) = domain.power_forms().next() else { return };
    let mut add = |value, operands: [Place; 2]| {
        let cost = Op::Power(form).cost(domain) + store.cost(operands[0]) + store.cost(operands[1]);
        found.push((value, Recipe::new(Op::Power(form), operands, cost)));
    };
    for size in 1..=store.depth() {
        let Some(any) = store.any_positive(store.depth() + 1 - size) else { continue };
        if let Some(zero) = store.find_integer(size, 0) {
            add(Value::ZERO, [zero, any]);
            if !form.as_root {
                add(Value::ONE, [any, zero]);
            }
        }
        store.find_integer(size, 1).into_iter().for_each(|one| add(Value::ONE, [one, any]));
    }
}

/// The mixed powers with these values under the roots.
pub(super) fn mixed_powers(store: &Store, slice: &Slice, found: &mut Candidates) {
    let (domain, size) = (&store.domain, store.depth() + 1);
    let bucket = store.bucket(slice.size, slice.class);
    let is_usable =
        |place: &Place| !bucket.is_root(place.index()) && store.value(*place).is_positive();
    for exponent_size in (1..size - slice.size).take(domain.mix_exponent_size(size).into()) {
        for (roots, uses) in (1..).zip(&store.exponents(exponent_size).for_mixes) {
            let Some(least) = uses.first() else { continue };
            // The power must fit a fraction, and so the mix must be well within one. Only its
            // reciprocal is a giant if it is.
            let bound = match least.exponent.size() {
                1.0 => f64::INFINITY,
                least => (64.0 / least).exp2(),
            };
            let weights = store.weights(size - slice.size - exponent_size, roots);
            let mixes: Vec<Mix> = Mix::all(domain, roots).collect();
            let doubling =
                Mix::doubling(domain, roots).filter(|_| 2 * slice.size + exponent_size == size);
            for place in slice.places().filter(is_usable) {
                let (x, x_size) = (store.value(place), domain.magnitude(store.value(place)));
                if let Some((mix, weight)) = doubling
                    && let Some(mixed) = domain.arithmetic(Mul, x, weight, size)
                {
                    whole_powers(store, mixed, mix, [place, place], uses, found);
                }
                // The root of a giant may be raised back to one.
                let is_huge =
                    x.class != RATIONAL && x_size > ROOT_OF_GIANT && domain.has_giant_powers(size);
                let bound = if is_huge && domain.monomial(x).is_some_and(|x| x.is_smooth()) {
                    bound * bound
                } else {
                    bound
                };
                for &(y, w, w_size) in weights.iter().filter(|&&(_, w, _)| may_cancel(x, w, bound))
                {
                    for &mix in &mixes {
                        let magnitude =
                            if mix.op == Mul { x_size * w_size } else { x_size / w_size };
                        let (left, right) = mix.order(x, w);
                        if magnitude < bound
                            && magnitude * bound > 1.0
                            && let Some(mixed) = domain.arithmetic(mix.op, left, right, size)
                            && (mixed.coefficient.height() as f64) < bound
                        {
                            whole_powers(store, mixed, mix, [place, y], uses, found);
                        }
                    }
                }
            }
        }
    }
}

fn whole_powers(
    store: &Store,
    mixed: Value,
    mix: Mix,
    [x, y]: [Place; 2],
    uses: &[ExponentUse],
    found: &mut Candidates,
) {
    let (domain, size) = (&store.domain, store.depth() + 1 + POWER_ROOM);
    let Some(base) = domain.factored(mixed).filter(|base| base.degree > 0) else {
        return;
    };
    let fitting = uses
        .iter()
        .take_while(|used| used.exponent.size() <= domain.largest_exponent(&base, size).into());
    for used in fitting.filter(|used| mix.takes(used.exponent)) {
        if let Some(power) = domain.power(&base, used.exponent.num, used.exponent.den, size) {
            let op = Op::MixedPower(mix, used.form);
            let cost = op.cost(domain) + used.cost + store.cost(x) + store.cost(y);
            found.push((power, Recipe::new(op, [x, y, used.place], cost)));
        }
    }
}

/// Whether a product or quotient of two values could have a height below `bound`.
#[inline]
fn may_cancel(a: Value, b: Value, bound: f64) -> bool {
    let (high, low) = (a.coefficient.height() as f64, b.coefficient.height() as f64);
    // Radicals can give up some primes as well.
    let bound =
        if a.class == RATIONAL && b.class == RATIONAL { bound } else { bound * bound.max(1e5) };
    a.is_giant() || b.is_giant() || (high < low * bound && low < high * bound)
}

/// The ratios of factorials with one of these values as an argument, where no shorter one is.
pub(super) fn factorial_ratios(store: &Store, slice: &Slice, found: &mut Candidates) {
    let Some(division) = store.division() else { return };
    let (domain, other_size) =
        (&store.domain, (store.depth() + 1).saturating_sub(slice.size + division.size()));
    if slice.size > other_size {
        return;
    }
    for place in slice.places() {
        let Some(n) = store.value(place).natural() else { continue };
        let near = n.saturating_sub(FACTORIAL_GAP)..=n.saturating_add(FACTORIAL_GAP);
        // Past the width of a factor, the ratio of a large one overflows sooner.
        let is_close = |m: &u64| {
            n.max(*m) >= FIRST_LARGE_FACTORIAL
                && m.abs_diff(n) / 2 * u64::from((n.min(*m) | 1).ilog2()) <= 64
        };
        for (m, other) in
            near.filter(is_close).filter_map(|m| Some((m, store.find_integer(other_size, m)?)))
        {
            for ops in domain
                .factorial_ops()
                .flat_map(|above| domain.factorial_ops().map(move |below| [above, below]))
            {
                for (numbers, [above, below]) in
                    [([n, m], [place, other]), ([m, n], [other, place])]
                {
                    let op = Op::FactorialRatio(ops, division.form());
                    let cost =
                        op.cost(domain) + store.cost(place) + store.cost(other) + division.cost();
                    let recipe = Recipe::new(op, [above, below, division.place()], cost);
                    found.extend(
                        domain
                            .factorial_ratio(ops, numbers)
                            .map(|ratio| (Value::new(ratio, RATIONAL), recipe)),
                    );
                }
            }
        }
    }
}
