//! Lists the different answers of one count. The store keeps one way to make each value, so the
//! others are found by searching for that value in turn.

use std::rc::Rc;

use hashbrown::HashMap;
use tchisla_expr::Expr;

use crate::domain::Known;
use crate::essence::simplest_different;
use crate::limits::Watch;
use crate::search::{Hit, Quest};
use crate::store::{Origin, Place, Store};
use crate::tidy::tidy;

pub(crate) struct Lister<'a> {
    store: &'a Store,
    watch: &'a Watch,
    limit: usize,
    listed: HashMap<Place, Rc<[Expr]>>,
}

impl<'a> Lister<'a> {
    pub(crate) fn new(store: &'a Store, watch: &'a Watch, limit: usize) -> Self {
        Self { store, watch, limit, listed: HashMap::new() }
    }

    /// The simplest different trees for a value, starting from one that is known.
    pub(crate) fn list(&mut self, known: Known, size: u8, first: Vec<Expr>) -> Vec<Expr> {
        let reach = self.store.reach().min(size - 1);
        let mut trees = first;
        let mut pruned_at = 0;
        for hit in
            Quest::exhaustive(reach, size > reach + 1).run(self.store, known, size, self.watch)
        {
            if trees.len() >= self.limit.saturating_add(pruned_at / 2) {
                trees = simplest_different(trees, self.limit);
                pruned_at = trees.len();
                // Hits come simplest first, and each gives nothing simpler than itself.
                let is_full = trees
                    .get(self.limit - 1)
                    .is_some_and(|last| last.operator_count() <= hit.cost.into());
                if is_full || self.watch.check().is_err() {
                    break;
                }
            }
            trees.extend(self.trees_of(&hit));
        }
        simplest_different(trees, self.limit)
    }

    fn trees_of(&mut self, hit: &Hit) -> Vec<Expr> {
        let end = self.apply(&hit.end, None);
        hit.steps
            .iter()
            .rev()
            .fold(end, |inner, step| self.apply(&step.origin, Some((step.hole, inner.into()))))
    }

    /// An operation on every choice of trees for its operands.
    fn apply(&mut self, origin: &Origin, hole: Option<(usize, Rc<[Expr]>)>) -> Vec<Expr> {
        let lists: Vec<Rc<[Expr]>> = (0..origin.operand_count())
            .map(|index| match &hole {
                Some((at, trees)) if *at == index => trees.clone(),
                _ => self.stored(origin.operands[index]),
            })
            .collect();
        // The lists are simplest first, so a choice of the i-th and the j-th has i·j choices that
        // are at least as simple, itself included.
        let mut choices = vec![(1, Vec::new())];
        for list in &lists {
            let extend = |(rank, chosen): &(usize, Vec<usize>)| {
                let (rank, chosen) = (*rank, chosen.clone());
                (0..list.len().min(self.limit / rank))
                    .map(move |i| (rank * (i + 1), [&chosen[..], &[i]].concat()))
            };
            choices = choices.iter().flat_map(extend).collect();
        }
        let tree = |(_, chosen): &(usize, Vec<usize>)| {
            self.tidied(origin.tree(&self.store.domain, |at| lists[at][chosen[at]].clone()))
        };
        simplest_different(choices.iter().map(tree).collect(), self.limit)
    }

    fn stored(&mut self, place: Place) -> Rc<[Expr]> {
        if let Some(trees) = self.listed.get(&place) {
            return trees.clone();
        }
        let trees: Rc<[Expr]> = self
            .list(self.store.known(place), place.size, vec![self.tidied(self.store.tree(place))])
            .into();
        self.listed.insert(place, trees.clone());
        trees
    }

    fn tidied(&self, tree: Expr) -> Expr {
        tidy(tree, false, &self.store.domain.rules)
    }
}
