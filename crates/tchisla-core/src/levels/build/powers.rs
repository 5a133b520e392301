//! The values of the next level that are one-step powers or ratios of factorials.

use std::cell::LazyCell;

use super::found::{Candidates, Found, Slice};
use crate::domain::{FIRST_LARGE_FACTORIAL, POWER_ROOM, RATIONAL, Value};
use crate::levels::bases::bases_in;
use crate::levels::exponents::ExponentUse;
use crate::levels::recipe::{Op, Place, Recipe};
use crate::levels::store::Store;

/// Two factorials further apart than this have a ratio beyond a fraction, unless both are small.
const FACTORIAL_GAP: u64 = 38;

/// The powers with these values as the base, by those exponents that are wanted.
pub(super) fn powers(
    store: &Store,
    slice: &Slice,
    is_wanted: impl Fn(&ExponentUse) -> bool,
    found: &mut Found,
) {
    let (domain, size) = (&store.domain, store.depth() + 1 + POWER_ROOM);
    let runs = &store.exponents(store.depth() + 1 - slice.size).by_denominator;
    let bucket = store.bucket(slice.size, slice.class);
    let runs =
        runs.iter().map(|run| (run.term, run.uses.iter().copied().filter(&is_wanted).collect()));
    let runs: Vec<(u32, Vec<ExponentUse>)> = runs.collect();
    for index in bases_in(bucket, slice.indices.clone()) {
        let (value, shape) = (bucket.values[index], bucket.shapes[index]);
        let (largest, base) =
            (domain.largest_exponent(shape, size), LazyCell::new(|| domain.monomial(value)));
        // Classes are closed under squaring, so a root whose square has none has none either.
        let mut classless_roots = u32::MAX;
        for &(den, ref uses) in runs.iter().take_while(|run| run.0 <= shape.degree()) {
            let largest = (largest * den as f32) as i32;
            let mut uses = uses
                .iter()
                .take_while(|used| used.exponent.num.abs() <= largest)
                .filter(|used| domain.may_have_power(shape, used.exponent, size))
                .peekable();
            let residues = [bucket.residues[index], bucket.inverses[index]];
            while uses
                .next_if(|used| {
                    found.takes_residue(
                        domain,
                        slice.class,
                        bucket.magnitudes[index],
                        residues,
                        used.exponent,
                    )
                })
                .is_some()
            {}
            let is_hopeful = uses.peek().is_some()
                && shape.degree().is_multiple_of(den)
                && den.trailing_zeros() < classless_roots;
            let Some(root) = is_hopeful.then(|| base.as_ref()?.root(den)).flatten() else {
                continue;
            };
            if den % 2 == 0 && !domain.classes.may_have_odd_power(&root) {
                classless_roots = den.trailing_zeros();
                continue;
            }
            for used in uses {
                if let Some(negative) = used.exponent.sign(value.negative)
                    && let Some(power) =
                        root.pow(used.exponent.num).and_then(|power| domain.value(&power, size))
                {
                    let (op, place) =
                        (Op::Power(used.form), Place::new(slice.size, slice.class, index));
                    let cost = op.cost(domain) + used.cost + store.cost(place);
                    found
                        .exact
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
