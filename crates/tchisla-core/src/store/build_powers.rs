//! The powers that belong in the next level.

use super::build::Candidates;
use super::powers::Use;
use super::{MAX_MIX_EXPONENT_SIZE, Mix, MixKind, Op, Origin, Place, Store};
use crate::domain::{Class, GIANT, Known, RATIONAL, Residue, Value};
use crate::limits::Watch;

impl Store {
    /// 0^x, 1^x and x^0, for which any x serves.
    pub(super) fn trivial_powers(&self, size: u8) -> Candidates {
        let [zero, one] = [Value::ZERO, Value::ONE].map(|value| self.domain.known(value));
        let mut found = Candidates::new();
        let Some(form) = self.forms().next() else { return found };
        for part in 1..size {
            let Some(any) = self.any_positive(size - part) else { continue };
            let find = |known: Known| self.find(part, RATIONAL, known.residue);
            let ways = [
                find(zero).map(|base| (zero, [base, any])),
                find(one).map(|base| (one, [base, any])),
                find(zero).filter(|_| !form.as_root).map(|exponent| (one, [any, exponent])),
            ];
            found.extend(ways.into_iter().flatten().map(|(known, [base, exponent])| {
                (
                    known,
                    Origin::new(
                        Op::Power(form),
                        [base, exponent],
                        1 + self.cost(base) + self.cost(exponent),
                    ),
                )
            }));
        }
        found
    }

    /// The powers whose base, or whose x in a mix, is of one class.
    pub(super) fn powers(&self, size: u8, class: Class, watch: &Watch) -> Candidates {
        let mut found = Candidates::new();
        for base_size in 1..size {
            let runs = &self.exponents(size - base_size).by_denominator;
            for base in watch
                .over(self.places_in(base_size, class))
                .filter(|&base| !runs.is_empty() && !self.is_root(base))
            {
                self.powers_of(base, runs, &mut found);
            }
        }
        for exponent_size in 1..=MAX_MIX_EXPONENT_SIZE.min(size.saturating_sub(2)) {
            for (roots, uses) in (1..)
                .zip(&self.exponents(exponent_size).for_mix)
                .filter(|(_, uses)| !uses.is_empty())
            {
                for y_size in 1..size - exponent_size {
                    let x_size = size - exponent_size - y_size;
                    let ys =
                        self.places(y_size).take_while(|_| self.bucket(x_size, class).len() > 0);
                    for y in watch
                        .over(ys)
                        .filter(|&y| self.can_mix(class, y.class, roots) && !self.is_root(y))
                    {
                        self.mixed_powers(
                            watch.over(self.places_in(x_size, class)),
                            y,
                            roots,
                            uses,
                            &mut found,
                        );
                    }
                }
            }
        }
        found
    }

    fn inverse(&self, place: Place) -> Residue {
        self.bucket(place.size, place.class).inverses[place.index as usize]
    }

    fn powers_of(&self, place: Place, runs: &[Vec<Use>], found: &mut Candidates) {
        let Known { value, residue } = self.known(place);
        let Some(base) =
            self.domain.factored(value).filter(|base| base.degree > 0 || value.negative)
        else {
            return;
        };
        let greatest = self.domain.greatest_exponent(&base);
        let possible = runs.iter().take_while(|run| run[0].exponent.q <= base.degree.max(1));
        for run in possible.filter(|run| base.degree % run[0].exponent.q == 0) {
            for used in run.iter().take_while(|used| used.exponent.p <= greatest * used.exponent.q)
            {
                let exponent = used.exponent;
                let Some(negative) =
                    (if value.negative { exponent.of_negative } else { Some(false) })
                else {
                    continue;
                };
                let Some(power) = self.domain.raise(&base, exponent.numerator(), exponent.q) else {
                    continue;
                };
                let power = power.signed(negative);
                let known = if exponent.q == 1 && !value.negative {
                    let base = if exponent.negative { self.inverse(place) } else { residue };
                    Known { value: power, residue: base.pow(exponent.p.into()) }
                } else {
                    self.domain.known(power)
                };
                found.push((
                    known,
                    Origin::new(
                        Op::Power(used.form),
                        [place, used.place],
                        self.cost(place) + used.cost,
                    ),
                ));
            }
        }
    }

    fn mixed_powers(
        &self,
        xs: impl Iterator<Item = Place>,
        y: Place,
        roots: u8,
        uses: &[Use],
        found: &mut Candidates,
    ) {
        let Some(weight) = self.mix_weight(y, roots) else { return };
        let weight_inverse = self.inverse(y).pow(1 << roots);
        for x in xs.filter(|&x| self.value(x).is_positive()) {
            for kind in
                MixKind::ALL.into_iter().filter(|kind| self.domain.allows(kind.op().feature()))
            {
                let (a, b) = kind.order(self.value(x), weight.value);
                // The exponent is 2 or more, which doubles the height.
                let mixed = self
                    .domain
                    .arithmetic(kind.op(), a, b)
                    .filter(|mixed| mixed.ratio.height() >> 36 == 0);
                let Some(base) = mixed.and_then(|mixed| self.domain.factored(mixed)) else {
                    continue;
                };
                let residue = match kind {
                    MixKind::RootTimes => self.known(x).residue * weight.residue,
                    MixKind::RootOver => self.known(x).residue * weight_inverse,
                    MixKind::OverRoot => weight.residue * self.inverse(x),
                };
                let greatest = self.domain.greatest_exponent(&base);
                for used in uses.iter().take_while(|used| used.exponent.p <= greatest) {
                    let Some(value) = self.domain.raise(&base, used.exponent.numerator(), 1) else {
                        continue;
                    };
                    let (op, cost) = (
                        Op::MixedPower(Mix { roots, kind }, used.form),
                        1 + self.cost(x) + self.cost(y) + used.cost,
                    );
                    let known = Known { value, residue: residue.pow(used.exponent.p.into()) };
                    found.push((known, Origin::new(op, [x, y, used.place], cost)));
                }
            }
        }
    }

    fn can_mix(&self, x: Class, y: Class, roots: u8) -> bool {
        let radicals = &self.domain.radicals;
        let weight = (0..roots)
            .try_fold(y, |class, _| radicals.product(class, class))
            .filter(|_| x != GIANT);
        weight.is_some_and(|weight| {
            radicals.product(x, weight).or(radicals.quotient(x, weight)).is_some()
        })
    }

    /// What `y` becomes once the roots of a mix are taken outside: y² or y⁴.
    pub(crate) fn mix_weight(&self, y: Place, roots: u8) -> Option<Known> {
        let Known { value, residue } = self.known(y);
        let value = (0..roots)
            .try_fold(value, |value, _| self.domain.square(value))
            .filter(|_| !value.negative)?;
        Some(Known { value, residue: residue.pow(1 << roots) })
    }
}
