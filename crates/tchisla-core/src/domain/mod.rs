#![doc = include_str!("README.md")]

mod cheap;
mod classes;
mod definition;
mod factorial;
mod giants;
mod literals;
mod operations;
mod power;
mod unary;
mod value;

pub(crate) use cheap::domain_for;
pub(crate) use classes::Classes;
pub(crate) use definition::{Domain, Ration, Tier};
pub(crate) use giants::{BRIEF_BITS, is_far};
pub(crate) use literals::Spelling;
pub(crate) use operations::{PRODUCT_ROOM, WORD};
pub(crate) use power::{Exponent, Factored, MAX_BITS, POWER_ROOM, PowerForm, SMALL_BITS, Shape};
pub(crate) use unary::{FIRST_LARGE_FACTORIAL, factorial_of};
pub(crate) use value::{Class, Known, RATIONAL, Span, Value};
