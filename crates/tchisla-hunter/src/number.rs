//! What the hunter knows of a real number: a residue that names it, a logarithm that sizes it, and
//! estimates of how odd it is. None of this is proof; the exact evaluator checks every find.

use num_integer::Integer;

use crate::residue::Residue;

/// A residue above this is not taken for a whole number's.
const LARGEST_WHOLE: u64 = 1 << 52;
/// A fraction is recognised while its numerator times its denominator is below this.
const LARGEST_FRACTION: f64 = 1e13;
/// How far a computed logarithm may be off. That of 9!! alone is off by 1e-9.
const TOLERANCE: f64 = 1e-8;
/// Of two terms whose logarithms differ by more, the smaller is lost in the float.
const WIDEST_SUM: f64 = 32.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    pub(crate) residue: Residue,
    /// The natural logarithm of its size.
    pub(crate) log: f64,
    /// An upper estimate of the logarithm of its denominator.
    pub(crate) denominator_log: f32,
    pub(crate) kind: Kind,
    pub(crate) negative: bool,
}

/// How far a number is from being rational, at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kind {
    /// The power that takes its roots away: 4 for √√2.
    pub(crate) degree: u16,
    /// Whether it holds a sum of unlike radicals, such as 1+√2, whose roots no power takes away.
    pub(crate) mixed: bool,
}

impl Kind {
    pub(crate) const RATIONAL: Self = Self { degree: 1, mixed: false };

    pub(crate) fn join(self, other: Self) -> Self {
        let (a, b) = (self.degree, other.degree);
        let degree = match a.is_power_of_two() && b.is_power_of_two() || a == 1 || b == 1 {
            true => a.max(b),
            false => (a / a.gcd(&b)).saturating_mul(b),
        };
        Self { degree, mixed: self.mixed || other.mixed }
    }

    /// The kind after a power with this exponent, which is in lowest terms.
    pub(crate) fn raised(self, numerator: u64, denominator: u64) -> Self {
        let degree = u64::from(self.degree);
        let left = if self.mixed { degree } else { degree / degree.gcd(&numerator) };
        Self { degree: left.saturating_mul(denominator).try_into().unwrap_or(u16::MAX), ..self }
    }
}

impl Number {
    pub(crate) fn whole(n: u64) -> Self {
        Self::huge_whole(Residue::of(n), (n as f64).ln())
    }

    pub(crate) fn huge_whole(residue: Residue, log: f64) -> Self {
        Self { residue, log, denominator_log: 0.0, kind: Kind::RATIONAL, negative: false }
    }

    pub(crate) fn fraction(numerator: u64, denominator: u64) -> Self {
        let below = Self::whole(denominator);
        Self::whole(numerator).times(&below.reciprocal(below.residue.inverse()))
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.residue == Residue::ZERO
    }

    /// The logarithm of numerator times denominator, roughly.
    pub(crate) fn height(&self) -> f32 {
        (self.log as f32 + 2.0 * self.denominator_log).max(0.0)
    }

    pub(crate) fn negated_if(self, negate: bool) -> Self {
        match negate && !self.is_zero() {
            true => Self { residue: -self.residue, negative: !self.negative, ..self },
            false => self,
        }
    }

    pub(crate) fn reciprocal(&self, inverse: Residue) -> Self {
        let denominator_log = self.denominator_log + self.log as f32;
        Self { residue: inverse, log: -self.log, denominator_log, ..*self }
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        Self {
            residue: self.residue * other.residue,
            log: self.log + other.log,
            denominator_log: self.denominator_log + other.denominator_log,
            kind: self.kind.join(other.kind),
            negative: self.negative != other.negative,
        }
    }

    /// The sum, unless the float can say nothing of its size.
    pub(crate) fn plus(&self, other: &Self, kind: Kind) -> Option<Self> {
        let (large, small) = if self.log >= other.log { (self, other) } else { (other, self) };
        let (residue, gap) = (self.residue + other.residue, large.log - small.log);
        if residue == Residue::ZERO {
            return Some(Self::whole(0));
        }
        if small.is_zero() {
            return Some(*large);
        }
        let cancels = large.negative != small.negative;
        if gap > WIDEST_SUM || cancels && gap < TOLERANCE {
            return None;
        }
        let log = large.log + if cancels { -(-gap).exp_m1() } else { 1.0 + (-gap).exp() }.ln();
        let denominator_log = self.denominator_log + other.denominator_log;
        Some(Self { residue, log, denominator_log, kind, negative: large.negative })
    }

    /// Whether the two have a ratio that is a modest fraction, as √2 and √8 do.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind
            && ratio(self.log - other.log, self.residue, other.residue, 1e9).is_some()
    }

    /// A positive power of a positive number, with the residue still that of the base.
    pub(crate) fn outline_of_power(&self, numerator: u64, denominator: u64) -> Self {
        let exponent = numerator as f64 / denominator as f64;
        Self {
            log: self.log * exponent,
            denominator_log: self.denominator_log * exponent as f32,
            kind: self.kind.raised(numerator, denominator),
            ..*self
        }
    }

    /// Its size, if that is a modest whole number.
    pub(crate) fn as_whole(&self) -> Option<u64> {
        let n = self.residue.size();
        (could_be_whole(self.residue) && (n == 0 || ((n as f64).ln() - self.log).abs() < TOLERANCE))
            .then_some(n)
    }

    /// Its size as a numerator and a denominator, if those are modest.
    pub(crate) fn as_fraction(&self) -> Option<(u64, u64)> {
        let whole = self.as_whole().map(|n| (n, 1));
        whole.or_else(|| ratio(self.log, self.residue, Residue::ONE, LARGEST_FRACTION))
    }

    /// The same number with exact estimates, if it turns out to be a modest fraction.
    pub(crate) fn simplified(self) -> Self {
        let Some((numerator, denominator)) = self.as_fraction() else { return self };
        let size = self.negated_if(self.negative);
        let has_right_sign = size.residue * Residue::of(denominator) == Residue::of(numerator);
        let fraction = Self {
            residue: if has_right_sign { size.residue } else { -size.residue },
            log: (numerator as f64 / denominator as f64).ln(),
            denominator_log: (denominator as f32).ln(),
            kind: Kind::RATIONAL,
            negative: false,
        };
        fraction.negated_if(self.negative)
    }
}

/// A quick test that all but one in 500 other numbers fail.
pub(crate) fn could_be_whole(residue: Residue) -> bool {
    residue.size() <= LARGEST_WHOLE
}

/// The fraction n/d that equals `above`/`below`, whose logarithm is `log`, if n·d is at most
/// `limit`. The float's continued fraction suggests it, and the residues confirm it.
fn ratio(log: f64, above: Residue, below: Residue, limit: f64) -> Option<(u64, u64)> {
    if log.abs() > WIDEST_SUM {
        return None;
    }
    let value = log.abs().exp();
    let (mut before, mut last, mut rest) = ((0.0, 1.0), (1.0, 0.0), value);
    loop {
        let quotient = (rest * (1.0 + 1e-7)).min(rest + 0.5) as i64 as f64;
        (before, last) = (last, (quotient * last.0 + before.0, quotient * last.1 + before.1));
        if last.0 * last.1 > limit || quotient < 1.0 {
            return None;
        }
        if (value * last.1 - last.0).abs() < TOLERANCE * last.0 {
            let (large, small) = (last.0 as u64, last.1 as u64);
            let (n, d) = if log >= 0.0 { (large, small) } else { (small, large) };
            let (left, right) = (above * Residue::of(d), below * Residue::of(n));
            if left == right || left == -right {
                return Some((n, d));
            }
        }
        rest = 1.0 / (rest - quotient);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_small_fraction_is_recognised() {
        for (n, d) in (1..200).flat_map(|n| (1..200).map(move |d| (n, d))) {
            let common = n.gcd(&d);
            assert_eq!(Number::fraction(n, d).as_fraction(), Some((n / common, d / common)));
        }
    }
}
