//! The values that are made in one piece, with no operand that a search could go on to: written
//! numbers, giant ratios of factorials, and sums of conjugate powers.

use hashbrown::HashMap;
use tchisla_expr::BinaryOp::{Add, Div, Mul, Sub};
use tchisla_expr::{BinaryOp, Feature};

use super::bucket::Bucket;
use super::exponents::{ExponentUse, Exponents};
use super::recipe::{Cost, Op, Place, Raising, Recipe};
use crate::domain::{Domain, RATIONAL, Value, factorial_of};

/// Under more squares anything above √2 is beyond a fraction.
const MAX_SQUARES: u8 = 7;

/// The most digits under each factorial of a ratio that is a giant.
const RATIO_SIZE: u8 = 2;

/// The recipes' costs lack that of the value itself.
pub(crate) type Constants = HashMap<Value, Recipe>;

/// A way to write a whole exponent.
struct WholeExponent {
    value: u64,
    raising: Raising,
    /// Of the stored operand, if it has one.
    place: Place,
    cost: Cost,
}

/// How many levels the constants with `size` digits are made from.
pub(super) fn levels_needed(size: u8) -> u8 {
    (size / 2).saturating_sub(1).max(size.saturating_sub(1).min(RATIO_SIZE))
}

/// Those with `size` digits, from the [levels that they need](levels_needed).
pub(super) fn constants<'a>(
    domain: &Domain,
    size: u8,
    levels: &[&[Bucket]],
    exponents: impl Fn(u8) -> &'a Exponents,
) -> Constants {
    let written = |(spelling, value)| (value, Recipe::new(Op::Literal(spelling), [], 0));
    let mut found: Constants = domain.literals(size).into_iter().rev().map(written).collect();
    add_giant_ratios(domain, size, levels, &mut found);
    if !domain.has_both_sums() || size % 2 == 1 || size > domain.conjugate_size() {
        return found;
    }
    let half = size / 2;
    for (left, right) in
        (1..half).flat_map(|left| (1..=half - left).map(move |right| (left, right)))
    {
        let exponents = match half - left - right {
            0 => squarings(domain),
            size => whole_exponents(exponents(size)),
        };
        let Some(largest) = exponents.last().map(|last| last.value) else { continue };
        let [lefts, rights] =
            [left, right].map(|size| square_roots(domain, size, levels[usize::from(size) - 1]));
        for (a, b) in lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))) {
            // A root may stand around the difference, which must therefore be positive.
            if a.1.class == b.1.class || domain.magnitude(a.1) < domain.magnitude(b.1) {
                continue;
            }
            for (e, sums) in (2..=largest).zip(conjugate_sums(domain, a.1, b.1)) {
                let Some(exponent) = exponents.iter().find(|exponent| exponent.value == e) else {
                    continue;
                };
                for (op, value) in sums {
                    let op = Op::Conjugates(op, exponent.raising);
                    let cost = op.cost(domain) + 2 * (a.2 + b.2 + exponent.cost);
                    offer(&mut found, value, Recipe::new(op, [a.0, b.0, exponent.place], cost));
                }
            }
        }
    }
    found
}

fn offer(found: &mut Constants, value: Value, recipe: Recipe) {
    let known = found.entry(value).or_insert(recipe);
    *known = if recipe.cost < known.cost { recipe } else { *known };
}

/// As a product n!/m! would not last, yet a third factorial cancels it: 44!/28!/16! is whole.
fn add_giant_ratios(domain: &Domain, size: u8, levels: &[&[Bucket]], found: &mut Constants) {
    // For each whole number of a size, what a factorial operator makes of it.
    let factorials = |size: u8| {
        let bucket = &levels[usize::from(size) - 1][usize::from(RATIONAL)];
        let wholes = (0..bucket.len()).filter_map(|at| Some((at, bucket.values[at].natural()?)));
        let each = wholes.flat_map(|whole| domain.factorial_ops().map(move |op| (whole, op)));
        let plain = each.filter_map(|((at, n), op)| {
            let top = factorial_of(op, n).filter(|factorial| factorial.step == 1)?.top;
            Some((top, op, Place::new(size, RATIONAL, at), bucket.recipes[at].cost))
        });
        plain.collect::<Vec<_>>()
    };
    let sizes = (1..size.min(RATIO_SIZE + 1)).filter(|left| size - left <= RATIO_SIZE);
    for left in sizes.filter(|_| domain.can_write(Div)) {
        let smaller = factorials(size - left);
        for (top, op, place, cost) in factorials(left) {
            for (bottom, [ratio, reciprocal]) in domain.giant_ratios(top) {
                for &(_, other_op, other, other_cost) in smaller.iter().filter(|it| it.0 == bottom)
                {
                    let recipe = |ops, places: [Place; 2]| {
                        let op = Op::FactorialRatio(ops, None);
                        Recipe::new(op, places, op.cost(domain) + cost + other_cost)
                    };
                    offer(found, ratio, recipe([op, other_op], [place, other]));
                    offer(found, reciprocal, recipe([other_op, op], [other, place]));
                }
            }
        }
    }
}

/// The exponents that `²` gives for no digit, the least first.
fn squarings(domain: &Domain) -> Vec<WholeExponent> {
    let counts =
        (1..=MAX_SQUARES).filter(|_| domain.allows(Feature::Square) && !domain.is_rationed());
    let exponent = |count| WholeExponent {
        value: 1u64 << count,
        raising: Raising::Squares(count),
        place: Place::default(),
        cost: 0,
    };
    counts.map(exponent).collect()
}

/// Those from 2 up among a level's exponents, the least first.
fn whole_exponents(exponents: &Exponents) -> Vec<WholeExponent> {
    let uses = exponents.by_denominator.first().into_iter().flat_map(|run| &run.uses);
    let whole = uses.filter(|used| used.exponent.den == 1 && used.exponent.num > 1);
    let exponent = |used: &ExponentUse| WholeExponent {
        value: used.exponent.num.unsigned_abs().into(),
        raising: Raising::Power(used.form),
        place: used.place,
        cost: used.cost,
    };
    whole.map(exponent).collect()
}

/// A level's small, positive fractions and square roots.
fn square_roots(domain: &Domain, size: u8, buckets: &[Bucket]) -> Vec<(Place, Value, Cost)> {
    // A class that is its own reciprocal is that of a square root.
    let classes =
        (0..).zip(buckets).filter(|&(class, _)| class == domain.classes.reciprocal(class).0);
    let all = classes.flat_map(|(class, bucket)| {
        (0..bucket.len()).map(move |at| {
            (Place::new(size, class, at), bucket.values[at], bucket.recipes[at].cost)
        })
    });
    all.filter(|(_, value, _)| value.is_positive() && !value.is_giant()).collect()
}

/// (a+b)^e ± (a−b)^e for unlike square roots, and for e from 2 up while they are small. The terms
/// of the power with an odd number of b's are like each other, and so are the rest; one kind
/// cancels and the other is doubled.
fn conjugate_sums(
    domain: &Domain,
    a: Value,
    b: Value,
) -> impl Iterator<Item = [(BinaryOp, Value); 2]> {
    let apply = |op, left, right| {
        domain.arithmetic(op, left, right, u8::MAX).filter(|value: &Value| !value.is_giant())
    };
    let sum = move |first, second| apply(Add, apply(Mul, first, a)?, apply(Mul, second, b)?);
    let next = move |&(even, odd): &(Value, Value)| Some((sum(even, odd)?, sum(odd, even)?));
    let halves = std::iter::successors(Some((a, b)), next).skip(1);
    halves.map_while(move |(even, odd)| {
        Some([(Add, apply(Add, even, even)?), (Sub, apply(Add, odd, odd)?)])
    })
}
