//! The sums, differences, products and quotients that fall in one class of the next level.

use tchisla_expr::BinaryOp::{Add, Div, Mul, Sub};

use super::budget::Budget;
use super::rows::{Row, Rows};
use crate::domain::{Class, RATIONAL, Value};
use crate::levels::bucket::{Bucket, Compound};
use crate::levels::filter::Sieve;
use crate::levels::recipe::{Op, Place, Recipe};
use crate::levels::store::Store;
use crate::limits::Stop;
use crate::number::Residue;

/// A value is compound only by a part with a lower height than this, so that taking the part off
/// a goal seldom leaves the domain.
const SMALL_PART: u64 = 1 << 20;
/// How many pairs are tried between looks at the limits.
const PAIRS_PER_CHECK: usize = 1 << 15;

struct Filling<'a> {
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
    rows: &Rows<'_>,
    budget: &Budget<'_>,
) -> Result<Bucket, Stop> {
    let bucket = Bucket::with_capacity(expected_len(store, class));
    let lower = store.levels.iter().filter(|_| store.domain.is_fewest());
    let lower: Vec<_> =
        lower.map(|level| &level.buckets[usize::from(class)].residues[..]).collect();
    let earlier = Sieve::of(&lower, |residue| residue.first.key());
    let mut filling = Filling { store, budget, class, bucket, earlier, counted: 0, pairs: 0 };
    let mut hopeful = Vec::new();
    rows.each(class, |row| {
        row.hopeful(store, class, &mut hopeful);
        filling.row(row, &hopeful)
    })?;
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

#[inline]
fn is_small_radical(value: Value) -> bool {
    value.class != RATIONAL && !value.is_giant() && value.coefficient.height() < SMALL_PART
}

impl Filling<'_> {
    fn row(&mut self, row: Row<'_>, hopeful: &[u32]) -> Result<(), Stop> {
        let (store, domain, own_class) = (self.store, &self.store.domain, self.class);
        let Row { op, a, a_is_first, others, start, .. } = row;
        let (total, own) = (start.size() + a.size(), store.value(a));
        let cost = Op::Arithmetic(op).cost(domain) + store.cost(a);
        let regroups_sums = matches!(op, Add | Sub) && domain.has_both_sums();
        let regroups_products = matches!(op, Mul | Div) && domain.has_both_products();
        let (a_is_part, a_roots) = (is_small_part(own), store.compound(a).roots);
        let a_is_small_radical = is_small_radical(own);
        let (combine, with, residues) = row.residues(store);
        for index in hopeful.iter().map(|&index| index as usize) {
            let (b, other) = (Place::new(start.size(), start.class(), index), others.values[index]);
            let (residue, b_is_part) = (combine.apply(residues[index], with), is_small_part(other));
            let scaled_roots = (u8::from(a_is_part) * others.compounds[index].roots)
                .max(u8::from(b_is_part) * a_roots);
            let compound = Compound {
                is_product: regroups_products && (a_is_part || b_is_part),
                is_sum: regroups_sums
                    && (a_is_part || b_is_part)
                    && !own.is_giant()
                    && !other.is_giant(),
                roots: 0,
                is_special: false,
                spare_roots: if total > domain.deep_root_size { 1 } else { u8::MAX },
                scaled_roots: if regroups_products { scaled_roots } else { 0 },
                is_scaled_radical: regroups_products
                    && ((own.fraction().is_some() && is_small_radical(other))
                        || (a_is_small_radical && other.fraction().is_some())),
            };
            let recipe = |operands| {
                Recipe::new(Op::Arithmetic(op), operands, cost + others.recipes[index].cost)
            };
            let (operands, left, right) =
                if a_is_first { ([a, b], own, other) } else { ([b, a], other, own) };
            // Zero is rational, whatever it is made of.
            let exact = || {
                domain.arithmetic(op, left, right, total).filter(|value| value.class == own_class)
            };
            match op {
                Div if right.is_zero() => {}
                Sub => {
                    let Some(value) = exact() else { continue };
                    let turned = (value.signed(!value.negative), residue, [b, a]);
                    for (value, residue, operands) in [(value, -residue, operands), turned] {
                        if domain.is_signed() || !value.negative {
                            self.offer(residue, recipe(operands), compound, || Some(value));
                        }
                    }
                }
                // The longer operand reads better on the left.
                Add | Mul if start.size() > a.size() => {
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
