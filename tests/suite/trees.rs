//! Random trees, and a runner whose cases are the same on every run.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tchisla_expr::{BinaryOp, Expr, Literal, UnaryOp};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1024), failure_persistence: None, ..Config::default() }
}

pub fn trees(
    unary: &'static [UnaryOp],
    binary: &'static [BinaryOp],
) -> impl Strategy<Value = Expr> {
    let literal = prop_oneof![
        4 => "[1-9]".prop_map(|digits| Literal::new(digits, 0, 0)),
        1 => ("[0-9]{1,3}", 0..3usize, 0..3usize).prop_map(|(digits, decimals, repeating)| Literal::new(digits, decimals, repeating)),
    ];
    let plain = |literal: Literal| Expr::number(literal.without_idle_zeros().unwrap_or(literal));
    literal.prop_filter_map("no such number", move |literal| literal.map(plain)).prop_recursive(
        6,
        24,
        2,
        move |inner| {
            prop_oneof![
                (prop::sample::select(unary), inner.clone())
                    .prop_map(|(op, operand)| Expr::unary(op, operand)),
                (prop::sample::select(binary), inner.clone(), inner)
                    .prop_map(|(op, a, b)| Expr::binary(op, a, b)),
            ]
        },
    )
}
