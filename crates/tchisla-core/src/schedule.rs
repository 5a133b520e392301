//! The order in which rule sets and counts are tried. The first answer found is the best.

use tchisla_expr::{Feature, Rules};

use crate::round::THOROUGH_COUNT;
use crate::search::Scope;

/// The most digits that the complete search tries.
pub(crate) const MAX_COUNT: u8 = 120;
/// Above this exact count, a shorter answer is sought first and padded.
const DIRECT_COUNT: u8 = 8;

/// One rule set, by its index in [`tiers`], at one count.
#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    pub(crate) tier: usize,
    pub(crate) count: u8,
    pub(crate) scope: Scope,
}

/// The rules without their extras, then with one more at a time, in order of preference.
pub(crate) fn tiers(rules: Rules) -> Vec<Rules> {
    let mut tier = rules.extras().fold(rules, Rules::forbid);
    let mut tiers = vec![tier];
    for extra in rules.extras().filter(|&extra| rules.allows(extra)) {
        tier = tier.allow(extra);
        tiers.push(tier);
    }
    tiers
}

/// Where the fewest digits win, a lower count beats a plainer tier. Under an exact count only the
/// tier matters. A search of everything, with the levels that it wants, is left to those puzzles
/// that a plain one does not settle.
pub(crate) fn attempts(rules: Rules, tiers: usize) -> Vec<Attempt> {
    let scopes = move |tier, count| {
        let plain = (count > THOROUGH_COUNT && rules.allows(Feature::Sqrt)).then_some(Scope::Plain);
        plain.into_iter().chain([Scope::Everything]).map(move |scope| Attempt {
            tier,
            count,
            scope,
        })
    };
    let Some(exact) = rules.count() else {
        return (1..=MAX_COUNT)
            .flat_map(|count| (0..tiers).flat_map(move |tier| scopes(tier, count)))
            .collect();
    };
    let padded = (1..exact.saturating_sub(1)).filter(|_| exact > DIRECT_COUNT);
    let counts = padded.chain([exact]).filter(|count| (1..=MAX_COUNT).contains(count));
    (0..tiers).flat_map(|tier| counts.clone().flat_map(move |count| scopes(tier, count))).collect()
}
