//! The powers that belong in the next level.

use super::exponents::Use;
use super::{Op, Origin, Place, Store};
use crate::domain::{Class, Known, RATIONAL, Value};
use crate::limits::Watch;

/// A power for the next level.
pub(super) struct Power {
    pub(super) known: Known,
    pub(super) origin: Origin,
    /// Whether its square root, where a search could ask for that, is another of the powers.
    pub(super) brings_root: bool,
}

impl Store {
    /// The powers whose base, or whose x in a mix, is of one class.
    pub(super) fn powers(&self, class: Class, watch: &Watch, emit: &mut impl FnMut(Power)) {
        let size = self.depth() + 1;
        if class == RATIONAL {
            self.trivial_powers(size, emit);
        }
        for base_size in (1..size).filter(|&size| self.bucket(size, class).len() > 0) {
            let runs = &self.exponents(size - base_size).by_denominator;
            for base in watch.over(self.places_in(base_size, class)) {
                if !runs.is_empty() && !self.is_root(base) {
                    self.powers_of(base, runs, emit);
                }
            }
        }
        self.mixed_powers(class, watch, emit);
    }

    /// 0^x, 1^x and x^0, for which any x serves.
    fn trivial_powers(&self, size: u8, emit: &mut impl FnMut(Power)) {
        let [zero, one] = [Value::ZERO, Value::ONE].map(|value| self.domain.known(value));
        let Some(form) = self.forms().next() else { return };
        for part in 1..size {
            let Some(any) = self.any_positive(size - part) else { continue };
            let find = |known: Known| self.find(part, RATIONAL, known.residue);
            let ways = [
                find(zero).map(|base| (zero, [base, any])),
                find(one).map(|base| (one, [base, any])),
                find(zero).filter(|_| !form.as_root).map(|exponent| (one, [any, exponent])),
            ];
            for (known, [base, exponent]) in ways.into_iter().flatten() {
                let cost = 1 + self.cost(base) + self.cost(exponent);
                let origin = Origin::new(Op::Power(form), [base, exponent], cost);
                emit(Power { known, origin, brings_root: true });
            }
        }
    }

    fn powers_of(&self, place: Place, runs: &[Vec<Use>], emit: &mut impl FnMut(Power)) {
        let Known { value, residue } = self.known(place);
        let factored = self.domain.factored(value);
        let Some(base) = factored.filter(|base| base.degree > 0 || value.negative) else { return };
        let greatest = self.domain.greatest_power(&base.base);
        let possible = runs.iter().take_while(|run| run[0].exponent.q <= base.degree.max(1));
        for run in possible.filter(|run| base.degree % run[0].exponent.q == 0) {
            let step = base.degree / run[0].exponent.q;
            for used in run.iter().take_while(|used| used.exponent.p * step <= greatest) {
                let exponent = used.exponent;
                let sign = if value.negative { exponent.of_negative } else { Some(false) };
                let unsigned = self.domain.power(&base.base, exponent.numerator() * step as i32);
                let Some(power) = unsigned.zip(sign).map(|(unsigned, sign)| unsigned.signed(sign))
                else {
                    continue;
                };
                let known = if exponent.q == 1 && !value.negative {
                    let base = if exponent.negative { self.inverse(place) } else { residue };
                    Known { value: power, residue: base.pow(exponent.p.into()) }
                } else {
                    self.domain.known(power)
                };
                let cost = self.cost(place) + used.cost;
                let origin = Origin::new(Op::Power(used.form), [place, used.place], cost);
                // The exception is the one that `is_useful` makes.
                emit(Power { known, origin, brings_root: exponent.p > 1 });
            }
        }
    }
}
