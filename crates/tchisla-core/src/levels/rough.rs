//! Values by their [rough parts](crate::number::Monomial::rough_key). Those multiply as the values
//! do, and a level has few different ones. So most products can be ruled out a group at a time.

use super::bucket::Bucket;
use super::filter::Sieve;
use crate::number::{First, RoughKey};

/// Of the rough parts of a level's values, and of their reciprocals.
pub(super) fn rough_sieve(buckets: &[Bucket]) -> Sieve {
    let shapes = buckets.iter().flat_map(|bucket| &bucket.shapes);
    let keys: hashbrown::HashSet<_> = shapes.map(|shape| shape.rough_key).collect();
    let mut sieve = Sieve::default();
    sieve.reset(8 * keys.len());
    keys.iter().flat_map(|&key| [key, key.inverse()]).for_each(|key| sieve.add(key.key()));
    sieve
}

/// A list of factors, with those of one rough part together.
pub(crate) struct RoughGroups {
    /// For each group, the key that takes it off a goal's.
    pub(crate) keys: Vec<RoughKey>,
    /// Where each group starts in the two lists below, and where the last ends.
    starts: Vec<usize>,
    firsts: Vec<First>,
    indices: Vec<u32>,
}

impl RoughGroups {
    /// From each factor's rough part, whether it is a divisor, and the residue that takes it off a goal.
    pub(super) fn new(factors: impl Iterator<Item = (RoughKey, bool, First)>) -> Self {
        let entry = |(index, (key, is_divisor, first)): (u32, (RoughKey, bool, First))| {
            (if is_divisor { key } else { key.inverse() }, index, first)
        };
        let mut entries: Vec<(RoughKey, u32, First)> = (0..).zip(factors).map(entry).collect();
        entries.sort_unstable_by_key(|&(key, index, _)| (key, index));
        let (mut keys, mut starts) = (Vec::new(), vec![0]);
        for group in entries.chunk_by(|a, b| a.0 == b.0) {
            starts.push(starts[keys.len()] + group.len());
            keys.push(group[0].0);
        }
        let (indices, firsts) = entries.into_iter().map(|(_, index, first)| (index, first)).unzip();
        Self { keys, starts, firsts, indices }
    }

    /// The residues of a group's factors, and their indices in the list.
    #[inline]
    pub(crate) fn members(&self, group: usize) -> (&[First], &[u32]) {
        let range = self.starts[group]..self.starts[group + 1];
        (&self.firsts[range.clone()], &self.indices[range])
    }
}
