//! Command lines in which a value may begin with a minus sign.

use std::ffi::{OsStr, OsString};
use std::io::Write;

use clap::{Arg, Command};
pub use clap_complete::Shell;

use crate::Failure;

/// Parses the program's arguments, taking `-7#4` and `-sqrt(4)` for values rather than flags.
/// Unless it is a flag's, such a value arrives with a space before it.
pub fn parse_arguments<T: clap::Parser>() -> T {
    let command = T::command();
    let flags: Vec<&Arg> = command
        .get_subcommands()
        .flat_map(Command::get_arguments)
        .filter(|flag| flag.get_action().takes_values())
        .collect();
    let mut words: Vec<OsString> = Vec::new();
    for word in std::env::args_os() {
        let is_short = |text: &str| {
            flags
                .iter()
                .filter_map(|flag| flag.get_short())
                .any(|short| text[1..].starts_with(short))
        };
        let Some(value) = word.to_str().filter(|text| is_negative_value(text) && !is_short(text))
        else {
            words.push(word);
            continue;
        };
        // Allowing hyphens in clap would make a list of puzzles swallow the flags that follow it.
        match words.last_mut().filter(|last| flags.iter().any(|flag| names(last, flag))) {
            Some(flag) => flag.push(format!("={value}")),
            None => words.push(format!(" {value}").into()),
        }
    }
    T::from_arg_matches(&command.get_matches_from(words)).unwrap_or_else(|error| error.exit())
}

fn names(word: &OsStr, flag: &Arg) -> bool {
    flag.get_long().is_some_and(|long| *word == *format!("--{long}"))
        || flag.get_short().is_some_and(|short| *word == *format!("-{short}"))
}

fn is_negative_value(text: &str) -> bool {
    let name = text.split('=').next().unwrap_or_default();
    text.starts_with('-') && !name.chars().all(|c| c == '-' || c.is_ascii_alphabetic())
}

/// Prints a program's completions for a shell.
pub fn completions(shell: Shell, mut program: Command) -> Result<bool, Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let (mut script, name) = (Vec::new(), program.get_name().to_owned());
    clap_complete::generate(shell, &mut program, name, &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(true)
}
