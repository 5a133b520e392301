//! The tree of an answer.

use crate::{Feature, Literal, Rules};

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UnaryOp {
    /// `-a`.
    Neg,
    /// `√a`.
    Sqrt,
    /// `a!`.
    Factorial,
    /// `Γ(a)`, which is (a−1)!.
    Gamma,
    /// `a%`.
    Percent,
    /// `a²`.
    Square,
    /// `a!!`.
    DoubleFactorial,
}

impl UnaryOp {
    /// What the rules must allow for it.
    pub fn feature(self) -> Feature {
        match self {
            Self::Neg => Feature::Neg,
            Self::Sqrt => Feature::Sqrt,
            Self::Factorial => Feature::Factorial,
            Self::Gamma => Feature::Gamma,
            Self::Percent => Feature::Percent,
            Self::Square => Feature::Square,
            Self::DoubleFactorial => Feature::DoubleFactorial,
        }
    }
}

/// An operation on two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BinaryOp {
    /// `a+b`.
    Add,
    /// `a-b`.
    Sub,
    /// `a*b`.
    Mul,
    /// `a/b`.
    Div,
    /// `a^b`.
    Pow,
    /// `root(a,b)`: the root of degree `a` of `b`.
    Root,
}

impl BinaryOp {
    /// What the rules must allow for it.
    pub fn feature(self) -> Feature {
        match self {
            Self::Add => Feature::Add,
            Self::Sub => Feature::Sub,
            Self::Mul => Feature::Mul,
            Self::Div => Feature::Div,
            Self::Pow => Feature::Pow,
            Self::Root => Feature::Root,
        }
    }
}

/// One node of an [`Expr`], without its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A written number.
    Number(Literal),
    /// An operation on the value before it.
    Unary(UnaryOp),
    /// An operation on the two values before it.
    Binary(BinaryOp),
}

impl Node {
    fn operand_count(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::Unary(_) => 1,
            Self::Binary(_) => 2,
        }
    }
}

/// One node together with whatever stands for its operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape<'a, T> {
    /// A written number.
    Number(&'a Literal),
    /// An operation and its operand.
    Unary(UnaryOp, T),
    /// An operation and its left and right operands.
    Binary(BinaryOp, T, T),
}

/// An answer. Its nodes lie in postfix order, so no depth of nesting can overflow the stack, and
/// a node's index names a part of the answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    nodes: Vec<Node>,
}

impl Expr {
    /// A lone number.
    pub fn number(literal: Literal) -> Self {
        Self { nodes: vec![Node::Number(literal)] }
    }

    /// An operation on one operand.
    pub fn unary(op: UnaryOp, mut operand: Expr) -> Self {
        operand.nodes.push(Node::Unary(op));
        operand
    }

    /// An operation on two operands.
    pub fn binary(op: BinaryOp, mut left: Expr, right: Expr) -> Self {
        left.nodes.extend(right.nodes);
        left.nodes.push(Node::Binary(op));
        left
    }

    /// The tree of nodes in postfix order, if they make exactly one.
    pub fn from_postfix(nodes: Vec<Node>) -> Option<Self> {
        let values = nodes
            .iter()
            .try_fold(0usize, |values, node| Some(values.checked_sub(node.operand_count())? + 1));
        (values == Some(1)).then_some(Self { nodes })
    }

    /// The nodes in postfix order.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The last operation and its operands.
    pub fn shape(&self) -> Shape<'_, Expr> {
        let (last, operands) = self.nodes.split_last().expect("a tree has a node");
        let tree = |nodes: &[Node]| Self { nodes: nodes.to_vec() };
        match last {
            Node::Number(literal) => Shape::Number(literal),
            Node::Unary(op) => Shape::Unary(*op, tree(operands)),
            Node::Binary(op) => {
                let (mut start, mut wanted) = (operands.len(), 1);
                while wanted > 0 {
                    start -= 1;
                    wanted = wanted + operands[start].operand_count() - 1;
                }
                Shape::Binary(*op, tree(&operands[..start]), tree(&operands[start..]))
            }
        }
    }

    /// Works through the tree from the inside out, one call a node, in postfix order.
    pub fn fold<T>(&self, mut visit: impl FnMut(Shape<'_, T>) -> T) -> T {
        let pop = |stack: &mut Vec<T>| stack.pop().expect("every operation has its operands");
        let mut stack = Vec::with_capacity(8);
        for node in &self.nodes {
            let shape = match node {
                Node::Number(literal) => Shape::Number(literal),
                Node::Unary(op) => Shape::Unary(*op, pop(&mut stack)),
                Node::Binary(op) => {
                    let right = pop(&mut stack);
                    Shape::Binary(*op, pop(&mut stack), right)
                }
            };
            stack.push(visit(shape));
        }
        pop(&mut stack)
    }

    /// The written numbers from left to right, each with the index of its node.
    pub fn literals(&self) -> impl Iterator<Item = (usize, &Literal)> {
        self.nodes.iter().enumerate().filter_map(|(index, node)| match node {
            Node::Number(literal) => Some((index, literal)),
            _ => None,
        })
    }

    /// How many digits are written.
    pub fn digit_count(&self) -> usize {
        self.literals().map(|(_, literal)| literal.digits().len()).sum()
    }

    /// How many operators are written.
    pub fn operator_count(&self) -> usize {
        self.nodes.len() - self.literals().count()
    }

    /// The first use of something that the rules forbid, with the index of its node.
    pub fn forbidden_use(&self, rules: &Rules) -> Option<(usize, Feature)> {
        let forbidden = |feature: &Feature| !rules.allows(*feature);
        self.nodes.iter().enumerate().find_map(|(index, node)| {
            let feature = match node {
                Node::Number(literal) => literal.features().find(forbidden),
                Node::Unary(op) => Some(op.feature()).filter(forbidden),
                Node::Binary(op) => Some(op.feature()).filter(forbidden),
            };
            Some((index, feature?))
        })
    }
}

impl From<Shape<'_, Expr>> for Expr {
    fn from(shape: Shape<'_, Expr>) -> Self {
        match shape {
            Shape::Number(literal) => Self::number(literal.clone()),
            Shape::Unary(op, operand) => Self::unary(op, operand),
            Shape::Binary(op, left, right) => Self::binary(op, left, right),
        }
    }
}
