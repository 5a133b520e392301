//! The values of one class that take one number of digits.

use hashbrown::HashTable;

use super::recipe::{Recipe, value_cost};
use crate::domain::{Known, Shape, Value};
use crate::number::Residue;

/// Above this height, a factor's square could take a regrouped part out of the domain.
const JOINED_HEIGHT: u64 = 1 << 16;

/// The ways in which a value is known to come apart. They spare a search some steps: see
/// `search::pruning`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Compound {
    /// Of a small rational and the rest.
    pub(crate) is_product: bool,
    pub(crate) is_sum: bool,
    /// The most square roots under which it is another value of its size.
    pub(crate) roots: u8,
    /// Likewise, of a root that it is a small rational times or over.
    pub(crate) scaled_roots: u8,
    /// How many square roots the domain has of it.
    pub(crate) spare_roots: u8,
    /// Whether a step other than `+ - * /` makes it.
    pub(crate) is_special: bool,
    /// Any fraction times or over a radical with a small coefficient.
    pub(crate) is_scaled_radical: bool,
}

impl Compound {
    #[inline]
    pub(crate) fn is_root(self) -> bool {
        self.roots > 0
    }
}

#[derive(Default)]
pub(crate) struct Bucket {
    pub(crate) values: Vec<Value>,
    pub(crate) residues: Vec<Residue>,
    /// Filled as the unary operators are tried on each value.
    pub(crate) shapes: Vec<Shape>,
    /// These four are filled once the level is complete.
    pub(crate) inverses: Vec<Residue>,
    pub(crate) magnitudes: Vec<f64>,
    /// The indices of the values that are no [scaled radicals](Compound::is_scaled_radical).
    pub(crate) pure: Vec<u32>,
    pub(crate) giants: Vec<u32>,
    /// The plainest way found to make each value.
    pub(crate) recipes: Vec<Recipe>,
    pub(crate) compounds: Vec<Compound>,
    by_residue: HashTable<u32>,
}

impl Bucket {
    /// What a value takes here, with its share of a table that is half full.
    pub(crate) const VALUE_BYTES: usize =
        size_of::<(Value, Residue, Residue, Shape, f64)>() + size_of::<(Recipe, Compound)>() + 10;

    pub(crate) fn with_capacity(len: usize) -> Self {
        Self {
            values: Vec::with_capacity(len),
            residues: Vec::with_capacity(len),
            shapes: Vec::with_capacity(len),
            inverses: Vec::new(),
            magnitudes: Vec::new(),
            pure: Vec::new(),
            giants: Vec::new(),
            recipes: Vec::with_capacity(len),
            compounds: Vec::with_capacity(len),
            by_residue: HashTable::with_capacity(len),
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub(crate) fn known(&self, index: usize) -> Known {
        Known { value: self.values[index], residue: self.residues[index] }
    }

    #[inline]
    pub(crate) fn find(&self, residue: Residue) -> Option<usize> {
        let is_it = |&index: &u32| self.residues[index as usize] == residue;
        self.by_residue.find(residue.table_hash(), is_it).map(|&index| index as usize)
    }

    /// Whether a value is the square root of another of its size.
    #[inline]
    pub(crate) fn is_root(&self, index: usize) -> bool {
        self.compounds[index].is_root()
    }

    /// Whether a value is a square root, or a small fraction times or over one, and could be squared
    /// without leaving the domain.
    #[inline]
    pub(crate) fn is_small_root(&self, index: usize) -> bool {
        let (value, compound) = (self.values[index], self.compounds[index]);
        (compound.is_root() || compound.scaled_roots > 0)
            && !value.is_giant()
            && value.coefficient.height() < JOINED_HEIGHT
    }

    /// Adds a value, or keeps the plainer recipe if it is here already. Only a new one is worked
    /// out, by `value`. The recipe's cost lacks that of the value itself.
    #[inline]
    pub(crate) fn offer(
        &mut self,
        residue: Residue,
        mut recipe: Recipe,
        compound: Compound,
        value: impl FnOnce() -> Option<Value>,
    ) {
        if let Some(index) = self.find(residue) {
            let known = &mut self.compounds[index];
            known.is_product |= compound.is_product;
            known.is_sum |= compound.is_sum;
            known.roots = known.roots.max(compound.roots);
            known.scaled_roots = known.scaled_roots.max(compound.scaled_roots);
            known.spare_roots = known.spare_roots.max(compound.spare_roots);
            known.is_special |= compound.is_special;
            known.is_scaled_radical |= compound.is_scaled_radical;
            if recipe.cost < self.recipes[index].cost {
                recipe.cost += value_cost(self.values[index]);
                if recipe.cost < self.recipes[index].cost {
                    self.recipes[index] = recipe;
                }
            }
        } else if let Some(value) = value() {
            let (residues, index) = (&self.residues, self.values.len() as u32);
            let rehash = |&index: &u32| residues[index as usize].table_hash();
            self.by_residue.insert_unique(residue.table_hash(), index, rehash);
            recipe.cost += value_cost(value);
            self.values.push(value);
            self.residues.push(residue);
            self.recipes.push(recipe);
            self.compounds.push(compound);
        }
    }
}
