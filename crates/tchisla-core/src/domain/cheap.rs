//! Chooses a digit's radicals and anchors from its cheapest values.
//!
//! A radical gets back to a rational only by meeting its reciprocal or being raised to a power.
//! Within products and powers the roots can be taken last, and the one-step powers do that for any
//! radicand. What is left is sums of like radicals. Those write a radicand two or three times
//! over, which saves digits only if it is among the cheapest values.

use num_integer::Integer;
use tchisla_expr::BinaryOp::{Add, Div, Mul, Sub};
use tchisla_expr::{Digit, Feature, Rules};

use super::classes::Classes;
use super::definition::{Domain, Ration, Tier};
use super::factorial::Factorial;
use super::giants::Giants;
use super::power::Exponent;
use super::unary::factorial_of;
use super::value::Value;
use crate::number::{Basis, Monomial, SMALL_PRIMES};

/// The deepest square root in a radical.
const DEPTH: u32 = 6;
/// With fewer cheap values than this, those of the next size are cheap too.
const FEW: usize = 12;
const MAX_CHEAP_SIZE: usize = 4;
/// Brief giants last up to the size that has about this many rational values.
const BRIEF_VALUES: f64 = 40_000.0;
const MAX_BRIEF_SIZE: u8 = 12;

/// The positive rationals of the first few sizes.
struct Cheap {
    by_size: Vec<Vec<Value>>,
    /// The first size that makes more than 0 and 1: one digit, or two for the digit 1.
    first_size: usize,
}

impl Cheap {
    /// By plain loops: there are a few dozen.
    fn find(domain: &Domain) -> Self {
        let mut cheap = Self { by_size: vec![Vec::new()], first_size: 1 };
        let is_few =
            |cheap: &Self| cheap.by_size.len() <= MAX_CHEAP_SIZE && cheap.all().count() < FEW;
        while cheap.by_size.len() <= 2 * cheap.first_size || is_few(&cheap) {
            let level = cheap.next_level(domain);
            let is_trivial = level.iter().all(|&value| value == Value::ONE);
            if is_trivial && cheap.by_size.len() == cheap.first_size && cheap.first_size < 2 {
                cheap.first_size += 1;
            }
            cheap.by_size.push(level);
        }
        cheap
    }

    fn next_level(&self, domain: &Domain) -> Vec<Value> {
        let size = self.by_size.len();
        let mut seen: hashbrown::HashSet<Value> = self.by_size.iter().flatten().copied().collect();
        let mut waiting: Vec<Value> =
            domain.literals(size as u8).into_iter().map(|(_, value)| value).collect();
        for left in 1..size {
            for &a in &self.by_size[left] {
                let base = domain.factored(a);
                for &b in &self.by_size[size - left] {
                    let ops = [Add, Sub, Mul, Div].into_iter().filter(|&op| domain.can_write(op));
                    waiting.extend(
                        ops.filter_map(|op| domain.arithmetic(op, a, b, u8::MAX))
                            .filter(|value| !value.is_giant()),
                    );
                    let forms = domain.power_forms().take_while(|form| form.roots <= 8);
                    let exponents = forms.filter_map(|form| Exponent::new(b, form));
                    waiting.extend(
                        exponents
                            .filter_map(|e| domain.power(base.as_ref()?, e.num, e.den, u8::MAX))
                            .filter(|value| !value.is_giant()),
                    );
                }
            }
        }
        let mut level = Vec::new();
        while let Some(value) = waiting.pop() {
            // Of the giants only the factorials have roots that are worth a class.
            if value.is_positive() && seen.insert(value) {
                level.push(value);
                domain.images(value, size as u8, |_, image| waiting.push(image));
            }
        }
        level.sort_by_key(|value| (value.scale, value.coefficient.height(), value.coefficient));
        level
    }

    fn up_to(&self, size: usize) -> impl Iterator<Item = Value> + Clone {
        self.by_size.iter().take(size + 1).flatten().copied()
    }

    fn first(&self) -> impl Iterator<Item = Value> + Clone {
        self.up_to(self.first_size)
    }

    /// Those with at most one digit more than the first.
    fn second(&self) -> impl Iterator<Item = Value> + Clone {
        self.up_to(self.first_size + 1)
    }

    /// Those with at most twice the digits of the first, or more if those are few.
    fn all(&self) -> impl Iterator<Item = Value> + Clone {
        self.up_to(self.by_size.len())
    }

    /// The size at which the rationals, if they go on growing as they began, reach [`BRIEF_VALUES`].
    fn brief_size(&self) -> u8 {
        let size = 2 * self.first_size;
        let last =
            self.by_size[size].iter().filter(|value| !value.is_giant()).count().max(1) as f64;
        // Measured: for each digit more, within a fifth under the default rules.
        let growth = (2.3 * last.sqrt()).powf(1.0 / self.first_size as f64);
        let more = (BRIEF_VALUES / last).log(growth).round() as usize;
        (size + more + 1).clamp(4, MAX_BRIEF_SIZE.into()) as u8
    }
}

/// A value `depth` square roots deep, if its primes allow that.
fn root(domain: &Domain, value: Value, depth: u32) -> Option<Monomial> {
    let number = domain.monomial(value)?;
    (0..=depth).rev().find_map(|depth| number.root(1 << depth))
}

fn is_whole(value: &Value) -> bool {
    value.natural().is_some()
}

/// The numbers whose radicals have a class, the likeliest first. `extra` are the first values
/// with every operator of the rules.
fn radicals(domain: &Domain, cheap: &Cheap, extra: &[Value]) -> Vec<Monomial> {
    let roots = |values: &mut dyn Iterator<Item = Value>, depth| {
        values.filter_map(|x| root(domain, x, depth)).collect::<Vec<_>>()
    };
    let mut radicals = Vec::new();
    for sixteenth in roots(&mut cheap.first().filter(is_whole), 4) {
        radicals.extend((1..16).filter_map(|m| sixteenth.pow(m)));
    }
    radicals.extend(square_roots_of_products(domain, cheap));
    let larger_primes = &domain.classes.basis.primes[SMALL_PRIMES.len()..];
    radicals.extend(roots(&mut larger_primes.iter().copied().map(Value::integer), 1));
    // Where 2 is dear, x+x is the way to double x, and its root is 2's root times x's.
    let two = Value::integer(2);
    if cheap.second().all(|x| x != two) {
        radicals.extend(roots(&mut cheap.second().filter(is_whole), 4));
    }
    for depth in 1..=DEPTH {
        radicals.extend(roots(&mut cheap.first(), depth));
        if depth <= 3 {
            radicals.extend(roots(&mut cheap.all(), depth));
        }
        if depth <= if domain.is_rationed() { 2 } else { 4 } {
            radicals.extend(roots(&mut extra.iter().copied(), depth));
        }
        if depth <= 4 || !domain.has_both_products() {
            for left in 1..depth {
                radicals.extend(root_products(
                    domain,
                    cheap.first().chain([two]),
                    left,
                    depth - left,
                ));
            }
        }
    }
    radicals
}

/// The square root of every product of the primes in the first whole numbers, and 2.
fn square_roots_of_products(domain: &Domain, cheap: &Cheap) -> Vec<Monomial> {
    let wholes: Vec<u64> = cheap.first().filter_map(Value::natural).chain([2]).collect();
    let primes =
        SMALL_PRIMES.into_iter().filter(|prime| wholes.iter().any(|whole| whole % prime == 0));
    let products = primes.take(5).fold(vec![1], |products: Vec<u64>, prime| {
        products.iter().flat_map(|&product| [product, product * prime]).collect()
    });
    products.into_iter().filter_map(|product| root(domain, Value::integer(product), 1)).collect()
}

/// The products and quotients of any two values, each under so many square roots.
fn root_products(
    domain: &Domain,
    values: impl Iterator<Item = Value> + Clone,
    left: u32,
    right: u32,
) -> Vec<Monomial> {
    let roots = |depth| values.clone().filter_map(|x| root(domain, x, depth)).collect::<Vec<_>>();
    let (lefts, rights) = (roots(left), roots(right));
    let pairs = lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b)));
    pairs.flat_map(|(a, b)| [a.times(b), a.times(&b.reciprocal())]).flatten().collect()
}

/// The cube roots of the first values, and their roots of a degree that is one of them too. Where
/// the fewest digits win, the cube roots of the next values as well.
fn odd_radicals(domain: &Domain, cheap: &Cheap) -> Vec<Monomial> {
    let degrees = cheap.first().filter_map(|n| u32::try_from(n.natural()?).ok()).chain([3]);
    let roots = |n| cheap.first().filter_map(move |x| domain.monomial(x)?.root(n));
    let second = cheap.second().filter(|_| !domain.is_rationed());
    degrees.flat_map(roots).chain(second.filter_map(|x| domain.monomial(x)?.root(3))).collect()
}

/// The primes beyond the small ones in the cheap whole numbers, the least first.
fn larger_primes(small_primes: &Basis, cheap: &Cheap) -> Vec<u64> {
    let rough = cheap.all().filter_map(|value| {
        value.is_whole().then_some(small_primes.factor(value.fraction()?).rough)
    });
    let is_prime = |n: &u64| {
        (2..10_000).contains(n)
            && (41..100).all(|factor| factor >= *n || !u64::is_multiple_of(*n, factor))
    };
    let mut primes: Vec<u64> =
        rough.map(|rough| rough.root(2).unwrap_or(rough).num).filter(is_prime).collect();
    primes.sort_unstable();
    primes.dedup();
    primes
}

fn factorials(domain: &Domain, values: impl Iterator<Item = Value>) -> Vec<Factorial> {
    let each = |n| domain.factorial_ops().filter_map(move |op| factorial_of(op, n));
    values.filter_map(Value::natural).flat_map(each).collect()
}

/// Whether cube roots are cheap, as `root(3,x)` or `x^.3_`.
fn has_thirds(rules: Rules) -> bool {
    rules.allows(Feature::Root) || rules.allows(Feature::Repeating)
}

/// How many parts make an exponent of 1: enough for square roots, cube roots and the digit's own.
fn exponent_parts(digit: Digit, rules: Rules) -> i32 {
    let own = if rules.allows(Feature::Root) { i32::from(digit.get()) } else { 1 };
    let odd = if has_thirds(rules) { own.lcm(&3) } else { 1 };
    odd.lcm(&(1 << DEPTH))
}

/// The domain for one digit in one tier.
pub(crate) fn domain_for(digit: Digit, tier: Tier) -> Domain {
    let Tier { rules, ration } = tier;
    let is_rationed = ration == Ration::Strict;
    let parts = exponent_parts(digit, rules);
    let rational = |rules, basis: &Basis| Domain {
        digit,
        rules,
        ration,
        classes: Classes::new(basis, &[]),
        giants: Giants::new(basis, &[], &[], false),
        brief_size: MAX_BRIEF_SIZE,
        fleeting_size: 0,
        deep_root_size: 0,
        first_size: 1,
        factorials: Default::default(),
    };
    let small_primes = Basis::new(parts, []);
    let cheap = Cheap::find(&rational(rules, &small_primes));
    // The operators after the decimals would multiply the classes, and but for Γ have shorter ways.
    let is_left_out =
        |&extra: &Feature| extra > Feature::Repeating && (extra != Feature::Gamma || is_rationed);
    let plain_rules = Feature::ALL.into_iter().filter(is_left_out).fold(rules, Rules::forbid);
    let plain = (plain_rules != rules).then(|| Cheap::find(&rational(plain_rules, &small_primes)));
    let plain = plain.as_ref().unwrap_or(&cheap);

    let basis = &Basis::new(parts, larger_primes(&small_primes, plain));
    let domain = rational(rules, basis);
    let mut with_class = Vec::new();
    if has_thirds(rules) {
        with_class = odd_radicals(&domain, plain);
    }
    if rules.allows(Feature::Sqrt) {
        with_class.extend(radicals(&domain, plain, &cheap.first().collect::<Vec<_>>()));
    }
    let (first, others) = (factorials(&domain, cheap.first()), factorials(&domain, plain.all()));
    let brief_size = cheap.brief_size().max(plain.brief_size() - 1).max(3 + cheap.first_size as u8);
    // Without both products the levels are small, and nothing else gathers what a root takes.
    let short = if domain.has_both_products() { 3 + cheap.first_size as u8 } else { brief_size };
    let has_rations =
        is_rationed && (rules.allows(Feature::Percent) || rules.allows(Feature::Square));
    Domain {
        classes: Classes::new(basis, &with_class),
        giants: Giants::new(
            basis,
            &first,
            &others,
            domain.can_write(Mul) && !domain.can_write(Div),
        ),
        brief_size,
        fleeting_size: if has_rations { 0 } else { short },
        deep_root_size: short,
        first_size: cheap.first_size as u8,
        ..rational(rules, basis)
    }
}
