//! Answers to show.

use serde::Serialize;
use tchisla_expr::{Expr, Notation, Rules};
use tsify::Tsify;

/// An answer as text, and typeset.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Formula {
    /// It reads back as the same answer.
    pub text: String,
    /// Markup that is safe to put in the page, unless the answer is too large to draw.
    pub mathml: Option<String>,
}

impl Formula {
    pub(crate) fn of(answer: &Expr, rules: &Rules) -> Self {
        let text = answer.print(Notation::Unicode, rules);
        Self { text, mathml: tchisla_typeset::mathml(answer, rules) }
    }
}
