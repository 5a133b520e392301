//! Which of a level's values can be multiplied into a goal of some class.
//!
//! A small level is spread over many classes with a value or two in each. Setting up a loop for
//! each would cost more than its probes, so those are gathered into one list.

use super::{Place, Store};
use crate::domain::{Class, GIANT, Residue};

/// A class with at least this many values is worth a loop of its own.
const OWN_LOOP: usize = 24;

/// One probe for a goal g: is g·`factor` in the filter of the class `filter`?
pub(crate) struct Probe {
    pub(crate) factor: Residue,
    pub(crate) filter: Class,
    pub(crate) operand: Place,
    /// Whether the factor is the operand's inverse, rather than the operand.
    pub(crate) is_inverse: bool,
}

#[derive(Default)]
pub(crate) struct Factors {
    /// The classes that are worth a loop.
    pub(crate) classes: Vec<Class>,
    /// The probes for all the others, those by inverses first.
    pub(crate) probes: Vec<Probe>,
    /// How many of the probes are by inverses.
    pub(crate) inverses: usize,
}

impl Store {
    /// The filters to probe with g/a and with g·a, for g and a of these classes. A filter holds
    /// reciprocals too, so the probe with g/a stands for a/g as well.
    #[inline]
    pub(crate) fn filter_classes(&self, goal: Class, operand: Class) -> [Option<Class>; 2] {
        let radicals = &self.domain.radicals;
        let quotient = radicals
            .quotient(goal, operand)
            .or(radicals.quotient(operand, goal).map(|class| radicals.inverse(class)));
        [quotient, radicals.product(goal, operand)]
    }

    pub(crate) fn factors(&self, size: u8, goal: Class) -> &Factors {
        self.level(size).factors[usize::from(goal)].get_or_init(|| {
            let mut factors = Factors::default();
            for &class in self.domain.radicals.partners(goal) {
                let bucket = self.bucket(size, class);
                if bucket.len() >= OWN_LOOP || class <= GIANT {
                    factors.classes.push(class);
                    continue;
                }
                let kinds = self
                    .filter_classes(goal, class)
                    .into_iter()
                    .zip([(&bucket.inverses, true), (&bucket.residues, false)]);
                for (filter, (residues, is_inverse)) in
                    kinds.filter_map(|(filter, kind)| Some((filter?, kind)))
                {
                    let probe = |(operand, &factor)| Probe { factor, filter, operand, is_inverse };
                    factors.probes.extend(self.places_in(size, class).zip(residues).map(probe));
                }
            }
            factors.probes.sort_by_key(|probe| !probe.is_inverse);
            factors.inverses = factors.probes.partition_point(|probe| probe.is_inverse);
            factors
        })
    }
}
