//! The rationals that are too large, or too small, for a fraction.

use super::factorial::Factorial;
use super::value::{GIANT_PRIMES, RATIONAL, Scale, Value};
use crate::number::{Basis, Fraction, Monomial, Residue, SMALL_PRIMES};

/// The most bits in the numerator and denominator of a brief giant together.
const BRIEF_BITS: f32 = 180.0;
/// A symbol's coefficient has a lower height than this.
const SYMBOL_HEIGHT: u64 = 1 << 44;
/// A giant lasts if it is an anchor times a fraction with a lower height than this.
const LASTING_HEIGHT: u64 = 1 << 32;
/// A larger number's factorial is no anchor, though it may be a symbol.
const LARGEST_ANCHOR: u64 = 6000;
/// Stands for the size of a symbol. One can only cancel against itself, so any size will do that
/// is far from all others.
const SYMBOL_MAGNITUDE: f64 = 1e120;
const FIRST_SYMBOL: u64 = 50;
/// A factorial further than this from a symbol is no small multiple of it.
const SYMBOL_GAP: u64 = 16;

/// The factorials of a digit's cheap values, which decide what giants it has.
pub(super) struct Giants {
    /// The anchors whose primes are small.
    anchors: Vec<Monomial>,
    anchor_sizes: Vec<f64>,
    /// The large factorials, each with the residue that stands for it.
    symbols: Vec<(Factorial, Residue)>,
    basis: Basis,
    /// The residue of each prime, and of its reciprocal.
    primes: [[Residue; 2]; GIANT_PRIMES],
}

impl Giants {
    pub(super) fn new(basis: Basis, factorials: impl IntoIterator<Item = Factorial>) -> Self {
        let residues: Vec<Residue> = SMALL_PRIMES.into_iter().map(Residue::of).collect();
        let inverses = Residue::inverses(&residues);
        let primes = std::array::from_fn(|at| [residues[at], inverses[at]]);
        let mut giants = Self {
            anchors: Vec::new(),
            anchor_sizes: Vec::new(),
            symbols: Vec::new(),
            basis,
            primes,
        };
        for factorial in
            factorials.into_iter().filter(|factorial| factorial.product_above(0).is_none())
        {
            let anchor = factorial.monomial(&basis);
            if let Some(anchor) = anchor.filter(|anchor| !giants.anchors.contains(anchor)) {
                giants.anchors.push(anchor);
                giants.anchor_sizes.push(f64::from(basis.bits(&anchor)).exp2());
            }
            // A large one is a symbol even so, since its neighbours have too many large primes.
            let is_large = factorial.top >= FIRST_SYMBOL * factorial.step || anchor.is_none();
            if is_large && giants.symbols.iter().all(|(other, _)| *other != factorial) {
                // Any residue serves that has no simple ratio to another.
                let residue = Residue::of(59 + giants.symbols.len() as u64).pow(1001);
                giants.symbols.push((factorial, residue));
            }
        }
        giants.symbols.truncate(u8::MAX.into());
        giants
    }

    pub(super) fn has_anchors(&self) -> bool {
        !self.anchors.is_empty()
    }

    /// The residue of a scale.
    pub(super) fn residue(&self, scale: Scale) -> Residue {
        match scale {
            Scale::Symbol(index) => self.symbols[usize::from(index)].1,
            Scale::Primes(exponents, _) => exponents.iter().zip(&self.primes).fold(
                Residue::ONE,
                |product, (&exponent, sides)| {
                    product * sides[usize::from(exponent < 0)].pow(exponent.unsigned_abs().into())
                },
            ),
        }
    }

    pub(super) fn magnitude(scale: Scale) -> f64 {
        match scale {
            Scale::Symbol(_) => SYMBOL_MAGNITUDE,
            Scale::Primes(exponents, _) => exponents
                .iter()
                .zip(SMALL_PRIMES)
                .map(|(&exponent, prime)| (prime as f64).powi(exponent.into()))
                .product(),
        }
    }

    #[inline]
    pub(super) fn is_brief(&self, value: Value) -> bool {
        value.scale.is_some_and(|scale| match scale {
            Scale::Primes(_, is_lasting) => !is_lasting,
            Scale::Symbol(index) => {
                value.coefficient.height() >= LASTING_HEIGHT
                    || self.symbols[usize::from(index)].0.top > LARGEST_ANCHOR
            }
        })
    }

    /// Whether `giant` is brief, and too large for a product with `other` to fit a fraction.
    #[inline]
    pub(super) fn stays_brief(&self, giant: Value, other: Value) -> bool {
        let Some(Scale::Primes(exponents, false)) =
            giant.scale.filter(|_| !other.is_giant() && !other.is_zero())
        else {
            return false;
        };
        // The logarithm of each prime to base 2, in sixteenths.
        const SIXTEENTHS: [u32; GIANT_PRIMES] = [16, 25, 37, 44, 55, 59, 65, 67, 72, 77, 79];
        let bits = exponents
            .iter()
            .zip(SIXTEENTHS)
            .map(|(exponent, each)| u32::from(exponent.unsigned_abs()) * each)
            .sum::<u32>()
            / 16;
        // A radical may hide some primes of its own.
        let cancelled =
            other.coefficient.height().ilog2() + if other.class == RATIONAL { 1 } else { 16 };
        bits >= 64 + cancelled
    }

    /// Whether a lasting giant could have a size from `low` to `high`.
    #[inline]
    pub(super) fn any_lasting_within(&self, low: f64, high: f64) -> bool {
        // The anchors' sizes are rough.
        let reach = 4.0 * LASTING_HEIGHT as f64;
        let is_near = |size: f64| low < size * reach && high * reach > size;
        high > LASTING_HEIGHT as f64
            && (is_near(SYMBOL_MAGNITUDE) || self.anchor_sizes.iter().copied().any(is_near))
    }

    /// A symbol times a coefficient, if that is small enough.
    #[inline]
    pub(super) fn multiple(symbol: Scale, coefficient: Fraction) -> Option<Value> {
        let value = Value { scale: Some(symbol), ..Value::new(coefficient, RATIONAL) };
        (coefficient.height() < SYMBOL_HEIGHT).then_some(value)
    }

    /// A rational that does not fit a fraction as a giant, if it is one.
    pub(super) fn giant(&self, number: &Monomial) -> Option<Value> {
        (number.rough.height() < LASTING_HEIGHT).then_some(())?;
        let is_near = |anchor: &Monomial| {
            number.times(&anchor.reciprocal()).is_some_and(|ratio| {
                self.basis.bits(&ratio) < 32.0
                    && self
                        .basis
                        .whole_part(&ratio)
                        .is_some_and(|ratio| ratio.height() < LASTING_HEIGHT)
            })
        };
        let is_lasting = self.anchors.iter().any(is_near);
        (is_lasting || self.basis.bits(number) < BRIEF_BITS).then_some(())?;
        let (mut rest, mut exponents) = (*number, [0; GIANT_PRIMES]);
        for (small, own) in exponents.iter_mut().zip(&mut rest.exponents) {
            *small = (std::mem::take(own) / self.basis.parts).try_into().ok()?;
        }
        Some(Value {
            scale: Some(Scale::Primes(exponents, is_lasting)),
            ..Value::new(self.basis.whole_part(&rest)?, RATIONAL)
        })
    }

    /// A factorial too large for a word: by its primes, and as a multiple of each symbol near it.
    /// Symbols have nothing in common, so there it is a different value for each.
    pub(super) fn of_factorial(&self, factorial: Factorial) -> impl Iterator<Item = Value> {
        let by_primes = factorial.monomial(&self.basis).and_then(|number| self.giant(&number));
        by_primes.into_iter().chain((0..).zip(&self.symbols).filter_map(
            move |(index, &(symbol, _))| {
                (factorial.top.abs_diff(symbol.top) <= SYMBOL_GAP).then_some(())?;
                Self::multiple(Scale::Symbol(index), factorial.over(symbol)?)
            },
        ))
    }

    /// Every number whose factorial, or double factorial, could be in the domain.
    pub(super) fn factorial_tops(&self, step: u64) -> Vec<u64> {
        let near = |&(symbol, _): &(Factorial, _)| {
            symbol.top.saturating_sub(SYMBOL_GAP)..=symbol.top.saturating_add(SYMBOL_GAP)
        };
        let mut tops: Vec<u64> =
            (0..=58 * step).chain(self.symbols.iter().flat_map(near)).collect();
        tops.sort_unstable();
        tops.dedup();
        tops
    }
}
