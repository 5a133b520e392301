//! The digit that a title, an instruction or a column's heading asks for.

use tchisla_expr::Digit;

use super::label::{MAX_LABEL, plural_digit};
use super::pieces::{Piece, pieces};
use super::vocabulary::{Words, words};

static ASKS: Words = Words::new("using use with only from digit");
/// With one of these a sentence is a remark, or forbids the digit.
static REMARKS: Words = Words::new(
    "i we not no t never without except or if example g any could can may might would also this that it",
);
static FREELY: Words = Words::new("own any free another different choose");

/// The digits that a text names as such: `3s`, `threes`, `digit 3`.
pub(crate) fn named_digits(text: &str) -> Vec<Digit> {
    use Piece::*;
    let text = &text[..text.floor_char_boundary(MAX_LABEL)];
    let is_spelling = |piece: &Piece<'_>| matches!(piece, Sign('\'' | '’' | ':' | '='));
    let pieces: Vec<Piece<'_>> = pieces(text, &['.']).filter(|it| !is_spelling(it)).collect();
    let digit = |number: &str| Digit::new(number.parse().ok()?);
    // As in `the ones from class`.
    let is_pronoun = |at: usize| {
        !pieces[..at]
            .iter()
            .rev()
            .take(2)
            .any(|it| matches!(it, Word("using" | "Using" | "use" | "Use")))
    };
    let mut digits: Vec<Digit> = (0..pieces.len())
        .filter_map(|at| match pieces[at..] {
            [Number(number), Word("s"), ..] => digit(number),
            // Among small letters, or alone, `7S` is a class.
            [Number(number), Word("S"), ..] if at > 0 && !text.contains(char::is_lowercase) => {
                digit(number)
            }
            [Word("digit" | "Digit" | "DIGIT"), Number(number), ..] => digit(number),
            [Word("ones"), ..] if is_pronoun(at) => None,
            _ => plural_digit(&pieces[at]),
        })
        .collect();
    digits.dedup();
    digits
}

/// The one digit that a text tells its reader to use: `Using only 3s`, `Digit: 3`, `Threes`.
pub(crate) fn asked_digit(text: &str) -> Option<Digit> {
    let [digit] = named_digits(text)[..] else { return None };
    let is_alone = text.split_whitespace().nth(1).is_none();
    let is_instruction =
        words(text).any(|word| ASKS.has(word)) && !words(text).any(|word| REMARKS.has(word));
    (is_alone || is_instruction && !text.starts_with('(')).then_some(digit)
}

/// `Now choose your own digit`, `Free choice`.
pub(crate) fn frees_digit(text: &str) -> bool {
    let is_subject = |word: &str| word.starts_with("digit") || word == "choice";
    words(text).any(is_subject) && words(text).any(|word| FREELY.has(word))
}
