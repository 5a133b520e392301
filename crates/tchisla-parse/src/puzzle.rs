//! Puzzles as players write them: `1024#8`, `22/7#3`, `1-100#2-5`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};
use pest::Parser;
use pest::iterators::{Pair, Pairs};
use tchisla_expr::{Digit, Puzzle, Target};

use crate::error::stopped_at;
use crate::token::ascii_digits;
use crate::{Error, ErrorKind, Span};

/// The most digits in a target's numerator or denominator.
pub const MAX_TARGET_DIGITS: usize = 100;

/// The most targets in one range.
pub const MAX_RANGE: u64 = 100_000_000;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "puzzle.pest"]
    pub(crate) struct Grammar;
}
use grammar::{Grammar, Rule};

/// A target or a range of them, with the digits if any are named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleSet {
    first: Target,
    target_count: u64,
    digits: Option<RangeInclusive<Digit>>,
}

impl PuzzleSet {
    /// The set with these digits, unless it names its own. Without either it has all nine.
    #[must_use]
    pub fn or_digits(mut self, digits: RangeInclusive<Digit>) -> Self {
        self.digits.get_or_insert(digits);
        self
    }

    /// How many puzzles there are.
    pub fn count(&self) -> u64 {
        self.target_count * self.digit_span().1
    }

    /// The puzzle at an index, in order of target and then digit.
    pub fn get(&self, index: u64) -> Option<Puzzle> {
        let (first_digit, digits) = self.digit_span();
        let digit =
            Digit::new(first_digit + (index % digits) as u8).filter(|_| index < self.count())?;
        let target =
            Target::new_raw(self.first.numer() + index / digits, self.first.denom().clone());
        Some(Puzzle { target, digit })
    }

    /// Every puzzle, in order.
    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle> {
        (0..).map_while(|index| self.get(index))
    }

    /// `1024` or `1024#8`. Tables hold these by the million, and they need no grammar.
    fn plain(text: &str) -> Option<Self> {
        let (target, digit) = match text.split_once('#') {
            None => (text, None),
            Some((target, digit)) if digit.len() == 1 => {
                (target, Some(Digit::new(digit.parse().ok()?)?))
            }
            Some(_) => return None,
        };
        let first = Target::from_integer(target.parse::<i64>().ok()?.into());
        Some(Self { first, target_count: 1, digits: digit.map(|digit| digit..=digit) })
    }

    /// The first digit, and how many there are.
    fn digit_span(&self) -> (u8, u64) {
        let (first, last) =
            self.digits.as_ref().map_or((1, 9), |all| (all.start().get(), all.end().get()));
        (first, u64::from(last.saturating_sub(first)) + 1)
    }
}

impl FromStr for PuzzleSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(set) = Self::plain(text) {
            return Ok(set);
        }
        let pairs = Grammar::parse(Rule::puzzles, text).map_err(|error| {
            let at = stopped_at(&error);
            let after_hash = text[..at].contains(['#', '＃']);
            let kind = if after_hash { ErrorKind::BadDigit } else { ErrorKind::NotAPuzzle };
            kind.at(at..text.len())
        })?;
        let mut targets = pairs.clone().filter(|pair| pair.as_rule() == Rule::target);
        let first = targets.next().ok_or(ErrorKind::NotAPuzzle.at(0..0))?;
        let (start, first) = (span(&first).start, target(first)?);
        let target_count = match targets.next() {
            None => 1,
            Some(last) => {
                let whole = start..span(&last).end;
                range_length(&first, &target(last)?).map_err(|kind| kind.at(whole))?
            }
        };
        Ok(Self { first, target_count, digits: digit_range(pairs)? })
    }
}

/// One target, with its digit if that is named.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    /// The number to make.
    pub target: Target,
    /// The digit after `#`.
    pub digit: Option<Digit>,
}

impl FromStr for Question {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let set: PuzzleSet = text.parse()?;
        if set.target_count > 1 || set.digits.as_ref().is_some_and(|all| all.start() != all.end()) {
            return Err(ErrorKind::NotOnePuzzle.at(0..text.len()));
        }
        Ok(Self { target: set.first, digit: set.digits.map(|digits| *digits.start()) })
    }
}

/// Reads a digit, `7`, or a range of them, `2-5`.
pub fn parse_digits(text: &str) -> Result<RangeInclusive<Digit>, Error> {
    if let Some(digit) = text.parse().ok().and_then(Digit::new) {
        return Ok(digit..=digit);
    }
    let bad = || ErrorKind::BadDigit.at(0..text.len());
    digit_range(Grammar::parse(Rule::digits, text).map_err(|_| bad())?)?.ok_or_else(bad)
}

fn span(pair: &Pair<'_, Rule>) -> Span {
    pair.as_span().start()..pair.as_span().end()
}

fn target(pair: Pair<'_, Rule>) -> Result<Target, Error> {
    let whole = span(&pair);
    let (mut negative, mut numbers) = (false, Vec::new());
    for part in pair.into_inner() {
        let digits = ascii_digits(part.as_str());
        if digits.len() > MAX_TARGET_DIGITS {
            return Err(ErrorKind::TargetTooLong.at(whole));
        }
        negative |= part.as_rule() == Rule::minus;
        numbers.extend(digits.parse::<BigInt>());
    }
    let mut numbers = numbers.into_iter();
    let numerator = numbers.next().unwrap_or_default();
    let size = match numbers.next() {
        None => Target::from_integer(numerator),
        Some(denominator) if denominator.is_zero() => {
            return Err(ErrorKind::ZeroDenominator.at(whole));
        }
        Some(denominator) => Target::new(numerator, denominator),
    };
    Ok(if negative { -size } else { size })
}

fn range_length(first: &Target, last: &Target) -> Result<u64, ErrorKind> {
    if !first.is_integer() || !last.is_integer() {
        return Err(ErrorKind::FractionalRange);
    }
    if first > last {
        return Err(ErrorKind::ReversedRange);
    }
    let length = (last.numer() - first.numer() + 1u8).to_u64();
    length.filter(|&length| length <= MAX_RANGE).ok_or(ErrorKind::RangeTooLarge)
}

fn digit_range(pairs: Pairs<'_, Rule>) -> Result<Option<RangeInclusive<Digit>>, Error> {
    let read = |pair: Pair<'_, Rule>| {
        let whole_part = pair.as_str().split(['.', ',']).next().unwrap_or_default();
        let digit = ascii_digits(whole_part).parse().ok().and_then(Digit::new);
        digit.map(|digit| (digit, span(&pair))).ok_or(ErrorKind::BadDigit.at(span(&pair)))
    };
    let digits = pairs.filter(|pair| pair.as_rule() == Rule::digit).map(read);
    match &digits.collect::<Result<Vec<_>, _>>()?[..] {
        [(first, from), (last, to)] if first > last => {
            Err(ErrorKind::ReversedRange.at(from.start..to.end))
        }
        [(first, _), (last, _)] => Ok(Some(*first..=*last)),
        digits => Ok(digits.first().map(|&(only, _)| only..=only)),
    }
}
