//! A level of which only Bloom filters are kept. It takes a small part of the time and memory of a
//! stored one, and serves as well to rule a goal out. A goal that passes is split in earnest.

use multiversion::multiversion;

use super::filter::Combine;
use crate::domain::{Class, Classes};
use crate::number::Residue;

/// Most values are made by three or four pairs, and so get 30 or 40 bits.
const BITS_PER_PAIR: usize = 10;
/// The residues that are worked out together, in vector instructions where the processor has them.
const BLOCK: usize = 64;

/// Holds every value of its size, but for the square roots of sums and products.
pub(crate) struct Sketch {
    /// By class. One at a time is filled, so that it stays in the cache meanwhile.
    pub(super) filters: Vec<ClassFilter>,
}

pub(super) struct ClassFilter(Vec<u64>);

/// What to read to learn whether a value may take the sketch's digits. The reads wait for memory,
/// so many probes are best made ready first and then read in a row.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a>([(&'a u64, u64); 2]);

impl Probe<'_> {
    #[inline(always)]
    pub(crate) fn passes(self) -> bool {
        let [own, square] = self.0.map(|(word, bits)| word & bits == bits);
        own | square
    }
}

/// The first half of a residue chooses the word and the second the bits, whatever the sign.
#[inline(always)]
fn word_and_bits(residue: Residue, words: u32) -> (u32, u64) {
    let mixed = residue.first.key().wrapping_mul(0x9e37_79b1);
    let word = (u64::from(mixed).wrapping_mul(u64::from(words)) >> 32) as u32;
    let bit = |from: u32| 1u64 << (residue.second.key() >> from & 63);
    (word, bit(0) | bit(6) | bit(12) | bit(18) | bit(24) | 1 << (mixed & 63))
}

impl Sketch {
    /// About what a value takes, with its share of the specials.
    pub(crate) const VALUE_BYTES: f64 = 12.0;

    pub(super) fn bytes(&self) -> usize {
        self.filters.iter().map(|filter| size_of_val(&filter.0[..])).sum()
    }

    /// For a value of either sign.
    #[inline(always)]
    pub(crate) fn probe(&self, classes: &Classes, class: Class, residue: Residue) -> Probe<'_> {
        let locate = |class: Class, residue| {
            let words = &self.filters[usize::from(class)].0;
            let (word, bits) = word_and_bits(residue, words.len() as u32);
            (&words[word as usize], bits)
        };
        Probe([locate(class, residue), locate(classes.square(class), residue * residue)])
    }

    /// The indices of the values of one class that pass.
    pub(crate) fn passing(
        &self,
        classes: &Classes,
        class: Class,
        residues: &[Residue],
    ) -> Vec<usize> {
        let [own, squares] =
            [class, classes.square(class)].map(|class| &self.filters[usize::from(class)].0[..]);
        passing(own, squares, residues)
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi2", "x86_64+avx2+bmi2"))]
fn passing(own: &[u64], squares: &[u64], residues: &[Residue]) -> Vec<usize> {
    let mut found = Vec::new();
    let (Some(last_own), Some(last_square)) =
        (own.len().checked_sub(1), squares.len().checked_sub(1))
    else {
        return found;
    };
    let holds = |words: &[u64], last: usize, residue| {
        let (word, bits) = word_and_bits(residue, words.len() as u32);
        bits & !words[(word as usize).min(last)] == 0
    };
    for (start, block) in (0..).step_by(BLOCK).zip(residues.chunks(BLOCK)) {
        // This loop has no branch, so it becomes vector instructions, loads and all.
        let mut passes = [false; BLOCK];
        for (passed, &residue) in passes.iter_mut().zip(block) {
            *passed =
                holds(own, last_own, residue) | holds(squares, last_square, residue * residue);
        }
        if passes != [false; BLOCK] {
            found.extend((0..BLOCK).filter(|&at| passes[at]).map(|at| start + at));
        }
    }
    found
}

impl ClassFilter {
    pub(super) fn bytes_for(pairs: usize) -> usize {
        pairs.saturating_mul(BITS_PER_PAIR) / 8
    }

    pub(super) fn new(pairs: usize) -> Self {
        Self(vec![0; (Self::bytes_for(pairs) / 8).clamp(1, u32::MAX as usize)])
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
        for ((place, bits), &item) in places.iter_mut().zip(&mut all_bits).zip(block) {
            (*place, *bits) = word_and_bits(result(item), words.len() as u32);
        }
        for (&place, bits) in places.iter().zip(&all_bits).take(block.len()) {
            words[place as usize] |= bits;
        }
    }
}

#[cfg(test)]
mod tests {
    use tchisla_expr::{Digit, Rules};

    use super::*;
    use crate::domain::{RATIONAL, domain_for};

    #[test]
    fn every_member_and_its_root_pass_and_few_strangers_do() {
        let squares: Vec<Residue> = (1..=5000).map(|n| Residue::of(n * n)).collect();
        let mut filter = ClassFilter::new(3 * squares.len());
        filter.add(Combine::Product, Residue::of(9), &squares);
        let sketch = Sketch { filters: vec![filter] };
        let classes = domain_for(Digit::new(7).unwrap(), Rules::default()).classes;
        let passes = |n: u64| sketch.probe(&classes, RATIONAL, -Residue::of(n)).passes();
        assert!((1..=5000).all(|n| passes(3 * n) && passes(9 * n * n)));
        let strangers: Vec<Residue> = (0..5000).map(|n| Residue::of(3 * n + 1)).collect();
        let passed = sketch.passing(&classes, RATIONAL, &strangers);
        assert!(
            passed.len() < 40
                && passed.into_iter().eq((0..5000).filter(|&n| passes(3 * n as u64 + 1)))
        );
    }
}
