//! The rule flags, defined once for both programs.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tchisla_expr::{Feature, Preset, Rules};

use crate::Failure;

/// `--rules`, `--count`, `--allow` and `--forbid`.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The rules to start from
    #[arg(long, value_enum, ignore_case = true, default_value = "tchisla")]
    rules: PresetName,
    /// Use exactly this many digits
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    count: Option<u8>,
    /// Allow these too, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = feature())]
    allow: Vec<Feature>,
    /// Forbid these, separated by commas; the words are those of --allow
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = feature(), hide_possible_values = true)]
    forbid: Vec<Feature>,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum PresetName {
    /// Fewest digits, with runs such as 22, + - * / ^, negation, √ and !
    Tchisla,
    /// Exactly four digits; also .4 and the repeating .4_
    FourFours,
}

fn feature() -> impl TypedValueParser<Value = Feature> {
    let named = |word: String| {
        Feature::ALL.into_iter().find(|feature| feature.word() == word).ok_or("unknown")
    };
    PossibleValuesParser::new(Feature::ALL.map(Feature::word)).try_map(named)
}

impl RuleFlags {
    /// The rules that the flags describe.
    pub fn rules(&self) -> Result<Rules, Failure> {
        if let Some(both) = self.allow.iter().find(|feature| self.forbid.contains(feature)) {
            return Err(Failure::new(format!("`{both}` is in both --allow and --forbid")));
        }
        let rules = Rules::new(match self.rules {
            PresetName::Tchisla => Preset::Tchisla,
            PresetName::FourFours => Preset::FourFours,
        });
        let rules = self.count.map_or(rules, |count| rules.exactly(count));
        let rules = self.allow.iter().copied().fold(rules, Rules::allow);
        Ok(self.forbid.iter().copied().fold(rules, Rules::forbid))
    }
}
