//! What may end a search early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// Limits on a [`Solver`](crate::Solver). The default has only a memory limit, of 2 GB.
#[derive(Clone, Debug)]
pub struct Limits {
    time: Option<Duration>,
    deadline: Option<Instant>,
    pub(crate) memory: fn() -> usize,
    pub(crate) fixed_memory: Option<usize>,
    pub(crate) effort: Option<Duration>,
    pub(crate) max_count: u8,
    pub(crate) cancel: Arc<AtomicBool>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: None,
            deadline: None,
            memory: || 2_000_000_000,
            fixed_memory: None,
            effort: None,
            max_count: u8::MAX,
            cancel: Arc::default(),
        }
    }
}

impl Limits {
    /// Gives each call of the solver this much time.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops every call of the solver at this moment.
    #[must_use]
    pub fn deadline(mut self, deadline: Instant) -> Self {
        self.deadline = Some(deadline);
        self
    }

    /// Keeps the stored values and the puzzles in hand within about this many bytes.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.fixed_memory = Some(bytes);
        self
    }

    /// Like [`memory`](Self::memory), but asks for the limit only when a search grows large.
    #[must_use]
    pub fn memory_from(mut self, bytes: fn() -> usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Gives a puzzle up before a count whose search is predicted to take longer than this. The
    /// prediction counts work, so unlike [`time`](Self::time) it is the same on every machine.
    #[must_use]
    pub fn effort(mut self, effort: Duration) -> Self {
        self.effort = Some(effort);
        self
    }

    /// Looks for no answer with more digits than this.
    #[must_use]
    pub fn max_count(mut self, count: u8) -> Self {
        self.max_count = count;
        self
    }

    /// Stops searching once the flag is set.
    #[must_use]
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = flag;
        self
    }

    /// Starts the clock for a call.
    pub(crate) fn watch(&self) -> Watch {
        let own = self.time.and_then(|time| Instant::now().checked_add(time));
        Watch {
            deadline: own.into_iter().chain(self.deadline).min(),
            cancel: Some(self.cancel.clone()),
        }
    }
}

/// Why a search ended before it was complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time limit passed.
    Time,
    /// The next level would not fit the memory limit.
    Memory,
    /// The next count would take more than the effort allowed.
    Effort,
    /// The cancel flag was set.
    Cancelled,
    /// The target, or the count that it needs, is too large for the complete search.
    Size,
    /// The rules make values that no search covers: `double-factorial`, `percent` or `square`
    /// beyond a few digits.
    Rules,
}

impl std::fmt::Display for Stop {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit ended the search",
            Self::Memory => "the memory limit ended the search",
            Self::Effort => "only a brief search was made",
            Self::Cancelled => "the search was interrupted",
            Self::Size => "the puzzle is too large for a complete search",
            Self::Rules => "these rules can't be searched to the end",
        })
    }
}

/// Looks out for the limits that can strike in the middle of a loop.
#[derive(Clone)]
pub(crate) struct Watch {
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Watch {
    pub(crate) fn never() -> Self {
        Self { deadline: None, cancel: None }
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// A watch that allows this much time from now, whatever has happened.
    pub(crate) fn grace(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), cancel: None }
    }
}
