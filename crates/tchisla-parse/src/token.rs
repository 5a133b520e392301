//! The pieces of an answer, as the grammar finds them.

use std::iter::once;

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
    /// `\over`.
    Over,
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
    crate::plain::tokens(text, rules).map_or_else(|| grammar_tokens(text, rules), Ok)
}

pub(crate) fn grammar_tokens(text: &str, rules: &Rules) -> Result<Tokens, Error> {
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
        let placed = |token| (token, span.clone());
        match pair.as_rule() {
            Rule::bangs => {
                tokens.extend(factorials(pair.as_str(), rules).map(Token::Postfix).map(placed));
            }
            Rule::fourth_root => tokens.extend([Token::Radical, Token::Radical].map(placed)),
            Rule::cube_root => {
                let degree = three().map(Token::Number);
                tokens.extend(once(Token::Tex(BinaryOp::Root)).chain(degree).map(placed));
            }
            _ => tokens.extend(token(pair, rules).map(placed)),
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
        Rule::minus | Rule::negative => Token::Infix(BinaryOp::Sub),
        Rule::times => Token::Infix(BinaryOp::Mul),
        Rule::divide => Token::Infix(BinaryOp::Div),
        Rule::power => Token::Infix(BinaryOp::Pow),
        Rule::tex_over => Token::Over,
        Rule::factorial_word => Token::Postfix(UnaryOp::Factorial),
        Rule::squared => Token::Postfix(UnaryOp::Square),
        Rule::cubed => Token::Superscript { negative: false, exponent: three()? },
        Rule::double_factorial => Token::Function(UnaryOp::DoubleFactorial),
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

fn three() -> Option<Literal> {
    Literal::new("3".into(), 0, 0)
}

/// Drops the zeros that change nothing, as in `0.4` and `8.0`, and says whether there were any.
pub(crate) fn drop_idle_zeros(tokens: &mut Tokens) -> bool {
    let mut has_any = false;
    for (token, _) in tokens {
        if let Token::Number(literal) = token
            && let Some(plain) = literal.without_idle_zeros()
        {
            (*literal, has_any) = (plain, true);
        }
    }
    has_any
}

/// The tokens as TeX groups them, if that differs from ours: `\sqrt` and `^` take one digit, so
/// `4^44` is `4^{4}4` and `4^4!` is `4^{4}!`.
pub(crate) fn as_typeset(text: &str, tokens: &Tokens) -> Option<Tokens> {
    let is_command = |(at, _): (usize, _)| {
        text[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic() || "([".contains(c))
    };
    if !text.contains('$') && !text.match_indices('\\').any(is_command) {
        return None;
    }
    let mut typeset = Tokens::new();
    for (index, (token, span)) in tokens.iter().enumerate() {
        let before = index.checked_sub(1).map_or("", |before| &text[..tokens[before].1.end]);
        match token {
            Token::Number(literal)
                if (before.ends_with('^') || before.ends_with("\\sqrt"))
                    && literal.parts()[0] == literal.digits() =>
            {
                let (first, rest) = literal.digits().split_at(1);
                let number = |digits: &str| Literal::new(digits.into(), 0, 0).map(Token::Number);
                let (open, close) = (Token::Open(Bracket::Curly), Token::Close(Bracket::Curly));
                let group = [Some(open), number(first), Some(close), number(rest)];
                typeset.extend(group.into_iter().flatten().map(|token| (token, span.clone())));
            }
            _ => typeset.push((token.clone(), span.clone())),
        }
    }
    (typeset.len() > tokens.len()).then_some(typeset)
}

pub(crate) fn factorials(bangs: &str, rules: &Rules) -> impl Iterator<Item = UnaryOp> {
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

/// The length in bytes of the word that these characters begin with.
fn letters(characters: impl Iterator<Item = char>) -> usize {
    characters.take_while(|c| c.is_alphabetic()).take(40).map(char::len_utf8).sum()
}

/// Names the cause from what stands where the grammar stopped.
fn explain(text: &str, at: usize) -> Error {
    let rest = &text[at..];
    // The grammar may stop inside a word that starts like one of ours, as `sqr` and `factor` do.
    if rest.starts_with(char::is_alphabetic) {
        let start = at - letters(text[..at].chars().rev());
        let start = start - usize::from(text[..start].ends_with('\\'));
        let word = start..at + letters(rest.chars());
        return ErrorKind::Unexpected(text[word.clone()].to_owned()).at(word);
    }
    // Likewise after a backslash that begins no command.
    if text[..at].ends_with('\\') {
        return ErrorKind::Unexpected("\\".into()).at(at - 1..at);
    }
    let Some(first) = rest.chars().next() else {
        return ErrorKind::MissingOperand.at(at..at);
    };
    let mut end = first.len_utf8();
    if "+-*/^×÷)]}!%,$".contains(first) {
        return ErrorKind::MissingOperand.at(at..at + end);
    }
    if first == '\\' {
        end += letters(rest[1..].chars());
    }
    ErrorKind::Unexpected(rest[..end].to_owned()).at(at..at + end)
}
