//! The pairs of stored values of which `+ - * /` make the next level, a row at a time.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};

use crate::domain::{Class, PRODUCT_ROOM, RATIONAL, Span, WORD};
use crate::levels::bucket::Bucket;
use crate::levels::filter::Combine;
use crate::levels::recipe::Place;
use crate::levels::store::Store;
use crate::number::Residue;

/// Up to this size every pair of fractions is tried, so that each value gets its plainest recipe.
const THOROUGH_SIZE: u8 = 4;
/// The product of a radical with a lower height than this and a small one is a value.
const SMALL_FACTOR: u64 = 1 << 32;
/// A shorter row with a small operand is quicker to try than to sift.
const LEAST_SIFTED: usize = 16;

/// One operation on the value `a` and each value of a bucket. A subtraction serves for both orders.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) op: BinaryOp,
    pub(super) a: Place,
    pub(super) a_is_first: bool,
    pub(super) others: &'a Bucket,
    /// That of the first of the others.
    pub(super) start: Place,
    /// The indices of those that it takes, if it does not take all.
    pub(super) subset: Option<&'a [u32]>,
}

/// Which of the larger operands a smaller one goes with.
#[derive(Clone, Copy, PartialEq)]
enum Partners {
    All,
    /// The rationals, and the [pure](Bucket::pure) radicals.
    Unscaled,
    PureRadicals,
    Rationals,
    Giants,
}

/// Some values of one class that have the same partners.
struct Group {
    class: Class,
    partners: Partners,
    places: Vec<Place>,
}

/// A level's values that are needed as the smaller operand.
struct SmallSide {
    size: u8,
    /// By class.
    terms: Vec<Vec<Group>>,
    factors: Vec<Group>,
}

pub(super) struct Rows<'a> {
    store: &'a Store,
    sides: Vec<SmallSide>,
}

impl SmallSide {
    /// (f·b)·x is f·(b·x), which the smaller operand f gives; and likewise for sums. And any product
    /// with radicals is that of all its fractions times that of its pure radicals. So a scaled
    /// radical need be a factor only beside a giant or a radical that is not small, which could
    /// take a part of that out of the domain.
    fn new(store: &Store, size: u8) -> Self {
        let (domain, total) = (&store.domain, store.depth() + 1);
        let takes_all = total <= THOROUGH_SIZE;
        let as_fleeting = match total > domain.fleeting_size {
            true => (total - size <= domain.fleeting_size).then_some(Partners::Giants),
            false => Some(Partners::All),
        };
        let is_long = total > domain.brief_size && total - size > domain.fleeting_size;
        let as_giant = if is_long { Partners::Rationals } else { Partners::All };
        let as_term = |place: Place| match store.value(place).span() {
            Span::Fleeting => as_fleeting,
            _ => (takes_all || !store.compound(place).is_sum).then_some(Partners::All),
        };
        let as_factor = |place: Place| {
            let (compound, value) = (store.compound(place), store.value(place));
            match value.class {
                _ if value.span() == Span::Fleeting => as_fleeting,
                _ if value.is_giant() => (!compound.is_product).then_some(as_giant),
                RATIONAL if takes_all || !compound.is_product => Some(Partners::Unscaled),
                RATIONAL => Some(Partners::PureRadicals),
                _ if compound.is_scaled_radical => None,
                _ if value.coefficient.height() < SMALL_FACTOR => Some(Partners::Unscaled),
                _ => Some(Partners::All),
            }
        };
        let classes = 0..domain.classes.len();
        Self {
            size,
            terms: classes
                .clone()
                .map(|class| groups(store.places(size, class), as_term))
                .collect(),
            factors: classes
                .flat_map(|class| groups(store.places(size, class), as_factor))
                .collect(),
        }
    }
}

fn groups(
    places: impl Iterator<Item = Place>,
    partners: impl Fn(Place) -> Option<Partners>,
) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (place, partners) in places.filter_map(|place| Some((place, partners(place)?))) {
        match groups.iter_mut().find(|group| group.partners == partners) {
            Some(group) => group.places.push(place),
            None => groups.push(Group { class: place.class(), partners, places: vec![place] }),
        }
    }
    groups
}

impl<'a> Rows<'a> {
    pub(super) fn new(store: &'a Store) -> Self {
        let sizes = 1..=store.depth().div_ceil(2);
        Self { store, sides: sizes.map(|size| SmallSide::new(store, size)).collect() }
    }

    /// Visits those whose results have this class, until `visit` fails.
    #[inline]
    pub(super) fn each<E>(
        &self,
        class: Class,
        mut visit: impl FnMut(Row<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (store, domain) = (self.store, &self.store.domain);
        for side in &self.sides {
            let large = store.depth() + 1 - side.size;
            let mut rows = |op, a_is_first, group: &Group, other: Class| {
                let (others, start) = (store.bucket(large, other), Place::new(large, other, 0));
                let subset = match (group.partners, other) {
                    (Partners::All, _) | (Partners::Unscaled | Partners::Rationals, RATIONAL) => {
                        None
                    }
                    (Partners::PureRadicals, RATIONAL) | (Partners::Rationals, _) => return Ok(()),
                    (Partners::Giants, _) => Some(&others.giants[..]),
                    _ => Some(&others.pure[..]),
                };
                let rows =
                    group.places.iter().map(|&a| Row { op, a, a_is_first, others, start, subset });
                rows.take_while(|row| row.len() > 0 && domain.can_write(op))
                    .try_for_each(&mut visit)
            };
            for group in &side.terms[usize::from(class)] {
                rows(Add, true, group, class)?;
                rows(Sub, true, group, class)?;
            }
            for group in &side.factors {
                // x·a has the class if x has class/a, a/x if x has a/class, and x/a if x has class·a.
                if let Some(other) = domain.classes.quotient(class, group.class) {
                    rows(Mul, true, group, other)?;
                    rows(Div, true, group, domain.classes.reciprocal(other).0)?;
                }
                // Of two operands of one size, each is `a` in turn.
                if let Some(other) =
                    domain.classes.product(class, group.class).filter(|_| large != side.size)
                {
                    rows(Div, false, group, other)?;
                }
            }
        }
        Ok(())
    }
}

impl<'a> Row<'a> {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.subset.map_or(self.others.len(), <[_]>::len)
    }

    /// The residues of the results are those of the list, each combined with one more.
    #[inline]
    pub(super) fn residues(&self, store: &Store) -> (Combine, Residue, &'a [Residue]) {
        let a = store.known(self.a).residue;
        match self.op {
            Add => (Combine::Sum, a, &self.others.residues),
            Sub => (Combine::Sum, -a, &self.others.residues),
            Mul => (Combine::Product, a, &self.others.residues),
            _ if self.a_is_first => (Combine::Product, a, &self.others.inverses),
            _ => (Combine::Product, store.inverse(self.a), &self.others.residues),
        }
    }

    /// The indices of the others but for those whose sizes show that the result is no value.
    #[inline]
    pub(super) fn hopeful(&self, store: &Store, class: Class, indices: &mut Vec<u32>) {
        let (Self { op, a_is_first, others, .. }, a) = (*self, store.magnitude(self.a));
        let (domain, size) = (&store.domain, store.depth() + 1 + PRODUCT_ROOM);
        indices.clear();
        if self.len() < LEAST_SIFTED && !store.value(self.a).is_giant() {
            return match self.subset {
                Some(subset) => indices.extend(subset),
                None => indices.extend(0..others.len() as u32),
            };
        }
        let (least, most) = domain.small_magnitudes(class);
        let (low, high) = match op {
            _ if a == 0.0 => (0.0, f64::INFINITY),
            Add | Sub => (a / WORD, a * WORD),
            Mul => (least / a, most / a),
            _ if a_is_first => (a / most, a / least),
            _ => (least * a, most * a),
        };
        let has_giants =
            matches!(op, Mul | Div) && domain.class_has_giant(class, 0.0, f64::INFINITY, size);
        let makes_giant = |other: f64| {
            let result = if op == Mul {
                a * other
            } else if a_is_first {
                a / other
            } else {
                other / a
            };
            domain.class_has_giant(class, result, result, size)
        };
        let small = domain.small_magnitudes(self.start.class());
        let takes_small =
            has_giants || (low <= small.1 && high >= small.0) || self.start.class() == RATIONAL;
        let subset = if takes_small { self.subset } else { Some(&others.giants[..]) };
        indices.resize(subset.map_or(others.len(), <[_]>::len), 0);
        let mut len = 0;
        let mut offer = |index: u32| {
            let other = others.magnitudes[index as usize];
            let is_small = (low <= other) & (other <= high) | (other == 0.0);
            indices[len] = index;
            len += usize::from(is_small | (has_giants && !is_small && makes_giant(other)));
        };
        match subset {
            Some(subset) => subset.iter().copied().for_each(&mut offer),
            None => (0..others.len() as u32).for_each(&mut offer),
        }
        indices.truncate(len);
    }
}
