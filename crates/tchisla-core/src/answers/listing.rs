//! Lists the different answers of one count. The store keeps one way to make each value, so the
//! others are found by searching for that value in turn.

use std::rc::Rc;

use hashbrown::HashMap;
use tchisla_expr::{Expr, Node, Target, UnaryOp};

use super::proof::{goal, prove};
use super::sameness::plainest_different;
use super::tidy::tidy;
use crate::domain::Known;
use crate::levels::{Cost, Place, Recipe, Store};
use crate::limits::{Stop, Watch};
use crate::outcome::Listing;
use crate::parallel::map_each;
use crate::search::{Hit, Search, Wanted};

/// What a listed tree takes, for each of its digits.
const DIGIT_BYTES: usize = 200;

/// About how many parts of one size a listing searches for.
const LISTED_PARTS: f64 = 300.0;

type Trees = Vec<(Cost, Expr)>;

struct Lister<'a> {
    store: &'a Store,
    watch: &'a Watch,
    limit: usize,
    listed: HashMap<Place, Rc<Trees>>,
    /// The digits that `listed` holds, and that it may. Past that it starts afresh.
    listed_digits: usize,
    room: usize,
}

/// For each target, up to `limit` different proved answers with the digits of the one given, which
/// leads the list. The trees in hand stay within about `memory` bytes.
pub(crate) fn list_answers(
    store: &Store,
    watch: &Watch,
    puzzles: Vec<(&Target, Expr)>,
    limit: usize,
    memory: usize,
) -> Vec<Listing> {
    let share = if puzzles.len() > 1 { memory / rayon::current_num_threads() } else { memory };
    // Threads must not make any list shorter.
    let parallel = puzzles.iter().all(|(_, first)| fitting_trees(share, first) >= limit);
    let memory = if parallel { share } else { memory };
    map_each(parallel, puzzles, |(target, first)| match watch.check() {
        Ok(()) => listing(store, watch, target, first, limit, memory),
        Err(stop) => Listing { answers: vec![first], stop: Some(stop) },
    })
}

/// A list is in hand several times over while it grows.
fn fitting_trees(memory: usize, sample: &Expr) -> usize {
    (memory / (8 * sample.digit_count() * DIGIT_BYTES)).max(1)
}

fn listing(
    store: &Store,
    watch: &Watch,
    target: &Target,
    first: Expr,
    limit: usize,
    memory: usize,
) -> Listing {
    let Some((goal, size)) = goal(store, target).zip(u8::try_from(first.digit_count()).ok()) else {
        return Listing { answers: vec![first], stop: Some(Stop::Size) };
    };
    let fitting = fitting_trees(memory, &first);
    let mut lister = Lister {
        store,
        watch,
        limit: limit.clamp(1, fitting),
        listed: HashMap::new(),
        listed_digits: 0,
        room: memory / 3 / DIGIT_BYTES,
    };
    let trees = lister.list(goal, size, Vec::new());
    let is_cramped = fitting < limit && trees.len() >= fitting;
    let grace = Watch::grace(std::time::Duration::from_millis(300));
    let in_time = trees.into_iter().take_while(|_| watch.check().is_ok() || grace.check().is_ok());
    let proved = in_time.filter_map(|(cost, tree)| Some((cost, prove(store, tree, target)?)));
    let answers = plainest_different([(0, first)].into_iter().chain(proved).collect(), limit);
    Listing {
        answers: answers.into_iter().map(|(_, answer)| answer).collect(),
        stop: watch.check().err().or(is_cramped.then_some(Stop::Memory)),
    }
}

impl Lister<'_> {
    /// The plainest different trees for a value, starting from those that are known.
    fn list(&mut self, known: Known, size: u8, mut trees: Trees) -> Trees {
        let lookup = (self.store.depth() + u8::from(self.store.sketch.is_some())).min(size - 1);
        let search = Search {
            store: self.store,
            watch: self.watch,
            lookup,
            targets: LISTED_PARTS,
            count: size,
            wanted: Wanted::Every,
        };
        let mut pruned_at = 0;
        for hit in search.walk(known, size, (size > lookup + 2).then_some(lookup + 1)) {
            if self.watch.check().is_err() {
                break;
            }
            if trees.len() >= self.limit.saturating_add(pruned_at / 2) {
                trees = plainest_different(trees, self.limit);
                pruned_at = trees.len();
                // Hits come plainest first, and each gives nothing plainer than itself.
                if trees.get(self.limit - 1).is_some_and(|&(last, _)| last <= hit.cost) {
                    break;
                }
            }
            trees.extend(self.trees_of(&hit));
        }
        plainest_different(trees, self.limit)
    }

    fn trees_of(&mut self, hit: &Hit) -> Trees {
        let end = self.apply(&hit.end, None, false);
        hit.steps.iter().rev().fold(end, |inner, step| {
            self.apply(&step.recipe, Some((step.hole, inner.into())), step.makes_one)
        })
    }

    /// An operation on every choice of trees for its operands.
    fn apply(
        &mut self,
        recipe: &Recipe,
        hole: Option<(usize, Rc<Trees>)>,
        makes_one: bool,
    ) -> Trees {
        let mut own_cost = recipe.cost;
        let operand = |index| match &hole {
            Some((at, trees)) if *at == index => trees.clone(),
            _ => {
                own_cost = own_cost.saturating_sub(self.store.cost(recipe.operands[index]));
                self.stored(recipe.operands[index])
            }
        };
        let lists: Vec<Rc<Trees>> = (0..recipe.op.operand_count()).map(operand).collect();
        // The lists are plainest first, so a choice of the i-th and the j-th has i·j choices that
        // are at least as plain, itself included.
        let mut choices = vec![(1, [0; 3])];
        for (at, list) in lists.iter().enumerate() {
            let extend = |&(rank, mut chosen): &(usize, [usize; 3])| {
                (0..list.len().min(self.limit / rank)).map(move |index| {
                    chosen[at] = index;
                    (rank * (index + 1), chosen)
                })
            };
            choices = choices.iter().flat_map(extend).collect();
        }
        let cost = |chosen: [usize; 3]| {
            own_cost + lists.iter().zip(chosen).map(|(list, index)| list[index].0).sum::<Cost>()
        };
        let mut choices: Vec<_> =
            choices.into_iter().map(|(_, chosen)| (cost(chosen), chosen)).collect();
        choices.sort_by_key(|&(cost, _)| cost);
        let tree = |&(cost, chosen): &(Cost, [usize; 3])| {
            (
                cost,
                self.tidied(recipe.tree(&self.store.domain, |at| lists[at][chosen[at]].1.clone())),
            )
        };
        // A root around 1 does nothing, as in √(9/9) from √9/√9, so that answer is listed already.
        let has_idle_root =
            |tree: &Expr| makes_one && tree.nodes().last() == Some(&Node::Unary(UnaryOp::Sqrt));
        let trees =
            choices.iter().take(2 * self.limit).map(tree).filter(|(_, tree)| !has_idle_root(tree));
        plainest_different(trees.collect(), self.limit)
    }

    fn stored(&mut self, place: Place) -> Rc<Trees> {
        if let Some(trees) = self.listed.get(&place) {
            return trees.clone();
        }
        let first = (self.store.cost(place), self.tidied(self.store.tree(place)));
        let trees = Rc::new(self.list(self.store.known(place), place.size(), vec![first]));
        self.listed_digits += trees.len() * usize::from(place.size());
        if self.listed_digits > self.room {
            self.listed.clear();
            self.listed_digits = 0;
        }
        self.listed.insert(place, trees.clone());
        trees
    }

    fn tidied(&self, tree: Expr) -> Expr {
        tidy(tree, false, &self.store.domain.rules)
    }
}
