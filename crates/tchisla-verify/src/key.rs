//! Answer keys: the CSV of `tchisla solve`, read as leniently as any sheet and then checked.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;
use tchisla_expr::{Digit, Puzzle, Rules, Target};

use crate::best::Best;
use crate::judge::judge;
use crate::sheet::{KeyRow, read_key_rows};
use crate::standard::commonest_digit;
use crate::{ReadError, Source};

/// A list of puzzles, each with its best known count if it has one.
#[derive(Debug)]
pub struct Key {
    puzzles: Vec<Puzzle>,
    best: HashMap<Puzzle, Best>,
    digits: BTreeSet<Digit>,
}

impl Key {
    /// Reads a key and proves each answer in it under the rules. `digit` serves for rows that
    /// name none.
    pub fn read(
        source: Source<'_>,
        rules: &Rules,
        digit: Option<Digit>,
    ) -> Result<Self, ReadError> {
        let digit = digit.or(rules.default_digit());
        let check = |row: &KeyRow| {
            checked(row, rules, digit)
                .map_err(|cause| ReadError::Line { line: row.entry.line, cause })
        };
        let rows: Vec<_> = read_key_rows(source)?.par_iter().map(check).collect();
        let mut key = Self { puzzles: Vec::new(), best: HashMap::new(), digits: BTreeSet::new() };
        for row in rows {
            let (puzzle, best) = row?;
            key.digits.insert(puzzle.digit);
            let known = key.best.entry(puzzle.clone()).or_insert_with(|| {
                key.puzzles.push(puzzle);
                best.clone()
            });
            if best.count.unwrap_or(usize::MAX) < known.count.unwrap_or(usize::MAX) {
                *known = best;
            }
        }
        if key.puzzles.is_empty() { Err(ReadError::EmptyKey) } else { Ok(key) }
    }

    /// The puzzles in the key's order, each once.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// Whether the key asks this puzzle.
    pub fn asks(&self, puzzle: &Puzzle) -> bool {
        self.best.contains_key(puzzle)
    }

    pub(crate) fn best(&self, puzzle: &Puzzle) -> Option<&Best> {
        self.best.get(puzzle)
    }

    /// The key's digit for a target. Where it has several, the one `used` if that is among them.
    pub(crate) fn digit_for(&self, target: &Target, used: Option<Digit>) -> Option<Digit> {
        let asked = |digit: &Digit| {
            self.digits.len() == 1 || self.asks(&Puzzle { target: target.clone(), digit: *digit })
        };
        let mut digits = self.digits.iter().copied().filter(asked);
        digits.clone().find(|&digit| Some(digit) == used).or(digits.next())
    }
}

fn checked(
    KeyRow { entry, count }: &KeyRow,
    rules: &Rules,
    digit: Option<Digit>,
) -> Result<(Puzzle, Best), String> {
    let (None, Some(question)) = (&entry.flaw, &entry.question) else {
        return Err(entry.flaw.as_ref().map_or(String::new(), |flaw| flaw.cause.clone()));
    };
    let digit = question
        .digit
        .or(digit)
        .or_else(|| commonest_digit(&entry.answer))
        .ok_or("the row names no digit")?;
    let puzzle = Puzzle { target: question.target.clone(), digit };
    let whole = count.strip_suffix(".0").or(count.strip_suffix(".00")).unwrap_or(count);
    let mut count = match whole.parse() {
        _ if count.is_empty() => None,
        Ok(count @ 1..) => Some(count),
        _ => {
            return Err(format!(
                "the count `{}` is not a whole number from 1 up",
                tchisla_term::shortened(count, 20)
            ));
        }
    };
    if !entry.answer.is_empty() {
        let judgement = judge(&puzzle.target, Some(digit), &entry.answer, rules);
        if !judgement.verdict.is_right() {
            let (verdict, why) = (judgement.verdict.word(), judgement.notes.join("; "));
            return Err(format!(
                "the answer to {puzzle} is {verdict} ({why}); if the key was made with --rules or other rule flags, pass the same ones"
            ));
        }
        if let Some((said, written)) =
            count.zip(judgement.count).filter(|(said, written)| said != written)
        {
            return Err(format!("the count is {said}, but the answer has {written} digits"));
        }
        count = judgement.count;
    }
    Ok((
        puzzle,
        Best {
            count,
            answer: Some(entry.answer.clone()).filter(|answer| !answer.is_empty()),
            lower_bound: None,
        },
    ))
}
