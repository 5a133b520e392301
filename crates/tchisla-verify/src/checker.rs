//! Judges answers, and then measures the right ones against the best known.

use std::collections::BTreeSet;
use std::time::Duration;

use rayon::prelude::*;
use tchisla_expr::{Digit, Puzzle, Rules};
use tchisla_parse::Question;

use crate::best::BriefSearch;
use crate::standard::Standard;
use crate::{Entry, Judgement, Key};

/// The search for a right answer, whose verdict and score depend on it.
const EFFORT: Duration = Duration::from_millis(600);
/// The search for a wrong one, for which the best count is only feedback.
const GLANCE: Duration = Duration::from_millis(10);
/// Fewer answers than this are judged without starting threads.
const PARALLEL_FROM: usize = 8;

/// Judges answers under one set of rules.
pub struct Checker {
    standard: Standard,
    /// For right answers, and for the others.
    searches: [BriefSearch; 2],
}

impl Checker {
    /// A checker that knows the built-in key, and searches briefly for puzzles outside it.
    pub fn new(rules: Rules) -> Self {
        let searches = [EFFORT, GLANCE].map(|effort| BriefSearch::new(rules, effort));
        Self { standard: Standard { rules, digit: None, key: None, show_best: false }, searches }
    }

    /// Takes best counts from this key first, and digits where an answer names none.
    #[must_use]
    pub fn key(mut self, key: Option<Key>) -> Self {
        self.standard.key = key;
        self
    }

    /// Sets the digit for answers that name none.
    #[must_use]
    pub fn digit(mut self, digit: Option<Digit>) -> Self {
        self.standard.digit = digit;
        self
    }

    /// Sets whether judgements give away the best answer.
    #[must_use]
    pub fn show_best(mut self, show: bool) -> Self {
        self.standard.show_best = show;
        self
    }

    /// The key that was set.
    pub fn question_list(&self) -> Option<&Key> {
        self.standard.key.as_ref()
    }

    /// Judges one answer.
    pub fn check(&mut self, puzzle: &Puzzle, answer: &str) -> Judgement {
        let question = Question { target: puzzle.target.clone(), digit: Some(puzzle.digit) };
        self.check_all(&[Entry::new(question, answer)]).swap_remove(0)
    }

    /// Judges many answers on all cores, and gives one judgement for each, in order. A blank
    /// answer to a puzzle of the key is [`Missing`](crate::Verdict::Missing).
    pub fn check_all(&mut self, entries: &[Entry]) -> Vec<Judgement> {
        let standard = &self.standard;
        let first_look = |entry: &Entry| {
            let (mut judgement, unknown) = standard.first_look(entry);
            judgement.notes.extend(entry.assumption.map(String::from));
            (judgement, unknown)
        };
        let looks: Vec<_> = match entries.len() {
            ..PARALLEL_FROM => entries.iter().map(first_look).collect(),
            _ => entries.par_iter().map(first_look).collect(),
        };
        let search_for = |judgement: &Judgement| {
            usize::from(!judgement.verdict.is_right() && !standard.show_best)
        };
        let mut wanted = [BTreeSet::new(), BTreeSet::new()];
        for (judgement, unknown) in &looks {
            wanted[search_for(judgement)].extend(unknown.clone());
        }
        self.searches.iter_mut().zip(wanted).for_each(|(search, puzzles)| search.cover(puzzles));
        let finish = |(mut judgement, unknown): (Judgement, Option<Puzzle>)| {
            if let Some(best) =
                unknown.and_then(|puzzle| self.searches[search_for(&judgement)].get(&puzzle))
            {
                standard.measure(&mut judgement, best);
            }
            judgement
        };
        looks.into_iter().map(finish).collect()
    }
}
