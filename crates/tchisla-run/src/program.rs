//! A candidate's command, and what it becomes for one puzzle.

use std::str::FromStr;

use tchisla_expr::Puzzle;

use crate::Error;

const PLACEHOLDERS: [&str; 4] = ["{target}", "{digit}", "{puzzle}", "{count}"];

/// A puzzle to run the programs on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its best count, for `{count}`. Where none is known, that is 0.
    pub count: Option<usize>,
}

/// A named command, read from `NAME=COMMAND`. The command is split into words as a shell would,
/// but no shell runs it. Its words may hold `{target}`, `{digit}`, `{puzzle}` and `{count}`; if
/// none does, the program gets the line `TARGET DIGIT` on standard input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    name: String,
    /// Never empty.
    words: Vec<String>,
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, command) = text.split_once('=').ok_or(Error::NotNameAndCommand)?;
        let (name, words) = (name.trim(), shlex::split(command).ok_or(Error::UnclosedQuote)?);
        if name.is_empty() || words.is_empty() {
            return Err(Error::NotNameAndCommand);
        }
        if let Some(word) = words.iter().find(|word| is_mistyped_placeholder(word)) {
            return Err(Error::UnknownPlaceholder(word.clone()));
        }
        Ok(Self { name: name.to_owned(), words })
    }
}

/// Passed on as it is, `{digits}` would fail every run, and the candidate would get the blame.
fn is_mistyped_placeholder(word: &str) -> bool {
    let inner = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    inner.is_some_and(|name| !name.is_empty() && name.chars().all(char::is_alphabetic))
        && !PLACEHOLDERS.contains(&word)
}

impl Program {
    /// The candidate's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The words of the command, with their placeholders.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub(crate) fn words_for(&self, Question { puzzle, count }: &Question) -> Vec<String> {
        let values = [
            puzzle.target.to_string(),
            puzzle.digit.to_string(),
            puzzle.to_string(),
            count.unwrap_or(0).to_string(),
        ];
        let filled = |word: &String| {
            let pairs = PLACEHOLDERS.iter().zip(&values);
            pairs.fold(word.clone(), |word, (placeholder, value)| word.replace(placeholder, value))
        };
        self.words.iter().map(filled).collect()
    }

    pub(crate) fn input_for(&self, Question { puzzle, .. }: &Question) -> String {
        let has_placeholder = |word: &String| PLACEHOLDERS.iter().any(|name| word.contains(name));
        match self.words.iter().any(has_placeholder) {
            true => String::new(),
            false => format!("{} {}\n", puzzle.target, puzzle.digit),
        }
    }
}
