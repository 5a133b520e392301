//! The command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use tchisla_expr::Digit;
use tchisla_term::{RuleFlags, Shell};

/// Checks and grades answers to Tchisla, four fours and other single-digit puzzles, by proof.
#[derive(clap::Parser)]
#[command(
    name = "tchisla-verify",
    version,
    after_help = "\
Examples:
  tchisla-verify check 100#2 '((22-2)/2)^2'
  tchisla-verify grade answers/ --key key.csv

Exit status: 0 all right, 1 some not, 2 bad usage or an unreadable file."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Judge one answer
    #[command(after_help = "\
Examples:
  tchisla-verify check 1024#8 '√(√8+√8)^8'
  tchisla-verify check 103 '44/.4_+4' --rules four-fours --format json")]
    Check {
        /// TARGET#DIGIT, such as 1024#8
        puzzle: String,
        /// An expression, in any notation
        #[arg(allow_hyphen_values = true)]
        answer: String,
        #[command(flatten)]
        options: Options,
    },
    /// Judge sheets of answers, and rank the candidates
    #[command(after_help = "\
A text sheet has one answer a line, such as `12#4 = 4+4+4`. A table has the columns `answer`
and `puzzle` or `target`, and perhaps `digit` and `candidate`.

Examples:
  tchisla-verify grade answers/ --key key.csv
  tchisla-verify grade class.xlsx --rules four-fours --format html -o report.html
  tchisla solve 1-100#7 | tchisla-verify grade -")]
    Grade {
        /// Text, CSV, TSV or xlsx files, or folders of them; - is standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Print shell completions
    #[command(after_help = "Example:\n  source <(tchisla-verify completions bash)")]
    Completions {
        /// The shell to complete for
        shell: Shell,
    },
}

#[derive(clap::Args)]
pub struct Options {
    /// The best counts and the question list, as `tchisla solve --format csv` writes them
    #[arg(long, value_name = "FILE")]
    pub key: Option<PathBuf>,
    /// The digit where a puzzle names none [default: the key's, else the answer's]
    #[arg(long, value_name = "D", value_parser = tchisla_parse::parse_digits)]
    pub digit: Option<RangeInclusive<Digit>>,
    /// The form of the report
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: Format,
    /// Write to this file, replacing it only once the report is complete
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Give away the best answer too
    #[arg(long)]
    pub show_best: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Json,
    Csv,
    Html,
}
