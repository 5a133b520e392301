//! Everyone's answers, their best try at each puzzle, and their ranks.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use tchisla_expr::{Puzzle, Rules};

use crate::{Checker, Pattern, Reading, Row, Verdict, pattern};

/// Scores are sums of fractions; those that agree to this many parts in one are a tie.
const TIE_RESOLUTION: f64 = 1e9;

/// The result of grading.
#[non_exhaustive]
pub struct Gradebook {
    /// The rules that the answers were held to.
    pub rules: Rules,
    /// How each file was read.
    pub readings: Vec<Reading>,
    /// The key's puzzles; or without one, those answered, in order of appearance.
    pub puzzles: Vec<Puzzle>,
    /// Every answer in the order given, with the missing ones last.
    pub rows: Vec<Row>,
    /// The candidates, best first. Equal scores go by time, and then share a rank and go by name.
    pub standings: Vec<Standing>,
    pub(crate) checker: Checker,
    /// Empty where the key has the positions.
    columns: HashMap<Puzzle, usize>,
}

/// One candidate's result.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Standing {
    /// From 1.
    pub rank: usize,
    /// A name that no other candidate has.
    pub name: Arc<str>,
    /// The sum of the best tries' scores.
    pub score: f64,
    /// How many puzzles are answered rightly.
    pub right: usize,
    /// How many of those have the verdict `best`.
    pub best: usize,
    /// How long a program ran in all.
    pub time: Option<Duration>,
    /// Their answers, as indices into [`Gradebook::rows`].
    pub rows: Vec<usize>,
    /// From an index into [`Gradebook::puzzles`] to the row of their best try at it.
    pub tries: BTreeMap<usize, usize>,
    /// What the puzzles that they missed have in common, once [sought](Gradebook::find_patterns).
    pub patterns: Vec<Pattern>,
}

impl Gradebook {
    pub(crate) fn new(
        checker: Checker,
        readings: Vec<Reading>,
        names: Vec<Arc<str>>,
        rows: Vec<Row>,
    ) -> Self {
        let key = checker.question_list();
        let mut puzzles = key.map(|key| key.puzzles().to_vec()).unwrap_or_default();
        let mut columns = HashMap::new();
        let mut standings: Vec<Standing> =
            names.into_iter().map(|name| Standing { name, ..Standing::default() }).collect();
        for (index, row) in rows.iter().enumerate() {
            // An example is nobody's.
            let Some(standing) = standings.get_mut(row.person()) else { continue };
            standing.rows.push(index);
            let column = row.puzzle().and_then(|puzzle| match key {
                Some(key) => key.position(&puzzle),
                None => Some(*columns.entry(puzzle).or_insert_with_key(|puzzle| {
                    puzzles.push(puzzle.clone());
                    puzzles.len() - 1
                })),
            });
            if let Some(column) = column {
                let best = standing.tries.entry(column).or_insert(index);
                if merit(row) > merit(&rows[*best]) {
                    *best = index;
                }
            }
        }
        standings.iter_mut().for_each(|standing| standing.add_up(&rows));
        rank(&mut standings);
        Self { rules: checker.rules(), readings, puzzles, rows, standings, checker, columns }
    }

    /// Where among the [`puzzles`](Self::puzzles) this one is.
    pub fn position(&self, puzzle: &Puzzle) -> Option<usize> {
        let in_key = || self.checker.question_list()?.position(puzzle);
        self.columns.get(puzzle).copied().or_else(in_key)
    }

    /// Whether the candidates are programs, which were timed.
    pub fn is_timed(&self) -> bool {
        self.standings.iter().any(|standing| standing.time.is_some())
    }

    /// For each puzzle, how many candidates answered it rightly.
    pub fn right_by_puzzle(&self) -> Vec<usize> {
        let mut counts = vec![0; self.puzzles.len()];
        for (&column, &row) in self.standings.iter().flat_map(|standing| &standing.tries) {
            counts[column] += usize::from(self.rows[row].judgement.verdict.is_right());
        }
        counts
    }

    /// Fills in each candidate's [`patterns`](Standing::patterns). This takes brief searches, to
    /// learn which of the key's puzzles need a root, a factorial and so on.
    pub fn find_patterns(&mut self) {
        let patterns = pattern::find(self);
        self.standings.iter_mut().zip(patterns).for_each(|(one, found)| one.patterns = found);
    }
}

/// Of tries that score the same, one that a person may yet mark right counts.
fn merit(row: &Row) -> (f64, bool, bool) {
    let verdict = row.judgement.verdict;
    (row.score(), verdict.needs_a_person(), verdict != Verdict::Missing)
}

impl Standing {
    fn add_up(&mut self, rows: &[Row]) {
        let tries = self.tries.values().map(|&row| &rows[row]);
        let score = tries.clone().fold(0.0, |sum, row| sum + row.score());
        self.score = (score * TIE_RESOLUTION).round() / TIE_RESOLUTION;
        self.right = tries.clone().filter(|row| row.judgement.verdict.is_right()).count();
        self.best = tries.filter(|row| row.judgement.verdict == Verdict::Best).count();
        self.time =
            self.rows.iter().filter_map(|&row| rows[row].time).reduce(Duration::saturating_add);
    }
}

fn rank(standings: &mut [Standing]) {
    let order = |a: &Standing, b: &Standing| {
        let time = |standing: &Standing| standing.time.unwrap_or(Duration::MAX);
        b.score.total_cmp(&a.score).then(time(a).cmp(&time(b)))
    };
    standings.sort_by(|a, b| order(a, b).then_with(|| a.name.cmp(&b.name)));
    for index in 0..standings.len() {
        let before = index.checked_sub(1).map(|before| &standings[before]);
        let tie = before.filter(|before| order(before, &standings[index]).is_eq());
        standings[index].rank = tie.map_or(index + 1, |before| before.rank);
    }
}
