//! The stored levels: for each number of digits up to some depth, every value that it makes.

mod bases;
mod bucket;
mod build;
mod build_mixes;
mod build_powers;
mod exponents;
mod factors;
mod filter;
mod origin;
mod pairing;
mod seeds;
mod sketch;

use std::sync::OnceLock;

use tchisla_expr::{Digit, Expr, Rules};

use bases::Bases;
pub(crate) use bucket::Bucket;
use build_mixes::Weights;
use exponents::Exponents;
use factors::{Factors, Runs};
pub(crate) use factors::{Probe, Role, Run};
pub(crate) use filter::{Filter, passing};
pub(crate) use origin::{MAX_MIX_EXPONENT_SIZE, MAX_MIX_ROOTS, Mix, MixKind, Op, Origin, Place};

use crate::domain::{Class, Domain, Known, RATIONAL, Residue, Value};

/// The values that take one number of digits.
pub(crate) struct Level {
    /// One for each class.
    pub(crate) buckets: Vec<Bucket>,
    /// For each class: the residues of its values, and of the reciprocals that would be in it.
    /// So one probe of g/a answers for a/g as well.
    filters: Vec<Filter>,
    pub(crate) len: usize,
    exponents: OnceLock<Exponents>,
    bases: OnceLock<Bases>,
    weights: OnceLock<Weights>,
    /// By their own class.
    runs: Vec<OnceLock<Box<Runs>>>,
    /// By the class of the goal.
    factors: Vec<OnceLock<Factors>>,
}

impl Level {
    fn new(buckets: Vec<Bucket>, filters: Vec<Filter>) -> Self {
        Self {
            len: buckets.iter().map(Bucket::len).sum(),
            factors: buckets.iter().map(|_| OnceLock::new()).collect(),
            runs: buckets.iter().map(|_| OnceLock::new()).collect(),
            exponents: OnceLock::new(),
            bases: OnceLock::new(),
            weights: OnceLock::new(),
            buckets,
            filters,
        }
    }
}

/// The levels for one digit under one set of rules.
pub(crate) struct Store {
    pub(crate) domain: Domain,
    levels: Vec<Level>,
    /// The filters of the next level, if it has been sketched.
    sketch: Option<Vec<Filter>>,
}

impl Store {
    pub(crate) fn new(digit: Digit, rules: Rules) -> Self {
        Self::over(seeds::domain(digit, rules))
    }

    fn over(domain: Domain) -> Self {
        Self { domain, levels: Vec::new(), sketch: None }
    }

    /// The size of the largest stored level.
    pub(crate) fn depth(&self) -> u8 {
        self.levels.len() as u8
    }

    /// The size of the largest level with filters.
    pub(crate) fn reach(&self) -> u8 {
        self.depth() + u8::from(self.sketch.is_some())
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
    pub(crate) fn filters(&self, size: u8) -> &[Filter] {
        match &self.sketch {
            Some(filters) if size > self.depth() => filters,
            _ => &self.level(size).filters,
        }
    }

    #[inline]
    pub(crate) fn filter(&self, size: u8, class: Class) -> &Filter {
        &self.filters(size)[usize::from(class)]
    }

    /// Whether the next level is large enough for threads to save more than they cost.
    fn pays_threads(&self) -> bool {
        self.levels.last().is_some_and(|last| last.len >= 500)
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

    /// Some positive rational of the level, for powers in which its value does not matter.
    pub(crate) fn any_positive(&self, size: u8) -> Option<Place> {
        self.places_in(size, RATIONAL).find(|&place| self.value(place).is_positive())
    }

    pub(crate) fn known(&self, place: Place) -> Known {
        self.bucket(place.size, place.class).known(place.index as usize)
    }

    fn inverse(&self, place: Place) -> Residue {
        self.bucket(place.size, place.class).inverses[place.index as usize]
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

    /// Whether the value is the square root of another of its size. Its powers are then powers
    /// of that one with one more root, so it is never needed as a base.
    pub(crate) fn is_root(&self, place: Place) -> bool {
        let origin = self.origin(place);
        origin.chain.last() == Some(tchisla_expr::UnaryOp::Sqrt)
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

    pub(crate) fn sketch_bytes(&self) -> usize {
        self.sketch.iter().flatten().map(Filter::bytes).sum()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.sketch_bytes()
            + self.levels.iter().map(|level| level.len * Bucket::ENTRY_BYTES).sum::<usize>()
    }
}
