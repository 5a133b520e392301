//! The engine of the web page. Each function takes what the user typed or chose, and returns what
//! to show, worded for the page's own controls. None keeps any state, so a worker that is stopped
//! or fails takes nothing with it. The page's TypeScript types are derived from the types here.
//!
//! ```
//! use tchisla_page::{CheckRequest, PuzzleRequest, Tone, check};
//!
//! let puzzle = PuzzleRequest { target: "100#2".into(), ..PuzzleRequest::default() };
//! let checked = check(&CheckRequest { puzzle, answer: "22*2*2".into() })?;
//! assert_eq!((checked.tone, checked.value.as_deref()), (Tone::Wrong, Some("= 88")));
//! # Ok::<(), tchisla_page::Refusal>(())
//! ```

mod bindings;
mod board;
mod check;
mod explain;
mod fields;
mod formula;
mod grade;
mod progress;
mod quiz;
mod refusal;
mod rules;
mod solve;
mod words;

pub use board::{BoardRequest, BoardView, Standing, Tile, board};
pub use check::{CheckRequest, Checked, Fault, Tone, check, check_with_search};
pub use explain::{ExplainRequest, Explanation, Others, Step, advise, explain, other_answers};
pub use fields::{Document, PuzzleRequest, Upload, named_digit};
pub use formula::Formula;
pub use grade::{GradeRequest, Graded, grade};
pub use progress::{Attempt, MergeRequest, Merged, RecordRequest, merge_progress, record};
pub use quiz::{QuizPapers, QuizRequest, make_quiz};
pub use refusal::Refusal;
pub use rules::{FeatureView, Key, RuleChoice, RuleView, describe_rules};
pub use solve::{Solution, SolveRequest, Span, Status, Update, solve};
