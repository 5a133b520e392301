//! The command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::value_parser;
use tchisla_expr::{Digit, Feature, Notation, Rules};
use tchisla_parse::{PuzzleSet, parse_digits};
use tchisla_teach::{MAX_QUESTIONS, Questions};
use tchisla_term::{Failure, RuleFlags, Shell, feature_parser};

/// Solves Tchisla, four fours and other single-digit puzzles. Every answer is proved.
#[derive(clap::Parser)]
#[command(
    name = "tchisla",
    version,
    after_help = "\
Examples:
  tchisla solve 100#2                     100 from the fewest 2s
  tchisla solve 0-20 --rules four-fours   0 to 20 from exactly four 4s
  tchisla eval '√8+√8'                    the exact value of an answer
  tchisla quiz 1-200 --difficulty 3-5     ten puzzles and their key

Exit status: 0 all have an answer, 1 some have none, 2 bad usage or input."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the best answer for each puzzle
    #[command(after_help = "\
Examples:
  tchisla solve 1024#8 --steps
  tchisla solve 2027                      with each of the nine digits
  tchisla solve 22/7#2-5 -7#4             fractions and negatives
  tchisla solve 1-100#7 -o key.csv
  tchisla solve 1-100000 -o table.csv --resume
  seq 5 5 100 | tchisla solve - --digit 7
  tchisla solve 113 --rules four-fours --allow gamma")]
    Solve(Solve),
    /// Print the exact value of an answer, and the digits it uses
    #[command(after_help = "\
Examples:
  tchisla eval '((22-2)/2)^2' --steps
  tchisla eval '44 .4_ / 4 +'")]
    Eval(Eval),
    /// Draw puzzles of a chosen difficulty, and write a question sheet and its key
    #[command(after_help = "\
Examples:
  tchisla quiz 1-500#4-8 --difficulty 4-5 --questions 8 --seed 7
  tchisla quiz 1-500 --needs sqrt --sheet round2.txt --key round2.csv
  tchisla quiz 1-100 --rules four-fours --questions all --sheet sheet.html --key key.html --key key.csv")]
    Quiz(Quiz),
    /// Print shell completions
    #[command(after_help = "Example:\n  source <(tchisla completions bash)")]
    Completions {
        /// The shell to complete for
        shell: Shell,
    },
}

#[derive(clap::Args)]
pub struct Solve {
    /// TARGET#DIGIT, such as 1024#8; either part may be a range, and the target a fraction.
    /// - reads puzzles from standard input, one a line
    #[arg(value_name = "PUZZLE", required = true)]
    pub puzzles: Vec<String>,
    #[command(flatten)]
    pub digit: DigitFlag,
    /// The form of the output; csv is also that of an answer key [default: by the extension of -o, else text]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<Format>,
    #[command(flatten)]
    pub notation: NotationFlag,
    /// Write to this file, replacing it only once the output is complete
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Keep rows in the file of -o as they come; run again, do only what is missing or unproven
    #[arg(long, requires = "output", conflicts_with_all = ["all", "steps", "hint"])]
    pub resume: bool,
    /// List the different answers of the best count, simplest first
    #[arg(long)]
    pub all: bool,
    /// The most answers that --all lists for a puzzle [default: 100]
    #[arg(long, value_name = "N", requires = "all", value_parser = value_parser!(u32).range(1..=10_000))]
    pub limit: Option<u32>,
    /// Work each answer from the inside out
    #[arg(long)]
    pub steps: bool,
    /// Give hints, not the answer: 1 the count, 2 the last operation, 3 its operands, 4 their digits
    #[arg(long, value_name = "N", conflicts_with_all = ["all", "steps"], value_parser = value_parser!(u8).range(1..))]
    pub hint: Option<u8>,
    #[command(flatten)]
    pub limits: LimitFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(clap::Args)]
pub struct Eval {
    /// An expression, in any notation
    pub answer: String,
    /// Work it from the inside out
    #[arg(long)]
    pub steps: bool,
    #[command(flatten)]
    pub notation: NotationFlag,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(clap::Args)]
pub struct Quiz {
    /// The puzzles to draw from, such as 1-500 or 1-500#2-5
    #[arg(default_value = "1-1000")]
    pub range: String,
    #[command(flatten)]
    pub digit: DigitFlag,
    /// The digits in the best answer, such as 5 or 4-6 [default: any]
    #[arg(long, value_name = "COUNT", value_parser = counts)]
    pub difficulty: Option<RangeInclusive<u8>>,
    /// Only puzzles whose best count can't be reached without this; the words are those of --allow
    #[arg(long, value_name = "WORD", value_delimiter = ',', value_parser = feature_parser(), hide_possible_values = true)]
    pub needs: Vec<Feature>,
    /// How many puzzles to draw, or `all` for every one in order
    #[arg(short = 'n', long, value_name = "N", default_value = "10", value_parser = questions)]
    pub questions: Questions,
    /// The same seed draws the same quiz [default: a random one, noted on the sheet]
    #[arg(long)]
    pub seed: Option<u64>,
    /// The heading of the sheets
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Where to write the questions: as text, or to print if FILE.html; may be repeated
    /// [default: questions.txt, if there is none]
    #[arg(long, value_name = "FILE")]
    pub sheet: Vec<PathBuf>,
    /// Where to write the key: as CSV to grade with, or to print if FILE.html; may be repeated
    /// [default: key.csv, if there is none]
    #[arg(long, value_name = "FILE")]
    pub key: Vec<PathBuf>,
    #[command(flatten)]
    pub limits: LimitFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// End the whole run after this long [default: 30, plus 1 for every 100 puzzles]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Keep memory near this, such as 200M or 4G [default: half of what is free, at most 8G]
    #[arg(long, value_name = "SIZE")]
    pub max_memory: Option<ByteSize>,
    /// The number of threads; the answers do not depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(clap::Args)]
pub struct DigitFlag {
    /// The digit, or a range such as 2-5, where a puzzle names none [default: all; 4 for four fours]
    #[arg(long, value_name = "D", value_parser = parse_digits)]
    digit: Option<RangeInclusive<Digit>>,
}

#[derive(clap::Args)]
pub struct NotationFlag {
    /// How answers are written
    #[arg(long, value_enum, ignore_case = true, default_value = "unicode")]
    notation: NotationName,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Csv,
    Json,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum NotationName {
    Unicode,
    Ascii,
    Latex,
    Rpn,
}

impl Solve {
    pub fn format(&self) -> Result<Format, Failure> {
        use tchisla_term::Format::{Csv, Json, Text};
        if let Some(format) = self.format {
            return Ok(format);
        }
        Ok(match tchisla_term::Format::of_path(self.output.as_deref(), &[Text, Csv, Json])? {
            Csv => Format::Csv,
            Json => Format::Json,
            _ => Format::Text,
        })
    }
}

impl DigitFlag {
    pub fn digits(&self, rules: &Rules) -> RangeInclusive<Digit> {
        let of_rules = rules.default_digit().map(|digit| digit..=digit);
        self.digit.clone().or(of_rules).unwrap_or(Digit::ONE..=Digit::NINE)
    }
}

impl NotationFlag {
    pub fn get(&self) -> Notation {
        match self.notation {
            NotationName::Unicode => Notation::Unicode,
            NotationName::Ascii => Notation::Ascii,
            NotationName::Latex => Notation::Latex,
            NotationName::Rpn => Notation::Rpn,
        }
    }
}

pub fn puzzle_set(text: &str) -> Result<PuzzleSet, Failure> {
    text.trim().parse().map_err(|error| Failure::unreadable(text.trim(), &error))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 2 or 0.5")
}

fn questions(text: &str) -> Result<Questions, String> {
    match text.parse() {
        Ok(count @ 1..=MAX_QUESTIONS) => Ok(Questions::Random(count)),
        _ if text.eq_ignore_ascii_case("all") => Ok(Questions::All),
        _ => Err(format!("expected a number from 1 to {MAX_QUESTIONS}, or `all`")),
    }
}

fn counts(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.parse(), high.parse()) {
        (Ok(low @ 1..), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("expected a count from 1 up, or a range with the smaller end first, such as 4-6"),
    }
}
