//! A level of which only Bloom filters are kept. It takes a small part of the time and memory of a
//! stored one, and serves as well to rule a goal out. A goal that passes is split in earnest.

use multiversion::multiversion;

use super::filter::Combine;
use crate::domain::{Class, Classes};
use crate::number::Residue;

/// Most values are made by three or four pairs, and so get 30 or 40 bits. A small filter stays in
/// the cache even with more.
const BITS_PER_PAIR: usize = 10;
const ROOMY_BITS_PER_PAIR: usize = 24;
const ROOMY_PAIRS: usize = 1 << 13;
/// The residues that are worked out together, in vector instructions where the processor has them.
const BLOCK: usize = 64;
/// No value is larger than this, or smaller than its reciprocal: a symbol counts as 10^120.
const LARGEST: f64 = 1e140;

/// Holds every value of its size, but for the square roots of sums and products. Those are sought
/// by their squares.
pub(crate) struct Sketch {
    /// By class. One at a time is filled, so that it stays in the cache meanwhile.
    pub(super) filters: Vec<ClassFilter>,
    /// The most square roots on a sum or a product of its size.
    pub(crate) roots: u8,
}

pub(super) struct ClassFilter(Vec<u64>);

/// What to read to learn whether a value may take the sketch's digits. The reads wait for memory,
/// so many probes are best made ready first and then read in a row.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a>(&'a u64, Residue);

impl Probe<'_> {
    #[inline(always)]
    pub(crate) fn passes(self) -> bool {
        bits(self.1) & !self.0 == 0
    }
}

/// The first half of a residue chooses the word and the second the bits, whatever the sign.
#[inline(always)]
fn word(residue: Residue, words: usize) -> usize {
    let mixed = residue.first.key().wrapping_mul(0x9e37_79b1);
    (u64::from(mixed).wrapping_mul(u64::from(words as u32)) >> 32) as usize
}

#[inline(always)]
fn bits(residue: Residue) -> u64 {
    let bit = |from: u32| 1u64 << (residue.second.key() >> from & 63);
    bit(0) | bit(6) | bit(12) | bit(18) | bit(24) | 1 << (residue.first.key() & 63)
}

impl Sketch {
    /// About what a value takes, with its share of the specials.
    pub(crate) const VALUE_BYTES: f64 = 12.0;

    pub(super) fn bytes(&self) -> usize {
        self.filters.iter().map(|filter| size_of_val(&filter.0[..])).sum()
    }

    /// The most square roots that could stand on a sum or product to give a value of about this size.
    #[inline(always)]
    pub(crate) fn roots_for(&self, magnitude: impl FnOnce() -> f64) -> u8 {
        if self.roots == 1 {
            return 1;
        }
        let squares = std::iter::successors(Some(magnitude().powi(2)), |it| Some(it * it));
        let values = squares.take_while(|square| (1.0 / LARGEST..LARGEST).contains(square));
        values.take(self.roots.into()).count() as u8
    }

    /// For a value of either sign, and for what it is under up to so many square roots.
    #[inline(always)]
    pub(crate) fn probes(
        &self,
        classes: &Classes,
        mut class: Class,
        mut residue: Residue,
        roots: u8,
    ) -> impl Iterator<Item = Probe<'_>> {
        (0..=roots).map(move |depth| {
            if depth > 0 {
                (class, residue) = (classes.square(class), residue * residue);
            }
            let words = &self.filters[usize::from(class)].0;
            Probe(&words[word(residue, words.len())], residue)
        })
    }

    #[inline]
    pub(crate) fn may_hold(
        &self,
        classes: &Classes,
        class: Class,
        residue: Residue,
        roots: u8,
    ) -> bool {
        self.probes(classes, class, residue, roots).any(Probe::passes)
    }

    /// The indices of the values of one class that pass.
    pub(crate) fn passing(
        &self,
        classes: &Classes,
        class: Class,
        residues: &[Residue],
        roots: u8,
    ) -> Vec<u32> {
        let squares = std::iter::successors(Some(class), |&class| Some(classes.square(class)));
        let filters = squares.map(|class| &self.filters[usize::from(class)].0[..]);
        passing(&filters.take(usize::from(roots) + 1).collect::<Vec<_>>(), residues)
    }
}

/// Each filter is asked for the squares of what the last was asked for.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi2", "x86_64+avx2+bmi2"))]
fn passing(filters: &[&[u64]], residues: &[Residue]) -> Vec<u32> {
    let (mut found, mut squares) = (Vec::new(), [Residue::ZERO; BLOCK]);
    for (start, block) in (0..).step_by(BLOCK).zip(residues.chunks(BLOCK)) {
        let (mut passes, squares) = ([false; BLOCK], &mut squares[..block.len()]);
        squares.copy_from_slice(block);
        for words in filters {
            let Some(last) = words.len().checked_sub(1) else { continue };
            // This loop has no branch, so it becomes vector instructions, loads and all.
            for (passed, residue) in passes.iter_mut().zip(&mut *squares) {
                *passed |= bits(*residue) & !words[word(*residue, words.len()).min(last)] == 0;
                *residue = *residue * *residue;
            }
        }
        if passes != [false; BLOCK] {
            found.extend((start..).zip(passes).filter(|it| it.1).map(|it| it.0));
        }
    }
    found
}

impl ClassFilter {
    pub(super) fn bytes_for(pairs: usize) -> usize {
        pairs.saturating_mul(BITS_PER_PAIR).max(pairs.min(ROOMY_PAIRS) * ROOMY_BITS_PER_PAIR) / 8
    }

    pub(super) fn new(pairs: usize) -> Self {
        // A fresh page that is read before it is written costs two faults, so each is written first.
        let mut words = vec![0; (Self::bytes_for(pairs) / 8).clamp(1, u32::MAX as usize)];
        std::hint::black_box(&mut words).fill(0);
        Self(words)
    }

    /// Adds each of the items combined with `with`.
    pub(super) fn add(&mut self, combine: Combine, with: Residue, items: &[Residue]) {
        add(&mut self.0, combine, with, items);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi2", "x86_64+avx2+bmi2"))]
fn add(words: &mut [u64], combine: Combine, with: Residue, items: &[Residue]) {
    match combine {
        Combine::Sum => add_each(words, items, |item| item + with),
        Combine::Product => add_each(words, items, |item| item * with),
    }
}

#[inline(always)]
fn add_each(words: &mut [u64], items: &[Residue], result: impl Fn(Residue) -> Residue) {
    let (mut places, mut all_bits) = ([0; BLOCK], [0; BLOCK]);
    for block in items.chunks(BLOCK) {
        for ((place, own), &item) in places.iter_mut().zip(&mut all_bits).zip(block) {
            let residue = result(item);
            (*place, *own) = (word(residue, words.len()), bits(residue));
        }
        for (&place, own) in places.iter().zip(&all_bits).take(block.len()) {
            words[place] |= own;
        }
    }
}

#[cfg(test)]
mod tests {
    use tchisla_expr::{Digit, Rules};

    use super::*;
    use crate::domain::{RATIONAL, Tier, domain_for};

    #[test]
    fn every_member_and_its_root_pass_and_few_strangers_do() {
        let squares: Vec<Residue> = (1..=5000).map(|n| Residue::of(n * n)).collect();
        let mut filter = ClassFilter::new(3 * squares.len());
        filter.add(Combine::Product, Residue::of(9), &squares);
        let sketch = Sketch { filters: vec![filter], roots: 1 };
        let classes = domain_for(Digit::new(7).unwrap(), Tier::widest(Rules::default())).classes;
        let passes = |n: u64| sketch.may_hold(&classes, RATIONAL, -Residue::of(n), 1);
        assert!((1..=5000).all(|n| passes(3 * n) && passes(9 * n * n)));
        let strangers: Vec<Residue> = (0..5000).map(|n| Residue::of(3 * n + 1)).collect();
        let passed = sketch.passing(&classes, RATIONAL, &strangers, 1);
        assert!(
            passed.len() < 40
                && passed.into_iter().eq((0..5000).filter(|&n| passes(3 * u64::from(n) + 1)))
        );
    }
}
