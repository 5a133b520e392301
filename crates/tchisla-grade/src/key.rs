//! Answer keys: the CSV of `tchisla solve`, read as leniently as any sheet and then checked.

use std::collections::{BTreeSet, HashMap};
use std::io::Read;
use std::sync::Arc;

use rayon::prelude::*;
use tchisla_expr::{Digit, Puzzle, Rules, RulesError, Target};
use tchisla_sheet::{Cause, KeyRow, Place};
use tchisla_text::shortened;

use crate::best::Best;
use crate::judge::judge;
use crate::standard::commonest_digit;
use crate::{Note, Verdict};

/// A list of puzzles, each with its best known count if it has one.
#[derive(Debug)]
pub struct Key {
    puzzles: Vec<Puzzle>,
    best: Vec<Best>,
    positions: HashMap<Puzzle, usize>,
    digits: BTreeSet<Digit>,
    rules: Option<Rules>,
    rows: Arc<[KeyRow]>,
}

/// Why a key can't be used. Each message says what its variant means.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum KeyError {
    #[error(transparent)]
    Unreadable(#[from] tchisla_sheet::Error),
    #[error("it lists no puzzle")]
    Empty,
    #[error("line {place}: {fault}")]
    Row { place: Place, fault: Box<RowFault> },
}

/// What is wrong with one row of a key. Each message says what its variant means.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum RowFault {
    #[error(transparent)]
    Flaw(Cause),
    #[error("the row names no puzzle")]
    NoPuzzle,
    #[error("the row names no digit")]
    NoDigit,
    #[error("the count `{}` is not a whole number from 1 up", shortened(.0, 20))]
    BadCount(String),
    #[error("the count is {said}, but the answer has {written} digits")]
    OtherCount { said: usize, written: usize },
    #[error("its rules can't be read: {0}")]
    BadRules(RulesError),
    #[error("its rules are `{here}`, but those above are `{above}`")]
    OtherRules { here: Rules, above: Rules },
    #[error("the answer to {puzzle} is {}", verdict.word())]
    WrongAnswer { puzzle: Puzzle, verdict: Verdict, notes: Vec<Note>, states_rules: bool },
}

impl RowFault {
    fn at(self, row: &KeyRow) -> KeyError {
        KeyError::Row { place: row.entry.place.clone(), fault: Box::new(self) }
    }
}

impl Key {
    /// Reads a key from a file of this name, and proves each answer in it. `rules` serve for a key
    /// that states none, and `digit` for rows that name none.
    pub fn read(
        input: impl Read,
        name: &str,
        rules: &Rules,
        digit: Option<Digit>,
    ) -> Result<Self, KeyError> {
        let rows: Arc<[KeyRow]> = tchisla_sheet::read_key(input, name)?.into();
        let stated = stated_rules(&rows)?;
        let rules = stated.as_ref().unwrap_or(rules);
        let digit = digit.or(rules.default_digit());
        let check =
            |row| checked(row, rules, stated.is_some(), digit).map_err(|fault| fault.at(row));
        let checked: Vec<_> = rows.par_iter().map(check).collect();
        let (mut puzzles, mut bests, mut positions) =
            (Vec::new(), Vec::<Best>::new(), HashMap::new());
        for row in checked {
            let (puzzle, best) = row?;
            match *positions.entry(puzzle.clone()).or_insert(puzzles.len()) {
                at if at < puzzles.len() => bests[at] = best.and(bests[at].clone()),
                _ => {
                    puzzles.push(puzzle);
                    bests.push(best);
                }
            }
        }
        if puzzles.is_empty() {
            return Err(KeyError::Empty);
        }
        let digits = puzzles.iter().map(|puzzle| puzzle.digit).collect();
        Ok(Self { puzzles, best: bests, positions, digits, rules: stated, rows })
    }

    /// The rules that the key was made under, if it states them.
    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    /// The puzzles in the key's order, each once.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// Where among the [`puzzles`](Self::puzzles) this one is, if the key asks it.
    pub fn position(&self, puzzle: &Puzzle) -> Option<usize> {
        self.positions.get(puzzle).copied()
    }

    /// The count that the key gives a puzzle.
    pub fn count(&self, puzzle: &Puzzle) -> Option<usize> {
        self.best(puzzle)?.count
    }

    pub(crate) fn best(&self, puzzle: &Puzzle) -> Option<&Best> {
        self.position(puzzle).map(|position| &self.best[position])
    }

    pub(crate) fn rows(&self) -> Arc<[KeyRow]> {
        self.rows.clone()
    }

    pub(crate) fn only_digit(&self) -> Option<Digit> {
        self.digits.first().copied().filter(|_| self.digits.len() == 1)
    }

    /// The key's digit for a target. Where it has several, the one `used` if that is among them.
    pub(crate) fn digit_for(&self, target: &Target, used: Option<Digit>) -> Option<Digit> {
        let asked =
            |&digit: &Digit| self.position(&Puzzle { target: target.clone(), digit }).is_some();
        let mut digits = self.digits.iter().copied().filter(asked);
        self.only_digit()
            .or_else(|| digits.clone().find(|&digit| Some(digit) == used).or(digits.next()))
    }
}

/// A row that was added by hand may leave its rules blank.
fn stated_rules(rows: &[KeyRow]) -> Result<Option<Rules>, KeyError> {
    let mut stated = None;
    for row in rows.iter().filter(|row| !row.rules.is_empty()) {
        let here: Rules = row.rules.parse().map_err(|error| RowFault::BadRules(error).at(row))?;
        let above = *stated.get_or_insert(here);
        if !here.agree_with(&above) {
            return Err(RowFault::OtherRules { here, above }.at(row));
        }
    }
    Ok(stated)
}

fn checked(
    KeyRow { entry, count, status, .. }: &KeyRow,
    rules: &Rules,
    states_rules: bool,
    digit: Option<Digit>,
) -> Result<(Puzzle, Best), RowFault> {
    if let Some(flaw) = &entry.flaw {
        return Err(RowFault::Flaw(flaw.cause.clone()));
    }
    let question = entry.question.as_ref().ok_or(RowFault::NoPuzzle)?;
    let digit = question.digit.or(digit).or_else(|| commonest_digit(&entry.answer));
    let puzzle = Puzzle { target: question.target.clone(), digit: digit.ok_or(RowFault::NoDigit)? };
    let whole =
        count.split_once(['.', ',']).filter(|(_, rest)| rest.bytes().all(|byte| byte == b'0'));
    let mut count = match whole.map_or(&**count, |(whole, _)| whole).parse() {
        _ if count.is_empty() => None,
        Ok(count @ 1..) => Some(count),
        _ => return Err(RowFault::BadCount(count.clone())),
    };
    if !entry.answer.is_empty() {
        let judgement = judge(&puzzle.target, digit, &entry.answer, rules);
        if !judgement.verdict.is_right() {
            let (verdict, notes) = (judgement.verdict, judgement.notes);
            return Err(RowFault::WrongAnswer { puzzle, verdict, notes, states_rules });
        }
        if let Some((said, written)) =
            count.zip(judgement.count).filter(|(said, written)| said != written)
        {
            return Err(RowFault::OtherCount { said, written });
        }
        count = judgement.count;
    }
    let answer = Some(entry.answer.clone()).filter(|answer| !answer.is_empty());
    let is_open = count.is_none() || status.eq_ignore_ascii_case("unproven");
    Ok((puzzle, Best { count, answer, lower_bound: is_open.then_some(1) }))
}
