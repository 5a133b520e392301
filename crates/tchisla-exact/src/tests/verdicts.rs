//! Whole answers: the evaluator may be undecided, but never at odds with the oracle.

use std::cmp::Ordering::{Equal, Greater, Less};

use num_bigint::BigInt;
use num_traits::{Pow, Signed, Zero};
use tchisla_expr::{Expr, Target};

use super::oracle::{self, NoAnswer};
use super::{Float, generate, parse};
use crate::{Limit, NoValue, evaluate};

/// The value must agree with the oracle's to this many bits.
const AGREEMENT: u32 = 200;

fn fraction(x: Float) -> Target {
    let short = x.with_precision(2 * AGREEMENT as usize).value();
    let mantissa: BigInt = short.repr().significand().to_string().parse().unwrap();
    Target::from(BigInt::from(2)).pow(short.repr().exponent() as i32) * mantissa
}

fn agrees(expr: &Expr, expected: Option<Target>) -> Result<bool, Limit> {
    let (mut value, expected) = match (evaluate(expr), expected) {
        (Err(NoValue::Undecided(limit)), _) => return Err(limit),
        (Ok(value), Some(expected)) => (value, expected),
        (value, expected) => return Ok(value.is_err() && expected.is_none()),
    };
    if expected.is_zero() {
        return Ok(value.compare(&expected)? == Equal);
    }
    let margin = expected.abs() / BigInt::from(2).pow(AGREEMENT);
    let ends = [value.compare(&(&expected - &margin))?, value.compare(&(expected + margin))?];
    Ok(ends == [Greater, Less])
}

/// `TCHISLA_ORACLE_CASES` sets the number of answers, for a long run.
#[test]
fn the_evaluator_agrees_with_an_independent_system() {
    let cases = std::env::var("TCHISLA_ORACLE_CASES").map_or(400, |text| text.parse().unwrap());
    let (mut judged, mut zeros, mut undefined, mut undecided) = (0, 0, 0, 0);
    for seed in 0..cases {
        let text = generate::answer(&mut fastrand::Rng::with_seed(seed));
        let expr = parse(&text);
        let expected = match oracle::value(&expr) {
            Err(NoAnswer::Unsure) => continue,
            outcome => outcome.ok().map(fraction),
        };
        judged += 1;
        zeros += u64::from(expected.as_ref().is_some_and(Zero::is_zero));
        undefined += u64::from(expected.is_none());
        match agrees(&expr, expected) {
            Ok(agrees) => assert!(agrees, "seed {seed}: {text}"),
            Err(_) => undecided += 1,
        }
    }
    println!("{judged} judged: {zeros} zero, {undefined} undefined, {undecided} undecided");
    assert!(judged > cases * 9 / 10 && zeros > cases / 5 && undefined > cases / 10);
    assert!(undecided < cases / 20);
}

#[test]
fn many_large_radicands_do_not_use_up_the_work() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut roots = |count, sign| {
        let root = |_| format!("√{}", rng.u64(1 << 30..1 << 40));
        (0..count).map(root).collect::<Vec<_>>().join(sign)
    };
    for text in [roots(120, "+"), roots(120, "*"), format!("({})^12", roots(4, "+"))] {
        let order = evaluate(&parse(&text)).map(|mut value| value.compare(&Target::zero()));
        assert_eq!(order, Ok(Ok(Greater)), "{text}");
    }
}

#[test]
fn huge_factorials_and_powers_cancel() {
    let cases = [
        ("(2000!/1000!)/(1999!/1001!)", 2002000),
        ("√((9!)!*(9!+1)!/(9!+1))/(9!)!", 1),
        ("((8!)!+(8!+1)!)/(8!)!", 40322),
        ("√((8!+2)!+(8!)!)^2/(8!)!", 1625823363),
        ("(√((6!)!*4)+√((6!)!))/√((6!)!)", 3),
        ("√(502!+500!)^2/500!", 251503),
        ("√(501!*500!*501)/501!", 1),
        ("√√√√(501!/500!/501)", 1),
        ("√√√√(501!)/√√√√(500!)/√√√√501", 1),
        ("(√√√(501!)/√√√(499!))^8", 250500),
        ("(√√√√√(503!)+√√√√√(503!))^32/502!/2^32", 503),
        ("(√√√√√(503!)/√√√√√(500!))^32", 126505506),
        ("(√(720!)+√√(720!^2))^8/720!^4", 256),
        ("(√√(501!)+√√(500!*501))^4/501!", 16),
        ("501!^9/500!^9/501^8", 501),
        ("501!^99/500!^99/501^98", 501),
        ("501!^999/500!^999/501^998", 501),
        ("720!^720/719!^720/720^719", 720),
        ("(√((4!)!+28!)+√((4!)!))^2/(4!)!", 492804),
        ("√(28!+(4!)!)/√((4!)!)", 701),
        ("√√√((√√√√5+√√√√5)^5!*√5)", 163840),
        ("√√√√√√√√√√√((√√√7+√√√7)^(2^14))/2", 896),
        ("(√√√√√(7!)+√√√√√(7!))^(7!)/2^(7!)/√(7!)^315", 1),
        ("(√(7!)+√(7*7!)/√7)^7!/(4*7!)^(7!/2)", 1),
        ("(√(1009*1013)+√1009*√1013)^1000/(4*1009*1013)^500", 1),
        ("(√(1009*1013^3)+√1009*√1013)^1000/(1014^2*1009*1013)^500", 1),
        ("(√√(1009*1013)+√√1009*√√1013)^4/1009/1013", 16),
        ("(√√√√(1009*1013)+√√√√1009*√√√√1013)^16/1009/1013", 65536),
        ("√√√√√(1009*1013*1019)/√√√√√1009/√√√√√1013/√√√√√1019", 1),
        ("(√(1009*1013^2)+√1009)^64/1009^32/1014^63", 1014),
        ("(√((4!)!+1)+√(4*(4!)!+4))^100/((4!)!+1)^50/3^99", 3),
        ("(√((6!)!+1)+√(4*(6!)!+4))^2/((6!)!+1)", 9),
        ("(√((6!)!+1)+√(4*(6!)!+4))^100/((6!)!+1)^50/3^99", 3),
        ("(√((9!)!+1)+√(4*(9!)!+4))^2/((9!)!+1)", 9),
        ("((4!)!+1)!/((4!)!)!-(4!)!", 1),
        ("1100!/(1099!+1098!)/1099", 1),
        ("((9!)!-(9!-1)!)/((9!-2)!*(9!-1))+1", 362880),
        ("1200!/600!/(1199!/601!)", 721200),
        ("1000!/(999!/499!)/500!", 2),
        ("(7!)!/(7!-1)!/(500!/499!)*25", 252),
        ("√(999!*1000!*10)/999!", 100),
        ("√(499!*502!*502*501*500)/502!", 1),
        ("(502!/499!)^7/(502*501*500)^7", 1),
        ("22!/(22/2)!^2", 705432),
        ("(4!+4)!/√(((4*4)!/4!)^4)", 401166),
        ("(√√√(4!^4!)+√4)!/(√√√(4!^4!))!", 191144450),
        ("√(√√√√√(√√(3!)+√√(3!))^(3!)!*√3/√√√(3!))", 442368),
        ("√(√√√√√√√((1+1)*√√(11-1))^(1+1)^11)", 25600),
    ];
    let is_decided = |&(text, target): &(&str, i64)| {
        let order =
            |target: i64| evaluate(&parse(text)).ok()?.compare(&BigInt::from(target).into()).ok();
        (order(target), order(target + 1)) == (Some(Equal), Some(Less))
    };
    let failures: Vec<_> = cases.into_iter().filter(|case| !is_decided(case)).collect();
    assert_eq!(failures, []);
}
