//! A Bloom filter in two stages. Each has one word a key, so that nearly every probe is one load.

use crate::domain::{Residue, scramble};

/// The bits for each key in one stage. About one probe in 200 is then a false hit of that stage.
const BITS_PER_KEY: usize = 16;

/// The value and its reciprocal.
const KEYS_PER_VALUE: usize = 2;

/// Words with four bits set. A key's bits are one of these, rotated: quicker than four shifts.
const PATTERNS: [u64; 256] = {
    let (mut patterns, mut index, mut draws) = ([0u64; 256], 0, 0);
    while index < patterns.len() {
        draws += 1;
        patterns[index] |= 1 << (scramble(draws) & 63);
        index += (patterns[index].count_ones() == 4) as usize;
    }
    patterns
};

/// Answers "certainly not" or "very likely" for a residue of either sign.
pub(crate) struct Filter {
    first: Stage,
    second: Stage,
}

struct Stage(Vec<u64>);

impl Stage {
    /// The word and the bits of a key below 2^61.
    #[inline]
    fn place(&self, key: u64) -> (usize, u64) {
        let index = (u128::from(key << 3) * self.0.len() as u128) >> 64;
        (index as usize, PATTERNS[usize::from(key as u8)].rotate_left((key >> 8) as u32))
    }

    #[inline]
    fn has(&self, key: u64) -> bool {
        let (index, bits) = self.place(key);
        self.0.get(index).is_some_and(|word| word & bits == bits)
    }

    #[inline]
    fn add(&mut self, key: u64) {
        let (index, bits) = self.place(key);
        self.0[index] |= bits;
    }
}

#[inline]
fn second_key(key: u64) -> u64 {
    key.wrapping_mul(scramble(1) as u64 | 1) >> 3
}

impl Filter {
    /// What a value takes in both stages.
    pub(crate) const VALUE_BYTES: usize = 2 * KEYS_PER_VALUE * BITS_PER_KEY / 8;

    /// More values than expected cost only more false hits.
    pub(crate) fn new(expected_values: usize) -> Self {
        let stage = || Stage(vec![0; expected_values * KEYS_PER_VALUE * BITS_PER_KEY / 64 + 1]);
        Self { first: stage(), second: stage() }
    }

    pub(crate) fn add(&mut self, residues: &[Residue]) {
        residues.iter().for_each(|residue| self.first.add(residue.unsigned()));
        residues.iter().for_each(|residue| self.second.add(second_key(residue.unsigned())));
    }

    #[inline]
    pub(crate) fn may_hold(&self, residue: Residue) -> bool {
        let key = residue.unsigned();
        self.first.has(key) && self.second.has(second_key(key))
    }

    pub(crate) fn bytes(&self) -> usize {
        2 * size_of_val(&self.first.0[..])
    }
}

/// The indices of the items whose filter may hold their residue.
#[inline]
pub(crate) fn passing<'a, T>(
    items: &'a [T],
    filter: impl Fn(&T) -> &'a Filter,
    residue: impl Fn(&T) -> Residue,
) -> impl Iterator<Item = usize> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let passes = |item| filter(item).may_hold(residue(item));
        next += items.get(next..)?.iter().position(passes)? + 1;
        Some(next - 1)
    })
}
