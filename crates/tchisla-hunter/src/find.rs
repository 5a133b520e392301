//! A puzzle that the hunter made.

use serde::{Deserialize, Serialize};
use tchisla_expr::{Expr, Rules, Target};
use tchisla_parse::Answer;

/// A puzzle with an answer, as a row of a CSV file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Find {
    /// An integer, or a fraction such as `22/7`.
    pub target: String,
    /// The digit to make it from.
    pub digit: u8,
    /// How many digits the answer has.
    pub count: usize,
    /// The answer, in Unicode notation.
    pub answer: String,
}

impl Find {
    /// Whether the answer, read back from its text, keeps the rules and equals the target.
    pub fn is_proved(&self, rules: &Rules) -> bool {
        Answer::parse(&self.answer, rules)
            .is_ok_and(|answer| self.is_proved_by(&answer.first().expr, rules))
    }

    pub(crate) fn is_proved_by(&self, answer: &Expr, rules: &Rules) -> bool {
        let mut digits = answer.literals().flat_map(|(_, literal)| literal.digits().bytes());
        digits.all(|digit| digit - b'0' == self.digit)
            && answer.digit_count() == self.count
            && rules.count().is_none_or(|count| usize::from(count) == self.count)
            && answer.forbidden_use(rules).is_none()
            && self.value().is_some_and(|target| tchisla_exact::proves(answer, &target))
    }

    /// The target as a number.
    pub fn value(&self) -> Option<Target> {
        self.target.parse().ok()
    }
}
