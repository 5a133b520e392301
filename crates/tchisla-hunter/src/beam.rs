//! The level being built: it takes what it is offered, and sheds its oddest values when full.

use hashbrown::{HashMap, HashSet};
use num_integer::Roots;

use crate::Shape;
use crate::number::{Kind, Number};
use crate::origin::{Origin, Value};
use crate::residue::Residue;

pub(crate) struct Beam<'a> {
    pub(crate) shape: &'a Shape,
    width: usize,
    /// A value must be less odd than this. It falls as the level fills.
    threshold: f32,
    /// The length at which the oddest values are shed next.
    capacity: usize,
    entries: Vec<Entry>,
    places: HashMap<Residue, u32>,
    /// What fewer digits make, and so needs no place here.
    cheaper: &'a HashSet<Residue>,
}

struct Entry {
    value: Value,
    /// Kept however odd it is.
    pinned: bool,
    /// Already handed out by [`Beam::take_fresh`].
    taken: bool,
}

impl<'a> Beam<'a> {
    /// With no width, it takes only integer targets and their squares.
    pub(crate) fn new(shape: &'a Shape, width: usize, cheaper: &'a HashSet<Residue>) -> Self {
        let threshold = if width == 0 { f32::NEG_INFINITY } else { f32::INFINITY };
        let (entries, places) = Default::default();
        Self { shape, width, threshold, capacity: width + width / 2, entries, places, cheaper }
    }

    pub(crate) fn has_room_for_kind(&self, kind: Kind) -> bool {
        self.shape.kind_cost(kind) < self.threshold
    }

    pub(crate) fn has_room_for(&self, number: &Number) -> bool {
        self.width > 0 && self.shape.oddness(number) < self.threshold
    }

    /// Takes the number if it is plain enough, or a target, or the square of one.
    pub(crate) fn offer(&mut self, number: Number, origin: Origin, route_oddness: f32) {
        let whole = number.as_whole();
        let is_square = |n: u64| n.sqrt().pow(2) == n;
        let pinned = whole.is_some_and(|n| n <= self.shape.largest_target || is_square(n));
        let number = whole.map_or(number, |n| Number::whole(n).negated_if(number.negative));
        if pinned || self.has_room_for(&number) {
            self.insert(number, origin, route_oddness, pinned);
        }
    }

    /// Takes the number however odd it is.
    pub(crate) fn pin(&mut self, number: Number, origin: Origin, route_oddness: f32) {
        if self.width > 0 {
            self.insert(number, origin, route_oddness, true);
        } else {
            self.offer(number, origin, route_oddness);
        }
    }

    fn insert(&mut self, number: Number, origin: Origin, route_oddness: f32, pinned: bool) {
        if let Some(&place) = self.places.get(&number.residue) {
            let entry = &mut self.entries[place as usize];
            let (known, oddness) = (&mut entry.value, self.shape.oddness(&number));
            // A residue with the wrong sign is another number's, and must not take its place.
            if oddness < known.oddness && number.simplified().residue == number.residue {
                *known = Value { number, origin, oddness, ..*known };
            }
            known.route_oddness = known.route_oddness.min(route_oddness.max(known.oddness));
            entry.pinned |= pinned;
            return;
        }
        if self.cheaper.contains(&number.residue) {
            return;
        }
        let simple = number.simplified();
        if simple.residue != number.residue {
            return self.insert(simple, origin, route_oddness, pinned);
        }
        let oddness = self.shape.oddness(&simple);
        let route_oddness = route_oddness.max(oddness);
        let value = Value { number: simple, origin, oddness, route_oddness };
        self.places.insert(simple.residue, self.entries.len() as u32);
        self.entries.push(Entry { value, pinned, taken: false });
        if self.entries.len() > self.capacity && self.width > 0 {
            self.shed();
        }
    }

    fn shed(&mut self) {
        let loose = self.entries.iter().filter(|entry| !entry.pinned);
        let mut oddnesses: Vec<f32> = loose.map(|entry| entry.value.oddness).collect();
        if oddnesses.len() > self.width {
            self.threshold = *oddnesses.select_nth_unstable_by(self.width, f32::total_cmp).1;
            self.entries.retain(|entry| entry.pinned || entry.value.oddness < self.threshold);
            self.places.clear();
            self.places
                .extend(self.entries.iter().map(|entry| entry.value.number.residue).zip(0..));
        }
        self.capacity = self.entries.len() + self.width / 2;
    }

    /// The values that have come since the last call.
    pub(crate) fn take_fresh(&mut self) -> Vec<Value> {
        self.shed();
        let fresh = self.entries.iter_mut().filter(|entry| !entry.taken);
        fresh
            .map(|entry| {
                entry.taken = true;
                entry.value
            })
            .collect()
    }

    /// The finished level, least odd first.
    pub(crate) fn finish(self) -> Vec<Value> {
        let mut values: Vec<Value> = self.entries.into_iter().map(|entry| entry.value).collect();
        values.sort_unstable_by(|a, b| a.oddness.total_cmp(&b.oddness));
        values
    }
}
