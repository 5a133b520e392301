//! What is refused before anything runs.

/// Why the programs can't be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text has no name, or no command.
    #[error("expected NAME=COMMAND, such as 'ada=python3 ada.py {{puzzle}}'")]
    NotNameAndCommand,
    /// The command can't be split into words.
    #[error("a quote in the command is never closed")]
    UnclosedQuote,
    /// A word of the command looks like a placeholder, but is none.
    #[error("`{0}` is no placeholder; those are {{target}}, {{digit}}, {{puzzle}} and {{count}}")]
    UnknownPlaceholder(String),
    /// Two programs have this name, and would share their marks.
    #[error("two programs are named `{0}`")]
    SameName(String),
    /// A program's file is missing, or can't be executed.
    #[error("cannot start {name}'s program `{file}`: {cause}")]
    CannotStart {
        /// Whose program it is.
        name: String,
        /// The first word of its command.
        file: String,
        /// What is wrong with that file.
        cause: String,
    },
    /// This system does not tell how much memory a program uses.
    #[error("a memory limit needs Linux")]
    NoMemoryLimit,
}
