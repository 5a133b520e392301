//! The values of one class that take one number of digits.

use hashbrown::HashTable;

use super::Origin;
use crate::domain::{Known, Residue, Value};

/// Parallel arrays, so that a loop over residues reads nothing else.
#[derive(Default)]
pub(crate) struct Bucket {
    pub(crate) residues: Vec<Residue>,
    /// Filled when the level is complete.
    pub(crate) inverses: Vec<Residue>,
    pub(crate) values: Vec<Value>,
    pub(crate) origins: Vec<Origin>,
    table: HashTable<u32>,
}

impl Bucket {
    /// What an entry takes, with its share of the table, the filter and the level's indexes.
    pub(crate) const ENTRY_BYTES: usize =
        2 * size_of::<Residue>() + size_of::<Value>() + size_of::<Origin>() + 56;

    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self {
            residues: Vec::with_capacity(capacity),
            inverses: Vec::new(),
            values: Vec::with_capacity(capacity),
            origins: Vec::with_capacity(capacity),
            table: HashTable::with_capacity(capacity),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.residues.len()
    }

    pub(crate) fn known(&self, index: usize) -> Known {
        Known { value: self.values[index], residue: self.residues[index] }
    }

    #[inline]
    pub(crate) fn find(&self, residue: Residue) -> Option<usize> {
        let found = self
            .table
            .find(residue.table_hash(), |&index| self.residues[index as usize] == residue);
        found.map(|&index| index as usize)
    }

    /// Keeps the cheaper origin of a known residue, or adds the value if `value` gives one.
    #[inline]
    pub(crate) fn offer(
        &mut self,
        residue: Residue,
        origin: Origin,
        value: impl FnOnce() -> Option<Value>,
    ) {
        if let Some(index) = self.find(residue) {
            if origin.cost < self.origins[index].cost {
                self.origins[index] = origin;
            }
        } else if let Some(value) = value() {
            let rehash = |&index: &u32| self.residues[index as usize].table_hash();
            self.table.insert_unique(residue.table_hash(), self.residues.len() as u32, rehash);
            self.residues.push(residue);
            self.values.push(value);
            self.origins.push(origin);
        }
    }
}
