//! The evidence for `solved`: a forward search that shares no domain and no pruning rule with the
//! solver. [`hunt`] lists the puzzles that it can make, each with a proved answer, and [`compare`]
//! asks a solver program whether it does as well.
//!
//! The hunter builds the values of one digit, then of two, and so on. It has no list of kinds of
//! value: any root, power, factorial or sum takes part. Instead each value has an *oddness*, and
//! where a level would grow too large the oddest values and pairs are left out (see [`Shape`]).
//! So a find is an upper bound on a puzzle's count, and never a claim that nothing is shorter.
//!
//! ```
//! use tchisla_expr::{Digit, Rules};
//! use tchisla_hunter::{Shape, hunt};
//!
//! let shape = Shape { levels: 3, width: 10_000, ..Shape::default() };
//! let finds = hunt(Digit::new(8).unwrap(), &Rules::default(), &shape).finds;
//! let find = finds.iter().find(|find| find.target == "1024").unwrap();
//! assert_eq!(find.count, 3);
//! ```

mod beam;
mod compare;
mod find;
mod hunt;
mod number;
mod origin;
mod pairs;
mod powers;
mod residue;
mod shape;
mod survey;
mod unary;

pub use compare::{Comparison, Error, Miss, SolverProgram, compare};
pub use find::Find;
pub use hunt::{Catch, hunt};
pub use shape::Shape;
pub use survey::{Plan, survey};
