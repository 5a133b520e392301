//! Finds which goals of a family some stored values make.

use crate::levels::{Combine, Sieve};
use crate::number::{First, Key};

/// Collects results, each with a label, and then pairs them with the goals that they equal.
pub(super) struct Matcher<Label> {
    /// Of the goals, once it is needed.
    goals: Sieve,
    has_goals: bool,
    /// The results that the goals' sieve let through, or all of them while they are few.
    results: Vec<(Key, u32)>,
    labels: Vec<Label>,
    of_results: Sieve,
    passed: Vec<u32>,
}

impl<Label> Default for Matcher<Label> {
    fn default() -> Self {
        let (goals, of_results) = Default::default();
        Self {
            goals,
            has_goals: false,
            results: Vec::new(),
            labels: Vec::new(),
            of_results,
            passed: Vec::new(),
        }
    }
}

impl<Label: Copy> Matcher<Label> {
    /// Turns to another family.
    pub(super) fn restart(&mut self) {
        self.has_goals = false;
    }

    /// Takes in each of `values` combined with `with`.
    #[inline]
    pub(super) fn add(
        &mut self,
        goals: &[First],
        values: &[First],
        combine: Combine,
        with: First,
        label: Label,
    ) {
        if !self.has_goals && 8 * (self.results.len() + values.len()) > goals.len() {
            self.goals.reset(goals.len());
            goals.iter().for_each(|goal| self.goals.add(goal.key()));
            self.has_goals = true;
        }
        let (before, number) = (self.results.len(), self.labels.len() as u32);
        let result = |value: First| (combine.apply(value, with).key(), number);
        if self.has_goals {
            self.goals.passing(combine, with, values, &mut self.passed);
            self.results.extend(self.passed.drain(..).map(|at| result(values[at as usize])));
        } else {
            self.results.extend(values.iter().copied().map(result));
        }
        if self.results.len() > before {
            self.labels.push(label);
        }
    }

    /// Whether enough is waiting to be worth a pass over the goals.
    #[inline]
    pub(super) fn is_full(&self, goals: &[First]) -> bool {
        self.results.len() > goals.len().max(4096)
    }

    /// The index of each goal that a result equals but for its sign, with that result's label.
    pub(super) fn matches(&mut self, goals: &[First]) -> Vec<(usize, Label)> {
        if self.results.is_empty() {
            return Vec::new();
        }
        self.of_results.reset(4 * self.results.len());
        self.results.iter().for_each(|&(key, _)| self.of_results.add(key));
        self.of_results.passing(Combine::Sum, First::of(0), goals, &mut self.passed);
        let mut keyed: Vec<(Key, u32)> =
            self.passed.drain(..).map(|at| (goals[at as usize].key(), at)).collect();
        keyed.sort_unstable();
        // Few goals are left, so the results go through a sieve of those before any is sought.
        self.of_results.reset(4 * keyed.len());
        keyed.iter().for_each(|&(key, _)| self.of_results.add(key));
        let mut found = Vec::new();
        for (key, label) in self.results.drain(..).filter(|&(key, _)| self.of_results.may_hold(key))
        {
            let equal = keyed[keyed.partition_point(|goal| goal.0 < key)..]
                .iter()
                .take_while(|goal| goal.0 == key);
            found.extend(equal.map(|&(_, at)| (at as usize, self.labels[label as usize])));
        }
        self.labels.clear();
        found
    }
}
