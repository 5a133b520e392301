//! What answers are held to: the rules, a digit, and the best known count.

use tchisla_expr::{Digit, Puzzle, Rules, Target};
use tchisla_sheet::Entry;

use crate::best::Best;
use crate::judge::judge;
use crate::{Judgement, Key, Note, Records, Verdict};

pub(crate) struct Standard {
    pub(crate) rules: Rules,
    pub(crate) records: Records,
    pub(crate) digit: Option<Digit>,
    pub(crate) key: Option<Key>,
    pub(crate) show_best: bool,
}

impl Standard {
    /// Everything but the search. If that is needed, also gives the puzzle and what is known of it.
    pub(crate) fn first_look(&self, entry: &Entry) -> (Judgement, Option<Box<(Puzzle, Best)>>) {
        let question = entry.question.as_ref();
        let digit = question.and_then(|question| {
            question.digit.or_else(|| self.unnamed_digit(&question.target, &entry.answer))
        });
        let mut judgement = match (&entry.flaw, question) {
            (Some(flaw), _) => Judgement::new(Verdict::Unreadable, digit).fault(
                Verdict::Unreadable,
                Note::Flaw(flaw.cause.clone()),
                flaw.span.clone(),
            ),
            (None, None) => Judgement::new(Verdict::Unreadable, digit),
            (None, Some(_)) if entry.is_blank() => Judgement::new(Verdict::Missing, digit),
            (None, Some(question)) => judge(&question.target, digit, &entry.answer, &self.rules),
        };
        judgement.notes.extend(entry.notes.iter().cloned().map(Note::Assumed));
        let has_best = self.rules.count().is_none() || self.show_best;
        let Some((question, digit)) = question.zip(digit).filter(|_| has_best) else {
            return (judgement, None);
        };
        let puzzle = Puzzle { target: question.target.clone(), digit };
        let known = self.known(&puzzle);
        if known.lower_bound.is_some() || (self.show_best && known.answer.is_none()) {
            return (judgement, Some(Box::new((puzzle, known))));
        }
        self.measure(&mut judgement, known);
        (judgement, None)
    }

    /// The key's count stands, unless it is only an upper bound.
    fn known(&self, puzzle: &Puzzle) -> Best {
        let in_key = self.key.as_ref().and_then(|key| key.best(puzzle)).cloned();
        let known = in_key.unwrap_or(Best { lower_bound: Some(1), ..Best::default() });
        let has_records = known.lower_bound.is_some() && self.rules.agree_with(&Rules::default());
        let record = has_records.then(|| self.records.best(puzzle, self.show_best)).flatten();
        record.into_iter().fold(known, Best::and)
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
        let (known, note) = match (count, best.count, best.lower_bound) {
            (None, Some(best), None) => (Some(best), Some(Note::BestTakes(best))),
            (None, Some(best), Some(_)) => (Some(best), Some(Note::ShorterExists(best))),
            (None, None, _) => return,
            (Some(count), Some(best), None) if count > best => {
                (Some(best), Some(Note::BestTakes(best)))
            }
            (Some(count), Some(best), Some(_)) if count > best => {
                (Some(best), Some(Note::ShorterExists(best)))
            }
            (Some(count), _, Some(bound)) if count > bound => {
                (None, (!judgement.is_unsearched).then_some(Note::MayBeBest(bound)))
            }
            (Some(count), known, bound) => {
                judgement.verdict = Verdict::Best;
                let best = known.filter(|_| bound.is_none()).unwrap_or(count);
                (Some(best), (count < best).then_some(Note::BeatsBest(best)))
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
