//! `tchisla-hunter hunt` writes finds, `compare` holds a solver to them, and `survey` does both
//! for every rule word.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use tchisla_expr::{Digit, Rules};
use tchisla_hunter::{Comparison, Find, Miss, Plan, Shape, SolverProgram, compare, hunt, survey};
use tchisla_term::{Failure, RuleFlags};

/// Look for answers shorter than those that the solver calls solved
#[derive(Parser)]
enum Command {
    /// Write the puzzles that a wide forward search makes, as CSV
    Hunt {
        /// The digit, or a range such as 2-5
        #[arg(long, default_value = "1-9", value_parser = tchisla_parse::parse_digits)]
        digit: RangeInclusive<Digit>,
        #[command(flatten)]
        rules: RuleFlags,
        #[command(flatten)]
        shape: Shape,
    },
    /// Write the finds whose count a solver does not reach, and exit with 1 if there are any
    Compare {
        /// What `hunt` wrote under the same rules
        finds: PathBuf,
        /// The tchisla program
        solver: PathBuf,
        #[command(flatten)]
        trial: Trial,
        #[command(flatten)]
        rules: RuleFlags,
    },
    /// Hunt and compare under the default rules, each rule word and four fours
    Survey {
        /// Where the finds are kept; a hunt whose file is there is not run again
        folder: PathBuf,
        /// The tchisla program; without one, only hunt
        solver: Option<PathBuf>,
        /// Only the hunts whose names begin so, such as `allow` or `forbid-div`
        #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "")]
        only: Vec<String>,
        #[command(flatten)]
        trial: Trial,
    },
}

/// Which finds the solver is asked for, and how.
#[derive(clap::Args)]
struct Trial {
    /// Compare only this digit, or a range such as 2-5
    #[arg(long, default_value = "1-9", value_parser = tchisla_parse::parse_digits)]
    digit: RangeInclusive<Digit>,
    /// Compare only one find in this many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Compare only finds of at most this many digits
    #[arg(long, value_name = "N", default_value_t = u8::MAX)]
    max_count: u8,
    /// Show the totals after each batch
    #[arg(long)]
    verbose: bool,
    /// Flags for `tchisla solve`, such as --threads 1
    #[arg(last = true)]
    solver_flags: Vec<String>,
}

const MISS_COLUMNS: &str = "finds,target,digit,count,answer,solver_status,solver_count";

fn main() -> ExitCode {
    tchisla_term::finish(execute(Command::parse()))
}

fn execute(command: Command) -> Result<bool, Failure> {
    match command {
        Command::Hunt { digit, rules, shape } => {
            write_finds(io::stdout(), digit, &rules.rules()?, &shape)?;
            Ok(true)
        }
        Command::Compare { finds, solver, trial, rules } => {
            writeln!(io::stdout(), "{MISS_COLUMNS}")?;
            trial.write_misses(&finds, &solver, &rules.rules()?)
        }
        Command::Survey { folder, solver, only, trial } => {
            fs::create_dir_all(&folder)?;
            writeln!(io::stdout(), "{MISS_COLUMNS}")?;
            let is_wanted = |plan: &Plan| only.iter().any(|start| plan.name.starts_with(start));
            let mut all_reached = true;
            for Plan { name, rules, shape } in survey().into_iter().filter(is_wanted) {
                let finds = folder.join(format!("{name}.csv"));
                if !finds.exists() {
                    eprintln!("hunting for {}", finds.display());
                    let partial = finds.with_extension("partial");
                    write_finds(File::create(&partial)?, Digit::ONE..=Digit::NINE, &rules, &shape)?;
                    fs::rename(partial, &finds)?;
                }
                if let Some(solver) = &solver {
                    all_reached &= trial.write_misses(&finds, solver, &rules)?;
                }
            }
            Ok(all_reached)
        }
    }
}

fn write_finds(
    output: impl Write,
    digits: RangeInclusive<Digit>,
    rules: &Rules,
    shape: &Shape,
) -> io::Result<()> {
    let mut output = csv::Writer::from_writer(output);
    for digit in Digit::all().filter(|digit| digits.contains(digit)) {
        let start = Instant::now();
        let catch = hunt(digit, rules, shape);
        catch.finds.iter().try_for_each(|find| output.serialize(find))?;
        output.flush()?;
        for Find { target, answer, .. } in &catch.unproved {
            eprintln!("not proved: {target}#{digit} = {answer}");
        }
        let (finds, seconds) = (catch.finds.len(), start.elapsed().as_secs());
        let deepest = catch.finds.last().map_or(0, |find| find.count);
        eprintln!("#{digit}: {finds} finds of up to {deepest} digits in {seconds} s");
    }
    Ok(())
}

impl Trial {
    /// Says whether the solver reached every count.
    fn write_misses(&self, path: &Path, solver: &Path, rules: &Rules) -> Result<bool, Failure> {
        let (name, start) = (path.display().to_string(), Instant::now());
        let finds = File::open(path).map_err(csv::Error::from).and_then(|file| self.read(file));
        let finds = finds.map_err(|error| Failure::new(format!("cannot read {name}: {error}")))?;
        let solver = SolverProgram { path: solver.to_owned(), flags: self.solver_flags.clone() };
        let show_progress = |batch: &[&Find], so_far: &Comparison| {
            let (Find { digit, count, .. }, seconds) = (batch[0], start.elapsed().as_secs());
            if self.verbose {
                eprintln!("#{digit} at {count} digits, after {seconds} s: {so_far}");
            }
        };
        let comparison = compare(&finds, &solver, rules, show_progress).map_err(Failure::new)?;

        let mut output = csv::Writer::from_writer(io::stdout());
        let misses = comparison.misses.iter();
        let misses = misses.map(|Miss { find, status, count }| (find, status.as_str(), *count));
        let unsettled = comparison.unsettled.iter().map(|find| (find, "unsettled", None));
        for (Find { target, digit, count, answer }, status, theirs) in misses.chain(unsettled) {
            let row = (&name, target, digit, count, answer, status, theirs);
            output.serialize(row).map_err(io::Error::from)?;
        }
        output.flush()?;
        eprintln!("{name}: {comparison}, in {} s", start.elapsed().as_secs());
        Ok(comparison.reached == finds.len())
    }

    fn read(&self, file: impl Read) -> csv::Result<Vec<Find>> {
        let finds: Vec<Find> =
            csv::Reader::from_reader(file).into_deserialize().collect::<Result<_, _>>()?;
        let is_wanted = |find: &Find| {
            find.count <= self.max_count.into()
                && Digit::new(find.digit).is_some_and(|digit| self.digit.contains(&digit))
        };
        Ok(finds.into_iter().filter(is_wanted).step_by(self.every.get()).collect())
    }
}
