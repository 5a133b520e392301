//! Values in order of size, so that those in a window can be scanned.

use std::ops::Range;

use crate::domain::{Domain, Known};
use crate::number::{First, Residue};

/// The values of one class.
#[derive(Default)]
pub(crate) struct Sorted {
    magnitudes: Vec<f64>,
    pub(crate) residues: Vec<First>,
    pub(crate) inverses: Vec<First>,
}

impl Sorted {
    pub(crate) const VALUE_BYTES: usize = size_of::<(f64, First, First)>();

    /// From values and their inverse residues.
    pub(super) fn new(domain: &Domain, values: impl Iterator<Item = (Known, Residue)>) -> Self {
        // The bits of a float from 0 up are in the order of its size.
        let entry = |(known, inverse): (Known, Residue)| {
            (domain.magnitude(known.value).to_bits(), known.residue.first, inverse.first)
        };
        let mut entries: Vec<_> = values.map(entry).collect();
        entries.sort_unstable_by_key(|entry| entry.0);
        Self {
            magnitudes: entries.iter().map(|entry| f64::from_bits(entry.0)).collect(),
            residues: entries.iter().map(|entry| entry.1).collect(),
            inverses: entries.iter().map(|entry| entry.2).collect(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.magnitudes.len()
    }

    /// The indices of the values from `low` to `high`.
    #[inline]
    pub(crate) fn within(&self, low: f64, high: f64) -> Range<usize> {
        let start = self.magnitudes.partition_point(|&magnitude| magnitude < low);
        // Most windows hold few values, so the end is sought in ever longer steps from the start.
        let (rest, mut step) = (&self.magnitudes[start..], 1);
        while rest.get(step - 1).is_some_and(|&magnitude| magnitude <= high) {
            step *= 8;
        }
        let near = &rest[..(step - 1).min(rest.len())];
        start..start + near.partition_point(|&magnitude| magnitude <= high)
    }
}
