//! The order in which rule sets and counts are tried. The first answer found is the best.

use tchisla_expr::{Feature, Rules, Target};

use crate::domain::{Ration, Tier, Value};

/// The most digits that the complete search tries.
pub(crate) const MAX_COUNT: u8 = 120;
/// See [`covered_count_for`].
const COVERED_HEIGHT: u64 = 1 << 32;
/// See [`is_worth_trying`].
const LOW_HEIGHT: u64 = 10_000;
/// Above this exact count, a shorter answer is sought first and padded.
const DIRECT_COUNT: u8 = 8;

/// One tier, by its index in [`tiers`], at one count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Attempt {
    pub(crate) tier: usize,
    pub(crate) count: u8,
}

/// The rules without the decimal point and what comes after it, then with one more at a time. A few
/// percent signs are tried before many.
pub(crate) fn tiers(rules: Rules) -> Vec<Tier> {
    let extras = Feature::ALL.into_iter().filter(|&feature| feature >= Feature::Decimal);
    let mut tier = Tier::widest(extras.clone().fold(rules, Rules::forbid));
    let mut tiers = vec![tier];
    for extra in extras.filter(|&extra| rules.allows(extra)) {
        tier = Tier::widest(tier.rules.allow(extra));
        if tier.has_many_percents() {
            tiers.push(Tier { ration: Ration::FewPercents, ..tier });
        }
        tiers.push(tier);
    }
    tiers
}

/// The count up to which the domain holds all that is known to matter, if the fewest digits win and
/// there is such a count.
pub(crate) fn covered_count(rules: Rules) -> Option<u8> {
    let has_factorial = rules.allows(Feature::Factorial) || rules.allows(Feature::Gamma);
    match rules.count() {
        Some(_) => None,
        None if Tier::widest(rules).ration == Ration::Strict => Some(0),
        // Any number of percent signs may stand on a power of any size, and another power may take
        // them all away: (5^−120)%%%%%%%%%%^−5% is 156250.
        None if rules.allows(Feature::Percent) => Some(2),
        // Huge double factorials cancel against huge factorials from three digits on, as (2n)!!/n!
        // is 2^n, and the domain knows nothing of that.
        None if has_factorial && rules.allows(Feature::DoubleFactorial) => Some(2),
        // Squares make numbers of any size and any primes, whose differences may be small:
        // 65537²² − (2^32 − 1)² takes six 1s.
        None => rules.allows(Feature::Square).then_some(5),
    }
}

/// Likewise for a target. The domain's bounds suit one whose square is a fraction, and by which an
/// anchor can be multiplied. A higher one may need more from five digits on, as 1/29654190719 is
/// (4*4)!/(4!!-(4*4)!).
pub(crate) fn covered_count_for(target: &Target) -> Option<u8> {
    let height = Value::from_target(target)?.coefficient.height();
    (height >= COVERED_HEIGHT).then_some(4)
}

/// Where the fewest digits win, a lower count beats a plainer tier. Under an exact count only the
/// tier matters.
pub(crate) fn attempts(rules: Rules, tiers: usize) -> Vec<Attempt> {
    let Some(exact) = rules.count() else {
        return (1..=MAX_COUNT)
            .flat_map(|count| (0..tiers).map(move |tier| Attempt { tier, count }))
            .collect();
    };
    let padded = (1..exact.saturating_sub(1)).filter(|_| exact > DIRECT_COUNT);
    let counts = padded.chain([exact]).filter(|count| (1..=MAX_COUNT).contains(count));
    (0..tiers).flat_map(|tier| counts.clone().map(move |count| Attempt { tier, count })).collect()
}

/// For a low target, many percent signs are tried only as far as an answer can be called `solved`.
/// Beyond that they take ten times as long, prove nothing, and hardly ever save a digit.
pub(crate) fn is_worth_trying(tier: Tier, count: u8, target: &Target) -> bool {
    !tier.has_many_percents()
        || covered_count(tier.rules).is_none_or(|covered| count <= covered + 1)
        || Value::from_target(target).is_none_or(|it| it.coefficient.height() > LOW_HEIGHT)
}
