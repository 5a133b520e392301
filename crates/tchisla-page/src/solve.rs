//! Solving, with news along the way. A range is solved a screenful at a time, so any will do.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tchisla_core::{Outcome, Solver};
use tchisla_expr::{Puzzle, Rules};
use tchisla_parse::PuzzleSet;
use tchisla_text::counted;
use tsify::Tsify;

use crate::fields::limits;
use crate::words::sentence;
use crate::{Formula, PuzzleRequest, Refusal};

/// The most puzzles shown at once.
const SCREENFUL: u64 = 100;
/// Each of several puzzles first gets this much, so that a hard one holds up no easy one.
const FIRST_EFFORT: Duration = Duration::from_millis(150);
/// Each then gets this long. A puzzle alone has no limit, since its search can be stopped.
const TURN: Duration = Duration::from_secs(30);

/// Puzzles to solve.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct SolveRequest {
    /// The target may list several puzzles and ranges, with spaces between.
    #[serde(flatten)]
    pub puzzles: PuzzleRequest,
    /// How many of them to pass over.
    pub from: u64,
}

/// Which of the puzzles are on show.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Span {
    /// How many come before.
    pub from: u64,
    /// How many there are in all.
    pub total: u64,
    /// Where the screenful before starts.
    pub earlier: Option<u64>,
    /// Where the next one starts.
    pub later: Option<u64>,
}

/// How far a puzzle is settled: as the command says it, or still `searching`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Status {
    Searching,
    Solved,
    Unproven,
    None,
    Unknown,
}

/// What is known of one puzzle.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Solution {
    /// The number to make.
    pub target: String,
    /// The digit to make it from.
    pub digit: u8,
    /// How far it is settled.
    pub status: Status,
    /// The digits in the answer.
    pub count: Option<usize>,
    /// The best answer so far.
    pub answer: Option<Formula>,
    /// Sentences on what is still open.
    pub notes: Vec<String>,
}

/// News of a search. The first has every puzzle on show.
#[derive(Debug, Serialize, Tsify)]
pub struct Update {
    /// Which puzzles are on show.
    pub span: Span,
    /// Where among them `solutions` start.
    pub at: usize,
    /// These replace what was said before.
    pub solutions: Vec<Solution>,
}

impl Solution {
    fn waiting(puzzle: &Puzzle) -> Self {
        let (target, digit) = (puzzle.target.to_string(), puzzle.digit.get());
        let status = Status::Searching;
        Self { target, digit, status, count: None, answer: None, notes: Vec::new() }
    }

    fn so_far(outcome: &Outcome, rules: &Rules) -> Self {
        let bound = (outcome.lower_bound > 1 && rules.count().is_none()).then(|| {
            format!("No answer has fewer than {}.", counted(outcome.lower_bound, "digit"))
        });
        Self {
            count: outcome.count(),
            answer: outcome.answer.as_ref().map(|answer| Formula::of(answer, rules)),
            notes: bound.into_iter().collect(),
            ..Self::waiting(&outcome.puzzle)
        }
    }

    fn settled(outcome: &Outcome, rules: &Rules) -> Self {
        let mut solution = Self::so_far(outcome, rules);
        match outcome.stop {
            Some(stop) => solution.notes.insert(0, sentence(stop)),
            None => solution.notes.clear(),
        }
        solution.status = match outcome.status() {
            tchisla_core::Status::Solved => Status::Solved,
            tchisla_core::Status::Unproven => Status::Unproven,
            tchisla_core::Status::None => Status::None,
            tchisla_core::Status::Unknown => Status::Unknown,
        };
        solution
    }
}

/// Solves a screenful of puzzles, and tells `send` whatever it learns.
pub fn solve(
    request: &SolveRequest,
    send: impl Fn(Update) + Clone + Send + Sync + 'static,
) -> Result<(), Refusal> {
    let rules = request.puzzles.rules.read()?;
    let (span, puzzles) = screenful(&sets(&request.puzzles)?, request.from);
    let send = move |at, solutions| send(Update { span, at, solutions });
    send(0, puzzles.iter().map(Solution::waiting).collect());

    let glimpses = if puzzles.len() > 1 { glimpse(&puzzles, rules) } else { Vec::new() };
    let first_word = |outcome: &Outcome| match outcome.stop {
        None => Solution::settled(outcome, &rules),
        Some(_) => Solution::so_far(outcome, &rules),
    };
    send(0, glimpses.iter().map(first_word).collect());

    for (at, puzzle) in puzzles.iter().enumerate() {
        let glimpsed = glimpses.get(at);
        if glimpsed.is_some_and(|outcome| outcome.stop.is_none()) {
            continue;
        }
        // The search starts afresh, and is heard only once it has caught up with the glimpse.
        let length = |outcome: &Outcome| outcome.count().unwrap_or(usize::MAX);
        let to_match = glimpsed.map_or(usize::MAX, length);
        let tell = send.clone();
        let limits = if glimpsed.is_some() { limits().time(TURN) } else { limits() };
        let mut solver = Solver::new(rules).limits(limits).on_progress(move |progress| {
            if length(progress.outcome) <= to_match {
                tell(at, vec![Solution::so_far(progress.outcome, &rules)]);
            }
        });
        let mut outcome = solver.solve(puzzle);
        if length(&outcome) > to_match {
            outcome.answer = glimpsed.and_then(|glimpsed| glimpsed.answer.clone());
        }
        send(at, vec![Solution::settled(&outcome, &rules)]);
    }
    Ok(())
}

fn glimpse(puzzles: &[Puzzle], rules: Rules) -> Vec<Outcome> {
    let (mut solver, mut all) = (Solver::new(rules).limits(limits().effort(FIRST_EFFORT)), vec![]);
    let _ = solver.solve_each(puzzles.to_vec(), puzzles.len() as u64, |_, outcomes| {
        all.extend(outcomes);
        ControlFlow::<()>::Continue(())
    });
    all
}

/// The field as one puzzle or range, which may have spaces in it, or else as a list of them.
fn sets(request: &PuzzleRequest) -> Result<Vec<PuzzleSet>, Refusal> {
    let items = request.target.split_whitespace().map(|item| item.trim_end_matches([',', ';']));
    match request.set(&request.target) {
        Err(_) if items.clone().count() > 1 => items.map(|item| request.set(item)).collect(),
        whole => Ok(vec![whole?]),
    }
}

fn screenful(sets: &[PuzzleSet], from: u64) -> (Span, Vec<Puzzle>) {
    let total = sets.iter().map(PuzzleSet::count).sum();
    let later = from.saturating_add(SCREENFUL);
    let puzzle = |mut index: u64| {
        sets.iter().find_map(|set| {
            let found = set.get(index);
            index = index.saturating_sub(set.count());
            found
        })
    };
    let (earlier, puzzles) = (from.checked_sub(SCREENFUL), (from..later).map_while(puzzle));
    (Span { from, total, earlier, later: (later < total).then_some(later) }, puzzles.collect())
}
