//! In a ranking, the best count is never more than that of the shortest right answer given.

use std::collections::HashMap;

use tchisla_expr::Puzzle;

use crate::{Note, Row, Verdict};

/// Beyond this many, the counts are forgotten, so that memory stays flat.
const MAX_REMEMBERED: usize = 50_000;

/// The counts of the right answers that are shorter than any otherwise known.
#[derive(Default)]
pub(crate) struct Shortest(HashMap<Puzzle, usize>);

impl Shortest {
    /// Holds each row to the shortest right answer among these rows and the earlier ones.
    pub(crate) fn apply(&mut self, rows: &mut [Row]) {
        if self.0.len() > MAX_REMEMBERED {
            self.0.clear();
        }
        for row in rows.iter().filter(|row| row.judgement.verdict.is_right()) {
            let is_new = |&count: &usize| row.judgement.best.is_none_or(|best| count < best);
            if let Some((count, puzzle)) =
                row.judgement.count.filter(is_new).and_then(|count| Some((count, row.puzzle()?)))
            {
                let shortest = self.0.entry(puzzle).or_insert(count);
                *shortest = count.min(*shortest);
            }
        }
        if !self.0.is_empty() {
            rows.iter_mut().for_each(|row| self.lower(row));
        }
    }

    fn lower(&self, row: &mut Row) {
        let Some(&shortest) = row.puzzle().and_then(|puzzle| self.0.get(&puzzle)) else { return };
        let judgement = &mut row.judgement;
        let is_shortest = judgement.verdict.is_right() && judgement.count == Some(shortest);
        if judgement.best.map_or(is_shortest, |best| best <= shortest) {
            return;
        }
        (judgement.best, judgement.best_answer) = (Some(shortest), None);
        if !is_shortest {
            judgement.notes.retain(|note| !note.is_about_best());
            judgement.notes.push(Note::ShorterExists(shortest));
            if judgement.verdict == Verdict::Best {
                judgement.verdict = Verdict::Correct;
            }
        }
    }
}
