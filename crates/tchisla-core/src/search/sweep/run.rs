//! Runs a sweep. The moves of the targets themselves are shared among threads in waves, whose
//! pieces are fixed, so the answers do not depend on the number of threads.

use std::ops::Range;

use super::explore::Explorer;
use super::family::{Family, Outline};
use crate::domain::Known;
use crate::levels::{Combine, Cost, Operand};
use crate::parallel::map_each;
use crate::search::mover::Move;
use crate::search::settings::Search;
use crate::search::step::Hit;

/// Into how many pieces each kind of work is cut, and how many of those make a wave.
const PIECES: usize = 32;
const WAVE: usize = 16;

enum Piece<'a> {
    RareSteps(Range<usize>),
    Rests(Combine, &'a [Operand]),
    Moves(&'a [(Move, Outline)]),
}

struct Sweep<'a> {
    search: Search<'a>,
    size: u8,
    best: Vec<Option<Hit>>,
    /// The targets that are still followed, and their indices.
    targets: Vec<Known>,
    indices: Vec<usize>,
    /// Whether to let go of a target that has an answer, rather than look on for a plainer one.
    is_hasty: bool,
    is_shared: bool,
}

/// For each target, none of which is negative, the plainest way found to make it from `size` digits.
pub(crate) fn sweep(
    search: Search<'_>,
    targets: Vec<Known>,
    size: u8,
    is_hasty: bool,
    is_shared: bool,
) -> Vec<Option<Hit>> {
    let (best, indices) = (vec![None; targets.len()], (0..targets.len()).collect());
    let mut sweep = Sweep { search, size, best, targets, indices, is_hasty, is_shared };
    if let Some(family) = sweep.family(&[]) {
        sweep.share(&[], family);
    }
    sweep.best
}

impl Sweep<'_> {
    /// The family that unary moves make of the targets.
    fn family(&self, path: &[Move]) -> Option<Family> {
        let targets = Family::of_targets(self.search, &self.targets, self.size)?;
        path.iter().try_fold(targets, |family, &next| self.after(&family, next))
    }

    fn after(&self, family: &Family, next: Move) -> Option<Family> {
        family.after(self.search, next, family.outline.after(self.search, next)?)
    }

    fn share(&mut self, path: &[Move], mut family: Family) -> Option<()> {
        let (pieces, len) = (if self.is_shared { PIECES } else { 1 }, self.targets.len());
        let ranges = (0..len)
            .step_by(len.div_ceil(pieces))
            .map(|start| Piece::RareSteps(start..len.min(start + len.div_ceil(pieces))));
        let rests = family.outline.operands(self.search, false).flat_map(|(combine, operands)| {
            operands
                .chunks(operands.len().div_ceil(pieces).max(64))
                .map(move |operands| Piece::Rests(combine, operands))
        });
        self.run(&family, path, ranges.chain(rests).collect());

        // A unary move leads to as much work again, so that is shared in turn.
        let (unary, moves): (Vec<_>, Vec<_>) = family
            .outline
            .other_moves(self.search)
            .into_iter()
            .partition(|(next, _)| matches!(next, Move::Unary(_)));
        for alike in moves.chunk_by(|a, b| a.1.size == b.1.size) {
            let pieces: Vec<_> = alike.chunks(alike.len().div_ceil(pieces)).collect();
            for wave in pieces.chunks(WAVE) {
                if self.let_go() {
                    family = self.family(path)?;
                }
                self.run(&family, path, wave.iter().map(|moves| Piece::Moves(moves)).collect());
            }
        }
        for (next, _) in unary {
            if self.let_go() {
                family = self.family(path)?;
            }
            if let Some(after) = self.after(&family, next) {
                self.share(&[path, &[next]].concat(), after);
            }
        }
        Some(())
    }

    fn run(&mut self, family: &Family, path: &[Move], pieces: Vec<Piece<'_>>) {
        let ceilings: Vec<Cost> = self
            .indices
            .iter()
            .map(|&at| self.best[at].as_ref().map_or(Cost::MAX, |hit| hit.cost))
            .collect();
        let found = map_each(self.is_shared, pieces, |piece| {
            let mut explorer =
                Explorer::new(self.search, self.size, &self.targets, &ceilings, path);
            match piece {
                _ if self.search.watch.check().is_err() => {}
                Piece::RareSteps(range) => explorer.rare_steps(family, range),
                Piece::Rests(combine, operands) => {
                    explorer.look_up_rests(family, combine, operands)
                }
                Piece::Moves(moves) => explorer.take(family, moves),
            }
            explorer.settle(family);
            explorer.found
        });
        for (at, hit) in found.into_iter().flatten() {
            let best = &mut self.best[self.indices[at]];
            if best.as_ref().is_none_or(|best| hit.cost < best.cost) {
                *best = Some(hit);
            }
        }
    }

    /// Lets go of the targets that have an answer, if that is wanted and they are many.
    fn let_go(&mut self) -> bool {
        let is_open = |at: &usize| self.best[*at].is_none();
        if !self.is_hasty
            || 5 * self.indices.iter().filter(|at| is_open(at)).count() > 4 * self.indices.len()
        {
            return false;
        }
        let open = self
            .indices
            .iter()
            .copied()
            .zip(self.targets.iter().copied())
            .filter(|(at, _)| is_open(at));
        (self.indices, self.targets) = open.unzip();
        true
    }
}
