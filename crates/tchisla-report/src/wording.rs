//! Notes and patterns in English.

use tchisla_expr::{Feature, Notation, Rules};
use tchisla_grade::{Ending, Group, Note, Pattern, Verdict};
use tchisla_text::{counted, shortened};

/// The longest reading that a note quotes, in characters.
const QUOTED_LENGTH: usize = 200;

/// Words notes for one kind of reader.
#[derive(Clone, Copy, Debug)]
pub struct Wording {
    /// What the reader can do to allow a feature, such as `--allow gamma`; or `None` if the rules
    /// are not theirs to change.
    pub allow: Option<fn(Feature) -> String>,
}

impl Wording {
    /// For readers who can't change the rules.
    pub const PLAIN: Self = Self { allow: None };

    /// A note as a clause, with no capital and no full stop. It may quote users' text as it is.
    pub fn note(&self, note: &Note, rules: &Rules) -> String {
        let digits = |count: &usize| counted(*count, "digit");
        match note {
            Note::Flaw(cause) => cause.to_string(),
            Note::Assumed(assumption) => assumption.to_string(),
            Note::Unparsed(error) => error.to_string(),
            Note::Undefined(cause) => cause.to_string(),
            Note::Undecided(limit) => limit.to_string(),
            Note::IdleZero => "a zero that changes nothing is not counted".into(),
            Note::ReadAs(expr) => {
                format!(
                    "read as {}",
                    shortened(&expr.print(Notation::Unicode, rules), QUOTED_LENGTH)
                )
            }
            Note::Forbidden(feature) => match self.allow {
                Some(allow) => format!("these rules forbid this; {} permits it", allow(*feature)),
                None => format!("these rules forbid {}", feature.plain_name()),
            },
            Note::ForeignDigit { found, wanted: Some(wanted) } => {
                format!("this uses the digit {found}, not only {wanted}")
            }
            Note::ForeignDigit { found, wanted: None } => {
                format!("this uses the digit {found}, not a digit from 1 to 9")
            }
            Note::WrongCount { used, required } => {
                format!("it uses {}, not exactly {required}", digits(used))
            }
            Note::Off { value, side, gap } => {
                let side = if side.is_gt() { "high" } else { "low" };
                let by = gap.as_ref().map_or(String::new(), |gap| format!(" by {gap}"));
                format!("its value is {value}, too {side}{by}")
            }
            Note::NearMiss => "a near miss: in floating point it passes for the target".into(),
            Note::RightAsDoubleFactorial => {
                let needs = self.needs(Feature::DoubleFactorial);
                format!("it would be right with !! as a double factorial{needs}")
            }
            Note::RightAsTwoFactorials => {
                "it would be right with !! as two factorials, which these rules write (x!)!".into()
            }
            Note::RightWithFreeSquare => {
                format!("it would be right if ² cost no digit{}", self.needs(Feature::Square))
            }
            Note::LostOverbar { mended, is_allowed } => {
                let needs =
                    if *is_allowed { String::new() } else { self.needs(Feature::Repeating) };
                let mended = mended.print(Notation::Unicode, rules);
                format!("an overbar may have been lost: {mended} would be right{needs}")
            }
            Note::BestTakes(best) => format!("the best answer takes {}", digits(best)),
            Note::ShorterExists(best) => format!("an answer with {} exists", digits(best)),
            Note::MayBeBest(..=1) => "a brief search can't tell whether it is the best".into(),
            Note::MayBeBest(bound) => format!(
                "a brief search can't tell whether it is the best; none has fewer than {}",
                digits(bound)
            ),
            Note::BeatsBest(best) => format!("that is fewer digits than the best known, {best}"),
            Note::NotAsked => "the key does not ask this puzzle, so it scores nothing".into(),
            Note::NoAnswer(ending) => format!("the program {}", ended(ending)),
            Note::AnsweredThen(ending) => {
                format!("the answer counts, though the program {}", ended(ending))
            }
        }
    }

    fn needs(&self, feature: Feature) -> String {
        self.allow.map_or(", which these rules don't allow".into(), |allow| {
            format!(", which needs {}", allow(feature))
        })
    }
}

fn ended(ending: &Ending) -> String {
    match ending {
        Ending::Finished => "printed no answer".into(),
        Ending::TimedOut(limit) => format!("was stopped at the limit of {} s", limit.as_secs_f64()),
        Ending::Interrupted => "was interrupted".into(),
        Ending::Failed { how, errors } if errors.trim().is_empty() => how.clone(),
        Ending::Failed { how, errors } => {
            let lines: Vec<&str> =
                errors.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
            format!("{how}: {}", lines.join(" ⏎ "))
        }
    }
}

/// A pattern as a clause whose subject is the candidate.
pub(crate) fn pattern(pattern: &Pattern) -> String {
    match *pattern {
        Pattern::Misses { group, missed, of } => {
            let kind = match group {
                Group::Needs(feature) => format!("that need {}", needed(feature)),
                Group::CountFrom(count) => format!("that take {count} digits or more"),
                Group::Fraction => "whose target is a fraction".into(),
                Group::Negative => "whose target is negative".into(),
                Group::Digit(digit) => format!("with the digit {digit}"),
            };
            let found = if missed == of { "none".into() } else { format!("only {}", of - missed) };
            format!("finds {found} of the {of} {kind}")
        }
        Pattern::NearMisses(1) => "1 near miss, so it compares floats".into(),
        Pattern::NearMisses(count) => format!("{count} near misses, so it compares floats"),
        Pattern::Longer(count) => {
            format!("{} longer than the best", counted(count, "right answer"))
        }
        Pattern::Verdicts(verdict, count) => {
            let what = match verdict {
                Verdict::Timeout => "runs out of time on",
                Verdict::Crashed => "crashes on",
                Verdict::NotAllowed => "uses what the rules forbid in",
                _ => "uses the wrong digits in",
            };
            format!("{what} {}", counted(count, "puzzle"))
        }
    }
}

fn needed(feature: Feature) -> &'static str {
    match feature {
        Feature::Sqrt => "a root",
        Feature::Pow => "a power",
        Feature::Factorial => "a factorial",
        other => other.plain_name(),
    }
}
