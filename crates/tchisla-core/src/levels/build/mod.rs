//! Builds the next level from those below it. Work is shared out in pieces whose order is fixed,
//! so the result does not depend on the number of threads.

mod arithmetic;
mod budget;
mod powers;

use tchisla_expr::UnaryOp;

use arithmetic::SmallSide;
use budget::Budget;
use powers::{Candidates, Slice};

use super::bucket::{Bucket, Compound};
use super::exponents::ExponentUse;
use super::recipe::{Op, Place, Recipe};
use super::sorted::Sorted;
use super::store::{Level, Store};
use crate::domain::{Class, Known, Value};
use crate::limits::{Stop, Watch};
use crate::number::Residue;
use crate::parallel::map_each;

/// The most values in one piece of work.
const SLICE: usize = 2048;
/// How many pieces make candidates before these are stored, which bounds the memory that they take.
const SLICES_AT_ONCE: usize = 64;

/// Adds a level, if it has no more than `room` values.
pub(crate) fn grow(store: &mut Store, room: usize, watch: &Watch) -> Result<(), Stop> {
    store.specials = None;
    let budget = Budget::new(watch, room);
    let sides: Vec<_> =
        (1..=store.depth().div_ceil(2)).map(|size| SmallSide::new(store, size)).collect();
    let classes: Vec<Class> = (0..store.domain.classes.len()).collect();
    let buckets = map_each(pays_threads(store), classes, |class| {
        arithmetic::fill(store, class, &sides, &budget)
    });
    let mut next = Next { store, budget, buckets: buckets.into_iter().collect::<Result<_, _>>()? };
    next.add_powers(|_| true)?;
    next.close()?;
    let buckets = next.finish();
    store.levels.push(Level::new(buckets));
    Ok(())
}

/// Lists the values one digit above the levels that a sweep does not reach by its own steps:
/// written numbers, factorials and powers, and what unary operators make of them. A few too many
/// do no harm, so every factorial and square is listed, whatever its operand takes.
pub(crate) fn prepare_sweeps(store: &mut Store, room: usize, watch: &Watch) -> Result<(), Stop> {
    // Where any sum may be squared, the list would be a whole level.
    let Some(squares) = store.specials.is_none().then(|| store.domain.all_squares()).flatten()
    else {
        return Ok(());
    };
    let buckets = (0..store.domain.classes.len()).map(|_| Bucket::default()).collect();
    let mut next = Next { store, budget: Budget::new(watch, room), buckets };
    let unwritten = |value: Value| (value, Recipe::new(Op::Same, [], 0));
    let factorials = store.domain.factorials().iter().map(|(_, known)| known.value);
    next.store_all(vec![factorials.chain([Value::ZERO, Value::ONE]).map(unwritten).collect()])?;
    let is_move = |used: &ExponentUse| {
        used.exponent.size() == 1.0 && 2 * used.place.size() <= store.depth() + 1
    };
    next.add_powers(|used| !is_move(used))?;
    next.close()?;
    next.store_all(vec![squares.into_iter().map(unwritten).collect()])?;
    let sorted = |bucket: Bucket| {
        Sorted::new(&store.domain, (0..bucket.len()).map(|at| (bucket.known(at), Residue::ZERO)))
    };
    store.specials = Some(map_each(pays_threads(store), next.buckets, sorted));
    Ok(())
}

/// Whether the next level is large enough for threads to save more than they cost.
fn pays_threads(store: &Store) -> bool {
    store.levels.last().is_some_and(|last| last.len >= 1000)
}

fn slices(size: u8, class: Class, indices: std::ops::Range<usize>) -> impl Iterator<Item = Slice> {
    let end = indices.end;
    indices.step_by(SLICE).map(move |start| Slice {
        size,
        class,
        indices: start..end.min(start + SLICE),
    })
}

/// The level being built.
struct Next<'a> {
    store: &'a Store,
    budget: Budget<'a>,
    buckets: Vec<Bucket>,
}

impl Next<'_> {
    fn size(&self) -> u8 {
        self.store.depth() + 1
    }

    /// Adds all that is made by one step other than `+ - * /` or a unary operator.
    fn add_powers(&mut self, is_wanted: impl Fn(&ExponentUse) -> bool + Sync) -> Result<(), Stop> {
        let (store, size) = (self.store, self.size());
        let mut simple: Candidates = store
            .constants(size)
            .into_iter()
            .flatten()
            .map(|(&value, &recipe)| (value, recipe))
            .collect();
        // A table's order differs from run to run.
        simple.sort_by_key(|&(value, _)| (value.class, value.coefficient));
        powers::trivial_powers(store, &mut simple);
        self.store_all(vec![simple])?;

        let classes = 0..store.domain.classes.len();
        let all = (1..size).flat_map(|size| {
            classes
                .clone()
                .flat_map(move |class| slices(size, class, 0..store.bucket(size, class).len()))
        });
        self.add_from(all.collect(), |_, slice, found| {
            powers::powers(store, slice, &is_wanted, found);
            powers::mixed_powers(store, slice, found);
            powers::factorial_ratios(store, slice, found);
        })
    }

    /// Adds what unary operators make of the level's values, and of those in turn.
    fn close(&mut self) -> Result<(), Stop> {
        let (domain, size) = (&self.store.domain, self.size());
        let mut done = vec![0; self.buckets.len()];
        loop {
            let fresh =
                (0..).zip(&self.buckets).zip(&mut done).flat_map(|((class, bucket), done)| {
                    slices(size, class, std::mem::replace(done, bucket.len())..bucket.len())
                });
            let fresh: Vec<Slice> = fresh.collect();
            if fresh.is_empty() {
                return Ok(());
            }
            self.add_from(fresh, |buckets, slice, found| {
                let bucket = &buckets[usize::from(slice.class)];
                let is_root_of_arithmetic = |recipe: &Recipe| {
                    let made_by = |place: Place| {
                        buckets[usize::from(place.class())].recipes[place.index()].op
                    };
                    recipe.op == Op::Unary(UnaryOp::Sqrt)
                        && matches!(made_by(recipe.operands[0]), Op::Arithmetic(_))
                };
                let is_left_out = |op, recipe: &Recipe| match op {
                    UnaryOp::Sqrt => {
                        size > domain.deep_root_size() && is_root_of_arithmetic(recipe)
                    }
                    // A search puts the sign on the operands, where it may be past its ration.
                    UnaryOp::Percent => {
                        domain.is_rationed() && size > 2 && matches!(recipe.op, Op::Arithmetic(_))
                    }
                    _ => false,
                };
                for place in slice.places() {
                    domain.images(bucket.values[place.index()], size, |op, image| {
                        if is_left_out(op, &bucket.recipes[place.index()]) {
                            return;
                        }
                        let cost = bucket.recipes[place.index()].cost + Op::Unary(op).cost(domain);
                        found.push((image, Recipe::new(Op::Unary(op), [place], cost)));
                    });
                }
            })?;
        }
    }

    fn add_from(
        &mut self,
        slices: Vec<Slice>,
        make: impl Fn(&[Bucket], &Slice, &mut Candidates) + Sync,
    ) -> Result<(), Stop> {
        // Small buckets go together.
        let mut filled = 0;
        let pieces = slices.split_inclusive(|slice| {
            filled += slice.indices.len();
            let is_full = filled >= SLICE / 4;
            filled *= usize::from(!is_full);
            is_full
        });
        let pieces: Vec<&[Slice]> = pieces.collect();
        for pieces in pieces.chunks(SLICES_AT_ONCE) {
            let lists = map_each(pays_threads(self.store), pieces.to_vec(), |piece| {
                let mut found = Candidates::new();
                self.budget.spend(0)?;
                piece.iter().for_each(|slice| make(&self.buckets, slice, &mut found));
                self.budget.spend(found.len()).map(|()| found)
            });
            let lists: Vec<Candidates> = lists.into_iter().collect::<Result<_, _>>()?;
            self.budget.refund(lists.iter().map(Vec::len).sum());
            self.store_all(lists)?;
        }
        Ok(())
    }

    fn store_all(&mut self, lists: Vec<Candidates>) -> Result<(), Stop> {
        let (store, size) = (self.store, self.size());
        let parallel = lists.iter().map(Vec::len).sum::<usize>() >= 2 * SLICE;
        let new_ones = map_each(parallel, lists, |mut list| {
            list.retain(|(value, _)| store.domain.keeps(*value, size));
            let residues = store.domain.residues(list.iter().map(|&(value, _)| value));
            let known = list
                .into_iter()
                .zip(residues)
                .map(|((value, recipe), residue)| (Known { value, residue }, recipe));
            known
                .filter(|(known, _)| store.is_new(known.value.class, known.residue))
                .collect::<Vec<_>>()
        });
        let len = |buckets: &[Bucket]| buckets.iter().map(Bucket::len).sum::<usize>();
        let before = len(&self.buckets);
        for (Known { value, residue }, recipe) in new_ones.into_iter().flatten() {
            let compound =
                Compound { is_root: recipe.op == Op::Unary(UnaryOp::Sqrt), ..Compound::default() };
            self.buckets[usize::from(value.class)].offer(residue, recipe, compound, || Some(value));
        }
        self.budget.spend(len(&self.buckets) - before)
    }

    fn finish(mut self) -> Vec<Bucket> {
        // Small buckets share their inversions, which cost as much as some dozens of values.
        let groups = self.buckets.chunks_mut(16).collect();
        map_each(pays_threads(self.store), groups, |group: &mut [Bucket]| {
            let residues: Vec<Residue> =
                group.iter().flat_map(|bucket| &bucket.residues).copied().collect();
            let mut inverses = Residue::inverses(&residues).into_iter();
            group.iter_mut().for_each(|bucket| {
                bucket.inverses = inverses.by_ref().take(bucket.len()).collect()
            });
        });
        self.buckets
    }
}
