//! From what a search finds to what a user is shown.

mod beam;
mod listing;
mod pad;
mod proof;
mod sameness;
mod tidy;

pub(crate) use beam::provisional_answer;
pub(crate) use listing::list_answers;
pub(crate) use pad::pad;
pub(crate) use proof::{goal, prove};
