//! Builds the next level from those below it.

use std::sync::OnceLock;

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};

use super::powers::Use;
use super::{Bucket, Filter, Level, MAX_MIX_EXPONENT_SIZE, Mix, MixKind, Op, Origin, Place, Store};
use crate::domain::{Class, GIANT, Known, RATIONAL, Residue, Value};
use crate::limits::{Stop, Watch};
use crate::parallel::map_each;

/// Below this many values in the last level, threads cost more than they save.
const PARALLEL_FROM: usize = 500;

type Candidates = Vec<(Known, Origin)>;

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

    /// 0^x, 1^x and x^0, for which any x serves.
    fn trivial_powers(&self, size: u8) -> Candidates {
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
    fn powers(&self, size: u8, class: Class, watch: &Watch) -> Candidates {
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
