//! The commands.

mod arguments;
mod files;
mod grade;
mod ranking;
mod report;

use clap::CommandFactory;
use tchisla_expr::Rules;
use tchisla_parse::{ErrorKind, Question};
use tchisla_term::{Failure, Output};
use tchisla_verify::{Checker, Entry, Key, Source};

use arguments::{Arguments, Command, Options};
use report::{Mode, Report, Row};

/// Whether every answer was right.
pub fn run() -> Result<bool, Failure> {
    match tchisla_term::parse_arguments::<Arguments>().command {
        Command::Check { puzzle, answer, options } => check(puzzle.trim(), answer.trim(), &options),
        Command::Grade { files, options } => grade::run(&files, &options),
        Command::Completions { shell } => tchisla_term::completions(shell, Arguments::command()),
    }
}

fn check(puzzle: &str, answer: &str, options: &Options) -> Result<bool, Failure> {
    let question: Question = puzzle.parse().map_err(|error| Failure::unreadable(puzzle, &error))?;
    let (rules, mut checker) = checker(options)?;
    let mut report =
        Report::new(options.format, Mode::Check, rules, Output::open(options.output.as_deref())?)?;
    let entry = Entry::new(question, answer);
    let judgements = checker.check_all(std::slice::from_ref(&entry));
    let rows: Vec<Row> =
        judgements.into_iter().map(|judgement| Row::new(None, entry.clone(), judgement)).collect();
    let is_right = rows.iter().all(|row| row.judgement.verdict.is_right());
    report.write(rows)?;
    report.finish(None)?;
    Ok(is_right)
}

fn checker(options: &Options) -> Result<(Rules, Checker), Failure> {
    let rules = options.rules.rules()?;
    let digit = match &options.digit {
        Some(digits) if digits.start() != digits.end() => {
            return Err(Failure::new(format!("--digit: {}", ErrorKind::NotOnePuzzle)));
        }
        digits => digits.as_ref().map(|digits| *digits.start()),
    };
    let read = |path| {
        Key::read(Source::File(path), &rules, digit).map_err(|error| {
            Failure::new(format!("cannot use the key {}: {error}", path.display()))
        })
    };
    let key = options.key.as_deref().map(read).transpose()?;
    Ok((rules, Checker::new(rules).key(key).digit(digit).show_best(options.show_best)))
}
