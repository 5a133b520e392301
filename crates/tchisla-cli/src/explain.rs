//! Worked steps and hints.

use std::collections::HashSet;

use tchisla_exact::describe_parts;
use tchisla_expr::{BinaryOp, Expr, Notation, Rules, Shape, UnaryOp};
use tchisla_term::counted;

/// Each step repeats the steps inside it, so their length grows with the square of this.
pub const MAX_STEPS: usize = 1000;

/// Each operation of an answer with its exact value, from the inside out.
pub fn steps(answer: &Expr, notation: Notation, rules: &Rules) -> Vec<String> {
    let mut values = describe_parts(answer).unwrap_or_default().into_iter();
    let (mut steps, mut seen) = (Vec::new(), HashSet::new());
    answer.fold(|shape| {
        let part = Expr::from(shape);
        if let Some(value) = values.next() {
            let (written, value) = (part.print(notation, rules), value.brief());
            if part.to_string() != value && seen.insert(written.clone()) {
                let equals = if value.starts_with(['≈', '<', '>']) { "" } else { "= " };
                steps.push(format!("{written} {equals}{value}"));
            }
        }
        part
    });
    steps
}

/// The first `strength` of ever stronger hints.
pub fn hints(answer: &Expr, strength: u8) -> Vec<String> {
    let mut hints = vec![format!("it takes {}", counted(answer.digit_count(), "digit"))];
    let (operation, operands) = match answer.shape() {
        Shape::Number(_) => ("it needs no operation".to_owned(), Vec::new()),
        Shape::Unary(op, operand) => (last(unary_name(op)), vec![operand]),
        Shape::Binary(op, left, right) => (last(binary_name(op)), vec![left, right]),
    };
    hints.push(operation);
    // Where the operands are plain numbers, their values would be the answer.
    if operands.iter().any(|operand| operand.operator_count() > 0) {
        let listed = |describe: fn(&Expr) -> String| {
            operands.iter().map(describe).collect::<Vec<_>>().join(" and ")
        };
        let (are, they) = if operands.len() == 1 {
            ("operand is", "it takes")
        } else {
            ("operands are", "they take")
        };
        hints.push(format!("its {are} {}", listed(value_of)));
        hints.push(format!("{they} {}", listed(|operand| counted(operand.digit_count(), "digit"))));
    }
    hints.truncate(strength.into());
    hints
}

fn last(name: &str) -> String {
    format!("the last operation is {name}")
}

fn value_of(part: &Expr) -> String {
    tchisla_exact::evaluate(part)
        .map_or("unknown".into(), |mut value| value.describe().brief().to_owned())
}

fn unary_name(op: UnaryOp) -> &'static str {
    match op {
        UnaryOp::Neg => "a negation",
        UnaryOp::Sqrt => "a square root",
        UnaryOp::Factorial => "a factorial",
        UnaryOp::Gamma => "the gamma function",
        UnaryOp::Percent => "a percentage",
        UnaryOp::Square => "a square",
        UnaryOp::DoubleFactorial => "a double factorial",
    }
}

fn binary_name(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "an addition",
        BinaryOp::Sub => "a subtraction",
        BinaryOp::Mul => "a multiplication",
        BinaryOp::Div => "a division",
        BinaryOp::Pow => "a power",
        BinaryOp::Root => "a root",
    }
}
