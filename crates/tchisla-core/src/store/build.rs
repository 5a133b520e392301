//! Builds the next level from those below it.

use std::sync::OnceLock;

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};

use super::{Bucket, Filter, Level, Op, Origin, Place, Store};
use crate::domain::{Class, GIANT, Known, RATIONAL, Residue};
use crate::limits::{Stop, Watch};
use crate::parallel::map_each;

/// Below this many values in the last level, threads cost more than they save.
const PARALLEL_FROM: usize = 500;

pub(super) type Candidates = Vec<(Known, Origin)>;

impl Store {
    /// Adds a level. Each class is filled by one thread in a fixed order, so the result does not
    /// depend on the number of threads.
    pub(crate) fn grow(&mut self, watch: &Watch) -> Result<(), Stop> {
        let size = self.depth() + 1;
        let parallel = self.levels.last().is_some_and(|last| last.len >= PARALLEL_FROM);
        let classes: Vec<Class> = self.domain.radicals.classes().collect();

        let mut buckets =
            map_each(parallel, classes.clone(), |class| self.arithmetic(size, class, watch));
        let literals = self.domain.literals(size).iter();
        let mut others = vec![
            literals
                .map(|&(spelling, known)| (known, Origin::new(Op::Literal(spelling), [], 0)))
                .collect(),
        ];
        others.push(self.trivial_powers(size));
        others.extend(map_each(parallel, classes.clone(), |class| self.powers(size, class, watch)));
        watch.check()?;
        buckets = self.distribute(buckets, &others, parallel, watch);
        others = map_each(parallel, buckets.iter().collect(), |bucket| self.closure(bucket, watch));
        buckets = self.distribute(buckets, &others, parallel, watch);
        drop(others);
        watch.check()?;

        buckets = map_each(parallel, buckets, |mut bucket| {
            bucket.inverses = Residue::inverses(&bucket.residues);
            bucket
        });
        let filters = map_each(parallel, classes, |class| {
            let reciprocals = &buckets[usize::from(self.domain.radicals.inverse(class))].inverses;
            Filter::new([&buckets[usize::from(class)].residues, reciprocals])
        });
        let len = buckets.iter().map(Bucket::len).sum();
        let factors = buckets.iter().map(|_| OnceLock::new()).collect();
        self.levels.push(Level {
            factors,
            buckets,
            filters,
            len,
            exponents: OnceLock::new(),
            bases: OnceLock::new(),
        });
        Ok(())
    }

    fn is_new(&self, class: Class, residue: Residue) -> bool {
        !self.domain.is_fewest() || self.find_lowest(class, residue).is_none()
    }

    fn distribute(
        &self,
        buckets: Vec<Bucket>,
        lists: &[Candidates],
        parallel: bool,
        watch: &Watch,
    ) -> Vec<Bucket> {
        let mut by_class = vec![Vec::new(); buckets.len()];
        for candidate in lists.iter().flatten() {
            by_class[usize::from(candidate.0.value.class)].push(candidate);
        }
        map_each(
            parallel,
            buckets.into_iter().zip(by_class).collect(),
            |(mut bucket, candidates)| {
                for &&(Known { value, residue }, origin) in watch.over(candidates.iter()) {
                    bucket.offer(residue, origin, || {
                        self.is_new(value.class, residue).then_some(value)
                    });
                }
                bucket
            },
        )
    }

    /// The sums, differences, products and quotients that fall in one class.
    fn arithmetic(&self, size: u8, class: Class, watch: &Watch) -> Bucket {
        let radicals = &self.domain.radicals;
        let mut bucket = Bucket::with_capacity(self.expected_len(class));
        for (left, right) in (1..size).map(|left| (left, size - left)) {
            let mut pair =
                |op, a, b| self.combine(&mut bucket, class, op, (left, a), (right, b), watch);
            if left >= right {
                pair(Add, class, class);
                pair(Sub, class, class);
            }
            // If a·b is in the class, then b is in class/a; if a/b is, then b is in a/class.
            for &a in radicals.partners(class).iter().filter(|&&a| self.bucket(left, a).len() > 0) {
                if let Some(b) = radicals
                    .quotient(class, a)
                    .filter(|&b| left > right || (left == right && a >= b))
                {
                    pair(Mul, a, b);
                }
                if let Some(b) = radicals.quotient(a, class).filter(|&b| b != GIANT) {
                    pair(Div, a, b);
                }
            }
            if class == RATIONAL {
                pair(Div, GIANT, GIANT);
            }
        }
        bucket
    }

    fn expected_len(&self, class: Class) -> usize {
        let [.., before, last] = &self.levels[..] else { return 0 };
        last.buckets[usize::from(class)].len() * last.len / before.len.max(1)
    }

    fn combine(
        &self,
        into: &mut Bucket,
        class: Class,
        op: BinaryOp,
        left: (u8, Class),
        right: (u8, Class),
        watch: &Watch,
    ) {
        let Some(price) = self.domain.price(op) else { return };
        let (lefts, rights) = (self.bucket(left.0, left.1), self.bucket(right.0, right.1));
        if rights.len() == 0 {
            return;
        }
        let pairs = |i: usize| {
            (0..if left == right && op != Div { i + 1 } else { rights.len() }).map(move |j| (i, j))
        };
        for (i, j) in watch.over((0..lefts.len()).flat_map(pairs)) {
            let (a, b) = (lefts.known(i), rights.known(j));
            let a_place = Place { index: i as u32, size: left.0, class: left.1 };
            let b_place = Place { index: j as u32, size: right.0, class: right.1 };
            let cost = price + lefts.origins[i].cost + rights.origins[j].cost;
            let origin = |operands: [Place; 2]| Origin::new(Op::Arithmetic(op), operands, cost);
            let exact = || self.domain.arithmetic(op, a.value, b.value);
            let residue = match op {
                Add => a.residue + b.residue,
                Mul => a.residue * b.residue,
                Div if b.value.is_zero() => continue,
                Div => a.residue * rights.inverses[j],
                _ => {
                    // One subtraction serves both orders; which of them is kept depends on its sign.
                    let Some(value) = exact() else { continue };
                    let forward = (value, a.residue - b.residue, [a_place, b_place]);
                    let backward =
                        (value.signed(!value.negative), b.residue - a.residue, [b_place, a_place]);
                    for (value, residue, operands) in [forward, backward] {
                        if self.domain.is_signed() || !value.negative {
                            into.offer(residue, origin(operands), || {
                                self.is_new(class, residue).then_some(value)
                            });
                        }
                    }
                    continue;
                }
            };
            into.offer(residue, origin([a_place, b_place]), || {
                exact().filter(|_| self.is_new(class, residue))
            });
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
