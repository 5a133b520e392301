//! The rules as the page's controls and links give them, and the keypad that they call for.

use serde::{Deserialize, Serialize};
use tchisla_expr::{Digit, Feature, Preset, Rules, RulesError};
use tsify::Tsify;

use crate::Refusal;
use crate::fields::filled;
use crate::words::label;

/// The rules in the words of the command's flags.
#[derive(Clone, Debug, Deserialize, Serialize, Tsify)]
pub struct RuleChoice {
    /// `tchisla` or `four-fours`.
    pub preset: String,
    /// The exact number of digits as typed, or nothing.
    pub count: String,
    /// Rule words to add.
    pub allow: Vec<String>,
    /// Rule words to take away.
    pub forbid: Vec<String>,
}

impl Default for RuleChoice {
    fn default() -> Self {
        Self::of(Preset::default())
    }
}

impl RuleChoice {
    pub(crate) fn of(preset: Preset) -> Self {
        let preset = preset.word().into();
        Self { preset, count: String::new(), allow: Vec::new(), forbid: Vec::new() }
    }

    pub(crate) fn read(&self) -> Result<Rules, Refusal> {
        let preset = Preset::ALL.into_iter().find(|preset| preset.word() == self.preset);
        let preset = preset.ok_or(RulesError::NoPreset)?.word();
        let (allow, forbid) = (self.allow.join(" "), self.forbid.join(" "));
        let rules: Rules = format!("{preset} allow {allow} forbid {forbid}").parse()?;
        match filled(&self.count).map(str::parse) {
            None => Ok(rules),
            Some(Ok(count @ 1..)) => Ok(rules.exactly(count)),
            Some(_) => Err(Refusal::DigitCount),
        }
    }
}

/// What the page shows of the rules.
#[derive(Debug, Serialize, Tsify)]
pub struct RuleView {
    /// The preset's name, and whether it has been changed.
    pub name: String,
    /// The number of digits required.
    pub count: Option<u8>,
    /// The digit meant where none is chosen.
    pub digit: Option<u8>,
    /// One for each tick box.
    pub features: Vec<FeatureView>,
    /// The keypad's rows of operators.
    pub keys: Vec<Vec<Key>>,
}

/// A feature's tick box.
#[derive(Debug, Serialize, Tsify)]
pub struct FeatureView {
    /// Its word in a link.
    pub word: &'static str,
    /// Its label.
    pub name: String,
    /// Its simplest use.
    pub sample: String,
    /// Whether the preset allows it.
    pub standard: bool,
}

/// A key of the keypad.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Key {
    /// What a screen reader calls it.
    pub name: &'static str,
    /// What is on it, with `d` for the digit.
    pub face: &'static str,
    /// What it types.
    pub text: &'static str,
}

/// A key, and the features of which any one calls for it. Those with none are always there.
type Slot = (Key, &'static [Feature]);

const fn slot(name: &'static str, text: &'static str, features: &'static [Feature]) -> Slot {
    (Key { name, face: text, text }, features)
}

const fn with_face(face: &'static str, (key, features): Slot) -> Slot {
    (Key { face, ..key }, features)
}

const KEYPAD: [&[Slot]; 3] = [
    &[
        slot("Point", ".", &[Feature::Decimal, Feature::Repeating]),
        with_face("d\u{305}", slot("Repeat", "_", &[Feature::Repeating])),
        with_face("ⁿ√", slot("Root of a degree", "root(", &[Feature::Root])),
        slot("Comma", ",", &[Feature::Root]),
        with_face("Γ", slot("Gamma", "Γ(", &[Feature::Gamma])),
        slot("Percent", "%", &[Feature::Percent]),
        with_face("d²", slot("Squared", "²", &[Feature::Square])),
    ],
    &[
        slot("Square root", "√", &[Feature::Sqrt]),
        slot("Factorial", "!", &[Feature::Factorial, Feature::DoubleFactorial]),
        slot("Power", "^", &[Feature::Pow]),
        slot("Open bracket", "(", &[]),
        slot("Close bracket", ")", &[]),
    ],
    &[
        slot("Plus", "+", &[Feature::Add]),
        slot("Minus", "−", &[Feature::Sub, Feature::Neg]),
        slot("Times", "×", &[Feature::Mul]),
        slot("Divided by", "÷", &[Feature::Div]),
    ],
];

/// The name, the tick boxes and the keypad for some rules.
pub fn describe_rules(choice: &RuleChoice) -> Result<RuleView, Refusal> {
    let rules = choice.read()?;
    let standard = Rules::new(rules.preset());
    let preset = match rules.preset() {
        Preset::Tchisla => "Tchisla",
        Preset::FourFours => "Four fours",
    };
    let feature = |feature: Feature| FeatureView {
        word: feature.word(),
        name: label(feature),
        sample: feature.example(Digit::FOUR),
        standard: standard.allows(feature),
    };
    let is_wanted = |(_, features): &&Slot| {
        features.is_empty() || features.iter().any(|&feature| rules.allows(feature))
    };
    let row = |slots: &[Slot]| slots.iter().filter(is_wanted).map(|slot| slot.0).collect();
    Ok(RuleView {
        name: if rules == standard { preset.into() } else { format!("{preset}, changed") },
        count: rules.count(),
        digit: rules.default_digit().map(Digit::get),
        features: Feature::ALL.map(feature).into(),
        keys: KEYPAD.into_iter().map(row).filter(|row: &Vec<Key>| !row.is_empty()).collect(),
    })
}
