//! An answer in a byte or a few for each node, so that a batch can hold millions.

use tchisla_expr::{BinaryOp, Digit, Expr, Literal, Node, UnaryOp};

const UNARY: [UnaryOp; 7] = {
    use UnaryOp::{DoubleFactorial, Factorial, Gamma, Neg, Percent, Sqrt, Square};
    [Neg, Sqrt, Factorial, Gamma, Percent, Square, DoubleFactorial]
};
const BINARY: [BinaryOp; 6] = {
    use BinaryOp::{Add, Div, Mul, Pow, Root, Sub};
    [Add, Sub, Mul, Div, Pow, Root]
};
/// The first code of each kind of node. A number's code has its length, and is followed by the
/// places after its point and the repeating ones among them only if it has a point.
const FIRST_BINARY: u8 = UNARY.len() as u8;
const FIRST_WHOLE: u8 = 32;
const FIRST_DECIMAL: u8 = 144;

#[derive(Clone, Debug)]
pub(crate) struct Packed(Box<[u8]>);

impl Packed {
    /// Every number in the answer must be a run of one digit. A very long one does not fit.
    pub(crate) fn new(answer: &Expr) -> Option<Self> {
        let mut codes = Vec::with_capacity(answer.nodes().len());
        for node in answer.nodes() {
            match node {
                Node::Unary(op) => codes.push(UNARY.iter().position(|it| it == op)? as u8),
                Node::Binary(op) => {
                    codes.push(FIRST_BINARY + BINARY.iter().position(|it| it == op)? as u8)
                }
                Node::Number(literal) => {
                    let length =
                        u8::try_from(literal.digits().len()).ok().filter(|&it| it < 100)?;
                    match literal.parts().map(|part| part.len() as u8) {
                        [_, 0, 0] => codes.push(FIRST_WHOLE + length),
                        [_, fixed, repeating] => {
                            codes.extend([FIRST_DECIMAL + length, fixed + repeating, repeating])
                        }
                    }
                }
            }
        }
        Some(Self(codes.into()))
    }

    pub(crate) fn unpack(&self, digit: Digit) -> Option<Expr> {
        let (mut codes, mut nodes) = (self.0.iter().copied(), Vec::with_capacity(self.0.len()));
        while let Some(code) = codes.next() {
            nodes.push(match code {
                ..FIRST_BINARY => Node::Unary(UNARY[usize::from(code)]),
                FIRST_BINARY..FIRST_WHOLE => {
                    Node::Binary(*BINARY.get(usize::from(code - FIRST_BINARY))?)
                }
                FIRST_WHOLE..FIRST_DECIMAL => {
                    Node::Number(Literal::run(digit, (code - FIRST_WHOLE).into()))
                }
                FIRST_DECIMAL.. => {
                    let digits = Literal::run(digit, (code - FIRST_DECIMAL).into()).digits().into();
                    Node::Number(Literal::new(digits, codes.next()?.into(), codes.next()?.into())?)
                }
            });
        }
        Expr::from_postfix(nodes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_node_comes_back() {
        let number = |digits: &str, decimals, repeating| {
            Expr::number(Literal::new(digits.into(), decimals, repeating).unwrap())
        };
        let numbers = [number("44", 0, 0), number("4", 1, 0), number("444", 2, 1)];
        let operands =
            UNARY.into_iter().zip(numbers.into_iter().cycle()).map(|(op, it)| Expr::unary(op, it));
        let answer = BINARY
            .into_iter()
            .zip(operands.clone().skip(1))
            .fold(operands.clone().next().unwrap(), |left, (op, right)| {
                Expr::binary(op, left, right)
            });
        assert_eq!(Packed::new(&answer).unwrap().unpack(Digit::new(4).unwrap()), Some(answer));
    }
}
