//! The hunts that `solved` rests on.

use tchisla_expr::{Feature, Preset, Rules};

use crate::Shape;

/// One hunt of the [`survey`], for all nine digits.
#[derive(Clone, Debug)]
pub struct Plan {
    /// A name such as `forbid-div`.
    pub name: String,
    /// The rules to hunt under.
    pub rules: Rules,
    /// The bounds of the hunt.
    pub shape: Shape,
}

/// A hunt for each single rule word, for `--forbid mul,div` and for four fours, and three long ones
/// of different shapes under the default rules.
pub fn survey() -> Vec<Plan> {
    let (default, long) = (Rules::default(), Shape::default());
    let short = Shape { integers: 3_000, fractions: 700, width: 150_000, pairs: 1_000_000, ..long };
    let exact = Shape { integers: 5_000, fractions: 5_000, ..long };
    // Deeper roots and unlike radicals, at the expense of huge values.
    let rooted = Shape { roots: 9, root_cost: 0.45, size_cost: 12.0, mixed_cost: 1.5, ..long };
    // Huge values, at the expense of deep roots.
    let huge = Shape { roots: 4, root_cost: 1.0, size_cost: 3.0, mixed_cost: 6.0, ..long };
    let plan = |name: &str, rules, shape| Plan { name: name.to_owned(), rules, shape };
    let single_words = Feature::ALL.map(|feature| match default.allows(feature) {
        true => plan(&format!("forbid-{feature}"), default.forbid(feature), short),
        false => plan(&format!("allow-{feature}"), default.allow(feature), short),
    });
    let others = [
        plan("forbid-mul-div", default.forbid(Feature::Mul).forbid(Feature::Div), short),
        plan("four-fours", Rules::new(Preset::FourFours), exact),
        plan("default", default, long),
        plan("default-2", default, rooted),
        plan("default-3", default, huge),
    ];
    single_words.into_iter().chain(others).collect()
}
