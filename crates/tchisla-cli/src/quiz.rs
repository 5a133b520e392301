//! `tchisla quiz`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tchisla_core::Stop;
use tchisla_teach::{Draw, DrawError, Questions, Quiz};
use tchisla_term::{Failure, Format, Output, counted, is_same_file, printable};

use crate::advice;
use crate::arguments::{self, puzzle_set};
use crate::budget::Budget;
use crate::progress::ProgressLine;

/// How many questions without an answer are named.
const MAX_NOTES: usize = 9;

/// One of the two things that a quiz writes, as a page to print or in its plain format.
struct Paper {
    flag: &'static str,
    default_name: &'static str,
    plain_format: Format,
    plain: fn(&Quiz) -> String,
    page: fn(&Quiz) -> String,
}

const SHEET: Paper = Paper {
    flag: "--sheet",
    default_name: "questions.txt",
    plain_format: Format::Text,
    plain: Quiz::sheet_text,
    page: Quiz::worksheet_html,
};

const KEY: Paper = Paper {
    flag: "--key",
    default_name: "key.csv",
    plain_format: Format::Csv,
    plain: Quiz::key_csv,
    page: Quiz::key_html,
};

struct Destination<'a> {
    path: &'a Path,
    paper: &'static Paper,
    is_page: bool,
}

/// Whether every question has an answer.
pub fn run(arguments: &arguments::Quiz) -> Result<bool, Failure> {
    let draw = draw(arguments)?;
    let (sheets, keys) = (SHEET.destinations(&arguments.sheet)?, KEY.destinations(&arguments.key)?);
    let all: Vec<&Destination<'_>> = sheets.iter().chain(&keys).collect();
    let mut outputs: Vec<Output> =
        all.iter().map(|to| Output::open(Some(to.path))).collect::<Result<_, _>>()?;
    refuse_shared_files(&all, &outputs)?;

    let mut budget = Budget::start(&arguments.limits)?;
    budget.expect(match draw.questions {
        Questions::Random(count) => count as u64,
        Questions::All => draw.pool.count(),
    });
    let progress = ProgressLine::new(Some(1));
    let drawn = draw.run(&budget.limits());
    progress.clear();
    let quiz = Quiz { title: arguments.title.clone(), ..drawn.map_err(explained)? };

    for (to, output) in all.iter().zip(&mut outputs) {
        let write = if to.is_page { to.paper.page } else { to.paper.plain };
        output.write_all(write(&quiz).as_bytes())?;
        output.flush()?;
    }
    Output::commit_all(outputs)?;
    let (drawn, mut messages) = (counted(quiz.questions.len(), "question"), io::stderr());
    writeln!(messages, "wrote {drawn} to {}, and their key to {}", names(&sheets), names(&keys))?;
    if keys.iter().all(|key| key.is_page) {
        let seed = quiz.seed.map_or(String::new(), |seed| format!(" --seed {seed}"));
        writeln!(messages, "note: for a key to grade with, add{seed} --key key.csv")?;
    }
    Ok(name_the_unanswered(&quiz, &budget)?)
}

fn draw(arguments: &arguments::Quiz) -> Result<Draw, Failure> {
    let rules = arguments.rules.rules()?;
    let pool = puzzle_set(&arguments.range)?.or_digits(arguments.digit.digits(&rules));
    let mut draw = Draw::new(pool, rules);
    draw.questions = arguments.questions;
    draw.difficulty = arguments.difficulty.clone().unwrap_or(draw.difficulty);
    draw.needs = arguments.needs.clone();
    draw.seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    Ok(draw)
}

impl Paper {
    fn destinations<'a>(
        &'static self,
        given: &'a [PathBuf],
    ) -> Result<Vec<Destination<'a>>, Failure> {
        let (Self { flag, default_name, .. }, default) = (self, Path::new(self.default_name));
        // A default name never replaces the files of an earlier quiz.
        if given.is_empty() && default.exists() {
            let cure = format!("name the file to write with {flag}");
            return Err(Failure::new(format!("{default_name} exists already; {cure}")));
        }
        let destination = |path| {
            let format = Format::of_path(Some(path), &[self.plain_format, Format::Html])?;
            Ok(Destination { path, paper: self, is_page: format == Format::Html })
        };
        let paths = given.iter().map(PathBuf::as_path).chain(given.is_empty().then_some(default));
        paths.map(destination).collect()
    }
}

fn refuse_shared_files(all: &[&Destination<'_>], outputs: &[Output]) -> Result<(), Failure> {
    let mut pairs =
        (0..all.len()).flat_map(|one| (one + 1..all.len()).map(move |other| [one, other]));
    let shared = pairs.find(|&[one, other]| {
        is_same_file(all[one].path, all[other].path)
            || outputs[one].would_replace(&outputs[other])
            || outputs[other].would_replace(&outputs[one])
    });
    let Some(pair) = shared else { return Ok(()) };
    let [one, other] = pair.map(|at| format!("{} {}", all[at].paper.flag, all[at].path.display()));
    Err(Failure::new(format!("{one} and {other} are the same file")))
}

fn names(destinations: &[Destination<'_>]) -> String {
    let name = |to: &Destination<'_>| match to.path.to_string_lossy() {
        name if name == "-" => "standard output".to_owned(),
        name => printable(&name).into_owned(),
    };
    destinations.iter().map(name).collect::<Vec<_>>().join(" and ")
}

fn explained(error: DrawError) -> Failure {
    let cure = match error {
        DrawError::FixedCount(_) => "leave out --difficulty".into(),
        DrawError::NotAllowed(feature) => format!("add --allow {feature}"),
        DrawError::TooMany => "narrow the range".into(),
        DrawError::TooFew { found: 0, .. } => "widen the range, or ask for another kind".into(),
        DrawError::TooFew { .. } => "widen the range, or ask for fewer with --questions".into(),
        DrawError::Stopped { stop: Stop::Time, .. } => {
            "raise --timeout, or ask for easier ones".into()
        }
        DrawError::Stopped { stop: Stop::Memory, .. } => {
            "raise --max-memory, or ask for easier ones".into()
        }
        DrawError::Stopped { .. } => "no file was written".to_owned(),
    };
    Failure::new(format!("{error}: {cure}"))
}

/// Whether there are none to name.
fn name_the_unanswered(quiz: &Quiz, budget: &Budget) -> io::Result<bool> {
    let unanswered = quiz.questions.iter().filter(|outcome| outcome.answer.is_none());
    let named: Vec<_> = unanswered.clone().take(MAX_NOTES).map(|it| it.puzzle.clone()).collect();
    let advice = advice::in_words(quiz.rules, budget, named.clone());
    for puzzle in &named {
        let advice = advice.get(puzzle).map_or(String::new(), |advice| format!("; {advice}"));
        writeln!(io::stderr(), "note: {puzzle} is asked, but has no answer{advice}")?;
    }
    if let more @ 1.. = unanswered.count() - named.len() {
        writeln!(io::stderr(), "note: and so for {more} more")?;
    }
    Ok(named.is_empty())
}
