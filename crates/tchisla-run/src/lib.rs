//! Runs programs on puzzles, times them, and stops them with all that they started. It judges
//! nothing, and it is no sandbox: a program can do whatever its user can.
//!
//! ```
//! # #[cfg(unix)] {
//! use std::sync::atomic::AtomicBool;
//! use tchisla_expr::Puzzle;
//! use tchisla_run::{Ending, Limits, Program, Question, Runner};
//!
//! let programs: [Program; 1] = ["ada=echo {target} = {digit}+{digit}".parse()?];
//! let questions = [Question { puzzle: Puzzle::new(8, 4).unwrap(), count: Some(2) }];
//! let runner = Runner::new(&programs, &questions, Limits::default())?;
//! let mut runs = Vec::new();
//! runner.run(&AtomicBool::new(false), |run| runs.push(run));
//! assert_eq!((runs[0].output.as_str(), &runs[0].ending), ("8 = 4+4\n", &Ending::Finished));
//! # }
//! # Ok::<(), tchisla_run::Error>(())
//! ```
//!
//! On Linux a [`Runner`] makes this process adopt its orphaned descendants, and takes any new child
//! outside this process's group for a program's. So while it runs, start no other process in a
//! group of its own.

mod capture;
mod error;
mod executable;
mod program;
mod run;
mod runner;
mod system;

pub use error::Error;
pub use program::{Program, Question};
pub use run::{Ending, Limits, Run};
pub use runner::Runner;
