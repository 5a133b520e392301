//! Turns text into puzzles and answers, in every spelling that players use.
//!
//! ```
//! use tchisla_expr::Rules;
//! use tchisla_parse::Answer;
//!
//! let answer = Answer::parse(r"$\frac{4!}{\sqrt{4}}$", &Rules::default())?;
//! assert_eq!(answer.first().expr.to_string(), "4!/√4");
//!
//! let error = Answer::parse("(4+4", &Rules::default()).unwrap_err();
//! assert_eq!((error.to_string().as_str(), error.span), ("this bracket is never closed", 0..1));
//! # Ok::<(), tchisla_parse::Error>(())
//! ```

mod answer;
mod error;
mod infix;

mod plain;
mod puzzle;
mod token;

pub use answer::{Answer, MAX_ANSWER_LENGTH, Reading};
pub use error::{Error, ErrorKind, Span};

pub use puzzle::{MAX_RANGE, MAX_TARGET_DIGITS, PuzzleSet, Question, parse_digits};
pub use token::ascii_digits;
