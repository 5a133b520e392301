//! More about a solved puzzle: hints, steps, other answers, and which rules would give an answer.

use serde::{Deserialize, Serialize};
use tchisla_core::Solver;
use tchisla_parse::Answer;
use tchisla_teach::Hint;
use tchisla_text::counted;
use tsify::Tsify;

use crate::fields::limits;
use crate::words::{label, sentence};
use crate::{Formula, PuzzleRequest, Refusal, RuleChoice};

/// The most other answers that are listed.
const MAX_OTHERS: usize = 30;

/// An answer to explain.
#[derive(Debug, Deserialize, Tsify)]
pub struct ExplainRequest {
    /// The text of its [`Formula`].
    pub answer: String,
    /// The rules that it was written under.
    pub rules: RuleChoice,
}

/// The ways to give an answer away by degrees.
#[derive(Debug, Serialize, Tsify)]
pub struct Explanation {
    /// Sentences, weakest first. The count is not among them, as the page shows that anyway.
    pub hints: Vec<String>,
    /// From the inside out.
    pub steps: Vec<Step>,
}

/// A part of an answer, and its value.
#[derive(Debug, Serialize, Tsify)]
pub struct Step {
    /// The part.
    pub part: Formula,
    /// `= 24` or `≈ 1.41421`.
    pub value: String,
}

/// The answers that are as short as the one given.
#[derive(Debug, Serialize, Tsify)]
pub struct Others {
    /// Simplest first.
    pub answers: Vec<Formula>,
    /// Whether these are all.
    pub note: String,
}

/// The hints and the steps for an answer.
pub fn explain(request: &ExplainRequest) -> Result<Explanation, Refusal> {
    let rules = request.rules.read()?;
    let answer = Answer::parse(&request.answer, &rules)?;
    let answer = &answer.first().expr;
    let hints = tchisla_teach::hints(answer).into_iter();
    let step = |step: tchisla_teach::Step| Step {
        part: Formula::of(&step.part, &rules),
        value: step.value.with_relation(),
    };
    Ok(Explanation {
        hints: hints.filter(|hint| !matches!(hint, Hint::Count(_))).map(sentence).collect(),
        steps: tchisla_teach::steps(answer).into_iter().map(step).collect(),
    })
}

/// The other answers with as many digits as the best.
pub fn other_answers(request: &PuzzleRequest) -> Result<Others, Refusal> {
    let rules = request.rules.read()?;
    let mut solver = Solver::new(rules).limits(limits());
    let outcome = solver.solve(&request.puzzle()?);
    // One more tells whether the list is cut, and one may be the answer already given.
    let listing = solver.all_answers(&outcome, MAX_OTHERS + 2);
    let others = listing.answers.iter().filter(|other| Some(*other) != outcome.answer.as_ref());
    let mut answers: Vec<_> = others.map(|other| Formula::of(other, &rules)).collect();
    let note = match (answers.len(), listing.stop) {
        (found, _) if found > MAX_OTHERS => format!("These are the simplest {MAX_OTHERS} of more."),
        (_, Some(stop)) => format!("There may be more: {stop}."),
        (0, None) => "The search finds no other as short.".into(),
        (found, None) => format!("{}, apart from order and signs.", counted(found, "other")),
    };
    answers.truncate(MAX_OTHERS);
    Ok(Others { answers, note })
}

/// A sentence on which rules would give an answer to a puzzle that has none.
pub fn advise(request: &PuzzleRequest) -> Result<String, Refusal> {
    let advice = tchisla_teach::advise(request.rules.read()?, &limits(), vec![request.puzzle()?]);
    Ok(match advice.into_values().next() {
        Some(features) => {
            let labels: Vec<_> = features.into_iter().map(label).collect();
            format!("There is one if you tick {} under Rules.", labels.join(" and "))
        }
        None => "A brief search finds none under wider rules either.".into(),
    })
}
