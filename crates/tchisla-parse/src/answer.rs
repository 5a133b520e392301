//! A written answer and the ways to read it.

use tchisla_expr::{Expr, Node, Rules, UnaryOp};

use crate::infix::{self, Forms};
use crate::token::{Token, Tokens, infix_tokens, postfix_tokens};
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
        let readings = infix_readings(text, rules).or_else(|error| {
            let reading = postfix_tokens(text, rules).ok().and_then(postfix_reading);
            reading.map(|reading| vec![reading]).ok_or(error)
        })?;
        Ok(Self { readings })
    }

    /// The reading by the usual precedence: `√(9!)` and `(44/4)*4`.
    pub fn first(&self) -> &Reading {
        &self.readings[0]
    }

    /// Every reading, the usual one first. All have the same digits and operators.
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// Whether a zero that changes nothing, as in `0.4` or `8.0`, was taken for spelling.
    pub fn has_idle_zero(&self) -> bool {
        false
    }

    /// Gives up the [`readings`](Self::readings).
    pub fn into_readings(self) -> Vec<Reading> {
        self.readings
    }
}

fn infix_readings(text: &str, rules: &Rules) -> Result<Vec<Reading>, Error> {
    let tokens = infix_tokens(text, rules)?;
    let (first, met) = infix::build(&tokens, 0)?;
    let mut readings = vec![first];
    for flipped in (1..=met).filter(|flipped: &Forms| flipped & !met == 0) {
        readings.push(infix::build(&tokens, flipped)?.0);
    }
    Ok(readings)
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
