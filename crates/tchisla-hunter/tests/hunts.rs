//! The hunter finds odd answers, keeps to the rules, and tells a solver's misses from its limits.

use tchisla_expr::{Digit, Feature, Rules};
use tchisla_hunter::{Find, Shape, hunt, survey};

fn quick(levels: u8) -> Shape {
    Shape { levels, width: 30_000, pairs: 300_000, integers: 10_000, ..Shape::default() }
}

#[test]
fn odd_answers_of_each_kind_are_found() {
    let default = Rules::default();
    let cases = [
        ("256", 1, default, 6),
        ("705432", 2, default, 6),
        ("89915392", 2, default, 6),
        ("8010", 8, default, 6),
        ("191144450", 4, default, 5),
        ("393750", 8, default, 5),
        ("1408", 8, default.forbid(Feature::Mul).forbid(Feature::Div), 5),
        ("1/44", 4, default.forbid(Feature::Div), 3),
        ("-20", 4, default.forbid(Feature::Neg), 2),
        ("1000", 5, default.allow(Feature::Percent), 2),
        ("384", 4, default.allow(Feature::DoubleFactorial), 1),
        ("256", 4, default.allow(Feature::Square), 1),
        ("2", 8, default.allow(Feature::Root).exactly(3), 3),
    ];
    for (target, digit, rules, count) in cases {
        let finds = hunt(
            Digit::new(digit).unwrap(),
            &rules,
            &quick(count + u8::from(target.contains('/'))),
        )
        .finds;
        let find = finds.iter().find(|find| find.target == target);
        assert_eq!(find.map(|find| find.count), Some(count.into()), "{target}#{digit}");
    }
}

#[test]
fn under_every_rule_set_each_find_reads_back_and_is_proved() {
    for plan in survey() {
        let shape =
            Shape { integers: 300, fractions: 100, pairs: 20_000, width: 3_000, ..plan.shape };
        let catch = hunt(Digit::FOUR, &plan.rules, &shape);
        assert!(catch.finds.len() > 300, "{}", plan.name);
        assert_eq!(catch.unproved, [], "{}", plan.name);
        let false_find = catch.finds.iter().find(|find| !find.is_proved(&plan.rules));
        assert_eq!(false_find, None, "{}", plan.name);
    }
}

#[cfg(unix)]
#[test]
fn a_miss_is_a_claim_that_a_proved_find_refutes() {
    use std::os::unix::fs::PermissionsExt;
    use tchisla_hunter::{Error, SolverProgram, compare};

    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("made-up-solver");
    let rows = r#"{"target":"8","count":2,"status":"solved"}
        {"target":"16","count":3,"status":"solved"}
        {"target":"1","count":null,"status":"none"}
        {"target":"44","count":4,"status":"unproven","lower_bound":3}
        {"target":"6","count":4,"status":"unproven","lower_bound":2}"#;
    std::fs::write(&path, format!("#!/bin/sh\necho '{rows}'")).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    let solver = SolverProgram { path, flags: Vec::new() };
    let against = |finds: &[Find]| compare(finds, &solver, &Rules::default(), |_, _| {});
    let mut finds = [("8", "4+4"), ("16", "4*4"), ("1", "4/4"), ("44", "44"), ("6", "4+√4")].map(
        |(target, answer)| Find {
            target: target.into(),
            digit: 4,
            count: 2,
            answer: answer.into(),
        },
    );

    let comparison = against(&finds).unwrap();
    let missed: Vec<&str> = comparison.misses.iter().map(|miss| &*miss.find.target).collect();
    assert_eq!((comparison.reached, missed), (1, vec!["16", "1", "44"]));
    assert_eq!(comparison.unsettled, finds[4..]);
    assert!(matches!(against(&finds[1..]), Err(Error::Output(_))));
    finds[1].answer = "4^4".into();
    assert!(matches!(against(&finds), Err(Error::FalseFind(_))));
}
