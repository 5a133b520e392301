//! Reading sheets, without judging them.

mod samples;

use tchisla_expr::{Preset, Rules};
use tchisla_sheet::{Entry, Options, Who};

fn four_fours() -> Options {
    Options { rules: Rules::new(Preset::FourFours), ..Options::default() }
}

/// `Ada | 7#4 | 44/4-4`, and any flaw and notes.
fn shown(entry: &Entry) -> String {
    let who = match &entry.who {
        Who::File => "-".into(),
        Who::Worksheet(name) => format!("[{name}]"),
        Who::Person { name, id: None } => name.to_string(),
        Who::Person { name, id: Some(id) } => format!("{name} <{id}>"),
    };
    let puzzle = entry.question.as_ref().map_or("?".into(), |question| match question.digit {
        Some(digit) => format!("{}#{digit}", question.target),
        None => question.target.to_string(),
    });
    let flaw = entry.flaw.iter().map(|flaw| format!(" | {:?}", flaw.cause));
    let remarks: String =
        flaw.chain(entry.notes.iter().map(|note| format!(" | {note:?}"))).collect();
    format!("{who} | {puzzle} | {}{remarks}", entry.answer.replace('\n', "⏎")).trim_end().into()
}
