//! What an answer may use, and how many digits.

mod text;
mod words;

use std::fmt;

use enumset::{EnumSet, EnumSetType};
pub use text::RulesError;

use crate::Digit;

/// Something that rules allow or forbid.
#[derive(EnumSetType, Debug, PartialOrd, Ord, Hash)]
#[enumset(no_ops)]
pub enum Feature {
    /// Runs of the digit: `44`.
    Concat,
    /// `a+b`.
    Add,
    /// `a-b`.
    Sub,
    /// `a*b`.
    Mul,
    /// `a/b`.
    Div,
    /// `a^b`.
    Pow,
    /// `-a`.
    Neg,
    /// `√a`.
    Sqrt,
    /// `a!`.
    Factorial,
    /// The decimal point: `.4`, `4.4`.
    Decimal,
    /// Repeating decimals: `.4_` is 4/9.
    Repeating,
    /// `root(n,a)`.
    Root,
    /// `Γ(a)`.
    Gamma,
    /// `a%`.
    Percent,
    /// `a²`, whose 2 is not a digit of the answer.
    Square,
    /// `a!!` as a·(a−2)·(a−4)···.
    DoubleFactorial,
}

impl Feature {
    /// Every feature, plainest first.
    pub const ALL: [Feature; 16] = {
        use Feature::*;
        [
            Concat,
            Add,
            Sub,
            Mul,
            Div,
            Pow,
            Neg,
            Sqrt,
            Factorial,
            Decimal,
            Repeating,
            Root,
            Gamma,
            Percent,
            Square,
            DoubleFactorial,
        ]
    };

    /// The word for it in `--allow` and `--forbid`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Concat => "concat",
            Self::Add => "add",
            Self::Sub => "sub",
            Self::Mul => "mul",
            Self::Div => "div",
            Self::Pow => "pow",
            Self::Neg => "neg",
            Self::Sqrt => "sqrt",
            Self::Factorial => "factorial",
            Self::Decimal => "decimal",
            Self::Repeating => "repeating",
            Self::Root => "root",
            Self::Gamma => "gamma",
            Self::Percent => "percent",
            Self::Square => "square",
            Self::DoubleFactorial => "double-factorial",
        }
    }

    /// The feature with this [`word`](Self::word), in any letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|feature| feature.word().eq_ignore_ascii_case(word))
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// A named rule set to start from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Preset {
    /// Fewest digits, with runs of the digit, `+ - * / ^`, negation, `√` and `!`.
    #[default]
    Tchisla,
    /// Exactly four digits, with decimals and repeating decimals as well.
    FourFours,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Preset; 2] = [Self::Tchisla, Self::FourFours];

    /// The word for it in `--rules`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Tchisla => "tchisla",
            Self::FourFours => "four-fours",
        }
    }
}

/// The rules of a game. The default is [`Preset::Tchisla`].
///
/// Their text form, which keys store, is the preset and then what differs from it.
///
/// ```
/// use tchisla_expr::{Feature, Preset, Rules};
///
/// let rules = Rules::new(Preset::FourFours).exactly(5).allow(Feature::Gamma).forbid(Feature::Neg);
/// assert_eq!(rules.to_string(), "four-fours count 5 allow gamma forbid neg");
/// assert_eq!(rules.to_string().parse(), Ok(rules));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    preset: Preset,
    features: EnumSet<Feature>,
    count: Option<u8>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Preset::default())
    }
}

impl Rules {
    /// The rules of a preset.
    pub fn new(preset: Preset) -> Self {
        let (last, count) = match preset {
            Preset::Tchisla => (Feature::Factorial, None),
            Preset::FourFours => (Feature::Repeating, Some(4)),
        };
        let features = Feature::ALL.into_iter().filter(|&feature| feature <= last).collect();
        Self { preset, features, count }
    }

    /// These rules with a feature added.
    #[must_use]
    pub fn allow(mut self, feature: Feature) -> Self {
        self.features.insert(feature);
        self
    }

    /// These rules with a feature removed.
    #[must_use]
    pub fn forbid(mut self, feature: Feature) -> Self {
        self.features.remove(feature);
        self
    }

    /// These rules with an exact number of digits.
    #[must_use]
    pub fn exactly(mut self, count: u8) -> Self {
        self.count = Some(count);
        self
    }

    /// Whether an answer may use the feature.
    #[inline]
    pub fn allows(&self, feature: Feature) -> bool {
        self.features.contains(feature)
    }

    /// The preset that these rules started from.
    pub fn preset(&self) -> Preset {
        self.preset
    }

    /// Whether both accept the same answers, whichever preset each started from.
    pub fn agree_with(&self, other: &Self) -> bool {
        (self.features, self.count) == (other.features, other.count)
    }

    /// The number of digits required, or `None` where the fewest win.
    pub fn count(&self) -> Option<u8> {
        self.count
    }

    /// The features that an answer may use, plainest first.
    pub fn allowed(&self) -> impl Iterator<Item = Feature> + use<> {
        self.features.iter()
    }

    /// The digit that these rules mean where none is named, if they mean one.
    pub fn default_digit(&self) -> Option<Digit> {
        (self.preset == Preset::FourFours).then_some(Digit::FOUR)
    }

    /// The features beyond the preset's base set, allowed or not, in order of preference.
    pub fn extras(&self) -> impl Iterator<Item = Feature> + use<> {
        let first = match self.preset {
            Preset::Tchisla => Feature::Decimal,
            Preset::FourFours => Feature::Repeating,
        };
        Feature::ALL.into_iter().filter(move |&feature| feature >= first)
    }
}
