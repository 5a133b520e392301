//! The pieces of an answer, as the grammar finds them.

use pest::Parser;
use pest::iterators::Pair;
use tchisla_expr::{BinaryOp, Feature, Literal, Rules, UnaryOp};

use crate::error::stopped_at;
use crate::{Error, ErrorKind, Span};

#[derive(pest_derive::Parser)]
#[grammar = "answer.pest"]
struct Grammar;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Number(Literal),
    Open(Bracket),
    Close(Bracket),
    /// `+` and `-` may also stand before a lone operand.
    Infix(BinaryOp),
    Comma,
    /// The sign `√`, which unlike `sqrt` does not own the bracket after it.
    Radical,
    Function(UnaryOp),
    Function2(BinaryOp),
    /// `\frac` or `\sqrt[`, whose two operands follow with nothing between them.
    Tex(BinaryOp),
    Postfix(UnaryOp),
    Superscript {
        negative: bool,
        exponent: Literal,
    },
}

pub(crate) type Tokens = Vec<(Token, Span)>;

pub(crate) fn infix_tokens(text: &str, rules: &Rules) -> Result<Tokens, Error> {
    tokens(Rule::infix_answer, text, rules)
}

pub(crate) fn postfix_tokens(text: &str, rules: &Rules) -> Result<Tokens, Error> {
    tokens(Rule::postfix_answer, text, rules)
}

fn tokens(notation: Rule, text: &str, rules: &Rules) -> Result<Tokens, Error> {
    let pairs =
        Grammar::parse(notation, text).map_err(|error| explain(text, stopped_at(&error)))?;
    let mut tokens = Vec::with_capacity(pairs.len());
    for pair in pairs {
        let span = pair.as_span().start()..pair.as_span().end();
        if pair.as_rule() == Rule::bangs {
            tokens.extend(
                factorials(pair.as_str(), rules).map(|op| (Token::Postfix(op), span.clone())),
            );
        } else {
            tokens.extend(token(pair, rules).map(|token| (token, span)));
        }
    }
    Ok(tokens)
}

fn token(pair: Pair<'_, Rule>, rules: &Rules) -> Option<Token> {
    let text = pair.as_str();
    Some(match pair.as_rule() {
        Rule::whole => Token::Number(Literal::new(ascii_digits(text), 0, 0)?),
        Rule::decimal => {
            let count =
                |rule| pair.clone().into_inner().filter(|digit| digit.as_rule() == rule).count();
            let repeating = count(Rule::repeats);
            Token::Number(Literal::new(
                ascii_digits(text),
                count(Rule::once) + repeating,
                repeating,
            )?)
        }
        Rule::open => Token::Open(bracket(text)),
        Rule::close => Token::Close(bracket(text)),
        Rule::plus => Token::Infix(BinaryOp::Add),
        Rule::minus => Token::Infix(BinaryOp::Sub),
        Rule::times => Token::Infix(BinaryOp::Mul),
        Rule::divide => Token::Infix(BinaryOp::Div),
        Rule::power => Token::Infix(BinaryOp::Pow),
        Rule::comma => Token::Comma,
        Rule::radical | Rule::letter_root => Token::Radical,
        Rule::negate => Token::Function(UnaryOp::Neg),
        Rule::sqrt => Token::Function(UnaryOp::Sqrt),
        Rule::square => Token::Function(UnaryOp::Square),
        Rule::factorial => Token::Function(UnaryOp::Factorial),
        Rule::gamma => Token::Function(UnaryOp::Gamma),
        Rule::pow => Token::Function2(BinaryOp::Pow),
        Rule::root => Token::Function2(BinaryOp::Root),
        Rule::tex_root => Token::Tex(BinaryOp::Root),
        Rule::tex_fraction => Token::Tex(BinaryOp::Div),
        Rule::percent => Token::Postfix(UnaryOp::Percent),
        Rule::superscript if text == "²" && rules.allows(Feature::Square) => {
            Token::Postfix(UnaryOp::Square)
        }
        Rule::superscript => Token::Superscript {
            negative: text.starts_with('⁻'),
            exponent: Literal::new(ascii_digits(text), 0, 0)?,
        },
        _ => return None,
    })
}

fn factorials(bangs: &str, rules: &Rules) -> impl Iterator<Item = UnaryOp> {
    let count = bangs.chars().count() + bangs.matches('‼').count();
    let doubles = if rules.allows(Feature::DoubleFactorial) { count / 2 } else { 0 };
    std::iter::repeat_n(UnaryOp::DoubleFactorial, doubles)
        .chain(std::iter::repeat_n(UnaryOp::Factorial, count - 2 * doubles))
}

fn bracket(text: &str) -> Bracket {
    match text {
        "(" | ")" | "（" | "）" => Bracket::Round,
        "[" | "]" | "［" | "］" => Bracket::Square,
        _ => Bracket::Curly,
    }
}

/// The digits in `text`, whether plain, full-width or superscript.
pub fn ascii_digits(text: &str) -> String {
    let plain = |written: char| match written {
        '0'..='9' => Some(written),
        '０'..='９' => char::from_digit(written as u32 - '０' as u32, 10),
        _ => char::from_digit("⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|c| c == written)? as u32, 10),
    };
    text.chars().filter_map(plain).collect()
}

/// Names the cause from what stands where the grammar stopped.
fn explain(text: &str, at: usize) -> Error {
    let rest = &text[at..];
    let Some(first) = rest.chars().next() else {
        return ErrorKind::MissingOperand.at(at..at);
    };
    let mut end = first.len_utf8();
    if "+-*/^×÷)]}!%,$".contains(first) {
        return ErrorKind::MissingOperand.at(at..at + end);
    }
    if first == '\\' || first.is_alphabetic() {
        end += rest[end..].chars().take_while(char::is_ascii_alphabetic).take(20).count();
    }
    ErrorKind::Unexpected(rest[..end].to_owned()).at(at..at + end)
}
