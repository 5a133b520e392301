//! The exact evaluator, against plain interval arithmetic and against known identities.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};
use proptest::prelude::*;
use tchisla_exact::{NoValue, evaluate};
use tchisla_expr::{BinaryOp::*, Expr, Feature, Rules, Shape, Target, UnaryOp::*};
use tchisla_parse::Answer;

use crate::trees::{seeded, trees};

const BITS: u32 = 400;

/// Ends in units of 2^-BITS.
type Enclosure = [BigInt; 2];

fn hull(candidates: impl Iterator<Item = BigInt> + Clone) -> Option<Enclosure> {
    let ends = [candidates.clone().min()? - 1, candidates.max()? + 1];
    ends.iter().all(|end: &BigInt| end.bits() < 3000).then_some(ends)
}

fn corners(
    a: &Enclosure,
    b: &Enclosure,
    apply: fn(&BigInt, &BigInt) -> BigInt,
) -> Option<Enclosure> {
    hull(a.iter().flat_map(|x| b.iter().map(move |y| apply(x, y))))
}

fn small_natural([low, high]: &Enclosure) -> Option<u32> {
    (low == high && (low % (BigInt::one() << BITS)).is_zero())
        .then(|| (low >> BITS).to_u32())?
        .filter(|&n| n <= 30)
}

/// `None` wherever this simple method can't be sure that the value is defined.
fn enclose(expr: &Expr) -> Option<Enclosure> {
    let times = |a: &Enclosure, b: &Enclosure| corners(a, b, |x, y| (x * y) >> BITS);
    let exactly = |n: BigInt| [&n << BITS, n << BITS];
    expr.fold(|shape: Shape<'_, Option<Enclosure>>| match shape {
        Shape::Number(literal) => {
            let scaled = literal.value() * (BigInt::one() << BITS);
            Some([scaled.floor().to_integer(), scaled.ceil().to_integer()])
        }
        Shape::Unary(Neg, a) => a.map(|[low, high]| [-high, -low]),
        Shape::Unary(Sqrt, a) => {
            hull(a.filter(|a| !a[0].is_negative())?.iter().map(|end| (end << BITS).sqrt()))
        }
        Shape::Unary(_, a) => Some(exactly((1..=small_natural(&a?)?).map(BigInt::from).product())),
        Shape::Binary(Add, a, b) => a.zip(b).map(|([a, b], [c, d])| [a + c, b + d]),
        Shape::Binary(Sub, a, b) => a.zip(b).map(|([a, b], [c, d])| [a - d, b - c]),
        Shape::Binary(Mul, a, b) => times(&a?, &b?),
        Shape::Binary(Div, a, b) => {
            corners(&a?, &b.filter(|b| b[0].is_positive() || b[1].is_negative())?, |x, y| {
                (x << BITS) / y
            })
        }
        Shape::Binary(_, a, b) => {
            let a = a?;
            (1..small_natural(&b?).filter(|&n| n > 0)?)
                .try_fold(a.clone(), |power, _| times(&power, &a))
        }
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_exact_value_lies_in_an_independent_enclosure(
        tree in trees(&[Neg, Sqrt, Sqrt, Sqrt, Factorial], &[Add, Add, Sub, Mul, Div, Pow]),
    ) {
        if let Some(ends) = enclose(&tree) {
            let mut value = evaluate(&tree).unwrap();
            let [low, high] = ends.map(|end| value.compare(&Target::new(end, BigInt::one() << BITS)).unwrap());
            prop_assert!(low.is_ge() && high.is_le(), "{}", tree);
        }
    }

    #[test]
    fn a_description_reads_back_to_the_same_value(tree in trees(&[Neg, Sqrt, Sqrt, Factorial], &[Add, Sub, Mul, Div, Pow])) {
        if let Some(exact) = evaluate(&tree).ok().and_then(|mut value| value.describe().exact) {
            let written = Answer::parse(&exact, &Rules::default()).unwrap().first().expr.clone();
            let difference = evaluate(&Expr::binary(Sub, tree.clone(), written)).map(|mut value| value.compare(&Target::zero()));
            let is_refuted = matches!(difference, Ok(Ok(Ordering::Less | Ordering::Greater)) | Err(NoValue::Undefined { .. }));
            prop_assert!(!is_refuted, "{} is not {}", tree, exact);
        }
    }
}

fn against(text: &str, target: i64) -> Result<Ordering, NoValue> {
    let answer = Answer::parse(text, &Rules::default().allow(Feature::DoubleFactorial)).unwrap();
    Ok(evaluate(&answer.first().expr)?.compare(&Target::from_integer(target.into()))?)
}

#[test]
fn identities_are_proved() {
    let cases = [
        ("√(5+2√6)-√2-√3", 0),
        ("(2+√5)^(1/3)-(√5-2)^(1/3)", 1),
        ("√(1009*1013)*√1009/√1013", 1009),
        ("2^(1+√2)/2^√2", 2),
        ("(2^√2+1)*2/(2^√2+1)", 2),
        ("2^(√(3+2√2)-√2)", 2),
        ("6^√2/2^√2/3^√2", 1),
        ("2^(10^9+1)-2^(10^9)*2", 0),
        ("√√√√√√√√√√√√√√√√√√√(2^2^22)", 256),
        ("(9!)!/(9!-1)!", 362_880),
        ("((4!)!+2)!/((4!)!)!/((4!)!+1)-(4!)!", 2),
        ("501!/500!", 501),
        ("((6!)!+1)!/((6!)!)!-(6!)!", 1),
        ("((9!)!)!/((9!)!-1)!/(9!)!", 1),
        ("(9^9^9+2)!/(9^9^9)!-(9^9^9)^2-3*9^9^9", 2),
        ("((7!)!-1)!/((7!)!+1)!*((7!)!+1)*(7!)!", 1),
        ("(((6!)!+1)!-((6!)!)!)/((6!)!)!/(6!)!", 1),
        ("((8!)!+(8!-1)!)/(8!-1)!", 40_321),
        ("(1/(7!)!+1/(7!-1)!)*(7!)!", 5041),
        ("(1/(4!)!-1/(4!+1)!)*(4!+1)!", 24),
        ("(9^9!+9)/(9^(9!-1)+1)", 9),
        ("1001!!/999!!", 1001),
        ("1025!!/1021!!", 1025 * 1023),
        ("1019!!/999!!-1104443463372619933068580149075", 0),
        ("(-1)^(9^9^9)", -1),
        ("(-1)^(((4!)!)!)", 1),
        ("1^(9^9^9^9)", 1),
        ("0*9^9^9^9", 0),
        ("root(3,27)", 3),
    ];
    for (text, target) in cases {
        assert_eq!(against(text, target), Ok(Ordering::Equal), "{text}");
    }
}

#[test]
fn near_misses_and_monsters_are_told_apart() {
    let cases = [
        ("√(10^200+1)-10^100", 0),
        ("4+4^-(4^4^4)", 4),
        ("(1+10^-300)^√2", 1),
        ("9^9^9^9", 9),
        ("(((9!)!)!)!", 9),
        ("√(5+2√6+10^-500)-√2-√3", 0),
        ("3^(10^12)/2^(10^12)", 7),
    ];
    for (text, target) in cases {
        assert_eq!(against(text, target), Ok(Ordering::Greater), "{text}");
    }
}

#[test]
fn hidden_zeros_and_non_integers_are_undefined() {
    let cases = [
        "1/(√(5+2√6)-√2-√3)",
        "√(√2+√3-√(5+2√6+10^-200))",
        "(4+4^-(4^4^4))!",
        "(-2)^√2",
        "root(3,-8)",
        "root(1-1,2)",
        "gamma(0)",
        "0^-1",
        "0*(1/0)",
        "(√(9^9^9^9+1)-√(9^9^9^9))!+1/0",
    ];
    for text in cases {
        assert!(matches!(against(text, 0), Err(NoValue::Undefined { .. })), "{text}");
    }
}

#[test]
fn what_cannot_be_proved_is_undecided() {
    assert!(matches!(against("(3+2√2)^√2-(1+√2)^(2√2)", 0), Err(NoValue::Undecided(_))));
}
