//! Typesets answers as MathML, which browsers draw with no script and no download. The markup
//! holds only digits and fixed text, so it can go into a page as it is, together with [`CSS`].
//!
//! ```
//! use tchisla_expr::Rules;
//! use tchisla_parse::Answer;
//!
//! let rules = Rules::default();
//! let answer = Answer::parse("√4", &rules)?;
//! assert_eq!(
//!     tchisla_typeset::mathml(&answer.first().expr, &rules).unwrap(),
//!     r#"<math displaystyle="true"><msqrt><mn>4</mn></msqrt></math>"#
//! );
//! # Ok::<(), tchisla_parse::Error>(())
//! ```

mod layout;

use tchisla_expr::{Expr, Feature, Rules, Target};

/// The style sheet that every page with this MathML needs.
pub const CSS: &str = include_str!("math.css");

/// Browsers give up on MathML that is nested much deeper than a tree of this size can be.
const MAX_NODES: usize = 200;

/// An answer as a `<math>` element, unless it is too large to draw. The rules decide whether a
/// factorial of a factorial needs brackets.
pub fn mathml(answer: &Expr, rules: &Rules) -> Option<String> {
    let double_factorial = rules.allows(Feature::DoubleFactorial);
    (answer.nodes().len() <= MAX_NODES).then(|| math(&layout::markup(answer, double_factorial)))
}

/// A target as a `<math>` element: a fraction is stacked, and a minus sign is a real one.
pub fn target_mathml(target: &Target) -> String {
    let numerator = format!("<mn>{}</mn>", target.numer().magnitude());
    let size = if target.is_integer() {
        numerator
    } else {
        format!("<mfrac>{numerator}<mn>{}</mn></mfrac>", target.denom())
    };
    math(&if *target < Target::default() { layout::negated(&size) } else { size })
}

fn math(body: &str) -> String {
    format!("<math displaystyle=\"true\">{body}</math>")
}
