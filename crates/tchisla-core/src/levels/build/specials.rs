//! Lists the [specials](Specials). Every factorial and square is listed, whatever its operand takes.

use tchisla_expr::Feature;

use super::budget::Budget;
use super::next::Next;
use crate::domain::Value;
use crate::levels::bucket::Bucket;
use crate::levels::exponents::ExponentUse;
use crate::levels::recipe::{Op, Recipe};
use crate::levels::specials::Specials;
use crate::levels::store::Store;
use crate::limits::{Stop, Watch};

/// Whether a power is a reciprocal by the shorter operand, which sweeps and sketches take themselves.
pub(super) fn is_reciprocal(store: &Store, used: &ExponentUse) -> bool {
    used.exponent.size() == 1.0
        && 2 * used.place.size() <= store.depth() + 1
        && !store.domain.allows(Feature::Percent)
}

/// Adds them, if there is room for so many values and the domain
/// [has few squares](crate::domain::Domain::has_few_squares).
pub(crate) fn add_specials(store: &mut Store, room: usize, watch: &Watch) -> Result<(), Stop> {
    let (domain, budget) = (&store.domain, &Budget::new(watch, room));
    if store.specials.is_some() || !domain.has_few_squares() {
        return Ok(());
    }
    let classes = usize::from(domain.classes.len());
    let none = || (0..classes).map(|_| Specials::default()).collect::<Vec<_>>();
    // The root of a whole power is another power, but its percentage needs the exact value.
    let powers = (!domain.allows(Feature::Percent)).then(none);
    let buckets = (0..classes).map(|_| Bucket::default()).collect();
    let mut next = Next { store, budget, buckets, powers };
    let unwritten = |value: Value| (value, Recipe::new(Op::Same, [], 0));
    let factorials = domain.factorials().iter().map(|(_, known)| known.value);
    next.store_all(vec![factorials.chain([Value::ZERO, Value::ONE]).map(unwritten).collect()])?;
    next.add_powers(|used| !is_reciprocal(store, used))?;
    next.close()?;
    next.store_all(vec![domain.all_squares().into_iter().map(unwritten).collect()])?;

    let mut by_class = next.powers.unwrap_or_else(none);
    for (specials, bucket) in by_class.iter_mut().zip(next.buckets) {
        let magnitudes = bucket.values.into_iter().map(|value| domain.magnitude(value));
        specials.add(magnitudes.zip(bucket.residues).collect());
    }
    store.specials = Some(by_class);
    Ok(())
}
