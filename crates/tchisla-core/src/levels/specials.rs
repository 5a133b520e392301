//! The values one digit above the levels that are no sums, products or reciprocals: written
//! numbers, factorials and powers, and what unary operators make of them.

use std::sync::OnceLock;

use super::sorted::Sorted;
use crate::number::Residue;

/// A value's size and residue.
pub(super) type Special = (f64, Residue);

/// Those of one class. Some are there twice, and some are not in the domain, which does no harm.
pub(super) struct Specials {
    pub(super) all: Vec<Special>,
    sorted: OnceLock<Sorted>,
}

impl Specials {
    pub(super) fn new(mut all: Vec<Special>) -> Self {
        all.shrink_to_fit();
        Self { all, sorted: OnceLock::new() }
    }

    pub(super) fn sorted(&self) -> &Sorted {
        let entries =
            self.all.iter().map(|&(magnitude, residue)| (magnitude, residue, Residue::ZERO));
        self.sorted.get_or_init(|| Sorted::new(entries))
    }

    pub(super) fn bytes(&self) -> usize {
        self.all.len() * (size_of::<Special>() + Sorted::VALUE_BYTES / 2)
    }
}
