//! The next level as its filters alone.
//!
//! A search only asks the highest level whether it holds a value, and the answer is nearly always
//! no. So that level needs no exact values, origins or tables: where its filter says yes, the
//! search splits that one goal to learn how. The filters may hold too much, but must miss nothing.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashSet;
use tchisla_expr::BinaryOp::{Div, Mul};

use super::build_powers::Power;
use super::pairing::{Operands, Pairing};
use super::{Filter, Store};
use crate::domain::{Chain, Class, GIANT, GIANTS, Known, RATIONAL, Radicand, Residue};
use crate::limits::{Stop, Watch};
use crate::parallel::{fold_each, map_each};

/// How many residues wait to go into a filter together.
const BATCH: usize = 1024;
/// No larger integer has a factorial or a gamma in the domain.
const LARGEST_ARGUMENT: u64 = *GIANTS.end() + 1;

/// A share of the work.
#[derive(Clone, Copy)]
enum Part {
    Powers(Class),
    /// With the size of the left operand.
    Arithmetic(Class, u8),
}

/// Draws parts of a sketch on one thread.
struct Pen<'a> {
    store: &'a Store,
    watch: &'a Watch,
    filters: &'a [Mutex<Filter>],
    /// By size and class.
    radicands: &'a [Vec<Vec<Radicand>>],
    /// By class: values whose reciprocals are still to be found, and keys that are ready.
    values: Vec<Vec<Residue>>,
    keys: Vec<Vec<Residue>>,
    /// The values whose images are marked, of those that are likely to come again.
    expanded: HashSet<u64>,
}

impl Store {
    /// The size of a sketch's filters is judged from the two levels below it.
    pub(crate) const FIRST_SKETCH: u8 = 3;

    /// Sketches the next level, which must be [`FIRST_SKETCH`](Self::FIRST_SKETCH) or higher, under
    /// rules that ration no operator. The result does not depend on the order of the work.
    pub(crate) fn sketch(&mut self, watch: &Watch) -> Result<(), Stop> {
        let (size, classes) = (self.depth() + 1, self.domain.radicals.classes());
        let parallel = self.pays_threads();
        let radicands_of = |size| {
            map_each(parallel, self.level(size).buckets.iter().collect(), |bucket| {
                bucket.values.iter().map(|&value| self.domain.radicand(value)).collect()
            })
        };
        let radicands: Vec<_> = (1..size).map(radicands_of).collect();
        let filter = |class| Mutex::new(Filter::new(self.expected_len(class)));
        let filters: Vec<_> = classes.clone().map(filter).collect();
        let pen = || Pen {
            store: self,
            watch,
            filters: &filters,
            radicands: &radicands,
            values: vec![Vec::new(); filters.len()],
            keys: vec![Vec::new(); filters.len()],
            expanded: HashSet::new(),
        };
        // Neighbours in this order write to different filters, so threads seldom wait for each other.
        let arithmetic = (1..size)
            .rev()
            .flat_map(|left| classes.clone().map(move |class| Part::Arithmetic(class, left)));
        let parts = classes.clone().map(Part::Powers).chain(arithmetic);
        let mut first = pen();
        self.domain.literals(size).iter().for_each(|&(_, known)| first.mark_with_images(known));
        first.finish();
        fold_each(parallel, parts, pen, Pen::draw, Pen::finish);
        watch.check()?;
        let unwrap = |filter: Mutex<_>| filter.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.sketch = Some(filters.into_iter().map(unwrap).collect());
        Ok(())
    }
}

/// Whether the value, sign aside, is small enough for a factorial or a gamma.
fn is_argument(known: Known) -> bool {
    known.value.signed(false).natural().is_some_and(|n| n <= LARGEST_ARGUMENT)
}

impl<'a> Pen<'a> {
    fn draw(&mut self, part: Part) {
        let (store, watch) = (self.store, self.watch);
        match part {
            Part::Powers(class) => store.powers(class, watch, &mut |power| self.power(power)),
            Part::Arithmetic(class, left) => store.pairings(class, left, |pairing| {
                let has_giant = [pairing.left.class, pairing.right.class].contains(&GIANT);
                match pairing.op {
                    Mul | Div if !has_giant => self.products(class, pairing),
                    _ => watch
                        .over(pairing.pairs())
                        .filter_map(|(i, j)| pairing.known(&store.domain, i, j))
                        .for_each(|known| self.mark_with_images(known)),
                }
            }),
        }
    }

    fn power(&mut self, Power { known, brings_root, .. }: Power) {
        if brings_root && !is_argument(known) {
            self.mark(known);
        } else {
            self.mark_with_images(known);
        }
    }

    /// Most of a level. They cost a product of residues each, but for the few that may have a
    /// root or a factorial.
    fn products(&mut self, class: Class, pairing: Pairing<'_>) {
        let (Pairing { left, right, .. }, domain) = (pairing, &self.store.domain);
        let divides = pairing.op == Div;
        let (lefts, rights) = (self.radicands(left), self.radicands(right));
        let has_roots = domain.radicals.may_have_roots(class);
        let reciprocals = domain.radicals.inverse(class);
        for (i, j) in self.watch.over(pairing.pairs()) {
            let residue = pairing.residue(i, j);
            self.key(class, residue);
            // The reciprocal of a quotient is another quotient.
            if !divides {
                self.key(reciprocals, left.bucket.inverses[i] * right.bucket.inverses[j]);
            }
            let may_have_image = has_roots
                && domain.may_have_root((lefts[i], left.class), rights[j], divides)
                || class == RATIONAL && residue.is_within(LARGEST_ARGUMENT);
            if may_have_image
                && !self.expanded.contains(&residue.unsigned())
                && let Some(known) = pairing.known(domain, i, j)
            {
                self.expand_once(known);
            }
        }
    }

    fn radicands(&self, operands: Operands<'_>) -> &'a [Radicand] {
        &self.radicands[usize::from(operands.size) - 1][usize::from(operands.class)]
    }

    fn mark_with_images(&mut self, known: Known) {
        if is_argument(known) { self.expand_once(known) } else { self.expand(known) }
    }

    fn expand_once(&mut self, known: Known) {
        // A small factorial is both an integer and a giant, with one residue.
        let key = known.residue.unsigned() | u64::from(known.value.class == GIANT) << 63;
        if self.expanded.insert(key) {
            self.expand(known);
        }
    }

    /// Filters ignore the sign, and only a positive value has images.
    fn expand(&mut self, known: Known) {
        let unsigned = Known { value: known.value.signed(false), ..known };
        self.mark(unsigned);
        self.store.domain.images(unsigned, Chain::default(), |image, _| self.expand_once(image));
    }

    #[inline]
    fn mark(&mut self, Known { value, residue }: Known) {
        let waiting = &mut self.values[usize::from(value.class)];
        waiting.push(residue);
        if waiting.len() >= BATCH {
            self.flush(value.class);
        }
    }

    #[inline]
    fn key(&mut self, class: Class, residue: Residue) {
        let waiting = &mut self.keys[usize::from(class)];
        waiting.push(residue);
        if waiting.len() >= BATCH {
            self.flush(class);
        }
    }

    fn flush(&mut self, class: Class) {
        let index = usize::from(class);
        if !self.values[index].is_empty() {
            let inverses = Residue::inverses(&self.values[index]);
            self.filter(self.store.domain.radicals.inverse(class)).add(&inverses);
        }
        let mut filter = self.filter(class);
        for waiting in [&mut self.values[index], &mut self.keys[index]] {
            filter.add(waiting);
            waiting.clear();
        }
    }

    fn filter(&self, class: Class) -> MutexGuard<'a, Filter> {
        self.filters[usize::from(class)].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(mut self) {
        self.store.domain.radicals.classes().for_each(|class| self.flush(class));
    }
}

#[cfg(test)]
mod tests {
    use tchisla_expr::Feature::{Add, Decimal, Div, Gamma, Mul, Neg, Pow, Repeating, Root, Sqrt};
    use tchisla_expr::{Digit, Rules};

    use super::*;

    #[test]
    fn a_sketch_holds_every_value_of_the_level_and_its_reciprocal() {
        let forbidding = [Add, Div, Mul, Neg, Pow, Sqrt].map(|rule| Rules::default().forbid(rule));
        let allowing = [Decimal, Gamma, Repeating, Root].map(|rule| Rules::default().allow(rule));
        let exact = Rules::default().exactly(6);
        let others = [Rules::default(), exact, exact.forbid(Neg)];
        for rules in others.into_iter().chain(forbidding).chain(allowing) {
            for digit in Digit::all() {
                let (mut store, watch) = (Store::new(digit, rules), Watch::never());
                while store.depth() < 2 || store.level(store.depth()).len < 700 {
                    store.grow(&watch).unwrap();
                }
                store.sketch(&watch).unwrap();
                let filters = store.sketch.take().unwrap();
                store.grow(&watch).unwrap();
                let holds = |class: Class, residue| filters[usize::from(class)].may_hold(residue);
                let missed = store.places(store.depth()).find(|&place| {
                    let reciprocals = store.domain.radicals.inverse(place.class);
                    !holds(place.class, store.known(place).residue)
                        || !holds(reciprocals, store.inverse(place))
                });
                assert_eq!(missed.map(|place| store.tree(place).to_string()), None, "{rules:?}");
            }
        }
    }
}
