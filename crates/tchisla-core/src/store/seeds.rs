//! Chooses a digit's radicals and anchors from its cheapest values.
//!
//! A radical gets back to a rational only by meeting its reciprocal or being raised to a power.
//! Within a product or a power the roots can always be taken last, and `Op::Power` and
//! `Op::MixedPower` do that for any radicand. What is left is sums of like radicals. Those write
//! a radicand two or three times over, which saves digits only if it is among the cheapest values.

use tchisla_expr::{Digit, Feature, Rules};

use super::Store;
use crate::domain::{DEPTH, Domain, GIANT, GIANTS, RATIONAL, Ratio, Seed, Value};
use crate::limits::Watch;

fn knob(name: &str, default: u64) -> u64 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

pub(super) fn domain(digit: Digit, rules: Rules) -> Domain {
    let plain = [
        Feature::Root,
        Feature::Gamma,
        Feature::Percent,
        Feature::Square,
        Feature::DoubleFactorial,
    ]
    .into_iter()
    .fold(rules, Rules::forbid);
    let mut scout =
        Store { domain: Domain::new(digit, plain, &[], Vec::new()), levels: Vec::new() };
    let mut cheap: Vec<Vec<Value>> = Vec::new();
    while cheap.len() < 2 && scout.depth() < 3 && scout.grow(&Watch::never()).is_ok() {
        let size = scout.depth();
        let places = scout.places_in(size, RATIONAL).chain(scout.places_in(size, GIANT));
        let values: Vec<Value> = places.map(|place| scout.value(place)).collect();
        // A level that holds only 1 has nothing to take a root of.
        if values.iter().any(|value| value.ratio != Ratio::ONE) {
            cheap.push(values);
        }
    }
    cheap.resize(2, Vec::new());
    let mut seeds = Vec::new();
    if rules.allows(Feature::Sqrt) {
        for &value in &cheap[0] {
            let depth = if value.class == GIANT {
                u32::from(value.factorial <= 34)
            } else if value.ratio.den > 1 {
                knob("FD", 1) as u32
            } else {
                DEPTH
            };
            seeds.push(Seed { value, depth });
        }
        for &value in cheap[1].iter().filter(|value| value.class == RATIONAL && !value.is_zero()) {
            let mut free = value.ratio.height();
            for p in 2..130 {
                while free % (p * p) == 0 {
                    free /= p * p;
                }
            }
            if free <= knob("R2", 1000000) {
                seeds.push(Seed { value, depth: knob("D2", 1) as u32 });
            }
        }
    }
    if knob("PAIRS", 1) > 0 && rules.allows(Feature::Sqrt) {
        let pool: Vec<Value> =
            cheap[0].iter().copied().filter(|v| v.class == RATIONAL && v.is_positive()).collect();
        for a in &pool {
            for b in &pool {
                seeds.extend(a.ratio.mul(b.ratio).map(|ratio| Seed {
                    value: Value::new(ratio, RATIONAL),
                    depth: knob("PAIRS", 1) as u32,
                }));
            }
        }
    }
    let anchors = cheap[..knob("AN", 1) as usize]
        .iter()
        .flatten()
        .filter_map(|value| value.natural())
        .filter(|n| *n > 20 && GIANTS.contains(n));
    Domain::new(digit, rules, &seeds, anchors.map(|n| n as u16).collect())
}
