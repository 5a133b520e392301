//! The search for one target: a depth-first walk through its goals.

mod mixed;
mod powers;
mod shared;
mod state;

pub(super) use state::Walk;
pub(crate) use state::{Search, Wanted};
