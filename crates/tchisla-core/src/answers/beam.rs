//! A good answer for a target of any size, with no promise that it is the shortest.
//!
//! A step writes the integer as q·a ± r, q^a ± r or q ± r with a and r stored, and goes on with q.
//! Of all the integers reached with the same number of digits, only the smallest few are followed.

use std::collections::BTreeMap;
use std::rc::Rc;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};
use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Pow, Sub};
use tchisla_expr::{Expr, Feature, Target, UnaryOp};

use super::tidy::tidy;
use crate::domain::RATIONAL;
use crate::levels::{Op, Place, Store};
use crate::number::Residue;

/// Keeps every answer within the length that the verifier reads.
const MAX_DIGITS: usize = 1200;
/// The time of one step, in nanoseconds.
const STEP: f64 = 200.0;
const MAX_OPERANDS: usize = 2000;
/// The next factorial is beyond the largest target.
const MAX_FACTORIAL: u64 = 70;

/// The steps from an integer back out to the target.
struct Trail {
    steps: [Option<(BinaryOp, Place)>; 2],
    outer: Option<Rc<Trail>>,
}

struct Reached {
    integer: BigUint,
    trail: Option<Rc<Trail>>,
}

struct Beam<'a> {
    store: &'a Store,
    width: usize,
    /// By the digits spent.
    reached: BTreeMap<usize, Vec<Reached>>,
    best: Option<(usize, Place, Option<Rc<Trail>>)>,
}

/// An answer, not yet proved, found in about `time` nanoseconds.
pub(crate) fn provisional_answer(store: &Store, target: &Target, time: f64) -> Option<Expr> {
    let domain = &store.domain;
    let mut size = integer(store, target.numer().magnitude(), time)?;
    if !target.denom().is_one() {
        let denominator = integer(store, target.denom().magnitude(), time)
            .filter(|_| domain.allows(Feature::Div))?;
        size = Expr::binary(Div, size, denominator);
    }
    if target.is_negative() && domain.is_signed() {
        let zero =
            store.find_lowest(RATIONAL, Residue::ZERO).filter(|_| domain.allows(Feature::Sub))?;
        size = Expr::binary(Sub, store.tree(zero), size);
    }
    Some(tidy(size, target.is_negative() && !domain.is_signed(), &domain.rules))
}

fn integer(store: &Store, target: &BigUint, time: f64) -> Option<Expr> {
    // An answer has about one digit for every two bits, and each digit is a round of the beam.
    let steps = (time / STEP / (4.0 + target.bits() as f64 / 2.0)) as usize;
    let operands = operands(store, steps.clamp(32, MAX_OPERANDS));
    let width = (steps / operands.len().max(1)).max(1);
    let mut beam = Beam { store, width, reached: BTreeMap::new(), best: None };
    beam.reach(0, target.clone(), || None);
    while let Some((spent, mut reached)) =
        beam.reached.pop_first().filter(|(spent, _)| spent + 2 < beam.to_beat())
    {
        narrow(&mut reached, width);
        for from in &reached {
            operands.iter().for_each(|(operand, place)| beam.step(spent, from, operand, *place));
        }
    }
    let (_, core, trail) = beam.best?;
    let steps = std::iter::successors(trail.as_deref(), |trail| trail.outer.as_deref());
    let steps = steps.flat_map(|trail| trail.steps.into_iter().flatten());
    Some(
        steps.fold(store.tree(core), |inner, (op, place)| {
            Expr::binary(op, inner, store.tree(place))
        }),
    )
}

/// The cheapest stored integers, factorials included.
fn operands(store: &Store, count: usize) -> Vec<(BigUint, Place)> {
    let places = (1..=store.depth()).flat_map(|size| store.places(size, RATIONAL));
    let integer = |place: Place| {
        let recipe = store.recipe(place);
        let factorial = || {
            (recipe.op == Op::Unary(UnaryOp::Factorial)).then_some(())?;
            let n = store.value(recipe.operands[0]).natural().filter(|&n| n <= MAX_FACTORIAL)?;
            Some((1..=n).map(BigUint::from).product())
        };
        let small = store.value(place).natural().filter(|&n| n > 0);
        Some((small.map(BigUint::from).or_else(factorial)?, place))
    };
    places.filter_map(integer).take(count).collect()
}

fn narrow(reached: &mut Vec<Reached>, width: usize) {
    reached.sort_by(|a, b| a.integer.cmp(&b.integer));
    reached.dedup_by(|a, b| a.integer == b.integer);
    reached.truncate(width);
}

impl Beam<'_> {
    fn to_beat(&self) -> usize {
        self.best.as_ref().map_or(MAX_DIGITS, |best| best.0)
    }

    fn stored(&self, integer: &BigUint) -> Option<Place> {
        let small = integer.to_u64()?;
        self.store
            .find_lowest(RATIONAL, Residue::of(small))
            .filter(|&place| self.store.value(place).natural() == Some(small))
    }

    fn finish(&mut self, digits: usize, core: Place, trail: impl Fn() -> Option<Rc<Trail>>) {
        if digits < self.to_beat() {
            self.best = Some((digits, core, trail()));
        }
    }

    fn reach(&mut self, spent: usize, integer: BigUint, trail: impl Fn() -> Option<Rc<Trail>>) {
        if let Some(core) = self.stored(&integer) {
            return self.finish(spent + usize::from(core.size()), core, trail);
        }
        let reached = self.reached.entry(spent).or_default();
        if reached.len() >= 4 * self.width {
            narrow(reached, self.width);
        }
        reached.push(Reached { integer, trail: trail() });
    }

    fn step(&mut self, spent: usize, from: &Reached, operand: &BigUint, place: Place) {
        let (domain, n) = (&self.store.domain, &from.integer);
        if operand < n && domain.allows(Feature::Add) {
            self.follow(spent, from, n - operand, [Some((Add, place)), None]);
        } else if operand > n && *operand < n * 2u8 {
            self.adjust(spent, from, BigUint::one(), (Mul, place), operand);
        }
        if operand.is_one() || operand > n {
            return;
        }
        if domain.allows(Feature::Mul) {
            let (quotient, remainder) = n.div_rem(operand);
            let below = n - remainder;
            self.adjust(spent, from, &quotient + 1u8, (Mul, place), &(&below + operand));
            self.adjust(spent, from, quotient, (Mul, place), &below);
        }
        if let Some(exponent) =
            operand.to_u32().filter(|&e| u64::from(e) < n.bits() && domain.allows(Feature::Pow))
        {
            let root = n.nth_root(exponent);
            for base in [&root + 1u8, root] {
                let power = base.pow(exponent);
                self.adjust(spent, from, base, (Pow, place), &power);
            }
        }
    }

    /// Follows a step that takes `inner` to `result`, if a stored term makes up the difference.
    fn adjust(
        &mut self,
        spent: usize,
        from: &Reached,
        inner: BigUint,
        step: (BinaryOp, Place),
        result: &BigUint,
    ) {
        let n = &from.integer;
        let (op, gap) = if result <= n { (Add, n - result) } else { (Sub, result - n) };
        if result == n {
            self.follow(spent, from, inner, [Some(step), None]);
        } else if let Some(term) =
            self.stored(&gap).filter(|_| self.store.domain.allows(op.feature()))
        {
            self.follow(spent, from, inner, [Some(step), Some((op, term))]);
        }
    }

    fn follow(
        &mut self,
        spent: usize,
        from: &Reached,
        inner: BigUint,
        steps: [Option<(BinaryOp, Place)>; 2],
    ) {
        let spent = spent
            + steps.iter().flatten().map(|(_, place)| usize::from(place.size())).sum::<usize>();
        let trail = |steps| Some(Rc::new(Trail { steps, outer: from.trail.clone() }));
        match steps {
            // 1·a is a alone.
            [Some((Mul, core)), term] if inner.is_one() => {
                self.finish(spent, core, || trail([term, None]));
            }
            _ if spent + 1 < self.to_beat() && inner < from.integer => {
                self.reach(spent, inner, || trail(steps))
            }
            _ => {}
        }
    }
}
