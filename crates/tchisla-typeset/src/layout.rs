//! A tree as MathML elements. Bars and raised exponents group what they cover, so this needs
//! other brackets than a line of text does.

use tchisla_expr::{BinaryOp, Expr, Literal, Shape, UnaryOp};

/// What a part looks like from outside, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Outline {
    Sum,
    Signed,
    Product,
    /// A fraction, root or power. A sign after it would seem to belong to one of its corners.
    Stacked,
    Factorial,
    Closed,
}

/// One element, and whether it holds anything taller than a digit.
struct Part {
    element: String,
    outline: Outline,
    is_tall: bool,
}

pub(crate) fn markup(answer: &Expr, double_factorial: bool) -> String {
    let whole = answer.fold(|shape| match shape {
        Shape::Number(literal) => number(literal),
        Shape::Unary(op, operand) => unary(op, operand, double_factorial),
        Shape::Binary(op, left, right) => binary(op, left, right),
    });
    whole.element
}

pub(crate) fn negated(element: &str) -> String {
    format!("<mrow><mo>−</mo>{element}</mrow>")
}

fn number(literal: &Literal) -> Part {
    let element = match literal.parts() {
        [whole, "", ""] => format!("<mn>{whole}</mn>"),
        [whole, fixed, ""] => format!("<mn>{whole}.{fixed}</mn>"),
        [whole, fixed, repeating] => {
            format!("<mrow><mn>{whole}.{fixed}</mn><mn class=\"repeating\">{repeating}</mn></mrow>")
        }
    };
    Part { element, outline: Outline::Closed, is_tall: false }
}

fn unary(op: UnaryOp, operand: Part, double_factorial: bool) -> Part {
    let is_tall = operand.is_tall;
    let postfix = |sign: &str, operand: String| {
        format!("<mrow>{operand}<mo lspace=\"0\" rspace=\"0\">{sign}</mo></mrow>")
    };
    let (element, outline) = match op {
        UnaryOp::Neg => (negated(&operand.at_least(Outline::Product)), Outline::Signed),
        UnaryOp::Sqrt => return stacked(format!("<msqrt>{}</msqrt>", operand.element)),
        UnaryOp::Square => return power(operand, "<mn>2</mn>"),
        UnaryOp::Gamma => {
            let name = "<mi mathvariant=\"normal\">Γ</mi>";
            (format!("<mrow>{name}{}</mrow>", operand.bracketed()), Outline::Closed)
        }
        UnaryOp::Percent => (postfix("%", operand.at_least(Outline::Factorial)), Outline::Closed),
        UnaryOp::Factorial | UnaryOp::DoubleFactorial => {
            let sign = if op == UnaryOp::Factorial { "!" } else { "!!" };
            let needed = if double_factorial { Outline::Closed } else { Outline::Factorial };
            (postfix(sign, operand.at_least(needed)), Outline::Factorial)
        }
    };
    Part { element, outline, is_tall }
}

fn binary(op: BinaryOp, left: Part, right: Part) -> Part {
    let is_tall = left.is_tall || right.is_tall;
    let (sign, outline, after) = match op {
        BinaryOp::Add => ("+", Outline::Sum, Outline::Product),
        BinaryOp::Sub => ("−", Outline::Sum, Outline::Product),
        BinaryOp::Mul => ("×", Outline::Product, Outline::Stacked),
        BinaryOp::Div => {
            return stacked(format!("<mfrac>{}{}</mfrac>", left.element, right.element));
        }
        BinaryOp::Root => {
            return stacked(format!("<mroot>{}{}</mroot>", right.element, left.element));
        }
        BinaryOp::Pow => return power(left, &right.element),
    };
    let (left, right) = (left.at_least(outline), right.at_least(after));
    Part { element: format!("<mrow>{left}<mo>{sign}</mo>{right}</mrow>"), outline, is_tall }
}

fn power(base: Part, exponent: &str) -> Part {
    stacked(format!("<msup>{}{exponent}</msup>", base.at_least(Outline::Factorial)))
}

fn stacked(element: String) -> Part {
    Part { element, outline: Outline::Stacked, is_tall: true }
}

impl Part {
    fn at_least(self, outline: Outline) -> String {
        if self.outline >= outline { self.element } else { self.bracketed() }
    }

    fn bracketed(self) -> String {
        // Some fonts' first larger bracket is much larger, and ungainly around a plain sum.
        let open =
            if self.is_tall { "<mo symmetric=\"false\">" } else { "<mo stretchy=\"false\">" };
        format!("<mrow>{open}(</mo>{}{open})</mo></mrow>", self.element)
    }
}
