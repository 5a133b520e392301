//! Values in order of size, so that those in a window can be scanned.

use std::ops::Range;

use crate::number::{First, Residue};

/// Sizes beyond these share the first bin, or the last.
const BINNED: [f64; 2] = [1e-19, 1e19];

/// Far more than the rounding error of a size.
pub(crate) const SLACK: f64 = 1e-11;

/// The values of one class.
pub(crate) struct Sorted {
    magnitudes: Vec<f64>,
    /// Where each bin starts, and where the last ends.
    starts: Vec<u32>,
    shift: u32,
    pub(crate) residues: Vec<First>,
    pub(crate) inverses: Vec<First>,
}

impl Sorted {
    pub(crate) const VALUE_BYTES: usize = size_of::<(f64, First, First)>() + 2;

    /// From the size of each value, its residue and the inverse.
    pub(super) fn new(values: impl Iterator<Item = (f64, Residue, Residue)>) -> Self {
        // The bits of a float from 0 up are in the order of its size.
        let entry = |(magnitude, residue, inverse): (f64, Residue, Residue)| {
            (magnitude.to_bits(), residue.first, inverse.first)
        };
        let mut entries: Vec<_> = values.map(entry).collect();
        entries.sort_unstable_by_key(|entry| entry.0);
        entries.dedup_by_key(|entry| entry.1);
        // About a bin for each value.
        let shift = 59 - (entries.len() | 1).ilog2().min(17);
        let mut sorted = Self {
            starts: Vec::new(),
            shift,
            magnitudes: entries.iter().map(|entry| f64::from_bits(entry.0)).collect(),
            residues: entries.iter().map(|entry| entry.1).collect(),
            inverses: entries.iter().map(|entry| entry.2).collect(),
        };
        let mut starts = vec![0; sorted.bin(f64::MAX) + 2];
        sorted.magnitudes.iter().for_each(|&magnitude| starts[sorted.bin(magnitude) + 1] += 1);
        (1..starts.len()).for_each(|bin| starts[bin] += starts[bin - 1]);
        sorted.starts = starts;
        sorted
    }

    /// The indices of the values from `low` to `high`.
    #[inline]
    pub(crate) fn within(&self, low: f64, high: f64) -> Range<usize> {
        let (first, last) = (self.bin(low), self.bin(high));
        let among = |bin: usize| self.starts[bin] as usize..self.starts[bin + 1] as usize;
        let (near_start, near_end) = (among(first), among(last));
        if near_start.start == near_end.end {
            return 0..0;
        }
        near_start.start + self.magnitudes[near_start].partition_point(|&magnitude| magnitude < low)
            ..near_end.start
                + self.magnitudes[near_end].partition_point(|&magnitude| magnitude <= high)
    }

    /// A little less than the distance from a size to the nearest value.
    #[inline]
    pub(crate) fn gap(&self, magnitude: f64) -> f64 {
        let bin = self.bin(magnitude);
        let (start, end) = (self.starts[bin] as usize, self.starts[bin + 1] as usize);
        let above = start + self.magnitudes[start..end].partition_point(|&it| it < magnitude);
        let near = self.magnitudes[above.saturating_sub(1)..].iter().take(2);
        let gap = near.fold(f64::INFINITY, |gap, it| gap.min((it - magnitude).abs()));
        gap * (1.0 - SLACK) - magnitude * SLACK
    }

    /// The leading bits of a float say roughly where it lies.
    #[inline]
    fn bin(&self, magnitude: f64) -> usize {
        let bits = magnitude.clamp(BINNED[0], BINNED[1]).to_bits() - BINNED[0].to_bits();
        (bits >> self.shift) as usize
    }
}
