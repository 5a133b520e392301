//! Times the calls that another program would make.
#![allow(missing_docs)]

use criterion::{Criterion, criterion_group, criterion_main};
use tchisla_core::Solver;
use tchisla_expr::{Preset, Puzzle, Rules};
use tchisla_parse::Answer;
use tchisla_verify::Checker;

fn checking(criterion: &mut Criterion) {
    let rules = Rules::default();
    let answers = [
        ("plain", 100, 2, "((22-2)/2)^2"),
        ("radicals", 1024, 8, "√((√8+√8)^8)"),
        ("nested radicals", 4, 7, "√(7+√(7*7-7/7))+√(7-√(7*7-7/7))"),
    ];
    for (name, target, digit, text) in answers {
        let (puzzle, mut checker) = (Puzzle::new(target, digit).unwrap(), Checker::new(rules));
        criterion.bench_function(&format!("parse {name}"), |timer| {
            timer.iter(|| Answer::parse(text, &rules))
        });
        criterion.bench_function(&format!("check {name}"), |timer| {
            timer.iter(|| checker.check(&puzzle, text))
        });
    }
}

fn solving(criterion: &mut Criterion) {
    for (preset, target, digit) in
        [(Preset::Tchisla, 100, 2), (Preset::Tchisla, 8774, 7), (Preset::FourFours, 103, 4)]
    {
        let (puzzle, mut warm) =
            (Puzzle::new(target, digit).unwrap(), Solver::new(Rules::new(preset)));
        criterion.bench_function(&format!("solve {puzzle}"), |timer| {
            timer.iter(|| Solver::new(Rules::new(preset)).solve(&puzzle))
        });
        criterion.bench_function(&format!("solve {puzzle} again"), |timer| {
            timer.iter(|| warm.solve(&puzzle))
        });
    }
}

criterion_group!(benches, checking, solving);
criterion_main!(benches);
