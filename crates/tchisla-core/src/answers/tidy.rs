//! Rewrites that keep an answer's value and digits, and make it read as a person would write it.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Pow, Sub};
use tchisla_expr::UnaryOp::{self, Neg, Percent, Sqrt, Square};
use tchisla_expr::{Expr, Feature, Node, Rules, Shape};

/// In longer answers a minus sign stays in front.
const MAX_NEGATED_NODES: usize = 200;

/// The answer as it is shown, negated if the search made only the size of a negative target.
pub(super) fn tidy(expr: Expr, negate: bool, rules: &Rules) -> Expr {
    let expr = match negate {
        true if expr.nodes().len() <= MAX_NEGATED_NODES => negated(expr, rules),
        true => Expr::unary(Neg, expr),
        false => expr,
    };
    expr.fold(|shape| match shape {
        Shape::Binary(op, left, right) => joined(op, left, right, rules),
        other => other.into(),
    })
}

fn top(expr: &Expr) -> Option<&Node> {
    expr.nodes().last()
}

fn operand(expr: Expr) -> Expr {
    match expr.shape() {
        Shape::Unary(_, operand) => operand,
        _ => expr,
    }
}

fn joined(op: BinaryOp, left: Expr, right: Expr, rules: &Rules) -> Expr {
    match (op, top(&left), top(&right)) {
        // √a*√b is √(a*b), for one operator less.
        (_, Some(&Node::Unary(a)), Some(&Node::Unary(b))) if a == b && distributes(a, op) => {
            Expr::unary(a, joined(op, operand(left), operand(right), rules))
        }
        // √a^b is √(a^b): one form for both, and the one that nobody misreads.
        (Pow, Some(Node::Unary(Sqrt)), _) => {
            Expr::unary(Sqrt, joined(op, operand(left), right, rules))
        }
        // a+(b-c) is a+b-c, and a-(b+c) is a-b-c, without the brackets.
        (Add | Sub, _, Some(Node::Binary(Add | Sub))) | (Mul, _, Some(Node::Binary(Mul | Div))) => {
            let Shape::Binary(inner, middle, end) = right.shape() else {
                return Expr::binary(op, left, right);
            };
            match if op != Sub {
                inner
            } else if inner == Add {
                Sub
            } else {
                Add
            } {
                last if rules.allows(last.feature()) => {
                    joined(last, joined(op, left, middle, rules), end, rules)
                }
                _ => Expr::binary(op, left, right),
            }
        }
        _ => Expr::binary(op, left, right),
    }
}

fn distributes(unary: UnaryOp, over: BinaryOp) -> bool {
    matches!((unary, over), (Sqrt | Square, Mul | Div) | (Percent, Add | Sub))
}

/// Turns a difference round where there is one, so that the sign costs no operator.
fn negated(expr: Expr, rules: &Rules) -> Expr {
    match expr.shape() {
        Shape::Unary(Neg, operand) => operand,
        Shape::Binary(Sub, a, b) => Expr::binary(Sub, b, a),
        Shape::Binary(op @ (Add | Mul | Div), a, b) if op != Add || rules.allows(Feature::Sub) => {
            let minus_b = negated(b.clone(), rules);
            let b_takes_it = minus_b.operator_count() <= b.operator_count();
            match op {
                Add if b_takes_it => Expr::binary(Sub, minus_b, a),
                Add => Expr::binary(Sub, negated(a, rules), b),
                _ if b_takes_it => Expr::binary(op, a, minus_b),
                _ => Expr::binary(op, negated(a, rules), b),
            }
        }
        _ => Expr::unary(Neg, expr),
    }
}
