//! The brackets that a typeset answer gets.

use tchisla_expr::{Feature, Rules};
use tchisla_parse::Answer;
use tchisla_typeset::{mathml, target_mathml};

fn typeset(text: &str, rules: Rules) -> Option<String> {
    mathml(&Answer::parse(text, &rules).unwrap().first().expr, &rules)
}

/// The characters shown, with what is stacked in square brackets after its element's name.
fn outline(markup: &str) -> String {
    let piece = |piece: &str| match piece.split_once('>').unwrap_or_default() {
        (tag @ ("msqrt" | "mroot" | "mfrac" | "msup"), _) => format!("{}[", &tag[1..]),
        ("/msqrt" | "/mroot" | "/mfrac" | "/msup", _) => "]".into(),
        (_, text) => text.into(),
    };
    markup.split('<').map(piece).collect()
}

#[test]
fn brackets_stand_where_the_layout_does_not_group() {
    for (answer, shown) in [
        ("(1+2)/(3*4)", "frac[1+23×4]"),
        ("1-(2-3)+-4", "1−(2−3)+(−4)"),
        ("-(1+2)*3", "(−(1+2))×3"),
        ("(-1)^(2+3)", "sup[(−1)2+3]"),
        ("(1^2)^3", "sup[(sup[12])3]"),
        ("(1/2)^3", "sup[(frac[12])3]"),
        ("(√9)!+√(9!)", "(sqrt[9])!+sqrt[9!]"),
        ("(2^3)!!", "(sup[23])!!"),
        ("root(3,8)*gamma(4)", "root[83]×Γ(4)"),
    ] {
        assert_eq!(outline(&typeset(answer, Rules::default()).unwrap()), shown, "{answer}");
    }
    let rules = Rules::default().allow(Feature::DoubleFactorial);
    assert_eq!(outline(&typeset("(3!)!+3!!", rules).unwrap()), "(3!)!+3!!");
    assert_eq!(outline(&target_mathml(&"-22/7".parse().unwrap())), "−frac[227]");
}

#[test]
fn a_tree_too_deep_for_a_browser_is_not_typeset() {
    assert_eq!(typeset(&("√".repeat(500) + "4"), Rules::default()), None);
}
