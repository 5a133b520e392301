//! Makes the [sketch](Sketch) of the next level. Nearly all of it is worked out on residues alone,
//! whether or not the results are in the domain.

use super::budget::Budget;
use super::next::pays_threads;
use super::rows::{Row, Rows};
use super::specials::{add_specials, is_reciprocal};
use crate::domain::Class;
use crate::levels::exponents::ExponentUse;
use crate::levels::filter::Combine;
use crate::levels::sketch::{ClassFilter, Sketch};
use crate::levels::store::Store;
use crate::limits::{Stop, Watch};
use crate::number::Residue;
use crate::parallel::map_each;

/// A shorter row is quicker to add than to sift.
const LEAST_SIFTED: usize = 24;
/// How many pairs are tried between looks at the limits.
const PAIRS_PER_CHECK: usize = 1 << 18;

/// Adds a sketch, if it takes no more memory than `room` values. The store must be
/// [deep enough](Store::first_sketch).
pub(crate) fn add_sketch(store: &mut Store, room: usize, watch: &Watch) -> Result<(), Stop> {
    let before = store.bytes();
    add_specials(store, room, watch)?;
    let budget =
        Budget::new(watch, room.saturating_sub((store.bytes() - before) / Store::VALUE_BYTES));
    let (rows, classes) = (Rows::new(store), (0..store.domain.classes.len()).collect());
    let filters =
        map_each(pays_threads(store), classes, |class| class_filter(store, class, &rows, &budget));
    let filters = filters.into_iter().collect::<Result<_, _>>()?;
    store.sketch = Some(Sketch { filters, roots: store.domain.most_roots(store.depth() + 1) });
    Ok(())
}

/// The residues of the powers in one class whose exponent is 1 or −1.
fn reciprocals(store: &Store, class: Class) -> Vec<&[Residue]> {
    let total = store.depth() + 1;
    let runs = (1..total).filter_map(|size| store.exponents(size).by_numerator.first());
    let uses = runs.flat_map(|run| &run.uses).filter(|used| is_reciprocal(store, used));
    let residues = |used: &ExponentUse| match (total - used.place.size(), used.exponent.num) {
        (size, 1) => &store.bucket(size, class).residues[..],
        (size, _) => &store.bucket(size, store.domain.classes.reciprocal(class).0).inverses[..],
    };
    uses.map(residues).collect()
}

fn class_filter(
    store: &Store,
    class: Class,
    rows: &Rows<'_>,
    budget: &Budget<'_>,
) -> Result<ClassFilter, Stop> {
    // Few of a giant's results are values.
    let is_sifted = |row: &Row<'_>| row.len() >= LEAST_SIFTED && store.value(row.a).is_giant();
    let specials = store.specials.iter().flat_map(|by_class| &by_class[usize::from(class)].pieces);
    let (reciprocals, mut all) = (reciprocals(store, class), Vec::new());
    // A special comes but once, and so needs the room of several pairs.
    let mut pairs = specials
        .clone()
        .map(|piece| 2 * piece.len())
        .chain(reciprocals.iter().map(|list| list.len()))
        .sum();
    rows.each(class, |row| {
        pairs += if is_sifted(&row) { row.len() / 8 } else { row.len() };
        all.push(row);
        Ok::<_, Stop>(())
    })?;
    budget.spend(ClassFilter::bytes_for(pairs) / Store::VALUE_BYTES)?;
    let mut filter = ClassFilter::new(pairs);
    let (mut hopeful, mut chosen, mut unchecked) = (Vec::new(), Vec::new(), 0);
    reciprocals.into_iter().for_each(|list| filter.add(Combine::Sum, Residue::ZERO, list));
    for piece in specials {
        chosen.clear();
        chosen.extend(piece.iter().map(|&(_, residue)| residue));
        filter.add(Combine::Sum, Residue::ZERO, &chosen);
    }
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
