//! The flags that all commands share, and the checker and the report that they describe.

use std::fs::File;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use tchisla_expr::{Digit, Rules};
use tchisla_grade::{Checker, Gradebook, Key, KeyError, RowFault};
use tchisla_parse::ErrorKind;
use tchisla_report::{Report, Wording};
use tchisla_term::{Failure, Format, Output, RuleFlags};

const FLAGS: Wording = Wording { allow: Some(|feature| format!("--allow {feature}")) };

#[derive(clap::Args)]
pub struct Options {
    /// The questions, their best counts and their rules, as `tchisla quiz` and `solve` write them
    #[arg(long, value_name = "FILE")]
    pub key: Option<PathBuf>,
    /// The digit where a puzzle names none [default: the key's, else the answer's]
    #[arg(long, value_name = "D", value_parser = tchisla_parse::parse_digits)]
    digit: Option<RangeInclusive<Digit>>,
    /// The form of the report [default: by the extension of --output, else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file, replacing it only once the report is complete
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The heading of a text or HTML report
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Give away the best answer too
    #[arg(long)]
    show_best: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Options {
    /// A checker with the key, under its rules or those of the flags.
    pub fn checker(&self) -> Result<Checker, Failure> {
        let rules = self.rules.rules()?;
        let digit = match &self.digit {
            Some(digits) if digits.start() != digits.end() => {
                return Err(Failure::new(format!("--digit: {}", ErrorKind::NotOnePuzzle)));
            }
            digits => digits.as_ref().map(|digits| *digits.start()),
        };
        let key = self.key.as_deref().map(|path| read_key(path, &rules, digit)).transpose()?;
        if let Some(stated) = key.as_ref().and_then(Key::rules) {
            self.rules.over(stated)?;
        }
        Ok(Checker::new(rules).key(key).digit(digit).show_best(self.show_best))
    }

    fn format(&self) -> Result<Format, Failure> {
        let all = [Format::Text, Format::Json, Format::Csv, Format::Html];
        self.format.map_or_else(|| Format::of_path(self.output.as_deref(), &all), Ok)
    }

    /// The report to write to this output.
    pub fn report(&self, checker: &Checker, output: &Output) -> Result<Report, Failure> {
        let format = match self.format()? {
            Format::Text => tchisla_report::Format::Text,
            Format::Json => tchisla_report::Format::Json,
            Format::Csv => tchisla_report::Format::Csv,
            Format::Html => tchisla_report::Format::Html,
        };
        // A page is handed back to pupils, and no flag can change the rules that a key states.
        let is_plain = format == tchisla_report::Format::Html
            || checker.question_list().and_then(Key::rules).is_some();
        Ok(Report::new(format)
            .title(self.title.as_deref())
            .wording(if is_plain { Wording::PLAIN } else { FLAGS })
            .colour(output.has_colour()))
    }
}

/// Writes a whole report, and says whether every answer in it is right.
pub fn publish(
    mut report: Report,
    mut book: Gradebook,
    mut output: Output,
) -> Result<bool, Failure> {
    if book.is_timed() && !report.is_streamed() {
        book.find_patterns();
    }
    if let Some(remark) = report.unwritten_remark() {
        let _ = writeln!(io::stderr(), "{remark}");
    }
    report.write(&book, &mut output)?;
    output.commit()?;
    let all_right = book.rows.iter().all(|row| row.judgement.verdict.is_right());
    // The program ends here, and freeing each row would only delay that.
    std::mem::forget(book);
    Ok(all_right)
}

fn read_key(path: &Path, rules: &Rules, digit: Option<Digit>) -> Result<Key, Failure> {
    let name = path.to_string_lossy();
    let refusal = |cause: String| Failure::new(format!("cannot use the key {name}: {cause}"));
    let file = File::open(path).map_err(|error| refusal(error.to_string()))?;
    Key::read(file, &name, rules, digit).map_err(|error| {
        let KeyError::Row { fault, .. } = &error else { return refusal(error.to_string()) };
        let RowFault::WrongAnswer { notes, states_rules, .. } = &**fault else {
            return refusal(error.to_string());
        };
        let (wording, cure) = match states_rules {
            true => (Wording::PLAIN, ""),
            false => (
                FLAGS,
                "; if the key was made with --rules or other rule flags, pass the same ones",
            ),
        };
        let notes: Vec<String> = notes.iter().map(|note| wording.note(note, rules)).collect();
        refusal(format!("{error} ({}){cure}", notes.join("; ")))
    })
}
