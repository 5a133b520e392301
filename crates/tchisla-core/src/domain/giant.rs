//! Factorials kept as symbols, for answers such as 26!/24! in which they cancel.
//!
//! A giant gets back to a small number only through division by a giant close to it, or a root.
//! Any other factor can wait until after that division, so a multiple of a factorial is needed
//! only as a term of a sum, as in (4·26!−24!)/24!. That spends a second copy of a factorial to
//! save writing 1 or 2, which pays only if the factorial is cheap: those are the anchors.

use num_integer::Integer;

use super::{Domain, GIANT, Ratio, Residue, Value};

/// Factorials in this range are giants. Those up to 20! are plain integers as well.
pub(crate) const GIANTS: std::ops::RangeInclusive<u64> = 3..=6000;
/// The greatest height of a multiple, over its anchor's factorial.
const MULTIPLE_HEIGHT: u64 = 1 << 32;
/// The largest factorial that fits 128 bits.
pub(crate) const WIDEST: u16 = 34;

pub(super) static FACTORIALS: [Residue; *GIANTS.end() as usize + 1] = {
    let (mut table, mut n) = ([Residue::ONE; _], 1);
    while n < table.len() {
        table[n] = table[n - 1].times(Residue::of(n as u64));
        n += 1;
    }
    table
};

pub(crate) fn bare(n: u16) -> Value {
    Value { factorial: n, ..Value::new(Ratio::ONE, GIANT) }
}

/// The same giant as a multiple of `base`!.
fn rebase(value: Value, base: u16) -> Option<Value> {
    let between = value.factorial.min(base) + 1..=value.factorial.max(base);
    let product = Ratio::integer(between.map(u64::from).try_fold(1, u64::checked_mul)?);
    let ratio = value.ratio.mul(if base < value.factorial { product } else { product.recip() })?;
    Some(Value { ratio, factorial: base, ..value })
}

/// Two giants as multiples of one factorial.
pub(super) fn align(a: Value, b: Value) -> Option<(Value, Value)> {
    let base = a.factorial.min(b.factorial);
    Some((rebase(a, base)?, rebase(b, base)?))
}

fn wide_factorial(n: u16) -> Option<u128> {
    (n <= WIDEST).then(|| (1..=u128::from(n)).product())
}

impl Domain {
    /// A giant's one form: a bare factorial if it is one, else a multiple of an anchor's.
    pub(super) fn admit_giant(&self, value: Value) -> Option<Value> {
        let (Ratio { mut num, mut den }, mut n) = (value.ratio, u64::from(value.factorial));
        while den == 1 && num % (n + 1) == 0 {
            (num, n) = (num / (n + 1), n + 1);
        }
        while num == 1 && n > 1 && den % n == 0 {
            (den, n) = (den / n, n - 1);
        }
        if (num, den) == (1, 1) && GIANTS.contains(&n) {
            return Some(bare(n as u16).signed(value.negative));
        }
        let near = self.anchors.iter().filter(|anchor| anchor.abs_diff(value.factorial) <= 16);
        near.filter_map(|&anchor| rebase(value, anchor))
            .find(|multiple| multiple.ratio.height() < MULTIPLE_HEIGHT)
    }

    /// Takes square factors out of a giant until the rest is a plain value.
    pub(super) fn giant_sqrt(&self, value: Value) -> Option<Value> {
        let (mut inside, mut outside) = (wide_factorial(value.factorial)?, 1u64);
        for prime in [2, 3, 5, 7] {
            while inside % u128::from(prime * prime) == 0 {
                (inside, outside) = (inside / u128::from(prime * prime), outside * prime);
            }
        }
        let rest = Ratio::integer(inside.try_into().ok()?).mul(value.ratio)?;
        self.mul(self.sqrt(Value::new(rest, super::RATIONAL))?, Value::integer(outside))
    }

    /// The square of a radical, as a multiple of an anchor's factorial.
    pub(super) fn giant_square(&self, value: Value) -> Option<Value> {
        let is_square_root =
            value.class > GIANT && self.radicals.inverse(value.class) == value.class;
        if !is_square_root || value.ratio.num < MULTIPLE_HEIGHT >> 8 {
            return None;
        }
        let carry = self.radicals.carry(value.class, super::RATIONAL);
        let num = u128::from(value.ratio.num).pow(2).checked_mul(carry.into())?;
        self.anchors.iter().find_map(|&anchor| {
            let den = u128::from(value.ratio.den).pow(2).checked_mul(wide_factorial(anchor)?)?;
            let common = num.gcd(&den);
            let ratio =
                Ratio::coprime((num / common).try_into().ok()?, (den / common).try_into().ok()?)?;
            self.admit_giant(Value { ratio, ..bare(anchor) })
        })
    }
}
