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
//!
//! # Map
//!
//! Each module uses only those below it.
//!
//! | module | job |
//! |---|---|
//! | `solver` | The public face: one puzzle, many, or every answer |
//! | `batch`, `schedule` | Takes puzzles through the counts and tiers until each is settled |
//! | `stock` | The stores of all digits, and how far each grows within the memory |
//! | `round` | Tries some targets at one count, by walks or a sweep |
//! | `answers` | Proves, tidies, lists and pads answers, and finds provisional ones |
//! | `search` | Backward, from a target to stored values. `search/pruning.rs` has the rules that skip a step |
//! | `levels` | Forward: every value of up to so many digits, and a sketch of the next |
//! | `domain` | Which values and operations are searched. `domain/README.md` is its specification |
//! | `number` | Fractions, residues and products of primes |
//! | `limits`, `outcome`, `packed`, `parallel` | What all of them share |
//!
//! # Glossary
//!
//! | word | meaning |
//! |---|---|
//! | size, count | The digits in a part of an answer, and in a whole one |
//! | height | A fraction's numerator times its denominator |
//! | residue | A value modulo two primes, by which it is looked up |
//! | radical, class | A product of roots of primes, and all values that are a fraction times that one |
//! | giant | A value beyond a fraction of two words. Its *span* says how long a part of an answer may be that has it: a *fleeting* one a very short part, a *brief* one a short part, and a *lasting* one any. That is near an *anchor*, the factorial of a cheap value |
//! | symbol | A factorial that is too large to take apart into small primes |
//! | smooth, rough part, shape | Having only small primes; what is left of a value without those; the little that is kept of its factors |
//! | cheap values | Those of about two digits, from which a digit's classes and anchors come |
//! | level, store, depth | The values of one size; the levels of one digit; how many there are |
//! | sketch | Bloom filters of the level above the stored ones |
//! | compound, pure | Known to be a sum or product with a small fraction; a radical that is no fraction times another |
//! | recipe, cost | How a stored value is made, and how hard that is to read |
//! | mix, weight | The base `√x·y` of a power that takes the root away, and the `y²` that it then holds |
//! | goal, rest | A value to be made from so many digits; what is left of one without a stored operand |
//! | walk | The search for one target |
//! | sweep, move, family, window | The search for many; a step that it takes for all at once; the goals that it so reaches; the bounds on their size |
//! | specials | The powers and factorials one digit above the levels, which no sum, product or move reaches |
//! | plan | How deep to store for a count, whether to sketch, and whether to walk or sweep |
//! | bet | A quick search with fractions alone, before the complete one |
//! | selection, list | Which of a level's values a goal is split by; those, laid out for probing |
//! | tier | The rules with only the first few of their extra operators, and perhaps a ration of those |

mod answers;
mod batch;
mod domain;
mod levels;
mod limits;
mod number;
mod outcome;
mod packed;
mod parallel;
mod round;
mod schedule;
mod search;
mod solver;
mod stock;

pub use limits::{Limits, Stop};
pub use outcome::{Listing, Outcome, Progress, Status};
pub use solver::Solver;
