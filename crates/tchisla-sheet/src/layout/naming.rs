//! The columns of a table that say who.

use std::collections::{HashMap, HashSet};

use super::header::Header;
use super::table::AnswerColumn;
use super::{Owner, Reader};
use crate::cell::{Cell, text_at};
use crate::entry::column_letters;
use crate::wording::arithmetic::has_digit;
use crate::wording::heading::Role;
use crate::wording::person::{is_generic, looks_like_name, may_be_name};
use crate::wording::vocabulary::{ABOUT_ANSWERS, words};
use crate::{CandidateFrom, Layout, Naming, Who};

#[derive(Default)]
pub(super) struct WhoColumns {
    /// The first that is filled gives the name.
    names: Vec<usize>,
    last_name: Option<usize>,
    /// The first that is filled tells namesakes apart, or stands in for the name.
    ids: Vec<usize>,
    class: Option<usize>,
    heading: String,
    /// Whether the options chose the column.
    pub(super) is_chosen: bool,
}

impl WhoColumns {
    pub(super) fn of(
        header: &Header<'_, '_>,
        layout: Layout,
        answers: &[AnswerColumn],
        is_read: &[bool],
        reader: &Reader<'_>,
    ) -> Self {
        let columns = |wanted: &dyn Fn(Role) -> bool| {
            let mut columns = header.columns(wanted);
            columns.retain(|&column| !is_read[column]);
            columns.sort_by_key(|&column| header.roles[column]);
            columns
        };
        let first = |role| columns(&|known| known == role).first().copied();
        let mut who = Self {
            names: columns(&|role| matches!(role, Role::Name(_))),
            last_name: first(Role::LastName),
            ids: columns(&|role| matches!(role, Role::Email | Role::Id)),
            class: first(Role::Class),
            ..Self::default()
        };
        if let Some(first_name) = first(Role::FirstName) {
            // Beside a first name, a `Name` has the last, as in `Name, Vorname`.
            who.last_name = who.last_name.or(first(Role::Name(2)));
            who.names.insert(0, first_name);
        }
        // A `name` beside a `model` may be the task's, so the model keeps people apart too.
        who.ids.extend(
            columns(&|role| role == Role::Name(3))
                .into_iter()
                .filter(|column| Some(column) != who.names.first()),
        );
        if let Some(CandidateFrom::Column(wanted)) = &reader.options.candidate
            && let Some(column) = chosen(header, wanted)
        {
            who = Self { names: vec![column], is_chosen: true, ..Self::default() };
        }
        if !who.names_anyone() && layout != Layout::Down {
            let unknown =
                columns(&|role| matches!(role, Role::Blank | Role::Unknown | Role::Which(_)));
            who.names.extend(
                unknown
                    .into_iter()
                    .take(20)
                    .find(|&column| holds_people(header, column, layout, answers)),
            );
        }
        if !who.names_anyone() && layout == Layout::Rows {
            who.names.extend(
                chosen_by_heading(header, "id")
                    .filter(|&column| holds_numbered_people(header, column, answers)),
            );
        }
        if !who.names_anyone() && layout != Layout::Down {
            // Groups may have numbers or letters for names.
            who.names
                .extend(who.class.filter(|&column| separates_answers(header, column, answers)));
        }
        if !who.names_anyone() && layout == Layout::Rows && reader.owner().who == Who::File {
            let unknown = columns(&|role| matches!(role, Role::Blank | Role::Unknown));
            who.names
                .extend(unknown.into_iter().take(20).find(|&column| lists_names(header, column)));
        }
        let main = who.names.iter().chain(&who.last_name).chain(&who.ids);
        let main = main
            .clone()
            .find(|&&column| header.beneath(column).next().is_some())
            .or(main.clone().next());
        who.heading = main.map_or_else(String::new, |&column| match &*header.cells[column].text {
            "" => column_letters(column),
            heading => heading.split_whitespace().collect::<Vec<_>>().join(" "),
        });
        who
    }

    pub(super) fn names_anyone(&self) -> bool {
        !self.names.is_empty() || self.last_name.is_some() || !self.ids.is_empty()
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        let class = self.class.filter(|_| self.names_anyone());
        self.names.iter().chain(&self.last_name).chain(&self.ids).copied().chain(class)
    }

    /// Whom a row names, if anyone.
    pub(super) fn owner(&self, cells: &[Cell]) -> Option<Owner> {
        // Microsoft Forms writes `anonymous` for the address.
        let filled = |columns: &[usize]| {
            let mut texts = columns.iter().map(|&column| text_at(cells, column));
            texts.find(|text| !text.is_empty() && !text.eq_ignore_ascii_case("anonymous"))
        };
        let name = match (filled(&self.names), filled(self.last_name.as_slice())) {
            (Some(first), Some(whole)) if words(whole).any(|word| word == first) => {
                Some(whole.into())
            }
            (Some(first), Some(last)) if !first.ends_with(last) => Some(format!("{first} {last}")),
            (first, last) => first.or(last).map(String::from),
        };
        let id = filled(&self.ids).or_else(|| name.as_ref().and(filled(self.class.as_slice())));
        (name.is_some() || id.is_some())
            .then(|| named(name.as_deref(), id, Naming::Column(self.heading.clone())))
    }
}

/// Someone known by a name, an id or both. A name may be an address, or have one: `Ada <ada@x.org>`.
pub(super) fn named(name: Option<&str>, id: Option<&str>, naming: Naming) -> Owner {
    let name = name.or(id).unwrap_or_default();
    let address = name.rsplit([' ', '<']).next().map(|word| word.trim_end_matches('>'));
    let address = address.filter(|word| word.find('@').is_some_and(|at| at > 0));
    let id = id.or(address).filter(|id| *id != name || address.is_some());
    let id = id.map(|id| if id.contains('@') { id.to_lowercase() } else { id.into() });
    let name = match address.map(|address| {
        (name[..name.rfind(address).unwrap_or(0)].trim_end_matches([' ', '<']), address)
    }) {
        Some(("", address)) => address.split('@').next().unwrap_or(address),
        Some((before, _)) => before,
        None => name,
    };
    Owner::person(name, id.as_deref(), naming)
}

fn chosen_by_heading(header: &Header<'_, '_>, wanted: &str) -> Option<usize> {
    let squeezed = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
    header.cells.iter().position(|cell| squeezed(&cell.text) == squeezed(wanted))
}

fn chosen(header: &Header<'_, '_>, wanted: &str) -> Option<usize> {
    chosen_by_heading(header, wanted).or_else(|| {
        (0..header.cells.len()).find(|&column| column_letters(column).eq_ignore_ascii_case(wanted))
    })
}

/// Whether a column with no telling heading has names that keep answers to one puzzle apart.
fn holds_people(
    header: &Header<'_, '_>,
    column: usize,
    layout: Layout,
    answers: &[AnswerColumn],
) -> bool {
    let (names, others): (Vec<&Cell>, Vec<&Cell>) =
        header.beneath(column).partition(|cell| may_be_name(&cell.text));
    if names.len()
        <= others.iter().filter(|cell| !is_generic(&cell.text) || has_digit(&cell.text)).count()
    {
        return false;
    }
    if names.iter().all(|cell| cell.text.contains('@')) {
        return true;
    }
    if layout == Layout::Across {
        let distinct: HashSet<_> = names.iter().map(|cell| &cell.text).collect();
        return column == 0 || 4 * distinct.len() > 3 * names.len();
    }
    separates_answers(header, column, answers)
}

/// Whether a column reads as several names from the first row on. People who share out the puzzles
/// leave no better evidence, and a wrong split shows in the ranking where a merger would not.
fn lists_names(header: &Header<'_, '_>, column: usize) -> bool {
    let texts: HashSet<&str> = header.beneath(column).map(|cell| &*cell.text).collect();
    let names = texts.iter().filter(|text| looks_like_name(text)).count();
    let first_row = header.sample().find(|row| row.iter().any(|cell| has_digit(&cell.text)));
    names > 1
        && 2 * names > texts.len()
        && first_row.is_some_and(|row| !text_at(row, column).is_empty())
        && !words(&header.cells[column].text).any(|word| ABOUT_ANSWERS.has(word))
}

/// Whether an `ID` column has people's numbers, and does not just count the rows.
fn holds_numbered_people(header: &Header<'_, '_>, column: usize, answers: &[AnswerColumn]) -> bool {
    let mut seen = HashSet::new();
    let is_long = header.beneath(column).all(|cell| (4..12).contains(&cell.text.len()));
    (is_long || header.beneath(column).any(|cell| !seen.insert(&cell.text)))
        && separates_answers(header, column, answers)
}

/// Whether two rows answer one puzzle and differ in this column.
fn separates_answers(header: &Header<'_, '_>, column: usize, answers: &[AnswerColumn]) -> bool {
    let mut first_names = HashMap::new();
    header.sample().any(|row| {
        let (name, question) =
            (text_at(row, column), answers.first().and_then(|answer| answer.question(row).ok()?));
        !name.is_empty()
            && question.is_some_and(|question| *first_names.entry(question).or_insert(name) != name)
    })
}
