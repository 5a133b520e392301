//! A level's values as the bases of powers.

use std::ops::Range;

use hashbrown::HashMap;

use super::bucket::Bucket;
use super::recipe::Place;
use crate::domain::Domain;

/// The indices of some values but 0, 1 and square roots. A power of a root is a power of its
/// radicand with one more root around it.
pub(crate) fn bases_in(bucket: &Bucket, indices: Range<usize>) -> impl Iterator<Item = usize> {
    indices.filter(|&index| !bucket.is_root(index) && bucket.shapes[index].degree() > 0)
}

/// For each [family](crate::domain::Factored::family), a level's members with their exponents in it.
pub(crate) type Families = HashMap<u64, Vec<(Place, i64)>>;

pub(super) fn families(domain: &Domain, size: u8, buckets: &[Bucket]) -> Families {
    let mut families = Families::new();
    for (class, bucket) in (0..).zip(buckets) {
        for index in bases_in(bucket, 0..bucket.len()) {
            let base = domain.factored(bucket.values[index]);
            if let Some((family, exponent)) = base.and_then(|base| base.family()) {
                families
                    .entry(family)
                    .or_default()
                    .push((Place::new(size, class, index), exponent));
            }
        }
    }
    families
}
