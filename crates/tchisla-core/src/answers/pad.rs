//! Spends spare digits without changing a value, for rules that ask for many.

use tchisla_expr::{BinaryOp, Expr};

use crate::domain::RATIONAL;
use crate::levels::Store;
use crate::number::Residue;

const NEUTRAL: [(BinaryOp, Residue); 5] = [
    (BinaryOp::Add, Residue::ZERO),
    (BinaryOp::Sub, Residue::ZERO),
    (BinaryOp::Mul, Residue::ONE),
    (BinaryOp::Div, Residue::ONE),
    (BinaryOp::Pow, Residue::ONE),
];

/// The answer with `count` digits, by adding zeros or multiplying by ones.
pub(crate) fn pad(store: &Store, mut expr: Expr, count: u8) -> Option<Expr> {
    let neutral = |size: u8| {
        let allowed = NEUTRAL.into_iter().filter(|(op, _)| store.domain.allows(op.feature()));
        let found =
            allowed.filter_map(|(op, residue)| Some((op, store.find(size, RATIONAL, residue)?)));
        found.min_by_key(|&(_, place)| store.cost(place))
    };
    let mut spare = count.checked_sub(expr.digit_count().try_into().ok()?)?;
    while spare > 0 {
        // One digit alone is seldom neutral, so none is left over if that can be helped.
        let sizes = (1..=spare.min(store.depth())).rev().filter(|&size| spare - size != 1);
        let (op, place) = sizes.into_iter().find_map(neutral)?;
        expr = Expr::binary(op, expr, store.tree(place));
        spare -= place.size();
    }
    Some(expr)
}
