//! Keys: the built-in one, and those that users keep.

use tchisla_core::Solver;
use tchisla_expr::{Feature, Preset, Puzzle, Rules};
use tchisla_verify::Key;

use crate::program::{Folder, pipe, root, run};

#[test]
fn the_built_in_key_is_whole_and_right() {
    let key = Key::read(tchisla_key::CSV.as_bytes(), "key.csv", &Rules::default(), None).unwrap();
    let expected =
        (1..=10_000).flat_map(|target| (1..=9).filter_map(move |digit| Puzzle::new(target, digit)));
    assert!(key.puzzles().iter().cloned().eq(expected));
    assert!((1..=10_000).all(|target| (1..=9).all(|digit| {
        tchisla_key::best(target, digit)
            .is_some_and(|(count, _)| tchisla_key::count(target, digit) == Some(count))
    })));
}

/// If this fails, write the key again with the command in `docs/architecture.md`.
#[test]
fn the_built_in_key_is_not_stale() {
    let (mut solver, mut random) = (Solver::new(Rules::default()), fastrand::Rng::with_seed(8));
    for _ in 0..600 {
        let (target, digit) = (random.u32(1..=10_000), random.u8(1..=9));
        let outcome = solver.solve(&Puzzle::new(target.into(), digit).unwrap());
        assert_eq!(
            outcome.count(),
            tchisla_key::best(target, digit).map(|(count, _)| count),
            "{}",
            outcome.puzzle
        );
    }
}

/// These files are never written again: they stand for the keys that users have stored.
#[test]
fn keys_of_every_released_format_open_whole() {
    let four_fours = Rules::new(Preset::FourFours);
    let stated = four_fours.allow(Feature::Gamma).forbid(Feature::Neg);
    for (name, flags, rules, puzzles) in [
        ("version-1.csv", Rules::default(), None, 6),
        ("version-1-four-fours.csv", four_fours, None, 3),
        ("version-2.csv", Rules::default(), Some(stated), 4),
    ] {
        let file = std::fs::File::open(root().join("fixtures/keys").join(name)).unwrap();
        let key = Key::read(file, name, &flags, None).unwrap();
        assert_eq!((key.rules(), key.puzzles().len()), (rules, puzzles));
    }
}

#[test]
fn any_rules_are_read_back_from_their_text() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let mut rules = Rules::new(Preset::ALL[random.usize(..2)]);
        for feature in Feature::ALL {
            rules = [rules, rules.allow(feature), rules.forbid(feature)][random.usize(..3)];
        }
        let rules = if random.bool() { rules.exactly(random.u8(1..)) } else { rules };
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
}

#[test]
fn a_key_s_rules_need_no_flags_and_stand_no_contradiction() {
    let status = |flags: &str| {
        let answer = "113 'Γ(Γ(4))+√4-4/.4_' --key fixtures/keys/version-2.csv";
        run(&format!("tchisla-verify check {answer} {flags}")).status
    };
    assert_eq!(["", "--rules four-fours", "--allow gamma", "--count 4"].map(status), [0; 4]);
    assert_eq!(
        ["--rules tchisla", "--allow percent", "--forbid gamma", "--count 5"].map(status),
        [2; 4]
    );
}

#[test]
fn an_unproven_count_is_only_an_upper_bound() {
    let check = |puzzle: &str, status: &str| {
        let (target, digit) = puzzle.split_once('#').unwrap();
        let key = format!("target,digit,count,answer,status\n{target},{digit},4,,{status}");
        let line = format!(
            "tchisla-verify check {puzzle} '{digit}^{digit}+{digit}-{digit}' --key key.csv"
        );
        let checked = Folder::with(&[("key.csv", key)]).run(&format!("{line} --format json"));
        [checked.field("verdict"), checked.field("best")].concat()
    };
    // The first is in the built-in key, and the second takes a search.
    for puzzle in ["256#4", "46656#6"] {
        assert_eq!(check(puzzle, "solved"), ["best", "4"]);
        assert_eq!(check(puzzle, "unproven"), ["correct", "2"]);
    }
}

#[test]
fn a_broken_key_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key.csv");
    let refusal = |rows: &str| {
        std::fs::write(&path, rows).unwrap();
        let graded =
            pipe(&format!("tchisla-verify grade - --key '{}'", path.display()), "8#4 = 4+4");
        assert_eq!((graded.status, &*graded.out), (2, ""));
        graded.err.replace(path.to_str().unwrap(), "KEY")
    };
    let rows = [
        "x,4,2,4+4",
        "8,0,2,4+4",
        "8,4,two,4+4",
        "8,4,3,4+4",
        "9,4,2,4+4",
        "10,4,2,4/.4",
        "x,4,2,",
        "04-Jan,4,3,4/4/4",
        "1,4,2,04/04/27",
        "8,4,2,4+4,chess",
        "8,4,2,4+4,four-fours",
        "8,4,2,4+4,tchisla forbid add\n16,4,2,4*4,tchisla",
    ];
    let broken =
        rows.map(|row| refusal(&format!("target,digit,count,answer,rules\n4,4,1,4\n{row}\n")));
    insta::assert_snapshot!(
        [broken.concat(), refusal("8#4 = 4+4"), refusal("target,digit,count,answer")].concat()
    );
}
