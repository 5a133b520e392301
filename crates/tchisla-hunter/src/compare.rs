//! Asks a solver program for the hunter's puzzles.

use std::path::PathBuf;
use std::process::Command;
use std::{fmt, io};

use serde::Deserialize;
use tchisla_expr::{Feature, Preset, Rules};

use crate::Find;

/// So many puzzles share one search, and fit on a Unix command line.
const BATCH: usize = 40_000;

/// A `tchisla` program of any version.
#[derive(Clone, Debug)]
pub struct SolverProgram {
    /// Where it is.
    pub path: PathBuf,
    /// Further flags for `solve`, such as limits.
    pub flags: Vec<String>,
}

/// How the solver did on some finds.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// How many it answered with as few digits as the hunter, or fewer.
    pub reached: usize,
    /// How many of those with fewer.
    pub beaten: usize,
    /// Where it claimed that the hunter's count can't be reached.
    pub misses: Vec<Miss>,
    /// Where it did not reach that count, and made no such claim: a limit stopped it.
    pub unsettled: Vec<Find>,
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { reached, beaten, misses, unsettled } = self;
        write!(f, "{reached} reached ({beaten} with fewer digits), ")?;
        write!(f, "{} missed, {} unsettled", misses.len(), unsettled.len())
    }
}

/// A find that refutes the solver.
#[derive(Clone, Debug)]
pub struct Miss {
    /// The hunter's answer, proved once more.
    pub find: Find,
    /// The solver's status.
    pub status: String,
    /// The solver's count, if it had an answer.
    pub count: Option<usize>,
}

/// Why a comparison could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The solver did not start.
    #[error("cannot run the solver: {0}")]
    Start(#[from] io::Error),
    /// The solver's output was not a row for each puzzle. This holds its standard error.
    #[error("the solver did not give a row for each puzzle: {0}")]
    Output(String),
    /// A find is wrong, or was made under other rules.
    #[error("{} is no answer of {} digits to {}#{} under these rules", .0.answer, .0.count, .0.target, .0.digit)]
    FalseFind(Find),
}

#[derive(Deserialize)]
struct Row {
    target: String,
    count: Option<usize>,
    status: String,
    lower_bound: Option<usize>,
}

/// Runs the solver on the finds, a digit and a count at a time. It stops at its first answer, so
/// it searches no deeper than the hunter's count unless it misses. `on_batch` sees each step.
pub fn compare(
    finds: &[Find],
    solver: &SolverProgram,
    rules: &Rules,
    mut on_batch: impl FnMut(&[&Find], &Comparison),
) -> Result<Comparison, Error> {
    let mut finds: Vec<&Find> = finds.iter().collect();
    finds.sort_by_key(|find| (find.digit, find.count));
    let mut comparison = Comparison::default();
    let groups = finds.chunk_by(|a, b| (a.digit, a.count) == (b.digit, b.count));
    for batch in groups.flat_map(|group| group.chunks(BATCH)) {
        for (&find, row) in batch.iter().zip(solver.solve(batch, rules)?) {
            if let Some(count) = row.count.filter(|&count| count <= find.count) {
                comparison.reached += 1;
                comparison.beaten += usize::from(count < find.count);
            } else if !find.is_proved(rules) {
                return Err(Error::FalseFind(find.clone()));
            } else if ["solved", "none"].contains(&&*row.status)
                || row.lower_bound > Some(find.count)
            {
                let Row { status, count, .. } = row;
                comparison.misses.push(Miss { find: find.clone(), status, count });
            } else {
                comparison.unsettled.push(find.clone());
            }
        }
        on_batch(batch, &comparison);
    }
    Ok(comparison)
}

impl SolverProgram {
    fn solve(&self, batch: &[&Find], rules: &Rules) -> Result<Vec<Row>, Error> {
        let output = Command::new(&self.path)
            .args(["solve", "--format", "json"])
            .args(rule_flags(rules))
            .args(&self.flags)
            .args(batch.iter().map(|find| format!("{}#{}", find.target, find.digit)))
            .output()?;
        let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let rows: Vec<Row> = rows.map_while(Result::ok).collect();
        if rows.iter().map(|row| &row.target).eq(batch.iter().map(|find| &find.target)) {
            return Ok(rows);
        }
        Err(Error::Output(String::from_utf8_lossy(&output.stderr).trim().to_owned()))
    }
}

fn rule_flags(rules: &Rules) -> Vec<String> {
    let (preset, name) = match rules.default_digit() {
        Some(_) => (Preset::FourFours, "four-fours"),
        None => (Preset::Tchisla, "tchisla"),
    };
    let changed = |&feature: &Feature| rules.allows(feature) != Rules::new(preset).allows(feature);
    let words = Feature::ALL.into_iter().filter(changed).map(|feature| {
        format!("--{}={feature}", if rules.allows(feature) { "allow" } else { "forbid" })
    });
    let count = rules.count().map(|count| format!("--count={count}"));
    words.chain(count).chain([format!("--rules={name}")]).collect()
}
