//! Tells whether a product or quotient may have a square root, without working it out.

use super::radical::Radical;
use super::{Class, Domain, Value};

/// What the test needs to know of an operand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Radicand {
    /// The square root of the height of its rough part.
    rough_root: f64,
    /// Half of each radical prime's exponent, rounded down to a whole share.
    half: Radical,
}

impl Domain {
    pub(crate) fn radicand(&self, value: Value) -> Radicand {
        self.parts(value).map_or_else(Radicand::default, |parts| Radicand {
            rough_root: (parts.rough.height() as f64).sqrt(),
            half: Radical::of(parts.present_shares().map(|(index, share)| (index, share >> 1))),
        })
    }

    /// False only if a·b, or a/b with `divides`, has no root in the domain. `class` is that of a;
    /// the result's class must be one that may have roots.
    #[inline]
    pub(crate) fn may_have_root(
        &self,
        (a, class): (Radicand, Class),
        b: Radicand,
        divides: bool,
    ) -> bool {
        // The rough part must be a square, and then so is the product of the two heights. Five
        // roundings move its root by less than this, and a false "may" costs only time.
        const ERROR: f64 = 4.0 * f64::EPSILON;
        let root = a.rough_root * b.rough_root;
        // Adding 2^52 leaves no room for a fraction; it is far quicker than `round`.
        let nearest = (root + 1.0 / f64::EPSILON) - 1.0 / f64::EPSILON;
        let is_whole = (root - nearest).abs() <= root * ERROR;
        // The operands are odd in the same primes. Rounding both down loses a share from
        // the product and nothing from the quotient.
        let half = || match divides {
            true => a.half.times(b.half.recip()),
            false => a.half.times(b.half).times(self.radicals.radical(class).odd_part()),
        };
        is_whole && self.radicals.class_of(half()).is_some()
    }
}
