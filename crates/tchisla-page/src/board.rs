//! A board of targets, with a player's best against the records.

use serde::{Deserialize, Serialize};
use tchisla_expr::Preset;
use tsify::Tsify;

use crate::fields::filled;
use crate::progress::{Board, Progress};
use crate::{Refusal, RuleChoice};

/// How many targets are shown at once.
const SCREENFUL: u32 = 100;
/// Where a new player starts.
const FIRST_BOARD: &str = "4";

/// A place on a board.
#[derive(Debug, Default, Deserialize, Tsify)]
pub struct BoardRequest {
    /// The player's progress.
    pub saved: String,
    /// `1` to `9` or `four-fours`; or nothing, for the board last played.
    pub board: String,
    /// The target; or nothing, for the first that is unsolved.
    pub target: String,
}

/// How a player has done on a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Not solved yet.
    Open,
    /// Solved, with more digits than the record.
    Right,
    /// It can't be bettered.
    Best,
}

/// One target.
#[derive(Debug, Serialize, Tsify)]
pub struct Tile {
    /// The number to make.
    pub target: u32,
    /// The player's shortest answer.
    pub answer: Option<String>,
    /// Its digits.
    pub count: Option<usize>,
    /// The fewest known, where the fewest win.
    pub record: Option<usize>,
    /// How the two compare.
    pub standing: Standing,
}

/// All that the page shows of a board.
#[derive(Debug, Serialize, Tsify)]
pub struct BoardView {
    /// Its name in a link.
    pub name: String,
    /// Its digit.
    pub digit: u8,
    /// Its rules.
    pub rules: RuleChoice,
    /// What targets are made from: `7s` or `four 4s`.
    pub ingredients: String,
    /// What to say before an answer is typed.
    pub prompt: String,
    /// The target being played.
    pub current: Tile,
    /// The one to go on to.
    pub next: u32,
    /// The screenful that holds the current target.
    pub tiles: Vec<Tile>,
    /// The first target of the screenful before.
    pub earlier: Option<u32>,
    /// The first target of the next.
    pub later: Option<u32>,
    /// How many targets of the whole board are solved.
    pub solved: usize,
    /// How many of those match a record, where there are records.
    pub records: Option<usize>,
}

/// The board around a target.
pub fn board(request: &BoardRequest) -> Result<BoardView, Refusal> {
    let mut progress = Progress::held(&request.saved)?;
    let name = filled(&request.board).or(progress.playing.as_deref()).unwrap_or(FIRST_BOARD);
    let board = Board::named(name)?;
    let answers = progress.boards.remove(&board.name()).unwrap_or_default();
    let (digit, last) = (board.digit.get(), board.last_target());
    let has_records = board.preset == Preset::Tchisla;

    let tile = |target| {
        let answer = answers.get(&target).cloned();
        let count = answer.as_deref().and_then(|answer| board.count(answer));
        let record = tchisla_key::count(target, digit).filter(|_| has_records);
        let standing = match (count, record) {
            (None, _) => Standing::Open,
            (Some(count), Some(record)) if count > record => Standing::Right,
            _ => Standing::Best,
        };
        Tile { target, answer, count, record, standing }
    };
    let after = |target| {
        let unsolved = (target + 1..=last).chain(1..target).find(|it| !answers.contains_key(it));
        unsolved.unwrap_or(target % last + 1)
    };
    let target = match filled(&request.target).map(str::parse) {
        None => after(0),
        Some(Ok(target)) if (1..=last).contains(&target) => target,
        Some(_) => return Err(Refusal::OffBoard(last)),
    };
    let first = (target - 1) / SCREENFUL * SCREENFUL + 1;
    let is_best = |target: &&u32| tile(**target).standing == Standing::Best;
    let aim = if has_records { format!("as few {digit}s as you can") } else { "all four".into() };
    Ok(BoardView {
        name: board.name(),
        digit,
        rules: RuleChoice::of(board.preset),
        ingredients: if has_records { format!("{digit}s") } else { "four 4s".into() },
        prompt: format!(
            "Use {aim}. For example, {digit}{digit}÷{digit}+{digit} makes {}.",
            11 + digit
        ),
        current: tile(target),
        next: after(target),
        tiles: (first..first + SCREENFUL).map(tile).collect(),
        earlier: first.checked_sub(SCREENFUL),
        later: Some(first + SCREENFUL).filter(|&later| later <= last),
        solved: answers.len(),
        records: has_records.then(|| answers.keys().filter(is_best).count()),
    })
}
