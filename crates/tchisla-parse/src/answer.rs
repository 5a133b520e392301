//! A written answer and the ways to read it.

use tchisla_expr::{Expr, Node, Rules, UnaryOp};

use crate::infix::{self, Forms, SPREADSHEET_POWER};
use crate::token::{Token, Tokens, as_typeset, drop_idle_zeros, infix_tokens, postfix_tokens};
use crate::{Error, ErrorKind, Span};

/// The most characters in an answer.
pub const MAX_ANSWER_LENGTH: usize = 10_000;

/// One tree for an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The tree.
    pub expr: Expr,
    /// For each of the tree's nodes, where that part is written.
    pub spans: Vec<Span>,
}

/// An answer that has been read. Most have one reading; `√9!` and `44/4(4)` have two.
#[derive(Clone, Debug)]
pub struct Answer {
    readings: Vec<Reading>,
    has_idle_zero: bool,
}

impl Answer {
    /// Reads infix, LaTeX or postfix text. The rules decide what `!!` and `²` mean; whether they
    /// allow the answer is not checked here.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, Error> {
        if text.len() > MAX_ANSWER_LENGTH
            && let Some((at, past)) = text.char_indices().nth(MAX_ANSWER_LENGTH)
        {
            return Err(ErrorKind::TooLong.at(at..at + past.len_utf8()));
        }
        if text.trim().is_empty() {
            return Err(ErrorKind::Empty.at(0..0));
        }
        infix_answer(text, rules).or_else(|error| {
            let other = match error.kind {
                // Much of the world writes `0,4`.
                ErrorKind::StrayComma => infix_answer(&text.replace("0,", "0."), rules).ok(),
                _ => postfix_answer(text, rules),
            };
            other.ok_or(error)
        })
    }

    /// The reading by the usual precedence: `√(9!)` and `(44/4)*4`. For a formula, which
    /// begins with `=`, it is the spreadsheet's.
    pub fn first(&self) -> &Reading {
        &self.readings[0]
    }

    /// Every reading, the usual one first. All have the same digits.
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// Whether a zero that changes nothing, as in `0.4` or `8.0`, was taken for spelling.
    pub fn has_idle_zero(&self) -> bool {
        self.has_idle_zero
    }

    /// Gives up the [`readings`](Self::readings).
    pub fn into_readings(self) -> Vec<Reading> {
        self.readings
    }
}

fn infix_answer(text: &str, rules: &Rules) -> Result<Answer, Error> {
    let mut tokens = infix_tokens(text, rules)?;
    let has_idle_zero = drop_idle_zeros(&mut tokens);
    let mut readings = Vec::new();
    if text.trim_start().starts_with('=') {
        add_readings(&mut readings, &tokens, SPREADSHEET_POWER)?;
    }
    add_readings(&mut readings, &tokens, 0)?;
    if let Some(typeset) = as_typeset(text, &tokens) {
        // Ours stands even where TeX's grouping makes no expression.
        let _ = add_readings(&mut readings, &typeset, 0);
    }
    Ok(Answer { readings, has_idle_zero })
}

/// Adds each new way to read the tokens, with the `fixed` forms always flipped.
fn add_readings(readings: &mut Vec<Reading>, tokens: &Tokens, fixed: Forms) -> Result<(), Error> {
    let mut add = |reading: Reading| {
        if readings.iter().all(|known| known.expr != reading.expr) {
            readings.push(reading);
        }
    };
    let (first, met) = infix::build(tokens, fixed)?;
    add(first);
    for flipped in (1..=met).filter(|flipped| flipped & !met == 0) {
        add(infix::build(tokens, fixed | flipped)?.0);
    }
    Ok(())
}

fn postfix_answer(text: &str, rules: &Rules) -> Option<Answer> {
    let mut tokens = postfix_tokens(text, rules).ok()?;
    let has_idle_zero = drop_idle_zeros(&mut tokens);
    Some(Answer { readings: vec![postfix_reading(tokens)?], has_idle_zero })
}

fn postfix_reading(tokens: Tokens) -> Option<Reading> {
    let mut starts = Vec::new();
    let (mut nodes, mut spans) = (Vec::new(), Vec::new());
    for (token, span) in tokens {
        nodes.push(match token {
            Token::Number(literal) => {
                starts.push(span.start);
                Node::Number(literal)
            }
            Token::Radical => Node::Unary(UnaryOp::Sqrt),
            Token::Function(op) | Token::Postfix(op) => Node::Unary(op),
            Token::Infix(op) | Token::Function2(op) => {
                starts.pop();
                Node::Binary(op)
            }
            _ => return None,
        });
        spans.push(*starts.last()?..span.end);
    }
    Some(Reading { expr: Expr::from_postfix(nodes)?, spans })
}
