//! Judges answers, and then measures the right ones against the best known.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use rayon::prelude::*;
use tchisla_core::Limits;
use tchisla_expr::{Digit, Expr, Feature, Puzzle, Rules};
use tchisla_parse::{Answer, ErrorKind, Question};
use tchisla_sheet::{Entry, Options};

use crate::best::{Best, BriefSearch};
use crate::standard::Standard;
use crate::{Judgement, Key, Note, Records, Row, Verdict};

/// The search for a right answer, whose verdict and score depend on it. Effort counts work, so
/// its result is the same on every machine.
const EFFORT: Duration = Duration::from_millis(1500);
/// The search for a wrong one, for which the best count is only feedback.
const GLANCE: Duration = Duration::from_millis(10);
/// Fewer answers than this are judged without starting threads.
const PARALLEL_FROM: usize = 8;

/// Judges answers under one set of rules.
pub struct Checker {
    standard: Standard,
    limits: Limits,
    may_search: bool,
    keeps_readings: bool,
    /// For right answers, and for the others; each made when it is first needed.
    searches: [Option<BriefSearch>; 2],
}

impl Checker {
    /// A checker that knows the built-in key, and searches briefly for puzzles outside it.
    pub fn new(rules: Rules) -> Self {
        Self::with_records(rules, Records::built_in())
    }

    /// A checker that knows these records in place of the built-in key.
    pub fn with_records(rules: Rules, records: Records) -> Self {
        Self {
            standard: Standard { rules, records, digit: None, key: None, show_best: false },
            limits: Limits::default(),
            may_search: true,
            keeps_readings: true,
            searches: [None, None],
        }
    }

    /// Takes best counts from this key first, digits where an answer names none, and its rules
    /// if it states them.
    #[must_use]
    pub fn key(mut self, key: Option<Key>) -> Self {
        self.standard.rules = key.as_ref().and_then(Key::rules).unwrap_or(self.standard.rules);
        self.standard.key = key;
        Self { searches: [None, None], ..self }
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

    /// Sets the time, the memory and the cancel flag of its searches. It sets their effort itself.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, searches: [None, None], ..self }
    }

    /// Sets whether it searches at all. If not, see [`Judgement::needs_search`].
    #[must_use]
    pub fn search(self, may_search: bool) -> Self {
        Self { may_search, ..self }
    }

    /// Sets whether judgements keep their [`reading`](Judgement::reading), which is most of their
    /// memory. Typesetting needs it, and so does telling a program's near misses.
    #[must_use]
    pub fn keep_readings(self, keeps_readings: bool) -> Self {
        Self { keeps_readings, ..self }
    }

    /// The rules that answers are held to.
    pub fn rules(&self) -> Rules {
        self.standard.rules
    }

    /// The key that was set.
    pub fn question_list(&self) -> Option<&Key> {
        self.standard.key.as_ref()
    }

    /// How sheets are to be read for this checker.
    pub fn reading_options(&self) -> Options {
        let Standard { rules, digit, key, .. } = &self.standard;
        let digit = digit.or(key.as_ref().and_then(Key::only_digit));
        Options { rules: *rules, digit, key: key.as_ref().map(Key::rows), ..Options::default() }
    }

    /// Judges one answer. Of several, as in `e or f`, the best counts.
    pub fn check(&mut self, puzzle: &Puzzle, answer: &str) -> Judgement {
        let question = Question { target: puzzle.target.clone(), digit: Some(puzzle.digit) };
        let judgements = self.check_each(&question, answer).into_iter().map(|row| row.judgement);
        judgements
            .reduce(|best, next| if next.score() > best.score() { next } else { best })
            .unwrap_or(Judgement::new(Verdict::Missing, question.digit))
    }

    /// Judges each answer in a text, which may hold working and wrappers as a sheet's line may.
    pub fn check_each(&mut self, question: &Question, text: &str) -> Vec<Row> {
        let entries = tchisla_sheet::read_answer(text, question, &self.reading_options());
        let judgements = self.check_all(&entries);
        let row = |(entry, judgement): (Entry, Judgement)| {
            let mut row = Row::new(entry, judgement);
            let asked = row.puzzle().and_then(|puzzle| self.question_list()?.position(&puzzle));
            if row.judgement.verdict == Verdict::Missing && asked.is_none() {
                row.judgement.notes.insert(0, Note::Unparsed(ErrorKind::Empty));
                (row.judgement.verdict, row.judgement.place) = (Verdict::Unreadable, Some(0..0));
            }
            row
        };
        entries.into_iter().zip(judgements).map(row).collect()
    }

    /// Judges many answers on all cores, and gives one judgement for each, in order. A blank is
    /// [`Missing`](Verdict::Missing).
    pub fn check_all(&mut self, entries: &[Entry]) -> Vec<Judgement> {
        let (standard, keeps_readings) = (&self.standard, self.keeps_readings);
        let first_look = |entry| {
            let (mut judgement, open) = standard.first_look(entry);
            judgement.reading.take_if(|_| !keeps_readings && open.is_none());
            (judgement, open)
        };
        let looks: Vec<_> = match entries.len() {
            ..PARALLEL_FROM => entries.iter().map(first_look).collect(),
            _ => entries.par_iter().map(first_look).collect(),
        };
        let search_for = |judgement: &Judgement| {
            usize::from(!judgement.verdict.is_right() && !standard.show_best)
        };
        let mut wanted = [BTreeMap::new(), BTreeMap::new()];
        for (judgement, open) in looks.iter().filter(|_| self.may_search) {
            let Some((puzzle, _)) = open.as_deref() else { continue };
            let to_beat = wanted[search_for(judgement)].entry(puzzle.clone()).or_default();
            // A best answer that is shown must be the solver's, not another candidate's.
            if judgement.verdict.is_right() && !standard.show_best {
                keep_shorter(to_beat, judgement);
            }
        }
        for ((search, puzzles), effort) in
            self.searches.iter_mut().zip(wanted).zip([EFFORT, GLANCE])
        {
            if !puzzles.is_empty() {
                let new = || BriefSearch::new(standard.rules, self.limits.clone().effort(effort));
                search.get_or_insert_with(new).cover(puzzles);
            }
        }
        let finish = |(mut judgement, open): (Judgement, Option<Box<(Puzzle, Best)>>)| {
            if let Some((puzzle, known)) = open.map(|open| *open) {
                let search = self.searches[search_for(&judgement)].as_ref();
                let found = search.and_then(|search| search.get(&puzzle)).cloned();
                judgement.is_unsearched = found.is_none();
                standard.measure(&mut judgement, found.into_iter().fold(known, Best::and));
                judgement.reading.take_if(|_| !keeps_readings);
            }
            judgement
        };
        looks.into_iter().map(finish).collect()
    }

    /// The key's puzzles whose count is shown to be out of reach without a feature.
    pub(crate) fn puzzles_that_need(&self, feature: Feature, effort: Duration) -> BTreeSet<Puzzle> {
        let Some(key) = self.question_list().filter(|_| self.may_search) else {
            return BTreeSet::new();
        };
        let without = self.rules().forbid(feature);
        let uses_it = |puzzle: &&Puzzle| {
            let answer = key.best(puzzle).and_then(|best| best.answer.as_deref());
            answer
                .and_then(|text| Answer::parse(text, &self.rules()).ok())
                .is_some_and(|answer| answer.first().expr.forbidden_use(&without).is_some())
        };
        let mut puzzles: BTreeSet<Puzzle> = key.puzzles().iter().filter(uses_it).cloned().collect();
        let longest = puzzles.iter().filter_map(|puzzle| key.count(puzzle)).max().unwrap_or(1);
        let limits = self.limits.clone().effort(effort.min(EFFORT));
        let mut search =
            BriefSearch::new(without, limits.max_count(longest.try_into().unwrap_or(u8::MAX)));
        search.cover(puzzles.iter().map(|puzzle| (puzzle.clone(), None)).collect());
        puzzles.retain(|puzzle| {
            search.get(puzzle).is_some_and(|best| {
                Some(best.lower_bound.or(best.count).unwrap_or(usize::MAX)) > key.count(puzzle)
            })
        });
        puzzles
    }
}

fn keep_shorter(shortest: &mut Option<Expr>, right: &Judgement) {
    if shortest.as_ref().is_none_or(|known| Some(known.digit_count()) > right.count) {
        shortest.clone_from(&right.reading);
    }
}
