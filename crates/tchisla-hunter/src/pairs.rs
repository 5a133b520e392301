//! Sums, differences, products and quotients of two levels.

use std::collections::BTreeMap;
use std::convert::identity;

use tchisla_expr::{BinaryOp, Feature, Rules};

use crate::Shape;
use crate::beam::Beam;
use crate::number::{Kind, Number, could_be_whole};
use crate::origin::{Step, Value};
use crate::residue::Residue;

/// A value is huge, or tiny, if its logarithm is further than this from zero.
const HUGE: f64 = 25.0;
/// Each huge value meets this many of its size on each side, however odd they are.
const NEIGHBOURS: usize = 12;
/// Asking only whether two values make a target is so cheap that this many times more pairs do.
const SWEEP: usize = 4;

/// A finished level, with what pairing it needs.
pub(crate) struct Operands {
    all: Vec<Operand>,
    /// The huge and tiny ones, by magnitude.
    huge: Vec<Operand>,
    /// Those of them that are bare factorials or their roots, which the rest would crowd out.
    factorials: Vec<Operand>,
    /// Those with a huge numerator or denominator, for each kind, least odd first.
    tall: BTreeMap<Kind, Vec<Operand>>,
}

#[derive(Clone, Copy)]
struct Operand {
    number: Number,
    inverse: Residue,
    route_oddness: f32,
    index: u32,
    level: u8,
}

impl Operand {
    /// Orders by kind, and then by distance from 1. The bits of a positive float keep its order.
    fn magnitude(&self) -> (Kind, u64) {
        (self.number.kind, self.number.log.abs().to_bits())
    }
}

impl Operands {
    pub(crate) fn new(level: usize, values: &[Value]) -> Self {
        let residues: Vec<_> = values.iter().map(|value| value.number.residue).collect();
        let operand = |((value, inverse), index): ((&Value, _), _)| Operand {
            number: value.number,
            inverse,
            route_oddness: value.route_oddness,
            index,
            level: level as u8,
        };
        let all: Vec<_> =
            values.iter().zip(Residue::inverses(&residues)).zip(0..).map(operand).collect();
        let mut huge: Vec<_> = all.iter().filter(|a| a.number.log.abs() > HUGE).copied().collect();
        huge.sort_unstable_by_key(Operand::magnitude);
        let is_factorial = |a: &&Operand| values[a.index as usize].origin.has_factorial_in_row();
        let factorials = huge.iter().filter(is_factorial).copied().collect();
        let mut tall = BTreeMap::<_, Vec<_>>::new();
        for a in all.iter().filter(|a| f64::from(a.number.height()) > HUGE) {
            tall.entry(a.number.kind).or_default().push(*a);
        }
        Self { all, huge, factorials, tall }
    }
}

/// The operations that the rules leave.
pub(crate) struct Arithmetic {
    /// With negation a value's sign is free, so only positive ones are kept, and each of `+` and
    /// `-` can stand for the other.
    signs_are_free: bool,
    add: bool,
    sub: bool,
    mul: bool,
    div: bool,
}

impl Arithmetic {
    pub(crate) fn new(rules: &Rules) -> Self {
        let [signs_are_free, add, sub, mul, div] =
            [Feature::Neg, Feature::Add, Feature::Sub, Feature::Mul, Feature::Div]
                .map(|feature| rules.allows(feature));
        let either = signs_are_free && (add || sub);
        Self { signs_are_free, add: add || either, sub: sub || either, mul, div }
    }

    /// Offers what two levels make. They may be one and the same.
    pub(crate) fn pair(&self, lower: &Operands, upper: &Operands, beam: &mut Beam) {
        let Shape { pairs, largest_target, .. } = *beam.shape;
        for_ranked_pairs(&lower.all, &upper.all, pairs, |a, b| self.combine(a, b, beam, identity));
        for (kind, lower) in lower.tall.iter().filter(|(kind, _)| !kind.mixed) {
            let upper = upper.tall.get(kind).map_or(&[][..], Vec::as_slice);
            for_ranked_pairs(lower, upper, pairs * SWEEP / usize::from(kind.degree), |a, b| {
                let (x, y) = (a.number.residue, b.number.residue);
                if [x * y, x * b.inverse, y * a.inverse].iter().any(|z| z.size() <= largest_target)
                {
                    self.combine(a, b, beam, identity);
                }
            });
        }
        // Huge values are of use where they cancel, which their estimates do not foresee.
        self.pair_neighbours(&lower.huge, &upper.huge, beam);
        self.pair_neighbours(&lower.factorials, &upper.factorials, beam);
    }

    fn pair_neighbours(&self, lower: &[Operand], upper: &[Operand], beam: &mut Beam) {
        for a in lower {
            let place = upper.partition_point(|b| b.magnitude() < a.magnitude());
            for b in upper.iter().skip(place.saturating_sub(NEIGHBOURS)).take(2 * NEIGHBOURS) {
                self.combine(a, b, beam, Number::simplified);
            }
        }
    }

    fn combine(&self, a: &Operand, b: &Operand, beam: &mut Beam, tidy: impl Fn(Number) -> Number) {
        let (x, y) = (&a.number, &b.number);
        let kind = x.kind.join(y.kind);
        let has_room = beam.has_room_for_kind(kind);
        // Roots can cancel to a whole number only if both sides have them.
        if !has_room && x.kind != y.kind && !kind.mixed {
            return;
        }
        let offer = |beam: &mut Beam, number, op, left: &Operand, right: &Operand| {
            let (left_level, left, right) = (left.level, left.index, right.index);
            let step = Step::Binary { op, left_level, left, right, negated: false, roots: 0 };
            beam.offer(tidy(number), step.into(), a.route_oddness.max(b.route_oddness));
        };
        if self.mul && (has_room || could_be_whole(x.residue * y.residue)) {
            offer(beam, x.times(y), BinaryOp::Mul, a, b);
        }
        for (above, below) in [(a, b), (b, a)] {
            let is_wanted = has_room || could_be_whole(above.number.residue * below.inverse);
            if self.div && is_wanted && !below.number.is_zero() {
                let quotient = above.number.times(&below.number.reciprocal(below.inverse));
                offer(beam, quotient, BinaryOp::Div, above, below);
            }
        }

        let is_like = kind == Kind::RATIONAL || has_room && x.is_like(y);
        let kind = Kind { mixed: kind.mixed || !is_like, ..kind };
        let has_room = has_room && beam.has_room_for_kind(kind);
        if self.add
            && (has_room || could_be_whole(x.residue + y.residue))
            && let Some(sum) = x.plus(y, kind)
        {
            offer(beam, sum, BinaryOp::Add, a, b);
        }
        if self.sub
            && (has_room || could_be_whole(x.residue + -y.residue))
            && let Some(difference) = x.plus(&y.negated_if(true), kind)
        {
            for (number, left, right) in [(difference, a, b), (difference.negated_if(true), b, a)] {
                if !(number.negative && self.signs_are_free) {
                    offer(beam, number, BinaryOp::Sub, left, right);
                }
            }
        }
    }
}

/// Visits the pairs whose ranks multiply to no more than `most`.
fn for_ranked_pairs(
    lower: &[Operand],
    upper: &[Operand],
    most: usize,
    mut visit: impl FnMut(&Operand, &Operand),
) {
    for (rank, a) in lower.iter().enumerate() {
        let first = if std::ptr::eq(lower, upper) { rank } else { 0 };
        upper.iter().take(most / (rank + 1)).skip(first).for_each(|b| visit(a, b));
    }
}
