//! A worksheet and its key.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tchisla_teach::{Draw, Questions};
use tsify::Tsify;

use crate::fields::{filled, limits};
use crate::{Document, PuzzleRequest, Refusal};

/// The worksheet's form, as typed.
#[derive(Debug, Default, Deserialize, Tsify)]
pub struct QuizRequest {
    /// The puzzles to draw from.
    #[serde(flatten)]
    pub pool: PuzzleRequest,
    /// A heading, or nothing.
    pub title: String,
    /// How many; or nothing, for all in order.
    pub questions: String,
    /// The digits in the best answer, such as `3-5`; or nothing, for any.
    pub difficulty: String,
    /// The same seed draws the same quiz, as it does for the command.
    pub seed: String,
}

/// The files that `tchisla quiz` writes.
#[derive(Debug, Serialize, Tsify)]
pub struct QuizPapers {
    /// The worksheet to print.
    pub sheet: Document,
    /// The questions to fill in on a screen.
    pub sheet_text: Document,
    /// The answers to print.
    pub key: Document,
    /// The key to grade with.
    pub key_table: Document,
}

/// Draws a quiz.
pub fn make_quiz(request: &QuizRequest) -> Result<QuizPapers, Refusal> {
    let pool = &request.pool;
    let mut draw = Draw::new(pool.set(&pool.target)?, pool.rules.read()?);
    draw.seed = request.seed.trim().parse().map_err(|_| Refusal::Seed)?;
    draw.questions = match filled(&request.questions) {
        Some(text) if !text.eq_ignore_ascii_case("all") => {
            Questions::Random(text.parse().ok().filter(|&n| n > 0).ok_or(Refusal::Questions)?)
        }
        _ => Questions::All,
    };
    if let Some(text) = filled(&request.difficulty) {
        draw.difficulty = difficulty(text).ok_or(Refusal::Difficulty)?;
    }
    let mut quiz = draw.run(&limits())?;
    quiz.title = filled(&request.title).map(Into::into);
    Ok(QuizPapers {
        sheet: Document { name: "worksheet.html", text: quiz.worksheet_html() },
        sheet_text: Document { name: "questions.txt", text: quiz.sheet_text() },
        key: Document { name: "key.html", text: quiz.key_html() },
        key_table: Document { name: "key.csv", text: quiz.key_csv() },
    })
}

fn difficulty(text: &str) -> Option<RangeInclusive<u8>> {
    let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
    let counts = least.trim().parse().ok()?..=most.trim().parse().ok()?;
    (!counts.is_empty() && !counts.contains(&0)).then_some(counts)
}
