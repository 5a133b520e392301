//! Judges answers to single-digit puzzles, and ranks those who gave them. A verdict on a value is a
//! proof, and never depends on the search; the search and the keys only say how many digits the
//! best answer takes.
//!
//! A [`Checker`] judges answers. A [`Grader`] feeds it whole sheets or programs' trials, tells the
//! candidates apart, and ends in a [`Gradebook`].
//!
//! ```
//! use tchisla_expr::Rules;
//! use tchisla_grade::{Checker, Grader};
//!
//! let mut grader = Grader::new(Checker::new(Rules::default()));
//! grader.read_files(&[("ada.txt", b"16#4 = 4+4+4+4"), ("ben.txt", b"16#4 = 4*4")], None);
//! let book = grader.finish();
//! let ranking: Vec<_> = book.standings.iter().map(|one| (&*one.name, one.score)).collect();
//! assert_eq!(ranking, [("ben", 1.0), ("ada", 0.5)]);
//! ```

mod best;
mod checker;
mod gradebook;
mod grader;
mod judge;
mod key;
mod near_miss;
mod note;
mod pattern;
mod roster;
mod row;
mod shortest;
mod source;
mod standard;
mod trial;
mod verdict;

pub use best::Records;
pub use checker::Checker;
pub use gradebook::{Gradebook, Standing};
pub use grader::Grader;
pub use key::{Key, KeyError, RowFault};
pub use note::Note;
pub use pattern::{Group, Pattern};
pub use row::{Origin, Row};
pub use source::{Reading, Source};
pub use trial::{Ending, Trial};
pub use verdict::{Judgement, Verdict};
