//! Rules as one line of text. Keys store it, so every later release must read it. It has only
//! letters, digits, hyphens and spaces, which a spreadsheet and a link both leave alone.

use std::fmt;
use std::str::FromStr;

use super::{Feature, Preset, Rules};

/// Why a text does not describe rules. Each message says what its variant means.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum RulesError {
    #[error("rules begin with `tchisla` or `four-fours`")]
    NoPreset,
    #[error("`count` needs a number from 1 to 255")]
    BadCount,
    #[error("`{0}` is not a rule word, or does not follow `allow` or `forbid`")]
    Unexpected(String),
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = Self::new(self.preset);
        f.write_str(self.preset.word())?;
        if let Some(count) = self.count.filter(|_| self.count != base.count) {
            write!(f, " count {count}")?;
        }
        let changes =
            [("allow", self.features - base.features), ("forbid", base.features - self.features)];
        for (verb, features) in changes.into_iter().filter(|(_, features)| !features.is_empty()) {
            write!(f, " {verb}")?;
            features.iter().try_for_each(|feature| write!(f, " {feature}"))?;
        }
        Ok(())
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let text = text.to_lowercase();
        let mut words =
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let first = words.next();
        let preset = Preset::ALL.into_iter().find(|preset| Some(preset.word()) == first);
        let mut rules = Self::new(preset.ok_or(RulesError::NoPreset)?);
        let mut change: Option<fn(Self, Feature) -> Self> = None;
        while let Some(word) = words.next() {
            match (word, change.zip(Feature::named(word))) {
                ("allow", _) => change = Some(Self::allow),
                ("forbid", _) => change = Some(Self::forbid),
                ("count", _) => match words.next().map(str::parse) {
                    Some(Ok(count @ 1..)) => rules = rules.exactly(count),
                    _ => return Err(RulesError::BadCount),
                },
                (_, Some((change, feature))) => rules = change(rules, feature),
                (_, None) => return Err(RulesError::Unexpected(word.chars().take(40).collect())),
            }
        }
        Ok(rules)
    }
}
