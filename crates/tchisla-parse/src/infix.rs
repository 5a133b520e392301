//! Builds a tree from infix tokens with an operator stack, so that nothing recurses.

use tchisla_expr::{BinaryOp, Expr, Literal, Node, UnaryOp};

use crate::token::{Bracket, Token};
use crate::{Error, ErrorKind, Reading, Span};

/// A set of the forms that are read two ways in the wild.
pub(crate) type Forms = u8;
/// `√9!`, whose other reading is `(√9)!`.
const ROOT_OF_NUMBER: Forms = 1;
/// `√(9)!`. It is a form of its own, because some writers tell it from the one above.
const ROOT_OF_BRACKET: Forms = 2;
/// `44/4(4)`, whose other reading is `44/(4*4)`.
const UNWRITTEN_TIMES: Forms = 4;
/// `2^2^3` and `-2^2`, which a spreadsheet reads as `(2^2)^3` and `(-2)^2`.
pub(crate) const SPREADSHEET_POWER: Forms = 8;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Strength {
    Over,
    Sum,
    Product,
    TightProduct,
    Negation,
    Power,
    Radical,
}

#[derive(Clone, Copy)]
enum Callee {
    None,
    Unary(UnaryOp),
    Binary { op: BinaryOp, has_comma: bool },
}

enum Pending {
    Open { bracket: Bracket, callee: Callee, span: Span },
    Prefix { op: UnaryOp, form: Forms, start: usize },
    Infix(BinaryOp, Strength),
    Tex { op: BinaryOp, has_first: bool, span: Span },
}

#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    spans: Vec<Span>,
    /// The extent of each finished operand, with its brackets.
    operands: Vec<Span>,
    pending: Vec<Pending>,
    after_operand: bool,
    flipped: Forms,
    met: Forms,
}

/// The tree with the `flipped` forms read the other way, and the forms that were met.
pub(crate) fn build(tokens: &[(Token, Span)], flipped: Forms) -> Result<(Reading, Forms), Error> {
    let mut builder = Builder {
        nodes: Vec::with_capacity(tokens.len()),
        spans: Vec::with_capacity(tokens.len()),
        flipped,
        ..Builder::default()
    };
    let mut previous = None;
    let mut tokens = tokens.iter().peekable();
    while let Some((token, span)) = tokens.next() {
        let mut span = span.clone();
        let bracket_next = tokens.peek().and_then(|(next, span)| match next {
            Token::Open(bracket) => Some((*bracket, span.end)),
            _ => None,
        });
        let callee = match *token {
            Token::Function(op) => Callee::Unary(op),
            Token::Function2(op) => Callee::Binary { op, has_comma: false },
            _ => Callee::None,
        };
        builder.join(previous, token, &span)?;
        if let (Callee::Unary(_) | Callee::Binary { .. }, Some((bracket, end))) =
            (callee, bracket_next)
        {
            tokens.next();
            span.end = end;
            builder.pending.push(Pending::Open { bracket, callee, span });
        } else {
            builder.take(token, span, previous, bracket_next.is_some())?;
        }
        previous = Some(token);
    }
    builder.finish()
}

impl Builder {
    /// Checks that `token` may stand here, and supplies the times sign of `4(4+4)`.
    fn join(&mut self, previous: Option<&Token>, token: &Token, span: &Span) -> Result<(), Error> {
        use Token::*;
        let starts_operand =
            matches!(token, Number(_) | Open(_) | Radical | Function(_) | Function2(_) | Tex(_));
        if !self.after_operand {
            let is_sign = matches!(token, Infix(BinaryOp::Add | BinaryOp::Sub));
            let fits = starts_operand || is_sign;
            return if fits { Ok(()) } else { Err(ErrorKind::MissingOperand.at(span.clone())) };
        }
        if !starts_operand {
            return Ok(());
        }
        if matches!(token, Number(_)) && !matches!(previous, Some(Close(_))) {
            return Err(ErrorKind::MissingOperator.at(span.clone()));
        }
        self.reduce(Strength::TightProduct);
        let divides = matches!(self.pending.last(), Some(Pending::Infix(BinaryOp::Div, _)));
        let tight = divides && self.meet(UNWRITTEN_TIMES);
        self.infix(BinaryOp::Mul, if tight { Strength::TightProduct } else { Strength::Product });
        Ok(())
    }

    fn take(
        &mut self,
        token: &Token,
        span: Span,
        previous: Option<&Token>,
        bracket_next: bool,
    ) -> Result<(), Error> {
        use BinaryOp::*;
        match token {
            Token::Number(literal) => self.number(literal, span),
            &Token::Open(bracket) => {
                self.pending.push(Pending::Open { bracket, callee: Callee::None, span });
            }
            &Token::Close(bracket) => self.close(bracket, span)?,
            Token::Infix(Add) if !self.after_operand => {}
            Token::Infix(Sub) if !self.after_operand => self.prefix(UnaryOp::Neg, span, false),
            &Token::Infix(op @ (Add | Sub)) => self.infix(op, Strength::Sum),
            &Token::Infix(op @ (Mul | Div)) => self.infix(op, Strength::Product),
            &Token::Infix(op) => self.infix(op, Strength::Power),
            Token::Over => self.infix(Div, Strength::Over),
            Token::Comma => self.comma(span)?,
            Token::Radical => self.prefix(UnaryOp::Sqrt, span, bracket_next),
            &Token::Function(op) => self.prefix(op, span, false),
            Token::Function2(Root) => self.prefix(UnaryOp::Sqrt, span, false),
            Token::Function2(_) => return Err(ErrorKind::NeedsTwoValues.at(span)),
            &Token::Tex(op) => self.pending.push(Pending::Tex { op, has_first: false, span }),
            &Token::Postfix(op) => {
                self.before_postfix(op, previous);
                self.emit(Node::Unary(op), 1, span);
            }
            Token::Superscript { negative, exponent } => {
                self.emit(Node::Number(exponent.clone()), 0, span.clone());
                if *negative {
                    self.emit(Node::Unary(UnaryOp::Neg), 1, span.clone());
                }
                self.emit(Node::Binary(Pow), 2, span);
            }
        }
        Ok(())
    }

    /// Notes that the answer has this form, and says whether to read it the other way.
    fn meet(&mut self, form: Forms) -> bool {
        self.met |= form;
        self.flipped & form != 0
    }

    /// Adds a node over the last `operands` operands. Its extent covers them and `span`.
    fn emit(&mut self, node: Node, operands: usize, mut span: Span) {
        for operand in self.operands.drain(self.operands.len().saturating_sub(operands)..) {
            span = span.start.min(operand.start)..span.end.max(operand.end);
        }
        self.nodes.push(node);
        self.spans.push(span.clone());
        self.operands.push(span);
    }

    fn number(&mut self, literal: &Literal, span: Span) {
        // TeX takes one character for an operand without braces: `\frac44` is 4/4.
        let is_pair = matches!(self.pending.last(), Some(Pending::Tex { has_first: false, .. }))
            && literal.parts()[0].len() == 2
            && literal.digits().len() == 2;
        if !is_pair {
            self.emit(Node::Number(literal.clone()), 0, span);
            return self.end_operand();
        }
        for digit in literal.digits().chars().filter_map(|c| Literal::new(c.into(), 0, 0)) {
            self.number(&digit, span.clone());
        }
    }

    fn end_operand(&mut self) {
        while let Some(Pending::Tex { op, has_first, span }) = self.pending.last_mut() {
            if !std::mem::replace(has_first, true) {
                self.after_operand = false;
                return;
            }
            let (node, span) = (Node::Binary(*op), span.clone());
            self.pending.pop();
            self.emit(node, 2, span);
        }
        self.after_operand = true;
    }

    fn prefix(&mut self, op: UnaryOp, span: Span, bracketed: bool) {
        let form = if bracketed { ROOT_OF_BRACKET } else { ROOT_OF_NUMBER };
        self.pending.push(Pending::Prefix { op, form, start: span.start });
    }

    fn infix(&mut self, op: BinaryOp, strength: Strength) {
        self.reduce(match strength {
            Strength::Power if self.flipped & SPREADSHEET_POWER != 0 => Strength::Negation,
            // Powers group from the right, so an earlier one goes on waiting.
            Strength::Power => Strength::Radical,
            _ => strength,
        });
        self.pending.push(Pending::Infix(op, strength));
        self.after_operand = false;
    }

    fn before_postfix(&mut self, op: UnaryOp, previous: Option<&Token>) {
        match self.pending.last() {
            Some(&Pending::Prefix { op: UnaryOp::Sqrt, form, .. }) if op != UnaryOp::Square => {
                let root_first = self.meet(form);
                if root_first {
                    self.reduce(Strength::Radical);
                }
            }
            // TeX sets the `!` of `4^{4}!` on the base line, after the whole power.
            Some(Pending::Infix(BinaryOp::Pow, _))
                if previous == Some(&Token::Close(Bracket::Curly)) =>
            {
                self.reduce_one();
            }
            _ => {}
        }
    }

    /// Applies the waiting operators that are at least this strong.
    fn reduce(&mut self, floor: Strength) {
        loop {
            let strength = match self.pending.last() {
                Some(Pending::Infix(_, strength)) => *strength,
                Some(Pending::Prefix { op: UnaryOp::Neg, .. }) => Strength::Negation,
                Some(Pending::Prefix { .. }) => Strength::Radical,
                _ => return,
            };
            if strength < floor {
                return;
            }
            self.reduce_one();
        }
    }

    fn reduce_one(&mut self) {
        match self.pending.pop() {
            Some(Pending::Infix(op, _)) => {
                let right = self.operands.last().cloned().unwrap_or_default();
                self.emit(Node::Binary(op), 2, right);
            }
            Some(Pending::Prefix { op, start, .. }) => self.emit(Node::Unary(op), 1, start..start),
            _ => {}
        }
    }

    fn comma(&mut self, span: Span) -> Result<(), Error> {
        self.reduce(Strength::Over);
        match self.pending.last_mut() {
            Some(Pending::Open { callee: Callee::Binary { has_comma, .. }, .. }) if !*has_comma => {
                *has_comma = true;
                self.after_operand = false;
                Ok(())
            }
            _ => Err(ErrorKind::StrayComma.at(span)),
        }
    }

    fn close(&mut self, closing: Bracket, close: Span) -> Result<(), Error> {
        self.reduce(Strength::Over);
        let (callee, open) = match self.pending.pop() {
            Some(Pending::Open { bracket, callee, span }) if bracket == closing => (callee, span),
            Some(Pending::Open { .. }) => return Err(ErrorKind::Mismatched.at(close)),
            Some(Pending::Tex { span, .. }) => return Err(ErrorKind::NeedsTwoValues.at(span)),
            _ => return Err(ErrorKind::Unopened.at(close)),
        };
        let whole = open.start..close.end;
        match callee {
            Callee::None => {
                self.operands.pop();
                self.operands.push(whole);
            }
            Callee::Unary(op) => self.emit(Node::Unary(op), 1, whole),
            Callee::Binary { op, has_comma: true } => self.emit(Node::Binary(op), 2, whole),
            Callee::Binary { op: BinaryOp::Root, .. } => {
                self.emit(Node::Unary(UnaryOp::Sqrt), 1, whole);
            }
            Callee::Binary { .. } => return Err(ErrorKind::NeedsTwoValues.at(open)),
        }
        self.end_operand();
        Ok(())
    }

    fn finish(mut self) -> Result<(Reading, Forms), Error> {
        self.reduce(Strength::Over);
        match self.pending.pop() {
            Some(Pending::Open { span, .. }) => Err(ErrorKind::Unclosed.at(span)),
            Some(Pending::Tex { span, .. }) => Err(ErrorKind::NeedsTwoValues.at(span)),
            _ => {
                let end = self.operands.last().map_or(0, |span| span.end);
                let expr = Expr::from_postfix(self.nodes);
                let expr = expr.ok_or(ErrorKind::MissingOperand.at(end..end))?;
                Ok((Reading { expr, spans: self.spans }, self.met))
            }
        }
    }
}
