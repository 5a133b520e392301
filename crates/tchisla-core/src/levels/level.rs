//! The values that take one number of digits, and the lists and filters that searches make of them.
//! Each of those is made when it is first wanted.

use std::sync::OnceLock;

use super::bases::Families;
use super::bucket::Bucket;
use super::exponents::Exponents;
use super::filter::{Combine, Filter, Sieve};
use super::mixes::{Halves, Weighted, weight_filter, weights};
use super::operands::{Chooser, OperandLists, Operands, Selection};
use super::recipe::MAX_MIX_ROOTS;
use super::rests::{Rest, rests};
use super::rough::{RoughGroups, rough_sieve};
use super::sorted::Sorted;
use crate::domain::{Class, Domain};

/// The filter of a level with fewer values than this stays in the cache.
const CACHED_LEVEL: usize = 50_000;

pub(crate) struct Level {
    size: u8,
    /// One for each class.
    pub(crate) buckets: Vec<Bucket>,
    /// Holds each value and its reciprocal, so that one probe of g/a answers for a/g as well.
    pub(crate) filter: Filter,
    pub(crate) len: usize,
    pub(super) exponents: OnceLock<Exponents>,
    pub(super) every_exponent: OnceLock<Exponents>,
    lists: OperandLists,
    rough: OnceLock<Sieve>,
    families: OnceLock<Families>,
    halves: OnceLock<Halves>,
    weight_filter: OnceLock<Filter>,
    /// For the mixes with one root, two and so on.
    weights: [OnceLock<Vec<Weighted>>; MAX_MIX_ROOTS as usize],
    /// These two are by class.
    sorted: Vec<OnceLock<Sorted>>,
    sieves: Vec<OnceLock<Sieve>>,
}

impl Level {
    /// What a value takes. The sieves by class are half a filter.
    pub(super) const VALUE_BYTES: usize =
        Bucket::VALUE_BYTES + Filter::VALUE_BYTES * 3 / 2 + Sorted::VALUE_BYTES;

    /// The buckets must have their inverses.
    pub(super) fn new(size: u8, buckets: Vec<Bucket>) -> Self {
        let keys = buckets.iter().flat_map(|bucket| [&bucket.residues[..], &bucket.inverses[..]]);
        Self {
            size,
            filter: Filter::of(&keys.collect::<Vec<_>>(), true),
            len: buckets.iter().map(Bucket::len).sum(),
            exponents: OnceLock::new(),
            every_exponent: OnceLock::new(),
            lists: OperandLists::new(buckets.len() as Class),
            rough: OnceLock::new(),
            families: OnceLock::new(),
            halves: OnceLock::new(),
            weight_filter: OnceLock::new(),
            weights: Default::default(),
            sorted: buckets.iter().map(|_| OnceLock::new()).collect(),
            sieves: buckets.iter().map(|_| OnceLock::new()).collect(),
            buckets,
        }
    }

    /// The terms, or the factors, for a goal of this class.
    #[inline]
    pub(crate) fn operands(
        &self,
        domain: &Domain,
        combine: Combine,
        class: Class,
        selection: Selection,
    ) -> &Operands {
        let chooser = Chooser { domain, size: self.size, buckets: &self.buckets, selection };
        match combine {
            Combine::Sum => {
                self.lists.terms(class, selection).get_or_init(|| Box::new(chooser.terms(class)))
            }
            Combine::Product => {
                self.lists.factors(selection).get_or_init(|| Box::new(chooser.factors()))
            }
        }
    }

    /// Of a list of this level's operands.
    #[inline]
    pub(crate) fn rests<'a>(
        &self,
        domain: &Domain,
        combine: Combine,
        list: &'a Operands,
    ) -> &'a [Rest] {
        list.rests.get_or_init(|| rests(&domain.classes, &self.buckets, combine, list))
    }

    /// Some of this level's factors by their rough parts.
    #[inline]
    pub(crate) fn rough_groups<'a>(&self, factors: &'a Operands) -> &'a RoughGroups {
        let each = factors.operands.iter().zip(&factors.firsts).map(|(factor, &first)| {
            let shape =
                self.buckets[usize::from(factor.place.class())].shapes[factor.place.index()];
            (shape.rough_key, factor.on_right, first)
        });
        factors.groups.get_or_init(|| RoughGroups::new(each))
    }

    #[inline]
    pub(crate) fn rough_sieve(&self) -> &Sieve {
        self.rough.get_or_init(|| rough_sieve(&self.buckets))
    }

    /// Like the first filter, but for one class, and so far likelier to be in the cache.
    #[inline]
    pub(crate) fn sieve(&self, domain: &Domain, class: Class) -> &Sieve {
        if self.len < CACHED_LEVEL {
            return &self.filter.first;
        }
        self.sieves[usize::from(class)].get_or_init(|| {
            let [own, turned] = [class, domain.classes.reciprocal(class).0]
                .map(|class| &self.buckets[usize::from(class)]);
            Sieve::of(&[&own.residues, &turned.inverses], |residue| residue.first.key())
        })
    }

    #[inline]
    pub(crate) fn sorted(&self, class: Class) -> &Sorted {
        self.sorted[usize::from(class)].get_or_init(|| {
            let bucket = &self.buckets[usize::from(class)];
            let entry =
                |at: usize| (bucket.magnitudes[at], bucket.residues[at], bucket.inverses[at]);
            Sorted::new((0..bucket.len()).map(entry))
        })
    }

    #[inline]
    pub(crate) fn families(&self, domain: &Domain) -> &Families {
        self.families.get_or_init(|| Families::new(domain, self.size, &self.buckets))
    }

    pub(crate) fn halves(&self, domain: &Domain) -> &Halves {
        self.halves.get_or_init(|| Halves::new(domain, self.size, &self.buckets))
    }

    pub(crate) fn weight_filter(&self, domain: &Domain) -> &Filter {
        self.weight_filter.get_or_init(|| weight_filter(domain, self.size, &self.buckets))
    }

    pub(super) fn weights(&self, domain: &Domain, roots: u8) -> &[Weighted] {
        self.weights[usize::from(roots) - 1]
            .get_or_init(|| weights(domain, self.size, &self.buckets, roots))
    }
}
