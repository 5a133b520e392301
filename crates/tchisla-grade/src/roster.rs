//! Who is who. In doubt people are kept apart, which shows in the ranking; a merger would not.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use tchisla_sheet::Who;
use unicode_normalization::UnicodeNormalization;

use crate::{Row, Source};

/// This many of a person's puzzles are kept to tell them from a namesake.
const SAMPLE: usize = 256;

/// Stands for the person of an example, which is judged but not ranked.
pub(crate) const NOBODY: usize = usize::MAX;

/// One name in one worksheet of one file. All its answers are one person's.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Seat {
    pub(crate) source: usize,
    pub(crate) worksheet: Option<Arc<str>>,
    pub(crate) who: Who,
}

/// The place of a name's [`identity`] in the roster.
type NameId = usize;

/// What seats must share to be the same person's beyond doubt.
#[derive(PartialEq, Eq, Hash)]
enum Proof {
    File(usize),
    Worksheet(usize, Arc<str>),
    Email(NameId, Arc<str>),
    /// The source, the worksheet, the name and any id.
    Table(usize, Option<Arc<str>>, NameId, Option<Arc<str>>),
    Program(Arc<str>),
}

struct Person {
    name: Arc<str>,
    name_id: NameId,
    /// What tells them from a namesake: an email address, or a file.
    detail: Box<str>,
    /// Once a row has gone out under a name, it stays.
    is_shown: bool,
    /// Hashes of the first puzzles that they were asked.
    puzzles: Vec<u64>,
}

#[derive(Default)]
pub(crate) struct Roster {
    people: Vec<Person>,
    proofs: HashMap<Proof, usize>,
    /// Who has answers in some worksheet of each source.
    in_worksheets: HashSet<(usize, Who)>,
    /// Who has each name and id; `None` once several do.
    holders: HashMap<(NameId, Option<Arc<str>>), Option<usize>>,
    name_ids: HashMap<Box<str>, NameId>,
    /// How many people have each name.
    namesakes: Vec<usize>,
    shown: HashSet<Arc<str>>,
}

/// What tells names apart: not letter case, spacing, a last full stop, or how a letter is encoded.
pub(crate) fn identity(name: &str) -> String {
    let words: Vec<&str> = name.trim_end_matches('.').split_whitespace().collect();
    let name = words.join(" ");
    if name.is_ascii() { name } else { name.nfkc().collect() }.to_lowercase()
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
        let hash = |puzzle| BuildHasherDefault::<DefaultHasher>::new().hash_one(puzzle);
        let puzzles: Vec<u64> = rows.filter_map(Row::puzzle).take(SAMPLE).map(hash).collect();
        let person = self.fill(seat, source, &puzzles);
        if person == NOBODY {
            return person;
        }
        if seat.worksheet.is_some() {
            self.in_worksheets.insert((seat.source, seat.who.clone()));
        }
        let sample = &mut self.people[person].puzzles;
        sample.extend(puzzles.into_iter().take(SAMPLE - sample.len()));
        person
    }

    /// Adds someone whom a file names, unless they have answers in it.
    pub(crate) fn enrol(&mut self, source: &Source, who: &Who) {
        if !self.in_worksheets.contains(&(source.index, who.clone())) {
            let seat = Seat { source: source.index, worksheet: None, who: who.clone() };
            self.fill(&seat, source, &[]);
        }
    }

    pub(crate) fn program(&mut self, name: &str) -> usize {
        let proof = Proof::Program(name.into());
        self.proofs.get(&proof).copied().unwrap_or_else(|| {
            let name_id = self.name_id(name);
            let person = self.add(Person::new(name.into(), name_id, String::new()));
            *self.proofs.entry(proof).or_insert(person)
        })
    }

    /// The person in a seat, who is added if they are new.
    fn fill(&mut self, seat: &Seat, source: &Source, puzzles: &[u64]) -> usize {
        let (name, id) = match &seat.who {
            Who::File => (&source.owner, &None),
            Who::Example => return NOBODY,
            Who::Worksheet(name) => (name, &None),
            Who::Person { name, id } => (name, id),
        };
        let name_id = self.name_id(name);
        let proof = match (&seat.who, id) {
            (Who::File, _) => Proof::File(source.first_of_owner),
            (Who::Worksheet(_), _) => Proof::Worksheet(seat.source, name.clone()),
            (_, Some(id)) if id.contains('@') => Proof::Email(name_id, id.clone()),
            _ => Proof::Table(seat.source, seat.worksheet.clone(), name_id, id.clone()),
        };
        if let Some(&person) = self.proofs.get(&proof) {
            return person;
        }
        let detail = match (id, &seat.worksheet) {
            (Some(id), _) => id.to_string(),
            (None, Some(tab)) if tab != name => format!("{}[{tab}]", source.short_name()),
            (None, _) => source.short_name().into(),
        };
        let newcomer = Person::new(name.clone(), name_id, detail);
        let person = match seat.who {
            Who::Worksheet(_) => self.add(newcomer),
            _ => self.holder(newcomer, id, puzzles),
        };
        self.proofs.insert(proof, person);
        person
    }

    /// A name on two sheets is one person's if they are rounds, with different puzzles. With the
    /// same puzzles they are two classes, each with its Sam.
    fn holder(&mut self, newcomer: Person, id: &Option<Arc<str>>, puzzles: &[u64]) -> usize {
        let label = (newcomer.name_id, id.clone());
        let earlier = self.holders.get(&label).copied();
        let is_new_round =
            |&person: &usize| !puzzles.iter().any(|one| self.people[person].puzzles.contains(one));
        earlier.flatten().filter(is_new_round).unwrap_or_else(|| {
            let person = self.add(newcomer);
            self.holders.insert(label, earlier.is_none().then_some(person));
            person
        })
    }

    fn name_id(&mut self, name: &str) -> NameId {
        *self.name_ids.entry(identity(name).into()).or_insert_with(|| {
            self.namesakes.push(0);
            self.namesakes.len() - 1
        })
    }

    fn add(&mut self, person: Person) -> usize {
        self.namesakes[person.name_id] += 1;
        self.people.push(person);
        self.people.len() - 1
    }

    /// A name that nobody else goes by.
    pub(crate) fn name(&mut self, index: usize) -> Arc<str> {
        if index == NOBODY {
            return "(example)".into();
        }
        let Person { name, name_id, detail, is_shown, .. } = &mut self.people[index];
        if !*is_shown {
            *is_shown = true;
            if !detail.is_empty() && self.namesakes[*name_id] > 1 {
                *name = format!("{name} ({detail})").into();
            }
            while !self.shown.insert(name.clone()) {
                *name = format!("{name} #{}", index + 1).into();
            }
        }
        name.clone()
    }
}

impl Person {
    fn new(name: Arc<str>, name_id: NameId, detail: String) -> Self {
        Self { name, name_id, detail: detail.into(), is_shown: false, puzzles: Vec::new() }
    }
}
