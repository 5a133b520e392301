//! The values one digit above the levels that are no sums, products or reciprocals: written
//! numbers, factorials and powers, and what unary operators make of them.

use std::sync::OnceLock;

use super::sorted::Sorted;
use crate::number::Residue;

/// A value's size and residue.
pub(super) type Special = (f64, Residue);

/// Those of one class. Some are there twice, and some are not in the domain, which does no harm.
#[derive(Default)]
pub(super) struct Specials {
    /// As they were found, since they are too many to copy.
    pub(super) pieces: Vec<Vec<Special>>,
    sorted: OnceLock<Sorted>,
}

impl Specials {
    /// With the room that its piece has to spare, and its share of the sorted list.
    pub(super) const VALUE_BYTES: usize = size_of::<Special>() * 3 / 2 + Sorted::VALUE_BYTES / 2;

    pub(super) fn add(&mut self, piece: Vec<Special>) {
        self.pieces.extend(Some(piece).filter(|piece| !piece.is_empty()));
    }

    pub(super) fn len(&self) -> usize {
        self.pieces.iter().map(Vec::len).sum()
    }

    pub(super) fn sorted(&self) -> &Sorted {
        let all = self.pieces.iter().flatten();
        let entries = all.map(|&(magnitude, residue)| (magnitude, residue, Residue::ZERO));
        self.sorted.get_or_init(|| Sorted::new(entries))
    }
}
