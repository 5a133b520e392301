//! Which buckets meet, and by which of `+ - * /`, to make one class of the next level.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};

use super::{Bucket, Place, Store};
use crate::domain::{Class, Domain, GIANT, Known, RATIONAL, Residue, Value};

/// One bucket as a side of an operation.
#[derive(Clone, Copy)]
pub(super) struct Operands<'a> {
    pub(super) size: u8,
    pub(super) class: Class,
    pub(super) bucket: &'a Bucket,
}

impl Operands<'_> {
    pub(super) fn place(&self, index: usize) -> Place {
        Place { index: index as u32, size: self.size, class: self.class }
    }
}

/// An operation on each value of one bucket and each of another. A subtraction stands for both
/// orders.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    pub(super) op: BinaryOp,
    /// The operators that it takes to write.
    pub(super) price: u16,
    pub(super) left: Operands<'a>,
    pub(super) right: Operands<'a>,
}

impl Pairing<'_> {
    /// Whether exchanging the operands gives nothing new.
    fn is_symmetric(&self) -> bool {
        self.op != Div && (self.left.size, self.left.class) == (self.right.size, self.right.class)
    }

    #[inline]
    pub(super) fn residue(&self, i: usize, j: usize) -> Residue {
        let (a, rights) = (self.left.bucket.residues[i], self.right.bucket);
        match self.op {
            Add => a + rights.residues[j],
            Sub => a - rights.residues[j],
            Mul => a * rights.residues[j],
            _ => a * rights.inverses[j],
        }
    }

    #[inline]
    pub(super) fn value(&self, domain: &Domain, i: usize, j: usize) -> Option<Value> {
        domain.arithmetic(self.op, self.left.bucket.values[i], self.right.bucket.values[j])
    }

    #[inline]
    pub(super) fn known(&self, domain: &Domain, i: usize, j: usize) -> Option<Known> {
        Some(Known { value: self.value(domain, i, j)?, residue: self.residue(i, j) })
    }

    /// The indices of the operands.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let (is_symmetric, rights) = (self.is_symmetric(), self.right.bucket.len());
        let row = move |i| (0..if is_symmetric { i + 1 } else { rights }).map(move |j| (i, j));
        (0..self.left.bucket.len()).flat_map(row)
    }
}

impl Store {
    /// Visits the pairings that give `class` from a left operand with `left` digits.
    #[inline]
    pub(super) fn pairings<'a>(
        &'a self,
        class: Class,
        left: u8,
        mut visit: impl FnMut(Pairing<'a>),
    ) {
        let (radicals, right) = (&self.domain.radicals, self.depth() + 1 - left);
        let operands = |size, class| Operands { size, class, bucket: self.bucket(size, class) };
        let mut pair = |op, a, b| {
            let (left, right) = (operands(left, a), operands(right, b));
            if let Some(price) = self.domain.price(op).filter(|_| right.bucket.len() > 0) {
                visit(Pairing { op, price, left, right });
            }
        };
        if left >= right {
            pair(Add, class, class);
            pair(Sub, class, class);
        }
        // If a·b is in the class, then b is in class/a; if a/b is, then b is in a/class.
        for &a in radicals.partners(class).iter().filter(|&&a| self.bucket(left, a).len() > 0) {
            let is_ordered = |&b: &Class| left > right || (left == right && a >= b);
            if let Some(b) = radicals.quotient(class, a).filter(is_ordered) {
                pair(Mul, a, b);
            }
            if let Some(b) = radicals.quotient(a, class).filter(|&b| b != GIANT) {
                pair(Div, a, b);
            }
        }
        if class == RATIONAL {
            pair(Div, GIANT, GIANT);
        }
    }
}
