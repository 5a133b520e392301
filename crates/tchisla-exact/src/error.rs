//! The ways in which an answer can fail to give a value.

/// An answer with no value to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoValue {
    /// Proved to have no real value.
    #[error("{cause}")]
    Undefined {
        /// Why.
        cause: Undefined,
        /// The index, among the tree's nodes, of the part that has no value.
        node: usize,
    },
    /// Not decided within the limits.
    #[error(transparent)]
    Undecided(#[from] Limit),
}

/// Why a part has no real value. Each message says what its variant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Undefined {
    #[error("this divides by zero")]
    DivisionByZero,
    #[error("0^0 has no value")]
    ZeroToZero,
    #[error("this is a root of a negative number")]
    NegativeRadicand,
    #[error("this is a root of degree zero")]
    ZeroDegree,
    #[error("a negative base needs an integer exponent")]
    NegativeBase,
    #[error("a factorial needs a whole number from 0 up")]
    Factorial,
    #[error("gamma needs a whole number from 1 up")]
    Gamma,
}

/// Why a question was left undecided. Each message says what its variant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Limit {
    #[error("a proof would take more work than the limit allows")]
    Work,
    #[error("its numbers are too large to work with")]
    Size,
    #[error("it has irrational exponents, and no known identity settles it")]
    Transcendental,
}
