//! The rule flags, defined once for both programs.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tchisla_expr::{Feature, Preset, Rules};

use crate::Failure;

/// `--rules`, `--count`, `--allow` and `--forbid`.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The rules to start from [default: tchisla]
    #[arg(long, value_enum, ignore_case = true)]
    rules: Option<PresetName>,
    /// Use exactly this many digits
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    count: Option<u8>,
    /// Allow these too, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = feature_parser())]
    allow: Vec<Feature>,
    /// Forbid these, separated by commas; the words are those of --allow
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = feature_parser(), hide_possible_values = true)]
    forbid: Vec<Feature>,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum PresetName {
    /// Fewest digits, with runs such as 22, + - * / ^, negation, √ and !
    Tchisla,
    /// Exactly four digits; also .4 and the repeating .4_
    FourFours,
}

/// Reads a rule word, and lists them all in the help.
pub fn feature_parser() -> impl TypedValueParser<Value = Feature> {
    PossibleValuesParser::new(Feature::ALL.map(Feature::word))
        .try_map(|word| Feature::named(&word).ok_or("unknown"))
}

impl RuleFlags {
    /// The rules that the flags describe.
    pub fn rules(&self) -> Result<Rules, Failure> {
        self.change(Rules::new(self.preset().unwrap_or_default()))
    }

    /// The rules that a key records, unless the flags contradict them. Flags may repeat them, in
    /// whole or in part.
    pub fn over(&self, recorded: Rules) -> Result<Rules, Failure> {
        let repeats_part = self.preset().is_none_or(|preset| preset == recorded.preset())
            && self.change(recorded)? == recorded;
        if repeats_part || self.rules()?.agree_with(&recorded) {
            return Ok(recorded);
        }
        Err(Failure::new(format!(
            "the rule flags contradict the key, whose rules are `{recorded}`; leave them out"
        )))
    }

    fn preset(&self) -> Option<Preset> {
        self.rules.map(|name| match name {
            PresetName::Tchisla => Preset::Tchisla,
            PresetName::FourFours => Preset::FourFours,
        })
    }

    fn change(&self, rules: Rules) -> Result<Rules, Failure> {
        if let Some(both) = self.allow.iter().find(|feature| self.forbid.contains(feature)) {
            return Err(Failure::new(format!("`{both}` is in both --allow and --forbid")));
        }
        let rules = self.count.map_or(rules, |count| rules.exactly(count));
        let rules = self.allow.iter().copied().fold(rules, Rules::allow);
        Ok(self.forbid.iter().copied().fold(rules, Rules::forbid))
    }
}
