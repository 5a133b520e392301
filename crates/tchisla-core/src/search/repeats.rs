//! Which splits of a goal need not be tried, because the goal above tries an equal one.

use tchisla_expr::BinaryOp::{Add, Div, Mul, Sub};

use super::way::Way;
use super::{Goal, Under, Walk};
use crate::domain::{GIANT, Value};

impl Walk<'_> {
    /// (x ± b) ± a is x ± (a ± b), which the goal above tries if a ± b is in its filters: either
    /// x or a ± b has at most half the digits, and so is a stored operand. Sums of giants
    /// may not be.
    pub(super) fn repeats_sum(&self, goal: Goal, size: u8) -> bool {
        let can_regroup = || [Add, Sub].iter().all(|&op| self.store.domain.price(op).is_some());
        matches!(goal.under, Under::Sum { size: above } if self.is_filtered(above + size))
            && goal.known.value.class != GIANT
            && can_regroup()
    }

    /// Likewise (x·b)·a is x·(a·b); and (x·b)^-1 is x^-1/b. Neither holds if b or x is a giant,
    /// whose multiples and reciprocal the domain lacks.
    pub(super) fn repeats_products(&self, goal: Goal, size: u8) -> bool {
        let regroups = match goal.under {
            Under::Product { size: above } => self.is_filtered(above + size),
            Under::Reciprocal => true,
            _ => false,
        };
        regroups && self.store.domain.price(Mul).and(self.store.domain.price(Div)).is_some()
    }

    /// √(x·a) is √x·√a, which the goal above tries if the domain has both roots.
    pub(super) fn repeats_root(&self, goal: Goal, operand: Value, way: Way) -> bool {
        let Under::Root { class } = goal.under else { return false };
        let domain = &self.store.domain;
        matches!(way.op, Mul | Div)
            && ![goal.known.value.class, operand.class].contains(&GIANT)
            && domain.sqrt(operand).is_some_and(|root| {
                self.classes().contains(&root.class)
                    && way.rest_class(&domain.radicals, class, root.class).is_some()
            })
    }
}
