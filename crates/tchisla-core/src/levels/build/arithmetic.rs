//! The sums, differences, products and quotients that fall in one class of the next level.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};

use super::budget::Budget;
use crate::domain::{Class, RATIONAL, Value};
use crate::levels::bucket::{Bucket, Compound};
use crate::levels::filter::Sieve;
use crate::levels::recipe::{Op, Place, Recipe};
use crate::levels::store::Store;
use crate::limits::Stop;
use crate::number::Residue;

/// Up to this size every pair is tried, so that each value gets its plainest recipe.
const THOROUGH_SIZE: u8 = 4;
/// A value is compound only by a part with a lower height than this, so that taking the part off
/// a goal seldom leaves the domain.
const SMALL_PART: u64 = 1 << 20;
/// How many pairs are tried between looks at the limits.
const PAIRS_PER_CHECK: usize = 1 << 15;

/// A level's values that are needed as the smaller operand, by class.
pub(super) struct SmallSide {
    size: u8,
    terms: Vec<Vec<u32>>,
    factors: Vec<(Class, Vec<u32>)>,
}

impl SmallSide {
    /// (f·b)·x is f·(b·x), which the smaller operand f gives; and likewise for sums.
    pub(super) fn new(store: &Store, size: u8) -> Self {
        let takes_all = store.depth() < THOROUGH_SIZE;
        let indices = |bucket: &Bucket, is_compound: fn(Compound) -> bool| {
            let all = (0..).zip(&bucket.compounds);
            all.filter(|&(_, &compound)| takes_all || !is_compound(compound))
                .map(|(index, _)| index)
                .collect::<Vec<u32>>()
        };
        let buckets = &store.level(size).buckets;
        let factors =
            (0..).zip(buckets).map(|(class, bucket)| (class, indices(bucket, |of| of.is_product)));
        Self {
            size,
            terms: buckets.iter().map(|bucket| indices(bucket, |of| of.is_sum)).collect(),
            factors: factors.filter(|(_, indices)| !indices.is_empty()).collect(),
        }
    }
}

pub(super) struct Filling<'a> {
    store: &'a Store,
    budget: &'a Budget<'a>,
    class: Class,
    bucket: Bucket,
    /// Of the class's values on the lower levels. It is far smaller than their filters.
    earlier: Sieve,
    counted: usize,
    pairs: usize,
}

/// The values of this class that `+ - * /` make.
pub(super) fn fill(
    store: &Store,
    class: Class,
    sides: &[SmallSide],
    budget: &Budget<'_>,
) -> Result<Bucket, Stop> {
    let (domain, size) = (&store.domain, store.depth() + 1);
    let bucket = Bucket::with_capacity(expected_len(store, class));
    let lower = store
        .levels
        .iter()
        .filter(|_| domain.is_fewest())
        .map(|level| &level.buckets[usize::from(class)].residues);
    let mut earlier = Sieve::default();
    earlier.reset(lower.clone().map(Vec::len).sum());
    lower.flatten().for_each(|residue| earlier.add(residue.first.key()));
    let mut filling = Filling { store, budget, class, bucket, earlier, counted: 0, pairs: 0 };
    for side in sides {
        let large = size - side.size;
        let place = |class| move |&index: &u32| Place::new(side.size, class, index as usize);
        for a in side.terms[usize::from(class)].iter().map(place(class)) {
            filling.row::<true>(Add, a, large, class)?;
            filling.row::<true>(Sub, a, large, class)?;
        }
        for (small_class, indices) in &side.factors {
            // x·a and a/x have the class if x has class/a, or a/class; x/a has it if x has class·a.
            let times = domain.classes.quotient(class, *small_class);
            let over = domain.classes.product(class, *small_class).filter(|_| large != side.size);
            for a in indices
                .iter()
                .map(place(*small_class))
                .filter(|_| times.is_some() || over.is_some())
            {
                if let Some(other) = times {
                    filling.row::<true>(Mul, a, large, other)?;
                    filling.row::<true>(Div, a, large, domain.classes.reciprocal(other).0)?;
                }
                if let Some(other) = over {
                    filling.row::<false>(Div, a, large, other)?;
                }
            }
        }
    }
    budget.spend(filling.bucket.len() - filling.counted)?;
    Ok(filling.bucket)
}

fn expected_len(store: &Store, class: Class) -> usize {
    let [.., before, last] = &store.levels[..] else { return 0 };
    let growth = last.buckets[usize::from(RATIONAL)].len() as f64
        / before.buckets[usize::from(RATIONAL)].len().max(1) as f64;
    (last.buckets[usize::from(class)].len() as f64 * growth * 1.15) as usize
}

#[inline]
fn is_small_part(value: Value) -> bool {
    value.fraction().is_some_and(|size| (1..SMALL_PART).contains(&size.height()))
}

impl Filling<'_> {
    /// One operation on `a` and each value of a bucket; `A_FIRST` says on which side a stands. A
    /// subtraction serves for both orders.
    #[inline(always)]
    fn row<const A_FIRST: bool>(
        &mut self,
        op: BinaryOp,
        a: Place,
        size: u8,
        class: Class,
    ) -> Result<(), Stop> {
        let (store, domain, others) =
            (self.store, &self.store.domain, self.store.bucket(size, class));
        let total = size + a.size();
        if others.len() == 0 || !domain.can_write(op) {
            return Ok(());
        }
        let (known, inverse) = (store.known(a), store.inverse(a));
        let cost = Op::Arithmetic(op).cost(domain) + store.cost(a);
        let regroups_sums = matches!(op, Add | Sub) && domain.has_both_sums();
        let regroups_products = matches!(op, Mul | Div) && domain.has_both_products();
        let (own_class, a_is_part) = (self.class, is_small_part(known.value));
        let a_is_root = store.compound(a).is_root;
        for index in 0..others.len() {
            let (b, other) = (Place::new(size, class, index), others.known(index));
            let residue = match op {
                Add => known.residue + other.residue,
                Sub => known.residue - other.residue,
                Mul => known.residue * other.residue,
                _ if A_FIRST => known.residue * others.inverses[index],
                _ => other.residue * inverse,
            };
            let has_part = (a_is_part || is_small_part(other.value))
                && !known.value.is_giant()
                && !other.value.is_giant();
            let scales_giant = (a_is_part && other.value.is_giant())
                || (known.value.is_giant() && is_small_part(other.value));
            let scales_root =
                (a_is_part && others.is_root(index)) || (a_is_root && is_small_part(other.value));
            let compound = Compound {
                is_product: regroups_products && (has_part || scales_giant),
                is_sum: regroups_sums && has_part,
                is_root: false,
                is_scaled_root: regroups_products && scales_root,
            };
            let recipe = |operands| {
                Recipe::new(Op::Arithmetic(op), operands, cost + others.recipes[index].cost)
            };
            let (operands, left, right) = if A_FIRST {
                ([a, b], known.value, other.value)
            } else {
                ([b, a], other.value, known.value)
            };
            // Zero is rational, whatever it is made of.
            let exact = || {
                domain.arithmetic(op, left, right, total).filter(|value| value.class == own_class)
            };
            match op {
                Div if right.is_zero() => {}
                Sub => {
                    let Some(value) = exact() else { continue };
                    let turned = (value.signed(!value.negative), -residue, [b, a]);
                    for (value, residue, operands) in [(value, residue, operands), turned] {
                        if domain.is_signed() || !value.negative {
                            self.offer(residue, recipe(operands), compound, || Some(value));
                        }
                    }
                }
                // The longer operand reads better on the left.
                Add | Mul if size > a.size() => {
                    self.offer(residue, recipe([b, a]), compound, exact)
                }
                _ => self.offer(residue, recipe(operands), compound, exact),
            }
            self.pairs += 1;
            if self.pairs.is_multiple_of(PAIRS_PER_CHECK) {
                self.budget.spend(self.bucket.len() - self.counted)?;
                self.counted = self.bucket.len();
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer(
        &mut self,
        residue: Residue,
        recipe: Recipe,
        compound: Compound,
        value: impl FnOnce() -> Option<Value>,
    ) {
        let (store, class) = (self.store, self.class);
        let is_new = || !self.earlier.may_hold(residue.first.key()) || store.is_new(class, residue);
        self.bucket.offer(residue, recipe, compound, || is_new().then(value)?);
    }
}
