//! Numbers as they are written.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Pow;

use crate::{Digit, Feature};

/// A written number: `44`, `.4`, `4.4_`. It keeps every digit, because every digit counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    digits: String,
    decimals: usize,
    repeating: usize,
}

impl Literal {
    /// A number from its digits, of which the last `decimals` follow the point and the last
    /// `repeating` of those repeat for ever. `None` if that describes no number.
    pub fn new(digits: String, decimals: usize, repeating: usize) -> Option<Self> {
        let well_formed = !digits.is_empty()
            && digits.bytes().all(|byte| byte.is_ascii_digit())
            && repeating <= decimals
            && decimals <= digits.len();
        well_formed.then_some(Self { digits, decimals, repeating })
    }

    /// The whole number that is `length` copies of a digit (one, if `length` is 0).
    pub fn run(digit: Digit, length: usize) -> Self {
        let digits = digit.to_string().repeat(length.max(1));
        Self { digits, decimals: 0, repeating: 0 }
    }

    /// Every digit written, without the point.
    pub fn digits(&self) -> &str {
        &self.digits
    }

    /// The digits before the point, those after it that stand once, and those that repeat.
    pub fn parts(&self) -> [&str; 3] {
        let (once, repeating) = self.digits.split_at(self.digits.len() - self.repeating);
        let (whole, fixed) = once.split_at(self.digits.len() - self.decimals);
        [whole, fixed, repeating]
    }

    /// The number without the zeros that change nothing, if it has any: `.4` for `0.40`.
    pub fn without_idle_zeros(&self) -> Option<Self> {
        if !self.digits.contains('0') {
            return None;
        }
        let [whole, fixed, repeating] = self.parts();
        let fixed = if repeating.is_empty() { fixed.trim_end_matches('0') } else { fixed };
        let digits = [whole.trim_start_matches('0'), fixed, repeating].concat();
        let digits = if digits.is_empty() { "0".into() } else { digits };
        Self::new(digits, fixed.len() + repeating.len(), repeating.len()).filter(|new| new != self)
    }

    /// The value, if it is a whole number that fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.digits.parse().ok().filter(|_| self.decimals == 0)
    }

    /// The exact value.
    pub fn value(&self) -> BigRational {
        let number = |digits: &str| digits.parse::<BigInt>().unwrap_or_default();
        let ten_to = |exponent: usize| BigInt::from(10).pow(exponent);
        let all = number(&self.digits);
        if self.repeating == 0 {
            return BigRational::new(all, ten_to(self.decimals));
        }
        let once = number(&self.digits[..self.digits.len() - self.repeating]);
        let scale = ten_to(self.decimals) - ten_to(self.decimals - self.repeating);
        BigRational::new(all - once, scale)
    }

    /// What the rules must allow for this number to be written.
    pub fn features(&self) -> impl Iterator<Item = Feature> + use<> {
        let has_run = self.decimals > 1 || self.digits.len() - self.decimals > 1;
        let point = match (self.repeating, self.decimals) {
            (0, 0) => None,
            (0, _) => Some(Feature::Decimal),
            _ => Some(Feature::Repeating),
        };
        has_run.then_some(Feature::Concat).into_iter().chain(point)
    }
}
