//! One thread's part of a sweep: takes a family through every path of moves.

use std::ops::Range;

use super::family::{Family, Outline};
use super::matcher::Matcher;
use super::window::Window;
use crate::domain::{Class, Known};
use crate::levels::{Combine, Cost, Operand, Store};
use crate::number::First;
use crate::search::mover::{Move, Mover};
use crate::search::settings::Search;
use crate::search::step::{Goal, Hit, Step};
use crate::search::walk::Walk;
use crate::search::way::Way;

/// A window with this many times as many values as there are goals is left, and the goals are
/// looked up instead.
const CROWDED: usize = 12;

pub(super) struct Explorer<'a> {
    search: Search<'a>,
    store: &'a Store,
    size: u8,
    /// In the order of every family's goals.
    targets: &'a [Known],
    /// For each target, the cost of its plainest answer so far.
    ceilings: Vec<Cost>,
    /// Each is plainer than those before it for the same target.
    pub(super) found: Vec<(usize, Hit)>,
    path: Vec<Move>,
    walk: Walk<'a>,
    steps: Vec<Step>,
    /// Its label is the last move, or `None` for a value that a walk must make.
    matcher: Matcher<Option<Move>>,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(
        search: Search<'a>,
        size: u8,
        targets: &'a [Known],
        ceilings: &[Cost],
        path: &[Move],
    ) -> Self {
        Self {
            search,
            store: search.store,
            size,
            targets,
            ceilings: ceilings.to_vec(),
            found: Vec::new(),
            path: path.to_vec(),
            walk: Walk::new(search),
            steps: Vec::new(),
            matcher: Matcher::default(),
        }
    }

    fn explore(&mut self, family: &Family) {
        self.matcher.restart();
        self.rare_steps(family, 0..self.targets.len());
        for (combine, operands) in family.outline.operands(self.search, false) {
            self.look_up_rests(family, combine, operands);
        }
        self.take(family, &family.outline.other_moves(self.search));
    }

    /// Takes these moves from a family, and every path from there.
    pub(super) fn take(&mut self, family: &Family, moves: &[(Move, Outline)]) {
        let lookup = self.search.lookup;
        for &(next, after) in moves.iter().filter(|(_, after)| after.size <= lookup) {
            self.look_up(family, next, after.size, after.class, after.window);
        }
        self.settle(family);
        for &(next, after) in moves.iter().filter(|(_, after)| after.size > lookup) {
            if self.search.watch.check().is_ok()
                && let Some(child) = family.after(self.search, next, after)
            {
                self.path.push(next);
                self.explore(&child);
                self.path.pop();
            }
        }
    }

    /// Tries, for some of the goals, the steps that are no moves: written numbers, factorials and
    /// most powers.
    pub(super) fn rare_steps(&mut self, family: &Family, range: Range<usize>) {
        let Outline { class, size, window, chain, .. } = family.outline;
        // The walk of the goal above a chain has been through the chain too.
        if !chain.is_empty() || self.search.is_plain() {
            return;
        }
        if let Some(specials) =
            (size == self.store.depth() + 1).then(|| self.store.specials(class)).flatten()
        {
            let values = &specials.residues[specials.within(window.low, window.high)];
            if range.start == 0 {
                self.matcher.add(
                    family.residues.firsts(),
                    values,
                    Combine::Sum,
                    First::of(0),
                    None,
                );
            }
            return;
        }
        for at in range {
            if at % 256 == 0 && self.search.watch.check().is_err() {
                return;
            }
            let Some(goal) = family.goals.as_ref().and_then(|goals| goals[at]) else { continue };
            self.walk.restart(&[], self.ceilings[at]);
            self.walk.visit(goal, true);
            if !self.walk.hits.is_empty() {
                self.replay(at, None);
            }
        }
    }

    /// Tries operands whose rests are looked up.
    pub(super) fn look_up_rests(
        &mut self,
        family: &Family,
        combine: Combine,
        operands: &[Operand],
    ) {
        let (domain, outline) = (&self.store.domain, &family.outline);
        for run in operands.chunk_by(|a, b| a.place.class() == b.place.class()) {
            let (size, class) = (outline.size - run[0].place.size(), run[0].place.class());
            for way in Way::all(combine).into_iter().filter(|way| domain.can_write(way.op())) {
                let Some(class) = way.rest_class(&domain.classes, outline.class, class) else {
                    continue;
                };
                for &operand in
                    run.iter().filter(|operand| operand.on_right == way.has_operand_on_right())
                {
                    let window =
                        outline.window.rest(way, Window::of_operand(operand), !domain.is_fewest());
                    if window.low <= window.high {
                        self.look_up(
                            family,
                            Move::Arithmetic(way, operand.place),
                            size,
                            class,
                            window,
                        );
                    }
                }
            }
        }
    }

    /// Tries a move whose rests are looked up.
    #[inline]
    fn look_up(&mut self, family: &Family, next: Move, size: u8, class: Class, window: Window) {
        let (store, goals) = (self.store, family.residues.firsts());
        if let Some(sketch) = self.search.sketch(size) {
            let roots =
                if family.outline.joins_roots(self.search, next) { 0 } else { sketch.roots };
            let rests = window
                .is_open(&store.domain, class, size)
                .then(|| family.residues.after(store, next));
            let passed = rests
                .iter()
                .flat_map(|rests| sketch.passing(&store.domain.classes, class, &rests.all, roots));
            return passed.for_each(|at| self.replay(at as usize, Some(next)));
        }
        let sorted = store.level(size).sorted(class);
        let within = sorted.within(window.low, window.high);
        if within.is_empty() {
            return;
        }
        if within.len() > CROWDED * goals.len() {
            let (rests, mut passed) = (family.residues.after(store, next), Vec::new());
            store.level(size).filter.first.passing(
                Combine::Sum,
                First::of(0),
                rests.firsts(),
                &mut passed,
            );
            return passed.into_iter().for_each(|at| self.replay(at as usize, Some(next)));
        }
        let (combine, with, is_inverted) = match next {
            Move::Arithmetic(way, place) => {
                let a = store.known(place).residue.first;
                match way {
                    Way::XPlusA => (Combine::Sum, a, false),
                    Way::XMinusA | Way::AMinusX => (Combine::Sum, -a, false),
                    Way::XTimesA | Way::AOverX => (Combine::Product, a, way == Way::AOverX),
                    Way::XOverA => (Combine::Product, store.inverse(place).first, false),
                }
            }
            Move::Root(used) => (Combine::Sum, First::of(0), used.exponent.num < 0),
            Move::Unary(_) => return,
        };
        let values = if is_inverted { &sorted.inverses[within] } else { &sorted.residues[within] };
        self.matcher.add(goals, values, combine, with, Some(next));
        if self.matcher.is_full(goals) {
            self.settle(family);
        }
    }

    pub(super) fn settle(&mut self, family: &Family) {
        for (at, last) in self.matcher.matches(family.residues.firsts()) {
            self.replay(at, last);
        }
    }

    /// Takes one target along the path and the last move with exact values, and walks on from there.
    fn replay(&mut self, at: usize, last: Option<Move>) {
        let moves = self.path.iter().chain(&last);
        if moves.clone().map(|next| next.cost(self.store)).sum::<Cost>() >= self.ceilings[at] {
            return;
        }
        let mut goal = Goal::new(self.targets[at], self.size);
        self.steps.clear();
        for &next in moves {
            let Some((step, after)) =
                Mover::new(self.store, self.search.pruning(), goal).take(next)
            else {
                return;
            };
            self.steps.push(step);
            goal = after;
        }
        self.walk.restart(&self.steps, self.ceilings[at]);
        self.walk.visit(goal, last.is_none());
        if let Some(hit) = self.walk.hits.pop() {
            self.ceilings[at] = hit.cost;
            self.found.push((at, hit));
        }
    }
}
