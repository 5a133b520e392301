//! The values one digit above the levels that are no sums or products: written numbers, factorials
//! and powers, and what unary operators make of them. A few too many do no harm, so every factorial
//! and square is listed, whatever its operand takes.

use super::budget::Budget;
use super::next::{Next, pays_threads};
use crate::domain::Value;
use crate::levels::bucket::Bucket;
use crate::levels::exponents::ExponentUse;
use crate::levels::recipe::{Op, Recipe};
use crate::levels::sorted::Sorted;
use crate::levels::store::Store;
use crate::limits::{Stop, Watch};
use crate::number::Residue;
use crate::parallel::map_each;

/// All but the powers by exponents that are not wanted. The domain must
/// [have few squares](crate::domain::Domain::has_few_squares).
pub(super) fn specials<'a>(
    store: &'a Store,
    budget: &'a Budget<'a>,
    powers: Option<Vec<Vec<Residue>>>,
    is_wanted: impl Fn(&ExponentUse) -> bool + Sync,
) -> Result<Next<'a>, Stop> {
    let buckets = (0..store.domain.classes.len()).map(|_| Bucket::default()).collect();
    let mut next = Next { store, budget, buckets, powers };
    let unwritten = |value: Value| (value, Recipe::new(Op::Same, [], 0));
    let factorials = store.domain.factorials().iter().map(|(_, known)| known.value);
    next.store_all(vec![factorials.chain([Value::ZERO, Value::ONE]).map(unwritten).collect()])?;
    next.add_powers(is_wanted)?;
    next.close()?;
    next.store_all(vec![store.domain.all_squares().into_iter().map(unwritten).collect()])?;
    Ok(next)
}

/// Lists those that a sweep does not reach by its own steps, if there is room for so many values.
pub(crate) fn prepare_sweeps(store: &mut Store, room: usize, watch: &Watch) -> Result<(), Stop> {
    if store.specials.is_some() || !store.domain.has_few_squares() {
        return Ok(());
    }
    let is_move = |used: &ExponentUse| {
        used.exponent.size() == 1.0 && 2 * used.place.size() <= store.depth() + 1
    };
    let buckets = specials(store, &Budget::new(watch, room), None, |used| !is_move(used))?.buckets;
    let sorted = |bucket: Bucket| {
        let entry = |at| (store.domain.magnitude(bucket.values[at]), bucket.residues[at], Residue::ZERO);
        Sorted::new((0..bucket.len()).map(entry))
    };
    store.specials = Some(map_each(pays_threads(store), buckets, sorted));
    Ok(())
}
