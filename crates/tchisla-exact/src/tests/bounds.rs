//! Each rounded operation errs to its own side, and by little.

use fastrand::Rng;
use num_bigint::BigInt;

use super::{Float, float, magnitude};
use crate::bound::{Bound, Rounding};
use crate::interval::{Arithmetic, Interval};
use crate::work::Work;

/// Far more than any bound below has, so that the oracle's own rounding does not show.
const FINE: usize = 1200;

fn exact(bound: &Bound) -> Float {
    let Bound::Finite { mantissa, exponent } = bound else { panic!("no bound") };
    float(mantissa, *exponent, FINE)
}

/// A positive number below 2^`largest`; some are powers of two, or just to either side of one.
fn positive(rng: &mut Rng, largest: i64) -> Bound {
    let power = 1u128 << rng.u32(1..127);
    let mantissa = [power, power - 1, power + 1, rng.u128(1..), rng.u128(1..100)][rng.usize(..5)];
    let size = if rng.bool() { rng.i64(0..=1) } else { rng.i64(-largest..=largest) };
    Bound::exact(mantissa, size - i64::from(mantissa.ilog2()) - 1)
}

fn signed(rng: &mut Rng, largest: i64) -> Bound {
    if rng.bool() { positive(rng, largest) } else { positive(rng, largest).negated() }
}

/// Checks a function of one random argument at several precisions. The ends may lie apart by a few
/// last places of the result, or of `scale` if that is larger.
fn check(
    argument: impl Fn(&mut Rng) -> Bound,
    ours: impl Fn(Rounding, &Bound) -> Bound,
    theirs: impl Fn(&Float) -> Float,
    scale: &Float,
) {
    let mut rng = Rng::with_seed(7);
    for precision in [8, 64, 256].into_iter().cycle().take(240) {
        let x = argument(&mut rng);
        let [low, high] = [false, true].map(|up| exact(&ours(Rounding { precision, up }, &x)));
        let truth = theirs(&exact(&x));
        assert!(low <= truth && truth <= high, "{x:?} at {precision} bits");
        let allowed = magnitude(&truth).max(magnitude(scale)) - precision as isize + 7;
        assert!(
            low == high || magnitude(&(high - low)) <= allowed,
            "{x:?} at {precision} bits is loose"
        );
    }
}

#[test]
fn exp_is_enclosed() {
    check(|rng| signed(rng, 12), Rounding::exp, Float::exp, &Float::ZERO);
}

#[test]
fn ln_is_enclosed() {
    check(|rng| positive(rng, 100_000), Rounding::ln, Float::ln, &Float::ONE);
}

#[test]
fn reciprocals_roots_and_powers_are_enclosed() {
    let argument = |rng: &mut Rng| positive(rng, 300);
    check(argument, Rounding::recip, |x| Float::ONE / x, &Float::ZERO);
    check(argument, |r, x| r.root(x, 2), Float::sqrt, &Float::ZERO);
    check(argument, |r, x| r.root(x, 7), |x| x.nth_root(7), &Float::ZERO);
    check(argument, |r, x| r.pow(x, 5), |x| x.powi(5.into()), &Float::ZERO);
}

#[test]
fn a_sum_is_enclosed_however_small_one_term() {
    let one = Bound::exact(1, 0);
    check(|rng| signed(rng, 400), |r, x| r.add(x, &one), |x| x + Float::ONE, &Float::ZERO);
}

#[test]
fn past_the_range_a_bound_still_errs_to_its_side() {
    let [down, up] = [false, true].map(|up| Rounding { precision: 64, up });
    let huge = Bound::exact(1, 100);
    assert!(down.exp(&huge).is_finite() && down.exp(&huge).magnitude() > 1 << 30);
    assert!(!up.exp(&huge).is_finite());
    assert!(down.exp(&huge.negated()).sign().is_eq() && up.exp(&huge.negated()).sign().is_gt());
    assert!(matches!(down.ln(&Bound::exact(0, 0)), Bound::Infinite { negative: true }));
}

fn holds(interval: &Interval, x: &Float) -> bool {
    exact(&interval.low) <= *x && *x <= exact(&interval.high)
}

#[test]
fn a_product_of_intervals_holds_every_corner() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| {
            let mut ends = [signed(&mut rng, 20), signed(&mut rng, 20)];
            ends.sort_by_key(exact);
            let [low, high] = ends;
            Interval { low, high }
        });
        let product = Arithmetic { precision: 16, work: &mut Work::default() }.mul(&a, &b).unwrap();
        for (x, y) in [(&a.low, &b.low), (&a.low, &b.high), (&a.high, &b.low), (&a.high, &b.high)] {
            assert!(holds(&product, &(exact(x) * exact(y))), "{a:?} times {b:?}");
        }
    }
}

#[test]
fn factorials_and_their_logarithms_are_enclosed() {
    for n in [1u64, 2, 3, 20, 21, 500, 5040] {
        let truth = float(&(1..=n).map(BigInt::from).product(), 0, FINE);
        let mut math = Arithmetic { precision: 64, work: &mut Work::default() };
        assert!(holds(&math.factorial(n).unwrap(), &truth), "{n}!");
        let argument = math.integer(&n.into()).unwrap();
        assert!(holds(&math.ln_factorial(&argument).unwrap(), &truth.ln()), "ln {n}!");
    }
}
