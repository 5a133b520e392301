//! The stored levels of one digit under one set of rules, and what is looked up in them.

use std::sync::OnceLock;

use tchisla_expr::BinaryOp::{Div, Mul};
use tchisla_expr::{Digit, Expr, Rules};

use super::bases::Families;
use super::bucket::{Bucket, Compound};
use super::constants::{Constants, constants};
use super::exponents::{Division, Exponents};
use super::filter::{Combine, Filter, Sieve};
use super::mixes::{Halves, Weighted, weight_filter, weights};
use super::operands::{Chooser, OperandLists, Operands, Selection};
use super::recipe::{Cost, MAX_MIX_ROOTS, Place, Recipe};
use super::rests::{Rest, rests};
use super::rough::{RoughGroups, rough_sieve};
use super::sketch::Sketch;
use super::sorted::Sorted;
use super::specials::Specials;
use crate::domain::{Class, Domain, Known, RATIONAL, Shape, Value, domain_for};
use crate::number::Residue;

/// The filter of a level with fewer values than this stays in the cache.
const CACHED_LEVEL: usize = 50_000;

/// The values that take one number of digits.
pub(crate) struct Level {
    /// One for each class.
    pub(crate) buckets: Vec<Bucket>,
    /// Holds each value and its reciprocal, so that one probe of g/a answers for a/g as well.
    pub(crate) filter: Filter,
    pub(crate) len: usize,
    lists: OperandLists,
    rough: OnceLock<Sieve>,
    exponents: OnceLock<Exponents>,
    every_exponent: OnceLock<Exponents>,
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
    /// The buckets must have their inverses.
    pub(super) fn new(buckets: Vec<Bucket>) -> Self {
        let keys = buckets.iter().flat_map(|bucket| [&bucket.residues[..], &bucket.inverses[..]]);
        Self {
            filter: Filter::of(&keys.collect::<Vec<_>>(), true),
            len: buckets.iter().map(Bucket::len).sum(),
            lists: OperandLists::new(buckets.len() as Class),
            rough: OnceLock::new(),
            exponents: OnceLock::new(),
            every_exponent: OnceLock::new(),
            families: OnceLock::new(),
            halves: OnceLock::new(),
            weight_filter: OnceLock::new(),
            weights: Default::default(),
            sorted: buckets.iter().map(|_| OnceLock::new()).collect(),
            sieves: buckets.iter().map(|_| OnceLock::new()).collect(),
            buckets,
        }
    }
}

pub(crate) struct Store {
    pub(crate) domain: Domain,
    pub(super) levels: Vec<Level>,
    /// By class.
    pub(super) specials: Option<Vec<Specials>>,
    /// Of the level above the stored ones.
    pub(crate) sketch: Option<Sketch>,
    /// The largest size that searches have taken operands of, and so made lists of.
    pub(crate) listed_size: u8,
    /// By size; none is longer than a word's twenty digits.
    constants: [OnceLock<Constants>; 21],
}

impl Store {
    /// What a stored value takes in all.
    pub(crate) const VALUE_BYTES: usize =
        Bucket::VALUE_BYTES + Filter::VALUE_BYTES + Sorted::VALUE_BYTES;

    /// What the lists that searches make of a level take for each of its values, as measured.
    pub(crate) const LIST_BYTES: usize = 240;

    pub(crate) fn new(digit: Digit, rules: Rules) -> Self {
        Self {
            domain: domain_for(digit, rules),
            levels: Vec::new(),
            specials: None,
            sketch: None,
            listed_size: 0,
            constants: Default::default(),
        }
    }

    /// The size of the largest level.
    #[inline]
    pub(crate) fn depth(&self) -> u8 {
        self.levels.len() as u8
    }

    /// Lets go of all that stands in for the level above the stored ones.
    pub(crate) fn forget_next(&mut self) {
        (self.specials, self.sketch) = (None, None);
    }

    /// The least depth above which a level can be sketched. A sketch has only the squares that can
    /// be listed.
    pub(crate) fn first_sketch(&self) -> u8 {
        if self.domain.has_few_squares() { self.domain.deep_root_size - 1 } else { u8::MAX }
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
    pub(crate) fn known(&self, place: Place) -> Known {
        self.bucket(place.size(), place.class()).known(place.index())
    }

    #[inline]
    pub(crate) fn value(&self, place: Place) -> Value {
        self.bucket(place.size(), place.class()).values[place.index()]
    }

    #[inline]
    pub(crate) fn inverse(&self, place: Place) -> Residue {
        self.bucket(place.size(), place.class()).inverses[place.index()]
    }

    #[inline]
    pub(crate) fn shape(&self, place: Place) -> Shape {
        self.bucket(place.size(), place.class()).shapes[place.index()]
    }

    #[inline]
    pub(crate) fn magnitude(&self, place: Place) -> f64 {
        self.bucket(place.size(), place.class()).magnitudes[place.index()]
    }

    #[inline]
    pub(crate) fn recipe(&self, place: Place) -> &Recipe {
        &self.bucket(place.size(), place.class()).recipes[place.index()]
    }

    #[inline]
    pub(crate) fn compound(&self, place: Place) -> Compound {
        self.bucket(place.size(), place.class()).compounds[place.index()]
    }

    #[inline]
    pub(crate) fn cost(&self, place: Place) -> Cost {
        self.recipe(place).cost
    }

    /// The plainest known tree of a stored value.
    pub(crate) fn tree(&self, place: Place) -> Expr {
        let recipe = self.recipe(place);
        recipe.tree(&self.domain, |index| self.tree(recipe.operands[index]))
    }

    pub(crate) fn places(
        &self,
        size: u8,
        class: Class,
    ) -> impl Iterator<Item = Place> + Clone + use<> {
        (0..self.bucket(size, class).len()).map(move |index| Place::new(size, class, index))
    }

    #[inline]
    pub(crate) fn find(&self, size: u8, class: Class, residue: Residue) -> Option<Place> {
        self.level(size).filter.may_hold(residue).then_some(())?;
        Some(Place::new(size, class, self.bucket(size, class).find(residue)?))
    }

    /// The value's place in the lowest level that holds it.
    #[inline]
    pub(crate) fn find_lowest(&self, class: Class, residue: Residue) -> Option<Place> {
        (1..=self.depth()).find_map(|size| self.find(size, class, residue))
    }

    /// Whether the next level should hold a value that it makes.
    #[inline]
    pub(super) fn is_new(&self, class: Class, residue: Residue) -> bool {
        !self.domain.is_fewest()
            || self
                .levels
                .iter()
                .rev()
                .all(|level| level.buckets[usize::from(class)].find(residue).is_none())
    }

    pub(crate) fn find_integer(&self, size: u8, n: u64) -> Option<Place> {
        self.find(size, RATIONAL, Residue::of(n))
            .filter(|&place| self.value(place) == Value::integer(n))
    }

    /// The plainest positive rational of a level, for powers in which its value does not matter.
    pub(crate) fn any_positive(&self, size: u8) -> Option<Place> {
        let places = self.places(size, RATIONAL).take(1000);
        places
            .filter(|&place| self.value(place).is_positive())
            .min_by_key(|&place| self.cost(place))
    }

    #[inline]
    pub(crate) fn constants(&self, size: u8) -> Option<&Constants> {
        let levels = || self.levels.iter().map(|level| &level.buckets[..]).collect::<Vec<_>>();
        let slot =
            self.constants.get(usize::from(size)).filter(|_| size / 2 <= self.depth() + 1)?;
        Some(
            slot.get_or_init(|| {
                constants(&self.domain, size, &levels(), |size| self.exponents(size))
            }),
        )
    }

    #[inline]
    pub(crate) fn exponents(&self, size: u8) -> &Exponents {
        self.level(size).exponents.get_or_init(|| {
            let below = (size > 1 && self.domain.is_fewest()).then(|| self.exponents(size - 1));
            Exponents::new(&self.domain, size, self.bucket(size, RATIONAL), below)
        })
    }

    /// The shortest way to write a quotient, if there is one.
    pub(crate) fn division(&self) -> Option<Division> {
        if self.domain.can_write(Div) {
            return Some(Division(None));
        }
        let runs = (1..=self.depth()).filter_map(|size| self.exponents(size).by_numerator.first());
        let mut uses = runs.flat_map(|run| &run.uses).filter(|_| self.domain.can_write(Mul));
        uses.find(|used| (used.exponent.num, used.exponent.den) == (-1, 1))
            .map(|&used| Division(Some(used)))
    }

    /// With the uses that give only other answers, not shorter or plainer ones.
    pub(crate) fn every_exponent(&self, size: u8) -> &Exponents {
        let every = || Exponents::every(&self.domain, size, self.bucket(size, RATIONAL));
        self.level(size).every_exponent.get_or_init(every)
    }

    #[inline]
    pub(crate) fn families(&self, size: u8) -> &Families {
        let level = self.level(size);
        level.families.get_or_init(|| Families::new(&self.domain, size, &level.buckets))
    }

    pub(crate) fn halves(&self, size: u8) -> &Halves {
        let level = self.level(size);
        level.halves.get_or_init(|| Halves::new(&self.domain, size, &level.buckets))
    }

    pub(crate) fn weight_filter(&self, size: u8) -> &Filter {
        let level = self.level(size);
        level.weight_filter.get_or_init(|| weight_filter(&self.domain, size, &level.buckets))
    }

    pub(super) fn weights(&self, size: u8, roots: u8) -> &[Weighted] {
        let level = self.level(size);
        level.weights[usize::from(roots) - 1]
            .get_or_init(|| weights(&self.domain, size, &level.buckets, roots))
    }

    #[inline]
    pub(crate) fn sorted(&self, size: u8, class: Class) -> &Sorted {
        self.level(size).sorted[usize::from(class)].get_or_init(|| {
            let bucket = self.bucket(size, class);
            Sorted::new(
                (0..bucket.len())
                    .map(|at| (bucket.magnitudes[at], bucket.residues[at], bucket.inverses[at])),
            )
        })
    }

    /// Like the level's first filter, but for one class, and so far likelier to be in the cache.
    #[inline]
    pub(crate) fn sieve(&self, size: u8, class: Class) -> &Sieve {
        let level = self.level(size);
        if level.len < CACHED_LEVEL {
            return &level.filter.first;
        }
        level.sieves[usize::from(class)].get_or_init(|| {
            let turned = self.bucket(size, self.domain.classes.reciprocal(class).0);
            let lists = [&self.bucket(size, class).residues[..], &turned.inverses];
            Sieve::of(&lists, |residue| residue.first.key())
        })
    }

    pub(crate) fn specials(&self, class: Class) -> Option<&Sorted> {
        Some(self.specials.as_ref()?[usize::from(class)].sorted())
    }

    pub(crate) fn has_specials(&self) -> bool {
        self.specials.is_some()
    }

    /// The terms, or the factors, for a goal of this class.
    #[inline]
    pub(crate) fn operands(
        &self,
        combine: Combine,
        size: u8,
        class: Class,
        selection: Selection,
    ) -> &Operands {
        let (domain, level) = (&self.domain, self.level(size));
        let chooser = Chooser { domain, size, buckets: &level.buckets, selection };
        match combine {
            Combine::Sum => {
                level.lists.terms(class, selection).get_or_init(|| Box::new(chooser.terms(class)))
            }
            Combine::Product => {
                level.lists.factors(selection).get_or_init(|| Box::new(chooser.factors()))
            }
        }
    }

    #[inline]
    pub(crate) fn rests<'a>(&self, combine: Combine, list: &'a Operands) -> &'a [Rest] {
        let Some(first) = list.operands.first() else { return &[] };
        let buckets = || &self.level(first.place.size()).buckets;
        list.rests.get_or_init(|| rests(&self.domain.classes, buckets(), combine, list))
    }

    /// Some factors by their rough parts, and the sieve of those of the values with `size` digits.
    #[inline]
    pub(crate) fn by_rough_part<'a>(
        &'a self,
        factors: &'a Operands,
        size: u8,
    ) -> (&'a RoughGroups, &'a Sieve) {
        let each = factors.operands.iter().zip(&factors.firsts);
        let each = each
            .map(|(factor, &first)| (self.shape(factor.place).rough_key, factor.on_right, first));
        let level = self.level(size);
        (
            factors.groups.get_or_init(|| RoughGroups::new(each)),
            level.rough.get_or_init(|| rough_sieve(&level.buckets)),
        )
    }

    /// Whether no value takes more than `count` digits. An operation has at most three operands,
    /// so once the levels are empty to three times the last that is not, all further ones are.
    pub(crate) fn ends_by(&self, count: u8) -> bool {
        let last = self.levels.iter().rposition(|level| level.len > 0).map_or(0, |index| index + 1);
        last <= count.into() && 3 * last <= self.levels.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        let specials = self.specials.iter().flatten().map(Specials::len).sum::<usize>()
            * Specials::VALUE_BYTES;
        let up_to =
            |size: u8| self.levels.iter().take(size.into()).map(|level| level.len).sum::<usize>();
        let (stored, lists) = (up_to(self.depth()), up_to(self.listed_size) * Self::LIST_BYTES);
        specials
            + lists
            + stored * Self::VALUE_BYTES
            + self.sketch.as_ref().map_or(0, Sketch::bytes)
    }
}
