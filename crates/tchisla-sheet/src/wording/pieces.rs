//! Splits a text into numbers, words and signs.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece<'a> {
    Number(&'a str),
    Word(&'a str),
    Sign(char),
}

pub(super) fn is_digit(c: char) -> bool {
    matches!(c, '0'..='9' | '０'..='９')
}

/// Where `part`, a slice of `text`, starts.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The pieces, without white space. One of `joiners` between two digits stays in its number.
pub(super) fn pieces<'a>(
    mut text: &'a str,
    joiners: &'a [char],
) -> impl Iterator<Item = Piece<'a>> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let first = text.chars().next()?;
        let end_of = |goes_on: &dyn Fn(usize, char) -> bool| {
            text.char_indices().find(|&(at, c)| !goes_on(at, c)).map_or(text.len(), |(at, _)| at)
        };
        let (end, piece);
        if is_digit(first) {
            let joins = |at: usize, c| {
                joiners.contains(&c) && text[at + c.len_utf8()..].starts_with(is_digit)
            };
            end = end_of(&|at, c| is_digit(c) || joins(at, c));
            piece = Piece::Number(&text[..end]);
        } else if first.is_alphabetic() {
            end = end_of(&|_, c| c.is_alphabetic());
            piece = Piece::Word(&text[..end]);
        } else {
            (end, piece) = (first.len_utf8(), Piece::Sign(first));
        }
        text = &text[end..];
        Some(piece)
    })
}
