//! The operators that cost no digit.

use std::sync::LazyLock;

use tchisla_expr::{Rules, UnaryOp};

use crate::beam::Beam;
use crate::number::Number;
use crate::origin::Value;
use crate::powers::looks_like_a_target;

/// Somewhat more than 9!, so that 9!! and its neighbours take part.
const LARGEST_FACTORIAL: usize = 400_000;

static FACTORIALS: LazyLock<Vec<Number>> = LazyLock::new(|| falling_products(1));
static DOUBLE_FACTORIALS: LazyLock<Vec<Number>> = LazyLock::new(|| falling_products(2));

/// n·(n−step)·(n−2·step)··· for each n.
fn falling_products(step: usize) -> Vec<Number> {
    let mut products = vec![Number::whole(1); 2];
    for n in 2..=LARGEST_FACTORIAL {
        products.push(products[n - step].times(&Number::whole(n as u64)));
    }
    products
}

/// Applies the unary operators to a level, and to what they make, until nothing new is kept.
pub(crate) fn close(rules: &Rules, beam: &mut Beam) {
    let hundredth = Number::fraction(1, 100);
    loop {
        let fresh = beam.take_fresh();
        if fresh.is_empty() {
            return;
        }
        for Value { number, origin, route_oddness, .. } in fresh {
            let then = |op: UnaryOp| origin.then(op).filter(|_| rules.allows(op.feature()));
            if let Some(origin) = then(UnaryOp::Sqrt).filter(|_| !number.negative) {
                let outline = number.outline_of_power(1, 2);
                if beam.has_room_for(&outline) || looks_like_a_target(&outline, beam) {
                    let residue = number.residue.pow_fraction(1, 2);
                    beam.offer(Number { residue, ..outline }, origin, route_oddness);
                }
            }
            if let Some(origin) = then(UnaryOp::Square) {
                let square = Number { kind: number.kind.raised(2, 1), ..number.times(&number) };
                beam.offer(square, origin, route_oddness);
            }
            if let Some(origin) = then(UnaryOp::Percent) {
                beam.offer(number.times(&hundredth), origin, route_oddness);
            }
            let Some(n) = number.as_whole().filter(|_| !number.negative) else { continue };
            for (op, table, index) in [
                (UnaryOp::Factorial, &FACTORIALS, Some(n)),
                (UnaryOp::Gamma, &FACTORIALS, n.checked_sub(1)),
                (UnaryOp::DoubleFactorial, &DOUBLE_FACTORIALS, Some(n)),
            ] {
                if let (Some(origin), Some(index)) = (then(op), index)
                    && let Some(&product) = table.get(index as usize)
                {
                    beam.pin(product, origin, route_oddness);
                }
            }
        }
    }
}
