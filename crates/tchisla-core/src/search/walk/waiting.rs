//! The goals that a long walk sets aside for all threads.

use std::ops::Range;

use crate::search::step::{Goal, Step};

/// The goals in the first wave and in the largest. Waves grow, so that an early answer is noticed
/// early and yet few pauses come between them.
const WAVES: [usize; 2] = [64, 4096];

pub(super) struct Waiting {
    /// Goals up to this size are set aside.
    pub(super) size: u8,
    wave: usize,
    /// Each with the place of its path in `steps`.
    pub(super) goals: Vec<(Goal, Range<usize>)>,
    pub(super) steps: Vec<Step>,
}

impl Waiting {
    pub(super) fn new(size: u8) -> Self {
        Self { size, wave: WAVES[0], goals: Vec::new(), steps: Vec::new() }
    }

    /// Adds a goal, and says whether that completes a wave.
    pub(super) fn push(&mut self, goal: Goal, path: &[Step]) -> bool {
        let start = self.steps.len();
        self.steps.extend(path);
        self.goals.push((goal, start..self.steps.len()));
        self.goals.len() >= self.wave
    }

    pub(super) fn next_wave(&mut self) {
        self.wave = (2 * self.wave).min(WAVES[1]);
        self.goals.clear();
        self.steps.clear();
    }
}
