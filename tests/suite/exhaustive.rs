//! The search, against a plain one that tries everything within a small domain of its own.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use num_traits::{Signed, ToPrimitive, Zero};
use proptest::prelude::*;
use tchisla_core::{Limits, Outcome, Solver};
use tchisla_expr::{
    BinaryOp, Digit, Expr, Feature, Literal, Puzzle, Rules, Shape, Target, UnaryOp,
};

use crate::trees::seeded;

const HEIGHT: i64 = 5000;

fn small(value: Target) -> Option<Target> {
    (value.numer().abs() * value.denom() <= HEIGHT.into()).then_some(value)
}

fn integer(value: &Target, limit: i32) -> Option<i32> {
    value.to_i32().filter(|n| value.is_integer() && n.abs() <= limit)
}

fn root(value: &Target, degree: u32) -> Option<Target> {
    let root = Target::new(value.numer().abs().nth_root(degree), value.denom().nth_root(degree));
    (root.pow(degree as i32) == *value && !value.is_negative()).then_some(root)
}

fn unary(op: UnaryOp, x: &Target) -> Option<Target> {
    let product = |n: i32, step| {
        (n >= 0).then(|| {
            Target::from_integer((1..=i64::from(n)).rev().step_by(step).product::<i64>().into())
        })
    };
    small(match op {
        UnaryOp::Neg => -x,
        UnaryOp::Sqrt => root(x, 2)?,
        UnaryOp::Factorial => product(integer(x, 10)?, 1)?,
        UnaryOp::Gamma => product(integer(x, 10)? - 1, 1)?,
        UnaryOp::DoubleFactorial => product(integer(x, 12)?, 2)?,
        UnaryOp::Percent => x / Target::from_integer(100.into()),
        UnaryOp::Square => x * x,
    })
}

fn binary(op: BinaryOp, a: &Target, b: &Target) -> Option<Target> {
    small(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div => a / Some(b).filter(|b| !b.is_zero())?,
        BinaryOp::Pow => a.pow(integer(b, 12).filter(|&e| e > 0 || !a.is_zero())?),
        BinaryOp::Root => root(b, integer(a, 12).filter(|&n| n > 0)? as u32)?,
    })
}

/// Whether the solver keeps `%` to what a person would write.
fn is_rationed(rules: &Rules) -> bool {
    rules.count().is_some() || rules.allows(Feature::Square)
}

/// For each number of digits from 0, every value that it makes.
fn levels(digit: Digit, rules: &Rules, depth: usize) -> Vec<BTreeSet<Target>> {
    use {BinaryOp::*, UnaryOp::*};
    let mut levels = vec![BTreeSet::new()];
    for size in 1..=depth {
        let spellings =
            (0..=size).flat_map(|decimals| [0, 1].map(|repeating| (decimals, repeating)));
        let literals = spellings.filter_map(|(decimals, repeating)| {
            Literal::new(digit.to_string().repeat(size), decimals, repeating)
        });
        let allowed =
            literals.filter(|literal| literal.features().all(|feature| rules.allows(feature)));
        let mut open: Vec<Target> = allowed.filter_map(|literal| small(literal.value())).collect();
        for op in
            [Add, Sub, Mul, Div, Pow, Root].into_iter().filter(|op| rules.allows(op.feature()))
        {
            for (left, a) in (1..size).flat_map(|left| levels[left].iter().map(move |a| (left, a)))
            {
                open.extend(levels[size - left].iter().filter_map(|b| binary(op, a, b)));
            }
        }
        let mut seen = BTreeSet::new();
        let ops = [Neg, Sqrt, Factorial, Gamma, Percent, Square, DoubleFactorial];
        while let Some(value) = open.pop() {
            if seen.insert(value.clone()) {
                let allowed = ops.into_iter().filter(|&op| {
                    rules.allows(op.feature())
                        && (op != Percent || size <= 2 || !is_rationed(rules))
                });
                open.extend(allowed.filter_map(|op| unary(op, &value)));
            }
        }
        levels.push(seen);
    }
    levels
}

/// Whether the plain search has every step of an answer.
fn is_plain(answer: &Expr) -> bool {
    let value = answer.fold(|shape: Shape<'_, Option<Target>>| match shape {
        Shape::Number(literal) => small(literal.value()),
        Shape::Unary(op, x) => unary(op, &x?).filter(|_| op != UnaryOp::Percent),
        Shape::Binary(op, a, b) => binary(op, &a?, &b?),
    });
    value.is_some()
}

fn check(
    outcome: &Outcome,
    levels: &[BTreeSet<Target>],
    rules: &Rules,
) -> Result<(), TestCaseError> {
    let (puzzle, sizes) = (&outcome.puzzle, rules.count().map_or(1, usize::from)..levels.len());
    let expected = sizes.into_iter().find(|&size| levels[size].contains(&puzzle.target));
    let Some(answer) = &outcome.answer else {
        prop_assert_eq!(expected, None, "{} is missed: {:?}", puzzle, outcome.stop);
        return Ok(());
    };
    prop_assert!(
        tchisla_exact::proves(answer, &puzzle.target) && answer.forbidden_use(rules).is_none(),
        "{}",
        answer
    );
    let count = answer.digit_count();
    prop_assert!(rules.count().is_none_or(|required| count == usize::from(required)), "{}", answer);
    let is_better = expected.is_none_or(|expected| count < expected);
    prop_assert!(
        expected == Some(count) || (is_better && !is_plain(answer)),
        "{} = {}, not {:?}",
        puzzle,
        answer,
        expected
    );
    Ok(())
}

/// A batch stores every level; a lone puzzle stores few and searches backward. Both are checked.
fn agree(digit: u8, rules: Rules, depth: u8) -> Result<(), TestCaseError> {
    let digit = Digit::new(digit).unwrap();
    let levels = levels(digit, &rules, depth.into());
    let solver = || Solver::new(rules).limits(Limits::default().max_count(depth));
    let reached: Vec<&Target> = levels.iter().flatten().collect();
    let sample = reached.iter().step_by(reached.len() / 25 + 1).map(|&target| target.clone());
    let near_zero = (-3..=12).map(|n| Target::from_integer(n.into()));
    let mut lone = solver();
    for target in sample.chain(near_zero) {
        // Even the first levels are large with percent signs, so those are kept.
        if !rules.allows(Feature::Percent) {
            lone = solver();
        }
        check(&lone.solve(&Puzzle { target, digit }), &levels, &rules)?;
    }
    let puzzles = reached.iter().map(|&target| Puzzle { target: target.clone(), digit });
    let flow = solver().solve_each(puzzles, reached.len() as u64, |_, outcomes| {
        let result = outcomes.iter().try_for_each(|outcome| check(outcome, &levels, &rules));
        result.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    flow.break_value().map_or(Ok(()), Err)
}

#[test]
fn under_tchisla_rules() {
    for (digit, depth) in (1..=9).zip([7, 5, 4, 4, 4, 4, 5, 4, 3]) {
        agree(digit, Rules::default(), depth).unwrap();
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let chance =
        |feature| prop::bool::weighted(if feature <= Feature::Factorial { 0.65 } else { 0.15 });
    Feature::ALL.map(chance).prop_map(|chosen| {
        let apply = |rules: Rules, (feature, on)| {
            if on { rules.allow(feature) } else { rules.forbid(feature) }
        };
        Feature::ALL.into_iter().zip(chosen).fold(Rules::default(), apply)
    })
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..seeded(150) })]

    #[test]
    fn under_random_rules(rules in any_rules(), digit in 1..=9u8, exact: bool) {
        let depth = if rules.extras().any(|extra| rules.allows(extra)) { 3 } else { 4 };
        agree(digit, if exact { rules.exactly(depth) } else { rules }, depth)?;
    }
}
