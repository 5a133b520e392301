//! The values that are too large, or too small, for a fraction.

use super::factorial::Factorial;
use super::value::{Class, GIANT_PRIMES, RATIONAL, Scale, Span, Value};
use crate::number::{Basis, Monomial, Residue, SMALL_PRIMES, Symbol};

/// The most bits in the numerator and denominator of a giant that is not lasting.
pub(crate) const BRIEF_BITS: f32 = 180.0;
/// No such giant is larger.
const BRIEF_MAGNITUDE: f64 = 1e55;
/// A symbol's coefficient has a lower height than this.
const SYMBOL_HEIGHT: u64 = 1 << 44;
/// A giant lasts if it is an anchor times a fraction with a lower height than this.
const LASTING_HEIGHT: u64 = 1 << LASTING_BITS as u32;
const LASTING_BITS: f32 = 32.0;
/// A larger number's factorial is no anchor, though it may be a symbol.
const LARGEST_ANCHOR: u64 = 6000;
/// Stands for the size of a symbol's fourth root. One can only cancel against itself, so any size will do that
/// is far from all others.
const QUARTER_MAGNITUDE: f64 = 1e30;
/// The factorials from this one on are symbols.
const FIRST_SYMBOL: u64 = 50;
/// A factorial further than this from a symbol is no small multiple of it.
const SYMBOL_GAP: u64 = 16;

/// Whether a size from `low` to `high` may be above 2^32, or below its reciprocal.
#[inline]
pub(crate) fn is_far(low: f64, high: f64) -> bool {
    let far = LASTING_HEIGHT as f64;
    high >= far || (low * far <= 1.0 && high > 0.0)
}

/// An anchor whose primes are small.
struct Anchor {
    number: Monomial,
    bits: f32,
    /// Roughly.
    magnitude: f64,
}

/// The factorials of a digit's cheap values, which decide what giants it has.
pub(super) struct Giants {
    anchors: Vec<Anchor>,
    /// The large factorials, each with the residues that stand for its fourth root and for the
    /// reciprocal of that.
    symbols: Vec<(Factorial, [Residue; 2])>,
    /// Whether a giant's reciprocal lasts as long as it does. Without `/`, that is how one cancels.
    has_reciprocals: bool,
    /// Bit n is set if an n-th power could be lasting, for the odd n that have a bit.
    lasting_degrees: u64,
    /// The rough part of a lasting giant is lower than this. An anchor may have one of its own.
    lasting_rough: u64,
    basis: Basis,
    /// The residue of each prime, and of its reciprocal.
    primes: [[Residue; 2]; GIANT_PRIMES],
}

/// Whether a small fraction can make a whole number a power of this degree.
fn is_near_power(basis: &Basis, number: &Monomial, degree: i32) -> bool {
    let step = degree * basis.parts;
    let lacking = number.exponents.map(|exponent| (exponent % step).min(step - exponent % step));
    basis.bits(&Monomial { exponents: lacking, ..*number }) < LASTING_BITS
}

impl Giants {
    pub(super) fn new(
        basis: &Basis,
        first: &[Factorial],
        cheap: &[Factorial],
        has_reciprocals: bool,
    ) -> Self {
        let residues: Vec<Residue> = SMALL_PRIMES.into_iter().map(Residue::of).collect();
        let inverses = Residue::inverses(&residues);
        let primes = std::array::from_fn(|at| [residues[at], inverses[at]]);
        let mut giants = Self {
            anchors: Vec::new(),
            has_reciprocals,
            symbols: Vec::new(),
            lasting_degrees: 0b10,
            lasting_rough: LASTING_HEIGHT,
            basis: basis.clone(),
            primes,
        };
        for &factorial in first.iter().chain(cheap).filter(|it| it.product_above(0).is_none()) {
            let anchor = factorial.monomial(basis);
            let is_new = |number: &Monomial| giants.anchors.iter().all(|it| it.number != *number);
            if let Some(number) = anchor.filter(is_new) {
                let bits = basis.bits(&number);
                let degrees = (3..64).step_by(2).filter(|&n| is_near_power(basis, &number, n));
                degrees.for_each(|degree| giants.lasting_degrees |= 1 << degree);
                giants.lasting_rough =
                    giants.lasting_rough.max(LASTING_HEIGHT * number.rough.height());
                giants.anchors.push(Anchor { number, bits, magnitude: f64::from(bits).exp2() });
            }
            // A large one is a symbol even so, since its neighbours have too many large primes; and
            // so is a first one whose root would have no class.
            let is_large = factorial.top >= FIRST_SYMBOL * factorial.step
                || anchor.is_none_or(|anchor| !anchor.is_smooth() && first.contains(&factorial));
            if is_large && giants.symbols.iter().all(|(other, _)| *other != factorial) {
                // Any square serves that has no simple ratio to another.
                let residue = Residue::of(59 + giants.symbols.len() as u64).pow(1002);
                giants.symbols.push((factorial, [residue, residue.inverse()]));
            }
        }
        giants.symbols.truncate(u8::MAX.into());
        giants
    }

    /// Whether a power could be a lasting giant.
    pub(super) fn has_anchors(&self) -> bool {
        !self.anchors.is_empty() || self.has_reciprocals
    }

    /// Whether a power with this numerator in its exponent could be one.
    #[inline]
    pub(super) fn has_lasting_power(&self, numerator: u32) -> bool {
        self.lasting_degrees
            .checked_shr(numerator >> numerator.trailing_zeros().min(31))
            .is_some_and(|bits| bits & 1 == 1)
    }

    /// The residue of a scale.
    pub(super) fn residue(&self, scale: Scale) -> Residue {
        let power = |sides: &[Residue; 2], exponent: i8| {
            sides[usize::from(exponent < 0)].pow(exponent.unsigned_abs().into())
        };
        match scale {
            Scale::Symbol(Symbol { index, quarters }, _) => {
                power(&self.symbols[usize::from(index)].1, quarters)
            }
            Scale::Primes(exponents, _) => {
                let used = self.primes.iter().zip(exponents).filter(|&(_, exponent)| exponent != 0);
                used.fold(Residue::ONE, |product, (sides, own)| product * power(sides, own))
            }
        }
    }

    pub(super) fn magnitude(scale: Scale) -> f64 {
        match scale {
            Scale::Symbol(symbol, _) => QUARTER_MAGNITUDE.powi(symbol.quarters.into()),
            Scale::Primes(exponents, _) => exponents
                .iter()
                .zip(SMALL_PRIMES)
                .map(|(&exponent, prime)| (prime as f64).powi(exponent.into()))
                .product(),
        }
    }

    /// Whether `giant` is not lasting, and too large for a product with `other` to fit a fraction.
    #[inline]
    pub(super) fn stays_brief(&self, giant: Value, other: Value) -> bool {
        let Some(Scale::Primes(exponents, Span::Brief | Span::Fleeting)) =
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
        let hidden = if other.class == RATIONAL && giant.class == RATIONAL { 1 } else { 16 };
        let cancelled = other.coefficient.height().ilog2() + hidden;
        bits >= 64 + cancelled
    }

    /// Whether a giant of this span, or a longer one, could have a size from `low` to `high`.
    #[inline]
    pub(super) fn any_within(&self, low: f64, high: f64, span: Span) -> bool {
        let is_near = |size: f64, reach: f64| low < size * reach && high * reach > size;
        let is_near_either = |size: f64, reach: f64| {
            is_near(size, reach) || (self.has_reciprocals && is_near(1.0 / size, reach))
        };
        // The anchors' sizes are rough.
        let (symbol, reach) =
            (QUARTER_MAGNITUDE.powi(Symbol::WHOLE.into()), 4.0 * LASTING_HEIGHT as f64);
        let is_lasting = || {
            is_far(low, high)
                && (is_near_either(symbol, reach)
                    || self.anchors.iter().any(|anchor| is_near_either(anchor.magnitude, reach)))
        };
        match span {
            Span::Fleeting => true,
            Span::Brief => {
                is_near(1.0, BRIEF_MAGNITUDE)
                    || is_near_either(symbol, SYMBOL_HEIGHT as f64)
                    || is_lasting()
            }
            Span::Lasting => is_lasting(),
        }
    }

    /// A symbol times a small value, if that is a giant of this span or a longer one.
    #[inline]
    pub(super) fn multiple(&self, symbol: Symbol, small: Value, within: Span) -> Option<Value> {
        let height = small.coefficient.height();
        (height < SYMBOL_HEIGHT && symbol.quarters.abs() <= Symbol::WHOLE).then_some(())?;
        let is_whole = symbol.quarters == Symbol::WHOLE
            || (self.has_reciprocals && symbol.quarters == -Symbol::WHOLE);
        let is_anchor = self.symbols[usize::from(symbol.index)].0.top <= LARGEST_ANCHOR;
        let span = match is_whole && small.class == RATIONAL {
            true if is_anchor && height < LASTING_HEIGHT => Span::Lasting,
            true => Span::Brief,
            false => Span::Fleeting,
        };
        (span <= within).then_some(Value { scale: Some(Scale::Symbol(symbol, span)), ..small })
    }

    /// A number of this class that is not small, if it is a giant of this span or a longer one.
    pub(super) fn giant(&self, number: &Monomial, class: Class, within: Span) -> Option<Value> {
        if number.symbol != Symbol::NONE {
            let small = Value::new(self.basis.whole_part(number)?, class);
            return self.multiple(number.symbol, small, within);
        }
        let rough = number.rough.height();
        let may_last = class == RATIONAL && rough < self.lasting_rough;
        (may_last || within == Span::Fleeting).then_some(())?;
        let bits = self.basis.bits(number);
        let span = match may_last {
            true if self.is_near_anchor(number, bits) => Span::Lasting,
            true if rough < LASTING_HEIGHT => Span::Brief,
            _ => Span::Fleeting,
        };
        (span <= within && (span == Span::Lasting || bits < BRIEF_BITS)).then_some(())?;
        let (mut rest, mut exponents) = (*number, [0; GIANT_PRIMES]);
        for (at, whole) in self.basis.wholes(number).into_iter().enumerate().take(GIANT_PRIMES) {
            (exponents[at], rest.exponents[at]) = (whole.try_into().ok()?, 0);
        }
        Some(Value {
            scale: Some(Scale::Primes(exponents, span)),
            ..Value::new(self.basis.whole_part(&rest)?, class)
        })
    }

    fn is_near_anchor(&self, number: &Monomial, bits: f32) -> bool {
        let is_small = |ratio: Monomial| {
            self.basis.bits(&ratio) < LASTING_BITS
                && self.basis.whole_part(&ratio).is_some_and(|it| it.height() < LASTING_HEIGHT)
        };
        let mut near =
            self.anchors.iter().filter(|anchor| (anchor.bits - bits).abs() < LASTING_BITS + 2.0);
        near.any(|Anchor { number: anchor, .. }| {
            number.times(&anchor.reciprocal()).is_some_and(is_small)
                || (self.has_reciprocals && number.times(anchor).is_some_and(is_small))
        })
    }

    /// A factorial too large for a word: by its primes, and as a multiple of each symbol near it.
    /// Symbols have nothing in common, so there it is a different value for each.
    pub(super) fn of_factorial(&self, factorial: Factorial) -> impl Iterator<Item = Value> {
        let by_primes = factorial.monomial(&self.basis);
        let by_primes = by_primes.and_then(|number| self.giant(&number, RATIONAL, Span::Brief));
        by_primes.into_iter().chain((0..).zip(&self.symbols).filter_map(
            move |(index, &(symbol, _))| {
                (factorial.top.abs_diff(symbol.top) <= SYMBOL_GAP).then_some(())?;
                let ratio = Value::new(factorial.over(symbol)?, RATIONAL);
                self.multiple(Symbol { index, quarters: Symbol::WHOLE }, ratio, Span::Brief)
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
