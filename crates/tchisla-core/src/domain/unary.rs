//! The operators that cost no digit, forward and backward.

use std::sync::LazyLock;

use num_integer::Integer;
use tchisla_expr::BinaryOp::{Div, Mul};
use tchisla_expr::Feature;
use tchisla_expr::UnaryOp::{self, DoubleFactorial, Gamma, Percent, Sqrt, Square};

use super::definition::{Domain, Ration};
use super::factorial::Factorial;
use super::giants::BRIEF_BITS;
use super::power::Shape;
use super::value::{Known, RATIONAL, Value};
use crate::number::{Fraction, Monomial, Residue};

const FACTORIAL_OPS: [UnaryOp; 3] = [UnaryOp::Factorial, Gamma, DoubleFactorial];

/// Smaller numbers have factorials that fit a word.
pub(crate) const FIRST_LARGE_FACTORIAL: u64 = 21;
/// A longer run of factors that ends in such a number does not fit one.
const MAX_RUN: u64 = 19;
/// The decimal places that `%` does not reach: under a strict ration, and where only a few stand.
const TOO_MANY_PLACES: u32 = 6;
const MANY_PLACES: u32 = 8;
const SQUARED_HEIGHT: u64 = 1 << 14;
const HUNDRED: Value = Value::integer(100);

/// What one of [`FACTORIAL_OPS`] makes of a whole number.
pub(crate) fn factorial_of(op: UnaryOp, n: u64) -> Option<Factorial> {
    let top = n.checked_sub((op == Gamma).into())?;
    Some(Factorial { top, step: if op == DoubleFactorial { 2 } else { 1 } })
}

/// For each step, the factorials that fit a word, by their top.
static SMALL_FACTORIALS: LazyLock<[Vec<u64>; 2]> = LazyLock::new(|| {
    [1, 2].map(|step| (0..).map_while(|top| Factorial { top, step }.product_above(0)).collect())
});

impl Domain {
    pub(crate) fn factorial_ops(&self) -> impl Iterator<Item = UnaryOp> + Clone {
        FACTORIAL_OPS.into_iter().filter(|op| self.allows(op.feature()))
    }

    #[inline]
    fn square_root(&self, value: Value, size: u8) -> Option<Value> {
        (!value.negative).then_some(())?;
        self.value(&self.monomial(value)?.root(2)?, size)
    }

    #[inline]
    pub(crate) fn square(&self, value: Value, size: u8) -> Option<Value> {
        let small = (!value.is_giant()).then(|| value.coefficient.pow(2)).flatten();
        match (small, value.class) {
            (Some(square), RATIONAL) => Some(Value::new(square, RATIONAL)),
            (Some(square), class) => {
                let square = square.times(Fraction::integer(self.classes.carry(class, class)?));
                let square = square.map(|square| Value::new(square, self.classes.square(class)));
                square.or_else(|| self.operand(Mul, value, value, size))
            }
            _ => self.operand(Mul, value, value, size),
        }
    }

    fn may_be_percentage(&self, value: Value) -> bool {
        let has_fewer =
            |places| !value.is_giant() && !value.coefficient.den.is_multiple_of(5u64.pow(places));
        match self.ration {
            Ration::Full => true,
            Ration::FewPercents => has_fewer(MANY_PLACES),
            Ration::Strict => value.class == RATIONAL && has_fewer(TOO_MANY_PLACES),
        }
    }

    fn may_be_squared(&self, value: Value) -> bool {
        !self.is_rationed() || value.fraction().is_some_and(|size| size.height() < SQUARED_HEIGHT)
    }

    /// Where any sum may be squared, the squares are as many as a whole level.
    pub(crate) fn has_few_squares(&self) -> bool {
        !self.allows(Feature::Square) || self.is_rationed()
    }

    /// Every value that `²` can make of a sum, with any `%` and `√` around it, if they are few.
    pub(crate) fn all_squares(&self) -> Vec<Value> {
        if !self.allows(Feature::Square) {
            return Vec::new();
        }
        let parts = (1..SQUARED_HEIGHT)
            .flat_map(|den| (1..SQUARED_HEIGHT.div_ceil(den)).map(move |num| (num, den)));
        let squares = parts
            .filter(|(num, den)| num.gcd(den) == 1)
            .filter_map(|(num, den)| Fraction { num, den }.pow(2));
        let places = if self.allows(Feature::Percent) { 0..TOO_MANY_PLACES } else { 0..1 };
        let scaled = squares.flat_map(|square| {
            places
                .clone()
                .filter_map(move |places| square.times(Fraction { num: 1, den: 10u64.pow(places) }))
        });
        scaled.map(|size| Value::new(size, RATIONAL)).collect()
    }

    fn factorial_values(&self, factorial: Factorial, mut visit: impl FnMut(Value)) {
        let small = usize::try_from(factorial.top).ok();
        match small.and_then(|top| SMALL_FACTORIALS[factorial.step as usize - 1].get(top)) {
            Some(&product) => visit(Value::integer(product)),
            None => self.giants.of_factorial(factorial).for_each(visit),
        }
    }

    /// Calls `visit` with each different value that one operator makes of `of`, and gives its shape.
    #[inline]
    pub(crate) fn images(
        &self,
        of: Value,
        size: u8,
        mut visit: impl FnMut(UnaryOp, Value),
    ) -> Shape {
        let mut offer = |op, image: Option<Value>| {
            image.filter(|&image| image != of).into_iter().for_each(|image| visit(op, image));
        };
        let factored = self.factored(of);
        if self.allows(Feature::Sqrt) && !of.negative {
            let square = factored.as_ref().filter(|factored| factored.shape.degree() % 2 == 0);
            offer(Sqrt, square.and_then(|square| self.power(square, 1, 2, size)));
        }
        if self.allows(Feature::Square) && self.may_be_squared(of) {
            offer(Square, self.square(of, size));
        }
        if self.allows(Feature::Percent) {
            let image = self.arithmetic(Div, of, HUNDRED, size.saturating_sub(2));
            offer(Percent, image.filter(|&image| self.may_be_percentage(image)));
        }
        for (n, op) in
            of.natural().into_iter().flat_map(|n| self.factorial_ops().map(move |op| (n, op)))
        {
            if let Some(factorial) = factorial_of(op, n) {
                self.factorial_values(factorial, |image| offer(op, Some(image)));
            }
        }
        factored.map_or(Shape::NONE, |factored| factored.shape)
    }

    /// Calls `visit` with each different value of which one operator makes `of`. The square, which
    /// nearly all have, is worked out only if the caller `takes_square`.
    #[inline]
    pub(crate) fn preimages(
        &self,
        of: Known,
        size: u8,
        takes_square: bool,
        mut visit: impl FnMut(UnaryOp, Known),
    ) {
        let Known { value, residue } = of;
        let mut offer = |op, source: Option<Known>| {
            source
                .filter(|source| source.residue != residue)
                .into_iter()
                .for_each(|source| visit(op, source));
        };
        if self.allows(Feature::Percent) && self.may_be_percentage(value) {
            let source = self
                .operand(Mul, value, HUNDRED, size)
                .filter(|source| source.is_giant() || !value.is_giant());
            offer(
                Percent,
                source.map(|value| Known { value, residue: residue * Residue::of(100) }),
            );
        }
        if value.negative {
            return;
        }
        if takes_square && self.allows(Feature::Sqrt) {
            offer(
                Sqrt,
                self.square(value, size).map(|value| Known { value, residue: residue * residue }),
            );
        }
        if let Some(root) = self
            .allows(Feature::Square)
            .then(|| self.square_root(value, size))
            .flatten()
            .filter(|&root| self.may_be_squared(root))
        {
            offer(Square, Some(self.known(root)));
            offer(Square, self.is_signed().then(|| self.known(root.signed(true))));
        }
        if self.may_be_factorial(value) {
            let equal = self.factorials().iter().filter(|(_, known)| known.residue == residue);
            for (&(factorial, _), op) in
                equal.flat_map(|entry| self.factorial_ops().map(move |op| (entry, op)))
            {
                let n = factorial.top + u64::from(op == Gamma);
                let source = (factorial_of(op, n) == Some(factorial)).then(|| Value::integer(n));
                offer(op, source.map(|source| self.known(source)));
            }
        }
    }

    /// A quick test that no factorial fails.
    #[inline]
    fn may_be_factorial(&self, value: Value) -> bool {
        let is_small = |n| {
            let steps = 1 + usize::from(self.allows(Feature::DoubleFactorial));
            SMALL_FACTORIALS[..steps].iter().any(|products| products.contains(&n))
        };
        match value.natural() {
            Some(n) => (n < 15 || n.is_multiple_of(3)) && is_small(n),
            None => value.is_giant(),
        }
    }

    /// Every factorial in the domain that the rules can write.
    pub(crate) fn factorials(&self) -> &[(Factorial, Known)] {
        self.factorials.get_or_init(|| {
            let mut found: Vec<(Factorial, Value)> = Vec::new();
            for step in (1..=2).filter(|&step| self.has_factorial(step)) {
                for factorial in
                    self.giants.factorial_tops(step).into_iter().map(|top| Factorial { top, step })
                {
                    self.factorial_values(factorial, |value| found.push((factorial, value)));
                }
            }
            let residues = self.residues(found.iter().map(|&(_, value)| value));
            let known = |((factorial, value), residue)| (factorial, Known { value, residue });
            found.into_iter().zip(residues).map(known).collect()
        })
    }

    /// Calls `visit` with the tops and the step of each two factorials, the first beyond a word,
    /// whose quotient is `product`.
    #[inline]
    pub(crate) fn factor_runs(&self, product: u64, mut visit: impl FnMut(u64, u64, u64)) {
        // n!/(n−1)! is n, and so of use only to spend digits.
        let shortest = if self.is_fewest() { 2 } else { 1 };
        for step in (1..=2).filter(|&step| self.has_factorial(step)) {
            for length in shortest..=MAX_RUN {
                // The product of so many numbers in a row is a multiple of that number's factorial.
                if step == 1 && !product.is_multiple_of(SMALL_FACTORIALS[0][length as usize]) {
                    break;
                }
                let middle = match length {
                    1 => product,
                    2 => (product as f64).sqrt() as u64,
                    _ => (product as f64).powf(1.0 / length as f64) as u64,
                };
                let near = middle.saturating_add((length - 1) * step / 2);
                if near.saturating_add(length) < FIRST_LARGE_FACTORIAL {
                    break;
                }
                for top in near.max(FIRST_LARGE_FACTORIAL)..=near.saturating_add(length * step / 2)
                {
                    let bottom = top.checked_sub(length * step);
                    let is_run = |&bottom: &u64| {
                        Factorial { top, step }.product_above(bottom) == Some(product)
                    };
                    bottom.filter(is_run).into_iter().for_each(|bottom| visit(top, bottom, step));
                }
            }
        }
    }

    fn has_factorial(&self, step: u64) -> bool {
        self.factorial_ops().any(|op| factorial_of(op, 1).is_some_and(|one| one.step == step))
    }

    /// Each m for which `top`!/m! is a giant that a brief part may have, with that and its reciprocal.
    pub(crate) fn giant_ratios(&self, top: u64) -> impl Iterator<Item = (u64, [Value; 2])> {
        let basis = &self.classes.basis;
        let runs = (1..=top).rev().scan(Monomial::ONE, move |run, factor| {
            let longer = run.times(&basis.factor(Fraction::integer(factor)));
            *run = longer.filter(|run| basis.bits(run) < BRIEF_BITS)?;
            Some((factor - 1, *run))
        });
        runs.filter_map(|(bottom, run)| {
            let giant = |number| self.value(&number, self.brief_size).filter(|it| it.is_giant());
            Some((bottom, [giant(run)?, giant(run.reciprocal())?]))
        })
    }

    /// The quotient of two factorials of whole numbers, however large they are.
    pub(crate) fn factorial_ratio(&self, ops: [UnaryOp; 2], numbers: [u64; 2]) -> Option<Fraction> {
        factorial_of(ops[0], numbers[0])?.over(factorial_of(ops[1], numbers[1])?)
    }
}
