//! What answers are held to: the rules, a digit, and the best known count.

use tchisla_expr::{Digit, Puzzle, Rules, Target};
use tchisla_parse::Question;
use tchisla_term::counted;

use crate::best::{self, Best};
use crate::judge::judge;
use crate::{Entry, Judgement, Key, Verdict};

pub(crate) struct Standard {
    pub(crate) rules: Rules,
    pub(crate) digit: Option<Digit>,
    pub(crate) key: Option<Key>,
    pub(crate) show_best: bool,
}

impl Standard {
    /// Everything but the search. Also gives the puzzle, if the search is needed for it.
    pub(crate) fn first_look(&self, entry: &Entry) -> (Judgement, Option<Puzzle>) {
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

    pub(crate) fn measure(&self, judgement: &mut Judgement, best: Best) {
        judgement.best_answer = best.answer.filter(|_| self.show_best);
        if self.rules.count().is_some() {
            return;
        }
        let count = judgement.count.filter(|_| judgement.verdict.is_right());
        let takes = |best| format!("the best answer takes {}", counted(best, "digit"));
        let (known, note) = match (count, best.count, best.lower_bound) {
            (None, Some(best), None) => (Some(best), Some(takes(best))),
            (None, ..) => return,
            (Some(count), Some(best), None) if count > best => (Some(best), Some(takes(best))),
            (Some(count), Some(best), Some(_)) if count > best => {
                (Some(best), Some(format!("an answer with {} exists", counted(best, "digit"))))
            }
            (Some(count), _, Some(bound)) if count > bound => {
                let fewest = counted(bound, "digit");
                let note = format!(
                    "a brief search can't tell whether it is the best; none has fewer than {fewest}"
                );
                (None, Some(note))
            }
            (Some(count), known, bound) => {
                judgement.verdict = Verdict::Best;
                let best = known.filter(|_| bound.is_none()).unwrap_or(count);
                (
                    Some(best),
                    (count < best)
                        .then(|| format!("that is fewer digits than the best known, {best}")),
                )
            }
        };
        judgement.best = known;
        judgement.notes.extend(note);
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
