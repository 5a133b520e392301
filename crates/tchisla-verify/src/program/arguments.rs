//! The command line.

use std::path::PathBuf;

use tchisla_sheet::CandidateFrom;
use tchisla_term::Shell;

use super::options::Options;
use super::run::RunFlags;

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
    #[command(
        disable_help_flag = true,
        override_usage = "tchisla-verify check [OPTIONS] <PUZZLE> <ANSWER>",
        after_help = "\
Examples:
  tchisla-verify check 1024#8 '√(√8+√8)^8'
  tchisla-verify check 103 '44/.4_+4' --rules four-fours --format json"
    )]
    Check {
        /// TARGET#DIGIT, such as 1024#8
        #[arg(required_unless_present = "help")]
        puzzle: Option<String>,
        /// An expression, in any notation
        #[arg(allow_hyphen_values = true, required_unless_present = "help")]
        answer: Option<String>,
        /// Print help
        #[arg(short, long)]
        help: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Judge sheets of answers, and rank the candidates
    #[command(after_help = "\
A text sheet has answers such as `12#4 = 4+4+4`. A table has a row for each answer, for each
candidate or for each puzzle. The report begins with how each file was read.

Examples:
  tchisla-verify grade answers/ --key key.csv
  tchisla-verify grade class.xlsx --rules four-fours --title 'Class 7B' -o report.html
  tchisla solve 1-100#7 | tchisla-verify grade -")]
    Grade {
        /// Text, CSV, JSON lines, spreadsheet or Word files, or folders of them; - is standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// What names the candidates [default: as each sheet suggests]
        #[arg(long, value_name = "COLUMN|file|worksheet")]
        candidate: Option<CandidateFrom>,
        #[command(flatten)]
        options: Options,
    },
    /// Run candidates' programs on the puzzles of a key, and rank them
    #[command(after_help = "\
Each program runs once for each puzzle. Its command is split into words as a shell would, but no
shell runs it. With no placeholder it gets the line `TARGET DIGIT` on standard input. Its answer is
the last expression that it prints. This is no sandbox: a program can do whatever you can.

Example:
  tchisla-verify run --key key.csv 'ada=python3 ada.py {target} {digit}' 'ben=./ben {puzzle}'")]
    Run(RunFlags),
    /// Print shell completions
    #[command(after_help = "Example:\n  source <(tchisla-verify completions bash)")]
    Completions {
        /// The shell to complete for
        shell: Shell,
    },
}
