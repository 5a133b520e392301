//! Chooses a digit's radicals and anchors from its cheapest values.
//!
//! A radical gets back to a rational only by meeting its reciprocal or being raised to a power.
//! Within a product or a power the roots can always be taken last, and `Op::Power` and
//! `Op::MixedPower` do that for any radicand. What is left is sums of like radicals. Those write
//! a radicand two or three times over, which saves digits only if it is among the cheapest values.

use tchisla_expr::{Digit, Feature, Rules};

use super::Store;
use crate::domain::{DEPTH, Domain, GIANT, GIANTS, RATIONAL, Ratio, Residue, Seed, Value, WIDEST};
use crate::limits::Watch;

/// Factorials up to this one are plain integers, so their multiples need no anchor.
const PLAIN_FACTORIAL: u64 = 20;

/// The values of the first two levels that hold more than 0 and 1.
struct Cheapest {
    first: Vec<Value>,
    second: Vec<Value>,
    /// Whether 2 takes more digits than the second values do, so that x+x can beat 2·x.
    doubling_pays: bool,
}

/// The extra operators are left out here: they would multiply the classes, and a rule set that has
/// them has shorter ways.
fn cheapest(digit: Digit, rules: Rules) -> Cheapest {
    let plain =
        rules.extras().filter(|&extra| extra > Feature::Repeating).fold(rules, Rules::forbid);
    let mut scout = Store::over(Domain::new(digit, plain, &[], Vec::new()));
    let mut levels: Vec<Vec<Value>> = Vec::new();
    while levels.len() < 2 && scout.depth() < 3 && scout.grow(&Watch::never()).is_ok() {
        let places =
            [RATIONAL, GIANT].into_iter().flat_map(|class| scout.places_in(scout.depth(), class));
        let values: Vec<Value> =
            places.map(|place| scout.value(place)).filter(|value| value.is_positive()).collect();
        if values.iter().any(|value| value.ratio != Ratio::ONE) {
            levels.push(values);
        }
    }
    let [first, second] = [0, 1].map(|index| levels.get(index).cloned().unwrap_or_default());
    Cheapest { first, second, doubling_pays: scout.find_lowest(RATIONAL, Residue::of(2)).is_none() }
}

fn seeds(Cheapest { first, second, doubling_pays }: &Cheapest) -> Vec<Seed> {
    let is_integer = |value: &Value| value.natural().is_some();
    let seed = |value, depth, powers_depth| Seed { value, depth, powers_depth };
    let rational = |values: &[Value]| {
        values.iter().copied().filter(|value| value.class == RATIONAL).collect::<Vec<_>>()
    };
    let (first_rational, second_rational) = (rational(first), rational(second));
    let products = first_rational
        .iter()
        .flat_map(|a| first_rational.iter().filter_map(|b| a.ratio.mul(b.ratio)));

    let usable = first.iter().filter(|value| value.class == RATIONAL || value.factorial <= WIDEST);
    let mut seeds: Vec<Seed> = usable
        .map(
            |&value| {
                if is_integer(&value) { seed(value, DEPTH, DEPTH - 1) } else { seed(value, 1, 1) }
            },
        )
        .collect();
    seeds.extend(products.map(|ratio| seed(Value::new(ratio, RATIONAL), 1, 1)));
    seeds.extend(second_rational.iter().map(|&value| {
        seed(value, if *doubling_pays && is_integer(&value) { DEPTH - 1 } else { 1 }, 1)
    }));
    seeds
}

pub(super) fn domain(digit: Digit, rules: Rules) -> Domain {
    let cheapest = cheapest(digit, rules);
    let seeds = if rules.allows(Feature::Sqrt) { seeds(&cheapest) } else { Vec::new() };
    let naturals =
        cheapest.first.iter().chain(&cheapest.second).filter_map(|value| value.natural());
    let anchors = naturals.filter(|n| *n > PLAIN_FACTORIAL && GIANTS.contains(n));
    Domain::new(digit, rules, &seeds, anchors.map(|n| n as u16).collect())
}
