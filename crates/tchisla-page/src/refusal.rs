//! Why a request can't be met.

use tchisla_expr::RulesError;
use tchisla_grade::{KeyError, RowFault};
use tchisla_teach::DrawError;

/// Input that the engine turns down. Each message says what its variant means.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("type a target first, such as 100")]
    NoTarget,
    #[error("`{text}` can't be used: {cause}")]
    Puzzle { text: String, cause: tchisla_parse::Error },
    #[error(transparent)]
    Answer(#[from] tchisla_parse::Error),
    #[error("the exact number of digits, under Rules, must be from 1 to 255")]
    DigitCount,
    #[error("the link's rules can't be read: {0}. Open Rules and reset them")]
    Rules(#[from] RulesError),
    #[error("there is no board `{0}`")]
    NoSuchBoard(String),
    #[error("this board has the targets from 1 to {0}")]
    OffBoard(u32),
    #[error("it is not a file that Save progress wrote, or it is damaged")]
    NotProgress,
    #[error("it was saved by a later Tchisla (format {0}), so open it there")]
    LaterProgress(u64),
    #[error("the number of questions must be a whole number from 1 up, or empty for all")]
    Questions,
    #[error("the digits needed must be a count such as 4, or a range such as 3-5")]
    Difficulty,
    #[error("the seed must be the whole number that is printed on an earlier sheet, or empty")]
    Seed,
    #[error("{0}{cure}", cure = draw_cure(.0))]
    Draw(#[from] DrawError),
    #[error("{name} can't be used as the key: {cause}{}", key_cure(.cause))]
    Key { name: String, cause: Box<KeyError> },
    #[error("the key was made under other rules. Reset the rules, and the key's are used")]
    KeyRules,
    #[error("the sheets are past this page's limit of {0} answers, so grade fewer at a time")]
    TooManyAnswers(usize),
    #[error("no answers were found. {}. A line of a sheet looks like `12#4 = 4+4+4`", .0.join(". "))]
    NoAnswers(Vec<String>),
    #[error("the report can't be written: {0}")]
    Report(#[from] std::io::Error),
}

fn key_cure(error: &KeyError) -> &'static str {
    match error {
        KeyError::Row { fault, .. }
            if matches!(**fault, RowFault::WrongAnswer { states_rules: false, .. }) =>
        {
            ". If it was made under other rules, set the same ones under Rules"
        }
        _ => "",
    }
}

fn draw_cure(error: &DrawError) -> &'static str {
    match error {
        DrawError::TooFew { .. } => ". Widen the targets, or ask for fewer questions",
        DrawError::Stopped { .. } => ". Try smaller targets",
        _ => "",
    }
}
