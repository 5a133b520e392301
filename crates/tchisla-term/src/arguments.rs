//! Command lines in which a value may begin with a minus sign.

use std::ffi::OsString;
use std::io::Write;

pub use clap_complete::Shell;

use crate::Failure;

/// Parses the program's arguments, taking `-7#4` and `-sqrt(4)` for values rather than flags.
/// Such a value arrives with a space before it.
pub fn parse_arguments<T: clap::Parser>() -> T {
    // Allowing hyphens in clap would make a list of puzzles swallow the flags that follow it.
    let shield = |argument: OsString| match argument.to_str() {
        Some(text) if is_negative_value(text) => format!(" {text}").into(),
        _ => argument,
    };
    T::parse_from(std::env::args_os().map(shield))
}

fn is_negative_value(text: &str) -> bool {
    let name = text.split('=').next().unwrap_or_default();
    text.starts_with('-') && !name.chars().all(|c| c == '-' || c.is_ascii_alphabetic())
}

/// Prints a program's completions for a shell.
pub fn completions(shell: Shell, mut program: clap::Command) -> Result<bool, Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let (mut script, name) = (Vec::new(), program.get_name().to_owned());
    clap_complete::generate(shell, &mut program, name, &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(true)
}
