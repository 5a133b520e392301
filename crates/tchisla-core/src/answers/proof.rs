//! The two ends of a search: the value that it looks for, and the proof of what it finds.

use num_traits::Signed;
use tchisla_expr::{Expr, Target};

use super::tidy::tidy;
use crate::domain::{Known, Value};
use crate::levels::Store;

/// The value that the search looks for: the size alone, where negation is free.
pub(crate) fn goal(store: &Store, target: &Target) -> Option<Known> {
    let value = Value::from_target(target)?;
    Some(store.domain.known(value.signed(value.negative && store.domain.is_signed())))
}

/// A tree for [`goal`] as an answer, if it is proved.
pub(crate) fn prove(store: &Store, tree: Expr, target: &Target) -> Option<Expr> {
    let answer = tidy(tree, target.is_negative() && !store.domain.is_signed(), &store.domain.rules);
    tchisla_exact::proves(&answer, target).then_some(answer)
}
