//! Any bytes, as a puzzle and an answer. What is read must print and read back.
#![no_main]

use tchisla_expr::{Feature, Notation, Rules};
use tchisla_parse::{Answer, MAX_ANSWER_LENGTH, PuzzleSet};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let _ = text.parse::<PuzzleSet>();
    for rules in [Rules::default().allow(Feature::Square), Feature::ALL.into_iter().fold(Rules::default(), Rules::allow)] {
        let answer = match Answer::parse(&text, &rules) {
            Ok(answer) => answer,
            Err(error) => return assert!(text.get(error.span).is_some()),
        };
        for reading in answer.readings() {
            assert!(reading.spans.iter().all(|span| text.get(span.clone()).is_some()));
            for notation in [Notation::Unicode, Notation::Ascii, Notation::Latex, Notation::Rpn] {
                let printed = reading.expr.print(notation, &rules);
                if printed.len() <= MAX_ANSWER_LENGTH {
                    let again = Answer::parse(&printed, &rules).expect(&printed);
                    assert!(again.readings().iter().all(|again| again.expr == reading.expr), "{printed}");
                }
            }
        }
    }
});
