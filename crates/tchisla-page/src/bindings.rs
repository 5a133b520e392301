//! The functions as JavaScript sees them. A refusal is thrown as a string, to be shown as it is.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::words::sentence;
use crate::*;

#[wasm_bindgen]
extern "C" {
    /// Defined by the worker, which passes the update on to the page.
    #[wasm_bindgen(js_name = sendUpdate)]
    fn send_update(update: JsValue);
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        sentence(refusal).into()
    }
}

macro_rules! export {
    ($($name:ident($request:ty) -> $reply:ty;)*) => {$(
        #[wasm_bindgen]
        pub fn $name(request: Ts<$request>) -> Result<Ts<$reply>, JsValue> {
            let reply = crate::$name(&request.to_rust().map_err(JsError::from)?)?;
            Ok(reply.into_ts().map_err(JsError::from)?)
        }
    )*};
}

export! {
    describe_rules(RuleChoice) -> RuleView;
    check(CheckRequest) -> Checked;
    check_with_search(CheckRequest) -> Checked;
    explain(ExplainRequest) -> Explanation;
    other_answers(PuzzleRequest) -> Others;
    board(BoardRequest) -> BoardView;
    merge_progress(MergeRequest) -> Merged;
    make_quiz(QuizRequest) -> QuizPapers;
    grade(GradeRequest) -> Graded;
}

#[wasm_bindgen]
pub fn named_digit(request: Ts<PuzzleRequest>) -> Result<Option<u8>, JsError> {
    Ok(crate::named_digit(&request.to_rust()?))
}

#[wasm_bindgen]
pub fn record(request: Ts<RecordRequest>) -> Result<String, JsValue> {
    Ok(crate::record(&request.to_rust().map_err(JsError::from)?)?)
}

#[wasm_bindgen]
pub fn advise(request: Ts<PuzzleRequest>) -> Result<String, JsValue> {
    Ok(crate::advise(&request.to_rust().map_err(JsError::from)?)?)
}

#[wasm_bindgen]
pub fn solve(request: Ts<SolveRequest>) -> Result<(), JsValue> {
    let send = |update: Update| update.into_ts().iter().for_each(|it| send_update(it.js_value()));
    Ok(crate::solve(&request.to_rust().map_err(JsError::from)?, send)?)
}
