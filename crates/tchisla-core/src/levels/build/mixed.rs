//! The values of the next level that are [mixed](Mix) powers.

use std::cell::LazyCell;

use tchisla_expr::BinaryOp::{Add, Mul};

use super::found::{Found, Slice};
use crate::domain::{BRIEF_BITS, Class, POWER_ROOM, RATIONAL, SMALL_BITS, Shape};
use crate::levels::exponents::ExponentUse;
use crate::levels::mixes::Weighted;
use crate::levels::recipe::{Mix, Op, Place, Recipe};
use crate::levels::store::Store;
use crate::number::{Monomial, Residue};

const ROOT_OF_GIANT: f64 = (1u64 << 28) as f64;

/// The mixed powers with one number of roots and one size of exponent.
struct Mixing<'a> {
    store: &'a Store,
    roots: u8,
    uses: &'a [ExponentUse],
    /// The digits in x and y together.
    total: u8,
    weights: &'a [Weighted],
    /// A mix has fewer bits than the first of these, and its rough part fewer than the second.
    bits: f32,
    rough_bits: f32,
}

/// A value as the x of mixes. It is taken apart only if some y comes near to cancelling it.
struct Radicand<F> {
    place: Place,
    shape: Shape,
    number: LazyCell<Option<Monomial>, F>,
}

/// Those with these values under the roots.
pub(super) fn mixed_powers(store: &Store, slice: &Slice, found: &mut Found) {
    let (domain, size) = (&store.domain, store.depth() + 1);
    let exponent_sizes = (1..size - slice.size).take(domain.mix_exponent_size(size).into());
    let mixings = exponent_sizes.flat_map(|exponent_size| {
        (1..).zip(&store.exponents(exponent_size).for_mixes).filter_map(move |(roots, uses)| {
            let (least, total) = (uses.first()?.exponent.size() as f32, size - exponent_size);
            // The power must fit a fraction or a brief giant, and so the mix must be well within
            // one. Only its reciprocal is a lasting giant if it is.
            let bits = match least {
                1.0 => f32::INFINITY,
                _ if size + POWER_ROOM <= domain.brief_size => BRIEF_BITS / least,
                _ => SMALL_BITS / least,
            };
            let weights = store.level(total - slice.size).weights(domain, roots);
            Some(Mixing { store, roots, uses, total, weights, bits, rough_bits: 64.0 / least })
        })
    });
    let mixings: Vec<_> = mixings.collect();
    let is_usable =
        |&place: &Place| !store.compound(place).is_root() && store.value(place).is_positive();
    for place in slice.places().take_while(|_| !mixings.is_empty()).filter(is_usable) {
        let number = LazyCell::new(|| domain.monomial(store.value(place)));
        let x = Radicand { place, shape: store.shape(place), number };
        mixings.iter().for_each(|mixing| mixing.with_each_y(&x, found));
    }
}

impl Mixing<'_> {
    fn with_each_y(&self, x: &Radicand<impl FnOnce() -> Option<Monomial>>, found: &mut Found) {
        let (store, domain, place) = (self.store, &self.store.domain, x.place);
        let root = LazyCell::new(|| self.stored_root(place, x.number.as_ref()?));
        if 2 * place.size() == self.total
            && let Some((mix, weight)) = Mix::doubling(domain, self.roots)
            && let Some((y, number)) = Weighted::new(domain, place, weight).zip(x.number.as_ref())
            && root.is_none()
        {
            self.raise(mix, (place, number), &y, f32::INFINITY, found);
        }
        // The root of a giant may be raised back to one.
        let is_huge = place.class() != RATIONAL
            && x.shape.is_smooth()
            && store.magnitude(place) > ROOT_OF_GIANT
            && domain.has_giant_powers(store.depth() + 1);
        let bits = if is_huge { 2.0 * self.bits } else { self.bits };
        for y in self.weights.iter().filter(|y| x.shape.may_cancel(y.shape, bits, self.rough_bits))
        {
            for mix in Mix::all(domain, self.roots) {
                let (own, other) = (store.magnitude(place), y.magnitude);
                let magnitude = if mix.op == Mul { own * other } else { own / other };
                // Where the base is stored, plain powers are made of it.
                let has_base = |root| match mix.op {
                    Mul => domain.classes.product(y.place.class(), root).is_some(),
                    _ => domain.classes.quotient(y.place.class(), root).is_some(),
                };
                if f32::from(binary_exponent(magnitude).abs()) <= bits + 1.0
                    && !root.is_some_and(has_base)
                    && let Some(number) = x.number.as_ref()
                {
                    self.raise(mix, (place, number), y, bits, found);
                }
            }
        }
    }

    /// The class of a value under the roots, if its level holds that and it is small.
    fn stored_root(&self, place: Place, number: &Monomial) -> Option<Class> {
        let (store, domain, degree) = (self.store, &self.store.domain, 1 << self.roots);
        let is_deep = self.roots > 1 && place.size() > domain.deep_root_size;
        (store.shape(place).degree().is_multiple_of(degree) && !is_deep).then_some(())?;
        let root = domain.value(&number.root(degree)?, u8::MAX)?;
        (!root.is_giant()).then_some(root.class)
    }

    /// The mix must have fewer bits than given.
    fn raise(
        &self,
        mix: Mix,
        (x, number): (Place, &Monomial),
        y: &Weighted,
        bits: f32,
        found: &mut Found,
    ) -> Option<()> {
        let (store, domain, size) = (self.store, &self.store.domain, self.store.depth() + 1);
        let ((left, right), is_product) =
            (mix.order(number, &y.weight), matches!(mix.op, Mul | Add));
        let number = left.times(&if is_product { *right } else { right.reciprocal() })?;
        (domain.classes.basis.bits(&number) < bits).then_some(())?;
        let (above, below) = mix.order([store.known(x).residue, store.inverse(x)], y.residues);
        let residues: [Residue; 2] =
            [0, 1].map(|side| above[side] * below[side ^ usize::from(!is_product)]);
        let class = domain.classes.of(&number)?;
        // Plain powers are made of a mix that is stored, too. To note one twice costs less than this.
        if found.powers.is_none() {
            let is_stored = |size| store.find(size, class, residues[0]).is_some();
            let least = self.total.saturating_sub(domain.is_fewest().into()).max(1);
            domain.value(&number, size).filter(|_| !(least..=self.total).any(is_stored))?;
        }

        let base = Some(domain.ready_for_powers(number)).filter(|base| base.shape.degree() > 0)?;
        let (size, shape) = (size + POWER_ROOM, base.shape);
        let (left, right) = mix.order(store.magnitude(x), y.magnitude);
        let magnitude = if is_product { left * right } else { left / right };
        let has_root = LazyCell::new(|| {
            number.root(2).is_some_and(|root| domain.classes.may_have_odd_power(&root))
        });
        let largest = f64::from(domain.largest_exponent(shape, size));
        for used in self.uses.iter().take_while(|used| used.exponent.size() <= largest) {
            let exponent = used.exponent;
            if mix.takes(exponent)
                && (exponent.den == 1 || *has_root)
                && domain.may_have_power(shape, exponent, size)
                && !found.takes_residue(domain, class, magnitude, residues, exponent)
                && let Some(power) = domain.power(&base, exponent.num, exponent.den, size)
            {
                let op = Op::MixedPower(mix, used.form);
                let cost = op.cost(domain) + used.cost + store.cost(x) + store.cost(y.place);
                found.exact.push((power, Recipe::new(op, [x, y.place, used.place], cost)));
            }
        }
        Some(())
    }
}

/// The logarithm to base 2, rounded down.
#[inline]
fn binary_exponent(magnitude: f64) -> i16 {
    (magnitude.to_bits() >> 52) as i16 - 1023
}
