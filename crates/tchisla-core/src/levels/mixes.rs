//! A level's values as the halves of [mixes](super::recipe::Mix).

use std::ops::RangeInclusive;

use super::bucket::Bucket;
use super::filter::Filter;
use super::recipe::{MAX_MIX_ROOTS, Place};
use crate::domain::{Domain, Factored, Shape, Value};
use crate::number::{First, Monomial, Residue};

/// The values that can be either half. The root of a root is a mix with one root more.
fn mixable(size: u8, buckets: &[Bucket]) -> impl Iterator<Item = (Place, &Bucket)> {
    (0..).zip(buckets).flat_map(move |(class, bucket)| {
        let usable = (0..bucket.len()).filter(|&at| {
            !bucket.is_root(at)
                && bucket.values[at].is_positive()
                && bucket.values[at] != Value::ONE
        });
        usable.map(move |at| (Place::new(size, class, at), bucket))
    })
}

/// Whether a value may have a weight for so many roots. √x·(f·√z) is f·√(x·z), and likewise for as
/// many more roots on both, so such a y needs none.
#[inline]
fn is_weighable(domain: &Domain, bucket: &Bucket, place: Place, roots: u8) -> bool {
    let (at, exponent) = (place.index(), 1 << roots);
    let (shape, class) = (bucket.shapes[at], domain.classes.power(place.class(), exponent));
    let is_giant = || {
        let magnitude = bucket.magnitudes[at].powi(exponent);
        class.is_some_and(|class| domain.class_has_giant(class, magnitude, magnitude, u8::MAX))
    };
    bucket.compounds[at].scaled_roots < roots
        && domain.largest_exponent(shape, u8::MAX) >= exponent as f32
        && (shape.largest_small_exponent() >= exponent as f32 || is_giant())
}

/// Those that may have a weight for so many roots, or for none all.
fn weighable<'a>(
    domain: &'a Domain,
    size: u8,
    buckets: &'a [Bucket],
    roots: u8,
) -> impl Iterator<Item = (Place, &'a Bucket)> {
    mixable(size, buckets)
        .filter(move |&(place, bucket)| roots == 0 || is_weighable(domain, bucket, place, roots))
}

/// A value as the y of a mix.
pub(crate) struct Weighted {
    pub(crate) place: Place,
    pub(crate) weight: Monomial,
    /// These are of the weight, with the inverse of its residue.
    pub(crate) shape: Shape,
    pub(crate) magnitude: f64,
    pub(crate) residues: [Residue; 2],
}

impl Weighted {
    pub(super) fn new(domain: &Domain, place: Place, weight: Value) -> Option<Self> {
        let (Factored { monomial, shape }, residue) =
            (domain.factored(weight)?, domain.known(weight).residue);
        let (magnitude, residues) = (domain.magnitude(weight), [residue, residue.inverse()]);
        Some(Self { place, weight: monomial, shape, magnitude, residues })
    }
}

/// The values of a level that have a weight for so many roots.
pub(super) fn weights(domain: &Domain, size: u8, buckets: &[Bucket], roots: u8) -> Vec<Weighted> {
    let weighted = |(place, bucket): (Place, &Bucket)| {
        let weight = domain.monomial(bucket.values[place.index()])?.pow(1 << roots)?;
        let magnitude = domain.magnitude(domain.value(&weight, u8::MAX)?);
        let (shape, residues) =
            (domain.ready_for_powers(weight).shape, squared(bucket, place, roots));
        Some(Weighted { place, weight, shape, magnitude, residues })
    };
    weighable(domain, size, buckets, roots).filter_map(weighted).collect()
}

/// The residue of a value squared so many times, and the inverse.
fn squared(bucket: &Bucket, place: Place, times: u8) -> [Residue; 2] {
    let both = [bucket.residues[place.index()], bucket.inverses[place.index()]];
    (0..times).fold(both, |both, _| both.map(|residue| residue * residue))
}

/// Of the weights of a level's values for any number of roots, and their reciprocals.
pub(super) fn weight_filter(domain: &Domain, size: u8, buckets: &[Bucket]) -> Filter {
    let mut weights = Vec::new();
    for (place, bucket) in mixable(size, buckets) {
        let largest = domain.largest_exponent(bucket.shapes[place.index()], u8::MAX);
        let all = (1..=MAX_MIX_ROOTS).take_while(|roots| f32::from(1u8 << roots) <= largest);
        for roots in all.filter(|&roots| is_weighable(domain, bucket, place, roots)) {
            weights.extend(squared(bucket, place, roots));
        }
    }
    Filter::of(&[&weights], false)
}

/// A level's values as the stored half of a mix. Each stands once for each number of roots: as x
/// for none, and then as y. It has two residues in a row, that of x or of y's weight, and the inverse.
pub(crate) struct Halves {
    pub(crate) halves: Vec<(Place, u8)>,
    pub(crate) residues: Vec<Residue>,
    pub(crate) firsts: Vec<First>,
    /// Where the residues for each number of roots start, and where the last end.
    starts: Vec<usize>,
}

impl Halves {
    pub(super) fn new(domain: &Domain, size: u8, buckets: &[Bucket]) -> Self {
        let (mut halves, mut residues, mut starts) = (Vec::new(), Vec::new(), vec![0]);
        for roots in 0..=MAX_MIX_ROOTS {
            for (place, bucket) in weighable(domain, size, buckets, roots) {
                halves.push((place, roots));
                residues.extend(squared(bucket, place, roots));
            }
            starts.push(residues.len());
        }
        let firsts = residues.iter().map(|residue| residue.first).collect();
        Self { halves, residues, firsts, starts }
    }

    /// The indices of the residues for these numbers of roots.
    pub(crate) fn among(&self, roots: RangeInclusive<u8>) -> std::ops::Range<usize> {
        self.starts[usize::from(*roots.start())]..self.starts[usize::from(*roots.end()) + 1]
    }
}
