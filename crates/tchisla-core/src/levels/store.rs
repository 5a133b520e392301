//! The stored levels of one digit in one tier, and what is looked up in them.

use std::sync::OnceLock;

use tchisla_expr::BinaryOp::{Div, Mul};
use tchisla_expr::{Digit, Expr};

use super::bucket::{Bucket, Compound};
use super::constants::{Constants, constants, levels_needed};
use super::exponents::{Division, Exponents};
use super::level::Level;
use super::recipe::{Cost, Place, Recipe};
use super::sketch::Sketch;
use super::sorted::Sorted;
use super::specials::Specials;
use crate::domain::{Class, Domain, Known, RATIONAL, Shape, Tier, Value, domain_for};
use crate::number::Residue;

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
    pub(crate) const VALUE_BYTES: usize = Level::VALUE_BYTES;

    /// What the lists that searches make of a level take for each of its values, as measured.
    pub(crate) const LIST_BYTES: usize = 240;

    pub(crate) fn new(digit: Digit, tier: Tier) -> Self {
        Self {
            domain: domain_for(digit, tier),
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
        let slot = self
            .constants
            .get(usize::from(size))
            .filter(|_| levels_needed(size) <= self.depth())?;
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

    pub(crate) fn specials(&self, class: Class) -> Option<&Sorted> {
        Some(self.specials.as_ref()?[usize::from(class)].sorted())
    }

    pub(crate) fn has_specials(&self) -> bool {
        self.specials.is_some()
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
