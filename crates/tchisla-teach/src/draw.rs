//! Drawing a quiz: puzzles of a chosen kind, each with its proved best answer.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::{ControlFlow, RangeInclusive};

use tchisla_core::{Limits, Outcome, Solver, Status, Stop};
use tchisla_expr::{Feature, Puzzle, Rules};
use tchisla_parse::PuzzleSet;

/// The most questions in a quiz.
pub const MAX_QUESTIONS: usize = 100_000;
/// How many puzzles are tried before the kind asked for is taken to be too rare.
const MAX_DRAWS: usize = 1_000_000;
/// Batches double up to this size, which bounds the answers held at once.
const MAX_BATCH: usize = 16_384;

/// Which of the fitting puzzles are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Questions {
    /// This many at random, easiest first.
    Random(usize),
    /// All, in order. Unless a difficulty or a need is set, that includes those with no answer.
    All,
}

/// What kind of quiz to draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draw {
    /// The puzzles to draw from.
    pub pool: PuzzleSet,
    /// The rules of the game.
    pub rules: Rules,
    /// Ten at random, by default.
    pub questions: Questions,
    /// The digits in the best answer; any, by default.
    pub difficulty: RangeInclusive<u8>,
    /// Features without any one of which the best count can't be reached.
    pub needs: Vec<Feature>,
    /// The same seed draws the same quiz.
    pub seed: u64,
}

/// Puzzles to ask, with their answers.
#[derive(Clone, Debug)]
pub struct Quiz {
    /// A heading for its sheets. Without one they are named after the game.
    pub title: Option<String>,
    /// The rules of the game.
    pub rules: Rules,
    /// The seed, if the questions were drawn at random.
    pub seed: Option<u64>,
    /// The questions in order. Each was searched to the end: none is `unproven` or `unknown`.
    pub questions: Vec<Outcome>,
}

/// Why no quiz could be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    /// The difficulty leaves out the one count that the rules allow.
    #[error("the difficulty is a count of digits, and these rules ask for exactly {0}")]
    FixedCount(u8),
    /// A needed feature is forbidden.
    #[error("no puzzle needs `{0}`, since these rules do not allow it")]
    NotAllowed(Feature),
    /// The quiz would be too long.
    #[error("a quiz has at most {MAX_QUESTIONS} questions")]
    TooMany,
    /// The pool has too few puzzles of the kind.
    #[error("{} could be found", share(*found, *wanted))]
    TooFew {
        /// How many fit.
        found: usize,
        /// How many were asked for.
        wanted: usize,
    },
    /// A limit struck first.
    #[error("{stop}, with {found} of the questions found")]
    Stopped {
        /// How many had been found.
        found: usize,
        /// The limit.
        stop: Stop,
    },
}

fn share(found: usize, wanted: usize) -> String {
    match found {
        0 => "no puzzle of that kind".into(),
        _ => format!("only {found} of the {wanted} puzzles asked for"),
    }
}

const ANY_DIFFICULTY: RangeInclusive<u8> = 1..=u8::MAX;

impl Draw {
    /// Ten puzzles of any kind, with the seed 0.
    pub fn new(pool: PuzzleSet, rules: Rules) -> Self {
        let questions = Questions::Random(10);
        Self { pool, rules, questions, difficulty: ANY_DIFFICULTY, needs: Vec::new(), seed: 0 }
    }

    /// Solves puzzles of the pool until the quiz is full. It takes several searches, so it is the
    /// deadline of the limits that bounds its time.
    pub fn run(&self, limits: &Limits) -> Result<Quiz, DrawError> {
        self.check()?;
        let (questions, seed) = match self.questions {
            Questions::All => (self.all(limits)?, None),
            Questions::Random(wanted) => (self.random(wanted, limits)?, Some(self.seed)),
        };
        Ok(Quiz { title: None, rules: self.rules, seed, questions })
    }

    fn check(&self) -> Result<(), DrawError> {
        if let Some(count) = self.rules.count().filter(|count| !self.difficulty.contains(count)) {
            return Err(DrawError::FixedCount(count));
        }
        if let Some(&feature) = self.needs.iter().find(|&&feature| !self.rules.allows(feature)) {
            return Err(DrawError::NotAllowed(feature));
        }
        let is_too_many = match self.questions {
            Questions::Random(wanted) => wanted > MAX_QUESTIONS,
            Questions::All => !self.is_choosy() && self.pool.count() > MAX_QUESTIONS as u64,
        };
        if is_too_many { Err(DrawError::TooMany) } else { Ok(()) }
    }

    fn is_choosy(&self) -> bool {
        self.difficulty != ANY_DIFFICULTY || !self.needs.is_empty()
    }

    fn all(&self, limits: &Limits) -> Result<Vec<Outcome>, DrawError> {
        let (questions, stop) = self.gather(self.pool.puzzles(), MAX_QUESTIONS + 1, limits);
        match (questions.len(), stop) {
            (found, _) if found > MAX_QUESTIONS => Err(DrawError::TooMany),
            (found, Some(stop)) => Err(DrawError::Stopped { found, stop }),
            (0, None) => Err(DrawError::TooFew { found: 0, wanted: 1 }),
            _ => Ok(questions),
        }
    }

    fn random(&self, wanted: usize, limits: &Limits) -> Result<Vec<Outcome>, DrawError> {
        let puzzles = shuffled(&self.pool, self.seed).take(MAX_DRAWS);
        let (mut questions, stop) = self.gather(puzzles, wanted, limits);
        let found = questions.len();
        if found < wanted {
            let stopped = |stop| DrawError::Stopped { found, stop };
            return Err(stop.map_or(DrawError::TooFew { found, wanted }, stopped));
        }
        questions.truncate(wanted);
        questions.sort_by_cached_key(|outcome| (outcome.count(), outcome.puzzle.clone()));
        Ok(questions)
    }

    /// The puzzles that fit, until there are enough or a limit strikes.
    fn gather(
        &self,
        puzzles: impl Iterator<Item = Puzzle>,
        wanted: usize,
        limits: &Limits,
    ) -> (Vec<Outcome>, Option<Stop>) {
        let new_solver = || solver_up_to(*self.difficulty.end(), self.rules, limits);
        let (mut puzzles, mut solver) = (puzzles.peekable(), new_solver());
        let (mut questions, mut size, mut stop) = (Vec::new(), wanted.min(MAX_BATCH), None);
        while questions.len() < wanted && stop.is_none() && puzzles.peek().is_some() {
            let mut batch;
            (batch, stop) = solved(&mut solver, puzzles.by_ref().take(size).collect());
            batch.retain(|outcome| self.fits(outcome));
            for &feature in &self.needs {
                // Two searches side by side would take twice the memory allowed.
                solver = new_solver();
                stop = stop.or(self.keep_needing(feature, &mut batch, limits));
            }
            questions.append(&mut batch);
            size = (size * 2).min(MAX_BATCH);
        }
        (questions, stop)
    }

    fn fits(&self, outcome: &Outcome) -> bool {
        let count = outcome.count().and_then(|count| u8::try_from(count).ok());
        match outcome.status() {
            // An answer past the largest count searched is not known to be the best.
            Status::Solved => count.is_some_and(|count| self.difficulty.contains(&count)),
            Status::None => self.questions == Questions::All && !self.is_choosy(),
            Status::Unproven | Status::Unknown => false,
        }
    }

    /// Keeps the puzzles for which a search without the feature finds nothing as short.
    fn keep_needing(
        &self,
        feature: Feature,
        batch: &mut Vec<Outcome>,
        limits: &Limits,
    ) -> Option<Stop> {
        let without = self.rules.forbid(feature);
        let mut by_count: BTreeMap<usize, Vec<Puzzle>> = BTreeMap::new();
        for Outcome { puzzle, answer, .. } in batch.iter() {
            if let Some(answer) = answer.as_ref().filter(|it| it.forbidden_use(&without).is_some())
            {
                by_count.entry(answer.digit_count()).or_default().push(puzzle.clone());
            }
        }
        let (mut needy, mut stop) = (HashSet::new(), None);
        for (count, puzzles) in by_count {
            let mut solver = solver_up_to(count.try_into().unwrap_or(u8::MAX), without, limits);
            let (outcomes, limit) = solved(&mut solver, puzzles);
            let is_longer = |outcome: &Outcome| {
                outcome.count().is_none_or(|other| other > count)
                    && (outcome.stop.is_none() || outcome.lower_bound > count)
            };
            needy.extend(outcomes.into_iter().filter(is_longer).map(|outcome| outcome.puzzle));
            stop = limit;
            if stop.is_some() {
                break;
            }
        }
        batch.retain(|outcome| needy.contains(&outcome.puzzle));
        stop
    }
}

fn solver_up_to(count: u8, rules: Rules, limits: &Limits) -> Solver {
    Solver::new(rules).limits(limits.clone().max_count(count))
}

/// The outcomes, up to the batch in which a limit strikes, and that limit.
fn solved(solver: &mut Solver, puzzles: Vec<Puzzle>) -> (Vec<Outcome>, Option<Stop>) {
    let (mut all, expected) = (Vec::new(), puzzles.len());
    let flow = solver.solve_each(puzzles, expected as u64, |_, mut outcomes| {
        let stop = outcomes.iter().find_map(|outcome| outcome.stop);
        all.append(&mut outcomes);
        stop.map_or(ControlFlow::Continue(()), ControlFlow::Break)
    });
    // Cancelled between two batches, the solver just ends early.
    let stop = flow.break_value().or((all.len() < expected).then_some(Stop::Cancelled));
    (all, stop)
}

/// A Fisher–Yates shuffle that remembers only the places it has touched.
fn shuffled(pool: &PuzzleSet, seed: u64) -> impl Iterator<Item = Puzzle> {
    let (mut random, mut moved) = (fastrand::Rng::with_seed(seed), HashMap::new());
    (0..pool.count()).filter_map(move |next| {
        let (picked, displaced) =
            (random.u64(next..pool.count()), moved.remove(&next).unwrap_or(next));
        pool.get(if picked == next {
            displaced
        } else {
            moved.insert(picked, displaced).unwrap_or(picked)
        })
    })
}
