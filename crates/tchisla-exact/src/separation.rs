//! How close to zero an algebraic value can lie without being zero.
//!
//! This is the bound of Burnikel, Funke, Mehlhorn, Schirra and Schmitt. Write the value as U/L,
//! where U and L are algebraic integers in a field of degree at most D, and let u ≥ 1 and l bound
//! the sizes of all their conjugates. If U is not zero then its norm, the product of its
//! conjugates, is an integer and not zero. So |U| ≥ u^−(D−1), and the value is at least
//! 1/(u^(D−1)·l) in size.

use num_integer::Integer;

use crate::Limit;
use crate::form::{Context, Exponent, Item, Real};
use crate::fraction::Fraction;

/// Upper bounds on log₂ u and log₂ l.
#[derive(Clone, Copy, Default)]
struct Height {
    u: u64,
    l: u64,
}

impl Height {
    fn of(fraction: &Fraction) -> Self {
        let (numerator, denominator) = fraction.parts();
        Self { u: numerator.bits(), l: if fraction.is_integer() { 0 } else { denominator.bits() } }
    }

    /// U₁/L₁ + U₂/L₂ = (U₁L₂ + U₂L₁)/(L₁L₂).
    fn add(self, other: Self) -> Option<Self> {
        let u = self.u.checked_add(other.l)?.max(other.u.checked_add(self.l)?).checked_add(1)?;
        Some(Self { u, l: self.l.checked_add(other.l)? })
    }

    fn mul(self, other: Self) -> Option<Self> {
        Some(Self { u: self.u.checked_add(other.u)?, l: self.l.checked_add(other.l)? })
    }

    /// (U/L)^(1/q) = (U·L^(q−1))^(1/q)/L, and a root of an algebraic integer is one too.
    fn pow(self, p: i64, q: u64) -> Option<Self> {
        let root = self.l.checked_mul(q - 1)?.checked_add(self.u)?.div_ceil(q);
        let (u, l) = (root.checked_mul(p.unsigned_abs())?, self.l.checked_mul(p.unsigned_abs())?);
        Some(if p < 0 { Self { u: l, l: u } } else { Self { u, l } })
    }
}

impl Context {
    /// A number of bits b such that the value is zero or at least 2^−b in size.
    pub(crate) fn separation(&self, real: &Real) -> Result<u64, Limit> {
        let reached = self.reach(real, |_| false);
        for &id in &reached {
            match self.items[id] {
                Item::Exponent { natural: true, .. } => return Err(Limit::Size),
                Item::Exponent { .. } => return Err(Limit::Transcendental),
                _ => {}
            }
        }
        let mut atoms = Atoms {
            heights: vec![Height::default(); self.items.len()],
            degrees: vec![1; self.items.len()],
        };
        let mut bound = || {
            for &id in &reached {
                atoms.heights[id] = match &self.items[id] {
                    Item::Integer(n) => Height { u: n.bits(), l: 0 },
                    Item::Factorial(n) => {
                        let n = n.as_fraction()?;
                        Height { u: n.to_i64()?.unsigned_abs().checked_mul(n.bits())?, l: 0 }
                    }
                    other => atoms.height(other.inner()?)?,
                };
            }
            let Height { u, l } = atoms.height(real)?;
            let degree = atoms.degrees.iter().try_fold(1u64, |all, &one| all.checked_mul(one))?;
            u.checked_mul(degree - 1)?.checked_add(l)
        };
        bound().ok_or(Limit::Size)
    }
}

struct Atoms {
    heights: Vec<Height>,
    /// All powers of an atom are powers of its root of this degree, so adjoining that one root
    /// multiplies the degree of the field by no more.
    degrees: Vec<u64>,
}

impl Atoms {
    fn height(&mut self, real: &Real) -> Option<Height> {
        let mut total = None;
        for term in &real.0 {
            let mut height = Height::of(&term.coefficient);
            for factor in &term.factors {
                let Exponent::Rational(Fraction::Small(p, q)) = factor.exponent else {
                    return None;
                };
                let (q, degree) = (q.unsigned_abs(), &mut self.degrees[factor.atom]);
                *degree = (*degree / degree.gcd(&q)).checked_mul(q)?;
                height = height.mul(self.heights[factor.atom].pow(p, q)?)?;
            }
            total = Some(total.map_or(Some(height), |sum: Height| sum.add(height))?);
        }
        total
    }
}
