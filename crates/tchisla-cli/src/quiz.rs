//! `tchisla quiz`.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use tchisla_core::{Outcome, Solver, Status};
use tchisla_expr::{Feature, Notation, Puzzle, Rules};
use tchisla_parse::PuzzleSet;
use tchisla_term::{Failure, Output, counted};

use crate::arguments::{Format, Quiz, puzzle_set};
use crate::resources;
use crate::rows::{Row, Table};

/// How many puzzles are tried before a difficulty is taken to be too rare.
const MAX_DRAWS: usize = 1_000_000;

pub fn run(arguments: &Quiz) -> Result<bool, Failure> {
    let rules = arguments.rules.rules()?;
    let pool = puzzle_set(&arguments.range)?.or_digits(arguments.digit.digits(&rules));
    let sheet_path = destination(arguments.sheet.as_deref(), "questions.txt", "--sheet")?;
    let key_path = destination(arguments.key.as_deref(), "key.csv", "--key")?;
    if std::path::absolute(&sheet_path).ok() == std::path::absolute(&key_path).ok()
        && key_path != Path::new("-")
    {
        return Err(Failure::new("--sheet and --key name the same file"));
    }
    let (mut sheet, key) = (Output::open(Some(&sheet_path))?, Output::open(Some(&key_path))?);
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let questions = draw(arguments, rules, &pool, seed)?;

    write_sheet(&mut sheet, &questions, &rules, seed)?;
    sheet.flush()?;
    let mut key = Table::new(key, Format::Csv, None)?;
    let row = |outcome: &Outcome| {
        Row::new(
            outcome,
            outcome.answer.as_ref().map(|answer| answer.print(Notation::Unicode, &rules)),
        )
    };
    key.write(&questions.iter().map(row).collect::<Vec<_>>())?;
    key.output.commit()?;
    sheet.commit()?;
    let drawn = counted(questions.len(), "question");
    writeln!(
        io::stderr(),
        "wrote {drawn} to {}, and their key to {}",
        sheet_path.display(),
        key_path.display()
    )?;
    Ok(true)
}

/// A default name never replaces the files of an earlier quiz.
fn destination(given: Option<&Path>, default: &str, flag: &str) -> Result<PathBuf, Failure> {
    match given {
        None if Path::new(default).exists() => Err(Failure::new(format!(
            "{default} exists already; name the file to write with {flag}"
        ))),
        _ => Ok(given.unwrap_or(Path::new(default)).to_owned()),
    }
}

/// Solves puzzles in random order until enough are of the difficulty. They come back easiest first.
fn draw(
    arguments: &Quiz,
    rules: Rules,
    pool: &PuzzleSet,
    seed: u64,
) -> Result<Vec<Outcome>, Failure> {
    let (wanted, difficulty) =
        (arguments.questions as usize, arguments.difficulty.clone().unwrap_or(1..=u8::MAX));
    if let Some(count) = rules.count().filter(|count| !difficulty.contains(count)) {
        return Err(Failure::new(format!(
            "--difficulty is a count of digits, and these rules ask for exactly {count}"
        )));
    }
    let mut solver = Solver::new(rules)
        .limits(resources::default_limits(wanted as u64).max_count(*difficulty.end()));
    let mut puzzles = shuffled(pool, seed).take(MAX_DRAWS).peekable();
    let (mut questions, mut batch, mut stop) = (Vec::new(), wanted, None);
    while questions.len() < wanted && stop.is_none() && puzzles.peek().is_some() {
        let _ = solver.solve_each(puzzles.by_ref().take(batch), batch as u64, |_, outcomes| {
            stop = stop.or(outcomes.iter().find_map(|outcome| outcome.stop));
            let fits = |outcome: &Outcome| {
                outcome.status() == Status::Solved
                    && outcome.count() >= Some((*difficulty.start()).into())
            };
            questions.extend(outcomes.into_iter().filter(fits));
            if stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        batch *= 2;
    }
    if questions.len() < wanted {
        let why = stop.map_or("widen the range or the difficulty".into(), |stop| stop.to_string());
        return Err(Failure::new(format!(
            "{} of the {wanted} puzzles asked for could be found: {why}",
            questions.len()
        )));
    }
    questions.truncate(wanted);
    questions.sort_by_cached_key(|outcome| (outcome.count(), outcome.puzzle.clone()));
    Ok(questions)
}

/// A Fisher–Yates shuffle that remembers only the places it has touched.
fn shuffled(pool: &PuzzleSet, seed: u64) -> impl Iterator<Item = Puzzle> {
    let (mut random, mut moved) = (fastrand::Rng::with_seed(seed), HashMap::new());
    (0..pool.count()).filter_map(move |next| {
        let (picked, displaced) =
            (random.u64(next..pool.count()), moved.remove(&next).unwrap_or(next));
        pool.get(if picked == next {
            displaced
        } else {
            moved.insert(picked, displaced).unwrap_or(picked)
        })
    })
}

fn write_sheet(
    sheet: &mut Output,
    questions: &[Outcome],
    rules: &Rules,
    seed: u64,
) -> io::Result<()> {
    let how_many = rules
        .count()
        .map_or("as few copies as you can".into(), |count| format!("exactly {count} copies"));
    let allowed: Vec<&str> = rules.allowed().map(Feature::word).collect();
    writeln!(sheet, "# Make each number from the digit after the hash sign, using {how_many}.")?;
    writeln!(sheet, "# Allowed: {}.", allowed.join(", "))?;
    writeln!(sheet, "# Write each answer after its equals sign. (Seed {seed}.)\n")?;
    questions.iter().try_for_each(|outcome| writeln!(sheet, "{} = ", outcome.puzzle))
}
