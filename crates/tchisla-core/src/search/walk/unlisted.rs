//! Splits a goal by the values of a level as they lie. Making a list of operands takes as long as
//! going through it some dozens of times, so that is left to the sizes of goal that come often.

use std::ops::Range;

use super::state::{GOAL_WORK, Walk};
use super::waiting::Task;
use crate::domain::Class;
use crate::levels::{Bucket, Combine, Operand, Place, Selection};
use crate::number::{Residue, linear};
use crate::search::mover::Mover;
use crate::search::way::Way;

/// About how many values make a task.
const TASK_VALUES: usize = 20_000;
/// How many rests are worked out at a time for a sketch, and the work of asking it for each.
const RESTS_AT_ONCE: usize = 2048;
const SKETCH_WORK: usize = 4;

/// The terms or factors of one size and of some classes.
#[derive(Clone)]
pub(super) struct Buckets {
    combine: Combine,
    selection: Selection,
    size: u8,
    classes: Range<Class>,
}

impl Walk<'_> {
    /// Tries the terms or factors of this size. Their rests must be looked up.
    pub(super) fn take_off_level(
        &mut self,
        mover: &Mover<'_>,
        combine: Combine,
        selection: Selection,
        size: u8,
    ) {
        let mut classes = match combine {
            Combine::Sum => mover.position.class..mover.position.class + 1,
            Combine::Product => 0..self.store.domain.classes.len(),
        };
        while !classes.is_empty() && !self.halted {
            let (start, mut values) = (classes.start, 0);
            while let Some(class) = (values < TASK_VALUES).then(|| classes.next()).flatten() {
                values += self.store.bucket(size, class).len();
            }
            let buckets = Buckets { combine, selection, size, classes: start..classes.start };
            let task = || Task::TakeOff(mover.goal, buckets.clone());
            if !self.set_aside(self.search.lookup + 1, task) {
                self.take_off_buckets(mover, &buckets);
            }
        }
    }

    pub(super) fn take_off_buckets(&mut self, mover: &Mover<'_>, buckets: &Buckets) {
        let &Buckets { combine, selection, size, .. } = buckets;
        for class in buckets.classes.clone() {
            let bucket = self.store.bucket(size, class);
            for on_right in [false, true].into_iter().take(1 + usize::from(selection.on_right)) {
                let mut passed = Vec::new();
                for &way in Way::of(combine, on_right) {
                    self.probe_bucket(mover, way, bucket, Place::new(size, class, 0), &mut passed);
                }
                passed.retain(|&at| selection.takes(combine, bucket, at as usize));
                passed.sort_unstable_by_key(|&at| (bucket.recipes[at as usize].cost, at));
                passed.dedup();
                for at in passed {
                    let place = Place::new(size, class, at as usize);
                    if !self.halted {
                        self.follow(mover, combine, Operand::new(bucket, place, on_right));
                        self.spend(GOAL_WORK);
                    }
                }
            }
        }
    }

    /// Notes the values of a bucket, which begins at `start`, whose rests by one way pass the filters.
    fn probe_bucket(
        &mut self,
        mover: &Mover<'_>,
        way: Way,
        bucket: &Bucket,
        start: Place,
        passed: &mut Vec<u32>,
    ) -> Option<()> {
        let (store, goal, rest) = (self.store, mover.goal.known, mover.goal.size - start.size());
        let (classes, sketch) = (&store.domain.classes, self.search.sketch(rest));
        let class = way.rest_class(classes, goal.value.class, start.class())?;
        // Every filter holds the negatives, and that of a level the reciprocals too.
        let (combine, with, items) = match way {
            Way::AMinusX => return None,
            Way::XPlusA => (Combine::Sum, -goal.residue, &bucket.residues),
            Way::XMinusA => (Combine::Sum, goal.residue, &bucket.residues),
            Way::XTimesA => (Combine::Product, goal.residue, &bucket.inverses),
            Way::XOverA => (Combine::Product, goal.residue, &bucket.residues),
            Way::AOverX => (Combine::Product, sketch.map(|_| mover.inverse())?, &bucket.residues),
        };
        let Some(sketch) = sketch else {
            store
                .level(rest)
                .sieve(&store.domain, class)
                .passing_halves(combine, with.first, items, passed);
            let filter = &store.level(rest).filter;
            passed.retain(|&at| filter.may_hold(combine.apply(with, items[at as usize])));
            self.spend(items.len() as u64);
            return Some(());
        };
        for (first, items) in (0..).step_by(RESTS_AT_ONCE).zip(items.chunks(RESTS_AT_ONCE)) {
            let rests = match combine {
                Combine::Sum => linear(items, Residue::ONE, with),
                Combine::Product => linear(items, with, Residue::ZERO),
            };
            passed.extend(
                sketch
                    .passing(classes, class, &rests, sketch.roots)
                    .into_iter()
                    .map(|at| first + at),
            );
        }
        self.spend((SKETCH_WORK * items.len()) as u64);
        Some(())
    }
}
