//! The commands.

mod arguments;
mod check;
mod files;
mod grade;
mod options;
mod reader;
mod run;

use clap::CommandFactory;
use tchisla_term::Failure;

use arguments::{Arguments, Command};

/// Whether every answer was right.
pub fn run() -> Result<bool, Failure> {
    match tchisla_term::parse_arguments::<Arguments>().command {
        Command::Check { puzzle: Some(puzzle), answer: Some(answer), help: false, options } => {
            check::run(puzzle.trim(), answer.trim(), &options)
        }
        Command::Check { puzzle, .. } => check::help(puzzle.is_some()),
        Command::Grade { files, candidate, options } => grade::run(&files, candidate, &options),
        Command::Run(flags) => run::run(&flags),
        Command::Completions { shell } => tchisla_term::completions(shell, Arguments::command()),
    }
}
