//! Passes entries on, and keeps the account of a file.

use std::collections::HashSet;

use tchisla_parse::Question;
use tchisla_text::shortened;

use super::namesakes::Namesakes;
use super::table::Table;
use super::{Owner, Sink};
use crate::{Account, Entry, Found, Layout, LeftOut, Place, Reason, Skipped, Who};

const MAX_SKIPPED: usize = 10_000;
const QUOTED_LENGTH: usize = 60;
/// No question sheet is longer.
const MAX_HELD: usize = 100_000;
/// Later puzzles are counted but not remembered, so that memory stays flat.
const MAX_PUZZLES: usize = 10_000;

pub(super) struct Ledger<'a> {
    pub(super) sink: Sink<'a>,
    pub(super) account: Account,
    pub(super) is_stopped: bool,
    found: Found,
    /// Blanks and examples wait for a first answer: without one, the file is only the questions.
    held: Option<Vec<Entry>>,
    enrolled: HashSet<Who>,
    namesakes: Namesakes,
    ignored: HashSet<String>,
    /// The puzzles of each layout that counts them. Tables may share some.
    puzzles: HashSet<(Layout, Question)>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(sink: Sink<'a>, found: Found) -> Self {
        Self {
            sink,
            account: Account::default(),
            is_stopped: false,
            found,
            held: (found > Found::Alone).then(Vec::new),
            enrolled: HashSet::new(),
            namesakes: Namesakes::default(),
            ignored: HashSet::new(),
            puzzles: HashSet::new(),
        }
    }

    pub(super) fn open(&mut self, table: &Table) {
        let new = table.ignored.iter().filter(|heading| self.ignored.insert((*heading).clone()));
        self.account.ignored.extend(new.cloned());
        for column in &table.answers {
            // Only a heading names a puzzle without a row.
            if let Ok(Some(question)) = column.question(&[]) {
                self.count_puzzle(Layout::Across, question);
            }
        }
    }

    pub(super) fn count_puzzle(&mut self, layout: Layout, question: Question) {
        let puzzle = (layout, question);
        if !self.puzzles.contains(&puzzle) {
            self.count(layout, 1);
            if self.puzzles.len() < MAX_PUZZLES {
                self.puzzles.insert(puzzle);
            }
        }
    }

    pub(super) fn count(&mut self, layout: Layout, more: usize) {
        match self.account.layouts.iter_mut().find(|(known, _)| *known == layout) {
            Some((_, count)) => *count += more,
            None => self.account.layouts.push((layout, more)),
        }
    }

    pub(super) fn enrol(&mut self, owner: &Owner) {
        if owner.who != Who::Example
            && self.account.candidates.last() != Some(&owner.who)
            && self.enrolled.insert(owner.who.clone())
        {
            self.account.candidates.push(owner.who.clone());
            if !self.account.namings.contains(&owner.naming) {
                self.account.namings.push(owner.naming.clone());
            }
        }
    }

    pub(super) fn give(&mut self, entry: Entry, owner: &Owner) {
        self.enrol(owner);
        self.account.namesakes += usize::from(self.namesakes.is_new(&entry));
        let is_answer = !entry.is_blank() && entry.who != Who::Example;
        self.account.answers += usize::from(is_answer);
        match &mut self.held {
            Some(held) if !is_answer && held.len() < MAX_HELD => held.push(entry),
            _ => {
                self.release();
                self.pass_on(entry);
            }
        }
    }

    fn release(&mut self) {
        for entry in self.held.take().unwrap_or_default() {
            self.pass_on(entry);
        }
    }

    fn pass_on(&mut self, entry: Entry) {
        if let Sink::Entries(take) = &mut self.sink {
            self.is_stopped = self.is_stopped || take(entry).is_break();
        }
    }

    pub(super) fn skip(&mut self, place: Place, reason: Reason, text: &str) {
        self.account.skipped_count += 1;
        let is_full = self.account.skipped.len() >= MAX_SKIPPED;
        match self.account.skipped.last_mut() {
            Some(run)
                if (run.reason, &run.place.worksheet, run.place.column, place.column)
                    == (reason, &place.worksheet, None, None)
                    && run.place.line > 0
                    && place.line <= run.last_line + 1 =>
            {
                run.last_line = place.line;
            }
            _ if is_full => {}
            _ => {
                let text = shortened(text.trim(), QUOTED_LENGTH).replace(['\t', '\n'], " ");
                self.account.skipped.push(Skipped { last_line: place.line, place, reason, text });
            }
        }
    }

    /// Decides whether a file that gave no answer is a candidate's at all.
    pub(super) fn close(mut self, has_generic_name: bool) -> Account {
        let has_blanks = self.held.as_ref().is_some_and(|held| held.iter().any(Entry::is_blank));
        let is_signed = self.account.candidates.iter().any(|who| matches!(who, Who::Person { .. }));
        let has = |reason| self.account.skipped.iter().any(|skipped| skipped.reason == reason);
        let left_out = match self.account.left_out {
            Some(left_out) => left_out,
            None if self.account.answers > 0 || is_signed || self.found == Found::Alone => {
                return self.kept();
            }
            None if has(Reason::Report) => LeftOut::Report,
            None if has_blanks => LeftOut::Questions,
            None if has(Reason::Key) => LeftOut::Key,
            None if has_generic_name => LeftOut::NoAnswers,
            None => return self.kept(),
        };
        self.account = Account { left_out: Some(left_out), ..Account::default() };
        self.account
    }

    fn kept(mut self) -> Account {
        self.release();
        self.account
    }
}
