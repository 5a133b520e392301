//! What a piece of work finds for the next level.

use std::ops::Range;

use crate::domain::{Class, Domain, Exponent, Value};
use crate::levels::recipe::{Place, Recipe};
use crate::levels::specials::Special;
use crate::number::Residue;

pub(super) type Candidates = Vec<(Value, Recipe)>;

/// Some values of one bucket, which are one operand of all that is made of them in a piece of work.
#[derive(Clone)]
pub(super) struct Slice {
    pub(super) size: u8,
    pub(super) class: Class,
    pub(super) indices: Range<usize>,
}

impl Slice {
    pub(super) fn places(&self) -> impl Iterator<Item = Place> + Clone {
        self.indices.clone().map(|index| Place::new(self.size, self.class, index))
    }
}

pub(super) struct Found {
    pub(super) exact: Candidates,
    /// By class, whole powers in the domain or not, if their sizes and residues are all that is wanted.
    pub(super) powers: Option<Vec<Vec<Special>>>,
}

impl Found {
    /// Whether the power need not be worked out, since its residue is noted here. The base has this
    /// class and size, and this residue and inverse.
    #[inline]
    pub(super) fn takes_residue(
        &mut self,
        domain: &Domain,
        class: Class,
        magnitude: f64,
        base: [Residue; 2],
        exponent: Exponent,
    ) -> bool {
        let Some(powers) = self.powers.as_mut().filter(|_| exponent.den == 1) else { return false };
        if let Some(class) = domain.classes.power(class, exponent.num) {
            let residue = base[usize::from(exponent.num < 0)].pow(exponent.num.unsigned_abs());
            powers[usize::from(class)].push((magnitude.powi(exponent.num), residue));
        }
        true
    }
}
