//! A level's values as exponents and as bases, indexed on first use.

use hashbrown::{HashMap, HashSet};
use tchisla_expr::Feature;

use super::{Place, Store};
use crate::domain::{Exponent, Form, MAX_ROOTS, RATIONAL};

/// The most roots in a `Mix`.
pub(crate) const MAX_MIX_ROOTS: u8 = 2;
/// The most digits in the exponent of a mixed power. With more, (x·y^2)^p is no longer.
pub(crate) const MAX_MIX_EXPONENT_SIZE: u8 = 3;

/// A stored value used as an exponent in some form.
#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub(crate) exponent: Exponent,
    pub(crate) form: Form,
    pub(crate) place: Place,
    /// The operators of the value and the form.
    pub(crate) cost: u16,
    /// Whether no cheaper use has the same exponent.
    pub(crate) cheapest: bool,
}

pub(crate) struct Exponents {
    /// The cheapest uses, in runs of one denominator, each run by rising numerator.
    pub(crate) by_denominator: Vec<Vec<Use>>,
    /// Every use, in runs of one numerator, each run by rising denominator.
    pub(crate) by_numerator: Vec<Vec<Use>>,
    /// For a mix of one root and of two: the cheapest use for each whole exponent from 2 up.
    pub(crate) for_mix: [Vec<Use>; MAX_MIX_ROOTS as usize],
}

/// Stored values by the size of their `Factored::base_key`, each with its degree, which is
/// negative if the key is.
pub(crate) type Bases = HashMap<u64, Vec<(Place, i32)>>;

impl Store {
    /// Every way that the rules give to write a power, the plainest first.
    pub(crate) fn forms(&self) -> impl Iterator<Item = Form> + Clone + use<> {
        let rules = self.domain.rules;
        let most_roots = if rules.allows(Feature::Sqrt) { MAX_ROOTS } else { 0 };
        let kinds = [(false, false), (true, false), (false, true), (true, true)].into_iter();
        let kinds = kinds.filter(move |&(negated, as_root)| {
            (!negated || rules.allows(Feature::Neg))
                && rules.allows(if as_root { Feature::Root } else { Feature::Pow })
        });
        kinds.flat_map(move |(negated, as_root)| {
            (0..=most_roots).map(move |roots| Form { roots, negated, as_root })
        })
    }

    /// Whether square roots alone would give the exponent's denominator.
    fn only_roots(&self, exponent: Exponent) -> bool {
        exponent.q == 1 || (exponent.q.is_power_of_two() && self.domain.allows(Feature::Sqrt))
    }

    /// Whether a power does something that no shorter way does.
    pub(crate) fn is_useful(&self, exponent: Exponent, form: Form) -> bool {
        let only_roots = self.only_roots(exponent);
        match exponent {
            // Its outermost root is a step of its own.
            Exponent { p: 1, q, .. } if form.roots > 0 && q.is_multiple_of(2) => false,
            Exponent { p: 1, negative: false, of_negative: None | Some(true), .. }
                if only_roots =>
            {
                !self.domain.is_fewest()
            }
            Exponent { p: 1, negative: false, .. } if only_roots => {
                !self.domain.is_fewest() || self.domain.is_signed()
            }
            _ => true,
        }
    }

    pub(crate) fn exponents(&self, size: u8) -> &Exponents {
        self.level(size).exponents.get_or_init(|| {
            let mut uses = Vec::new();
            let could_be_small = |&place: &Place| {
                let ratio = self.value(place).ratio;
                ratio.num > 0
                    && [ratio.num, ratio.den]
                        .iter()
                        .all(|part| part >> part.trailing_zeros() <= 1024)
            };
            for place in self.places_in(size, RATIONAL).filter(could_be_small) {
                // Past this many roots the denominator is too large.
                let most_roots = self.value(place).ratio.height().trailing_zeros() + 10;
                for form in self.forms().filter(|form| u32::from(form.roots) <= most_roots) {
                    let exponent =
                        Exponent::new(self.value(place), form).filter(|&e| self.is_useful(e, form));
                    let Some(mut exponent) = exponent else { continue };
                    exponent.of_negative = exponent.of_negative.filter(|_| self.domain.is_signed());
                    let cost = self.cost(place) + form.operators();
                    uses.push(Use { exponent, form, place, cost, cheapest: false });
                }
            }
            // Where the fewest digits win, an exponent is of no use if fewer digits give it.
            let lower =
                || (1..size).filter(|_| self.domain.is_fewest()).map(|size| self.exponents(size));
            let known = |mixed: usize| -> HashSet<Exponent> {
                let uses = lower().flat_map(|lower| lower.by_numerator.iter().flatten());
                uses.filter(|used| usize::from(used.form.roots) >= mixed)
                    .map(|used| used.exponent)
                    .collect()
            };
            let known: [_; 1 + MAX_MIX_ROOTS as usize] = std::array::from_fn(known);
            uses.retain(|used| {
                !known[usize::from(used.form.roots.min(MAX_MIX_ROOTS))].contains(&used.exponent)
            });
            // Nor is 1/x, with roots or without, if it takes as many digits as (d/d)/x.
            let has_one = self.domain.is_fewest() && size > 1 && self.domain.allows(Feature::Div);
            uses.retain(|used| {
                !(has_one
                    && used.exponent.p == 1
                    && self.only_roots(used.exponent)
                    && !self.domain.is_signed())
            });
            uses.sort_by_key(|used| (used.exponent, used.cost));
            for same in uses.chunk_by_mut(|a, b| a.exponent == b.exponent) {
                same[0].cheapest = !known[0].contains(&same[0].exponent);
            }
            let for_mix = std::array::from_fn(|index| {
                let fits = |used: &&Use| {
                    let Exponent { p, q, negative, .. } = used.exponent;
                    let is_new = !known[index + 1].contains(&used.exponent);
                    usize::from(used.form.roots) > index
                        && is_new
                        && !used.form.as_root
                        && !negative
                        && q == 1
                        && p >= 2
                };
                let mut fitting: Vec<Use> = uses.iter().filter(fits).copied().collect();
                fitting.dedup_by_key(|used| used.exponent.p);
                fitting
            });
            let runs = uses.chunk_by(|a, b| a.exponent.q == b.exponent.q);
            let by_denominator = runs
                .map(|run| run.iter().filter(|used| used.cheapest).copied().collect::<Vec<_>>())
                .filter(|run| !run.is_empty())
                .collect();
            uses.sort_by_key(|used| used.exponent.p);
            let by_numerator =
                uses.chunk_by(|a, b| a.exponent.p == b.exponent.p).map(<[Use]>::to_vec).collect();
            Exponents { by_denominator, by_numerator, for_mix }
        })
    }

    pub(crate) fn bases(&self, size: u8) -> &Bases {
        self.level(size).bases.get_or_init(|| {
            let mut bases = Bases::new();
            for place in self.places(size).filter(|&place| !self.is_root(place)) {
                if let Some(base) =
                    self.domain.factored(self.value(place)).filter(|base| base.degree > 0)
                {
                    let key = base.base_key();
                    bases
                        .entry(key.unsigned_abs())
                        .or_default()
                        .push((place, base.degree as i32 * key.signum() as i32));
                }
            }
            bases
        })
    }

    /// Whether the value is the square root of another of its size. Its powers are then powers
    /// of that one with one more root, so it is never needed as a base.
    pub(crate) fn is_root(&self, place: Place) -> bool {
        let origin = self.origin(place);
        origin.chain.last() == Some(tchisla_expr::UnaryOp::Sqrt)
    }

    /// Some positive rational of the level, for powers in which its value does not matter.
    pub(crate) fn any_positive(&self, size: u8) -> Option<Place> {
        self.places_in(size, RATIONAL).find(|&place| self.value(place).is_positive())
    }
}
