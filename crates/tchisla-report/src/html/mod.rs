//! The report as one page that needs no script and no network. The templates escape all text.

mod answer;
mod overview;
mod plot;

use std::io::{self, Write};

use askama::Template;
use tchisla_expr::{Digit, Rules};
use tchisla_grade::{Gradebook, Row, Standing, Verdict};
use tchisla_text::{counted, printable};

use crate::{Report, shown, wording};
use answer::Answer;
use overview::{Grid, Rate};
use plot::Plot;

/// A pupil's answers are laid out in blocks of this many, so that a browser can put off the rest.
const BLOCK: usize = 120;

/// How many answers and notes fit a printed page in full-sized type.
const PAGE: usize = 120;
/// A longer label wraps.
const MAX_LABEL: usize = 12;

/// What every part of the page needs.
#[derive(Clone, Copy)]
struct Context<'a> {
    report: &'a Report,
    rules: &'a Rules,
    /// The digit of every puzzle, if they have the same. Labels then leave it out.
    digit: Option<Digit>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    title: String,
    remark: Option<String>,
    rules: String,
    /// The characters in the longest label of a puzzle.
    label_length: usize,
    overview: Option<Overview<'a>>,
    sections: Vec<Section<'a>>,
}

/// What the teacher or the interviewer reads, and no candidate gets back.
struct Overview<'a> {
    book: &'a Gradebook,
    figures: Vec<(String, &'static str)>,
    /// For each file, how it was read and what was skipped.
    readings: Vec<(bool, Vec<String>)>,
    to_mark: Vec<Answer<'a>>,
    rates: Vec<Rate>,
    grids: Vec<Grid<'a>>,
    /// One for each standing, or none.
    plots: Vec<Plot>,
    has_best: bool,
    is_timed: bool,
}

/// One candidate's page.
#[derive(Default)]
struct Section<'a> {
    name: &'a str,
    result: String,
    patterns: Vec<String>,
    answers: Vec<Answer<'a>>,
    /// The labels of the puzzles left blank.
    blanks: Vec<String>,
}

impl Section<'_> {
    /// Whether it takes smaller type to fit a printed page. A note takes about an answer's room.
    fn is_crowded(&self) -> bool {
        let notes: usize = self.answers.iter().map(|answer| answer.row.judgement.notes.len()).sum();
        self.answers.len() + notes > PAGE
    }
}

impl<'a> Context<'a> {
    fn page(self, overview: Option<Overview<'a>>, sections: Vec<Section<'a>>) -> Page<'a> {
        let Report { title, remark, .. } = self.report;
        let words = self.rules.in_words();
        let named = |digit| words.replacen("the digit", &format!("the digit {digit}"), 1);
        let puzzles = overview.iter().flat_map(|overview| &overview.book.puzzles);
        let longest = puzzles.map(|puzzle| overview::label(puzzle, self.digit).len()).max();
        Page {
            label_length: longest.unwrap_or(0).clamp(3, MAX_LABEL),
            title: printable(title.as_deref().unwrap_or("Tchisla report")).into_owned(),
            remark: remark.as_ref().map(|remark| printable(remark).into_owned()),
            rules: self.digit.map_or(words.clone(), named),
            overview,
            sections,
        }
    }

    fn label(&self, row: &Row) -> String {
        match &row.target {
            Some(target) if self.digit.is_some() && self.digit == row.judgement.digit => {
                target.to_string()
            }
            _ => shown::label(row),
        }
    }

    fn section(self, book: &'a Gradebook, standing: &'a Standing) -> Section<'a> {
        let column =
            |&row: &usize| book.rows[row].puzzle().and_then(|puzzle| book.position(&puzzle));
        let mut rows = standing.rows.clone();
        rows.sort_by_cached_key(|row| column(row).unwrap_or(usize::MAX));
        let is_blank = |&row: &usize| {
            let Row { judgement, time, .. } = &book.rows[row];
            judgement.verdict == Verdict::Missing
                && time.is_none()
                && judgement.best_answer.is_none()
        };
        let (blanks, answers): (Vec<usize>, Vec<usize>) = rows.into_iter().partition(is_blank);
        let mut result = format!("{} of {} right", standing.right, book.puzzles.len());
        if book.rules.count().is_none() {
            result +=
                &format!(", {} with the fewest digits; score {:.2}", standing.best, standing.score);
        }
        let open =
            standing.rows.iter().filter(|&&row| book.rows[row].judgement.verdict.needs_a_person());
        if let open @ 1.. = open.count() {
            result += &format!("; {} to mark by hand", counted(open, "answer"));
        }
        Section {
            name: &standing.name,
            result,
            patterns: standing.patterns.iter().map(wording::pattern).collect(),
            answers: answers.into_iter().map(|id| Answer::new(self, id, &book.rows[id])).collect(),
            blanks: blanks.into_iter().map(|row| self.label(&book.rows[row])).collect(),
        }
    }
}

pub(crate) fn report(report: &Report, book: &Gradebook, output: &mut impl Write) -> io::Result<()> {
    let first = book.puzzles.first().map(|puzzle| puzzle.digit);
    let digit = first.filter(|&digit| book.puzzles.iter().all(|puzzle| puzzle.digit == digit));
    let context = Context { report, rules: &book.rules, digit };
    let to_mark =
        book.rows.iter().enumerate().filter(|(_, row)| row.judgement.verdict.needs_a_person());
    let reading = |reading: &tchisla_grade::Reading| {
        (reading.account.is_err(), shown::reading_lines(reading))
    };
    let overview = Overview {
        book,
        figures: overview::figures(book),
        readings: book.readings.iter().map(reading).collect(),
        to_mark: to_mark.map(|(id, row)| Answer::new(context, id, row)).collect(),
        rates: overview::rates(book, digit),
        grids: overview::grids(book, digit),
        plots: plot::plots(book),
        has_best: book.rules.count().is_none(),
        is_timed: book.is_timed(),
    };
    let sections = book.standings.iter().map(|standing| context.section(book, standing)).collect();
    context.page(Some(overview), sections).write_into(output)
}

/// A page of answers that are nobody's.
pub(crate) fn answers(
    report: &Report,
    rows: &[Row],
    rules: &Rules,
    output: &mut impl Write,
) -> io::Result<()> {
    let context = Context { report, rules, digit: None };
    let answers = rows.iter().enumerate().map(|(id, row)| Answer::new(context, id, row)).collect();
    context.page(None, vec![Section { answers, ..Section::default() }]).write_into(output)
}

/// The class that colours a verdict.
fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Best | Verdict::Correct | Verdict::Missing => verdict.word(),
        Verdict::Unreadable | Verdict::Undecided => "open",
        _ => "wrong",
    }
}

/// A verdict as one sign, so that nothing relies on colour.
fn sign(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Best => "★",
        Verdict::Correct => "✓",
        Verdict::Missing => "–",
        Verdict::Unreadable | Verdict::Undecided => "?",
        _ => "✗",
    }
}
