//! The rules by which a search leaves out a step, each with its argument. (Which stored values
//! serve as operands is argued in `levels/operands.rs`, `mixes.rs` and `build/rows.rs`.) A step may
//! be left out only if the same search makes the same goal, from as few digits, in another way.
//! Each argument names the operators that it needs, and the rule is off where one is forbidden.

use tchisla_expr::BinaryOp::{self, Add, Div, Mul, Sub};
use tchisla_expr::UnaryOp;

use super::way::Way;
use crate::domain::{Class, Domain, RATIONAL, Ration, Value};
use crate::levels::{ExponentUse, Operand, Place, Selection, Store};

/// An operand above this height could take a regrouped part out of the domain, so it prunes nothing.
const REGROUPED_HEIGHT: u64 = 1 << 32;
/// Few values have any one larger denominator, so a plain search does not go on to one.
pub(super) const PLAIN_DENOMINATOR: u64 = 100;
/// With more in a row, no value is a value still: where they are rationed, and otherwise.
const MAX_PERCENTS: [u8; 2] = [4, 54];
/// Likewise: the least radical is 2^(1/1728), and no value has 2^9 bits. A sweep needs this, since
/// the squares of cube roots near 1 stay in their window for ever.
const MAX_ROOTS: i8 = 20;

/// What stands directly above a goal, where that makes some of its steps repeats.
#[derive(Clone, Copy, Default)]
pub(super) enum Above {
    #[default]
    Other,
    /// A sum with a stored term of this size.
    Sum { size: u8 },
    /// A product with a stored factor of this size, which has this class when the goal above, or its
    /// reciprocal, is written as that factor times this goal.
    Product {
        size: u8,
        class: Class,
        regroups_radicals: bool,
        joins_roots: bool,
        leaves_root: bool,
    },
    /// A one-step power, of which the goal is the base.
    Power,
    /// A power with the exponent −1, which takes so many digits.
    Reciprocal { size: u8 },
}

impl Above {
    /// Whether the goal's even powers are repeats, given that its square root is a value. √(a·x^e)
    /// is √a·√(x^e), which the goal above the root tries if √a is stored.
    #[inline]
    pub(super) fn repeats_even_powers(self) -> bool {
        matches!(self, Self::Product { leaves_root: true, .. })
    }
}

/// What the rules below need to know of a goal.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) class: Class,
    pub(super) size: u8,
    pub(super) above: Above,
    /// Whether its size [is far from 1](crate::domain::is_far).
    pub(super) is_far: bool,
    /// Whether a square root stands directly above it.
    pub(super) is_radicand: bool,
}

/// The rules for one search.
#[derive(Clone, Copy)]
pub(super) struct Pruning<'a> {
    pub(super) store: &'a Store,
    /// Goals up to this size are looked up.
    pub(super) lookup: u8,
    /// And up to this one they are stored, and so can be operands.
    pub(super) stored: u8,
    /// Whether answers that only repeat others are wanted too.
    pub(super) keeps_repeats: bool,
    /// Whether only fractions are tried. Such a search proves nothing.
    pub(super) is_plain: bool,
}

impl Pruning<'_> {
    /// What stands above the rest, once `operand` of this size is taken off a goal.
    #[inline]
    pub(super) fn above(&self, way: Way, goal: Position, place: Place) -> Above {
        let (domain, operand, size) = (&self.store.domain, self.store.value(place), place.size());
        match way.op() {
            _ if operand.is_giant() || operand.coefficient.height() > REGROUPED_HEIGHT => {
                Above::Other
            }
            Add | Sub if domain.has_both_sums() => Above::Sum { size },
            Mul | Div if domain.has_both_products() => {
                // a·b has a class if either is rational, or else if the goal is: the reciprocal of
                // the third factor's.
                let has_class = operand.class == RATIONAL || goal.class == RATIONAL;
                let joins_roots = self.joins_root(place);
                let reciprocal = domain.classes.reciprocal(operand.class).0;
                let class = if way == Way::XTimesA { operand.class } else { reciprocal };
                let leaves_root =
                    goal.is_radicand && !self.keeps_repeats && self.store.shape(place).has_root;
                Above::Product {
                    size,
                    class,
                    regroups_radicals: has_class,
                    joins_roots,
                    leaves_root,
                }
            }
            _ => Above::Other,
        }
    }

    /// Whether a root as a factor spares the rest its own root: see [`Chain::then`].
    #[inline]
    pub(super) fn joins_roots(&self) -> bool {
        !self.keeps_repeats && self.store.domain.has_both_products()
    }

    /// Whether this factor is such a root.
    #[inline]
    pub(super) fn joins_root(&self, place: Place) -> bool {
        self.joins_roots()
            && self.store.bucket(place.size(), place.class()).is_small_root(place.index())
    }

    /// What stands above the base of a power with this exponent.
    #[inline]
    pub(super) fn above_base(&self, used: &ExponentUse) -> Above {
        let domain = &self.store.domain;
        let regroups = domain.is_fewest() && domain.has_both_products();
        match (used.exponent.num, used.exponent.den) {
            (-1, 1) if regroups && !self.keeps_repeats => {
                Above::Reciprocal { size: used.place.size() }
            }
            _ => Above::Power,
        }
    }

    /// Whether an operation leaves x as it is, which only spends digits.
    #[inline]
    pub(super) fn is_idle(&self, op: BinaryOp, operand: Value, x_is_first: bool) -> bool {
        let domain = &self.store.domain;
        domain.is_fewest()
            && match op {
                Add | Sub => operand.is_zero() && (x_is_first || !domain.is_signed()),
                _ => operand == Value::ONE && x_is_first,
            }
    }

    /// What holds for terms and for factors of this size alike.
    #[inline]
    fn selection(&self, goal: Position, size: u8) -> Selection {
        Selection {
            // Where both sides have one size and are looked up, x−a is a−x with the names
            // exchanged, and x/a is a/x.
            on_right: 2 * size < goal.size || size > self.lookup,
            spare_divisors: self.keeps_repeats,
            // x·(f·b) is f·(x·b), and likewise for sums. One digit above the levels, every rest is
            // looked up, so the smaller operand f finds it. A value is compound only under rules
            // that have both operators.
            compounds: self.keeps_repeats || goal.size > self.lookup + 1,
            fleeting: goal.size - size <= self.store.domain.fleeting_size,
            is_followed: goal.size - size > self.lookup,
            ..Selection::default()
        }
    }

    /// Whether the goal above finds (x·b)·a in another way, given the sizes of a and b; and likewise
    /// for sums. If a·b is stored it tries x·(a·b), since either that or x has at most half the
    /// digits. And if b is the shorter it tries (x·a)·b, and then whichever of x and a is the shorter.
    /// So factors are taken off in the fewest stored pieces, the shortest first. But a giant in a
    /// short or a far goal may not last into x·a.
    #[inline]
    fn regroups(&self, goal: Position, a: u8, b: u8) -> bool {
        a + b <= self.stored
            || (b < a && goal.size > self.store.domain.fleeting_size && !goal.is_far)
    }

    /// The terms of this size to take off a goal, if any.
    #[inline]
    pub(super) fn terms(&self, goal: Position, size: u8) -> Option<Selection> {
        // Only with both `+` and `-` is a sum noted above.
        let is_repeat =
            matches!(goal.above, Above::Sum { size: above } if self.regroups(goal, above, size));
        // A giant that is far from 1 leaves a rest with too many large primes, unless the goal is too.
        let giants = goal.is_far;
        (!is_repeat)
            .then(|| Selection { giants: giants && !self.is_plain, ..self.selection(goal, size) })
    }

    /// Whether a radical that [`factors`](Self::factors) lets through is a repeat even so, since its
    /// product with the factor above has a class.
    #[inline(always)]
    pub(super) fn repeats_factor(&self, goal: Position, operand: Operand) -> bool {
        let Above::Product { size, class, .. } = goal.above else { return false };
        let (classes, own) = (&self.store.domain.classes, operand.place.class());
        let own = if operand.on_right { classes.reciprocal(own).0 } else { own };
        size + operand.place.size() <= self.stored
            && classes.product(own, class).is_some()
            && !self.store.value(operand.place).is_giant()
    }

    /// The factors of this size to take off a goal, if any.
    #[inline]
    pub(super) fn factors(&self, goal: Position, size: u8) -> Option<Selection> {
        // Likewise a product, with both `*` and `/`. A giant factor is always tried, since the
        // domain has few of its multiples and none of their reciprocals.
        let (fractions, radicals) = match goal.above {
            Above::Product { size: above, regroups_radicals, .. }
                if self.regroups(goal, above, size) =>
            {
                (false, !regroups_radicals)
            }
            // And (x·b)^−1 is b^−1/x.
            Above::Reciprocal { size: above } if above + size <= self.stored => (false, false),
            _ => (true, true),
        };
        let selection = self.selection(goal, size);
        // The domain has no long radical with a giant as its shorter factor.
        let giants = goal.class == RATIONAL
            || goal.size <= self.store.domain.brief_size
            || selection.fleeting;
        let [giants, radicals] = [giants, radicals].map(|kind| kind && !self.is_plain);
        (giants || fractions || radicals).then_some(Selection {
            giants,
            fractions,
            radicals,
            ..selection
        })
    }
}

/// The unary operators that stand directly above a goal.
#[derive(Clone, Copy, Default)]
pub(super) struct Chain {
    /// The innermost.
    last: Option<UnaryOp>,
    /// Since the innermost factorial: the percent signs, and the roots less the squares.
    percents: u8,
    roots: i8,
}

impl Chain {
    /// The chain with one more operator inside it, unless that is a repeat.
    #[inline]
    pub(super) fn then(self, op: UnaryOp, above: Above, domain: &Domain) -> Option<Self> {
        let chain = Self { last: Some(op), ..self };
        match (op, self.last, above) {
            // (√x)^e is √(x^e), which the goal above tries as one step.
            (UnaryOp::Sqrt, None, Above::Power | Above::Reciprocal { .. }) => None,
            // √a·√x is √(a·x), and f·√a·√x is f·√(a·x), which the goal above tries. Under
            // a further root that is a deep root, and so in the domain only if it is short.
            (UnaryOp::Sqrt, None, Above::Product { joins_roots: true, .. }) => None,
            // Roots can stand outermost and squares innermost: (√x)% is √(x%%), sq(√x) is x, and
            // sq(x%) is sq(x)%%. So no chain goes in a circle.
            (UnaryOp::Sqrt, Some(UnaryOp::Percent | UnaryOp::Square), _) => None,
            (UnaryOp::Percent, Some(UnaryOp::Square), _) => None,
            // √sq(x) is x but for its sign.
            (UnaryOp::Square, Some(UnaryOp::Sqrt), _) if !domain.is_signed() => None,
            (UnaryOp::Percent, ..)
                if self.percents == MAX_PERCENTS[usize::from(domain.ration == Ration::Full)] =>
            {
                None
            }
            (UnaryOp::Sqrt, ..) if self.roots == MAX_ROOTS => None,
            (UnaryOp::Sqrt, ..) => Some(Self { roots: self.roots + 1, ..chain }),
            (UnaryOp::Square, ..) => Some(Self { roots: self.roots.saturating_sub(1), ..chain }),
            (UnaryOp::Percent, ..) => Some(Self { percents: self.percents + 1, ..chain }),
            _ => Some(Self { last: Some(op), ..Self::default() }),
        }
    }

    /// Whether the goal may be a sum or a product. (a+b)% is a%+b%, and (a·b)% is a%·b; so unless
    /// a square is left over, what the chain does to the size can be done to the operands.
    #[inline]
    pub(super) fn needs_arithmetic(self, domain: &Domain, size: u8) -> bool {
        // The domain has no deep roots of long sums and products.
        if self.roots > 1 && size > domain.deep_root_size {
            return false;
        }
        self.percents == 0 || self.roots < 0
    }

    /// Whether the goal may be a power. The roots around one are part of its step, which the goal
    /// above has tried; and (x^e)^−1 is x^−e, given a minus sign.
    #[inline]
    pub(super) fn needs_powers(self, above: Above, domain: &Domain) -> bool {
        match self.last {
            Some(op) => op != UnaryOp::Sqrt,
            None => !matches!(above, Above::Reciprocal { .. }) || domain.is_signed(),
        }
    }

    #[inline]
    pub(super) fn ends_in_root(self) -> bool {
        self.last == Some(UnaryOp::Sqrt)
    }

    pub(super) fn is_empty(self) -> bool {
        self.last.is_none()
    }
}
