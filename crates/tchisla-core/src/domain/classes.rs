//! The radicals that values may have, and how they multiply.

use std::sync::OnceLock;

use hashbrown::{HashMap, HashSet};

use super::value::{Class, RATIONAL};
use crate::number::{Basis, Exponents, Monomial, PRIME_COUNT, Residue, fingerprint};

/// A place has ten bits for its class.
const MAX_CLASSES: usize = 1024;

/// A product of small primes to exponents from 0 up to, but not including, 1.
pub(super) struct Radical {
    pub(super) exponents: Exponents,
    pub(super) residue: Residue,
    pub(super) magnitude: f64,
    /// Its reciprocal is the radical of this class over this whole number.
    reciprocal: (Class, u64),
    square: Class,
    /// The class of its product with each radical, once one is asked for.
    products: OnceLock<Vec<Option<Class>>>,
    /// Likewise that of each power, up to the one that is rational.
    powers: OnceLock<Vec<OnceLock<Option<Class>>>>,
}

/// The rational class comes first. With each radical they hold its square and its reciprocal.
pub(crate) struct Classes {
    radicals: Vec<Radical>,
    by_exponents: HashMap<u64, Class>,
    /// See [`may_have_odd_power`](Self::may_have_odd_power).
    odd_powers: OnceLock<HashSet<u64>>,
    pub(crate) basis: Basis,
}

impl Classes {
    /// The classes of these numbers, as far as there is room.
    pub(super) fn new(basis: &Basis, numbers: &[Monomial]) -> Self {
        let mut classes = Self {
            radicals: Vec::new(),
            by_exponents: HashMap::new(),
            odd_powers: OnceLock::new(),
            basis: basis.clone(),
        };
        let roots = basis.primes.map(|prime| Residue::of(prime).root(basis.parts.unsigned_abs()));
        [Monomial::ONE].iter().chain(numbers).for_each(|number| classes.add(number, &roots));
        for class in 0..classes.len() {
            classes.radicals[usize::from(class)].square =
                classes.find_power(class, 2).unwrap_or(RATIONAL);
        }
        classes
    }

    /// `roots` has each prime's residue to the exponent of one part.
    fn add(&mut self, number: &Monomial, roots: &[Residue; PRIME_COUNT]) {
        let root = Monomial::smooth(self.basis.radical(number));
        let sides = [root.exponents, self.basis.radical(&root.reciprocal())];
        let Some(primes) = self.basis.product_where(|at| root.exponents[at] != 0) else { return };
        // Squares add two classes each, and there are fewer of them than bits in `parts`.
        if self.find(&root.exponents).is_some() || self.radicals.len() + 32 > MAX_CLASSES {
            return;
        }
        let (first, count) = (self.len(), if sides[0] == sides[1] { 1 } else { 2 });
        for (side, exponents) in (0..count).zip(sides) {
            let (mut residue, mut magnitude) = (Residue::ONE, 1.0);
            for at in (0..PRIME_COUNT).filter(|&at| exponents[at] != 0) {
                residue = residue * roots[at].pow(exponents[at].unsigned_abs());
                magnitude *= (self.basis.primes[at] as f64)
                    .powf(f64::from(exponents[at]) / f64::from(self.basis.parts));
            }
            let reciprocal = (first + count - 1 - side, primes);
            self.by_exponents.insert(fingerprint(&exponents), first + side);
            self.radicals.push(Radical {
                exponents,
                residue,
                magnitude,
                reciprocal,
                square: RATIONAL,
                products: OnceLock::new(),
                powers: OnceLock::new(),
            });
        }
        root.pow(2).iter().for_each(|square| self.add(square, roots));
    }

    pub(crate) fn len(&self) -> Class {
        self.radicals.len() as Class
    }

    #[inline]
    pub(super) fn radical(&self, class: Class) -> &Radical {
        &self.radicals[usize::from(class)]
    }

    #[inline]
    fn find(&self, exponents: &Exponents) -> Option<Class> {
        self.by_exponents.get(&fingerprint(exponents)).copied()
    }

    #[inline]
    pub(crate) fn of(&self, number: &Monomial) -> Option<Class> {
        self.find(&self.basis.radical(number))
    }

    /// The class of a radical's reciprocal, and the whole number that then stands below the line.
    #[inline]
    pub(crate) fn reciprocal(&self, class: Class) -> (Class, u64) {
        self.radical(class).reciprocal
    }

    #[inline]
    pub(crate) fn square(&self, class: Class) -> Class {
        self.radical(class).square
    }

    /// The class of the product of two radicals.
    #[inline]
    pub(crate) fn product(&self, a: Class, b: Class) -> Option<Class> {
        match (a, b) {
            (RATIONAL, class) | (class, RATIONAL) => Some(class),
            _ => self.products(b)[usize::from(a)],
        }
    }

    /// The class of a radical's product with each.
    #[inline]
    pub(crate) fn products(&self, class: Class) -> &[Option<Class>] {
        self.radical(class).products.get_or_init(|| self.find_products(class))
    }

    fn find_products(&self, class: Class) -> Vec<Option<Class>> {
        let (own, parts) = (&self.radical(class).exponents, self.basis.parts);
        let wrapped = |sum: i32| if sum < parts { sum } else { sum - parts };
        let product = |other: &Radical| {
            self.find(&std::array::from_fn(|at| wrapped(own[at] + other.exponents[at])))
        };
        self.radicals.iter().map(product).collect()
    }

    #[inline]
    pub(crate) fn quotient(&self, a: Class, b: Class) -> Option<Class> {
        self.product(a, self.reciprocal(b).0)
    }

    /// The whole number that comes out of the product of two radicals.
    #[inline]
    pub(super) fn carry(&self, a: Class, b: Class) -> Option<u64> {
        let (a, b) = (&self.radical(a).exponents, &self.radical(b).exponents);
        self.basis.product_where(|at| a[at] + b[at] >= self.basis.parts)
    }

    /// Whether some odd power of a number could have a class. Only the exponents' last bits are
    /// compared, those below the even factor of `parts`: there an odd power undoes an odd power.
    #[inline]
    pub(crate) fn may_have_odd_power(&self, number: &Monomial) -> bool {
        let mask = (1 << self.basis.parts.trailing_zeros()) - 1;
        let key = |exponents: &Exponents| fingerprint(&exponents.map(|exponent| exponent & mask));
        let odd_powers = || {
            let mut all = HashSet::new();
            for Radical { exponents, .. } in &self.radicals {
                let mut power = *exponents;
                while all.insert(key(&power)) {
                    power = std::array::from_fn(|at| power[at] + 2 * exponents[at]);
                }
            }
            all
        };
        self.odd_powers.get_or_init(odd_powers).contains(&key(&number.exponents))
    }

    #[inline]
    pub(crate) fn power(&self, class: Class, exponent: i32) -> Option<Class> {
        if class == RATIONAL {
            return Some(RATIONAL);
        }
        let (parts, powers) = (self.basis.parts, &self.radical(class).powers);
        let (powers, exponent) = (
            powers.get_or_init(|| vec![OnceLock::new(); parts as usize]),
            exponent.rem_euclid(parts),
        );
        *powers[exponent as usize].get_or_init(|| self.find_power(class, exponent))
    }

    fn find_power(&self, class: Class, exponent: i32) -> Option<Class> {
        let root = Monomial::smooth(self.radical(class).exponents);
        self.of(&root.pow(exponent)?)
    }
}
