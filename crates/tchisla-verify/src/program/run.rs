//! `tchisla-verify run`.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::{consts, flag};
use tchisla_expr::Puzzle;
use tchisla_grade::{Ending, Grader, Trial};
use tchisla_run::{Limits, Program, Question, Run, Runner};
use tchisla_term::{Failure, Output, printable};

use super::options::{Options, publish};

/// How much of the end of standard error a note shows, in characters.
const SHOWN_ERRORS: usize = 300;
/// One interrupt may come twice within this, from the terminal and from a parent that passes it on.
const SIGNAL_ECHO: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct RunFlags {
    /// A candidate's name and command, which may hold {target}, {digit}, {puzzle} and {count}
    #[arg(value_name = "NAME=COMMAND", required = true)]
    programs: Vec<Program>,
    /// Stop a program after this long on one puzzle
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = time_limit)]
    time_limit: Duration,
    /// Stop a program that uses more memory, with its children, such as 200M or 4G
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
    /// Run this many programs at once; more than one makes the times less fair
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZero<u8>,
    #[command(flatten)]
    options: Options,
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    let time = Duration::try_from_secs_f64(text.trim_end_matches('s').parse().unwrap_or(0.0));
    time.ok().filter(|time| !time.is_zero()).ok_or("expected seconds above 0, such as 2 or 0.5")
}

/// Whether every answer was right.
pub fn run(flags: &RunFlags) -> Result<bool, Failure> {
    let RunFlags { programs, options, .. } = flags;
    let checker = options.checker()?;
    let no_key =
        || Failure::new("`run` needs --key FILE for its puzzles; `tchisla quiz` writes one");
    let key = checker.question_list().ok_or_else(no_key)?;
    let question = |puzzle: &Puzzle| Question { puzzle: puzzle.clone(), count: key.count(puzzle) };
    let questions: Vec<Question> = key.puzzles().iter().map(question).collect();
    let limits = Limits {
        time: flags.time_limit,
        memory: flags.memory_limit.map(|size| size.as_u64()),
        jobs: flags.jobs.into(),
    };
    let runner = Runner::new(programs, &questions, limits).map_err(Failure::new)?;
    let words: Vec<PathBuf> = programs.iter().flat_map(Program::words).map(Into::into).collect();
    let inputs = words.iter().filter(|word| word.is_file()).chain(&options.key);
    let output = Output::open_sparing(options.output.as_deref(), inputs)?;
    let report = options.report(&checker, &output)?;

    let mut grader = Grader::new(checker);
    programs.iter().for_each(|program| grader.add_program(program.name()));
    let (progress, mut completed) = (progress_bar(runner.run_count()), 0);
    with_signals_caught(|interrupted| {
        runner.run(interrupted, |run| {
            completed += usize::from(run.ending != tchisla_run::Ending::Interrupted);
            let (name, puzzle) = (printable(run.program.name()), &run.question.puzzle);
            progress.set_message(format!("last: {name} on {puzzle}"));
            progress.inc(1);
            grader.add_trials(vec![trial(run, limits.time)]);
        });
    })?;
    progress.finish_and_clear();

    let remark = (completed < runner.run_count())
        .then(|| format!("Interrupted after {completed} of {} runs.", runner.run_count()));
    publish(report.remark(remark.as_deref()), grader.finish(), output)
}

/// While `work` runs, a signal that would end us sets its flag instead, so that the programs are
/// stopped and what they did is reported.
fn with_signals_caught(work: impl FnOnce(&AtomicBool)) -> Result<(), Failure> {
    let [interrupted, is_over] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    let signals = consts::TERM_SIGNALS.iter();
    // Away from a terminal, as under `nohup`, a hang-up keeps the meaning that it has been given.
    #[cfg(unix)]
    let signals = {
        use std::io::{IsTerminal, stderr, stdin, stdout};
        let has_terminal =
            stdin().is_terminal() || stdout().is_terminal() || stderr().is_terminal();
        signals.chain(has_terminal.then_some(&consts::SIGHUP))
    };
    for &signal in signals {
        flag::register_conditional_default(signal, is_over.clone())
            .and_then(|_| flag::register(signal, interrupted.clone()))
            .map_err(Failure::new)?;
    }
    work(&interrupted);
    if interrupted.load(Ordering::SeqCst) {
        std::thread::sleep(SIGNAL_ECHO);
    }
    is_over.store(true, Ordering::SeqCst);
    Ok(())
}

/// It draws only on a terminal.
fn progress_bar(runs: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {pos}/{len} runs {wide_msg}");
    let bar = ProgressBar::new(runs as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

fn trial(run: Run, time_limit: Duration) -> Trial {
    use tchisla_run::Ending as Ran;
    let failed = |how| Ending::Failed { how, errors: end_of(&run.errors) };
    let size = |bytes: &u64| ByteSize(*bytes).display().si();
    let ending = match &run.ending {
        Ran::Finished => Ending::Finished,
        Ran::TimedOut => Ending::TimedOut(time_limit),
        Ran::Interrupted => Ending::Interrupted,
        Ran::Exited(status) => failed(format!("exited with status {status}")),
        Ran::Killed(signal) => failed(format!("was killed by {signal}")),
        Ran::Flooded(limit) => {
            failed(format!("was stopped for printing more than {}", size(limit)))
        }
        Ran::OutOfMemory(limit) => {
            failed(format!("was stopped for using more than {} of memory", size(limit)))
        }
        Ran::NotStarted(cause) => failed(format!("could not start: {cause}")),
    };
    let (candidate, puzzle) = (run.program.name().to_owned(), run.question.puzzle.clone());
    Trial { candidate, puzzle, output: run.output, time: run.time, ending }
}

/// The last lines, on one line. A long last line loses its start.
fn end_of(errors: &str) -> String {
    let lines = errors.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut last: Vec<&str> = lines.rev().take(3).collect();
    last.reverse();
    let text = last.join(" | ");
    match text.char_indices().nth_back(SHOWN_ERRORS) {
        Some((start, _)) => format!("…{}", &text[start..]),
        None => text,
    }
}
