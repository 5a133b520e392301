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
        let words = bits / 64;
        self.spend(words.saturating_mul(words).saturating_add(100).saturating_mul(count))
    }

    pub(crate) fn renew(&mut self) {
        self.spent = 0;
    }
}
