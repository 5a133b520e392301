//! The page's way of saying things.

use std::fmt::Display;

use tchisla_expr::Feature;

/// A feature as its tick box is labelled.
pub(crate) fn label(feature: Feature) -> String {
    let name = feature.plain_name();
    capitalised(name.strip_prefix("the ").unwrap_or(name))
}

/// The libraries' messages are clauses, to follow a colon in a terminal. The page shows sentences.
pub(crate) fn sentence(clause: impl Display) -> String {
    let clause = clause.to_string();
    let starts_with_file = clause.split(' ').next().is_some_and(|word| word.contains(['.', ':']));
    format!("{}.", if starts_with_file { clause } else { capitalised(&clause) })
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
