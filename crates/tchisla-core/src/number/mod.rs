//! Arithmetic that knows nothing of puzzles.

mod basis;
mod fraction;
mod monomial;
mod residue;
mod rough_key;
mod vector;

pub(crate) use basis::{Basis, SMALL_PRIMES};
pub(crate) use fraction::Fraction;
pub(crate) use monomial::{Exponents, Monomial, PRIME_COUNT, Symbol, fingerprint};
pub(crate) use residue::{First, Key, Residue};
pub(crate) use rough_key::RoughKey;
pub(crate) use vector::{linear, powers};
