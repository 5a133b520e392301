//! Judges answers, and then measures the right ones against the best known.

use std::collections::BTreeSet;
use std::time::Duration;

use rayon::prelude::*;
use tchisla_expr::{Digit, Puzzle, Rules, Target};
use tchisla_parse::Question;
use tchisla_term::counted;

use crate::best::{self, Best, BriefSearch};
use crate::judge::judge;
use crate::{Entry, Judgement, Key, Verdict};

/// The search for a right answer, whose verdict and score depend on it.
const EFFORT: Duration = Duration::from_millis(600);
/// The search for a wrong one, for which the best count is only feedback.
const GLANCE: Duration = Duration::from_millis(10);
/// Fewer answers than this are judged without starting threads.
const PARALLEL_FROM: usize = 8;

/// Judges answers under one set of rules.
pub struct Checker {
    standard: Standard,
    /// For right answers, and for the others.
    searches: [BriefSearch; 2],
}

/// What answers are held to.
struct Standard {
    rules: Rules,
    digit: Option<Digit>,
    key: Option<Key>,
    show_best: bool,
}

impl Checker {
    /// A checker that knows the built-in key, and searches briefly for puzzles outside it.
    pub fn new(rules: Rules) -> Self {
        let searches = [EFFORT, GLANCE].map(|effort| BriefSearch::new(rules, effort));
        Self { standard: Standard { rules, digit: None, key: None, show_best: false }, searches }
    }

    /// Takes best counts from this key first, and digits where an answer names none.
    #[must_use]
    pub fn key(mut self, key: Option<Key>) -> Self {
        self.standard.key = key;
        self
    }

    /// Sets the digit for answers that name none.
    #[must_use]
    pub fn digit(mut self, digit: Option<Digit>) -> Self {
        self.standard.digit = digit;
        self
    }

    /// Sets whether judgements give away the best answer.
    #[must_use]
    pub fn show_best(mut self, show: bool) -> Self {
        self.standard.show_best = show;
        self
    }

    /// The key that was set.
    pub fn question_list(&self) -> Option<&Key> {
        self.standard.key.as_ref()
    }

    /// Judges one answer.
    pub fn check(&mut self, puzzle: &Puzzle, answer: &str) -> Judgement {
        let question = Question { target: puzzle.target.clone(), digit: Some(puzzle.digit) };
        self.check_all(&[Entry::new(question, answer)]).swap_remove(0)
    }

    /// Judges many answers on all cores, and gives one judgement for each, in order. A blank
    /// answer to a puzzle of the key is [`Verdict::Missing`].
    pub fn check_all(&mut self, entries: &[Entry]) -> Vec<Judgement> {
        let standard = &self.standard;
        let first_look = |entry: &Entry| {
            let (mut judgement, unknown) = standard.first_look(entry);
            judgement.notes.extend(entry.assumption.map(String::from));
            (judgement, unknown)
        };
        let looks: Vec<_> = match entries.len() {
            ..PARALLEL_FROM => entries.iter().map(first_look).collect(),
            _ => entries.par_iter().map(first_look).collect(),
        };
        let search_for = |judgement: &Judgement| {
            usize::from(!judgement.verdict.is_right() && !standard.show_best)
        };
        let mut wanted = [BTreeSet::new(), BTreeSet::new()];
        for (judgement, unknown) in &looks {
            wanted[search_for(judgement)].extend(unknown.clone());
        }
        self.searches.iter_mut().zip(wanted).for_each(|(search, puzzles)| search.cover(puzzles));
        let finish = |(mut judgement, unknown): (Judgement, Option<Puzzle>)| {
            if let Some(best) =
                unknown.and_then(|puzzle| self.searches[search_for(&judgement)].get(&puzzle))
            {
                standard.measure(&mut judgement, best);
            }
            judgement
        };
        looks.into_iter().map(finish).collect()
    }
}

impl Standard {
    /// Everything but the search. Also gives the puzzle, if the search is needed for it.
    fn first_look(&self, entry: &Entry) -> (Judgement, Option<Puzzle>) {
        let unreadable = |digit, note: &str, place| {
            Judgement::new(Verdict::Unreadable, digit).fault(
                Verdict::Unreadable,
                note.into(),
                place,
            )
        };
        let Some(Question { target, digit }) = &entry.question else {
            let flaw = entry.flaw.as_ref();
            return (
                unreadable(
                    None,
                    flaw.map_or("no puzzle is named", |flaw| &flaw.cause),
                    flaw.and_then(|flaw| flaw.place.clone()),
                ),
                None,
            );
        };
        let digit = digit.or_else(|| self.unnamed_digit(target, &entry.answer));
        let puzzle = digit.map(|digit| Puzzle { target: target.clone(), digit });
        let in_key =
            self.key.as_ref().zip(puzzle.as_ref()).and_then(|(key, puzzle)| key.best(puzzle));
        let mut judgement = match &entry.flaw {
            Some(flaw) => unreadable(digit, &flaw.cause, flaw.place.clone()),
            None if entry.answer.is_empty() && in_key.is_some() => {
                Judgement::new(Verdict::Missing, digit)
            }
            None => judge(target, digit, &entry.answer, &self.rules),
        };
        let Some(puzzle) = puzzle.filter(|_| self.rules.count().is_none() || self.show_best) else {
            return (judgement, None);
        };
        match in_key
            .filter(|best| best.count.is_some())
            .cloned()
            .or_else(|| best::built_in(&puzzle, &self.rules))
        {
            Some(best) => {
                self.measure(&mut judgement, best);
                (judgement, None)
            }
            None => (judgement, Some(puzzle)),
        }
    }

    fn unnamed_digit(&self, target: &Target, answer: &str) -> Option<Digit> {
        let used = commonest_digit(answer);
        let from_key = || self.key.as_ref()?.digit_for(target, used);

        self.digit.or_else(from_key).or(self.rules.default_digit()).or(used)
    }

    fn measure(&self, judgement: &mut Judgement, best: Best) {
        judgement.best_answer = best.answer.filter(|_| self.show_best);
        if self.rules.count().is_some() {
            return;
        }
        let count = judgement.count.filter(|_| judgement.verdict.is_right());
        let takes = |best| format!("the best answer takes {}", counted(best, "digit"));
        let note = match (count, best.count, best.lower_bound) {
            (None, Some(best), None) => Some(takes(best)),
            (None, ..) => return,
            (Some(count), Some(best), None) if count > best => Some(takes(best)),
            (Some(count), Some(best), Some(_)) if count > best => {
                Some(format!("an answer with {} exists", counted(best, "digit")))
            }
            (Some(count), _, Some(bound)) if count > bound => Some(format!(
                "a brief search can't tell whether it is the best; none has fewer than {}",
                counted(bound, "digit")
            )),
            (Some(count), known, bound) => {
                judgement.verdict = Verdict::Best;
                known
                    .filter(|&best| count < best && bound.is_none())
                    .map(|best| format!("that is fewer digits than the best known, {best}"))
            }
        };
        judgement.notes.extend(note);
        judgement.best = match (count, best.count, best.lower_bound) {
            (_, Some(best), None) => Some(best),
            (Some(count), Some(best), _) if count > best => Some(best),
            _ => count.filter(|_| judgement.verdict == Verdict::Best),
        };
        if judgement.best.is_none() || judgement.best < best.count {
            judgement.best_answer = None;
        }
    }
}

/// The digit that a text uses most, the first of them on a tie.
pub(crate) fn commonest_digit(text: &str) -> Option<Digit> {
    let digits = tchisla_parse::ascii_digits(text);
    let written = |digit: &Digit| char::from(b'0' + digit.get());
    let rank = |digit: &Digit| {
        (digits.matches(written(digit)).count(), std::cmp::Reverse(digits.find(written(digit))))
    };
    Digit::all().filter(|digit| digits.contains(written(digit))).max_by_key(rank)
}
