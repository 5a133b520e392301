//! A Bloom filter with one word a key, so that a probe is one load.

use crate::domain::{Residue, scramble};

/// The fewest bits for each key. About one probe in 200 is then a false hit, or fewer.
const BITS_PER_KEY: usize = 16;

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

/// Answers "certainly not" or "perhaps" for a residue of either sign.
pub(crate) struct Filter {
    words: Vec<u64>,
}

impl Filter {
    pub(crate) fn new(parts: [&[Residue]; 2]) -> Self {
        let keys: usize = parts.iter().map(|part| part.len()).sum();
        let mut words = vec![0; (keys * BITS_PER_KEY / 64).max(1).next_power_of_two()];
        for &residue in parts.into_iter().flatten() {
            let (index, bits) = place(residue, words.len());
            words[index] |= bits;
        }
        Self { words }
    }

    #[inline]
    pub(crate) fn may_hold(&self, residue: Residue) -> bool {
        let (index, bits) = place(residue, self.words.len());
        self.words.get(index).is_some_and(|word| word & bits == bits)
    }
}

#[inline]
fn place(residue: Residue, words: usize) -> (usize, u64) {
    let key = residue.unsigned();
    (
        (key >> 24) as usize & (words - 1),
        PATTERNS[usize::from(key as u8)].rotate_left((key >> 8) as u32),
    )
}
