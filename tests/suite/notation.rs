//! Printing and parsing.

use proptest::prelude::*;
use tchisla_expr::{BinaryOp::*, Expr, Feature, Notation, Rules, UnaryOp::*};
use tchisla_parse::Answer;

use crate::trees::{seeded, trees};

fn any_tree() -> impl Strategy<Value = Expr> {
    trees(
        &[Neg, Sqrt, Factorial, Gamma, Percent, Square, DoubleFactorial],
        &[Add, Sub, Mul, Div, Pow, Root],
    )
}

fn everything() -> Rules {
    Feature::ALL.into_iter().fold(Rules::default(), Rules::allow)
}

fn readings(text: &str, rules: &Rules) -> Vec<Expr> {
    let readings = Answer::parse(text, rules).map(Answer::into_readings).unwrap_or_default();
    readings.into_iter().map(|reading| reading.expr).collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_notation_reads_back_one_way(tree in any_tree()) {
        let without = everything().forbid(Feature::DoubleFactorial);
        for rules in [everything(), without].into_iter().filter(|rules| tree.forbidden_use(rules).is_none()) {
            for notation in [Notation::Unicode, Notation::Ascii, Notation::Latex, Notation::Rpn] {
                let text = tree.print(notation, &rules);
                prop_assert_eq!(readings(&text, &rules), [tree.clone()], "{}", text);
            }
        }
    }

    #[test]
    fn no_bracket_can_be_spared(tree in trees(&[Neg, Sqrt, Factorial], &[Add, Sub, Mul, Div, Pow])) {
        let text = tree.to_string();
        let mut opens = Vec::new();
        for (at, c) in text.char_indices() {
            opens.extend((c == '(').then_some(at));
            // A sign under a root keeps its brackets for the reader's sake.
            if let Some(open) = opens.pop_if(|_| c == ')').filter(|&open| !(text[..open].ends_with('√') && text[open..].starts_with("(-"))) {
                let bare = [&text[..open], &text[open + 1..at], &text[at + 1..]].concat();
                prop_assert_ne!(readings(&bare, &Rules::default()), [tree.clone()], "{}", text);
            }
        }
    }

    #[test]
    fn an_error_points_into_the_text(text in "[4.()+√!^{} _x²\\\\,$-]{0,12}") {
        if let Err(error) = Answer::parse(&text, &everything()) {
            prop_assert!(text.get(error.span).is_some());
        }
    }
}

#[test]
fn an_unknown_word_is_named_whole() {
    for word in
        ["sqr", "factor", "log", "xor", "powr", "vier", "fünf", "\\sqr", "\\lfloor", "plusses"]
    {
        for text in [format!("4+{word}(4)"), format!("4 {word} 4")] {
            let error = Answer::parse(&text, &everything()).unwrap_err();
            assert_eq!(&text[error.span], word, "{text}");
        }
    }
}

#[test]
fn spellings() {
    let cases = [
        ("-2^2", "-2^2"),
        ("(-2)^2", "(-2)^2"),
        ("4^4!", "4^4!"),
        ("4^-4*4", "4^-4*4"),
        ("2^2^2", "2^2^2"),
        ("√4×4", "√4*4"),
        ("sqrt 4 sqrt 4", "√4*√4"),
        ("(4+4)4", "(4+4)*4"),
        ("4!(4)", "4!*4"),
        ("4⁻⁴⁴", "4^-44"),
        ("4\\*\\*4", "4^4"),
        ("POWER(4;4)", "4^4"),
        ("fact(4)", "4!"),
        ("`4+4`", "4+4"),
        ("\\frac44", "4/4"),
        ("\\dfrac{4}4", "4/4"),
        ("4^{4}!", "(4^4)!"),
        ("\\sqrt[4]{4}", "root(4,4)"),
        ("\\(4\\cdot\\,4\\div4\\)", "4*4/4"),
        (".\\dot{4}", ".4_"),
        (".4\u{307}", ".4_"),
        ("4.4…", "4.4_"),
        (".4(4)", ".4*4"),
        ("｛４－４｝", "4-4"),
        ("4 neg 4 ^", "(-4)^4"),
        ("+4", "4"),
        ("√9!", "√(9!) or (√9)!"),
        ("44/4(4)", "44/4*4 or 44/(4*4)"),
        ("sqrt(9)!", "(√9)!"),
        ("0.40+8.0+04+40+0,4", ".4+8+4+40+.4"),
        ("the square root of 4 plus 4 factorial", "√4+4!"),
        ("4 to the power of 4 take away negative 4", "4^4--4"),
        ("4 factorial(4)", "4*4!"),
        ("root 4+root(4)", "√4+√4"),
        ("VV4*∜4", "√√4*√√4"),
        ("∛(4+4)", "root(3,4+4)"),
        ("scipy.special.factorial(4)", "4!"),
        ("{4+4 \\over 4+4}", "(4+4)/(4+4)"),
        (".4r+.4 recurring", ".4_+.4_"),
        (".4 R", "√.4"),
        ("\\sqrt44", "√44 or √4*4"),
        ("$4^44$", "4^44 or 4^4*4"),
        ("$4^4!$", "4^4! or (4^4)!"),
        ("$4^4$", "4^4"),
        ("4^44", "4^44"),
        ("=2^2^2", "(2^2)^2 or 2^2^2"),
        ("=-2^2", "(-2)^2 or -2^2"),
        ("=2-2^2", "2-2^2"),
    ];
    for (text, expected) in cases {
        let read: Vec<String> =
            readings(text, &Rules::default()).iter().map(Expr::to_string).collect();
        assert_eq!(read.join(" or "), expected, "{text}");
    }
}
