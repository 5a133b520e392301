//! Whose answers the worksheets of a workbook are.

use std::collections::HashMap;

use super::Entry;

/// The entries of a workbook, held until all of its worksheets have been seen.
#[derive(Default)]
pub(super) struct Tabs(Vec<(String, Vec<Entry>)>);

impl Tabs {
    pub(super) fn open(&mut self, name: &str) {
        self.0.push((name.into(), Vec::new()));
    }

    /// Keeps entries of a worksheet, and hands any others back.
    pub(super) fn hold(&mut self, mut entries: Vec<Entry>) -> Vec<Entry> {
        if let Some((_, held)) = self.0.last_mut() {
            held.append(&mut entries);
        }
        entries
    }

    /// Worksheets that answer the same question are different candidates' and take their names.
    /// Otherwise they are rounds of one candidate.
    pub(super) fn into_entries(mut self) -> impl Iterator<Item = Entry> {
        self.0.retain(|(_, entries)| !entries.is_empty());
        let mut first_tab = HashMap::new();
        let mut questions = self.0.iter().enumerate().flat_map(|(tab, (_, entries))| {
            entries.iter().filter_map(move |entry| Some((tab, entry.question.as_ref()?)))
        });
        let are_people =
            questions.any(|(tab, question)| *first_tab.entry(question).or_insert(tab) != tab);
        let are_several = self.0.len() > 1;
        self.0.into_iter().flat_map(move |(name, entries)| {
            entries.into_iter().map(move |entry| Entry {
                tab: are_several.then(|| name.clone()),
                candidate: entry.candidate.clone().or(are_people.then(|| name.clone())),
                ..entry
            })
        })
    }
}
