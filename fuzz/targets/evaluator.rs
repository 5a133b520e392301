//! Any tree, one byte a node. No value may be proved both above and below itself.
#![no_main]

use std::cmp::Ordering;

use tchisla_expr::{BinaryOp::*, Expr, Literal, Target, UnaryOp::*};

fn tree(bytes: &[u8]) -> Option<Expr> {
    let mut stack: Vec<Expr> = Vec::new();
    for &byte in bytes {
        let kind = usize::from(byte % 32);
        let expr = match kind {
            0..10 => {
                let length = usize::from(byte >> 7) + 1;
                let decimals = usize::from(byte >> 5 & 3 == 3);
                Expr::number(Literal::new(kind.to_string().repeat(length), decimals, 0)?)
            }
            10..13 => stack.last()?.clone(),
            13..23 => {
                let ops = [Neg, Sqrt, Sqrt, Sqrt, Factorial, Factorial, Gamma, Percent, Square, DoubleFactorial];
                Expr::unary(ops[kind - 13], stack.pop()?)
            }
            _ => {
                let right = stack.pop()?;
                Expr::binary([Add, Add, Sub, Sub, Mul, Div, Pow, Pow, Root][kind - 23], stack.pop()?, right)
            }
        };
        stack.push(Some(expr).filter(|expr| expr.nodes().len() <= 10_000)?);
    }
    stack.pop()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(expr) = tree(bytes) else { return };
    let Ok(mut value) = tchisla_exact::evaluate(&expr) else { return };
    let [below, above] = [0, 4].map(|n| value.compare(&Target::from_integer(n.into())));
    assert!(!(below.is_ok_and(Ordering::is_le) && above.is_ok_and(Ordering::is_ge)));
    value.describe();
    if let Ok(mut difference) = tchisla_exact::evaluate(&Expr::binary(Sub, expr.clone(), expr)) {
        assert!(difference.compare(&Target::default()).map_or(true, Ordering::is_eq));
    }
});
