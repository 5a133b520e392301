//! How values are held: a sum of terms, each a fraction times powers of positive atoms.
//!
//! Equal values often get the same form, and then cancel at no cost. No proof relies on that: two
//! different forms are told apart, or found equal, in `decide.rs`.

use std::cmp::Ordering;

use num_bigint::BigInt;

use crate::Limit;
use crate::fraction::Fraction;
use crate::interval::Interval;
use crate::work::Work;

/// A sum of terms, sorted by their factors. Zero has no terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Real(pub(crate) Vec<Term>);

/// A coefficient, never zero, times factors that are sorted by atom and all positive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub(crate) coefficient: Fraction,
    pub(crate) factors: Vec<Factor>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Factor {
    pub(crate) atom: Id,
    pub(crate) exponent: Exponent,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exponent {
    Rational(Fraction),
    /// An [`Item::Exponent`].
    Other(Id),
}

/// An index into a context's items. An item refers only to items before it.
pub(crate) type Id = usize;

/// A part that values share. All but `Exponent` are atoms, and positive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    /// A prime, or what is left of an integer once the small primes are out.
    Integer(BigInt),
    /// The factorial of an integer of 2 or more, too large to write out.
    Factorial(Real),
    /// A sum of several terms.
    Sum(Real),
    /// An exponent that is not a plain fraction. It is `natural` if its form shows it to be a
    /// positive integer.
    Exponent { real: Real, natural: bool },
}

/// Everything that the values of one answer share.
#[derive(Debug, Default)]
pub(crate) struct Context {
    pub(crate) items: Vec<Item>,
    /// The latest enclosure of each item, with the precision that it was made at.
    pub(crate) enclosures: Vec<Option<(u64, Interval)>>,
    pub(crate) work: Work,
    /// How deep the algebra has recursed.
    pub(crate) depth: usize,
}

impl Real {
    pub(crate) fn as_fraction(&self) -> Option<&Fraction> {
        match &self.0[..] {
            [] => Some(&Fraction::ZERO),
            [term] if term.factors.is_empty() => Some(&term.coefficient),
            _ => None,
        }
    }

    pub(crate) fn negated(self) -> Self {
        let negate = |term: Term| Term { coefficient: term.coefficient.negated(), ..term };
        Self(self.0.into_iter().map(negate).collect())
    }

    /// The sign, where the terms agree on it.
    pub(crate) fn plain_sign(&self) -> Option<Ordering> {
        let mut signs = self.0.iter().map(|term| term.coefficient.sign());
        let first = signs.next().unwrap_or(Ordering::Equal);
        signs.all(|sign| sign == first).then_some(first)
    }

    pub(crate) fn factors(&self) -> impl Iterator<Item = &Factor> {
        self.0.iter().flat_map(|term| &term.factors)
    }
}

impl From<Fraction> for Real {
    fn from(coefficient: Fraction) -> Self {
        if coefficient == Fraction::ZERO {
            return Self::default();
        }
        Self(vec![Term { coefficient, factors: Vec::new() }])
    }
}

impl From<i64> for Real {
    fn from(integer: i64) -> Self {
        Fraction::from(integer).into()
    }
}

impl Item {
    pub(crate) fn inner(&self) -> Option<&Real> {
        match self {
            Self::Integer(_) => None,
            Self::Factorial(real) | Self::Sum(real) | Self::Exponent { real, .. } => Some(real),
        }
    }
}

impl Context {
    pub(crate) fn intern(&mut self, item: Item) -> Result<Id, Limit> {
        self.work.spend(self.items.len() as u64 * 8)?;
        Ok(self.items.iter().position(|known| *known == item).unwrap_or_else(|| {
            self.items.push(item);
            self.items.len() - 1
        }))
    }

    /// The term that is this atom alone.
    pub(crate) fn atom(&mut self, item: Item) -> Result<Term, Limit> {
        let factor =
            Factor { atom: self.intern(item)?, exponent: Exponent::Rational(Fraction::ONE) };
        Ok(Term { coefficient: Fraction::ONE, factors: vec![factor] })
    }

    /// The items that a value depends on, each after those that it depends on. The walk does not
    /// enter items for which `skip` holds.
    pub(crate) fn reach(&self, real: &Real, skip: impl Fn(Id) -> bool) -> Vec<Id> {
        let mut reached = vec![false; self.items.len()];
        let mark = |reached: &mut [bool], real: &Real| {
            for factor in real.factors() {
                reached[factor.atom] = true;
                if let Exponent::Other(id) = factor.exponent {
                    reached[id] = true;
                }
            }
        };
        mark(&mut reached, real);
        let mut ids = Vec::new();
        for id in (0..self.items.len()).rev() {
            if reached[id] && !skip(id) {
                ids.push(id);
                self.items[id].inner().inspect(|inner| mark(&mut reached, inner));
            }
        }
        ids.reverse();
        ids
    }

    /// Whether the form alone shows an integer: integers and factorials to whole powers.
    pub(crate) fn is_plainly_integer(&self, real: &Real) -> bool {
        let whole_power = |factor: &Factor| {
            let natural = match &factor.exponent {
                Exponent::Rational(e) => e.is_integer() && e.sign() == Ordering::Greater,
                Exponent::Other(id) => {
                    matches!(self.items[*id], Item::Exponent { natural: true, .. })
                }
            };
            natural && !matches!(self.items[factor.atom], Item::Sum(_))
        };
        real.0.iter().all(|term| term.coefficient.is_integer()) && real.factors().all(whole_power)
    }
}
