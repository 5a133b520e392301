//! The stored levels: for each number of digits up to some depth, every value that it makes.

mod bucket;
mod build;
mod build_powers;
mod factors;
mod filter;
mod origin;
mod powers;
mod seeds;

use std::sync::OnceLock;

use tchisla_expr::{Digit, Expr, Rules};

pub(crate) use bucket::Bucket;
use factors::Factors;
pub(crate) use filter::Filter;
pub(crate) use origin::{Mix, MixKind, Op, Origin, Place};
pub(crate) use powers::MAX_MIX_EXPONENT_SIZE;
use powers::{Bases, Exponents};

use crate::domain::{Class, Domain, Known, Residue, Value};

/// The values that take one number of digits.
pub(crate) struct Level {
    /// One for each class.
    pub(crate) buckets: Vec<Bucket>,
    /// For each class: the residues of its values, and of the reciprocals that would be in it.
    /// So one probe of g/a answers for a/g as well.
    pub(crate) filters: Vec<Filter>,
    pub(crate) len: usize,
    exponents: OnceLock<Exponents>,
    bases: OnceLock<Bases>,
    /// By the class of the goal.
    factors: Vec<OnceLock<Factors>>,
}

/// The levels for one digit under one set of rules.
pub(crate) struct Store {
    pub(crate) domain: Domain,
    levels: Vec<Level>,
}

impl Store {
    pub(crate) fn new(digit: Digit, rules: Rules) -> Self {
        Self { domain: seeds::domain(digit, rules), levels: Vec::new() }
    }

    /// The size of the largest stored level.
    pub(crate) fn depth(&self) -> u8 {
        self.levels.len() as u8
    }

    #[inline]
    pub(crate) fn level(&self, size: u8) -> &Level {
        &self.levels[usize::from(size) - 1]
    }

    #[inline]
    pub(crate) fn bucket(&self, size: u8, class: Class) -> &Bucket {
        &self.level(size).buckets[usize::from(class)]
    }

    #[inline]
    pub(crate) fn filter(&self, size: u8, class: Class) -> &Filter {
        &self.level(size).filters[usize::from(class)]
    }

    /// Every entry of a level.
    pub(crate) fn places(&self, size: u8) -> impl Iterator<Item = Place> + Clone {
        self.domain.radicals.classes().flat_map(move |class| self.places_in(size, class))
    }

    pub(crate) fn places_in(
        &self,
        size: u8,
        class: Class,
    ) -> impl Iterator<Item = Place> + Clone + use<> {
        (0..self.bucket(size, class).len() as u32).map(move |index| Place { index, size, class })
    }

    #[inline]
    pub(crate) fn find(&self, size: u8, class: Class, residue: Residue) -> Option<Place> {
        if !self.filter(size, class).may_hold(residue) {
            return None;
        }
        Some(Place { index: self.bucket(size, class).find(residue)? as u32, size, class })
    }

    /// The value's entry in the lowest level that holds it.
    #[inline]
    pub(crate) fn find_lowest(&self, class: Class, residue: Residue) -> Option<Place> {
        (1..=self.depth()).find_map(|size| self.find(size, class, residue))
    }

    pub(crate) fn known(&self, place: Place) -> Known {
        self.bucket(place.size, place.class).known(place.index as usize)
    }

    pub(crate) fn value(&self, place: Place) -> Value {
        self.known(place).value
    }

    pub(crate) fn origin(&self, place: Place) -> &Origin {
        &self.bucket(place.size, place.class).origins[place.index as usize]
    }

    pub(crate) fn cost(&self, place: Place) -> u16 {
        self.origin(place).cost
    }

    /// The simplest known tree of a stored value.
    pub(crate) fn tree(&self, place: Place) -> Expr {
        let origin = self.origin(place);
        origin.tree(&self.domain, |index| self.tree(origin.operands[index]))
    }

    /// Whether no value takes more than `count` digits. An operation has at most three operands,
    /// so once the levels are empty to three times the last that is not, all further ones are.
    pub(crate) fn ends_by(&self, count: u8) -> bool {
        let last = self.levels.iter().rposition(|level| level.len > 0).map_or(0, |index| index + 1);
        last <= count.into() && 3 * last <= self.levels.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.levels.iter().map(|level| level.len * Bucket::ENTRY_BYTES).sum()
    }
}
