//! The next level while it is built. Work is shared out in pieces whose order is fixed, so the
//! result does not depend on the number of threads.

use tchisla_expr::UnaryOp;

use super::arithmetic;
use super::budget::Budget;
use super::found::{Candidates, Found, Slice};
use super::rows::Rows;
use super::{mixed, powers};
use crate::domain::{Class, Known};
use crate::levels::bucket::{Bucket, Compound};
use crate::levels::exponents::ExponentUse;
use crate::levels::level::Level;
use crate::levels::recipe::{Op, Recipe};
use crate::levels::specials::Specials;
use crate::levels::store::Store;
use crate::limits::{Stop, Watch};
use crate::number::Residue;
use crate::parallel::map_each;

/// The most values in one piece of work.
const SLICE: usize = 2048;
/// How many pieces make candidates before these are stored, which bounds the memory that they take.
const SLICES_AT_ONCE: usize = 64;

/// Adds a level, if it has no more than `room` values.
pub(crate) fn grow(store: &mut Store, room: usize, watch: &Watch) -> Result<(), Stop> {
    store.forget_next();
    let budget = Budget::new(watch, room);
    let rows = Rows::new(store);
    let classes: Vec<Class> = (0..store.domain.classes.len()).collect();
    let buckets = map_each(pays_threads(store), classes, |class| {
        arithmetic::fill(store, class, &rows, &budget)
    });
    let mut next = Next {
        store,
        budget: &budget,
        powers: None,
        buckets: buckets.into_iter().collect::<Result<_, _>>()?,
    };
    next.add_powers(|_| true)?;
    next.close()?;
    let buckets = next.finish();
    store.levels.push(Level::new(store.depth() + 1, buckets));
    Ok(())
}

/// Whether the next level is large enough for threads to save more than they cost.
pub(super) fn pays_threads(store: &Store) -> bool {
    store.levels.last().is_some_and(|last| last.len >= 400)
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
pub(super) struct Next<'a> {
    pub(super) store: &'a Store,
    pub(super) budget: &'a Budget<'a>,
    pub(super) buckets: Vec<Bucket>,
    /// By class, the whole powers, where only their sizes and residues are wanted.
    pub(super) powers: Option<Vec<Specials>>,
}

impl Next<'_> {
    fn size(&self) -> u8 {
        self.store.depth() + 1
    }

    /// Adds all that is made by one step other than `+ - * /` or a unary operator.
    pub(super) fn add_powers(
        &mut self,
        is_wanted: impl Fn(&ExponentUse) -> bool + Sync,
    ) -> Result<(), Stop> {
        let (store, size) = (self.store, self.size());
        let mut simple: Candidates = store
            .constants(size)
            .into_iter()
            .flatten()
            .map(|(&value, &recipe)| (value, recipe))
            .collect();
        // A table's order differs from run to run.
        simple.sort_by_key(|&(value, _)| (value.class, value.coefficient, value.scale));
        powers::trivial_powers(store, &mut simple);
        self.store_all(vec![simple])?;

        let classes = 0..store.domain.classes.len();
        let all = (1..size).flat_map(|size| {
            classes
                .clone()
                .flat_map(move |class| slices(size, class, 0..store.bucket(size, class).len()))
        });
        self.add_from(&all.collect::<Vec<_>>(), |_, slice, found| {
            powers::powers(store, slice, &is_wanted, found);
            mixed::mixed_powers(store, slice, found);
            powers::factorial_ratios(store, slice, &mut found.exact);
        })?;
        Ok(())
    }

    /// Adds what unary operators make of the level's values, and of those in turn.
    pub(super) fn close(&mut self) -> Result<(), Stop> {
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
            let shapes = self.add_from(&fresh, |buckets, slice, found| {
                let bucket = &buckets[usize::from(slice.class)];
                let is_left_out = |op, at: usize| match op {
                    UnaryOp::Sqrt => bucket.compounds[at].spare_roots == 0,
                    // A search puts the sign on the operands, where it may be past its ration.
                    UnaryOp::Percent => {
                        domain.is_rationed() && size > 2 && !bucket.compounds[at].is_special
                    }
                    _ => false,
                };
                let shapes = slice.places().map(|place| {
                    let (at, mut has_root) = (place.index(), false);
                    let mut shape = domain.images(bucket.values[at], size, |op, image| {
                        if !is_left_out(op, at) {
                            has_root |= op == UnaryOp::Sqrt && !image.is_giant();
                            let cost = bucket.recipes[at].cost + Op::Unary(op).cost(domain);
                            found.exact.push((image, Recipe::new(Op::Unary(op), [place], cost)));
                        }
                    });
                    shape.has_root = has_root;
                    shape
                });
                shapes.collect::<Vec<_>>()
            })?;
            for (slice, shapes) in fresh.iter().zip(shapes) {
                self.buckets[usize::from(slice.class)].shapes.extend(shapes);
            }
        }
    }

    /// Adds the candidates that `make` finds for each slice, and gives what it says of each.
    fn add_from<T: Send>(
        &mut self,
        slices: &[Slice],
        make: impl Fn(&[Bucket], &Slice, &mut Found) -> T + Sync,
    ) -> Result<Vec<T>, Stop> {
        // Small buckets go together.
        let mut filled = 0;
        let pieces = slices.split_inclusive(|slice| {
            filled += slice.indices.len();
            let is_full = filled >= SLICE / 8;
            filled *= usize::from(!is_full);
            is_full
        });
        let pieces: Vec<&[Slice]> = pieces.collect();
        let mut said = Vec::with_capacity(slices.len());
        for pieces in pieces.chunks(SLICES_AT_ONCE) {
            let pieces = map_each(pays_threads(self.store), pieces.to_vec(), |piece| {
                let powers = self.powers.as_ref().map(|by_class| vec![Vec::new(); by_class.len()]);
                let mut found = Found { exact: Vec::new(), powers };
                self.budget.spend(0)?;
                let said: Vec<T> =
                    piece.iter().map(|slice| make(&self.buckets, slice, &mut found)).collect();
                self.budget.spend(found.exact.len()).map(|()| (found, said))
            });
            let (mut lists, mut bytes) = (Vec::new(), 0);
            for piece in pieces {
                let (found, more) = piece?;
                said.extend(more);
                lists.push(found.exact);
                for (specials, more) in
                    self.powers.iter_mut().flatten().zip(found.powers.into_iter().flatten())
                {
                    bytes += Specials::VALUE_BYTES * more.len();
                    specials.add(more);
                }
            }
            self.budget.spend(bytes / Store::VALUE_BYTES)?;
            self.budget.refund(lists.iter().map(Vec::len).sum());
            self.store_all(lists)?;
        }
        Ok(said)
    }

    pub(super) fn store_all(&mut self, lists: Vec<Candidates>) -> Result<(), Stop> {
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
            let compound = self.compound(&recipe);
            self.buckets[usize::from(value.class)].offer(residue, recipe, compound, || Some(value));
        }
        self.budget.spend(len(&self.buckets) - before)
    }

    /// What a step other than `+ - * /` shows of its result.
    fn compound(&self, recipe: &Recipe) -> Compound {
        let (roots, spare_roots) = match (recipe.op, recipe.operands[0]) {
            (Op::Unary(UnaryOp::Sqrt), radicand) => {
                let radicand =
                    self.buckets[usize::from(radicand.class())].compounds[radicand.index()];
                (radicand.roots + 1, radicand.spare_roots - 1)
            }
            // The roots around it are part of its step.
            (Op::MixedPower(..), _) => (0, 0),
            _ => (0, u8::MAX),
        };
        Compound { roots, spare_roots, is_special: true, ..Compound::default() }
    }

    fn finish(mut self) -> Vec<Bucket> {
        // Small buckets share their inversions, which cost as much as some dozens of values.
        let (domain, groups) = (&self.store.domain, self.buckets.chunks_mut(16).collect());
        map_each(pays_threads(self.store), groups, |group: &mut [Bucket]| {
            let residues: Vec<Residue> =
                group.iter().flat_map(|bucket| &bucket.residues).copied().collect();
            let mut inverses = Residue::inverses(&residues).into_iter();
            group.iter_mut().for_each(|bucket| {
                bucket.inverses = inverses.by_ref().take(bucket.len()).collect();
                bucket.magnitudes =
                    bucket.values.iter().map(|&value| domain.magnitude(value)).collect();
                let pure = (0..).zip(&bucket.compounds).filter(|(_, it)| !it.is_scaled_radical);
                bucket.pure = pure.map(|(index, _)| index).collect();
                let giants = (0..).zip(&bucket.values).filter(|(_, value)| value.is_giant());
                bucket.giants = giants.map(|(index, _)| index).collect();
            });
        });
        self.buckets
    }
}
