//! A level's values as the bases of powers.

use hashbrown::HashMap;

use super::bucket::Bucket;
use super::recipe::Place;
use crate::domain::{Domain, Factored, Value};
use crate::number::{First, powers};

/// Every value of a level but 0, 1 and square roots, taken apart. A power of a root is a power of
/// its radicand with one more root around it.
pub(crate) fn bases_in<'a>(
    domain: &'a Domain,
    size: u8,
    class: u16,
    bucket: &'a Bucket,
    indices: std::ops::Range<usize>,
) -> impl Iterator<Item = (Place, Factored)> + 'a {
    indices.filter(|&index| !bucket.is_root(index)).filter_map(move |index| {
        let base = domain.factored(bucket.values[index]).filter(|base| base.degree > 0)?;
        Some((Place::new(size, class, index), base))
    })
}

/// For each [family](Factored::family), a level's members with their exponents in it.
pub(crate) type Families = HashMap<u64, Vec<(Place, i64)>>;

pub(super) fn families(domain: &Domain, size: u8, buckets: &[Bucket]) -> Families {
    let mut families = Families::new();
    for (class, bucket) in (0..).zip(buckets) {
        for (place, base) in bases_in(domain, size, class, bucket, 0..bucket.len()) {
            if let Some((family, exponent)) = base.family() {
                families.entry(family).or_default().push((place, exponent));
            }
        }
    }
    families
}

/// The values of a level that can be the y of a mixed power, each with its weight there.
pub(super) fn weights(
    domain: &Domain,
    size: u8,
    buckets: &[Bucket],
    roots: u8,
) -> impl Iterator<Item = (Place, Value)> {
    mixable(size, buckets).filter_map(move |(place, y)| {
        Some((place, (0..roots).try_fold(y, |weight, _| domain.square(weight, u8::MAX))?))
    })
}

fn mixable(size: u8, buckets: &[Bucket]) -> impl Iterator<Item = (Place, Value)> {
    (0..).zip(buckets).flat_map(move |(class, bucket)| {
        let usable = (0..bucket.len()).filter(|&at| {
            !bucket.is_root(at)
                && bucket.values[at].is_positive()
                && bucket.values[at] != Value::ONE
        });
        usable.map(move |at| (Place::new(size, class, at), bucket.values[at]))
    })
}

/// A level's values as either half of the mixes with one number of roots. Each has two residues
/// in a row: that of its weight, or of its root, and the inverse.
pub(crate) struct Halves {
    pub(crate) weighted: Vec<Place>,
    pub(crate) weights: Vec<First>,
    pub(crate) rooted: Vec<Place>,
    pub(crate) roots: Vec<First>,
}

impl Halves {
    pub(super) fn new(domain: &Domain, size: u8, buckets: &[Bucket], roots: u8) -> Self {
        let weighted: Vec<Place> =
            weights(domain, size, buckets, roots).map(|(place, _)| place).collect();
        let rooted: Vec<Place> = mixable(size, buckets).map(|(place, _)| place).collect();
        let raised = |places: &[Place], exponent| {
            let both = |place: &Place| {
                let bucket = &buckets[usize::from(place.class())];
                [bucket.residues[place.index()].first, bucket.inverses[place.index()].first]
            };
            powers(&places.iter().flat_map(both).collect::<Vec<_>>(), exponent)
        };
        Self {
            weights: raised(&weighted, 1 << roots),
            roots: raised(&rooted, First::root_exponent(1 << roots)),
            weighted,
            rooted,
        }
    }
}
