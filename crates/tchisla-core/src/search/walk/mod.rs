//! The search for one target: a depth-first walk through its goals.

mod arithmetic;
mod mixed;
mod powers;
mod shared;
mod sketched;
mod state;
mod unlisted;
mod waiting;

pub(super) use state::Walk;
