//! The values of the next level that are [mixed](Mix) powers.

use tchisla_expr::BinaryOp::{Add, Mul};

use super::found::{Found, Slice};
use crate::domain::{BRIEF_BITS, Class, POWER_ROOM, RATIONAL, Value};
use crate::levels::exponents::ExponentUse;
use crate::levels::mixes::Weighted;
use crate::levels::recipe::{Mix, Op, Place, Recipe};
use crate::levels::store::Store;
use crate::number::Residue;

const ROOT_OF_GIANT: f64 = (1u64 << 28) as f64;

/// The mixed powers with one number of roots and one size of exponent.
struct Mixing<'a> {
    store: &'a Store,
    roots: u8,
    uses: &'a [ExponentUse],
    /// The digits in x and y together.
    total: u8,
}

/// Those with these values under the roots.
pub(super) fn mixed_powers(store: &Store, slice: &Slice, found: &mut Found) {
    let (domain, size) = (&store.domain, store.depth() + 1);
    let is_usable =
        |&place: &Place| !store.compound(place).is_root() && store.value(place).is_positive();
    for exponent_size in (1..size - slice.size).take(domain.mix_exponent_size(size).into()) {
        for (roots, uses) in (1..).zip(&store.exponents(exponent_size).for_mixes) {
            let Some(least) = uses.first() else { continue };
            // The power must fit a fraction or a brief giant, and so the mix must be well within
            // one. Only its reciprocal is a lasting giant if it is.
            let bound = match least.exponent.size() {
                1.0 => f64::INFINITY,
                least if size + POWER_ROOM <= domain.brief_size => {
                    (f64::from(BRIEF_BITS) / least).exp2()
                }
                least => (64.0 / least).exp2(),
            };
            let mixing = Mixing { store, roots, uses, total: size - exponent_size };
            slice.places().filter(is_usable).for_each(|x| mixing.with_each_y(x, bound, found));
        }
    }
}

impl Mixing<'_> {
    /// The height of the mix must be below `bound`.
    fn with_each_y(&self, place: Place, bound: f64, found: &mut Found) {
        let (store, domain) = (self.store, &self.store.domain);
        let (x, x_size, root) =
            (store.value(place), store.magnitude(place), self.stored_root(place));
        if let Some((mix, weight)) = Mix::doubling(domain, self.roots)
            && 2 * place.size() == self.total
            && root.is_none()
        {
            self.raise(mix, place, &Weighted::new(domain, place, weight), f64::INFINITY, found);
        }
        // The root of a giant may be raised back to one.
        let is_huge = x.class != RATIONAL
            && x_size > ROOT_OF_GIANT
            && domain.has_giant_powers(store.depth() + 1);
        let bound = if is_huge && store.shape(place).is_smooth() { bound * bound } else { bound };
        for y in store.weights(self.total - place.size(), self.roots) {
            if !may_cancel(x, y.weight, bound) {
                continue;
            }
            for mix in Mix::all(domain, self.roots) {
                let magnitude =
                    if mix.op == Mul { x_size * y.magnitude } else { x_size / y.magnitude };
                // Where the base is stored, plain powers are made of it.
                let has_base = |root| match mix.op {
                    Mul => domain.classes.product(y.place.class(), root).is_some(),
                    _ => domain.classes.quotient(y.place.class(), root).is_some(),
                };
                if magnitude < bound && magnitude * bound > 1.0 && !root.is_some_and(has_base) {
                    self.raise(mix, place, y, bound, found);
                }
            }
        }
    }

    /// The class of a value under the roots, if its level holds that and it is small.
    fn stored_root(&self, place: Place) -> Option<Class> {
        let (store, domain, degree) = (self.store, &self.store.domain, 1 << self.roots);
        let is_deep = self.roots > 1 && place.size() > domain.deep_root_size;
        (store.shape(place).degree().is_multiple_of(degree) && !is_deep).then_some(())?;
        let root = domain.value(&domain.monomial(store.value(place))?.root(degree)?, u8::MAX)?;
        (!root.is_giant()).then_some(root.class)
    }

    fn raise(&self, mix: Mix, x: Place, y: &Weighted, bound: f64, found: &mut Found) -> Option<()> {
        let (store, domain, size) = (self.store, &self.store.domain, self.store.depth() + 1);
        let (left, right) = mix.order(store.value(x), y.weight);
        let mixed =
            domain.arithmetic(if mix.op == Add { Mul } else { mix.op }, left, right, size)?;
        ((mixed.coefficient.height() as f64) < bound).then_some(())?;
        let (above, below) = mix.order([store.known(x).residue, store.inverse(x)], y.residues);
        let is_product = matches!(mix.op, Mul | Add);
        let residues: [Residue; 2] =
            [0, 1].map(|side| above[side] * below[side ^ usize::from(!is_product)]);
        // Plain powers are made of a mix that is stored, too.
        let is_stored = |size| store.find(size, mixed.class, residues[0]).is_some();
        let least =
            if domain.is_fewest() { self.total.saturating_sub(1).max(1) } else { self.total };
        (!(least..=self.total).any(is_stored)).then_some(())?;

        let base = domain.factored(mixed).filter(|base| base.shape.degree() > 0)?;
        let (size, shape, magnitude) = (size + POWER_ROOM, base.shape, domain.magnitude(mixed));
        let largest = f64::from(domain.largest_exponent(shape, size));
        for used in self.uses.iter().take_while(|used| used.exponent.size() <= largest) {
            let exponent = used.exponent;
            if mix.takes(exponent)
                && shape.degree().is_multiple_of(exponent.den)
                && domain.may_have_power(shape, exponent, size)
                && !found.takes_residue(domain, mixed.class, magnitude, residues, exponent)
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

/// Whether a product or quotient of two values could have a height below `bound`.
#[inline]
fn may_cancel(a: Value, b: Value, bound: f64) -> bool {
    let (high, low) = (a.coefficient.height() as f64, b.coefficient.height() as f64);
    // Radicals can give up some primes as well.
    let bound =
        if a.class == RATIONAL && b.class == RATIONAL { bound } else { bound * bound.max(1e5) };
    a.is_giant() || b.is_giant() || (high < low * bound && low < high * bound)
}
