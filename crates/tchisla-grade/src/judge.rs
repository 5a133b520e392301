//! Judges one answer by the rules and by its value. Whether it is the best is not asked here.

use std::cmp::Ordering;

use tchisla_exact::{Limit, NoValue, Undefined, Value};
use tchisla_expr::{Digit, Expr, Rules, Target};
use tchisla_parse::{Answer, Reading, Span};

use crate::{Judgement, Note, Verdict, near_miss};

/// The longest exact value that a note gives beside its estimate, in characters.
const PLAIN_LENGTH: usize = 30;

/// How one reading compares with the target, from the least to the most favourable. An answer is
/// wrong only if every reading is proved so.
enum Finding {
    Undefined(Undefined, usize),
    Different(Box<Value>, Ordering),
    Undecided(Limit),
    Equal,
}

impl Finding {
    fn of(expr: &Expr, target: &Target) -> Self {
        match tchisla_exact::evaluate(expr).map(|mut value| (value.compare(target), value)) {
            Err(NoValue::Undefined { cause, node }) => Self::Undefined(cause, node),
            Err(NoValue::Undecided(limit)) | Ok((Err(limit), _)) => Self::Undecided(limit),
            Ok((Ok(Ordering::Equal), _)) => Self::Equal,
            Ok((Ok(side), value)) => Self::Different(Box::new(value), side),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Undefined(..) => 0,
            Self::Different(..) => 1,
            Self::Undecided(_) => 2,
            Self::Equal => 3,
        }
    }
}

/// A right answer gets [`Verdict::Correct`]. Without a digit, any one digit will do.
pub(crate) fn judge(target: &Target, digit: Option<Digit>, text: &str, rules: &Rules) -> Judgement {
    let mut judgement = Judgement::new(Verdict::Correct, digit);
    let answer = match Answer::parse(text, rules) {
        Ok(answer) => answer,
        Err(error) => {
            return judgement.fault(
                Verdict::Unreadable,
                Note::Unparsed(error.kind),
                Some(error.span),
            );
        }
    };
    judgement.count = Some(answer.first().expr.digit_count());
    let is_lawful = |reading: &Reading| breach(reading, digit, rules).is_none();
    let favoured = most_favourable(&answer, is_lawful, target);
    let (taken, is_weighed) =
        (favoured.as_ref().map_or(0, |(index, _)| *index), favoured.is_some());
    if let Some((_, finding)) = favoured {
        judgement = weigh(judgement, finding, &answer.readings()[taken], target);
    } else if let Some((verdict, note, place)) = breach(answer.first(), digit, rules) {
        judgement = judgement.fault(verdict, note, place);
    }
    if answer.readings().len() > 1 && is_weighed {
        judgement.notes.push(Note::ReadAs(answer.readings()[taken].expr.clone()));
    }
    judgement.notes.extend(answer.has_idle_zero().then_some(Note::IdleZero));
    if !judgement.verdict.is_right() && judgement.verdict != Verdict::NotAllowed {
        judgement.notes.extend(near_miss::explain(&answer, text, target, digit, rules));
    }
    Judgement {
        reading: answer.into_readings().into_iter().nth(taken).map(|reading| reading.expr),
        ..judgement
    }
}

/// How a reading breaks the rules, if it does.
pub(crate) fn breach(
    reading: &Reading,
    digit: Option<Digit>,
    rules: &Rules,
) -> Option<(Verdict, Note, Option<Span>)> {
    let (expr, place) = (&reading.expr, |node: usize| reading.spans.get(node).cloned());
    if let Some((node, feature)) = expr.forbidden_use(rules) {
        return Some((Verdict::NotAllowed, Note::Forbidden(feature), place(node)));
    }
    let wanted = digit.map(|digit| char::from(b'0' + digit.get()));
    for (node, literal) in expr.literals() {
        if let Some(foreign) = literal.digits().chars().find(|&written| Some(written) != wanted) {
            let note = Note::ForeignDigit { found: foreign, wanted: digit };
            return Some((Verdict::WrongDigits, note, place(node)));
        }
    }
    let used = expr.digit_count();
    let required = rules.count().map(usize::from).filter(|&required| required != used)?;
    Some((Verdict::WrongDigits, Note::WrongCount { used, required }, None))
}

/// The first of the lawful readings that fares best, and how it fares.
fn most_favourable(
    answer: &Answer,
    is_lawful: impl Fn(&Reading) -> bool,
    target: &Target,
) -> Option<(usize, Finding)> {
    let mut best: Option<(usize, Finding)> = None;
    for (index, reading) in answer.readings().iter().enumerate().filter(|(_, one)| is_lawful(one)) {
        match Finding::of(&reading.expr, target) {
            Finding::Equal => return Some((index, Finding::Equal)),
            finding if best.as_ref().is_some_and(|(_, best)| best.rank() >= finding.rank()) => {}
            finding => best = Some((index, finding)),
        }
    }
    best
}

fn weigh(
    mut judgement: Judgement,
    finding: Finding,
    reading: &Reading,
    target: &Target,
) -> Judgement {
    match finding {
        Finding::Equal => Judgement { value: Some(target.to_string()), ..judgement },
        Finding::Undecided(limit) => {
            judgement.fault(Verdict::Undecided, Note::Undecided(limit), None)
        }
        Finding::Undefined(cause, node) => judgement.fault(
            Verdict::Undefined,
            Note::Undefined(cause),
            reading.spans.get(node).cloned(),
        ),
        Finding::Different(mut value, side) => {
            let description = value.describe();
            let shown = match (description.brief(), &description.estimate) {
                (brief, Some(estimate))
                    if brief != estimate && brief.chars().count() <= PLAIN_LENGTH =>
                {
                    format!("{brief} {estimate}")
                }
                (_, Some(estimate)) => estimate.clone(),
                (brief, None) => brief.to_owned(),
            };
            let gap = value.distance(target).ok().and_then(|gap| {
                let short = gap.exact.filter(|exact| {
                    exact.len() <= PLAIN_LENGTH
                        && exact.chars().all(|c| c.is_ascii_digit() || c == '/')
                });
                short.or(gap.estimate.filter(|estimate| estimate.starts_with('≈')))
            });
            judgement.value = Some(description.brief().to_owned());
            judgement.fault(Verdict::WrongValue, Note::Off { value: shown, side, gap }, None)
        }
    }
}
