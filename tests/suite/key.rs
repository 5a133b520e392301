//! Keys: the built-in one, and those that users keep.

use tchisla_core::Solver;
use tchisla_expr::{Preset, Puzzle, Rules};
use tchisla_verify::Key;

use crate::program::{pipe, root};

#[test]
fn the_built_in_key_is_whole_and_right() {
    let key = Key::read(tchisla_key::CSV.as_bytes(), "key.csv", &Rules::default(), None).unwrap();
    let expected =
        (1..=10_000).flat_map(|target| (1..=9).filter_map(move |digit| Puzzle::new(target, digit)));
    assert!(key.puzzles().iter().cloned().eq(expected));
    assert!(
        (1..=10_000).all(|target| (1..=9).all(|digit| tchisla_key::best(target, digit).is_some()))
    );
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
    for (name, preset, puzzles) in
        [("version-1.csv", Preset::Tchisla, 6), ("version-1-four-fours.csv", Preset::FourFours, 3)]
    {
        let key = Key::read(
            std::fs::File::open(root().join("fixtures/keys").join(name)).unwrap(),
            name,
            &Rules::new(preset),
            None,
        );
        assert_eq!(key.unwrap().puzzles().len(), puzzles);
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
    ];
    let broken = rows.map(|row| refusal(&format!("target,digit,count,answer\n4,4,1,4\n{row}\n")));
    insta::assert_snapshot!(
        [broken.concat(), refusal("8#4 = 4+4"), refusal("target,digit,count,answer")].concat()
    );
}
