//! Finds the best answer to a single-digit puzzle, and proves it right before giving it out.
//!
//! ```
//! use tchisla_core::{Solver, Status};
//! use tchisla_expr::{Puzzle, Rules};
//!
//! let outcome = Solver::new(Rules::default()).solve(&Puzzle::new(1024, 8).unwrap());
//! assert_eq!(outcome.status(), Status::Solved);
//! assert_eq!(outcome.count(), Some(3));
//! assert_eq!(outcome.answer.unwrap().to_string(), "√((√8+√8)^8)");
//! ```

mod answers;
mod batch;
mod domain;
mod levels;
mod limits;
mod number;
mod outcome;
mod parallel;
mod round;
mod schedule;
mod search;
mod solver;
mod stock;

pub use limits::{Limits, Stop};
pub use outcome::{Listing, Outcome, Progress, Status};
pub use solver::Solver;
