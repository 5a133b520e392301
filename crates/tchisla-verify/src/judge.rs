//! Judges one answer by the rules and by its value. Whether it is the best is not asked here.

use std::cmp::Ordering;

use tchisla_exact::{Limit, NoValue, Undefined, Value};
use tchisla_expr::{Digit, Expr, Notation, Rules, Target};
use tchisla_parse::{Answer, Reading, Span};
use tchisla_term::{counted, shortened};

use crate::{Judgement, Verdict, near_miss};

/// The longest reading that a note quotes, in characters.
const QUOTED_LENGTH: usize = 200;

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

impl Judgement {
    pub(crate) fn fault(mut self, verdict: Verdict, note: String, place: Option<Span>) -> Self {
        self.notes.push(note);
        Self { verdict, place, ..self }
    }
}

/// A right answer gets [`Verdict::Correct`]. Without a digit, any one digit will do.
pub(crate) fn judge(target: &Target, digit: Option<Digit>, text: &str, rules: &Rules) -> Judgement {
    let mut judgement = Judgement::new(Verdict::Correct, digit);
    let answer = match Answer::parse(text, rules) {
        Ok(answer) => answer,
        Err(error) => {
            return judgement.fault(Verdict::Unreadable, error.to_string(), Some(error.span));
        }
    };
    judgement.count = Some(answer.first().expr.digit_count());
    let taken;
    (judgement, taken) = match breach(answer.first(), digit, rules) {
        Some((verdict, note, place)) => (judgement.fault(verdict, note, place), 0),
        None => weigh(judgement, &answer, target, rules),
    };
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
) -> Option<(Verdict, String, Option<Span>)> {
    let (expr, place) = (&reading.expr, |node: usize| reading.spans.get(node).cloned());
    if let Some((node, feature)) = expr.forbidden_use(rules) {
        return Some((
            Verdict::NotAllowed,
            format!("these rules forbid this; --allow {feature} permits it"),
            place(node),
        ));
    }
    let wanted = digit.map(|digit| char::from(b'0' + digit.get()));
    for (node, literal) in expr.literals() {
        if let Some(foreign) = literal.digits().chars().find(|&written| Some(written) != wanted) {
            let only = wanted.map_or("a digit from 1 to 9".into(), |digit| format!("only {digit}"));
            let advice = if literal.parts()[0] == "0" && literal.digits().len() > 1 {
                "; start at the point"
            } else {
                ""
            };
            return Some((
                Verdict::WrongDigits,
                format!("this uses the digit {foreign}, not {only}{advice}"),
                place(node),
            ));
        }
    }
    let required = rules.count().filter(|&required| usize::from(required) != expr.digit_count())?;
    Some((
        Verdict::WrongDigits,
        format!("it uses {}, not exactly {required}", counted(expr.digit_count(), "digit")),
        None,
    ))
}

/// Judges by the most favourable reading, and says which that is.
fn weigh(
    mut judgement: Judgement,
    answer: &Answer,
    target: &Target,
    rules: &Rules,
) -> (Judgement, usize) {
    let (mut taken, mut finding) = (0, Finding::of(&answer.first().expr, target));
    for (index, reading) in answer.readings().iter().enumerate().skip(1) {
        if !matches!(finding, Finding::Equal) {
            let other = Finding::of(&reading.expr, target);
            if other.rank() > finding.rank() {
                (taken, finding) = (index, other);
            }
        }
    }
    let reading = &answer.readings()[taken];
    judgement = match finding {
        Finding::Equal => Judgement { value: Some(target.to_string()), ..judgement },
        Finding::Undecided(limit) => judgement.fault(Verdict::Undecided, limit.to_string(), None),
        Finding::Undefined(cause, node) => {
            judgement.fault(Verdict::Undefined, cause.to_string(), reading.spans.get(node).cloned())
        }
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
            let (side, by) = (
                if side.is_gt() { "high" } else { "low" },
                gap.map_or(String::new(), |gap| format!(" by {gap}")),
            );
            judgement.value = Some(description.brief().to_owned());
            judgement.fault(
                Verdict::WrongValue,
                format!("its value is {shown}, too {side}{by}"),
                None,
            )
        }
    };
    if answer.readings().len() > 1 {
        let written = reading.expr.print(Notation::Unicode, rules);
        judgement.notes.push(format!("read as {}", shortened(&written, QUOTED_LENGTH)));
    }
    (judgement, taken)
}
