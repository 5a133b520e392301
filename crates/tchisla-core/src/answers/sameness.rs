//! What is left of an answer when order, grouping and signs are set aside.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::Wrapping;

use hashbrown::HashSet;
use tchisla_expr::{BinaryOp, Expr, Shape, UnaryOp};

use crate::levels::Cost;

/// Up to `limit` different answers, those that cost least first.
pub(super) fn plainest_different(
    mut answers: Vec<(Cost, Expr)>,
    limit: usize,
) -> Vec<(Cost, Expr)> {
    answers.sort_by_key(|&(cost, _)| cost);
    let mut seen = HashSet::new();
    answers
        .into_iter()
        .filter(|(_, answer)| seen.insert(Skeleton::of(answer)))
        .take(limit)
        .collect()
}

/// A hash of some parts in any order: the sum of theirs.
type Bag = Wrapping<u64>;

/// Two answers are the same one when their skeletons are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Skeleton {
    /// The terms, without their signs.
    Sum(Bag),
    /// The factors above the line and below it.
    Product(Bag, Bag),
    Other(Bag),
}

fn bag_of(part: impl Hash) -> Bag {
    let mut hasher = DefaultHasher::new();
    part.hash(&mut hasher);
    Wrapping(hasher.finish())
}

impl Skeleton {
    fn of(expr: &Expr) -> Self {
        expr.fold(|shape: Shape<'_, Self>| match shape {
            Shape::Number(literal) => Self::Other(bag_of(literal)),
            Shape::Unary(UnaryOp::Neg, operand) => operand,
            Shape::Unary(op, operand) => Self::Other(bag_of((op, operand))),
            Shape::Binary(BinaryOp::Add | BinaryOp::Sub, a, b) => Self::Sum(a.terms() + b.terms()),
            Shape::Binary(op @ (BinaryOp::Mul | BinaryOp::Div), a, b) => {
                let ((above, below), (mut up, mut down)) = (a.factors(), b.factors());
                if op == BinaryOp::Div {
                    std::mem::swap(&mut up, &mut down);
                }
                Self::Product(above + up, below + down)
            }
            Shape::Binary(op, mut a, b) => {
                // (a/b)^-e is (b/a)^e but for order and a sign.
                if let (BinaryOp::Pow, Self::Product(above, below)) = (op, a) {
                    a = Self::Product(above.max(below), above.min(below));
                }
                Self::Other(bag_of((a, op, b)))
            }
        })
    }

    fn terms(self) -> Bag {
        match self {
            Self::Sum(terms) => terms,
            other => other.whole(),
        }
    }

    fn factors(self) -> (Bag, Bag) {
        match self {
            Self::Product(above, below) => (above, below),
            other => (other.whole(), Bag::default()),
        }
    }

    fn whole(self) -> Bag {
        if let Self::Other(hash) = self { hash } else { bag_of(self) }
    }
}
