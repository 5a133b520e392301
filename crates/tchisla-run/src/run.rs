//! One program on one puzzle.

use std::io::{self, Write};
use std::num::NonZero;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::capture::{Allowance, Capture};
use crate::system::{self, Family};
use crate::{Program, Question};

/// All of standard output is kept, since the answer may stand anywhere in it.
const OUTPUT: Allowance = Allowance { read: 8_000_000, kept: usize::MAX };
const ERRORS: Allowance = Allowance { read: 100_000_000, kept: 2_000 };

/// The waits between looks at a program grow with its time, which is thus right to about 1%.
const SHORTEST_WAIT: Duration = Duration::from_micros(100);
const LONGEST_WAIT: Duration = Duration::from_millis(5);
const MEMORY_WAIT: Duration = Duration::from_millis(10);

/// What each run may take.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Time on the clock; 10 seconds by default.
    pub time: Duration,
    /// Bytes in use by the program and all its children; no limit by default.
    pub memory: Option<u64>,
    /// How many programs run at once; by default one, which keeps the times fair.
    pub jobs: NonZero<usize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(10), memory: None, jobs: NonZero::<usize>::MIN }
    }
}

/// What a program did with a question.
#[derive(Clone, Debug)]
pub struct Run<'a> {
    /// The program.
    pub program: &'a Program,
    /// The question.
    pub question: &'a Question,
    /// Its standard output, with U+FFFD for what is not UTF-8.
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
    /// How long it ran.
    pub time: Duration,
    /// How it ended.
    pub ending: Ending,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It exited with status 0.
    Finished,
    /// It exited with this other status.
    Exited(i32),
    /// A signal that was not ours ended it, such as `SIGSEGV`.
    Killed(String),
    /// It was stopped at the time limit.
    TimedOut,
    /// It was stopped for printing more than this many bytes.
    Flooded(u64),
    /// It was stopped for using more than this many bytes of memory.
    OutOfMemory(u64),
    /// It was stopped because all runs were interrupted.
    Interrupted,
    /// The system would not start it, for this reason.
    NotStarted(String),
}

impl<'a> Run<'a> {
    pub(crate) fn perform(
        program: &'a Program,
        question: &'a Question,
        limits: &Limits,
        interrupted: &AtomicBool,
    ) -> Self {
        Self::attempt(program, question, limits, interrupted).unwrap_or_else(|error| {
            let (output, errors, time) = Default::default();
            Self {
                program,
                question,
                output,
                errors,
                time,
                ending: Ending::NotStarted(error.to_string()),
            }
        })
    }

    fn attempt(
        program: &'a Program,
        question: &'a Question,
        limits: &Limits,
        interrupted: &AtomicBool,
    ) -> io::Result<Self> {
        let (input, mut to_input) = io::pipe()?;
        // One short line always fits in a pipe.
        to_input.write_all(program.input_for(question).as_bytes())?;
        drop(to_input);
        let ((from_output, output), (from_errors, errors)) = (io::pipe()?, io::pipe()?);
        let streams = [Capture::start(from_output, OUTPUT)?, Capture::start(from_errors, ERRORS)?];

        let words = program.words_for(question);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(input).stdout(output).stderr(errors);
        // Python would hold back what it prints to a pipe, and lose it on being stopped.
        command.env("PYTHONUNBUFFERED", "1");
        let mut family = Family::start(command)?;
        let ending = watch(&mut family, &streams, limits, interrupted)?;
        let time = family.age();
        drop(family);

        let [output, errors] = streams.each_ref().map(Capture::finish);
        // A flood closes the pipe, so the program may have ended before we saw why.
        let ending = streams.iter().find_map(Capture::exceeded).map_or(ending, Ending::Flooded);
        Ok(Self { program, question, output, errors, time, ending })
    }
}

/// Waits until the program ends, or must be stopped.
fn watch(
    family: &mut Family,
    streams: &[Capture],
    limits: &Limits,
    interrupted: &AtomicBool,
) -> io::Result<Ending> {
    let mut weighed_at = Instant::now();
    loop {
        if let Some(status) = family.status()? {
            return Ok(ending_of(status));
        }
        if interrupted.load(Ordering::Relaxed) {
            return Ok(Ending::Interrupted);
        }
        if let Some(allowance) = streams.iter().find_map(Capture::exceeded) {
            return Ok(Ending::Flooded(allowance));
        }
        let Some(time_left) = limits.time.checked_sub(family.age()) else {
            return Ok(Ending::TimedOut);
        };
        if let Some(limit) = limits.memory.filter(|_| weighed_at.elapsed() > MEMORY_WAIT) {
            if family.uses_more_memory_than(limit) {
                return Ok(Ending::OutOfMemory(limit));
            }
            weighed_at = Instant::now();
        }
        thread::sleep((family.age() / 100).clamp(SHORTEST_WAIT, LONGEST_WAIT).min(time_left));
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Finished,
        Some(code) => Ending::Exited(code),
        None => Ending::Killed(system::signal_name(status)),
    }
}
