//! The `tchisla` program: solves puzzles, evaluates answers and draws quizzes.

mod advice;
mod arguments;
mod budget;
mod eval;
mod progress;
mod quiz;
mod request;
mod resources;
mod resume;
mod rows;
mod session;
mod solve;

use std::process::ExitCode;

use clap::CommandFactory;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    tchisla_term::finish(match tchisla_term::parse_arguments::<Arguments>().command {
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Eval(arguments) => eval::run(&arguments),
        Command::Quiz(arguments) => quiz::run(&arguments),
        Command::Completions { shell } => tchisla_term::completions(shell, Arguments::command()),
    })
}
