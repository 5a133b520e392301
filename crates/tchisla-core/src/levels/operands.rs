//! A level's values laid out as the known operands of sums and products.

use std::sync::OnceLock;

use super::recipe::Place;
use crate::domain::{Class, Domain, Value};
use crate::number::{First, Residue};

/// Which of a level's values a goal is split by.
#[derive(Clone, Copy, Default)]
pub(crate) struct Selection {
    /// Whether they are also wanted on the right of `-` or `/`.
    pub(crate) on_right: bool,
    /// Whether that holds even for a divisor whose reciprocal is as short and as plain.
    pub(crate) spare_divisors: bool,
    /// Whether to take those that are [compound](super::bucket::Compound).
    pub(crate) compounds: bool,
    pub(crate) giants: bool,
    /// These two are for factors. Terms have the goal's class.
    pub(crate) fractions: bool,
    pub(crate) radicals: bool,
}

impl Selection {
    /// No rule keeps a giant from being tried under a product, so f and then G finds f·G.
    pub(super) fn takes_product(self, value: Value) -> bool {
        self.compounds && (self.spare_divisors || !value.is_giant())
    }

    #[inline]
    fn number(self) -> usize {
        let Self { on_right, spare_divisors, compounds, giants, fractions, radicals } = self;
        let choices = [radicals, fractions, spare_divisors, giants, compounds, on_right];
        choices.into_iter().fold(0, |number, choice| 2 * number + usize::from(choice))
    }
}

/// A stored value a as the known operand of an operation with x.
#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub(crate) place: Place,
    /// Whether it stands for x−a or x/a, rather than for x+a and a−x, or x·a and a/x.
    pub(crate) on_right: bool,
    pub(crate) magnitude: f64,
    /// Its denominator, or infinity if it is no fraction.
    pub(crate) denominator: f64,
}

/// Operands, each with the residue that takes it off a goal: the goal plus or times that one is
/// x, but for its sign or for being turned over.
#[derive(Default)]
pub(crate) struct Operands {
    pub(crate) operands: Vec<Operand>,
    pub(crate) residues: Vec<Residue>,
    /// The first halves again, side by side for the probing loop.
    pub(crate) firsts: Vec<First>,
}

impl Operands {
    pub(super) fn push(
        &mut self,
        domain: &Domain,
        place: Place,
        value: Value,
        on_right: bool,
        residue: Residue,
    ) {
        let denominator = value.fraction().map_or(f64::INFINITY, |size| size.den as f64);
        self.operands.push(Operand {
            place,
            on_right,
            magnitude: domain.magnitude(value),
            denominator,
        });
        self.residues.push(residue);
        self.firsts.push(residue.first);
    }
}

type Lazy<T> = OnceLock<Box<T>>;

/// The lists that searches have asked of one level.
pub(super) struct OperandLists {
    factors: [Lazy<Operands>; 64],
    terms: Vec<Lazy<[Lazy<Operands>; 8]>>,
}

impl OperandLists {
    pub(super) fn new(classes: Class) -> Self {
        let factors = std::array::from_fn(|_| OnceLock::new());
        Self { factors, terms: (0..classes).map(|_| OnceLock::new()).collect() }
    }

    #[inline]
    pub(super) fn factors(&self, selection: Selection) -> &Lazy<Operands> {
        &self.factors[selection.number()]
    }

    #[inline]
    pub(super) fn terms(&self, class: Class, selection: Selection) -> &Lazy<Operands> {
        &self.terms[usize::from(class)].get_or_init(Box::default)[selection.number() % 8]
    }
}
