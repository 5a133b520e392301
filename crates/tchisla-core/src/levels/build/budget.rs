//! The limits under which a level is built.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::limits::{Stop, Watch};

/// Counts the values made, since a forecast of their number can be wrong.
pub(super) struct Budget<'a> {
    watch: &'a Watch,
    room: usize,
    made: AtomicUsize,
}

impl<'a> Budget<'a> {
    /// There is `room` for so many values.
    pub(super) fn new(watch: &'a Watch, room: usize) -> Self {
        Self { watch, room, made: AtomicUsize::new(0) }
    }

    /// Counts some more values, and says whether to go on.
    pub(super) fn spend(&self, values: usize) -> Result<(), Stop> {
        self.watch.check()?;
        let made = self.made.fetch_add(values, Ordering::Relaxed) + values;
        if made > self.room { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Takes back values that were only candidates.
    pub(super) fn refund(&self, values: usize) {
        self.made.fetch_sub(values, Ordering::Relaxed);
    }
}
