//! Reading sheets, without judging them.

mod accounting;
mod answers;
mod files;
mod packed;
mod samples;

use tchisla_expr::{Preset, Rules};
use tchisla_sheet::{Entry, Options, Who, read_bytes};

fn four_fours() -> Options {
    Options { rules: Rules::new(Preset::FourFours), ..Options::default() }
}

/// `Ada | 7#4 | 44/4-4`, and any flaw and notes.
fn shown(entry: &Entry) -> String {
    let who = match &entry.who {
        Who::File => "-".into(),
        Who::Example => "(example)".into(),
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

/// The entries of a file, each as [`shown`].
fn read(name: &str, bytes: impl AsRef<[u8]>, options: &Options) -> Vec<String> {
    read_bytes(bytes.as_ref(), name, options).unwrap().0.iter().map(shown).collect()
}
