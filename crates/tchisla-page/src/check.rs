//! The verdict on an answer as it is typed.

use serde::{Deserialize, Serialize};
use tchisla_expr::{Digit, Expr, Rules, Target};
use tchisla_grade::{Checker, Judgement, Note, Records, Row, Verdict};
use tchisla_parse::{Answer, ErrorKind, Question};
use tchisla_report::Wording;
use tchisla_sheet::Options;
use tsify::Tsify;

use crate::fields::{filled, limits};
use crate::words::sentence;
use crate::{Formula, PuzzleRequest, Refusal};

/// An answer to check.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct CheckRequest {
    /// Without a target, the answer is held to the puzzle that it names, or else to its own value.
    #[serde(flatten)]
    pub puzzle: PuzzleRequest,
    /// As typed.
    pub answer: String,
}

/// How a verdict should feel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    /// Right, and as short as the record.
    Best,
    /// Right.
    Right,
    /// Wrong.
    Wrong,
    /// Unfinished or undecided.
    Open,
}

/// The part of the typed text to mark. It is given as text, since JavaScript does not count bytes.
#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Fault {
    /// All that comes before it.
    pub before: String,
    /// The part, which is empty where something is missing.
    pub marked: String,
}

/// All that the page says of an answer.
#[derive(Debug, Serialize, Tsify)]
pub struct Checked {
    /// The command's word for it. There is none if there is no target to miss.
    pub verdict: Option<&'static str>,
    /// The verdict in the page's words.
    pub headline: String,
    /// Its colour.
    pub tone: Tone,
    /// The reading that was judged, or as much of an unfinished answer as can be drawn.
    pub formula: Option<Formula>,
    /// `= 88` or `≈ 1.41421356237`.
    pub value: Option<String>,
    /// The digits written.
    pub count: Option<usize>,
    /// The digit that it was held to.
    pub digit: Option<u8>,
    /// Sentences.
    pub notes: Vec<String>,
    /// Where it goes wrong.
    pub fault: Option<Fault>,
    /// Whether [`check_with_search`] may have more to say.
    pub needs_search: bool,
}

pub(crate) fn checker(rules: Rules) -> Checker {
    Checker::with_records(rules, Records::counts_only()).limits(limits())
}

/// The verdict as far as it needs no search, which is quick enough for every key press.
pub fn check(request: &CheckRequest) -> Result<Checked, Refusal> {
    judge(request, checker(request.puzzle.rules.read()?).search(false))
}

/// The verdict that the command gives.
pub fn check_with_search(request: &CheckRequest) -> Result<Checked, Refusal> {
    judge(request, checker(request.puzzle.rules.read()?))
}

fn judge(request: &CheckRequest, mut checker: Checker) -> Result<Checked, Refusal> {
    let CheckRequest { puzzle, answer: text } = request;
    let (rules, digit) = (checker.rules(), puzzle.chosen_digit()?);
    let given = filled(&puzzle.target).map(|_| puzzle.question()).transpose()?;
    let question = given.clone().or_else(|| implied_question(text, digit, &rules));
    let rows = checker.check_each(question.as_ref().unwrap_or(&any_question(digit)), text);
    let better = |best: Row, next: Row| {
        if next.judgement.score() > best.judgement.score() { next } else { best }
    };
    let Row { answer, mut judgement, .. } =
        rows.into_iter().reduce(better).ok_or(Refusal::NoTarget)?;

    let is_aimless = question.is_none()
        && !matches!(
            judgement.verdict,
            Verdict::Unreadable | Verdict::NotAllowed | Verdict::WrongDigits | Verdict::Undefined
        );
    if question.is_none() {
        // Only the fault is worth a note: the rest is about the stand-in target.
        judgement.notes.truncate(usize::from(!is_aimless));
    }
    let worded = |note| sentence(Wording::PLAIN.note(note, &rules));
    let mut notes: Vec<_> = judgement.notes.iter().map(worded).collect();
    if let (None, Some(Question { target, .. }), Some(digit)) = (given, &question, judgement.digit)
    {
        notes.insert(0, format!("Taken as {target} from {digit}s."));
    }
    let (headline, tone) = match &question {
        _ if is_aimless => ("Type a target to get a verdict".into(), Tone::Open),
        question => headline(&judgement, &answer, question.as_ref()),
    };
    let drawn = judgement.reading.clone().or_else(|| draft(&answer, &rules));
    let value = judgement.value.clone().or_else(|| value_of(judgement.reading.as_ref()?));
    Ok(Checked {
        verdict: (!is_aimless).then_some(judgement.verdict.word()),
        headline,
        tone,
        formula: drawn.map(|expr| Formula::of(&expr, &rules)),
        value: value.map(|it| if it.starts_with(['≈', '<', '>']) { it } else { format!("= {it}") }),
        count: judgement.count,
        digit: judgement.digit.map(Digit::get),
        notes,
        fault: fault(text, &answer, &judgement),
        needs_search: judgement.needs_search() && judgement.verdict.is_right(),
    })
}

fn any_question(digit: Option<Digit>) -> Question {
    Question { target: Target::default(), digit }
}

/// The puzzle that a text names, as `8#4 = 4+4` does, or else the one that its value solves.
fn implied_question(text: &str, digit: Option<Digit>, rules: &Rules) -> Option<Question> {
    let options = Options { rules: *rules, digit, ..Options::default() };
    let named = || {
        let line = text.contains(['=', '#']).then_some(text.as_bytes())?;
        let (entries, _) = tchisla_sheet::read_bytes(line, "answer.txt", &options).ok()?;
        entries.into_iter().find(|entry| entry.flaw.is_none())?.question
    };
    let solved = || {
        let entry = tchisla_sheet::read_answer(text, &any_question(digit), &options).pop()?;
        value_of(&Answer::parse(&entry.answer, rules).ok()?.first().expr)?.parse().ok()
    };
    let question = named().or_else(solved)?;
    Some(Question { digit: question.digit.or(digit), ..question })
}

fn value_of(expr: &Expr) -> Option<String> {
    Some(tchisla_exact::evaluate(expr).ok()?.describe().brief().into())
}

fn headline(judgement: &Judgement, answer: &str, question: Option<&Question>) -> (String, Tone) {
    let has = |test: fn(&Note) -> bool| judgement.notes.iter().any(test);
    let is_unfinished = has(|note| matches!(note, Note::Unparsed(ErrorKind::Unclosed)))
        || has(|note| matches!(note, Note::Unparsed(ErrorKind::MissingOperand)))
            && judgement.place.as_ref().is_some_and(|place| place.end >= answer.len());
    let (words, tone) = match judgement.verdict {
        Verdict::Best if has(|note| matches!(note, Note::BeatsBest(_))) => {
            ("Right, and a new record", Tone::Best)
        }
        Verdict::Best => ("Right, and the shortest", Tone::Best),
        Verdict::Correct => ("Right", Tone::Right),
        Verdict::Undecided => ("Too hard to decide", Tone::Open),
        Verdict::WrongValue => {
            let target = question.map(|question| question.target.to_string()).unwrap_or_default();
            return (format!("Not {}", tchisla_text::shortened(&target, 16)), Tone::Wrong);
        }
        Verdict::Undefined => ("It has no value", Tone::Wrong),
        Verdict::WrongDigits => ("Wrong digits", Tone::Wrong),
        Verdict::NotAllowed => ("Against the rules", Tone::Wrong),
        _ if is_unfinished => ("Unfinished", Tone::Open),
        _ => ("Can't be read", Tone::Wrong),
    };
    (words.into(), tone)
}

/// An unfinished answer without its last operator, and with its brackets closed.
fn draft(answer: &str, rules: &Rules) -> Option<Expr> {
    let start = answer.trim_end_matches(|last| "+-−*×/÷^√(., ".contains(last));
    let open = start.matches('(').count().checked_sub(start.matches(')').count())?;
    let closed = Answer::parse(&format!("{start}{}", ")".repeat(open)), rules).ok()?;
    Some(closed.first().expr.clone())
}

/// The judgement's place counts from the start of `answer`, which is `text` without its wrappers.
fn fault(text: &str, answer: &str, judgement: &Judgement) -> Option<Fault> {
    let (place, start) = (judgement.place.clone()?, text.find(answer)?);
    let before = text.get(..start + place.start)?.into();
    Some(Fault { before, marked: answer.get(place)?.into() })
}
