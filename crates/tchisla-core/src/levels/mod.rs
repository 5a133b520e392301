//! The forward half of the search: for each number of digits up to some depth, every value of the
//! domain that it makes. [`store`] holds the levels and [`build`] adds one.

mod bases;
mod bucket;
mod build;
mod constants;
mod exponents;
mod filter;
mod level;
mod mixes;
mod operands;
mod recipe;
mod rests;
mod rough;
mod sketch;
mod sorted;
mod specials;
mod store;

pub(crate) use bucket::Bucket;
pub(crate) use build::{add_sketch, add_specials, grow};
pub(crate) use exponents::{ExponentUse, MixRun};
pub(crate) use filter::{Combine, Filter, Sieve};
pub(crate) use mixes::Halves;
pub(crate) use operands::{Operand, Operands, Selection};
pub(crate) use recipe::{Cost, MAX_DEPTH, MAX_MIX_ROOTS, Mix, Op, Place, Recipe, value_cost};
pub(crate) use sketch::{Probe, Sketch};
pub(crate) use sorted::SLACK;
pub(crate) use store::Store;
