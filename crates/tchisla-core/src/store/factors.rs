//! Which of a level's values can be multiplied into a goal of some class.
//!
//! A small level is spread over many classes with a value or two in each. Setting up a loop for
//! each would cost more than its probes, so those are gathered into one list.

use tchisla_expr::Feature;

use super::{Place, Store};
use crate::domain::{Class, GIANT, Residue};

/// A class with at least this many values is worth a loop of its own.
const OWN_LOOP: usize = 24;

/// Why a goal g is probed with an operand a. Each kind is needed less often than the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// With g/a, for x·a and a/x.
    Factor,
    /// With g·a, for x/a.
    Divisor,
    /// Likewise, where x·(1/a) is as short and as simple. That holds for about half of a level.
    SpareDivisor,
}

/// One probe for a goal g: is g·`factor` in the filter of the class `filter`?
pub(crate) struct Probe {
    pub(crate) factor: Residue,
    pub(crate) filter: Class,
    pub(crate) operand: Place,
    pub(crate) role: Role,
}

/// The probes of one role and one class, laid out for a loop.
pub(crate) struct Run {
    pub(crate) role: Role,
    pub(crate) class: Class,
    pub(crate) factors: Vec<Residue>,
    /// Those of the operands in their bucket.
    pub(crate) indices: Vec<u32>,
}

/// The probes of one class.
pub(super) type Runs = [Run; 3];

#[derive(Default)]
pub(crate) struct Factors {
    /// The classes that are worth a loop.
    pub(crate) classes: Vec<Class>,
    /// The probes for all the others, by role.
    probes: Vec<Probe>,
}

impl Factors {
    pub(crate) fn probes_up_to(&self, role: Role) -> &[Probe] {
        &self.probes[..self.probes.partition_point(|probe| probe.role <= role)]
    }
}

impl Store {
    /// The filter to probe for a goal of some class. A filter holds reciprocals too, so the probe
    /// with g/a stands for a/g as well.
    #[inline]
    pub(crate) fn filter_class(&self, goal: Class, run: &Run) -> Option<Class> {
        let radicals = &self.domain.radicals;
        match run.role {
            Role::Factor => radicals
                .quotient(goal, run.class)
                .or(radicals.quotient(run.class, goal).map(|class| radicals.inverse(class))),
            _ => radicals.product(goal, run.class),
        }
    }

    pub(crate) fn runs(&self, size: u8, class: Class) -> &Runs {
        self.level(size).runs[usize::from(class)].get_or_init(|| {
            let len = self.bucket(size, class).len();
            let run = |role| {
                let room = if role == Role::Factor { len } else { 0 };
                Run {
                    role,
                    class,
                    factors: Vec::with_capacity(room),
                    indices: Vec::with_capacity(room),
                }
            };
            let mut runs = Box::new([Role::Factor, Role::Divisor, Role::SpareDivisor].map(run));
            for place in self.places_in(size, class) {
                let role = if self.is_spare(place) { Role::SpareDivisor } else { Role::Divisor };
                for (role, factor) in
                    [(Role::Factor, self.inverse(place)), (role, self.known(place).residue)]
                {
                    runs[role as usize].factors.push(factor);
                    runs[role as usize].indices.push(place.index);
                }
            }
            runs
        })
    }

    fn is_spare(&self, place: Place) -> bool {
        let (class, inverse) = (self.domain.radicals.inverse(place.class), self.inverse(place));
        let reciprocal = self.find(place.size, class, inverse).filter(|_| class != GIANT);
        self.domain.allows(Feature::Mul)
            && reciprocal.is_some_and(|reciprocal| self.cost(reciprocal) <= self.cost(place))
    }

    pub(crate) fn factors(&self, size: u8, goal: Class) -> &Factors {
        self.level(size).factors[usize::from(goal)].get_or_init(|| {
            let mut factors = Factors::default();
            for &class in self.domain.radicals.partners(goal) {
                match self.bucket(size, class).len() {
                    0 => continue,
                    1..OWN_LOOP if class > GIANT => {}
                    _ => {
                        factors.classes.push(class);
                        continue;
                    }
                }
                for run in self.runs(size, class) {
                    let Some(filter) = self.filter_class(goal, run) else { continue };
                    let probe = |(&factor, &index)| {
                        let operand = Place { index, size, class };
                        Probe { factor, filter, operand, role: run.role }
                    };
                    factors.probes.extend(run.factors.iter().zip(&run.indices).map(probe));
                }
            }
            factors.probes.sort_by_key(|probe| probe.role);
            factors
        })
    }
}
