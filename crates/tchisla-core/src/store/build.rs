//! Builds the next level from those below it.

use tchisla_expr::BinaryOp::{Div, Sub};

use super::pairing::Pairing;
use super::{Bucket, Filter, Level, Op, Origin, Store};
use crate::domain::{Class, Known, Residue};
use crate::limits::{Stop, Watch};
use crate::parallel::map_each;

type Candidates = Vec<(Known, Origin)>;

impl Store {
    /// Adds a level. Each class is filled by one thread in a fixed order, so the result does not
    /// depend on the number of threads.
    pub(crate) fn grow(&mut self, watch: &Watch) -> Result<(), Stop> {
        self.sketch = None;
        let size = self.depth() + 1;
        let parallel = self.pays_threads();
        let classes: Vec<Class> = self.domain.radicals.classes().collect();

        let mut buckets =
            map_each(parallel, classes.clone(), |class| self.arithmetic(class, watch));
        let literals = self.domain.literals(size).iter();
        let mut others = vec![
            literals
                .map(|&(spelling, known)| (known, Origin::new(Op::Literal(spelling), [], 0)))
                .collect(),
        ];
        others.extend(map_each(parallel, classes.clone(), |class| {
            let mut found = Candidates::new();
            self.powers(class, watch, &mut |power| found.push((power.known, power.origin)));
            found
        }));
        watch.check()?;
        self.distribute(&mut buckets, &others, parallel, watch);
        others = map_each(parallel, buckets.iter().collect(), |bucket| self.closure(bucket, watch));
        self.distribute(&mut buckets, &others, parallel, watch);
        drop(others);
        watch.check()?;

        map_each(parallel, buckets.iter_mut().collect(), |bucket| {
            bucket.inverses = Residue::inverses(&bucket.residues);
        });
        let filters = map_each(parallel, classes, |class| {
            let reciprocals = &buckets[usize::from(self.domain.radicals.inverse(class))].inverses;
            let residues = &buckets[usize::from(class)].residues;
            let mut filter = Filter::new(residues.len().midpoint(reciprocals.len()));
            filter.add(residues);
            filter.add(reciprocals);
            filter
        });
        self.levels.push(Level::new(buckets, filters));
        Ok(())
    }

    fn is_new(&self, class: Class, residue: Residue) -> bool {
        !self.domain.is_fewest() || self.find_lowest(class, residue).is_none()
    }

    fn distribute(
        &self,
        buckets: &mut [Bucket],
        lists: &[Candidates],
        parallel: bool,
        watch: &Watch,
    ) {
        let mut by_class = vec![Vec::new(); buckets.len()];
        for candidate in lists.iter().flatten() {
            by_class[usize::from(candidate.0.value.class)].push(candidate);
        }
        map_each(parallel, buckets.iter_mut().zip(by_class).collect(), |(bucket, candidates)| {
            for &&(Known { value, residue }, origin) in watch.over(candidates.iter()) {
                bucket
                    .offer(residue, origin, || self.is_new(value.class, residue).then_some(value));
            }
        });
    }

    /// The sums, differences, products and quotients that fall in one class.
    fn arithmetic(&self, class: Class, watch: &Watch) -> Bucket {
        let mut bucket = Bucket::with_capacity(self.expected_len(class));
        for left in 1..=self.depth() {
            self.pairings(class, left, |pairing| self.combine(&mut bucket, class, pairing, watch));
        }
        bucket
    }

    pub(super) fn expected_len(&self, class: Class) -> usize {
        let [.., before, last] = &self.levels[..] else { return 0 };
        last.buckets[usize::from(class)].len() * last.len / before.len.max(1)
    }

    fn combine(&self, into: &mut Bucket, class: Class, pairing: Pairing<'_>, watch: &Watch) {
        let Pairing { op, price, left, right } = pairing;
        for (i, j) in watch.over(pairing.pairs()) {
            let (a, b, residue) = (left.place(i), right.place(j), pairing.residue(i, j));
            let cost = price + left.bucket.origins[i].cost + right.bucket.origins[j].cost;
            let origin = |operands| Origin::new(Op::Arithmetic(op), operands, cost);
            let exact = || pairing.value(&self.domain, i, j);
            match op {
                Div if right.bucket.values[j].is_zero() => {}
                // One subtraction serves both orders; which of them is kept depends on its sign.
                Sub => {
                    let Some(value) = exact() else { continue };
                    let backward = (value.signed(!value.negative), -residue, [b, a]);
                    for (value, residue, operands) in [(value, residue, [a, b]), backward] {
                        if self.domain.is_signed() || !value.negative {
                            into.offer(residue, origin(operands), || {
                                self.is_new(class, residue).then_some(value)
                            });
                        }
                    }
                }
                _ => into
                    .offer(residue, origin([a, b]), || self.is_new(class, residue).then(exact)?),
            }
        }
    }

    /// What chains of unary operators make of a bucket's values.
    fn closure(&self, bucket: &Bucket, watch: &Watch) -> Candidates {
        let mut found = Candidates::new();
        for index in watch.over(0..bucket.len()) {
            self.chains_from(bucket.known(index), bucket.origins[index], &mut found);
        }
        found
    }

    fn chains_from(&self, known: Known, origin: Origin, found: &mut Candidates) {
        self.domain.images(known, origin.chain, |image, chain| {
            if !(matches!(origin.op, Op::Arithmetic(_) | Op::MixedPower(..))
                && chain.skips_arithmetic(self.depth() + 1, false))
            {
                let origin = Origin { chain, cost: origin.cost + 1, ..origin };
                found.push((image, origin));
                self.chains_from(image, origin, found);
            }
        });
    }
}
