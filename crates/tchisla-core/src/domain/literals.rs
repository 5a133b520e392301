//! The numbers that are written as a run of the digit, with or without a point.

use tchisla_expr::{Feature, Literal};

use super::definition::Domain;
use super::value::Value;

/// A longer number does not fit a fraction.
const MAX_LENGTH: u8 = 20;

/// How a run of the digit is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    length: u8,
    decimals: u8,
    repeating: bool,
}

impl Domain {
    pub(crate) fn literal(&self, Spelling { length, decimals, repeating }: Spelling) -> Literal {
        let run = Literal::run(self.digit, length.into());
        Literal::new(run.digits().into(), decimals.into(), repeating.into()).unwrap_or(run)
    }

    /// The numbers with this many digits that the rules allow.
    pub(crate) fn literals(&self, length: u8) -> Vec<(Spelling, Value)> {
        let has_point = self.allows(Feature::Decimal) || self.allows(Feature::Repeating);
        let points = (1..=length).filter(|_| has_point).flat_map(|at| [(at, false), (at, true)]);
        let value = |(decimals, repeating)| {
            let spelling = Spelling { length, decimals, repeating };
            let literal = self.literal(spelling);
            literal.features().all(|feature| self.allows(feature)).then_some(())?;
            Some((spelling, Value::from_target(&literal.value())?))
        };
        let spellings = [(0, false)].into_iter().chain(points);
        spellings.filter(|_| length <= MAX_LENGTH).filter_map(value).collect()
    }
}
