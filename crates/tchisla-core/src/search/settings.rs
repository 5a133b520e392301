//! What a walk or a sweep works with, and what it is for.

use super::pruning::{Position, Pruning};
use crate::levels::{Combine, Operands, Sketch, Store};
use crate::limits::Watch;

/// Which answers a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    /// The plainest that turns up within this much work after the first.
    Plainest {
        patience: u64,
    },
    /// Likewise, but only by the steps that pay best, and only for so much work. Most answers,
    /// and the plainest, are of this kind; that there is none shows nothing.
    Likely {
        patience: u64,
        budget: u64,
    },
    Every,
}

/// What a search works with.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub(crate) store: &'a Store,
    pub(crate) watch: &'a Watch,
    /// Goals up to this size are looked up, in a level or in the sketch.
    pub(crate) lookup: u8,
    /// Goals up to this size come often, and so share the cost of an index.
    pub(crate) frequent_size: u8,
    pub(crate) wanted: Wanted,
}

impl<'a> Search<'a> {
    pub(super) fn pruning(&self) -> Pruning<'a> {
        Pruning {
            store: self.store,
            lookup: self.lookup,
            stored: self.stored(),
            keeps_repeats: self.wanted == Wanted::Every,
            is_plain: self.is_plain(),
        }
    }

    /// Goals up to this size are looked up in a level, and never split.
    #[inline]
    pub(super) fn stored(&self) -> u8 {
        self.lookup.min(self.store.depth())
    }

    /// The sketch, if goals of this size are looked up in it.
    #[inline]
    pub(super) fn sketch(&self, size: u8) -> Option<&'a Sketch> {
        self.store.sketch.as_ref().filter(|_| size == self.lookup && size > self.store.depth())
    }

    pub(super) fn is_plain(&self) -> bool {
        matches!(self.wanted, Wanted::Likely { .. })
    }

    /// The stored terms and factors of one size that are taken off a goal.
    #[inline]
    pub(super) fn operands(
        &self,
        goal: Position,
        size: u8,
    ) -> impl Iterator<Item = (Combine, &'a Operands)> + use<'a> {
        let (store, pruning) = (self.store, self.pruning());
        let terms = pruning.terms(goal, size).map(|which| store.terms(size, goal.class, which));
        let factors = pruning.factors(goal, size).map(|which| store.factors(size, which));
        [(Combine::Sum, terms), (Combine::Product, factors)]
            .into_iter()
            .filter_map(|(combine, list)| Some((combine, list?)))
    }

    /// The sizes of the stored operand in a goal's operations. Even splits cost least, so they go first.
    pub(super) fn operand_sizes(&self, size: u8) -> impl Iterator<Item = u8> + use<> {
        (1..=(size / 2).min(self.store.depth())).rev()
    }
}
