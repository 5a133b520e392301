//! Rules in plain words, for people who have never seen a rule word.

use super::{Feature, Rules};
use crate::Digit;

impl Feature {
    /// What a pupil would call it, to follow "you may use": `square roots`.
    pub fn plain_name(self) -> &'static str {
        match self {
            Self::Concat => "digits side by side",
            Self::Add => "addition",
            Self::Sub => "subtraction",
            Self::Mul => "multiplication",
            Self::Div => "division",
            Self::Pow => "powers",
            Self::Neg => "negative signs",
            Self::Sqrt => "square roots",
            Self::Factorial => "factorials",
            Self::Decimal => "decimal points",
            Self::Repeating => "repeating decimals",
            Self::Root => "other roots",
            Self::Gamma => "the gamma function",
            Self::Percent => "percentages",
            Self::Square => "squaring",
            Self::DoubleFactorial => "double factorials",
        }
    }

    /// Its simplest use, as an answer would write it: `√4`.
    pub fn example(self, digit: Digit) -> String {
        let pattern = match self {
            Self::Concat => "dd",
            Self::Add => "d+d",
            Self::Sub => "d-d",
            Self::Mul => "d*d",
            Self::Div => "d/d",
            Self::Pow => "d^d",
            Self::Neg => "-d",
            Self::Sqrt => "√d",
            Self::Factorial => "d!",
            Self::Decimal => ".d",
            Self::Repeating => ".d_",
            Self::Root => "root(d,d)",
            Self::Gamma => "Γ(d)",
            Self::Percent => "d%",
            Self::Square => "d²",
            Self::DoubleFactorial => "d!!",
        };
        pattern.replace('d', &digit.to_string())
    }
}

impl Rules {
    /// Two sentences: how many digits, and what may be done with them.
    ///
    /// ```
    /// use tchisla_expr::{Feature, Rules};
    ///
    /// let words = Rules::default().exactly(3).forbid(Feature::Factorial).in_words();
    /// assert!(words.starts_with("Use the digit exactly 3 times. You may use digits side by side,"));
    /// assert!(words.ends_with("square roots and brackets."));
    /// ```
    pub fn in_words(&self) -> String {
        let times = match self.count {
            None => "as few times as you can".into(),
            Some(1) => "exactly once".into(),
            Some(count) => format!("exactly {count} times"),
        };
        let names: Vec<&str> = self.allowed().map(Feature::plain_name).collect();
        let and = if names.is_empty() { "" } else { " and " };
        format!("Use the digit {times}. You may use {}{and}brackets.", names.join(", "))
    }
}
