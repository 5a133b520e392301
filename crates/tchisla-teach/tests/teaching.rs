//! Steps, hints and the instructions on a sheet.

use std::ops::ControlFlow;

use tchisla_core::{Limits, Solver};
use tchisla_expr::{Expr, Feature, Notation, Preset, Puzzle, Rules};
use tchisla_parse::{Answer, PuzzleSet};
use tchisla_teach::{Draw, Hint, Questions, ShownValue, advise, hints, steps};

fn tree(text: &str) -> Expr {
    Answer::parse(text, &Rules::default()).unwrap().first().expr.clone()
}

#[test]
fn hints_name_operands_as_a_person_would() {
    for (answer, hint) in [
        ("(4+4)*√8", "its operands are 8 and 2√2"),
        ("4!!/(4!-√4)!", "its operands are 24! and 22!"),
        ("√√√((4/4+4)^4!)", "its operand is 15625"),
        ("√(4^4!)", "its operand is 4^24"),
        ("(7!!+7)/7", "its operands are 7+5040! and 7"),
        ("(√√√√(7!)*71/420)^7", "its operands are about 0.288012 and 7"),
    ] {
        assert_eq!(hints(&tree(answer))[2].to_string(), hint);
    }
    assert_eq!(hints(&tree("4+4")), [Hint::Count(2), Hint::LastOperation(Some(Feature::Add))]);
}

#[test]
fn steps_round_only_what_is_hard_to_read() {
    let printed = |step: tchisla_teach::Step| step.print(Notation::Unicode, &Rules::default());
    let worked: Vec<String> =
        steps(&tree("√√√(7!)+√(8!*8!+8/8)")).into_iter().map(printed).collect();
    assert_eq!(worked[..4], ["7! = 5040", "√(7!) = 12√35", "√√(7!) = 2√√315", "√√√(7!) ≈ 2.90271"]);
    assert!(worked.contains(&"√(8!*8!+8/8) ≈ 40320.0000124".into()), "{worked:?}");
}

#[test]
fn steps_of_an_answer_with_decimals_are_in_decimals() {
    let printed = |step: tchisla_teach::Step| step.print(Notation::Unicode, &Rules::default());
    let worked: Vec<String> = steps(&tree("(.4-4.4*.4)/.4_")).into_iter().map(printed).collect();
    assert_eq!(
        worked,
        ["4.4*.4 = 1.76", ".4-4.4*.4 = -1.36", ".4_ = 4/9", "(.4-4.4*.4)/.4_ = -3.06"]
    );
}

#[test]
fn no_hint_or_step_of_a_best_answer_is_long() {
    let pool: PuzzleSet = "1-1500#7-9".parse().unwrap();
    let _ =
        Solver::new(Rules::default()).solve_each(pool.puzzles(), pool.count(), |_, outcomes| {
            for answer in outcomes.into_iter().map(|outcome| outcome.answer.unwrap()) {
                let mut values: Vec<_> =
                    steps(&answer).into_iter().map(|step| step.value).collect();
                if let Some(Hint::Operands(operands)) = hints(&answer).get(2) {
                    values.extend(operands.iter().cloned());
                }
                for value in values.iter().map(ShownValue::to_string) {
                    assert!(
                        value.len() <= 25 && value.matches('√').count() <= 2,
                        "{answer}: {value}"
                    );
                }
            }
            ControlFlow::<()>::Continue(())
        });
}

#[test]
fn advice_names_a_feature_that_gives_an_answer() {
    let (rules, puzzle) = (Rules::new(Preset::FourFours), Puzzle::new(113, 4).unwrap());
    let advice = advise(rules, &Limits::default(), vec![puzzle.clone()]);
    let [feature] = advice[&puzzle][..] else { panic!("one feature is enough") };
    assert!(Solver::new(rules.allow(feature)).solve(&puzzle).answer.is_some());
}

#[test]
fn what_a_sheet_says_of_each_rule_is_true_and_its_example_is_not_asked() {
    let rules = Feature::ALL.into_iter().fold(Rules::new(Preset::FourFours), Rules::allow);
    let mut draw = Draw::new("16-24#4".parse().unwrap(), rules);
    draw.questions = Questions::All;
    let sheet = draw.run(&Limits::default()).unwrap().sheet_text();
    let value = |text: &str| {
        let answer = Answer::parse(text, &rules).unwrap();
        tchisla_exact::evaluate(&answer.first().expr).unwrap().describe()
    };
    let usages: Vec<&str> = sheet.lines().filter(|line| line.starts_with("#   ")).collect();
    assert_eq!(usages.len(), Feature::ALL.len());
    for line in usages {
        let equation = line.rsplit("  ").next().unwrap().split(", ").next().unwrap();
        let sides: Vec<_> =
            equation.split(" = ").filter(|it| !it.contains('…')).map(value).collect();
        assert!(sides.iter().all(|side| *side == sides[0]), "{line}");
    }
    assert!(sheet.contains("# Example: 180#4 = 44*4+4\n"));
}
