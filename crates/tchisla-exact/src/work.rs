//! The allowance of work. It counts operations, not seconds, so that verdicts are repeatable.

use crate::Limit;

/// A unit is roughly a nanosecond on a current core.
const ALLOWANCE: u64 = 60_000_000;

#[derive(Debug, Default)]
pub(crate) struct Work {
    spent: u64,
}

impl Work {
    /// Pays for an operation before it runs.
    pub(crate) fn spend(&mut self, units: u64) -> Result<(), Limit> {
        self.spent = self.spent.saturating_add(units);
        if self.spent > ALLOWANCE { Err(Limit::Work) } else { Ok(()) }
    }

    /// Pays for `count` multiplications of numbers of this many bits.
    pub(crate) fn multiply(&mut self, bits: u64, count: u64) -> Result<(), Limit> {
        self.spend((bits / 64).saturating_pow(2).saturating_add(100).saturating_mul(count))
    }

    /// Pays for `count` multiplications or divisions of numbers of these two lengths in bits.
    pub(crate) fn multiply_unequal(&mut self, a: u64, b: u64, count: u64) -> Result<(), Limit> {
        let words = (a / 64 + 4).saturating_mul(b / 64 + 4);
        self.spend(words.saturating_add(50).saturating_mul(count))
    }

    pub(crate) fn renew(&mut self) {
        self.spent = 0;
    }
}
