//! Bloom filters of residues, and the loop that probes them, where searches spend their time.

use std::ops::{Add, Mul};

use multiversion::multiversion;

use crate::number::{First, Key, Residue, RoughKey};
use crate::parallel::map_each;

/// Small filters stay in the cache even if they are roomy, and then let fewer strangers through.
const ROOMY_KEYS: usize = 1 << 16;
/// The probes that are worked out together, in vector instructions where the processor has them.
const BLOCK: usize = 128;

/// How a probe is made of two residues.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Combine {
    Sum,
    Product,
}

impl Combine {
    #[inline]
    pub(crate) fn apply<T: Add<Output = T> + Mul<Output = T>>(self, a: T, b: T) -> T {
        match self {
            Self::Sum => a + b,
            Self::Product => a * b,
        }
    }
}

/// A filter with all the bits of a key in one word, so that a probe is one load.
#[derive(Default)]
pub(crate) struct Sieve(Vec<u32>);

#[inline(always)]
fn word_and_bits(key: Key, words: u32) -> (u32, u32) {
    let word = (u64::from(key).wrapping_mul(u64::from(words)) >> 30) as u32;
    let mixed = key.wrapping_mul(0x9e37_79b1);
    let bit = |from: u32| 1u32.wrapping_shl(mixed >> from);
    (word, bit(27) | bit(22) | bit(17) | bit(12))
}

impl Sieve {
    pub(crate) fn of(lists: &[&[Residue]], key: impl Fn(&Residue) -> Key) -> Self {
        let mut sieve = Self::default();
        sieve.reset(lists.iter().map(|list| list.len()).sum());
        lists.iter().for_each(|list| list.iter().for_each(|residue| sieve.add(key(residue))));
        sieve
    }

    /// Empties it, with room for so many keys. More cost only more false hits.
    pub(crate) fn reset(&mut self, keys: usize) {
        self.0.clear();
        self.0.resize((keys / 2).max(keys.min(ROOMY_KEYS)) + 1, 0);
    }

    #[inline]
    pub(crate) fn add(&mut self, key: Key) {
        let (word, bits) = word_and_bits(key, self.0.len() as u32);
        self.0[word as usize] |= bits;
    }

    #[inline]
    pub(crate) fn may_hold(&self, key: Key) -> bool {
        let (word, bits) = word_and_bits(key, self.0.len() as u32);
        self.0.get(word as usize).is_some_and(|word| word & bits == bits)
    }

    /// Appends the indices of the items that, combined with `with`, may be in the filter.
    #[inline]
    pub(crate) fn passing(
        &self,
        combine: Combine,
        with: First,
        items: &[First],
        found: &mut Vec<u32>,
    ) {
        passing(&self.0, combine, with, items, found);
    }

    /// Likewise for the first halves of residues.
    #[inline]
    pub(crate) fn passing_halves(
        &self,
        combine: Combine,
        with: First,
        items: &[Residue],
        found: &mut Vec<u32>,
    ) {
        passing_halves(&self.0, combine, with, items, found);
    }

    /// Likewise for the products of rough parts.
    #[inline]
    pub(crate) fn passing_rough(&self, with: RoughKey, items: &[RoughKey], found: &mut Vec<u32>) {
        passing_rough(&self.0, with, items, found);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi2", "x86_64+avx2+bmi2"))]
fn passing(words: &[u32], combine: Combine, with: First, items: &[First], found: &mut Vec<u32>) {
    match combine {
        Combine::Sum => scan(words, items, found, |item| (item + with).key()),
        Combine::Product => scan(words, items, found, |item| (item * with).key()),
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi2", "x86_64+avx2+bmi2"))]
fn passing_rough(words: &[u32], with: RoughKey, items: &[RoughKey], found: &mut Vec<u32>) {
    scan(words, items, found, |item| (item * with).key());
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi2", "x86_64+avx2+bmi2"))]
fn passing_halves(
    words: &[u32],
    combine: Combine,
    with: First,
    items: &[Residue],
    found: &mut Vec<u32>,
) {
    match combine {
        Combine::Sum => scan(words, items, found, |item| (item.first + with).key()),
        Combine::Product => scan(words, items, found, |item| (item.first * with).key()),
    }
}

#[inline(always)]
fn scan<T: Copy>(words: &[u32], items: &[T], found: &mut Vec<u32>, probe: impl Fn(T) -> Key) {
    let Some(last) = words.len().checked_sub(1) else { return };
    for (start, block) in (0..).step_by(BLOCK).zip(items.chunks(BLOCK)) {
        // This loop has no branch, so it becomes vector instructions, loads and all.
        let mut passes = [0u8; BLOCK];
        for (passed, &item) in passes.iter_mut().zip(block) {
            let (word, bits) = word_and_bits(probe(item), words.len() as u32);
            *passed = u8::from(bits & !words[(word as usize).min(last)] == 0);
        }
        for (start, &sixteen) in
            (start..).step_by(16).zip(passes.as_chunks().0).take(block.len().div_ceil(16))
        {
            let mut passed = u128::from_le_bytes(sixteen);
            while passed != 0 {
                found.push(start + passed.trailing_zeros() / 8);
                passed &= passed - 1;
            }
        }
    }
}

/// Answers "certainly not" or "very likely" for a residue of either sign.
#[derive(Default)]
pub(crate) struct Filter {
    pub(crate) first: Sieve,
    second: Sieve,
}

impl Filter {
    /// What a value and its reciprocal take in a large filter.
    pub(crate) const VALUE_BYTES: usize = 8;

    /// Work must not be shared among threads while others may be waiting for its result.
    pub(crate) fn of(lists: &[&[Residue]], may_share: bool) -> Self {
        let is_long = lists.iter().map(|list| list.len()).sum::<usize>() > ROOMY_KEYS;
        let mut sieves =
            map_each(may_share && is_long, vec![true, false], |is_first| match is_first {
                true => Sieve::of(lists, |residue| residue.first.key()),
                false => Sieve::of(lists, |residue| residue.second.key()),
            });
        Self { second: sieves.pop().unwrap_or_default(), first: sieves.pop().unwrap_or_default() }
    }

    #[inline]
    pub(crate) fn may_hold(&self, residue: Residue) -> bool {
        self.first.may_hold(residue.first.key()) && self.second.may_hold(residue.second.key())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scan_passes_every_member_and_few_strangers() {
        let mut sieve = Sieve::default();
        sieve.reset(1000);
        (1..=1000).for_each(|n| sieve.add(First::of(35 * n).key()));
        let items: Vec<First> = (1..=20_003).map(First::of).collect();
        for (combine, with) in [(Combine::Product, 7), (Combine::Sum, 20_056)] {
            let mut found = Vec::new();
            sieve.passing(combine, First::of(with), &items, &mut found);
            let is_member = |n: u64| n.is_multiple_of(35) && n <= 35_000;
            let members: Vec<u32> = (0..20_003)
                .filter(|&at| is_member(combine.apply(u64::from(at) + 1, with)))
                .collect();
            assert!(members.len() > 400 && members.iter().all(|at| found.contains(at)));
            assert!(found.len() < members.len() + 200, "{} passed", found.len());
        }
    }
}
