//! The work that a long walk sets aside for all threads.

use std::ops::Range;

use super::unlisted::Buckets;
use crate::levels::{Combine, Operand};
use crate::search::step::{Goal, Step};

/// The tasks in the first wave and in the largest. Waves grow, so that an early answer is noticed
/// early and yet few pauses come between them.
const WAVES: [usize; 2] = [64, 2048];

pub(super) enum Task<'a> {
    Visit(Goal),
    /// To go on to the rests that some operands leave of a goal.
    Follow(Goal, Combine, &'a [Operand]),
    /// To look up the rests that whole buckets leave of one.
    TakeOff(Goal, Buckets),
}

pub(super) struct Waiting<'a> {
    /// Goals up to this size are set aside.
    pub(super) size: u8,
    wave: usize,
    /// Each with the place of its path in `steps`.
    pub(super) tasks: Vec<(Task<'a>, Range<usize>)>,
    pub(super) steps: Vec<Step>,
}

impl<'a> Waiting<'a> {
    pub(super) fn new(size: u8) -> Self {
        Self { size, wave: WAVES[0], tasks: Vec::new(), steps: Vec::new() }
    }

    /// Adds a task, and says whether that completes a wave.
    pub(super) fn push(&mut self, task: Task<'a>, path: &[Step]) -> bool {
        let start = self.steps.len();
        self.steps.extend(path);
        self.tasks.push((task, start..self.steps.len()));
        self.tasks.len() >= self.wave
    }

    pub(super) fn next_wave(&mut self) {
        self.wave = (2 * self.wave).min(WAVES[1]);
        self.tasks.clear();
        self.steps.clear();
    }
}
