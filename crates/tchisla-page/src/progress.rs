//! A player's saved progress, in the browser's storage and in a file alike. It holds answers, not
//! counts, so a new record needs no upgrade and each entry can be proved again when it is loaded.
//!
//! Every later release must read format 1: `fixtures/progress/version-1.json` is an example.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tchisla_expr::{Digit, Notation, Preset, Puzzle, Rules, Target};
use tchisla_parse::Answer;
use tchisla_text::shortened;
use tsify::Tsify;

use crate::Refusal;
use crate::check::checker;

const FORMAT: &str = "tchisla-progress";
const VERSION: u64 = 1;

/// The targets of one digit, or of four fours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) preset: Preset,
    pub(crate) digit: Digit,
}

impl Board {
    /// `1` to `9`, or `four-fours`.
    pub(crate) fn named(name: &str) -> Result<Self, Refusal> {
        let fours = Self { preset: Preset::FourFours, digit: Digit::FOUR };
        let all = Digit::all().map(|digit| Self { preset: Preset::Tchisla, digit }).chain([fours]);
        let mut named = all.filter(|board| board.name() == name);
        named.next().ok_or_else(|| Refusal::NoSuchBoard(shortened(name, 24).to_string()))
    }

    pub(crate) fn name(self) -> String {
        match self.preset {
            Preset::Tchisla => self.digit.to_string(),
            Preset::FourFours => self.preset.word().into(),
        }
    }

    /// As far as the records go; or, for four fours, a range in which every target has an answer.
    pub(crate) fn last_target(self) -> u32 {
        match self.preset {
            Preset::Tchisla => 10_000,
            Preset::FourFours => 100,
        }
    }

    /// The digits in a stored answer.
    pub(crate) fn count(self, answer: &str) -> Option<usize> {
        Some(Answer::parse(answer, &Rules::new(self.preset)).ok()?.first().expr.digit_count())
    }

    /// A right answer in the one spelling that every release reads alike.
    fn proved(self, target: u32, answer: &str) -> Option<String> {
        let rules = Rules::new(self.preset);
        let puzzle = Puzzle { target: Target::from_integer(target.into()), digit: self.digit };
        let judgement = checker(rules).search(false).check(&puzzle, answer);
        let fits = judgement.verdict.is_right() && (1..=self.last_target()).contains(&target);
        Some(judgement.reading.filter(|_| fits)?.print(Notation::Unicode, &rules))
    }
}

/// What every version of the format begins with.
#[derive(Debug, Deserialize, Serialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Debug, Default, Deserialize, Serialize)]
pub(crate) struct Progress {
    /// The board on which an answer was last given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) playing: Option<String>,
    /// The shortest right answer for each board and target.
    pub(crate) boards: BTreeMap<String, BTreeMap<u32, String>>,
}

/// What became of an answer that was offered.
#[derive(PartialEq, Eq)]
enum Offer {
    Kept,
    NoShorter,
    Wrong,
}

impl Progress {
    /// The text that the page holds, which is empty for a new player.
    pub(crate) fn held(saved: &str) -> Result<Self, Refusal> {
        if saved.is_empty() { Ok(Self::default()) } else { Self::read(saved) }
    }

    fn read(text: &str) -> Result<Self, Refusal> {
        let header = serde_json::from_str(text).ok().filter(|it: &Header| it.format == FORMAT);
        match header.map(|header| header.version) {
            Some(VERSION) => serde_json::from_str(text).map_err(|_| Refusal::NotProgress),
            Some(later) if later > VERSION => Err(Refusal::LaterProgress(later)),
            _ => Err(Refusal::NotProgress),
        }
    }

    fn written(&self) -> Result<String, Refusal> {
        #[derive(Serialize)]
        struct File<'a> {
            #[serde(flatten)]
            header: Header,
            #[serde(flatten)]
            progress: &'a Progress,
        }
        let file =
            File { header: Header { format: FORMAT.into(), version: VERSION }, progress: self };
        Ok(serde_json::to_string_pretty(&file).map_err(|_| Refusal::NotProgress)? + "\n")
    }

    fn offer(&mut self, board: &str, target: u32, answer: &str) -> Offer {
        let proved = |board: Board| Some((board, board.proved(target, answer)?));
        let Some((board, answer)) = Board::named(board).ok().and_then(proved) else {
            return Offer::Wrong;
        };
        let answers = self.boards.entry(board.name()).or_default();
        let to_beat = answers.get(&target).and_then(|old| board.count(old));
        if to_beat.is_some() && board.count(&answer) >= to_beat {
            return Offer::NoShorter;
        }
        answers.insert(target, answer);
        Offer::Kept
    }
}

/// A player's answer on a board.
#[derive(Debug, Deserialize, Tsify)]
pub struct Attempt {
    /// `1` to `9`, or `four-fours`.
    pub board: String,
    /// The number to make.
    pub target: u32,
    /// As typed.
    pub answer: String,
}

/// An attempt to remember.
#[derive(Debug, Deserialize, Tsify)]
pub struct RecordRequest {
    /// The progress so far.
    pub saved: String,
    /// The attempt.
    pub attempt: Attempt,
}

/// The progress with an attempt in it, if that is right and the player's shortest.
pub fn record(RecordRequest { saved, attempt }: &RecordRequest) -> Result<String, Refusal> {
    let mut progress = Progress::held(saved)?;
    if progress.offer(&attempt.board, attempt.target, &attempt.answer) != Offer::Wrong {
        progress.playing = Some(attempt.board.clone());
    }
    progress.written()
}

/// Progress to take in.
#[derive(Debug, Deserialize, Tsify)]
pub struct MergeRequest {
    /// The progress so far.
    pub saved: String,
    /// A saved file, or what the browser has stored.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub other: Vec<u8>,
}

/// The better of two players' progress, target by target.
#[derive(Debug, Serialize, Tsify)]
pub struct Merged {
    /// The progress now.
    pub saved: String,
    /// How many of the other's answers were new or shorter.
    pub better: usize,
    /// How many were left out as wrong.
    pub wrong: usize,
}

/// Proves the other's answers, and keeps those that are new or shorter. Nothing held is lost.
pub fn merge_progress(request: &MergeRequest) -> Result<Merged, Refusal> {
    let mut progress = Progress::held(&request.saved)?;
    let other = Progress::read(&encoding_rs::UTF_8.decode(&request.other).0)?;
    let (mut better, mut wrong) = (0, 0);
    for (board, answers) in &other.boards {
        for (&target, answer) in answers {
            match progress.offer(board, target, answer) {
                Offer::Kept => better += 1,
                Offer::NoShorter => {}
                Offer::Wrong => wrong += 1,
            }
        }
    }
    progress.playing = progress.playing.or(other.playing.filter(|name| Board::named(name).is_ok()));
    Ok(Merged { saved: progress.written()?, better, wrong })
}
