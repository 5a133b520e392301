//! How a program ends.

use std::io::{self, Write};
use std::ops::Range;
use std::process::ExitCode;

use anstyle::AnsiColor;

use crate::{caret, printable};

/// Something that ends a program with status 2.
#[derive(Debug)]
pub enum Failure {
    /// A message, and any lines that show the place.
    Message(String, Vec<String>),
    /// Output could not be written.
    Output(io::Error),
}

impl Failure {
    /// A failure with just a message.
    pub fn new(message: impl ToString) -> Self {
        Self::Message(message.to_string(), Vec::new())
    }

    /// A failure that points at a place in a text.
    pub fn at(message: impl ToString, text: &str, span: Range<usize>) -> Self {
        Self::Message(message.to_string(), caret(text, span, ""))
    }

    /// A text that could not be parsed.
    pub fn unreadable(text: &str, error: &tchisla_parse::Error) -> Self {
        Self::at(error, text, error.span.clone())
    }

    /// Writes the message to standard error.
    pub fn print(&self) {
        let (message, lines) = match self {
            Self::Message(message, lines) => (printable(message).into_owned(), &lines[..]),
            Self::Output(error) => (format!("cannot write the output: {error}"), &[][..]),
        };
        let red = AnsiColor::Red.on_default().bold();
        let place: String = lines.iter().map(|line| format!("  {line}\n")).collect();
        // There is nowhere left to report a failure to report.
        let _ = write!(anstream::stderr(), "{red}error:{red:#} {message}\n{place}");
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// The exit status: 0 if all went well, 1 if not all did, 2 on a failure. A reader that has
/// closed the pipe has what it wanted, so that ends quietly.
pub fn finish(result: Result<bool, Failure>) -> ExitCode {
    match result {
        Ok(all_well) => ExitCode::from(u8::from(!all_well)),
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            failure.print();
            ExitCode::from(2)
        }
    }
}
