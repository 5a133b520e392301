//! What an answer may use, and how many digits.

use std::fmt;

use crate::Digit;

/// Something that rules allow or forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    fn bit(self) -> u16 {
        1 << self as u16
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

/// The rules of a game. The default is [`Preset::Tchisla`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    preset: Preset,
    features: u16,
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
        let features = (last.bit() << 1) - 1;
        Self { preset, features, count }
    }

    /// These rules with a feature added.
    #[must_use]
    pub fn allow(mut self, feature: Feature) -> Self {
        self.features |= feature.bit();
        self
    }

    /// These rules with a feature removed.
    #[must_use]
    pub fn forbid(mut self, feature: Feature) -> Self {
        self.features &= !feature.bit();
        self
    }

    /// These rules with an exact number of digits.
    #[must_use]
    pub fn exactly(mut self, count: u8) -> Self {
        self.count = Some(count);
        self
    }

    /// Whether an answer may use the feature.
    pub fn allows(&self, feature: Feature) -> bool {
        self.features & feature.bit() != 0
    }

    /// The number of digits required, or `None` where the fewest win.
    pub fn count(&self) -> Option<u8> {
        self.count
    }

    /// The features that an answer may use, plainest first.
    pub fn allowed(&self) -> impl Iterator<Item = Feature> {
        Feature::ALL.into_iter().filter(|&feature| self.allows(feature))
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
