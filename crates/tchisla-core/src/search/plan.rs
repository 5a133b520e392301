//! What is asked of a store at one count, and the ways to meet that.

use crate::domain::Value;

/// The searches that are to come at one count.
#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub(crate) targets: f64,
    /// How many of them are swept together, and the natural logarithm of their largest over their least.
    pub(crate) together: f64,
    pub(crate) spread: f64,
    /// The bits in a typical one's height.
    pub(crate) bits: f64,
    /// The target, if there is but one.
    pub(crate) only: Option<Value>,
}

impl Demand {
    pub(crate) const ONE: Self =
        Self { targets: 1.0, together: 1.0, spread: 0.0, bits: 16.0, only: None };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    Walk,
    Sweep,
}

/// How a count is searched, and how many levels are stored for that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    pub(crate) depth: u8,
    /// Whether the next is sketched.
    pub(crate) is_sketched: bool,
    /// Whether its specials are listed. A sketch needs them, and they spare a sweep many walks.
    pub(crate) has_specials: bool,
    pub(crate) method: Method,
}

impl Plan {
    /// The one that needs nothing but its levels.
    pub(crate) fn bare(depth: u8) -> Self {
        Self { depth, is_sketched: false, has_specials: false, method: Method::Walk }
    }

    /// Goals up to this size are looked up.
    pub(crate) fn lookup(self) -> u8 {
        self.depth + u8::from(self.is_sketched)
    }
}
