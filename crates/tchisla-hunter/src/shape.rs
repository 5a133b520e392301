//! What the hunter keeps when it can't keep everything.

use crate::number::{Kind, Number};

/// Past this the logarithm of a number has too few places left.
const GREATEST_HEIGHT: f32 = 2e7;

/// The bounds of a hunt. Each value has an oddness, the sum of the costs below; a level keeps its
/// least odd values, and those get the most partners. Other costs make a hunt of another shape.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Shape")]
pub struct Shape {
    /// The most digits in an answer
    #[arg(long, default_value_t = Self::default().levels, value_parser = clap::value_parser!(u8).range(1..=18))]
    pub levels: u8,
    /// The most integer targets that a level lists; the hunt ends one level after this many
    #[arg(long, default_value_t = Self::default().integers)]
    pub integers: usize,
    /// The most fraction targets that a level lists
    #[arg(long, default_value_t = Self::default().fractions)]
    pub fractions: usize,
    /// The largest target, or numerator times denominator
    #[arg(long, default_value_t = Self::default().largest_target)]
    pub largest_target: u64,
    /// The most values that a level keeps, besides targets and factorials
    #[arg(long, default_value_t = Self::default().width)]
    pub width: usize,
    /// Two values are paired if their ranks by oddness multiply to no more than this
    #[arg(long, default_value_t = Self::default().pairs)]
    pub pairs: usize,
    /// The most square roots that a value may be away from a rational
    #[arg(long, default_value_t = Self::default().roots, value_parser = clap::value_parser!(u8).range(0..=12))]
    pub roots: u8,
    /// The oddness of each square root
    #[arg(long, default_value_t = Self::default().root_cost)]
    pub root_cost: f32,
    /// The oddness of endless size; 1e9 has a quarter of it, and 1e200 two thirds
    #[arg(long, default_value_t = Self::default().size_cost)]
    pub size_cost: f32,
    /// The oddness of a sum of unlike radicals
    #[arg(long, default_value_t = Self::default().mixed_cost)]
    pub mixed_cost: f32,
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            levels: 13,
            integers: 60_000,
            fractions: 3_000,
            largest_target: 1_000_000_000,
            width: 1_500_000,
            pairs: 6_000_000,
            roots: 6,
            root_cost: 1.0,
            size_cost: 10.0,
            mixed_cost: 4.0,
        }
    }
}

impl Shape {
    pub(crate) fn oddness(&self, number: &Number) -> f32 {
        let height = number.height();
        if height > GREATEST_HEIGHT {
            return f32::INFINITY;
        }
        // The cost of size levels off, since 8!! is hardly odder than 6!!.
        self.kind_cost(number.kind) + self.size_cost * (1.0 - (8.0 / (8.0 + height)).sqrt().sqrt())
    }

    pub(crate) fn kind_cost(&self, kind: Kind) -> f32 {
        if kind.degree > 1 << self.roots {
            return f32::INFINITY;
        }
        // Square roots are free to write. Any other root took digits, and takes more to undo.
        let square_roots = kind.degree.trailing_zeros();
        let roots = square_roots + 3 * (kind.degree >> square_roots).ilog2();
        self.root_cost * roots as f32 + if kind.mixed { self.mixed_cost } else { 0.0 }
    }

    /// The first levels are narrower, as free operators such as `%` would fill any width.
    pub(crate) fn width_of(&self, level: usize) -> usize {
        self.width.clamp(1, 150usize.saturating_pow(level as u32))
    }
}
