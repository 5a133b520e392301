//! What a sheet says before its questions: the task, each rule with its meaning, and an example.

use std::collections::HashSet;

use tchisla_expr::{BinaryOp, Digit, Expr, Feature, Literal, Preset, Puzzle, Rules, Target};
use tchisla_parse::Answer;
use tchisla_text::printable;

use crate::Quiz;

/// The digits in an example where the fewest win, and the most in any example.
const EXAMPLE_DIGITS: u8 = 3;
const MAX_EXAMPLE_DIGITS: u8 = 8;

/// Something that the rules allow, shown in use.
pub(crate) struct Permission {
    pub(crate) name: &'static str,
    pub(crate) usage: Expr,
    /// What the usage means, to follow it: `= 4×3×2×1 = 24`.
    pub(crate) meaning: &'static str,
}

/// The digit 4 shows every rule with a small, whole value.
fn permission(feature: Feature, rules: &Rules) -> Option<Permission> {
    let written = match feature {
        Feature::Root => "root(4,4*4)".into(),
        _ => feature.example(Digit::FOUR),
    };
    let meaning = match feature {
        Feature::Concat | Feature::Neg => "",
        Feature::Add => "= 8",
        Feature::DoubleFactorial => "= 4×2 = 8",
        Feature::Sub => "= 0",
        Feature::Mul => "= 16",
        Feature::Div => "= 1",
        Feature::Pow => "= 256",
        Feature::Sqrt | Feature::Root => "= 2",
        Feature::Factorial => "= 4×3×2×1 = 24",
        Feature::Decimal => "= 4/10",
        Feature::Repeating => "= .444… = 4/9",
        Feature::Gamma => "= 3×2×1 = 6",
        Feature::Percent => "= 4/100",
        Feature::Square => "= 16, where the 2 is free",
    };
    let usage = Answer::parse(&written, rules).ok()?.first().expr.clone();
    Some(Permission { name: feature.plain_name(), usage, meaning })
}

impl Quiz {
    pub(crate) fn heading(&self) -> String {
        let is_four_fours = self.rules.preset() == Preset::FourFours
            && (self.rules.count(), self.only_digit()) == (Some(4), Some(Digit::FOUR));
        let game = if is_four_fours { "Four fours" } else { "Tchisla" };
        let title = self.title.as_deref().map(str::trim).filter(|title| !title.is_empty());
        printable(title.unwrap_or(game)).into_owned()
    }

    /// The digit, if all questions have the same.
    pub(crate) fn only_digit(&self) -> Option<Digit> {
        let mut digits = self.questions.iter().map(|outcome| outcome.puzzle.digit);
        digits.next().filter(|&first| digits.all(|digit| digit == first))
    }

    /// The task in a few sentences. `its_digit` says where a question's own digit is to be found.
    pub(crate) fn task(&self, its_digit: &str) -> String {
        let digit =
            self.only_digit().map_or(its_digit.into(), |digit| format!("the digit {digit}"));
        let times = match self.rules.count() {
            None => "as few times as you can".into(),
            Some(1) => "exactly once".into(),
            Some(count) => format!("exactly {count} times"),
        };
        let warning = match self.questions.iter().filter(|it| it.answer.is_none()).count() {
            0 => String::new(),
            1 => " One of them has no known answer.".into(),
            count => format!(" {count} of them have no known answer."),
        };
        format!("Make each number using {digit} {times}, and no other digit.{warning}")
    }

    pub(crate) fn permissions(&self) -> Vec<Permission> {
        self.rules.allowed().filter_map(|feature| permission(feature, &self.rules)).collect()
    }

    /// A plain answer that keeps the rules, to a puzzle that the quiz does not ask.
    pub(crate) fn example(&self) -> Option<(Puzzle, Expr)> {
        use BinaryOp::{Add, Div, Mul, Sub};
        let count = self.rules.count().unwrap_or(EXAMPLE_DIGITS);
        let asked: HashSet<&Puzzle> = self.questions.iter().map(|it| &it.puzzle).collect();
        let digits = self.questions.first().map(|first| first.puzzle.digit).into_iter();
        let forms = [(1, Mul, Add), (2, Mul, Add), (1, Mul, Mul), (1, Add, Add), (2, Div, Sub)];
        let example = |digit, (run, first, others): (u8, BinaryOp, BinaryOp)| {
            let number = |length: u8| Expr::number(Literal::run(digit, length.into()));
            let answer = (0..count.checked_sub(run)?).fold(number(run), |left, place| {
                Expr::binary(if place == 0 { first } else { others }, left, number(1))
            });
            let value = tchisla_exact::evaluate(&answer).ok()?.describe().exact?;
            let puzzle = Puzzle { target: value.parse::<Target>().ok()?, digit };
            (answer.forbidden_use(&self.rules).is_none() && !asked.contains(&puzzle))
                .then_some((puzzle, answer))
        };
        digits
            .chain(Digit::all().skip(2))
            .filter(|_| count <= MAX_EXAMPLE_DIGITS)
            .find_map(|digit| forms.into_iter().find_map(|form| example(digit, form)))
    }
}
