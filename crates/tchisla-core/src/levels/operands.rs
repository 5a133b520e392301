//! A level's values laid out as the known operands of sums and products.

use std::sync::OnceLock;

use tchisla_expr::BinaryOp::Mul;

use super::bucket::Bucket;
use super::filter::Combine;
use super::recipe::Place;
use super::rests::Rest;
use super::rough::RoughGroups;
use crate::domain::{Class, Domain, RATIONAL, Span, is_far};
use crate::number::{First, Residue};

/// Which of a level's values a goal is split by.
#[derive(Clone, Copy, Default)]
pub(crate) struct Selection {
    /// Whether they are also wanted on the right of `-` or `/`.
    pub(crate) on_right: bool,
    /// Whether that holds even for a divisor whose reciprocal is as short and as plain.
    pub(crate) spare_divisors: bool,
    /// Whether to take those that are [compound](super::bucket::Compound).
    pub(crate) compounds: bool,
    /// Whether their rests are split in turn, rather than looked up.
    pub(crate) is_followed: bool,
    /// Among terms, those that are not far from 1 are taken in any case.
    pub(crate) giants: bool,
    /// Whether the giants may be fleeting ones.
    pub(crate) fleeting: bool,
    /// These two are for factors. Terms have the goal's class.
    pub(crate) fractions: bool,
    pub(crate) radicals: bool,
}

impl Selection {
    pub(crate) fn takes(self, combine: Combine, bucket: &Bucket, at: usize) -> bool {
        match combine {
            Combine::Sum => self.takes_term(bucket, at),
            Combine::Product => self.takes_factor(bucket, at),
        }
    }

    fn takes_term(self, bucket: &Bucket, at: usize) -> bool {
        let (value, size) = (bucket.values[at], bucket.magnitudes[at]);
        (self.compounds || !bucket.compounds[at].is_sum)
            && (self.fleeting || value.span() != Span::Fleeting)
            && (self.giants || !value.is_giant() || !is_far(size, size))
    }

    fn takes_factor(self, bucket: &Bucket, at: usize) -> bool {
        let value = bucket.values[at];
        let is_of_kind = match value.class {
            _ if value.span() == Span::Fleeting => self.giants && self.fleeting,
            _ if value.is_giant() => self.giants,
            RATIONAL => self.fractions && !value.is_zero(),
            _ => self.radicals,
        };
        // No rule keeps a giant from being tried under a product, so f and then G finds f·G.
        let takes_product = self.compounds && (self.spare_divisors || !value.is_giant());
        is_of_kind && (!bucket.compounds[at].is_product || takes_product)
    }

    #[inline]
    fn number(self) -> usize {
        let Self { on_right, compounds, is_followed, giants, fleeting, .. } = self;
        let for_factors = [self.radicals, self.fractions, self.spare_divisors];
        let choices =
            for_factors.into_iter().chain([is_followed, fleeting, giants, compounds, on_right]);
        choices.fold(0, |number, choice| 2 * number + usize::from(choice))
    }
}

/// A stored value a as the known operand of an operation with x.
#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub(crate) place: Place,
    /// Whether it stands for x−a or x/a, rather than for x+a and a−x, or x·a and a/x.
    pub(crate) on_right: bool,
    pub(crate) magnitude: f64,
    /// Its denominator, or infinity if it is no fraction.
    pub(crate) denominator: f64,
}

impl Operand {
    #[inline]
    pub(crate) fn new(bucket: &Bucket, place: Place, on_right: bool) -> Self {
        let (value, magnitude) = (bucket.values[place.index()], bucket.magnitudes[place.index()]);
        let denominator = value.fraction().map_or(f64::INFINITY, |size| size.den as f64);
        Self { place, on_right, magnitude, denominator }
    }
}

/// Operands, each with the residue that takes it off a goal: the goal plus or times that one is
/// x, but for its sign or for being turned over.
pub(crate) struct Operands {
    pub(crate) operands: Vec<Operand>,
    pub(crate) residues: Vec<Residue>,
    /// The first halves again, side by side for the probing loop.
    pub(crate) firsts: Vec<First>,
    /// Of factors, once they are wanted.
    pub(super) groups: OnceLock<RoughGroups>,
    /// Once a sketch is asked for their rests.
    pub(super) rests: OnceLock<Vec<Rest>>,
}

impl Operands {
    /// The class of all the operands, if they have but one.
    #[inline]
    pub(crate) fn only_class(&self) -> Option<Class> {
        let [first, last] = [self.operands.first()?, self.operands.last()?];
        Some(first.place.class()).filter(|&class| class == last.place.class())
    }

    /// With room for each of so many values on either side.
    fn for_values(count: usize, selection: Selection) -> Self {
        let room = count << usize::from(selection.on_right);
        Self {
            operands: Vec::with_capacity(room),
            residues: Vec::with_capacity(room),
            firsts: Vec::with_capacity(room),
            groups: OnceLock::new(),
            rests: OnceLock::new(),
        }
    }

    fn push(&mut self, bucket: &Bucket, place: Place, on_right: bool, residue: Residue) {
        self.operands.push(Operand::new(bucket, place, on_right));
        self.residues.push(residue);
        self.firsts.push(residue.first);
    }
}

/// Picks the operands of a selection out of one level.
pub(super) struct Chooser<'a> {
    pub(super) domain: &'a Domain,
    pub(super) size: u8,
    pub(super) buckets: &'a [Bucket],
    pub(super) selection: Selection,
}

impl Chooser<'_> {
    /// The indices of a bucket in the order in which to try them. Where they are followed the
    /// plainest go first, and elsewhere the smallest.
    fn ordered(
        &self,
        bucket: &Bucket,
        only_giants: bool,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut indices: Vec<usize> = match only_giants {
            true => {
                bucket.giants.iter().map(|&at| at as usize).filter(|&at| is_wanted(at)).collect()
            }
            false => (0..bucket.len()).filter(|&at| is_wanted(at)).collect(),
        };
        indices.sort_by_cached_key(|&at| match self.selection.is_followed {
            true => bucket.recipes[at].cost.into(),
            false => bucket.magnitudes[at].to_bits(),
        });
        indices
    }

    pub(super) fn terms(&self, class: Class) -> Operands {
        let (selection, bucket) = (self.selection, &self.buckets[usize::from(class)]);
        let chosen = self.ordered(bucket, false, |at| selection.takes_term(bucket, at));
        let mut terms = Operands::for_values(chosen.len(), selection);
        for at in chosen {
            let place = Place::new(self.size, class, at);
            terms.push(bucket, place, false, -bucket.residues[at]);
            if selection.on_right {
                terms.push(bucket, place, true, bucket.residues[at]);
            }
        }
        terms
    }

    pub(super) fn factors(&self) -> Operands {
        let selection = self.selection;
        let buckets = (0..).zip(self.buckets);
        let buckets = buckets.take_while(|&(class, _)| {
            class == RATIONAL || selection.radicals || selection.fleeting
        });
        let chosen = |(class, bucket)| {
            let takes_small =
                if class == RATIONAL { selection.fractions } else { selection.radicals };
            (
                class,
                bucket,
                self.ordered(bucket, !takes_small, |at| selection.takes_factor(bucket, at)),
            )
        };
        let chosen: Vec<_> = buckets.map(chosen).collect();
        let mut factors =
            Operands::for_values(chosen.iter().map(|(.., it)| it.len()).sum(), selection);
        for (class, bucket, indices) in chosen {
            for at in indices {
                let place = Place::new(self.size, class, at);
                factors.push(bucket, place, false, bucket.inverses[at]);
                if selection.on_right
                    && (selection.spare_divisors || !self.is_spare_divisor(bucket, at))
                {
                    factors.push(bucket, place, true, bucket.residues[at]);
                }
            }
        }
        factors
    }

    /// Whether x/a is needless beside x·(1/a), which the same selection holds.
    fn is_spare_divisor(&self, bucket: &Bucket, at: usize) -> bool {
        let class = self.domain.classes.reciprocal(bucket.values[at].class).0;
        let others = &self.buckets[usize::from(class)];
        let serves = |other: usize| {
            others.recipes[other].cost <= bucket.recipes[at].cost
                && self.selection.takes_factor(others, other)
        };
        self.domain.can_write(Mul) && others.find(bucket.inverses[at]).is_some_and(serves)
    }
}

type Lazy<T> = OnceLock<Box<T>>;

/// The lists that searches have asked of one level.
pub(super) struct OperandLists {
    factors: [Lazy<Operands>; 256],
    terms: Vec<Lazy<[Lazy<Operands>; 32]>>,
}

impl OperandLists {
    pub(super) fn new(classes: Class) -> Self {
        let factors = std::array::from_fn(|_| OnceLock::new());
        Self { factors, terms: (0..classes).map(|_| OnceLock::new()).collect() }
    }

    #[inline]
    pub(super) fn factors(&self, selection: Selection) -> &Lazy<Operands> {
        &self.factors[selection.number()]
    }

    #[inline]
    pub(super) fn terms(&self, class: Class, selection: Selection) -> &Lazy<Operands> {
        &self.terms[usize::from(class)].get_or_init(Box::default)[selection.number() % 32]
    }
}
