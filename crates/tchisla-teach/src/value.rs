//! Values as a person would want to read them.

use std::fmt;

use tchisla_exact::Description;
use tchisla_expr::Expr;

/// The most figures in a plain whole number, in a plain fraction or power, and beside a root sign.
const WHOLE_FIGURES: usize = 24;
const FRACTION_FIGURES: usize = 10;
const ROOT_FIGURES: usize = 6;
const MAX_ROOT_SIGNS: usize = 2;
/// The significant figures of a rounded value.
const ROUNDED_FIGURES: usize = 6;

/// The value of part of an answer. It is exact only where that can be taken in at a glance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShownValue {
    /// `24`, `4/9`, `2√2`.
    Exact(String),
    /// A rounded value: `1.41421`, `6.20448e23`.
    About(String),
    /// Only a bound is known: `> 1e300000000000`.
    Bound(String),
    /// Too large to say anything of.
    Huge,
}

impl ShownValue {
    /// The value of a part of `answer`. If that is written with decimals, so is the value.
    pub(crate) fn of(description: &Description, answer: &Expr) -> Self {
        if let Some(decimal) = description.exact.as_deref().and_then(as_decimal)
            && answer.literals().any(|(_, literal)| !literal.parts()[1].is_empty())
        {
            return Self::Exact(decimal);
        }
        match (&description.exact, &description.estimate) {
            (Some(exact), _) if is_plain(exact) => Self::Exact(exact.clone()),
            (_, Some(estimate)) => match estimate.strip_prefix("≈ ") {
                Some(figures) => Self::About(rounded(figures)),
                None => Self::Bound(estimate.clone()),
            },
            _ => Self::Huge,
        }
    }

    /// As it follows an expression: `= 24`, `≈ 1.41421`.
    pub fn with_relation(&self) -> String {
        match self {
            Self::Exact(value) => format!("= {value}"),
            Self::About(value) => format!("≈ {value}"),
            Self::Bound(bound) => bound.clone(),
            Self::Huge => "is too large to write".into(),
        }
    }
}

/// As it stands in a sentence: `24`, `about 1.41421`.
impl fmt::Display for ShownValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(value) => f.write_str(value),
            Self::About(value) => write!(f, "about {value}"),
            Self::Bound(bound) => write!(f, "a number {bound}"),
            Self::Huge => f.write_str("a number too large to write"),
        }
    }
}

pub(crate) fn is_plain(exact: &str) -> bool {
    let figures = exact.bytes().filter(u8::is_ascii_digit).count();
    let is_whole = figures == exact.trim_start_matches('-').len();
    // A fraction in an exponent is a root by another name.
    let has_fractional_power = exact.contains("^(");
    match exact.matches('√').count() {
        0 if is_whole => figures <= WHOLE_FIGURES,
        0 if !has_fractional_power => figures <= FRACTION_FIGURES,
        roots => roots <= MAX_ROOT_SIGNS && figures <= ROOT_FIGURES,
    }
}

/// `12/5` as `2.4`, where the decimal is exact and short.
fn as_decimal(exact: &str) -> Option<String> {
    let (numerator, denominator) = exact.split_once('/')?;
    let (numerator, denominator): (i32, u32) = (numerator.parse().ok()?, denominator.parse().ok()?);
    // A float prints as the shortest decimal that rounds to it, and this one has too few figures
    // to share its float with another.
    (10_000u32.checked_rem(denominator)? == 0)
        .then(|| (f64::from(numerator) / f64::from(denominator)).to_string())
}

/// Fewer figures, unless a value that is not whole would then look it.
fn rounded(figures: &str) -> String {
    let (mantissa, exponent) = figures.split_at(figures.find('e').unwrap_or(figures.len()));
    let short = mantissa.parse::<f64>().ok().and_then(|value| {
        let short: f64 = format!("{value:.*e}", ROUNDED_FIGURES - 1).parse().ok()?;
        (short.fract() != 0.0 || !exponent.is_empty()).then_some(short)
    });
    short.map_or(figures.into(), |short| format!("{short}{exponent}"))
}
