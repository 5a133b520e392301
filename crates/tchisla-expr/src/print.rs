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
        if notation == Notation::Rpn {
            return postfix(self);
        }
        let text = String::with_capacity(4 * self.nodes().len());
        let mut printer =
            Printer { notation, double_factorial: rules.allows(Feature::DoubleFactorial), text };
        self.fold(|shape| printer.part(shape));
        printer.text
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

/// An operand that needs this is never bracketed: it stands in a call or in braces.
const ANY: Binding = Binding::Sum;

/// A printed part. It runs from `start` to the next part, or to the end of the text.
#[derive(Clone, Copy)]
struct Part {
    start: usize,
    binding: Binding,
    last_postfix: Option<UnaryOp>,
}

/// How an operation is written: the text before, between and after its operands, how tightly each
/// operand must hold together to do without brackets, and how tightly the result does.
struct Form([&'static str; 3], [Binding; 2], Binding);

/// Operands come before their operation, so each is written to the end of one text, and the
/// operation's signs are then set among them. Tables of millions of answers are printed this way.
struct Printer {
    notation: Notation,
    double_factorial: bool,
    text: String,
}

impl Printer {
    fn part(&mut self, shape: Shape<'_, Part>) -> Part {
        match shape {
            Shape::Number(literal) => {
                let start = self.text.len();
                push_number(&mut self.text, literal, self.notation);
                Part { start, binding: Binding::Atom, last_postfix: None }
            }
            Shape::Unary(op, operand) => {
                let Form([before, _, after], [needed, _], binding) = self.unary(op, operand);
                self.wrap(operand, self.text.len(), needed, [before, after]);
                let last_postfix = (binding == Binding::Postfix).then_some(op);
                Part { start: operand.start, binding, last_postfix }
            }
            Shape::Binary(op, left, right) => {
                let Form([before, between, after], needed, binding) =
                    self.binary(op, &self.text[left.start..right.start]);
                self.wrap(right, self.text.len(), needed[1], [between, after]);
                self.wrap(left, right.start, needed[0], [before, ""]);
                Part { start: left.start, binding, last_postfix: None }
            }
        }
    }

    /// Sets signs around the part that ends at `end`, and inside them brackets if it needs them.
    fn wrap(&mut self, part: Part, end: usize, needed: Binding, [before, after]: [&str; 2]) {
        let [open, close] = match self.notation {
            _ if part.binding >= needed => ["", ""],
            Notation::Latex => ["\\left(", "\\right)"],
            _ => ["(", ")"],
        };
        for (at, sign) in [(end, after), (end, close), (part.start, open), (part.start, before)] {
            if !sign.is_empty() {
                self.text.insert_str(at, sign);
            }
        }
    }

    fn unary(&self, op: UnaryOp, operand: Part) -> Form {
        use {Binding::*, Notation::*, UnaryOp::*};
        let prefix = |sign, needed, binding| Form([sign, "", ""], [needed, ANY], binding);
        let call = |open, close| Form([open, "", close], [ANY; 2], Atom);
        let signs_would_fuse = match (operand.last_postfix, op) {
            (Some(Square), Square) => true,
            (Some(Factorial | DoubleFactorial), Factorial | DoubleFactorial) => {
                self.double_factorial
            }
            _ => false,
        };
        let needed = if signs_would_fuse { Atom } else { Postfix };
        let suffix = |sign| Form(["", "", sign], [needed, ANY], Postfix);
        match (op, self.notation) {
            (Neg, _) => prefix("-", Negation, Negation),
            // `√9!` is read two ways, so a postfix operand keeps its brackets.
            (Sqrt, Unicode) if operand.binding == Postfix => prefix("√", Atom, Radical),
            (Sqrt, Unicode) => prefix("√", Radical, Radical),
            (Sqrt, Latex) => Form(["\\sqrt{", "", "}"], [ANY; 2], Radical),
            (Sqrt, _) => call("sqrt(", ")"),
            (Gamma, Unicode) => call("Γ(", ")"),
            (Gamma, Latex) => call("\\Gamma\\left(", "\\right)"),
            (Gamma, _) => call("gamma(", ")"),
            (Square, Unicode) => suffix("²"),
            (Square, Latex) => call("\\operatorname{sq}\\left(", "\\right)"),
            (Square, _) => call("sq(", ")"),
            (Factorial, _) => suffix("!"),
            (DoubleFactorial, _) => suffix("!!"),
            (Percent, Latex) => suffix("\\%"),
            (Percent, _) => suffix("%"),
        }
    }

    fn binary(&self, op: BinaryOp, left: &str) -> Form {
        use {BinaryOp::*, Binding::*, Notation::Latex};
        let sum = |sign| Form(["", sign, ""], [Sum, Product], Sum);
        let product = |sign| Form(["", sign, ""], [Product, Negation], Product);
        match (op, self.notation) {
            (Add, _) => sum("+"),
            (Sub, _) => sum("-"),
            (Mul, Latex) => product("\\times"),
            (Mul, _) => product("*"),
            (Div, Latex) => Form(["\\frac{", "}{", "}"], [ANY; 2], Power),
            (Div, _) => product("/"),
            (Pow, Latex) => Form(["", "^{", "}"], [Radical, ANY], Power),
            (Pow, _) => Form(["", "^", ""], [Radical, Negation], Power),
            // TeX ends the degree at the first `]` outside braces.
            (Root, Latex) if left.contains(']') => {
                Form(["\\sqrt[{", "}]{", "}"], [ANY; 2], Radical)
            }
            (Root, Latex) => Form(["\\sqrt[", "]{", "}"], [ANY; 2], Radical),
            (Root, _) => Form(["root(", ",", ")"], [ANY; 2], Atom),
        }
    }
}

fn push_number(text: &mut String, literal: &Literal, notation: Notation) {
    let [whole, fixed, repeating] = literal.parts();
    text.push_str(whole);
    if fixed.is_empty() && repeating.is_empty() {
        return;
    }
    text.extend([".", fixed]);
    match (notation, repeating.len()) {
        (_, 0) => {}
        (Notation::Latex, _) => text.extend(["\\overline{", repeating, "}"]),
        (_, 1) => text.extend([repeating, "_"]),
        _ => text.extend(repeating.chars().flat_map(|digit| [digit, '\u{305}'])),
    }
}

fn postfix(expr: &Expr) -> String {
    let mut text = String::new();
    for node in expr.nodes() {
        match node {
            Node::Number(literal) => push_number(&mut text, literal, Notation::Ascii),
            Node::Unary(op) => text.push_str(match op {
                UnaryOp::Neg => "neg",
                UnaryOp::Sqrt => "R",
                UnaryOp::Factorial => "!",
                UnaryOp::Gamma => "gamma",
                UnaryOp::Percent => "%",
                UnaryOp::Square => "sq",
                UnaryOp::DoubleFactorial => "!!",
            }),
            Node::Binary(op) => text.push_str(match op {
                BinaryOp::Add => "+",
                BinaryOp::Sub => "-",
                BinaryOp::Mul => "*",
                BinaryOp::Div => "/",
                BinaryOp::Pow => "^",
                BinaryOp::Root => "root",
            }),
        }
        text.push(' ');
    }
    text.pop();
    text
}
