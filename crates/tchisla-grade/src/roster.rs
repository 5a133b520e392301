//! Who is who. In doubt people are kept apart, which shows in the ranking; a merger would not.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use tchisla_sheet::Who;
use unicode_normalization::UnicodeNormalization;

use crate::{Row, Source};

/// This many of a person's puzzles are kept to tell them from a namesake.
const SAMPLE: usize = 256;

/// One name in one worksheet of one file. All its answers are one person's.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Seat {
    pub(crate) source: usize,
    pub(crate) worksheet: Option<Arc<str>>,
    pub(crate) who: Who,
}

/// What seats must share to be the same person's beyond doubt.
#[derive(PartialEq, Eq, Hash)]
enum Proof {
    File(usize),
    Worksheet(usize, Arc<str>),
    Email(String, Arc<str>),
    /// The source, the worksheet, the name's identity and any id.
    Table(usize, Option<Arc<str>>, String, Option<Arc<str>>),
    Program(String),
}

struct Person {
    name: Arc<str>,
    /// What tells them from a namesake: an email address, or a file.
    detail: String,
    /// Once a row has gone out under a name, it stays.
    shown: Option<Arc<str>>,
    /// Hashes of the first puzzles that they were asked.
    puzzles: Vec<u64>,
}

#[derive(Default)]
pub(crate) struct Roster {
    people: Vec<Person>,
    seats: HashMap<Seat, usize>,
    seated: HashSet<(usize, Who)>,
    proofs: HashMap<Proof, usize>,
    /// Who has each name and id; `None` once several do.
    holders: HashMap<(String, Option<Arc<str>>), Option<usize>>,
    namesakes: HashMap<String, usize>,
    shown: HashSet<Arc<str>>,
}

/// What tells names apart: not letter case, spacing, a last full stop, or how a letter is encoded.
pub(crate) fn identity(name: &str) -> String {
    let words: Vec<&str> = name.trim_end_matches('.').split_whitespace().collect();
    words.join(" ").nfkc().collect::<String>().to_lowercase()
}

impl Roster {
    pub(crate) fn len(&self) -> usize {
        self.people.len()
    }

    /// The person in a seat, to whom these rows belong.
    pub(crate) fn person_in<'a>(
        &mut self,
        seat: &Seat,
        source: &Source,
        rows: impl Iterator<Item = &'a Row>,
    ) -> usize {
        let known = self.seats.get(seat).copied();
        let room = SAMPLE - known.map_or(0, |person| self.people[person].puzzles.len());
        let hash = |puzzle| BuildHasherDefault::<DefaultHasher>::new().hash_one(puzzle);
        let puzzles: Vec<u64> = rows.filter_map(Row::puzzle).take(room).map(hash).collect();
        let person = known.unwrap_or_else(|| self.fill(seat, source, &puzzles));
        let sample = &mut self.people[person].puzzles;
        sample.extend(puzzles.into_iter().take(SAMPLE - sample.len()));
        person
    }

    /// Adds someone whom a file names, unless they have answers in it.
    pub(crate) fn enrol(&mut self, source: &Source, who: &Who) {
        if !self.seated.contains(&(source.index, who.clone())) {
            self.fill(
                &Seat { source: source.index, worksheet: None, who: who.clone() },
                source,
                &[],
            );
        }
    }

    pub(crate) fn program(&mut self, name: &str) -> usize {
        let proof = Proof::Program(name.into());
        self.proofs.get(&proof).copied().unwrap_or_else(|| {
            let person = self.add(name.into(), String::new());
            *self.proofs.entry(proof).or_insert(person)
        })
    }

    fn fill(&mut self, seat: &Seat, source: &Source, puzzles: &[u64]) -> usize {
        let (name, id) = match &seat.who {
            Who::File => (&source.owner, &None),
            Who::Worksheet(name) => (name, &None),
            Who::Person { name, id } => (name, id),
        };
        let proof = match (&seat.who, id) {
            (Who::File, _) => Proof::File(source.first_of_owner),
            (Who::Worksheet(_), _) => Proof::Worksheet(seat.source, name.clone()),
            (_, Some(id)) if id.contains('@') => Proof::Email(identity(name), id.clone()),
            _ => Proof::Table(seat.source, seat.worksheet.clone(), identity(name), id.clone()),
        };
        let person = self.proofs.get(&proof).copied().unwrap_or_else(|| {
            let detail = match (id, &seat.worksheet) {
                (Some(id), _) => id.to_string(),
                (None, Some(tab)) if tab != name => format!("{}[{tab}]", source.short_name()),
                (None, _) => source.short_name().into(),
            };
            match seat.who {
                Who::Worksheet(_) => self.add(name.clone(), detail),
                _ => self.holder(name, id, detail, puzzles),
            }
        });
        self.proofs.insert(proof, person);
        self.seats.insert(seat.clone(), person);
        self.seated.insert((seat.source, seat.who.clone()));
        person
    }

    /// A name on two sheets is one person's if they are rounds, with different puzzles. With the
    /// same puzzles they are two classes, each with its Sam.
    fn holder(
        &mut self,
        name: &Arc<str>,
        id: &Option<Arc<str>>,
        detail: String,
        puzzles: &[u64],
    ) -> usize {
        let label = (identity(name), id.clone());
        let earlier = self.holders.get(&label).copied();
        let is_new_round =
            |&person: &usize| !puzzles.iter().any(|one| self.people[person].puzzles.contains(one));
        earlier.flatten().filter(is_new_round).unwrap_or_else(|| {
            let person = self.add(name.clone(), detail);
            self.holders.insert(label, earlier.is_none().then_some(person));
            person
        })
    }

    fn add(&mut self, name: Arc<str>, detail: String) -> usize {
        *self.namesakes.entry(identity(&name)).or_default() += 1;
        self.people.push(Person { name, detail, shown: None, puzzles: Vec::new() });
        self.people.len() - 1
    }

    /// A name that nobody else goes by.
    pub(crate) fn name(&mut self, index: usize) -> Arc<str> {
        let Person { name, detail, shown, .. } = &mut self.people[index];
        let unique = || {
            let is_plain = detail.is_empty() || self.namesakes[&identity(name)] == 1;
            let base = if is_plain { name.clone() } else { format!("{name} ({detail})").into() };
            let mut unique = base.clone();
            while !self.shown.insert(unique.clone()) {
                unique = format!("{unique} #{}", index + 1).into();
            }
            unique
        };
        shown.get_or_insert_with(unique).clone()
    }
}
