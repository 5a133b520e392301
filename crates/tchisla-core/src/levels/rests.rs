//! A list of operands laid out for asking a sketch. That holds the negatives, and so answers for
//! a−x with x+a; but it holds no reciprocals, and has a filter for each class.

use super::bucket::Bucket;
use super::filter::Combine;
use super::operands::Operands;
use crate::domain::{Class, Classes, RATIONAL};
use crate::number::Residue;

/// How an operand makes a rest of a goal.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    /// What is added to the goal or multiplies it, and what multiplies its class.
    pub(crate) residue: Residue,
    pub(crate) class: Class,
    /// Whether that is done to the goal's reciprocal.
    pub(crate) is_turned: bool,
    /// These are of the operand, the last being its index in the list.
    pub(crate) is_root: bool,
    pub(crate) is_giant: bool,
    pub(crate) operand: u32,
}

pub(super) fn rests(
    classes: &Classes,
    buckets: &[Bucket],
    combine: Combine,
    list: &Operands,
) -> Vec<Rest> {
    let mut rests = Vec::new();
    for (operand, (own, &residue)) in (0..).zip(list.operands.iter().zip(&list.residues)) {
        let (class, at) = (own.place.class(), own.place.index());
        let bucket = &buckets[usize::from(class)];
        let (is_root, is_giant) = (bucket.is_small_root(at), bucket.values[at].is_giant());
        let rest = Rest { residue, class, is_turned: false, is_root, is_giant, operand };
        match (combine, own.on_right) {
            (Combine::Sum, _) => rests.push(Rest { class: RATIONAL, ..rest }),
            (Combine::Product, true) => rests.push(rest),
            (Combine::Product, false) => rests.extend([
                Rest { class: classes.reciprocal(class).0, ..rest },
                Rest { residue: bucket.residues[at], is_turned: true, ..rest },
            ]),
        }
    }
    rests
}
