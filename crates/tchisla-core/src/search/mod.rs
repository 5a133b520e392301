//! The backward half of the search: from a goal to the goals that would give it, until one is
//! stored. A [`walk`] does that for one target, and a [`sweep`] for many at once. Both take the
//! [`step`]s that [`pruning`] leaves, and [`forecast`] predicts what each would cost.

mod forecast;
mod mover;
mod plan;
mod pruning;
mod settings;
mod step;
mod sweep;
#[cfg(test)]
mod tests;
mod walk;
mod way;

pub(crate) use forecast::Forecast;
pub(crate) use plan::{Demand, Method, Plan};
pub(crate) use settings::{Search, Wanted};
pub(crate) use step::Hit;
pub(crate) use sweep::sweep;
