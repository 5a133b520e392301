//! Goals, and the steps that lead from one to the next.

use tchisla_expr::Expr;

use super::pruning::{Above, Chain, Position};
use crate::domain::{Known, Value, is_far};
use crate::levels::{Cost, Op, Place, Recipe, Store, value_cost};

/// A value to be made from exactly `size` digits.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) known: Known,
    pub(super) size: u8,
    pub(super) above: Above,
    pub(super) chain: Chain,
}

impl Goal {
    pub(super) fn new(known: Known, size: u8) -> Self {
        Self { known, size, above: Above::Other, chain: Chain::default() }
    }

    #[inline]
    pub(super) fn position(&self) -> Position {
        let value = self.known.value;
        let size = value.coefficient.to_float();
        let is_far = value.is_giant() || is_far(size, size);
        // A giant's parts may regroup to something outside the domain.
        let above =
            if self.chain.is_empty() && !value.is_giant() { self.above } else { Above::Other };
        Position {
            class: value.class,
            size: self.size,
            above,
            is_far,
            is_radicand: self.chain.ends_in_root(),
        }
    }
}

/// An operation on stored values and on one goal, the operand numbered `hole`. Its cost leaves
/// out that of the goal.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) recipe: Recipe,
    pub(crate) hole: usize,
    pub(crate) makes_one: bool,
}

impl Step {
    /// The step that makes `goal` of the stored operands, among which the hole's place is ignored.
    #[inline]
    pub(super) fn new<const N: usize>(
        store: &Store,
        goal: &Goal,
        op: Op,
        operands: [Place; N],
        hole: usize,
    ) -> Self {
        let stored = (0..N.min(op.operand_count())).filter(|&index| index != hole);
        let stored = stored.map(|index| store.cost(operands[index]));
        let cost = op.cost(&store.domain) + value_cost(goal.known.value) + stored.sum::<Cost>();
        Self {
            recipe: Recipe::new(op, operands, cost),
            hole,
            makes_one: goal.known.value == Value::ONE,
        }
    }
}

/// A way to make the target, not yet proved.
#[derive(Clone)]
pub(crate) struct Hit {
    /// From the target inward.
    pub(crate) steps: Vec<Step>,
    /// What fills the last hole.
    pub(crate) end: Recipe,
    pub(crate) cost: Cost,
}

impl Hit {
    pub(crate) fn tree(&self, store: &Store) -> Expr {
        let end = self.end.tree(&store.domain, |index| store.tree(self.end.operands[index]));
        self.steps.iter().rev().fold(end, |inner, step| {
            let mut inner = Some(inner);
            step.recipe.tree(&store.domain, |index| {
                inner
                    .take_if(|_| index == step.hole)
                    .unwrap_or_else(|| store.tree(step.recipe.operands[index]))
            })
        })
    }
}
