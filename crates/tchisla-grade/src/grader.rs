//! Takes in sheets and trials, and gives each answer its owner and its judgement.

use std::collections::{HashMap, HashSet};
use std::mem::take;
use std::sync::Arc;

use tchisla_expr::Puzzle;
use tchisla_parse::Question;
use tchisla_sheet::{CandidateFrom, Entry, Found, Options, Who};

use crate::roster::{NOBODY, Roster, Seat};
use crate::shortest::Shortest;
use crate::{Checker, Gradebook, Judgement, Note, Origin, Reading, Row, Source, Trial, Verdict};

/// Fills a [`Gradebook`]. For flat memory, [take the rows](Self::take_rows) as they come instead.
pub struct Grader {
    checker: Checker,
    roster: Roster,
    shortest: Shortest,
    readings: Vec<Reading>,
    /// How many of the readings have had their silent candidates enrolled.
    enrolled: usize,
    /// For each person, which of the key's puzzles have a row.
    answered: Vec<Vec<bool>>,
    /// How many people have been given their missing answers.
    completed: usize,
    rows: Vec<Row>,
}

impl Grader {
    /// A grader with no answers yet. If the checker has a key, that is the question list.
    pub fn new(checker: Checker) -> Self {
        Self {
            checker,
            roster: Roster::default(),
            shortest: Shortest::default(),
            readings: Vec::new(),
            enrolled: 0,
            answered: Vec::new(),
            completed: 0,
            rows: Vec::new(),
        }
    }

    /// Reads and judges all the files, each given by its name and its bytes. Among several, those
    /// that are no candidate's are left out, as in a folder.
    pub fn read_files(&mut self, files: &[(&str, &[u8])], candidate: Option<CandidateFrom>) {
        let found = if files.len() > 1 { Found::InFolder } else { Found::Alone };
        let options = Options { candidate, found, ..self.checker.reading_options() };
        let mut sheets = Vec::new();
        for (source, (name, bytes)) in
            Source::all(files.iter().map(|file| file.0)).into_iter().zip(files)
        {
            let account =
                tchisla_sheet::read_bytes(bytes, name, &options).map(|(entries, account)| {
                    sheets.push((source.clone(), entries));
                    account
                });
            self.add_reading(Reading { source, account });
        }
        self.add_entries(sheets);
    }

    /// Judges entries of any number of files. The more at once, the faster.
    pub fn add_entries(&mut self, sheets: Vec<(Source, Vec<Entry>)>) {
        let (mut sources, mut entries) = (Vec::new(), Vec::new());
        for (source, own) in sheets {
            sources.push((source, own.len()));
            if entries.is_empty() { entries = own } else { entries.extend(own) }
        }
        let judgements = self.checker.check_all(&entries);
        let mut judged = entries.into_iter().zip(judgements);
        for (source, count) in sources {
            self.add_judged(&source, judged.by_ref().take(count));
        }
    }

    /// All of a seat's rows are gathered first, since they tell whether it is a namesake's.
    fn add_judged(&mut self, source: &Source, judged: impl Iterator<Item = (Entry, Judgement)>) {
        let (mut seats, mut order, mut at) = (Vec::<(Seat, Vec<usize>)>::new(), HashMap::new(), 0);
        for (mut entry, judgement) in judged {
            let (place, who) = (take(&mut entry.place), take(&mut entry.who));
            let seat = Seat { source: source.index, worksheet: place.worksheet.clone(), who };
            if seats.get(at).is_none_or(|(last, _)| *last != seat) {
                at = *order.entry(seat).or_insert_with_key(|seat| {
                    seats.push((seat.clone(), Vec::new()));
                    seats.len() - 1
                });
            }
            seats[at].1.push(self.rows.len());
            let place = Some((source.name.clone(), place));
            let origin = Some(Origin { candidate: Arc::default(), place, person: 0 });
            self.rows.push(Row { origin, ..Row::new(entry, judgement) });
        }
        for (seat, indices) in seats {
            let rows = indices.iter().map(|&index| &self.rows[index]);
            let person = self.roster.person_in(&seat, source, rows);
            indices.into_iter().for_each(|index| self.assign(index, person));
        }
    }

    /// Notes how a file was read, once its entries are in.
    pub fn add_reading(&mut self, reading: Reading) {
        self.readings.push(reading);
    }

    /// Judges what programs printed.
    pub fn add_trials(&mut self, trials: Vec<Trial>) {
        let options = self.checker.reading_options();
        let entry = |trial: &Trial| {
            let question = question(&trial.puzzle);
            tchisla_sheet::last_answer(&trial.output, &question, &options)
                .unwrap_or(Entry { question: Some(question), ..Entry::default() })
        };
        let entries: Vec<Entry> = trials.iter().map(entry).collect();
        let judgements = self.checker.check_all(&entries);
        for ((trial, entry), mut judgement) in trials.into_iter().zip(entries).zip(judgements) {
            let (person, time) = (self.roster.program(&trial.candidate), Some(trial.time));
            trial.complete(&mut judgement);
            self.add_placeless(Row { time, ..Row::new(entry, judgement) }, person);
        }
    }

    /// Adds a program that is ranked even if it never gets to run.
    pub fn add_program(&mut self, name: &str) {
        self.roster.program(name);
    }

    /// Once all else is in, adds the key's puzzles that one more candidate left unanswered.
    /// Returns false when every candidate has had that done.
    pub fn add_missing(&mut self) -> bool {
        self.enrol_the_silent();
        let person = self.completed;
        let Some(key) = self.checker.question_list().filter(|_| person < self.roster.len()) else {
            return false;
        };
        let answered = self.answered.get(person).map_or(&[][..], Vec::as_slice);
        let blank = |(index, puzzle)| {
            (answered.get(index) != Some(&true))
                .then(|| Entry { question: Some(question(puzzle)), ..Entry::default() })
        };
        let entries: Vec<Entry> = key.puzzles().iter().enumerate().filter_map(blank).collect();
        let judgements = self.checker.check_all(&entries);
        for (entry, judgement) in entries.into_iter().zip(judgements) {
            self.add_placeless(Row::new(entry, judgement), person);
        }
        self.completed += 1;
        true
    }

    /// How many rows wait to be taken.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Hands over the rows so far, in order but with the missing answers last. What comes later
    /// can't change them, so a namesake or a shorter answer bears only on the rows still to come.
    pub fn take_rows(&mut self) -> Vec<Row> {
        let mut rows = take(&mut self.rows);
        move_blanks_last(&mut rows);
        if self.checker.rules().count().is_none() {
            self.shortest.apply(&mut rows);
        }
        for origin in rows.iter_mut().filter_map(|row| row.origin.as_mut()) {
            origin.candidate = self.roster.name(origin.person);
        }
        rows
    }

    /// Adds the missing answers, and ranks the candidates by the rows that were not taken.
    pub fn finish(mut self) -> Gradebook {
        while self.add_missing() {}
        let rows = self.take_rows();
        let names = (0..self.roster.len()).map(|person| self.roster.name(person)).collect();
        Gradebook::new(self.checker, self.readings, names, rows)
    }

    fn enrol_the_silent(&mut self) {
        for Reading { source, account } in &self.readings[self.enrolled..] {
            let Some(account) = account.as_ref().ok().filter(|read| read.left_out.is_none()) else {
                continue;
            };
            let owner = account.candidates.is_empty().then_some(&Who::File);
            account.candidates.iter().chain(owner).for_each(|who| self.roster.enrol(source, who));
        }
        self.enrolled = self.readings.len();
    }

    fn add_placeless(&mut self, row: Row, person: usize) {
        let origin = Some(Origin { candidate: Arc::default(), place: None, person });
        self.rows.push(Row { origin, ..row });
        self.assign(self.rows.len() - 1, person);
    }

    /// Makes a row a person's, and ticks its puzzle off their question list.
    fn assign(&mut self, index: usize, person: usize) {
        let row = &mut self.rows[index];
        row.origin.iter_mut().for_each(|origin| origin.person = person);
        let Some(key) = self.checker.question_list().filter(|_| person != NOBODY) else { return };
        let Some(puzzle) = row.puzzle() else { return };
        let Some(position) = key.position(&puzzle) else {
            return row.judgement.notes.push(Note::NotAsked);
        };
        self.answered.resize(self.answered.len().max(person + 1), Vec::new());
        let answered = &mut self.answered[person];
        answered.resize(answered.len().max(position + 1), false);
        answered[position] = true;
    }
}

fn question(puzzle: &Puzzle) -> Question {
    Question { target: puzzle.target.clone(), digit: Some(puzzle.digit) }
}

/// A blank is a missing answer only if the puzzle is asked, and no other line answers it.
fn move_blanks_last(rows: &mut Vec<Row>) {
    let is_blank = |row: &mut Row| row.judgement.verdict == Verdict::Missing && row.time.is_none();
    let blanks: Vec<Row> = rows.extract_if(.., is_blank).collect();
    let label = |row: &Row| (row.person(), row.target.clone(), row.judgement.digit);
    let mut open: HashSet<_> = blanks.iter().filter(|row| row.is_asked()).map(label).collect();
    if !open.is_empty() {
        for row in rows.iter() {
            let (person, target, digit) = label(row);
            open.remove(&(person, target.clone(), None));
            open.remove(&(person, target, digit));
        }
        rows.extend(blanks.into_iter().filter(|row| open.remove(&label(row))));
    }
}
