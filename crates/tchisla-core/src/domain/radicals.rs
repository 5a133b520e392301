//! The irrational parts that the search admits, and how they multiply.

use hashbrown::HashMap;

use super::primes::{MAX_PRIMES, Prime, Primes};
use super::radical::{DEPTH, PARTS, Radical};
use super::residue::{Residue, SQUARE_PRIME_LIMIT};
use super::value::{Class, GIANT, RATIONAL, Ratio, Value};

/// A value whose roots are admitted, down to some depth.
pub(crate) struct Seed {
    pub(crate) value: Value,
    pub(crate) depth: u32,
    /// Down to here every power of a root is admitted too; below, just its reciprocal.
    pub(crate) powers_depth: u32,
}

/// In the table of products: a class that the domain lacks.
const ABSENT: Class = Class::MAX;

/// The classes of the domain. With a radical it has the reciprocal and the square.
pub(crate) struct Radicals {
    pub(crate) primes: Primes,
    /// The rest are by class.
    radicals: Vec<Radical>,
    supports: Vec<u16>,
    residues: Vec<Residue>,
    inverses: Vec<Class>,
    /// The classes that it can be multiplied or divided by, or can divide.
    partners: Vec<Vec<Class>>,
    products: Vec<Class>,
    classes: HashMap<Radical, Class>,
}

impl Radicals {
    pub(crate) fn new(seeds: &[Seed]) -> Self {
        let (mut primes, mut radicals) = (Vec::new(), vec![Radical::default(); 2]);
        let mut classes = HashMap::with_capacity(4 * seeds.len());
        classes.insert(Radical::default(), RATIONAL);
        for seed in seeds {
            let Some(powers) = prime_powers(seed.value) else { continue };
            for depth in 1..=seed.depth {
                let odd_powers =
                    (1..if depth <= seed.powers_depth { 1 << depth } else { 2 }).step_by(2);
                let roots = odd_powers
                    .filter_map(|power| place(&powers, power * (PARTS >> depth), &mut primes));
                let new: Vec<Radical> = roots.flat_map(|root| [root, root.recip()]).collect();
                if radicals.len() + new.len() >= usize::from(ABSENT) {
                    break;
                }
                for radical in new {
                    if classes.try_insert(radical, radicals.len() as Class).is_ok() {
                        radicals.push(radical);
                    }
                }
            }
        }
        let root = |&prime: &u64| Residue::of(prime).root(DEPTH);
        let roots: Vec<Residue> = primes.iter().map(root).collect();
        let residue = |radical: &Radical| {
            let powers =
                roots.iter().enumerate().map(|(index, root)| root.pow(radical.share(index) as u64));
            powers.fold(Residue::ONE, |product, power| product * power)
        };
        let class = |radical: Radical| classes.get(&radical).copied().unwrap_or(ABSENT);
        let all = || (0..).zip(&radicals);
        let product = |(a, x): (Class, &Radical), (b, y): (Class, &Radical)| match (a, b) {
            (GIANT, RATIONAL) | (RATIONAL, GIANT) => GIANT,
            (GIANT, _) | (_, GIANT) => ABSENT,
            _ => class(x.times(*y)),
        };
        let count = radicals.len();
        let mut products = vec![ABSENT; count * count];
        for (a, b) in all().flat_map(|a| all().take(usize::from(a.0) + 1).map(move |b| (a, b))) {
            let (class, i, j) = (product(a, b), usize::from(a.0), usize::from(b.0));
            (products[i * count + j], products[j * count + i]) = (class, class);
        }
        let mut table = Self {
            residues: radicals.iter().map(residue).collect(),
            inverses: all()
                .map(|(own, radical)| if own == GIANT { own } else { class(radical.recip()) })
                .collect(),
            products,
            partners: Vec::new(),
            supports: radicals.iter().map(|radical| radical.support()).collect(),
            primes: Primes::new(&primes),
            radicals,
            classes,
        };
        // The domain has b/a exactly where it has a/b, but for giants, which meet by a product too.
        let meet = |a, b| table.product(a, b).or(table.quotient(a, b)).is_some();
        let partners = |a| {
            let mut partners = Vec::from_iter(table.classes());
            partners.retain(|&b| meet(a, b));
            partners
        };
        table.partners = table.classes().map(partners).collect();
        table
    }

    pub(crate) fn classes(&self) -> std::ops::Range<Class> {
        0..self.radicals.len() as Class
    }

    /// The classes that one can form a product or quotient with, the rational one first.
    pub(crate) fn partners(&self, class: Class) -> &[Class] {
        &self.partners[usize::from(class)]
    }

    #[inline]
    pub(crate) fn class_of(&self, radical: Radical) -> Option<Class> {
        if radical == Radical::default() {
            Some(RATIONAL)
        } else {
            self.classes.get(&radical).copied()
        }
    }

    #[inline]
    pub(crate) fn radical(&self, class: Class) -> Radical {
        self.radicals[usize::from(class)]
    }

    /// The indices of the primes in its radical, as bits.
    #[inline]
    pub(crate) fn support(&self, class: Class) -> u16 {
        self.supports[usize::from(class)]
    }

    /// Whether a value of the class can have a square root that is not too deep.
    #[inline]
    pub(crate) fn may_have_roots(&self, class: Class) -> bool {
        self.radical(class).odd_part() == Radical::default()
    }

    pub(crate) fn residue(&self, class: Class) -> Residue {
        self.residues[usize::from(class)]
    }

    /// The class of reciprocals. Giants have none, and stand for their own.
    #[inline]
    pub(crate) fn inverse(&self, class: Class) -> Class {
        self.inverses[usize::from(class)]
    }

    #[inline]
    pub(crate) fn product(&self, a: Class, b: Class) -> Option<Class> {
        Some(self.products[usize::from(a) * self.radicals.len() + usize::from(b)])
            .filter(|&class| class != ABSENT)
    }

    #[inline]
    pub(crate) fn quotient(&self, a: Class, b: Class) -> Option<Class> {
        if b == GIANT { (a == GIANT).then_some(RATIONAL) } else { self.product(a, self.inverse(b)) }
    }

    /// The whole primes that come out when two radicals are multiplied. An exponent has carried
    /// exactly where the product's is less than an operand's.
    #[inline]
    pub(crate) fn carry(&self, operand: Class, product: Class) -> u64 {
        let carried = self.radical(product).less_than(self.radical(operand));
        carried.fold(1, |carry: u64, index| carry.saturating_mul(self.primes.get(index).value))
    }
}

/// The radical of a power of `shares`/32, giving any new prime a place if there is room.
fn place(powers: &[(u64, i32)], shares: i32, primes: &mut Vec<u64>) -> Option<Radical> {
    let shares = powers
        .iter()
        .map(|&(prime, count)| (prime, count * shares))
        .filter(|share| share.1 % PARTS != 0);
    let index_in = |primes: &[u64], value| primes.iter().position(|&prime| prime == value);
    let new: Vec<u64> = shares
        .clone()
        .map(|share| share.0)
        .filter(|&prime| index_in(primes, prime).is_none())
        .collect();
    if primes.len() + new.len() > MAX_PRIMES {
        return None;
    }
    primes.extend(new);
    Some(Radical::of(shares.filter_map(|(prime, share)| Some((index_in(primes, prime)?, share)))))
}

/// A rational or giant value as powers of primes, if all of them have roots among the residues.
fn prime_powers(value: Value) -> Option<Vec<(u64, i32)>> {
    let (Ratio { mut num, mut den }, n) = (value.ratio, u64::from(value.factorial));
    if num == 0 || n >= SQUARE_PRIME_LIMIT {
        return None;
    }
    let mut powers = Vec::new();
    for prime in
        (2..SQUARE_PRIME_LIMIT).filter(|&p| [2, 3, 5, 7, 11].iter().all(|&q| p == q || p % q != 0))
    {
        if num == 1 && den == 1 && prime > n {
            break;
        }
        let in_factorial: u64 =
            std::iter::successors(Some(n / prime), |&m| (m > 0).then_some(m / prime)).sum();
        let divisor = Prime::new(prime);
        powers
            .push((prime, in_factorial as i32 + divisor.strip(&mut num) - divisor.strip(&mut den)));
    }
    (num == 1 && den == 1).then_some(powers)
}
