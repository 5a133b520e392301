//! What a walk or a sweep works with, and what it is for.

use super::pruning::{Position, Pruning};
use crate::levels::{Combine, Selection, Sketch, Store};
use crate::limits::Watch;

/// How many goals each stored operand leads to.
const RESTS: f64 = 4.0;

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
    /// How many targets are searched for like this, and with how many digits.
    pub(crate) targets: f64,
    pub(crate) count: u8,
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

    /// About how many goals of this size come up, and so share the cost of a list or an index.
    #[inline]
    pub(super) fn goals(&self, size: u8) -> f64 {
        match self.count.saturating_sub(size) {
            0 => self.targets,
            taken if taken > self.store.depth() => f64::INFINITY,
            taken => self.targets * RESTS * self.store.level(taken).len as f64,
        }
    }

    pub(super) fn is_plain(&self) -> bool {
        matches!(self.wanted, Wanted::Likely { .. })
    }

    /// Which terms and factors of one size are taken off a goal.
    #[inline]
    pub(super) fn selections(
        &self,
        goal: Position,
        size: u8,
    ) -> impl Iterator<Item = (Combine, Selection)> + use<> {
        let pruning = self.pruning();
        [(Combine::Sum, pruning.terms(goal, size)), (Combine::Product, pruning.factors(goal, size))]
            .into_iter()
            .filter_map(|(combine, selection)| Some((combine, selection?)))
    }

    /// The sizes of the stored operand in a goal's operations. Even splits cost least, so they go first.
    pub(super) fn operand_sizes(&self, size: u8) -> impl Iterator<Item = u8> + use<> {
        (1..=(size / 2).min(self.store.depth())).rev()
    }
}
