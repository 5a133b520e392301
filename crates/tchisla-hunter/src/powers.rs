//! Powers and roots, each under every number of square roots that leaves it some use.

use tchisla_expr::{BinaryOp, Feature, Rules};

use crate::beam::Beam;
use crate::number::Number;
use crate::origin::{Levels, Step, Value};

/// A power costs about as much as this many other pairs.
const COST: usize = 20;

/// Offers the powers whose base takes `base_level` digits, and whose exponent takes the rest.
pub(crate) fn raise(levels: &Levels, base_level: usize, rules: &Rules, beam: &mut Beam) {
    let (bases, exponent_level) = (&levels[base_level], levels.len() - base_level);
    let exponents = levels[exponent_level].iter().zip(0..).filter_map(|(value, index)| {
        Some((value, index, value.number.as_fraction().filter(|_| value.number.kind.degree == 1)?))
    });
    let budget = beam.shape.pairs / COST;
    for (rank, (exponent, exponent_index, (n, d))) in exponents.take(budget).enumerate() {
        for (op, numerator, denominator) in [(BinaryOp::Pow, n, d), (BinaryOp::Root, d, n)] {
            if !rules.allows(op.feature()) || !(1..=1 << beam.shape.roots).contains(&denominator) {
                continue;
            }
            for (base, base_index) in bases.iter().zip(0..).take(budget / (rank + 1)) {
                let (left_level, left, right) = match op {
                    BinaryOp::Root => (exponent_level as u8, exponent_index, base_index),
                    _ => (base_level as u8, base_index, exponent_index),
                };
                let step =
                    |negated, roots| Step::Binary { op, left_level, left, right, negated, roots };
                let power = Power { op, base, exponent, numerator, denominator };
                power.offer(rules, beam, step);
            }
        }
    }
}

struct Power<'a> {
    op: BinaryOp,
    base: &'a Value,
    exponent: &'a Value,
    /// The size of the exponent that the operation applies.
    numerator: u64,
    denominator: u64,
}

impl Power<'_> {
    fn offer(&self, rules: &Rules, beam: &mut Beam, step: impl Fn(bool, u8) -> Step) {
        let base = self.base.number;
        let is_whole_power = self.op == BinaryOp::Pow && self.denominator == 1;
        if base.negative && !is_whole_power || base.is_zero() {
            return;
        }
        let (size, negative) =
            (base.negated_if(base.negative), base.negative && self.numerator % 2 == 1);
        let route_oddness = self.base.route_oddness.max(self.exponent.route_oddness);
        let signs = if rules.allows(Feature::Neg) { &[false, true][..] } else { &[false] };
        let (mut numerator, denominator) = (self.numerator, self.denominator);
        for roots in 0.. {
            let outline = size.outline_of_power(numerator, denominator);
            for &negated in signs {
                let inverts = negated != self.exponent.number.negative;
                let outline = if inverts { outline.reciprocal(size.residue) } else { outline };
                if beam.has_room_for(&outline) || looks_like_a_target(&outline, beam) {
                    let power = size.residue.pow_fraction(numerator, denominator);
                    let residue = if inverts { power.inverse() } else { power };
                    let number = Number { residue, ..outline }.negated_if(negative);
                    beam.offer(number, step(negated, roots).into(), route_oddness);
                }
            }
            // Further roots no longer shrink the exponent, and can be taken one at a time.
            if numerator % 2 == 1 || numerator == 0 || negative || !rules.allows(Feature::Sqrt) {
                break;
            }
            numerator /= 2;
        }
    }
}

/// Whether the float alone allows a whole number in the range of targets.
pub(crate) fn looks_like_a_target(outline: &Number, beam: &Beam) -> bool {
    (0.0..44.0).contains(&outline.log) && {
        let size = outline.log.exp();
        size < beam.shape.largest_target as f64 + 0.5 && (size - size.round()).abs() < size * 1e-11
    }
}
