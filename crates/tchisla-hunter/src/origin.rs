//! How a value was made, and the answer that this spells.

use tchisla_expr::{BinaryOp, Digit, Expr, Feature, Literal, Rules, UnaryOp};

use crate::number::Number;

/// A number with a way to make it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub(crate) number: Number,
    pub(crate) origin: Origin,
    pub(crate) oddness: f32,
    /// The oddness of its oddest part, in the plainest of the ways found.
    pub(crate) route_oddness: f32,
}

/// The values of one digit, of two digits, and so on, each level in order of oddness. The level of
/// no digits comes first, and is empty.
pub(crate) type Levels = [Vec<Value>];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    step: Step,
    /// The unary operators after the step, three bits each, the last in the lowest bits.
    row: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Literal {
        decimals: u8,
        repeating: u8,
    },
    /// `a op b` under some square roots. The operands are indices into their levels.
    Binary {
        op: BinaryOp,
        left_level: u8,
        left: u32,
        right: u32,
        /// Whether the exponent, or the root's degree, has a minus sign.
        negated: bool,
        roots: u8,
    },
}

const UNARY: [UnaryOp; 6] = {
    use UnaryOp::*;
    [Sqrt, Factorial, Gamma, Percent, Square, DoubleFactorial]
};

impl From<Step> for Origin {
    fn from(step: Step) -> Self {
        Self { step, row: 0 }
    }
}

impl Origin {
    /// This with one more operator, if its row has room.
    pub(crate) fn then(self, op: UnaryOp) -> Option<Self> {
        let code = UNARY.iter().position(|&known| known == op)? as u32 + 1;
        Some(Self { row: self.row.checked_mul(8)? + code, ..self })
    }

    pub(crate) fn has_factorial_in_row(self) -> bool {
        self.row()
            .any(|op| matches!(op, UnaryOp::Factorial | UnaryOp::Gamma | UnaryOp::DoubleFactorial))
    }

    fn row(self) -> impl Iterator<Item = UnaryOp> {
        let codes = (0..11).rev().map(move |place| (self.row >> (3 * place)) as usize & 7);
        codes.filter_map(|code| UNARY.get(code.checked_sub(1)?).copied())
    }

    /// The answer, for a value of this level.
    pub(crate) fn answer(
        self,
        level: usize,
        levels: &Levels,
        digit: Digit,
        rules: &Rules,
    ) -> Option<Expr> {
        let operand = |level: usize, index: u32| {
            levels[level][index as usize].origin.answer(level, levels, digit, rules)
        };
        let minus = |expr| Expr::unary(UnaryOp::Neg, expr);
        let step = match self.step {
            Step::Literal { decimals, repeating } => {
                Expr::number(literal(digit, level, decimals, repeating)?)
            }
            Step::Binary { op, left_level, left, right, negated, roots } => {
                let a = operand(left_level.into(), left)?;
                let b = operand(level - usize::from(left_level), right)?;
                let core = match op {
                    BinaryOp::Pow if negated => Expr::binary(op, a, minus(b)),
                    BinaryOp::Root if negated => Expr::binary(op, minus(a), b),
                    BinaryOp::Add if !rules.allows(Feature::Add) => {
                        Expr::binary(BinaryOp::Sub, a, minus(b))
                    }
                    BinaryOp::Sub if !rules.allows(Feature::Sub) => {
                        Expr::binary(BinaryOp::Add, a, minus(b))
                    }
                    _ => Expr::binary(op, a, b),
                };
                (0..roots).fold(core, |expr, _| Expr::unary(UnaryOp::Sqrt, expr))
            }
        };
        Some(self.row().fold(step, |expr, op| Expr::unary(op, expr)))
    }
}

pub(crate) fn literal(digit: Digit, length: usize, decimals: u8, repeating: u8) -> Option<Literal> {
    Literal::new(digit.to_string().repeat(length), decimals.into(), repeating.into())
}
