//! Solving, with news along the way. A range is solved a screenful at a time, so any will do.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tchisla_core::{Outcome, Solver, Stop};
use tchisla_expr::{Puzzle, Rules};
use tchisla_parse::PuzzleSet;
use tchisla_text::counted;
use tsify::Tsify;

use crate::fields::limits;
use crate::words::sentence;
use crate::{Formula, PuzzleRequest, Refusal};

/// The most puzzles shown at once.
const SCREENFUL: u64 = 100;
/// Several puzzles are searched in turns, to show the best so far of each in between. Each turn
/// starts afresh, but is so much longer than the last that little is lost.
const FIRST_TURN: Duration = Duration::from_secs(2);
const TURN_GROWTH: u32 = 4;
/// How long a puzzle alone is searched before its first answer is shown.
const GLANCE: Duration = Duration::from_millis(700);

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

/// News of a search, which replaces all earlier news.
#[derive(Debug, Serialize, Tsify)]
pub struct Update {
    /// Which puzzles are on show.
    pub span: Span,
    /// One for each of them.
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
    let send = move |solutions| send(Update { span, solutions });
    send(puzzles.iter().map(Solution::waiting).collect());
    match &puzzles[..] {
        [puzzle] => solve_alone(puzzle, rules, send),
        _ => solve_in_turns(&puzzles, rules, send),
    }
    Ok(())
}

/// A glance, which ends with an answer of some sort, and then a search with no time limit.
fn solve_alone(
    puzzle: &Puzzle,
    rules: Rules,
    send: impl Fn(Vec<Solution>) + Clone + Send + Sync + 'static,
) {
    let mut outcome = Solver::new(rules).limits(limits().time(GLANCE)).solve(puzzle);
    if is_open(&outcome) {
        let (tell, glanced) = (send.clone(), outcome.clone());
        let mut solver = Solver::new(rules).limits(limits()).on_progress(move |progress| {
            let best = renewed(&glanced, progress.outcome.clone());
            tell(vec![Solution::so_far(&best, &rules)]);
        });
        outcome = renewed(&outcome, solver.solve(puzzle));
    }
    send(vec![Solution::settled(&outcome, &rules)]);
}

fn is_open(outcome: &Outcome) -> bool {
    outcome.stop == Some(Stop::Time)
}

/// The outcome of a fresh search, with whatever an earlier one knew better.
fn renewed(old: &Outcome, mut new: Outcome) -> Outcome {
    if old.count().is_some_and(|count| new.count().is_none_or(|longer| count < longer)) {
        new.answer.clone_from(&old.answer);
    }
    new.lower_bound = new.lower_bound.max(old.lower_bound);
    new
}

fn solve_in_turns(puzzles: &[Puzzle], rules: Rules, send: impl Fn(Vec<Solution>)) {
    let solution = |outcome: &Outcome| match is_open(outcome) {
        true => Solution::so_far(outcome, &rules),
        false => Solution::settled(outcome, &rules),
    };
    let mut time = FIRST_TURN;
    let mut outcomes = turn(puzzles.to_vec(), rules, time);
    loop {
        send(outcomes.iter().map(solution).collect());
        let open: Vec<_> = outcomes.iter_mut().filter(|outcome| is_open(outcome)).collect();
        if open.is_empty() {
            return;
        }
        time = time.saturating_mul(TURN_GROWTH);
        let puzzles = open.iter().map(|outcome| outcome.puzzle.clone()).collect();
        for (old, new) in open.into_iter().zip(turn(puzzles, rules, time)) {
            *old = renewed(old, new);
        }
    }
}

fn turn(puzzles: Vec<Puzzle>, rules: Rules, time: Duration) -> Vec<Outcome> {
    let (mut all, count) = (Vec::new(), puzzles.len() as u64);
    let mut solver = Solver::new(rules).limits(limits().time(time));
    let _ = solver.solve_each(puzzles, count, |_, outcomes| {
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
