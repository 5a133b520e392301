//! What may end a run early: its time, its memory, Ctrl-C and SIGTERM.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use tchisla_core::{Limits, Stop};
use tchisla_term::Failure;

use crate::arguments::LimitFlags;
use crate::resources;

const PATIENT_WAIT: Duration = Duration::from_secs(30);
const TIME_PER_PUZZLE: Duration = Duration::from_millis(10);
/// `timeout` and job schedulers signal a process and then its group, which is still one request.
const SIGNAL_ECHO: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    has_timeout: bool,
    memory: Option<usize>,
    interrupted: Arc<AtomicBool>,
}

/// The time that suits someone waiting for this many puzzles.
pub fn default_time(puzzles: u64) -> Duration {
    PATIENT_WAIT + TIME_PER_PUZZLE.mul_f64(puzzles as f64)
}

impl Budget {
    /// Starts the clock and the threads, and listens for signals.
    pub fn start(flags: &LimitFlags) -> Result<Self, Failure> {
        resources::start_threads(flags.threads)
            .map_err(|error| Failure::new(format!("cannot start the threads: {error}")))?;
        Ok(Self {
            deadline: flags.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            has_timeout: flags.timeout.is_some(),
            memory: flags.max_memory.map(|size| resources::within_quotas(size.as_u64())),
            interrupted: interrupt_flag(),
        })
    }

    /// Without `--timeout`, gives the rest of the run the default time for this many puzzles.
    pub fn expect(&mut self, puzzles: u64) {
        if !self.has_timeout {
            self.deadline = Instant::now().checked_add(default_time(puzzles));
        }
    }

    pub fn has_deadline(&self) -> bool {
        self.has_timeout || self.deadline.is_some()
    }

    /// The limits for the run's main search.
    pub fn limits(&self) -> Limits {
        let limits = Limits::default().cancel(self.interrupted.clone());
        let limits = match self.memory {
            Some(bytes) => limits.memory(bytes),
            None => limits.memory_from(resources::spare_memory),
        };
        match self.deadline {
            Some(deadline) => limits.deadline(deadline),
            None => limits,
        }
    }

    /// The limits for a brief search beside the main one, which keeps its memory meanwhile.
    pub fn side_limits(&self) -> Limits {
        self.limits().memory(self.memory.unwrap_or_else(resources::spare_memory) / 8)
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// What has ended the run, if the deadline is allowed to pass by `grace`.
    pub fn stop(&self, grace: Duration) -> Option<Stop> {
        if self.is_interrupted() {
            return Some(Stop::Cancelled);
        }
        self.deadline.filter(|deadline| deadline.elapsed() > grace).map(|_| Stop::Time)
    }
}

/// A flag that the first signal sets. Another, a moment later, ends the program at once.
fn interrupt_flag() -> Arc<AtomicBool> {
    let [interrupted, is_impatient] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    // Without a handler a signal still ends the program, so a failure here needs no report.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_shutdown(signal, 128 + signal, is_impatient.clone())
            .and_then(|_| flag::register(signal, interrupted.clone()));
    }
    let watched = interrupted.clone();
    let _ = thread::Builder::new().spawn(move || {
        while !watched.load(Ordering::Relaxed) {
            thread::sleep(SIGNAL_ECHO / 2);
        }
        thread::sleep(SIGNAL_ECHO);
        is_impatient.store(true, Ordering::SeqCst);
    });
    interrupted
}
