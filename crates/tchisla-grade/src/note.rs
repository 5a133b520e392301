//! What a candidate can learn from a verdict. Whoever shows a note words it.

use std::cmp::Ordering;

use tchisla_exact::{Limit, Undefined};
use tchisla_expr::{Digit, Expr, Feature};

use crate::Ending;

/// One remark on an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// The sheet makes the answer unreadable.
    Flaw(tchisla_sheet::Cause),
    /// Something had to be assumed to read the sheet.
    Assumed(tchisla_sheet::Note),
    /// The answer is not an expression.
    Unparsed(tchisla_parse::ErrorKind),
    /// A zero that changes nothing, as in `0.4`, was not counted.
    IdleZero,
    /// Of several readings, this one was judged.
    ReadAs(Expr),
    /// The rules forbid this.
    Forbidden(Feature),
    /// Another digit is used.
    ForeignDigit {
        /// The digit written.
        found: char,
        /// The puzzle's digit, if it has one.
        wanted: Option<Digit>,
    },
    /// The rules require another number of digits.
    WrongCount {
        /// How many are written.
        used: usize,
        /// How many must be.
        required: usize,
    },
    /// Why it has no value.
    Undefined(Undefined),
    /// Why it was left undecided.
    Undecided(Limit),
    /// The value is not the target.
    Off {
        /// The value: exact, estimated or both.
        value: String,
        /// How it compares with the target.
        side: Ordering,
        /// The distance, if that is short to write.
        gap: Option<String>,
    },
    /// In floating point, this wrong answer passes for the target.
    NearMiss,
    /// It would be right with `!!` as a double factorial, which the rules forbid.
    RightAsDoubleFactorial,
    /// It would be right with `!!` as two factorials.
    RightAsTwoFactorials,
    /// It would be right if `²` cost no digit.
    RightWithFreeSquare,
    /// It would be right with an overbar.
    LostOverbar {
        /// The answer with it.
        mended: Expr,
        /// Whether the rules allow repeating decimals.
        is_allowed: bool,
    },
    /// The best answer takes this many digits.
    BestTakes(usize),
    /// An answer with this many digits exists, and perhaps a shorter one.
    ShorterExists(usize),
    /// It may be the best; none has fewer digits than this.
    MayBeBest(usize),
    /// It has fewer digits than the best known, which has this many.
    BeatsBest(usize),
    /// The key does not ask this puzzle, so it scores nothing.
    NotAsked,
    /// The program gave no answer, and ended thus.
    NoAnswer(Ending),
    /// The program gave this answer, but did not end well.
    AnsweredThen(Ending),
}

impl Note {
    pub(crate) fn is_about_best(&self) -> bool {
        matches!(self, Self::BestTakes(_) | Self::ShorterExists(_) | Self::MayBeBest(_))
    }
}
