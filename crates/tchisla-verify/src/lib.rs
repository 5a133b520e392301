//! Judges answers to single-digit puzzles. A verdict on a value is a proof, and never depends on
//! the search; the search and the keys only say how many digits the best answer takes.
//!
//! ```
//! use tchisla_expr::{Puzzle, Rules};
//! use tchisla_verify::{Checker, Verdict};
//!
//! let mut checker = Checker::new(Rules::default());
//! let puzzle = Puzzle::new(100, 2).unwrap();
//! assert_eq!(checker.check(&puzzle, "((22-2)/2)^2").verdict, Verdict::Best);
//!
//! let miss = checker.check(&puzzle, "22*2*2");
//! assert_eq!((miss.verdict, miss.value.as_deref()), (Verdict::WrongValue, Some("88")));
//! ```

mod best;
mod checker;
mod judge;
mod key;
mod near_miss;
mod sheet;
mod standard;
mod verdict;

pub use checker::Checker;
pub use key::Key;
pub use sheet::{Entry, Flaw, ReadError, Source, read_sheet};
pub use verdict::{Judgement, Verdict};
