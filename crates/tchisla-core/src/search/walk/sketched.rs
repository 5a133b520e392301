//! Splits a goal by a list of operands whose rests are looked up in the sketch.

use super::state::Walk;
use crate::levels::{Combine, Operands, Probe, Sketch};
use crate::search::mover::Mover;
use crate::search::way::Way;

/// The work of one probe.
const PROBE_WORK: u64 = 6;
/// How many are made ready before they are read.
const PROBES_AT_ONCE: usize = 128;

impl<'a> Walk<'a> {
    pub(super) fn take_off_sketched(
        &mut self,
        mover: &Mover<'_>,
        combine: Combine,
        list: &Operands,
        sketch: &'a Sketch,
    ) {
        let (classes, goal) = (&self.store.domain.classes, mover.goal.known);
        let joins_roots = combine == Combine::Product
            && !goal.value.is_giant()
            && self.search.pruning().joins_roots();
        // For the goal, and for its reciprocal.
        let products = [goal.value.class, classes.reciprocal(goal.value.class).0]
            .map(|class| classes.products(class));
        let rests = self.store.level(mover.goal.size - self.search.lookup).rests(
            &self.store.domain,
            combine,
            list,
        );
        let mut probes = std::mem::take(&mut self.buffers.probes);
        for rests in rests.chunks(PROBES_AT_ONCE) {
            for rest in rests {
                let side = usize::from(rest.is_turned);
                let Some(class) = products[side][usize::from(rest.class)] else { continue };
                let operand = || list.operands[rest.operand as usize];
                let way = || Way::of(combine, operand().on_right)[side];
                if rest.is_giant && mover.rest_class(way(), operand()).is_none() {
                    continue;
                }
                let roots = match joins_roots && rest.is_root {
                    true => 0,
                    false => sketch.roots_for(|| mover.rest_magnitude(way(), operand())),
                };
                let own = if rest.is_turned { mover.inverse() } else { goal.residue };
                let residue = combine.apply(own, rest.residue);
                for probe in sketch.probes(classes, class, residue, roots) {
                    probes.push((probe, rest.operand));
                }
            }
            self.read_probes(mover, combine, list, &mut probes);
            if self.halted {
                break;
            }
        }
        self.buffers.probes = probes;
    }

    /// Follows the operands whose probes pass, and empties the list.
    #[inline]
    fn read_probes(
        &mut self,
        mover: &Mover<'_>,
        combine: Combine,
        list: &Operands,
        probes: &mut Vec<(Probe<'a>, u32)>,
    ) {
        self.spend(PROBE_WORK * probes.len() as u64);
        if probes.iter().fold(false, |any, (probe, _)| any | probe.passes()) {
            probes.retain(|(probe, _)| probe.passes());
            probes.dedup_by_key(|&mut (_, at)| at);
            probes
                .iter()
                .for_each(|&(_, at)| self.follow(mover, combine, list.operands[at as usize]));
        }
        probes.clear();
    }
}
