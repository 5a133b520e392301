//! The shared vocabulary of single-digit puzzles: [`Puzzle`]s, the [`Rules`] they are played by,
//! the [`Expr`] tree of an answer, and its printed forms.
//!
//! ```
//! use tchisla_expr::{BinaryOp, Digit, Expr, Literal, Notation, Rules, UnaryOp};
//!
//! let four = Expr::number(Literal::run(Digit::new(4).unwrap(), 1));
//! let answer = Expr::binary(BinaryOp::Add, four.clone(), Expr::unary(UnaryOp::Sqrt, four));
//! assert_eq!(answer.print(Notation::Unicode, &Rules::default()), "4+√4");
//! assert_eq!(answer.print(Notation::Rpn, &Rules::default()), "4 4 R +");
//! assert_eq!(answer.digit_count(), 2);
//! ```

mod literal;
mod print;
mod puzzle;
mod rules;
mod tree;

pub use literal::Literal;
pub use print::Notation;
pub use puzzle::{Digit, Puzzle, Target};
pub use rules::{Feature, Preset, Rules, RulesError};
pub use tree::{BinaryOp, Expr, Node, Shape, UnaryOp};
