//! A target and the digit to make it from.

use std::fmt;

/// The number that an answer must equal: an integer or a fraction, of either sign.
pub type Target = num_rational::BigRational;

/// A digit from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The lowest digit.
    pub const ONE: Digit = Digit(1);
    /// The highest digit.
    pub const NINE: Digit = Digit(9);
    /// The digit of four fours.
    pub const FOUR: Digit = Digit(4);

    /// The digit, if `value` is from 1 to 9.
    pub fn new(value: u8) -> Option<Self> {
        (1..=9).contains(&value).then_some(Self(value))
    }

    /// All nine digits, in order.
    pub fn all() -> impl Iterator<Item = Digit> + Clone {
        (1..=9).map(Self)
    }

    /// The digit's value.
    pub fn get(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One puzzle, displayed as players write it: `1024#8`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Puzzle {
    /// The number to make.
    pub target: Target,
    /// The digit to make it from.
    pub digit: Digit,
}

impl Puzzle {
    /// The puzzle for an integer target, if `digit` is from 1 to 9.
    pub fn new(target: i64, digit: u8) -> Option<Self> {
        Some(Self { target: Target::from_integer(target.into()), digit: Digit::new(digit)? })
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.target, self.digit)
    }
}
