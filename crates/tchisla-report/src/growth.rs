//! How a program's time grows with the number of digits that a puzzle takes.

use std::collections::BTreeMap;
use std::time::Duration;

use tchisla_grade::{Gradebook, Row, Standing, Verdict};

/// The runs on the puzzles of one count.
pub(crate) struct Level<'a> {
    pub(crate) count: usize,
    pub(crate) runs: Vec<(Duration, &'a Row)>,
}

impl Level<'_> {
    /// The median time, and whether the program would have gone on past it.
    pub(crate) fn median(&self) -> (Duration, bool) {
        let (time, row) = self.runs[self.runs.len() / 2];
        (time, row.judgement.verdict == Verdict::Timeout)
    }
}

/// From the lowest count up. A crash says nothing of speed, and is left out.
pub(crate) fn levels<'a>(book: &'a Gradebook, standing: &Standing) -> Vec<Level<'a>> {
    let mut by_count = BTreeMap::<usize, Vec<_>>::new();
    for row in standing.tries.values().map(|&row| &book.rows[row]) {
        let judgement = &row.judgement;
        let count = judgement.best.or(judgement.count.filter(|_| judgement.verdict.is_right()));
        let time = row.time.filter(|_| judgement.verdict != Verdict::Crashed);
        if let Some((count, time)) = count.zip(time) {
            by_count.entry(count).or_default().push((time, row));
        }
    }
    let level = |(count, mut runs): (usize, Vec<(Duration, &'a Row)>)| {
        runs.sort_by_key(|(time, _)| *time);
        Level { count, runs }
    };
    by_count.into_iter().map(level).collect()
}
