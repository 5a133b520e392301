//! Each candidate's best try at each puzzle, and their ranks.

use std::collections::HashMap;
use std::sync::Arc;

use tchisla_expr::Puzzle;
use tchisla_verify::{Key, Verdict};
use unicode_normalization::UnicodeNormalization;

use super::report::Row;

/// Scores are sums of fractions; those that agree to this many parts in one are a tie.
const TIE_RESOLUTION: f64 = 1e9;

pub struct Ranking {
    /// The key's puzzles, or without one those answered, in order of appearance.
    pub puzzles: Vec<Puzzle>,
    columns: HashMap<Puzzle, usize>,
    has_key: bool,
    candidates: Vec<Candidate>,
    /// By [`identity`].
    by_name: HashMap<String, usize>,
    rows: usize,
}

pub struct Candidate {
    pub name: Arc<str>,
    /// By the puzzle's index.
    pub tries: HashMap<usize, Try>,
}

#[derive(Clone, Copy)]
pub struct Try {
    pub verdict: Verdict,
    pub score: f64,
    pub count: Option<usize>,
    /// Its row in the report, from 0.
    pub row: usize,
}

pub struct Standing<'a> {
    pub rank: usize,
    pub candidate: &'a Candidate,
    pub score: f64,
    pub right: usize,
    pub best: usize,
}

/// What tells candidates apart: not letter case, spacing, a last full stop, or how a letter is encoded.
pub fn identity(name: &str) -> String {
    let words: Vec<&str> = name.trim_end_matches('.').split_whitespace().collect();
    words.join(" ").nfkc().collect::<String>().to_lowercase()
}

impl Ranking {
    pub fn new(key: Option<&Key>) -> Self {
        let puzzles = key.map(|key| key.puzzles().to_vec()).unwrap_or_default();
        let columns = puzzles.iter().cloned().zip(0..).collect();
        Self {
            puzzles,
            columns,
            has_key: key.is_some(),
            candidates: Vec::new(),
            by_name: HashMap::new(),
            rows: 0,
        }
    }

    pub fn enrol(&mut self, name: &Arc<str>) -> usize {
        *self.by_name.entry(identity(name)).or_insert_with(|| {
            self.candidates.push(Candidate { name: name.clone(), tries: HashMap::new() });
            self.candidates.len() - 1
        })
    }

    pub fn candidate_count(&self) -> usize {
        self.candidates.len()
    }

    /// Counts a row. One that answers a puzzle which the key does not ask loses its score.
    pub fn record(&mut self, row: &mut Row) {
        self.rows += 1;
        let candidate = row.origin.as_ref().map(|origin| self.enrol(&origin.candidate));
        let Some((candidate, puzzle)) = candidate.zip(row.puzzle()) else { return };
        if self.has_key && !self.columns.contains_key(&puzzle) {
            row.score = 0.0;
            return row
                .judgement
                .notes
                .push("the key does not ask this puzzle, so it scores nothing".into());
        }
        let column = *self.columns.entry(puzzle).or_insert_with_key(|puzzle| {
            self.puzzles.push(puzzle.clone());
            self.puzzles.len() - 1
        });
        let this = Try {
            verdict: row.judgement.verdict,
            score: row.score,
            count: row.judgement.count,
            row: self.rows - 1,
        };
        let best = self.candidates[candidate].tries.entry(column).or_insert(this);
        if this.score > best.score {
            *best = this;
        }
    }

    /// A candidate's name, and the key's puzzles that they have not tried.
    pub fn unanswered(&self, index: usize) -> (Arc<str>, Vec<Puzzle>) {
        let Candidate { name, tries } = &self.candidates[index];
        let asked = self.puzzles.iter().enumerate().take_while(|_| self.has_key);
        (
            name.clone(),
            asked
                .filter(|(column, _)| !tries.contains_key(column))
                .map(|(_, puzzle)| puzzle.clone())
                .collect(),
        )
    }

    /// Highest score first. Equal scores share a rank, and go by name.
    pub fn standings<'a>(&'a self) -> Vec<Standing<'a>> {
        let standing = |candidate: &'a Candidate| {
            let Candidate { tries, .. } = candidate;
            let count = |counts: fn(Verdict) -> bool| {
                tries.values().filter(|attempt| counts(attempt.verdict)).count()
            };
            let mut scores: Vec<f64> = tries.values().map(|attempt| attempt.score).collect();
            scores.sort_by(f64::total_cmp);
            let score = (scores.iter().fold(0.0, |sum, score| sum + score) * TIE_RESOLUTION)
                .round()
                / TIE_RESOLUTION;
            Standing {
                rank: 1,
                candidate,
                score,
                right: count(Verdict::is_right),
                best: count(|verdict| verdict == Verdict::Best),
            }
        };
        let mut standings: Vec<Standing<'_>> = self.candidates.iter().map(standing).collect();
        standings.sort_by(|a, b| {
            b.score.total_cmp(&a.score).then_with(|| a.candidate.name.cmp(&b.candidate.name))
        });
        for index in 1..standings.len() {
            let is_tie = standings[index].score == standings[index - 1].score;
            standings[index].rank = if is_tie { standings[index - 1].rank } else { index + 1 };
        }
        standings
    }
}
