//! Why a text could not be read, and where.

use crate::{MAX_ANSWER_LENGTH, MAX_RANGE, MAX_TARGET_DIGITS};

/// A range of bytes in the text that was read.
pub type Span = std::ops::Range<usize>;

/// A text that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct Error {
    /// The cause.
    pub kind: ErrorKind,
    /// The place.
    pub span: Span,
}

/// The cause of an [`Error`]. Each message says what its variant means.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ErrorKind {
    #[error("the answer is empty")]
    Empty,
    #[error("the answer is longer than the limit of {MAX_ANSWER_LENGTH} characters")]
    TooLong,
    #[error("a number is missing here")]
    MissingOperand,
    #[error("an operator is missing here")]
    MissingOperator,
    #[error("`{0}` is not understood here")]
    Unexpected(String),
    #[error("this bracket is never closed")]
    Unclosed,
    #[error("this bracket closes nothing")]
    Unopened,
    #[error("this bracket does not match the one it closes")]
    Mismatched,
    #[error("this function takes two values in brackets")]
    NeedsTwoValues,
    #[error("a comma or semicolon belongs only between the two values of `pow` or `root`")]
    StrayComma,
    #[error("expected a target such as 100, -7 or 22/7, then perhaps a digit as in 100#2")]
    NotAPuzzle,
    #[error("the digit must be from 1 to 9")]
    BadDigit,
    #[error("this target divides by zero")]
    ZeroDenominator,
    #[error("the target is longer than the limit of {MAX_TARGET_DIGITS} digits")]
    TargetTooLong,
    #[error("this range is reversed: put the smaller end first")]
    ReversedRange,
    #[error("the ends of a range must be integers")]
    FractionalRange,
    #[error("this range is past the limit of {MAX_RANGE} targets")]
    RangeTooLarge,
    #[error("expected one puzzle here, not a range")]
    NotOnePuzzle,
}

impl ErrorKind {
    pub(crate) fn at(self, span: Span) -> Error {
        Error { kind: self, span }
    }
}

/// Where pest stopped.
pub(crate) fn stopped_at<R>(error: &pest::error::Error<R>) -> usize {
    match error.location {
        pest::error::InputLocation::Pos(at) | pest::error::InputLocation::Span((at, _)) => at,
    }
}
