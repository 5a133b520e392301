//! The values that are made in one piece, with no operand that a search could go on to: written
//! numbers, and sums of conjugate powers.

use hashbrown::HashMap;
use tchisla_expr::BinaryOp::{Add, Mul, Sub};
use tchisla_expr::{BinaryOp, Feature};

use super::bucket::Bucket;
use super::recipe::{Op, Place, Recipe};
use crate::domain::{Domain, RATIONAL, Value};

/// A higher power of anything above √2 is beyond a fraction.
const MAX_EXPONENT: u64 = 128;

/// The recipes' costs lack that of the value itself.
pub(crate) type Constants = HashMap<Value, Recipe>;

/// Those with `size` digits. `levels` must hold the buckets of each size below half of that.
pub(super) fn constants(domain: &Domain, size: u8, levels: &[&[Bucket]]) -> Constants {
    let written = |(spelling, value)| (value, Recipe::new(Op::Literal(spelling), [], 0));
    let mut found: Constants = domain.literals(size).into_iter().rev().map(written).collect();
    let has_operators = [Feature::Add, Feature::Sub, Feature::Pow]
        .into_iter()
        .all(|feature| domain.allows(feature));
    if !has_operators || size % 2 == 1 || size > domain.conjugate_size() {
        return found;
    }
    let stored = |size: u8, is_wanted: fn(u16, u16) -> bool| {
        let buckets = (0..)
            .zip(levels[usize::from(size) - 1])
            .filter(move |&(class, _)| is_wanted(class, domain.classes.reciprocal(class).0));
        buckets.flat_map(move |(class, bucket)| {
            let usable = (0..bucket.len())
                .filter(|&at| bucket.values[at].is_positive() && !bucket.values[at].is_giant());
            usable.map(move |at| {
                (Place::new(size, class, at), bucket.values[at], bucket.recipes[at].cost)
            })
        })
    };
    let half = size / 2;
    for (left, right) in (1..half).flat_map(|left| (1..half - left).map(move |right| (left, right)))
    {
        let exponents = stored(half - left - right, |class, _| class == RATIONAL);
        let exponents: Vec<_> = exponents
            .filter_map(|(place, e, cost)| {
                Some((place, e.natural().filter(|e| (2..=MAX_EXPONENT).contains(e))?, cost))
            })
            .collect();
        // A class that is its own reciprocal is that of a square root.
        for (a_place, a, a_cost) in stored(left, |class, reciprocal| class == reciprocal) {
            for (b_place, b, b_cost) in stored(right, |class, reciprocal| class == reciprocal)
                .filter(|(_, b, _)| b.class > a.class)
            {
                for &(e_place, e, e_cost) in &exponents {
                    for (op, value) in conjugate_sums(domain, a, b, e).into_iter().flatten() {
                        let op = Op::Conjugates(op);
                        let recipe = Recipe::new(
                            op,
                            [a_place, b_place, e_place],
                            op.cost(domain) + 2 * (a_cost + b_cost + e_cost),
                        );
                        let known = found.entry(value).or_insert(recipe);
                        *known = if recipe.cost < known.cost { recipe } else { *known };
                    }
                }
            }
        }
    }
    found
}

/// (a+b)^e ± (a−b)^e for unlike square roots. The terms of the power with an odd number of b's are
/// like each other, and so are the rest; one kind cancels and the other is doubled.
fn conjugate_sums(domain: &Domain, a: Value, b: Value, e: u64) -> Option<[(BinaryOp, Value); 2]> {
    let apply = |op, left, right| {
        domain.arithmetic(op, left, right, u8::MAX).filter(|value: &Value| !value.is_giant())
    };
    let (mut even, mut odd) = (a, b);
    for _ in 1..e {
        let sum = |first, second| apply(Add, apply(Mul, first, a)?, apply(Mul, second, b)?);
        (even, odd) = (sum(even, odd)?, sum(odd, even)?);
    }
    Some([(Add, apply(Add, even, even)?), (Sub, apply(Add, odd, odd)?)])
}
