//! `tchisla-verify check`. Scripts take its status 0 for "right", so nothing else may end with it.

use std::io::ErrorKind;

use clap::CommandFactory;
use tchisla_parse::Question;
use tchisla_term::{Failure, Output};

use super::arguments::Arguments;
use super::options::Options;

/// Whether the answer is right.
pub fn run(puzzle: &str, answer: &str, options: &Options) -> Result<bool, Failure> {
    let question: Question = puzzle.parse().map_err(|error| Failure::unreadable(puzzle, &error))?;
    let mut checker = options.checker()?;
    let mut output = Output::open_sparing(options.output.as_deref(), &options.key)?;
    let mut report = options.report(&checker, &output)?;
    let rows = checker.check_each(&question, answer);
    match report.write_rows(&rows, &checker.rules(), &mut output).and_then(|()| output.commit()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(rows.iter().all(|row| row.judgement.verdict.is_right())),
    }
}

/// Beside a puzzle, `-h` may be what someone handed in as an answer.
pub fn help(has_puzzle: bool) -> Result<bool, Failure> {
    if has_puzzle {
        return Err(Failure::new(
            "nothing was checked; for help, run `tchisla-verify check --help`",
        ));
    }
    let mut program = Arguments::command();
    program.find_subcommand_mut("check").map_or(Ok(()), clap::Command::print_help)?;
    Ok(true)
}
