//! The backward search: from a goal to the goals that would give it, until one is stored.

mod arithmetic;
mod crew;
mod plan;
mod powers;
mod repeats;
mod run;
mod way;

use std::sync::atomic::{AtomicBool, Ordering};

use tchisla_expr::{Expr, UnaryOp};

use crew::Crew;
pub(crate) use plan::{Extent, Forecast};
pub(crate) use run::{Quest, Scope};

use crate::domain::{Chain, Class, Known};
use crate::limits::Watch;
use crate::store::{Op, Origin, Place, Store};

/// The work of a goal beyond its probes, in probes.
const GOAL_WORK: u64 = 80;
/// How much work passes between looks at the clock.
const POLL_WORK: u64 = 100_000;

/// A value to be made from exactly `size` digits.
#[derive(Clone, Copy)]
struct Goal {
    known: Known,
    size: u8,
    /// The unary operators that stand directly above it.
    chain: Chain,
    under: Under,
}

/// What stands directly above a goal, where that makes some of its splits repeats.
#[derive(Clone, Copy)]
enum Under {
    Other,
    /// A sum with a term of this size.
    Sum {
        size: u8,
    },
    /// A product with a factor of this size, with no giant in it.
    Product {
        size: u8,
    },
    /// A power with the exponent −1.
    Reciprocal,
    /// A square root whose result has this class.
    Root {
        class: Class,
    },
}

/// An operation on stored values and on one goal, the operand numbered `hole`.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) origin: Origin,
    pub(crate) hole: usize,
}

/// A way to make the target, found by residues and not yet proved.
pub(crate) struct Hit {
    /// From the target inward.
    pub(crate) steps: Vec<Step>,
    /// What fills the last hole.
    pub(crate) end: Origin,
    pub(crate) cost: u16,
}

impl Hit {
    pub(crate) fn tree(&self, store: &Store) -> Expr {
        let end = self.end.tree(&store.domain, |index| store.tree(self.end.operands[index]));
        self.steps.iter().rev().fold(end, |inner, step| {
            let mut inner = Some(inner);
            step.origin.tree(&store.domain, |index| {
                inner
                    .take_if(|_| index == step.hole)
                    .unwrap_or_else(|| store.tree(step.origin.operands[index]))
            })
        })
    }
}

/// One depth-first walk.
struct Walk<'a> {
    store: &'a Store,
    quest: Quest,
    watch: &'a Watch,
    /// Set once the walks of a quest have seen enough.
    enough: &'a AtomicBool,
    path: Vec<Step>,
    /// The operators on the path.
    cost: u16,
    hits: Vec<Hit>,
    /// Only answers with fewer operators than this are wanted.
    ceiling: u16,
    work: u64,
    first_hit_at: Option<u64>,
    next_poll: u64,
    halted: bool,
    /// Where goals are set aside rather than followed.
    crew: Option<Crew>,
}

impl Goal {
    fn new(known: Known, size: u8) -> Self {
        Self { known, size, chain: Chain::default(), under: Under::Other }
    }
}

impl<'a> Walk<'a> {
    fn new(
        store: &'a Store,
        quest: Quest,
        watch: &'a Watch,
        enough: &'a AtomicBool,
        path: Vec<Step>,
    ) -> Self {
        Self {
            store,
            quest,
            watch,
            enough,
            cost: path.iter().map(|step| step.origin.cost).sum(),
            path,
            hits: Vec::new(),
            ceiling: quest.ceiling,
            work: 0,
            first_hit_at: None,
            next_poll: POLL_WORK,
            halted: false,
            crew: None,
        }
    }

    /// Whether a goal of this size is looked up in filters, rather than followed.
    fn is_filtered(&self, size: u8) -> bool {
        size <= self.quest.reach
    }

    /// The largest size whose values can be taken as operands.
    fn depth(&self) -> u8 {
        self.quest.reach.min(self.store.depth())
    }

    /// Takes a step whose hole is `goal`.
    fn descend(&mut self, origin: Origin, hole: usize, goal: Goal) {
        if self.halted || self.cost + origin.cost >= self.ceiling {
            return;
        }
        self.path.push(Step { origin, hole });
        self.cost += origin.cost;
        if goal.size > self.quest.reach && origin.op != Op::Same {
            self.delegate(goal);
        } else {
            self.visit(goal);
        }
        self.cost -= origin.cost;
        self.path.pop();
    }

    fn visit(&mut self, mut goal: Goal) {
        let (store, Known { value, residue }) = (self.store, goal.known);
        if goal.size <= self.depth() {
            if let Some(place) = store.find(goal.size, value.class, residue) {
                self.record(Origin::new(Op::Same, [place], store.cost(place)));
            }
            return;
        }
        if self.is_filtered(goal.size) {
            if !store.filter(goal.size, value.class).may_hold(residue) {
                return;
            }
            // The goals above count on a look-up here, which finds a value however it is made.
            goal.under = Under::Other;
        }
        self.spend(GOAL_WORK);
        for &(spelling, literal) in store.domain.literals(goal.size) {
            if literal.value == value {
                self.record(Origin::new(Op::Literal(spelling), [], 0));
            }
        }
        self.split(goal);

        // (x^e)^-1 is x^-e, and (√x)^-1 is √(x^-1): the goal above tries both.
        let is_inverted = matches!(goal.under, Under::Reciprocal);
        if !is_inverted {
            self.unpower(goal);
        }
        if self.is_plain(goal) {
            return;
        }
        store.domain.preimages(goal.known, goal.chain, |known, chain| {
            let Some(op) = chain.last().filter(|&op| !(is_inverted && op == UnaryOp::Sqrt)) else {
                return;
            };
            let under = match op {
                UnaryOp::Sqrt => Under::Root { class: value.class },
                _ => Under::Other,
            };
            let Some(alone) = Chain::default().then(op) else { return };
            let origin = Origin { chain: alone, ..Origin::new(Op::Same, [], 1) };
            self.descend(origin, 0, Goal { known, size: goal.size, chain, under });
        });
    }

    fn record(&mut self, end: Origin) {
        let cost = self.cost + end.cost;
        if cost < self.ceiling {
            self.first_hit_at.get_or_insert(self.work);
            self.hits.push(Hit { steps: self.path.clone(), end, cost });
            self.halted |= self.hits.len() >= run::MAX_HITS;
            if !self.quest.keep_all {
                self.ceiling = cost;
            }
        }
    }

    fn spend(&mut self, work: u64) {
        self.work += work;
        self.halted |= match self.first_hit_at {
            None => self.work > self.quest.budget,
            Some(at) => self.work - at > self.quest.patience,
        };
        if self.work >= self.next_poll {
            self.next_poll = self.work + POLL_WORK;
            self.halted |= self.enough.load(Ordering::Relaxed) || self.watch.check().is_err();
        }
    }

    /// Whether the goal gets only the steps that pay best.
    fn is_plain(&self, goal: Goal) -> bool {
        self.quest.scope == Scope::Plain && !self.is_filtered(goal.size)
    }

    /// The classes from which the quest takes operands.
    fn classes(&self) -> std::ops::Range<Class> {
        match self.quest.scope {
            Scope::Plain => 0..1,
            Scope::Everything => self.store.domain.radicals.classes(),
        }
    }

    fn places(&self, size: u8) -> impl Iterator<Item = Place> + use<'a> {
        let store = self.store;
        self.classes().flat_map(move |class| store.places_in(size, class))
    }
}
