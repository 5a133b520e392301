//! Decides, for the lines and rows of every format, what the layout is, who answers and which puzzle.

mod answer_columns;
mod digits;
mod evidence;
mod header;
mod ledger;
mod lines;
mod loose_rows;
mod moving_on;
mod names;
mod namesakes;
mod naming;
mod odd_rows;
mod puzzles;
mod quotations;
mod rows;
mod shapes;
mod sights;
mod signers;
mod speakers;
mod table;

use std::ops::ControlFlow;
use std::sync::Arc;

use ledger::Ledger;
use lines::Prose;
use table::Table;

use crate::cell::{Below, Cell};
use crate::wording::arithmetic::has_digit;
use crate::wording::digit::asked_digit;
use crate::wording::heading::is_solution;
use crate::wording::label::{Kind, label};
use crate::wording::line::items;
use crate::wording::person::{is_example, is_generic, is_group};
use crate::wording::vocabulary::{GUIDES, words};
use crate::{
    Account, CandidateFrom, Cause, Entry, Error, KeyRow, Layout, LeftOut, Naming, Options, Place,
    Reason, Who,
};

/// Where what is read goes.
pub(crate) enum Sink<'a> {
    Entries(&'a mut dyn FnMut(Entry) -> ControlFlow<()>),
    Key(&'a mut Vec<KeyRow>),
}

/// Someone to whom answers go, and what named them.
#[derive(Clone, Debug, PartialEq)]
struct Owner {
    who: Who,
    naming: Naming,
}

impl Owner {
    fn person(name: &str, id: Option<&str>, naming: Naming) -> Self {
        if is_example(name) {
            return EXAMPLE;
        }
        Self { who: Who::Person { name: name.into(), id: id.map(Into::into) }, naming }
    }
}

const FILE: Owner = Owner { who: Who::File, naming: Naming::File };
const EXAMPLE: Owner = Owner { who: Who::Example, naming: Naming::Line };

/// Takes a file's lines and rows in order.
pub(crate) struct Reader<'a> {
    /// The file's name or path.
    pub(crate) name: &'a str,
    pub(crate) options: &'a Options,
    /// Whether the file is CSV, which has a header and has lost its formulas.
    pub(crate) is_csv: bool,
    /// Whether it has JSON lines, which a program wrote.
    pub(crate) is_json: bool,
    ledger: Ledger<'a>,
    /// The worksheet's owner, or else the file's.
    page_owner: Owner,
    worksheet: Option<Arc<str>>,
    /// Whether the worksheet is the one that people copy, whose blanks are nobody's.
    is_template: bool,
    table: Option<Table>,
    prose: Prose,
    /// The last row outside any table, if it may be a header that was not understood.
    odd_header: Option<usize>,
    has_named_column: bool,
    has_table: bool,
    /// The first part that could not be read. The rest of the file still is.
    error: Option<Error>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(name: &'a str, options: &'a Options, sink: Sink<'a>) -> Self {
        Self {
            name,
            options,
            is_csv: false,
            is_json: false,
            ledger: Ledger::new(sink, options.found),
            page_owner: FILE,
            worksheet: None,
            is_template: false,
            table: None,
            prose: Prose::default(),
            odd_header: None,
            has_named_column: false,
            has_table: false,
            error: None,
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.ledger.is_stopped
    }

    pub(crate) fn is_in_table(&self) -> bool {
        self.table.is_some()
    }

    pub(crate) fn is_key(&self) -> bool {
        matches!(self.ledger.sink, Sink::Key(_))
    }

    pub(crate) fn leave_out(&mut self, why: LeftOut) {
        self.ledger.account.left_out = Some(why);
    }

    /// The file's name without its folder and extension.
    pub(crate) fn stem(&self) -> &'a str {
        let name = self.name.rsplit(['/', '\\']).next().unwrap_or(self.name);
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// Starts a worksheet, and says whether to read it.
    pub(crate) fn start_worksheet(&mut self, name: &str, is_hidden: bool, is_only: bool) -> bool {
        self.end_page();
        let name: Arc<str> = name.into();
        let whole = Place { worksheet: Some(name.clone()), ..Place::default() };
        if is_hidden || (!is_only && !self.is_key() && (is_key_name(&name) || is_solution(&name))) {
            self.ledger.skip(whole, if is_hidden { Reason::Hidden } else { Reason::Key }, "");
            return false;
        }
        let puzzle = label(&name).filter(|label| label.kind == Kind::Certain);
        // A spreadsheet names its only worksheet after the file that it opened, cut short.
        let is_files = is_only && self.stem().starts_with(&*name);
        // After someone's answers, `Solutions` may be the teacher's, and so is kept apart.
        let may_be_key = self.ledger.account.answers > 0
            && words(&name).all(|word| word.to_lowercase().starts_with("solution"))
            && !has_digit(&name);
        let is_named = !is_generic(&name) && asked_digit(&name).is_none()
            || may_be_key
            || (is_group(&name) && !is_only);
        let is_person = puzzle.is_none() && is_named && !is_files;
        let is_guide = !is_only && (is_example(&name) || words(&name).any(|word| GUIDES.has(word)));
        self.is_template = !is_only && name.eq_ignore_ascii_case("template");
        let title = name.clone();
        self.page_owner = match self.options.candidate {
            Some(CandidateFrom::File) => FILE,
            _ if is_guide => EXAMPLE,
            None | Some(CandidateFrom::Column(_)) if !is_person => FILE,
            _ => Owner { who: Who::Worksheet(name), naming: Naming::Worksheet },
        };
        self.worksheet = whole.worksheet.filter(|_| !is_only);
        self.prose = Prose::under(&title, puzzle);
        true
    }

    pub(crate) fn end_table(&mut self) {
        (self.table, self.odd_header) = (None, None);
    }

    fn end_page(&mut self) {
        self.end_table();
        self.enrol_signer();
    }

    /// Takes the row for the header of a new table, if it is one.
    pub(crate) fn header(&mut self, line: usize, cells: &[Cell], below: Below<'_, '_>) -> bool {
        if loose_rows::titled_boxes(cells).is_some() {
            return false;
        }
        match header::table(self, line, cells, below) {
            Ok(None) => return false,
            Ok(Some(table)) => {
                if table.layout == Layout::Rows && !table.who.names_anyone() {
                    self.look_for_signer(None, below);
                }
                self.has_table = true;
                self.has_named_column |= table.who.is_chosen;
                self.ledger.open(&table);
                self.prose.digit.above_columns.clear();
                self.table = Some(table);
            }
            Err(error) => self.give_up(error),
        }
        true
    }

    /// Keeps the error, and passes over rows until the next header.
    fn give_up(&mut self, error: Error) {
        self.error.get_or_insert(error);
        self.table = Some(Table::unread(None));
    }

    pub(crate) fn row(&mut self, line: usize, cells: &[Cell], below: Below<'_, '_>) {
        if !cells.iter().any(Cell::is_typed) {
            return;
        }
        if self.table.as_mut().is_some_and(|table| table.take_second_header(cells)) {
            return;
        }
        if self.table.as_ref().is_none_or(|table| !table.fits(cells))
            && self.header(line, cells, below)
        {
            return;
        }
        match self.table.take() {
            Some(mut table) => {
                self.table_row(&mut table, line, cells, below);
                self.table = Some(table);
            }
            None => self.loose_row(line, cells, below),
        }
    }

    /// A row that takes nothing from those above it, as a JSON object does not.
    pub(crate) fn record(&mut self, line: usize, cells: &[Cell]) {
        if let Some(mut table) = self.table.take() {
            table.above = table::Above::default();
            self.table_row(&mut table, line, cells, &|_| None);
            self.table = Some(table);
        }
    }

    /// A line of a text file.
    pub(crate) fn line(&mut self, line: usize, text: &str, below: Below<'_, '_>) {
        self.lines(self.place(line, None), text, below);
    }

    /// A line that its format can't make sense of.
    pub(crate) fn bad_line(&mut self, line: usize, text: &str, cause: Cause) {
        let start = &text[..text.floor_char_boundary(1000)];
        let label = items(start).into_iter().next().and_then(|item| item.label);
        let entry = Entry::flawed(label.and_then(|label| label.question.ok()), start, cause);
        let owner = self.owner();
        self.give(entry, self.place(line, None), &owner);
    }

    pub(crate) fn skip_line(&mut self, line: usize, text: &str) {
        self.ledger.skip(self.place(line, None), Reason::Prose, text);
    }

    fn place(&self, line: usize, column: Option<usize>) -> Place {
        Place { worksheet: self.worksheet.clone(), line, column }
    }

    /// Whose answers are, where their own line or row names nobody.
    fn owner(&self) -> Owner {
        self.prose.owner.clone().unwrap_or_else(|| self.page_owner.clone())
    }

    /// Whether the options overrule all that the sheet says of names.
    fn is_owner_fixed(&self) -> bool {
        matches!(self.options.candidate, Some(CandidateFrom::File | CandidateFrom::Worksheet))
    }

    fn enrol(&mut self, owner: &Owner) {
        self.ledger.enrol(if self.is_owner_fixed() { &self.page_owner } else { owner });
    }

    fn give(&mut self, mut entry: Entry, place: Place, owner: &Owner) {
        if let Some(question) = &mut entry.question {
            question.digit = question.digit.or(self.prose.digit.of(owner));
        }
        let owner = if self.is_owner_fixed() { &self.page_owner } else { owner };
        if entry.is_blank() && (owner.who == Who::Example || self.is_template && *owner == FILE) {
            return;
        }
        self.ledger.give(Entry { place, who: owner.who.clone(), ..entry }, owner);
    }

    pub(crate) fn finish(mut self) -> Result<Account, Error> {
        self.end_page();
        if let Some(error) = self.error {
            return Err(error);
        }
        match &self.options.candidate {
            _ if self.is_key() && !self.has_table => Err(Error::NoKeyHeader),
            Some(CandidateFrom::Column(heading))
                if self.has_table
                    && !self.has_named_column
                    && self.options.found == crate::Found::Alone =>
            {
                Err(Error::NoSuchColumn(heading.clone()))
            }
            _ => {
                let is_generic = is_generic(self.stem());
                Ok(self.ledger.close(is_generic))
            }
        }
    }
}

/// `Key`, `Answer key` and `key (2)`, but not `Alicia Key`.
pub(crate) fn is_key_name(name: &str) -> bool {
    words(name).any(|word| word.eq_ignore_ascii_case("key")) && words(name).all(is_generic)
}
