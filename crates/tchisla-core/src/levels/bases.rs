//! A level's values as the bases of powers.

use std::ops::Range;

use super::bucket::Bucket;
use super::filter::Sieve;
use super::recipe::Place;
use crate::domain::Domain;
use crate::number::Key;

/// The indices of some values but 0, 1 and square roots. A power of a root is a power of its
/// radicand with one more root around it.
pub(crate) fn bases_in(bucket: &Bucket, indices: Range<usize>) -> impl Iterator<Item = usize> {
    indices.filter(|&index| !bucket.is_root(index) && bucket.shapes[index].degree() > 0)
}

/// A level's values by their [family](crate::domain::Factored::family), each with its exponent in it.
pub(crate) struct Families {
    members: Vec<(u64, Place, i32)>,
    sieve: Sieve,
}

fn key(family: u64) -> Key {
    (family.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 34) as Key
}

impl Families {
    pub(super) fn new(domain: &Domain, size: u8, buckets: &[Bucket]) -> Self {
        let (mut members, mut sieve) = (Vec::new(), Sieve::default());
        for (class, bucket) in (0..).zip(buckets) {
            members.extend(bases_in(bucket, 0..bucket.len()).filter_map(|index| {
                let (family, exponent) = domain.factored(bucket.values[index])?.family()?;
                Some((family, Place::new(size, class, index), exponent))
            }));
        }
        members.sort_unstable_by_key(|&(family, place, _)| (family, place.class(), place.index()));
        sieve.reset(members.len());
        members.iter().for_each(|member| sieve.add(key(member.0)));
        Self { members, sieve }
    }

    #[inline]
    pub(crate) fn members(&self, family: u64) -> impl Iterator<Item = (Place, i32)> {
        let all = if self.sieve.may_hold(key(family)) { &self.members[..] } else { &[] };
        let from_first = &all[all.partition_point(|member| member.0 < family)..];
        from_first
            .iter()
            .take_while(move |member| member.0 == family)
            .map(|&(_, place, exponent)| (place, exponent))
    }
}
