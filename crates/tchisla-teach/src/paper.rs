//! A quiz as sheets to hand out. The pages need no script and no network, and the templates escape
//! the title, which is the only text of a user's.

use std::fmt::Write;
use std::ops::RangeInclusive;

use askama::Template;
use tchisla_expr::{Expr, Feature, Notation};
use tchisla_typeset::{CSS, mathml, target_mathml};

use crate::Quiz;

/// The millimetres that questions can count on, of A4 or of Letter.
const FIRST_PAGE: usize = 150;
const PAGE: usize = 245;
/// The height of a question: as much as it can have without making the sheet a page longer.
const ROOM: RangeInclusive<usize> = 16..=50;

#[derive(Template)]
#[template(path = "worksheet.html")]
struct Worksheet<'a> {
    quiz: &'a Quiz,
    /// The height of a question's box, in millimetres.
    room: usize,
}

#[derive(Template)]
#[template(path = "key.html")]
struct AnswerKey<'a> {
    quiz: &'a Quiz,
    columns: u8,
}

impl Quiz {
    /// The questions as a page to print, with the rules, a line for the name and room for working.
    pub fn worksheet_html(&self) -> String {
        let rows = self.questions.len().div_ceil(2);
        let pages = |room: usize| rows.saturating_sub(FIRST_PAGE / room).div_ceil(PAGE / room) + 1;
        let fewest = pages(*ROOM.start());
        let room = ROOM.rev().find(|&room| pages(room) == fewest).unwrap_or(*ROOM.start());
        Worksheet { quiz: self, room }.to_string()
    }

    /// The answers as a page to print.
    pub fn key_html(&self) -> String {
        let answers = self.questions.iter().filter_map(|outcome| outcome.answer.as_ref());
        let longest = answers.map(|answer| answer.nodes().len()).max().unwrap_or(0);
        let is_bare = self.rules.count().is_some() && self.only_digit().is_some();
        let columns = match longest {
            _ if self.questions.len() <= 12 => 1,
            ..=16 if is_bare => 3,
            ..=24 => 2,
            _ => 1,
        };
        AnswerKey { quiz: self, columns }.to_string()
    }

    /// The questions as text to fill in and hand back. All else is a comment, which grading skips.
    pub fn sheet_text(&self) -> String {
        let typed = |answer: &Expr| answer.print(Notation::Ascii, &self.rules);
        let mut lines = vec![self.heading(), String::new()];
        lines.push(self.task("the digit after its hash sign"));
        lines.push("You may use brackets, and:".into());
        for permission in self.permissions() {
            let (name, usage) = (permission.name, typed(&permission.usage));
            lines.push(format!("  {name:<21}{usage} {}", permission.meaning));
        }
        lines.push("Type each answer after its equals sign.".into());
        let example = self.example();
        lines.extend(
            example.map(|(puzzle, answer)| format!("Example: {puzzle} = {}", typed(&answer))),
        );
        lines.extend(self.seed.map(|seed| format!("(Seed {seed}.)")));

        let mut text = String::new();
        for line in lines {
            let _ = writeln!(text, "{}", format!("# {line}").trim_end());
        }
        text.push_str("\nName: \n\n");
        for outcome in &self.questions {
            let _ = writeln!(text, "{} = ", outcome.puzzle);
        }
        text
    }

    /// Markup for an answer. One that is too large to draw is left as text, in which nothing needs
    /// escaping.
    fn typeset(&self, answer: &Expr) -> String {
        // Pupils know no convention for `3!!`, so it gets the brackets that would tell two apart.
        let rules = self.rules.allow(Feature::DoubleFactorial);
        mathml(answer, &rules).unwrap_or_else(|| answer.print(Notation::Unicode, &rules))
    }
}
