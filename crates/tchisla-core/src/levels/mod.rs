//! The forward half of the search: for each number of digits up to some depth, every value of the
//! domain that it makes. [`store`] holds the levels and [`build`] adds one.

mod bases;
mod bucket;
mod build;
mod constants;
mod exponents;
mod filter;
mod operands;
mod recipe;
mod sorted;
mod store;

pub(crate) use build::{grow, prepare_sweeps};
pub(crate) use exponents::ExponentUse;
pub(crate) use filter::{Combine, Sieve};
pub(crate) use operands::{Operand, Operands, Selection};
pub(crate) use recipe::{Cost, MAX_DEPTH, MAX_MIX_ROOTS, Mix, Op, Place, Recipe, value_cost};
pub(crate) use store::Store;
