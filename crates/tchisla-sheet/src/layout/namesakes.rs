//! Counts the people who share a name with someone on an earlier worksheet.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tchisla_parse::Question;

use crate::{Entry, Who};

/// This many of a person's puzzles are kept.
const SAMPLE: usize = 256;

#[derive(Default)]
pub(super) struct Namesakes {
    /// Each person's first puzzles, with the worksheet that asked them.
    asked: HashMap<Who, HashMap<Question, Arc<str>>>,
    found: HashSet<(Who, Arc<str>)>,
}

impl Namesakes {
    /// Whether the entry shows one more. With the same puzzles, two worksheets are two classes and
    /// not two rounds, unless an email address says that it is one person.
    pub(super) fn is_new(&mut self, entry: &Entry) -> bool {
        let (Some(worksheet), Some(question), Who::Person { id, .. }) =
            (&entry.place.worksheet, &entry.question, &entry.who)
        else {
            return false;
        };
        if id.as_ref().is_some_and(|id| id.contains('@')) {
            return false;
        }
        let asked = self.asked.entry(entry.who.clone()).or_default();
        if let Some(first) = asked.get(question) {
            return first != worksheet && self.found.insert((entry.who.clone(), worksheet.clone()));
        }
        if asked.len() < SAMPLE {
            asked.insert(question.clone(), worksheet.clone());
        }
        false
    }
}
