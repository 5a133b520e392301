//! What is left of an answer when order, grouping and signs are set aside.

use hashbrown::HashSet;
use tchisla_expr::{BinaryOp, Expr, Literal, Shape, UnaryOp};

/// Up to `limit` different answers, those with the fewest operators first.
pub(crate) fn simplest_different(mut answers: Vec<Expr>, limit: usize) -> Vec<Expr> {
    answers.sort_by_cached_key(Expr::operator_count);
    let mut seen = HashSet::new();
    answers.into_iter().filter(|answer| seen.insert(Essence::of(answer))).take(limit).collect()
}

/// Two answers are the same one exactly when their essences are equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Essence {
    Number(Literal),
    /// The terms, sorted and without their signs.
    Sum(Vec<Essence>),
    /// The factors above the line and below it, sorted.
    Product(Vec<Essence>, Vec<Essence>),
    Unary(UnaryOp, Box<Essence>),
    Binary(BinaryOp, Box<[Essence; 2]>),
}

impl Essence {
    fn of(expr: &Expr) -> Self {
        expr.fold(|shape: Shape<'_, Self>| match shape {
            Shape::Number(literal) => Self::Number(literal.clone()),
            Shape::Unary(UnaryOp::Neg, operand) => operand,
            Shape::Unary(op, operand) => Self::Unary(op, Box::new(operand)),
            Shape::Binary(BinaryOp::Add | BinaryOp::Sub, a, b) => {
                Self::Sum(merged(a.terms(), b.terms()))
            }
            Shape::Binary(op @ (BinaryOp::Mul | BinaryOp::Div), a, b) => {
                let ((above, below), (mut up, mut down)) = (a.factors(), b.factors());
                if op == BinaryOp::Div {
                    std::mem::swap(&mut up, &mut down);
                }
                Self::Product(merged(above, up), merged(below, down))
            }
            // (a/b)^-e is (b/a)^e but for order and a sign.
            Shape::Binary(BinaryOp::Pow, Self::Product(above, below), e)
                if !below.is_empty() && below < above =>
            {
                Self::Binary(BinaryOp::Pow, Box::new([Self::Product(below, above), e]))
            }
            Shape::Binary(op, a, b) => Self::Binary(op, Box::new([a, b])),
        })
    }

    fn terms(self) -> Vec<Self> {
        match self {
            Self::Sum(terms) => terms,
            other => vec![other],
        }
    }

    fn factors(self) -> (Vec<Self>, Vec<Self>) {
        match self {
            Self::Product(above, below) => (above, below),
            other => (vec![other], Vec::new()),
        }
    }
}

fn merged(mut first: Vec<Essence>, second: Vec<Essence>) -> Vec<Essence> {
    first.extend(second);
    first.sort();
    first
}
