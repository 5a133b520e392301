//! Trees as text. Every notation reads back to the same tree, with no bracket to spare.

use std::fmt;

use crate::{BinaryOp, Expr, Feature, Literal, Node, Rules, Shape, UnaryOp};

/// A way to write answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// `√(4!)*4`.
    #[default]
    Unicode,
    /// `sqrt(4!)*4`.
    Ascii,
    /// `\sqrt{4!}\times4`.
    Latex,
    /// `4 ! R 4 *`.
    Rpn,
}

impl Expr {
    /// The answer as text that reads back to this tree under the same rules. The rules matter
    /// because they decide what `!!` means.
    pub fn print(&self, notation: Notation, rules: &Rules) -> String {
        let style = match notation {
            Notation::Unicode => Style::Unicode,
            Notation::Ascii => Style::Ascii,
            Notation::Latex => Style::Latex,
            Notation::Rpn => return postfix(self),
        };
        Printer::new(style, rules).print(self)
    }

    /// The answer typeset as a MathML `<math>` element. It holds only digits and fixed markup.
    pub fn to_mathml(&self, rules: &Rules) -> String {
        let body = Printer::new(Style::MathMl, rules).print(self);
        format!("<math displaystyle=\"true\">{body}</math>")
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rules = Rules::default();
        if self.nodes().contains(&Node::Unary(UnaryOp::DoubleFactorial)) {
            rules = rules.allow(Feature::DoubleFactorial);
        }
        f.write_str(&self.print(Notation::Unicode, &rules))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Unicode,
    Ascii,
    Latex,
    MathMl,
}

/// How tightly a printed part holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Negation,
    Power,
    Radical,
    Postfix,
    Atom,
}

struct Part {
    text: String,
    binding: Binding,
    last_postfix: Option<UnaryOp>,
}

fn part(text: String, binding: Binding) -> Part {
    Part { text, binding, last_postfix: None }
}

struct Printer {
    style: Style,
    double_factorial: bool,
}

impl Printer {
    fn new(style: Style, rules: &Rules) -> Self {
        Self { style, double_factorial: rules.allows(Feature::DoubleFactorial) }
    }

    fn print(&self, expr: &Expr) -> String {
        let whole = expr.fold(|shape| match shape {
            Shape::Number(literal) => part(number(literal, self.style), Binding::Atom),
            Shape::Unary(op, operand) => self.unary(op, operand),
            Shape::Binary(op, left, right) => self.binary(op, left, right),
        });
        whole.text
    }

    fn bracket(&self, text: &str) -> String {
        match self.style {
            Style::Unicode | Style::Ascii => format!("({text})"),
            Style::Latex => format!("\\left({text}\\right)"),
            Style::MathMl => format!("<mrow><mo>(</mo>{text}<mo>)</mo></mrow>"),
        }
    }

    fn at_least(&self, binding: Binding, part: Part) -> String {
        if part.binding >= binding { part.text } else { self.bracket(&part.text) }
    }

    fn sign(&self, plain: &str) -> String {
        match (self.style, plain) {
            (Style::Latex, "*") => "\\times".into(),
            (Style::Latex, "%") => "\\%".into(),
            (Style::MathMl, "*") => "<mo>×</mo>".into(),
            (Style::MathMl, "-") => "<mo>−</mo>".into(),
            (Style::MathMl, _) => format!("<mo>{plain}</mo>"),
            _ => plain.into(),
        }
    }

    fn unary(&self, op: UnaryOp, operand: Part) -> Part {
        use {Style::*, UnaryOp::*};
        let call =
            |name: &str| part(format!("{name}{}", self.bracket(&operand.text)), Binding::Atom);
        match (op, self.style) {
            (Neg, _) => {
                let text = self.sign("-") + &self.at_least(Binding::Negation, operand);
                part(text, Binding::Negation)
            }
            // `√9!` is read two ways, so a postfix operand keeps its brackets.
            (Sqrt, Unicode) if operand.binding == Binding::Postfix => {
                part(format!("√({})", operand.text), Binding::Radical)
            }
            (Sqrt, Unicode) => {
                part(format!("√{}", self.at_least(Binding::Radical, operand)), Binding::Radical)
            }
            (Sqrt, Ascii) => call("sqrt"),
            (Sqrt, Latex) => part(format!("\\sqrt{{{}}}", operand.text), Binding::Radical),
            (Sqrt, MathMl) => part(format!("<msqrt>{}</msqrt>", operand.text), Binding::Radical),
            (Gamma, Unicode) => call("Γ"),
            (Gamma, Ascii) => call("gamma"),
            (Gamma, Latex) => call("\\Gamma"),
            (Gamma, MathMl) => call("<mi mathvariant=\"normal\">Γ</mi>"),
            (Square, Unicode) => self.postfix(op, "²", operand),
            (Square, Ascii) => call("sq"),
            (Square, Latex) => call("\\operatorname{sq}"),
            (Square, MathMl) => self.power(operand, part("<mn>2</mn>".into(), Binding::Atom)),
            (Factorial, _) => self.postfix(op, "!", operand),
            (DoubleFactorial, _) => self.postfix(op, "!!", operand),
            (Percent, _) => self.postfix(op, "%", operand),
        }
    }

    fn postfix(&self, op: UnaryOp, sign: &str, operand: Part) -> Part {
        use UnaryOp::{DoubleFactorial, Factorial, Square};
        let signs_would_fuse = match (operand.last_postfix, op) {
            (Some(Square), Square) => true,
            (Some(Factorial | DoubleFactorial), Factorial | DoubleFactorial) => {
                self.double_factorial
            }
            _ => false,
        };
        let needed = if signs_would_fuse { Binding::Atom } else { Binding::Postfix };
        let text = self.at_least(needed, operand) + &self.sign(sign);
        Part { text, binding: Binding::Postfix, last_postfix: Some(op) }
    }

    fn binary(&self, op: BinaryOp, left: Part, right: Part) -> Part {
        use {BinaryOp::*, Style::*};
        let (a, b) = (&left.text, &right.text);
        match (op, self.style) {
            (Add, _) => self.infix(left, "+", right, Binding::Sum),
            (Sub, _) => self.infix(left, "-", right, Binding::Sum),
            (Mul, _) => self.infix(left, "*", right, Binding::Product),
            (Div, Unicode | Ascii) => self.infix(left, "/", right, Binding::Product),
            (Div, Latex) => part(format!("\\frac{{{a}}}{{{b}}}"), Binding::Power),
            (Div, MathMl) => {
                part(format!("<mfrac><mrow>{a}</mrow><mrow>{b}</mrow></mfrac>"), Binding::Power)
            }
            (Pow, _) => self.power(left, right),
            (Root, Unicode | Ascii) => part(format!("root({a},{b})"), Binding::Atom),
            // TeX ends the degree at the first `]` outside braces.
            (Root, Latex) if a.contains(']') => {
                part(format!("\\sqrt[{{{a}}}]{{{b}}}"), Binding::Radical)
            }
            (Root, Latex) => part(format!("\\sqrt[{a}]{{{b}}}"), Binding::Radical),
            (Root, MathMl) => {
                part(format!("<mroot><mrow>{b}</mrow><mrow>{a}</mrow></mroot>"), Binding::Radical)
            }
        }
    }

    fn infix(&self, left: Part, sign: &str, right: Part, binding: Binding) -> Part {
        let tighter = if binding == Binding::Sum { Binding::Product } else { Binding::Negation };
        let text = self.at_least(binding, left) + &self.sign(sign) + &self.at_least(tighter, right);
        part(text, binding)
    }

    fn power(&self, base: Part, exponent: Part) -> Part {
        let base = self.at_least(Binding::Radical, base);
        let text = match self.style {
            Style::Unicode | Style::Ascii => {
                base + "^" + &self.at_least(Binding::Negation, exponent)
            }
            Style::Latex => format!("{base}^{{{}}}", exponent.text),
            Style::MathMl => {
                format!("<msup><mrow>{base}</mrow><mrow>{}</mrow></msup>", exponent.text)
            }
        };
        part(text, Binding::Power)
    }
}

fn number(literal: &Literal, style: Style) -> String {
    let [whole, fixed, repeating] = literal.parts();
    let point = if fixed.is_empty() && repeating.is_empty() { "" } else { "." };
    let once = [whole, point, fixed].concat();
    match (style, repeating.len()) {
        (Style::MathMl, 0) => format!("<mn>{once}</mn>"),
        (Style::MathMl, _) => {
            format!("<mn>{once}</mn><mover accent=\"true\"><mn>{repeating}</mn><mo>‾</mo></mover>")
        }
        (_, 0) => once,
        (Style::Latex, _) => format!("{once}\\overline{{{repeating}}}"),
        (_, 1) => format!("{once}{repeating}_"),
        _ => once.chars().chain(repeating.chars().flat_map(|digit| [digit, '\u{305}'])).collect(),
    }
}

fn postfix(expr: &Expr) -> String {
    let word = |node: &Node| match node {
        Node::Number(literal) => number(literal, Style::Ascii),
        Node::Unary(op) => match op {
            UnaryOp::Neg => "neg",
            UnaryOp::Sqrt => "R",
            UnaryOp::Factorial => "!",
            UnaryOp::Gamma => "gamma",
            UnaryOp::Percent => "%",
            UnaryOp::Square => "sq",
            UnaryOp::DoubleFactorial => "!!",
        }
        .into(),
        Node::Binary(op) => match op {
            BinaryOp::Add => "+",
            BinaryOp::Sub => "-",
            BinaryOp::Mul => "*",
            BinaryOp::Div => "/",
            BinaryOp::Pow => "^",
            BinaryOp::Root => "root",
        }
        .into(),
    };
    expr.nodes().iter().map(word).collect::<Vec<_>>().join(" ")
}
