//! An answer worked from the inside out.

use std::collections::HashSet;

use tchisla_exact::describe_parts;
use tchisla_expr::{Expr, Notation, Rules};

use crate::ShownValue;

/// The most operators in an answer that is worked. Each step repeats the steps inside it, so their
/// length grows with the square of this.
pub const MAX_STEPS: usize = 1000;

/// A part of an answer, and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The part.
    pub part: Expr,
    /// What it comes to.
    pub value: ShownValue,
}

impl Step {
    /// The step as a line: `√8+√8 = 4√2`.
    pub fn print(&self, notation: Notation, rules: &Rules) -> String {
        format!("{} {}", self.part.print(notation, rules), self.value.with_relation())
    }
}

/// Each different part of an answer that has something to work out, the whole last. There are none
/// if the answer has no value, or more than [`MAX_STEPS`] operators.
pub fn steps(answer: &Expr) -> Vec<Step> {
    if answer.operator_count() > MAX_STEPS {
        return Vec::new();
    }
    let mut values = describe_parts(answer).unwrap_or_default().into_iter();
    let (mut steps, mut seen) = (Vec::new(), HashSet::new());
    answer.fold(|shape| {
        let part = Expr::from(shape);
        let value = values.next().map(|value| ShownValue::of(&value, answer));
        if let Some(value) = value.filter(|value| !is_written_as(value, &part))
            && seen.insert(part.clone())
        {
            steps.push(Step { part: part.clone(), value });
        }
        part
    });
    steps
}

/// Whether the step would say nothing, as `√2 = √2` and `.4 = 0.4` do.
fn is_written_as(value: &ShownValue, part: &Expr) -> bool {
    let ShownValue::Exact(value) = value else { return false };
    [value.as_str(), value.trim_start_matches('0')].contains(&part.to_string().as_str())
}
