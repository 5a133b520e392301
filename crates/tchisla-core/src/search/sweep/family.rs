//! The goals that one path of moves makes of all the targets.

use tchisla_expr::BinaryOp::{Div, Mul};
use tchisla_expr::{Feature, UnaryOp};

use super::residues::Residues;
use super::window::Window;
use crate::domain::{Class, Known, RATIONAL, Value, is_far};
use crate::levels::{Combine, Operand, Store};
use crate::search::mover::{Move, Mover};
use crate::search::pruning::{Above, Chain, PLAIN_DENOMINATOR, Position};
use crate::search::settings::Search;
use crate::search::step::Goal;
use crate::search::way::Way;

/// What all the goals of a family share.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub(super) class: Class,
    pub(super) size: u8,
    pub(super) window: Window,
    pub(super) above: Above,
    pub(super) chain: Chain,
}

impl Outline {
    pub(super) fn position(&self, store: &Store) -> Position {
        // Giants are not regrouped, and so neither is a family that may hold one.
        let regroups = self.chain.is_empty()
            && !self.window.may_hold_giant(&store.domain, self.class, self.size);
        let above = if regroups { self.above } else { Above::Other };
        Position {
            class: self.class,
            size: self.size,
            above,
            is_far: is_far(self.window.low, self.window.high),
            is_radicand: self.chain.ends_in_root(),
        }
    }

    /// Whether a square root as the rest after this move is a repeat, for every goal.
    #[inline]
    pub(super) fn joins_roots(&self, search: Search<'_>, next: Move) -> bool {
        match next {
            Move::Arithmetic(way, place) => {
                matches!(way.op(), Mul | Div)
                    && search.pruning().joins_root(place)
                    && !self.window.may_hold_giant(&search.store.domain, self.class, self.size)
            }
            // A root on the base of a power is part of another exponent's step.
            Move::Root(_) => true,
            Move::Unary(_) => false,
        }
    }

    /// The lists of operands whose rests are followed, or else those whose rests are looked up.
    pub(super) fn operands<'a>(
        &self,
        search: Search<'a>,
        followed: bool,
    ) -> impl Iterator<Item = (Combine, &'a [Operand])> + use<'a> {
        let (store, position) = (search.store, self.position(search.store));
        let is_needed = self.chain.needs_arithmetic(&store.domain, self.size);
        let sizes = search
            .operand_sizes(self.size)
            .filter(move |size| is_needed && (position.size - size > search.lookup) == followed);
        sizes.flat_map(move |size| {
            search.selections(position, size).map(move |(combine, selection)| {
                let list =
                    store.level(size).operands(&store.domain, combine, position.class, selection);
                (combine, &list.operands[..])
            })
        })
    }

    /// Every move that some goal could take, but for the operands whose rests are looked up.
    pub(super) fn other_moves(&self, search: Search<'_>) -> Vec<(Move, Self)> {
        let store = search.store;
        let arithmetic = self.operands(search, true).flat_map(|(combine, operands)| {
            operands.iter().flat_map(move |&operand| {
                Way::of(combine, operand.on_right)
                    .iter()
                    .map(move |&way| Move::Arithmetic(way, operand.place))
            })
        });
        let roots = search
            .operand_sizes(self.size)
            .filter(|_| self.chain.needs_powers(self.above, &store.domain))
            .flat_map(|size| {
                let uses = store
                    .exponents(size)
                    .by_numerator
                    .first()
                    .into_iter()
                    .flat_map(|run| &run.uses);
                uses.filter_map(move |used| Move::root(used, self.size - size > search.stored()))
            });
        let unary = [UnaryOp::Sqrt, UnaryOp::Percent]
            .into_iter()
            .filter(|op| store.domain.allows(op.feature()));
        let others = roots.chain(unary.map(Move::Unary)).filter(|_| !search.is_plain());
        let is_promising = |after: &Self| {
            !search.is_plain() || after.window.is_as_whole_as(self.window, PLAIN_DENOMINATOR as f64)
        };
        arithmetic
            .chain(others)
            .filter_map(|next| Some((next, self.after(search, next).filter(is_promising)?)))
            .collect()
    }

    /// The outline after a move, if any goal could take it.
    #[inline]
    pub(super) fn after(&self, search: Search<'_>, next: Move) -> Option<Self> {
        let (store, pruning) = (search.store, search.pruning());
        let (domain, classes) = (&store.domain, &store.domain.classes);
        let new = |class, size, window, above| Self {
            class,
            size,
            window,
            above,
            chain: Chain::default(),
        };
        let after = match next {
            Move::Arithmetic(way, place) => {
                domain.can_write(way.op()).then_some(())?;
                let a = store.value(place);
                (!pruning.is_idle(way.op(), a, way.has_x_first())).then_some(())?;
                let window = self.window.rest(way, Window::of(domain, a), !domain.is_fewest());
                (window.low <= window.high).then_some(())?;
                let class = way.rest_class(classes, self.class, place.class())?;
                let size = self.size - place.size();
                let is_regrouped = size > pruning.lookup
                    && !self.window.may_hold_giant(domain, self.class, self.size);
                let above = if is_regrouped {
                    pruning.above(way, self.position(store), place)
                } else {
                    Above::Other
                };
                new(class, size, window, above)
            }
            Move::Unary(op) => {
                let chain = self.chain.then(op, self.above, domain).filter(|_| {
                    op == UnaryOp::Sqrt || self.class == RATIONAL || !domain.is_rationed()
                })?;
                let (class, window) = match op {
                    UnaryOp::Sqrt => {
                        (classes.power(self.class, 2)?, self.window.pow(2, self.class))
                    }
                    _ => (self.class, self.window.times(Window::of(domain, Value::integer(100)))),
                };
                // Under roots there is only arithmetic to sweep; `%` leads on to powers.
                (chain.needs_arithmetic(domain, self.size) || domain.allows(Feature::Percent))
                    .then_some(())?;
                Self { class, window, chain, ..*self }
            }
            Move::Root(used) => {
                let exponent = used.exponent.num * used.exponent.den as i32;
                new(
                    classes.power(self.class, exponent)?,
                    self.size - used.place.size(),
                    self.window.pow(exponent, self.class),
                    pruning.above_base(&used),
                )
            }
        };
        (after.window.is_open(domain, after.class, after.size)).then_some(after)
    }
}

pub(super) struct Family {
    pub(super) outline: Outline,
    pub(super) residues: Residues,
    /// The goals themselves, where each needs a walk of its own; `None` for one outside the domain.
    pub(super) goals: Option<Vec<Option<Goal>>>,
}

fn window_of(store: &Store, goals: &[Option<Goal>]) -> Option<Window> {
    goals
        .iter()
        .flatten()
        .map(|goal| Window::of(&store.domain, goal.known.value))
        .reduce(Window::union)
}

impl Family {
    pub(super) fn of_targets(search: Search<'_>, targets: &[Known], size: u8) -> Option<Self> {
        let goals: Vec<_> = targets.iter().map(|&target| Some(Goal::new(target, size))).collect();
        let outline = Outline {
            class: RATIONAL,
            size,
            window: window_of(search.store, &goals)?,
            above: Above::Other,
            chain: Chain::default(),
        };
        let residues = Residues::new(targets.iter().map(|target| target.residue).collect());
        Some(Self { outline, residues, goals: Some(goals) })
    }

    /// The family after a move, unless no goal can take it.
    pub(super) fn after(
        &self,
        search: Search<'_>,
        next: Move,
        mut outline: Outline,
    ) -> Option<Self> {
        let store = search.store;
        let has_specials = outline.size == store.depth() + 1 && store.has_specials();
        let mut goals = None;
        if let Some(above) = self.goals.as_ref().filter(|_| !has_specials && !search.is_plain()) {
            let is_inverted = matches!(next, Move::Arithmetic(Way::AOverX, _));
            let after = |(at, goal): (usize, &Option<Goal>)| {
                let mover = Mover::new(store, search.pruning(), (*goal)?);
                if is_inverted {
                    mover.learn_inverse(self.residues.inverses()[at]);
                }
                Some(mover.take(next)?.1)
            };
            let exact: Vec<_> = above.iter().enumerate().map(after).collect();
            outline.window = window_of(store, &exact)?;
            goals = Some(exact);
        }
        Some(Self { outline, residues: self.residues.after(store, next), goals })
    }
}
