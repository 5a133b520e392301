//! Powers with fractional exponents, square roots and squares.

use num_integer::Integer;

use super::perfect::{DEGREES, exact_root, may_be_power};
use super::primes::indices;
use super::{Domain, GIANT, Parts, Ratio, Value};

/// A value's size as B^`degree`, where B is no power of anything the search can write.
pub(crate) struct Factored {
    /// Zero only for the value 1.
    pub(crate) degree: u32,
    pub(crate) base: Parts,
}

impl Domain {
    /// Giants and zero have no such form.
    pub(crate) fn factored(&self, value: Value) -> Option<Factored> {
        let mut base = self.parts(value)?;
        let common = base.present_shares().fold(0, |common: u32, (_, share)| {
            let share = share.unsigned_abs();
            if common.is_power_of_two() {
                1 << (common | share).trailing_zeros()
            } else {
                common.gcd(&share)
            }
        });
        let mut degree = if base.rough == Ratio::ONE { common } else { 1 };
        // The degree of the rest divides its count of twos as well.
        let common = if common == 0 { base.rough.height().trailing_zeros() } else { common };
        for prime in DEGREES {
            let is_spent = prime > 2 && common.is_power_of_two() || (1..prime).contains(&common);
            if base.rough.height() >> prime == 0 || is_spent {
                break;
            }
            while common % (degree * prime) == 0
                && may_be_power(base.rough.height(), prime)
                && let Some(num) = exact_root(base.rough.num, prime)
                && let Some(den) = exact_root(base.rough.den, prime)
            {
                (base.rough, degree) = (Ratio { num, den }, degree * prime);
            }
        }
        if degree > 1 {
            indices(base.present).for_each(|index| base.shares[index] /= degree as i16);
        }
        Some(Factored { degree, base })
    }

    /// The factored value to the power `p/q`. It has one only if `q` divides `p` times its degree.
    pub(crate) fn raise(&self, value: &Factored, p: i32, q: u32) -> Option<Value> {
        let (exponent, left) = (value.degree as i32 * p).div_rem(&(q as i32));
        if left == 0 { self.power(&value.base, exponent) } else { None }
    }

    pub(crate) fn sqrt(&self, value: Value) -> Option<Value> {
        if value.negative || !self.radicals.may_have_roots(value.class) {
            return None;
        }
        if value.class == GIANT {
            return self.giant_sqrt(value);
        }
        let parts = self.parts(value)?;
        let rough =
            Ratio { num: exact_root(parts.rough.num, 2)?, den: exact_root(parts.rough.den, 2)? };
        self.power(&Parts { shares: parts.shares.map(|share| share / 2), rough, ..parts }, 1)
    }

    pub(crate) fn square(&self, value: Value) -> Option<Value> {
        let class = self.radicals.product(value.class, value.class)?;
        let (num, den) = (value.ratio.num.checked_pow(2)?, value.ratio.den.checked_pow(2)?);
        // The carry may cancel, so the height is checked only after it.
        let ratio =
            Ratio { num, den }.mul(Ratio::integer(self.radicals.carry(value.class, class)))?;
        Some(Value::new(ratio, class))
    }
}
