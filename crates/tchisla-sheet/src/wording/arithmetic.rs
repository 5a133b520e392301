//! Tells arithmetic, which is never skipped, from prose.

use super::pieces::{Piece, is_digit, pieces};
use super::time::is_date;
use super::vocabulary::{DIGIT_NAMES, FUNCTIONS, OPERATORS, SUFFIXES};

#[derive(Clone, Copy)]
enum Part<'a> {
    Number(&'a str),
    NumberWord,
    Prefix,
    Infix,
    /// `-`, `/`, `:` and `x`, which also make ranges, marks and times.
    WeakInfix,
    Suffix,
    Equals,
    Other,
}

fn part(piece: Piece<'_>) -> Option<Part<'_>> {
    Some(match piece {
        Piece::Number(number) => Part::Number(number),
        Piece::Sign('√' | '∛' | '∜') => Part::Prefix,
        Piece::Sign('+' | '*' | '×' | '÷' | '^' | '·' | '⋅' | '＋' | '＊' | '✖' | '➕' | '➗') => {
            Part::Infix
        }
        Piece::Sign('-' | '−' | '–' | '－' | '➖' | '/' | '／' | ':')
        | Piece::Word("x" | "X" | "over") => Part::WeakInfix,
        Piece::Sign('!' | '！' | '%' | '¹' | '²' | '³' | '⁴'..='⁹') => Part::Suffix,
        Piece::Sign('=' | '＝') => Part::Equals,
        Piece::Sign(sign) if "()[]{}（）.$\\_\u{fe0f}".contains(sign) => return None,
        Piece::Word("of" | "by" | "left" | "right" | "V" | "v") => return None,
        Piece::Word(word) if FUNCTIONS.has(word) => Part::Prefix,
        Piece::Word(word) if OPERATORS.has(word) => Part::Infix,
        Piece::Word(word) if SUFFIXES.has(word) => Part::Suffix,
        Piece::Word(word)
            if DIGIT_NAMES.iter().any(|[name, _]| word.eq_ignore_ascii_case(name)) =>
        {
            Part::NumberWord
        }
        _ => Part::Other,
    })
}

/// Whether an operator meets a number anywhere, outside dates and addresses.
pub(crate) fn holds_arithmetic(text: &str) -> bool {
    use Part::*;
    let plain = text
        .split_whitespace()
        .filter(|word| !is_date(word) && !word.contains('@') && !word.contains("://"));
    let mut before = [Other; 2];
    plain.flat_map(|word| pieces(word, &['.'])).filter_map(part).any(|next| {
        let parts = [before[0], before[1], next];
        before = [before[1], next];
        match parts {
            [_, Prefix, Number(_)] | [Number(_) | NumberWord, Infix, Number(_) | NumberWord] => {
                true
            }
            [Number(_), Infix, WeakInfix] => true,
            [Number(a), WeakInfix, Number(b)] | [Number(a), Number(b), Infix | WeakInfix] => {
                is_one_digit(&[a, b].concat())
            }
            [_, Number(number), Suffix | Prefix] | [_, Equals, Number(number)] => {
                is_one_digit(number)
            }
            _ => false,
        }
    })
}

/// Whether a text has digits, and all are the same one from 1 to 9, as in an answer.
pub(crate) fn is_one_digit(text: &str) -> bool {
    let mut digits = text.chars().filter(|&c| is_digit(c));
    digits.next().is_some_and(|first| first != '0' && digits.all(|digit| digit == first))
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.contains(is_digit)
}

/// Whether a text is a number with no operator: `16`, `-2`, `1,024`, `3.5`.
pub(crate) fn is_bare_number(text: &str) -> bool {
    let size = text.strip_prefix(['-', '−']).unwrap_or(text);
    has_digit(size) && size.chars().all(|c| is_digit(c) || c == '.' || c == ',')
}

/// Whether a word is one that answers are spelt with.
pub(crate) fn is_operation(word: &str) -> bool {
    word.eq_ignore_ascii_case("x")
        || [&FUNCTIONS, &OPERATORS, &SUFFIXES].iter().any(|list| list.has(word))
}
