//! Work on all cores where that pays. A small puzzle never starts the threads.

use rayon::prelude::*;

/// Maps the items in order. They are handed out one by one from the first, because their costs
/// differ widely and the first tend to be the largest.
pub(crate) fn map_each<T: Send, U: Send>(
    parallel: bool,
    items: Vec<T>,
    map: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    if !parallel || items.len() < 2 || rayon::current_num_threads() == 1 {
        return items.into_iter().map(map).collect();
    }
    let mut results: Vec<_> = items
        .into_iter()
        .enumerate()
        .par_bridge()
        .map(|(index, item)| (index, map(item)))
        .collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
