//! A level's values as exponents, indexed on first use.

use std::sync::OnceLock;

use hashbrown::HashMap;
use tchisla_expr::Feature;

use super::{MAX_MIX_ROOTS, Place, Store};
use crate::domain::{Exponent, Form, MAX_ROOTS, RATIONAL};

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

impl Use {
    /// How many of its roots can go to a `Mix`.
    fn mix_roots(&self) -> u8 {
        self.form.roots.min(MAX_MIX_ROOTS)
    }
}

/// For the key of each exponent, the most [`Use::mix_roots`] that it comes with.
type Given = HashMap<u32, u8>;

pub(crate) struct Exponents {
    /// By exponent, then by cost.
    uses: Vec<Use>,
    /// The cheapest uses, in runs of one denominator, each run by rising numerator.
    pub(crate) by_denominator: Vec<Vec<Use>>,
    by_numerator: OnceLock<Vec<Vec<Use>>>,
    /// For a mix of one root and of two: the cheapest use for each whole exponent, by rising size.
    pub(crate) for_mix: [Vec<Use>; MAX_MIX_ROOTS as usize],
    /// What the levels below give. Where the fewest digits win, this one need not.
    lower: Given,
}

impl Exponents {
    fn new(mut uses: Vec<Use>, lower: Given) -> Self {
        let is_new =
            |used: &Use, roots| lower.get(&used.exponent.key()).is_none_or(|&most| most < roots);
        uses.retain(|used| is_new(used, used.mix_roots()));
        uses.sort_by_cached_key(|used| u64::from(used.exponent.key()) << 16 | u64::from(used.cost));
        for same in uses.chunk_by_mut(|a, b| a.exponent == b.exponent) {
            same[0].cheapest = is_new(&same[0], 0);
        }
        let for_mix = std::array::from_fn(|index| {
            let roots = index as u8 + 1;
            let whole = uses.iter().take_while(|used| used.exponent.q == 1).filter(|used| {
                used.exponent.p >= 2 && !used.form.as_root && used.form.roots >= roots
            });
            let mut fitting: Vec<Use> = whole.filter(|used| is_new(used, roots)).copied().collect();
            fitting.dedup_by_key(|used| used.exponent.numerator());
            fitting
        });
        let cheapest: Vec<Use> = uses.iter().filter(|used| used.cheapest).copied().collect();
        let by_denominator = runs(&cheapest, |exponent| exponent.q);
        Self { uses, by_denominator, by_numerator: OnceLock::new(), for_mix, lower }
    }

    /// Every use, in runs of one numerator, each run by rising denominator.
    pub(crate) fn by_numerator(&self) -> &[Vec<Use>] {
        self.by_numerator.get_or_init(|| {
            let mut uses = self.uses.clone();
            uses.sort_by_cached_key(|used| used.exponent.p);
            runs(&uses, |exponent| exponent.p)
        })
    }

    /// What this level and those below give.
    fn given(&self) -> Given {
        let mut given = self.lower.clone();
        for used in &self.uses {
            let most = given.entry(used.exponent.key()).or_default();
            *most = used.mix_roots().max(*most);
        }
        given
    }
}

fn runs(uses: &[Use], key: impl Fn(Exponent) -> u32) -> Vec<Vec<Use>> {
    uses.chunk_by(|a, b| key(a.exponent) == key(b.exponent)).map(<[Use]>::to_vec).collect()
}

impl Store {
    pub(crate) fn exponents(&self, size: u8) -> &Exponents {
        self.level(size).exponents.get_or_init(|| {
            let prunes = size > 1 && self.domain.is_fewest();
            let lower = if prunes { self.exponents(size - 1).given() } else { Given::new() };
            let mut uses = self.uses(size);
            // 1/x, with roots or without, is of no use if it takes as many digits as (d/d)/x.
            if prunes && self.domain.allows(Feature::Div) && !self.domain.is_signed() {
                uses.retain(|used| used.exponent.p > 1 || !self.only_roots(used.exponent));
            }
            Exponents::new(uses, lower)
        })
    }

    fn uses(&self, size: u8) -> Vec<Use> {
        let (forms, mut uses) = (Vec::from_iter(self.forms()), Vec::new());
        for place in self.places_in(size, RATIONAL) {
            let e = self.value(place);
            let Some(most_roots) = Exponent::most_roots(e) else { continue };
            for &form in forms.iter().filter(|form| u32::from(form.roots) <= most_roots) {
                let useful = Exponent::new(e, form).filter(|&found| self.is_useful(found, form));
                let Some(mut exponent) = useful else { continue };
                exponent.of_negative = exponent.of_negative.filter(|_| self.domain.is_signed());
                let cost = self.cost(place) + form.operators();
                uses.push(Use { exponent, form, place, cost, cheapest: false });
            }
        }
        uses
    }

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
}
