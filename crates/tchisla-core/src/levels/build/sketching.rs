//! Makes the [sketch](Sketch) of the next level. Nearly all of it is worked out on residues alone,
//! whether or not the results are in the domain.

use tchisla_expr::Feature;

use super::budget::Budget;
use super::next::pays_threads;
use super::rows::{Row, Rows};
use super::specials::specials;
use crate::domain::Class;
use crate::levels::filter::Combine;
use crate::levels::sketch::{ClassFilter, Sketch};
use crate::levels::store::Store;
use crate::limits::{Stop, Watch};
use crate::number::Residue;
use crate::parallel::map_each;

/// How many pairs are tried between looks at the limits.
const PAIRS_PER_CHECK: usize = 1 << 18;

/// Adds a sketch, if it takes no more memory than `room` values. The store must
/// be [deep enough](Store::first_sketch).
pub(crate) fn add_sketch(store: &mut Store, room: usize, watch: &Watch) -> Result<(), Stop> {
    let budget = Budget::new(watch, room);
    // The root of a whole power is another power, but its percentage needs the exact value.
    let classes = usize::from(store.domain.classes.len());
    let powers = (!store.domain.allows(Feature::Percent)).then(|| vec![Vec::new(); classes]);
    let specials = specials(store, &budget, powers, |_| true)?;
    let mut others = specials.powers.unwrap_or_else(|| vec![Vec::new(); classes]);
    for (others, bucket) in others.iter_mut().zip(specials.buckets) {
        budget.refund(bucket.len());
        others.extend(bucket.residues);
    }
    let rows = Rows::new(store);
    let filters = map_each(pays_threads(store), (0..).zip(others).collect(), |(class, others)| {
        class_filter(store, class, &rows, &others, &budget)
    });
    store.sketch = Some(Sketch { filters: filters.into_iter().collect::<Result<_, _>>()? });
    Ok(())
}

/// The filter of all that `+ - * /` make in one class, and of some others.
fn class_filter(
    store: &Store,
    class: Class,
    rows: &Rows<'_>,
    others: &[Residue],
    budget: &Budget<'_>,
) -> Result<ClassFilter, Stop> {
    // Few of a giant's results are values.
    let is_sifted = |row: &Row<'_>| store.value(row.a).is_giant();
    let (mut pairs, mut all) = (others.len(), Vec::new());
    rows.each(class, |row| {
        pairs += if is_sifted(&row) { row.len() / 8 } else { row.len() };
        all.push(row);
        Ok::<_, Stop>(())
    })?;
    budget.spend(ClassFilter::bytes_for(pairs) / Store::VALUE_BYTES)?;
    let mut filter = ClassFilter::new(pairs);
    filter.add(Combine::Sum, Residue::ZERO, others);
    let (mut hopeful, mut chosen, mut unchecked) = (Vec::new(), Vec::new(), 0);
    for row in all {
        let (combine, with, residues) = row.residues(store);
        if is_sifted(&row) {
            row.hopeful(store, class, &mut hopeful);
        }
        if let Some(indices) = is_sifted(&row).then_some(&hopeful[..]).or(row.subset) {
            chosen.clear();
            chosen.extend(indices.iter().map(|&index| residues[index as usize]));
            filter.add(combine, with, &chosen);
        } else {
            filter.add(combine, with, residues);
        }
        unchecked += row.len();
        if unchecked > PAIRS_PER_CHECK {
            unchecked = 0;
            budget.spend(0)?;
        }
    }
    Ok(filter)
}
