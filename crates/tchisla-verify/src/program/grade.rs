//! `tchisla-verify grade`.

use std::io::{self, Write};
use std::path::PathBuf;

use tchisla_expr::Rules;
use tchisla_grade::{Grader, Reading};
use tchisla_report::{Format, Report, reading_lines};
use tchisla_sheet::CandidateFrom;
use tchisla_term::{Failure, Output};

use super::options::{Options, publish};
use super::{files, reader};

/// JSON and CSV are written once this many rows wait. A class is thus judged as a whole, with all
/// its namesakes and its shortest answers known, and yet memory stays flat.
const HELD_ROWS: usize = 16_000;
const HELD_BYTES: usize = 8 << 20;

/// JSON or CSV on its way out.
struct Stream {
    report: Report,
    output: Output,
    rules: Rules,
    held_bytes: usize,
    all_right: bool,
}

/// Whether every answer was right.
pub fn run(
    paths: &[PathBuf],
    candidate: Option<CandidateFrom>,
    options: &Options,
) -> Result<bool, Failure> {
    let checker = options.checker()?;
    let (sheets, mut failures) = files::list(paths, options);
    let inputs = sheets.iter().map(|sheet| &sheet.path).chain(&options.key);
    let output = Output::open_sparing(options.output.as_deref(), inputs)?;
    let report = options.report(&checker, &output)?;
    let is_streamed = report.is_streamed();
    let replies = report.format() == Format::Json && !output.is_file();
    let reading = tchisla_sheet::Options { candidate, ..checker.reading_options() };
    let mut stream =
        Stream { report, output, rules: checker.rules(), held_bytes: 0, all_right: true };
    let mut grader = Grader::new(checker.keep_readings(stream.report.format() == Format::Html));

    for batch in reader::start(sheets, reading, replies).map_err(Failure::new)? {
        stream.held_bytes += batch.bytes;
        grader.add_entries(batch.entries);
        for reading in batch.readings {
            failures.extend(failure(&reading));
            if is_streamed {
                tell(&reading);
            }
            grader.add_reading(reading);
        }
        if is_streamed && (batch.is_awaited || stream.is_full(&grader)) {
            stream.write(&mut grader)?;
        }
    }
    let all_right = if is_streamed {
        stream.finish(grader)?
    } else {
        let book = grader.finish();
        if book.rows.is_empty() {
            book.readings.iter().for_each(tell);
            None
        } else {
            Some(publish(stream.report, book, stream.output)?)
        }
    };
    let last = failures.pop();
    failures.iter().for_each(Failure::print);
    let nothing = || Failure::new("no answers were found; a line looks like `12#4 = 4+4+4`");
    last.map_or(all_right.ok_or_else(nothing), Err)
}

/// Says on standard error how a file was read. Nobody may be listening, which is no failure.
fn tell(reading: &Reading) {
    if reading.account.is_ok() {
        let _ = io::stderr().write_all((reading_lines(reading).join("\n") + "\n").as_bytes());
    }
}

fn failure(Reading { source, account }: &Reading) -> Option<Failure> {
    let error = account.as_ref().err()?;
    Some(Failure::new(format!("cannot read {}: {error}", source.name())))
}

impl Stream {
    fn is_full(&self, grader: &Grader) -> bool {
        grader.row_count() >= HELD_ROWS || self.held_bytes >= HELD_BYTES
    }

    fn write(&mut self, grader: &mut Grader) -> io::Result<()> {
        let rows = grader.take_rows();
        self.all_right &= rows.iter().all(|row| row.judgement.verdict.is_right());
        self.held_bytes = 0;
        self.report.write_rows(&rows, &self.rules, &mut self.output)?;
        self.output.flush()
    }

    /// Whether every answer was right, unless there was none.
    fn finish(mut self, mut grader: Grader) -> io::Result<Option<bool>> {
        while grader.add_missing() {
            if self.is_full(&grader) {
                self.write(&mut grader)?;
            }
        }
        self.write(&mut grader)?;
        self.report.has_begun().then(|| self.output.commit().map(|()| self.all_right)).transpose()
    }
}
