//! The mixed powers that belong in the next level: see [`Mix`].

use super::build_powers::Power;
use super::exponents::Use;
use super::{MAX_MIX_EXPONENT_SIZE, MAX_MIX_ROOTS, Mix, MixKind, Op, Origin, Place, Store};
use crate::domain::{Class, Known, Parts, Residue};
use crate::limits::Watch;

/// One side of a mix once its roots are taken outside: x, or the weight of y.
pub(super) struct Side {
    place: Place,
    class: Class,
    parts: Parts,
    residue: Residue,
    inverse: Residue,
}

/// A level's values as y, for a mix of one root and of two.
pub(super) type Weights = [Vec<Side>; MAX_MIX_ROOTS as usize];

impl Store {
    /// What `y` becomes once the roots of a mix are taken outside: y² or y⁴.
    pub(crate) fn mix_weight(&self, y: Place, roots: u8) -> Option<Known> {
        let Known { value, residue } = self.known(y);
        let value = (0..roots)
            .try_fold(value, |value, _| self.domain.square(value))
            .filter(|_| !value.negative)?;
        Some(Known { value, residue: residue.pow(1 << roots) })
    }

    fn side(&self, place: Place, roots: u8) -> Option<Side> {
        let Known { value, residue } = self.mix_weight(place, roots)?;
        let (parts, inverse) = (self.domain.parts(value)?, self.inverse(place).pow(1 << roots));
        Some(Side { place, class: value.class, parts, residue, inverse })
    }

    fn weights(&self, size: u8) -> &Weights {
        self.level(size).weights.get_or_init(|| {
            let ys = self.places(size).filter(|&y| !self.is_root(y));
            std::array::from_fn(|index| {
                ys.clone().filter_map(|y| self.side(y, index as u8 + 1)).collect()
            })
        })
    }

    /// Those whose x is of one class.
    pub(super) fn mixed_powers(&self, class: Class, watch: &Watch, emit: &mut impl FnMut(Power)) {
        let size = self.depth() + 1;
        let xs = (1..size.saturating_sub(1)).flat_map(|x_size| self.places_in(x_size, class));
        for x in watch.over(xs).filter_map(|x| self.side(x, 0)) {
            let rest = size - x.place.size;
            for exponent_size in 1..=MAX_MIX_EXPONENT_SIZE.min(rest - 1) {
                let by_roots = (1..).zip(&self.exponents(exponent_size).for_mix);
                for (roots, uses) in by_roots.filter(|(_, uses)| !uses.is_empty()) {
                    let ys = &self.weights(rest - exponent_size)[usize::from(roots) - 1];
                    for y in watch.over(ys.iter()) {
                        self.mix(&x, y, roots, uses, emit);
                    }
                }
            }
        }
    }

    #[inline]
    fn mix(&self, x: &Side, y: &Side, roots: u8, uses: &[Use], emit: &mut impl FnMut(Power)) {
        let radicals = &self.domain.radicals;
        let mut raise = |kinds: &[MixKind], parts: Option<Parts>, [a, b]: [[Residue; 2]; 2]| {
            let Some(parts) = parts else { return };
            let greatest = self.domain.greatest_power(&parts);
            for used in uses.iter().take_while(|used| used.exponent.p <= greatest) {
                for &kind in kinds.iter().filter(|kind| kind.takes(used.exponent, &self.domain)) {
                    let is_inverted = used.exponent.negative != (kind == MixKind::OverRoot);
                    let (p, side) = (used.exponent.p as i32, usize::from(is_inverted));
                    let Some(value) = self.domain.power(&parts, if is_inverted { -p } else { p })
                    else {
                        continue;
                    };
                    let known = Known { value, residue: (a[side] * b[side]).pow(p as u64) };
                    let op = Op::MixedPower(Mix { roots, kind }, used.form);
                    let cost = 1 + self.cost(x.place) + self.cost(y.place) + used.cost;
                    let origin = Origin::new(op, [x.place, y.place, used.place], cost);
                    emit(Power {
                        known,
                        origin,
                        brings_root: Mix::brings_root(used.exponent, &self.domain),
                    });
                }
            }
        };
        let own = [x.residue, x.inverse];
        if radicals.product(x.class, y.class).is_some() {
            raise(&[MixKind::RootTimes], x.parts.times(&y.parts), [own, [y.residue, y.inverse]]);
        }
        if radicals.quotient(x.class, y.class).is_some() {
            let kinds = [MixKind::RootOver, MixKind::OverRoot];
            raise(&kinds, x.parts.times(&y.parts.recip()), [own, [y.inverse, y.residue]]);
        }
    }
}
