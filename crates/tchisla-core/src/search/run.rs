//! Runs the search for one value at one count.

use std::sync::atomic::AtomicBool;

use super::crew::Crew;
use super::{Goal, Hit, Walk};
use crate::domain::Known;
use crate::limits::Watch;
use crate::store::Store;

/// A walk ends at this many hits, which only a request for every answer comes near.
pub(super) const MAX_HITS: usize = 100_000;

/// How much of the domain a search covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scope {
    /// Rational operands, `+ - * /` and perfect powers: a far smaller search that finds most
    /// answers, and the plainest. That it finds none shows nothing.
    Plain,
    Everything,
}

/// What to look for, and how hard.
#[derive(Clone, Copy)]
pub(crate) struct Quest {
    /// The levels that are looked up rather than searched.
    pub(crate) reach: u8,
    pub(crate) scope: Scope,
    /// How much work to spend on finding any answer.
    pub(crate) budget: u64,
    /// How much work to spend on simpler answers once there is one.
    pub(crate) patience: u64,
    /// Only answers with fewer operators than this are wanted.
    pub(crate) ceiling: u16,
    /// Whether to keep hits that are no simpler than an earlier one.
    pub(crate) keep_all: bool,
    /// Whether to share the work among threads.
    pub(crate) shared: bool,
}

impl Quest {
    /// A search of everything that keeps every hit.
    pub(crate) fn exhaustive(reach: u8, shared: bool) -> Self {
        Self {
            reach,
            scope: Scope::Everything,
            budget: u64::MAX,
            patience: u64::MAX,
            ceiling: u16::MAX,
            keep_all: true,
            shared,
        }
    }

    /// The ways found to make the value from `size` digits, simplest first.
    pub(crate) fn run(self, store: &Store, known: Known, size: u8, watch: &Watch) -> Vec<Hit> {
        let enough = AtomicBool::new(false);
        let mut root = Walk::new(store, self, watch, &enough, Vec::new());
        root.crew = self.shared.then(Crew::default);
        root.visit(Goal::new(known, size));
        let mut hits = root.finish();
        hits.sort_by_key(|hit| hit.cost);
        hits
    }
}
