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
//!
//! For sheets, rankings and reports, see `tchisla-sheet`, `tchisla-grade` and `tchisla-report`.

pub use tchisla_grade::{Checker, Judgement, Key, Note, Verdict};
