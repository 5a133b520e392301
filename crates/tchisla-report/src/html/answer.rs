//! One answer as the page shows it.

use tchisla_expr::{BinaryOp, Expr, Shape, UnaryOp};
use tchisla_grade::{Row, Verdict};
use tchisla_text::{printable, shortened};

use super::Context;
use crate::shown;

/// Maths does not wrap, but is shrunk to fit. Past this many ems it would be too small to read.
const MAX_WIDTH: f64 = 24.0;

pub(super) struct Answer<'a> {
    pub(super) id: usize,
    pub(super) row: &'a Row,
    context: Context<'a>,
}

/// A stretch of a note, and whether it is quoted from the answer.
type Piece = (bool, String);

impl<'a> Answer<'a> {
    pub(super) fn new(context: Context<'a>, id: usize, row: &'a Row) -> Self {
        Self { id, row, context }
    }

    pub(super) fn verdict(&self) -> Verdict {
        self.row.judgement.verdict
    }

    pub(super) fn label(&self) -> String {
        shortened(&self.context.label(self.row), 40).into_owned()
    }

    pub(super) fn candidate(&self) -> String {
        printable(shown::candidate(self.row)).into_owned()
    }

    /// Where it stands, or how long it took.
    pub(super) fn source(&self) -> String {
        self.row
            .time
            .map_or_else(|| printable(&shown::place(self.row)).into_owned(), shown::seconds)
    }

    /// The reading as maths, and about how many ems wide that is. A fault with a place is shown
    /// in the text as written instead, where it can be marked.
    pub(super) fn typeset(&self) -> Option<(String, f64)> {
        let judgement = &self.row.judgement;
        let reading = judgement.reading.as_ref().filter(|_| judgement.place.is_none())?;
        let width = Some(width(reading)).filter(|&width| width <= MAX_WIDTH)?;
        Some((tchisla_typeset::mathml(reading, self.context.rules)?, width))
    }

    /// The answer before its fault, the fault, and after it.
    pub(super) fn written(&self) -> [String; 3] {
        let answer = shown::answer(self.row);
        let parts = self.row.judgement.place.as_ref().and_then(|place| {
            let fault =
                answer.get(place.clone()).map(|fault| if fault.is_empty() { " " } else { fault });
            Some([answer.get(..place.start)?, fault?, answer.get(place.end..)?])
        });
        parts.unwrap_or([&answer, "", ""]).map(|part| printable(part).into_owned())
    }

    /// Messages quote between backticks, which the page sets as code instead.
    pub(super) fn notes(&self) -> Vec<Vec<Piece>> {
        let Context { report, rules, .. } = self.context;
        let notes = self.row.judgement.notes.iter();
        notes.map(|note| pieces(&report.wording.note(note, rules))).collect()
    }
}

/// Generously, in ems, and as if every sum and sign inside a product needed brackets.
fn width(expr: &Expr) -> f64 {
    const BRACKETS: f64 = 1.3;
    let grouped = |(width, is_loose): (f64, bool)| if is_loose { width + BRACKETS } else { width };
    let (width, _) = expr.fold(|shape: Shape<'_, (f64, bool)>| match shape {
        Shape::Number(literal) => (0.64 * literal.digits().len() as f64 + 0.2, false),
        Shape::Unary(UnaryOp::Sqrt, (inside, _)) => (inside + 0.9, false),
        Shape::Unary(UnaryOp::Factorial, operand) => (grouped(operand) + 0.5, false),
        Shape::Unary(_, operand) => (grouped(operand) + 1.2, true),
        Shape::Binary(BinaryOp::Add | BinaryOp::Sub, (left, _), right) => {
            (left + 1.3 + grouped(right), true)
        }
        Shape::Binary(BinaryOp::Mul, left, right) => (grouped(left) + 1.3 + grouped(right), false),
        Shape::Binary(BinaryOp::Div, (above, _), (below, _)) => (above.max(below) + 0.4, false),
        Shape::Binary(BinaryOp::Pow | BinaryOp::Root, (left, _), (right, _)) => {
            (left + BRACKETS + right, false)
        }
    });
    width.ceil()
}

pub(super) fn pieces(message: &str) -> Vec<Piece> {
    let message = printable(message);
    if message.matches('`').count() % 2 == 1 {
        return vec![(false, message.into_owned())];
    }
    message.split('`').enumerate().map(|(index, piece)| (index % 2 == 1, piece.into())).collect()
}
