//! Advice on `--allow`, in the words of the command line.

use std::collections::HashMap;

use tchisla_expr::{Feature, Puzzle, Rules};

use crate::budget::Budget;

pub fn in_words(rules: Rules, budget: &Budget, puzzles: Vec<Puzzle>) -> HashMap<Puzzle, String> {
    let advice = tchisla_teach::advise(rules, &budget.side_limits(), puzzles);
    let worded = |(puzzle, features): (Puzzle, Vec<Feature>)| {
        let words: Vec<&str> = features.iter().map(|feature| feature.word()).collect();
        (puzzle, format!("--allow {} gives one", words.join(",")))
    };
    advice.into_iter().map(worded).collect()
}
