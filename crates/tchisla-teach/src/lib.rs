//! What a teacher or a player wants besides the answer: [`steps`], [`hints`], which rule would
//! [help](advise), and a [`Quiz`] with its worksheet and key. Nothing here needs a terminal or a
//! file system, and every search runs within the limits that it is given.
//!
//! ```
//! use tchisla_core::Limits;
//! use tchisla_expr::Rules;
//! use tchisla_teach::{Draw, Hint, Questions, hints};
//!
//! let mut draw = Draw::new("1-100#7".parse()?, Rules::default());
//! (draw.questions, draw.difficulty) = (Questions::Random(5), 4..=4);
//! let quiz = draw.run(&Limits::default())?;
//! let answer = quiz.questions[0].answer.as_ref().unwrap();
//! assert_eq!(hints(answer)[0], Hint::Count(4));
//! assert!(quiz.worksheet_html().contains("<math"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod draw;
mod hints;
mod instructions;
mod key;
mod paper;
mod steps;
mod value;

pub use advice::advise;
pub use draw::{Draw, DrawError, MAX_QUESTIONS, Questions, Quiz};
pub use hints::{Hint, hints};
pub use key::KeyFormat;
pub use steps::{MAX_STEPS, Step, steps};
pub use value::ShownValue;
