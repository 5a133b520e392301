//! `tchisla-verify grade`.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use tchisla_parse::Question;
use tchisla_term::Failure;
use tchisla_verify::{Checker, Entry, Source, Verdict, read_sheet};

use super::arguments::{Format, Options};
use super::files::{self, Sheet};
use super::ranking::Ranking;
use super::report::{Mode, Origin, Report, Row};

/// Answers are judged this many at a time, or in fewer if they are long.
const BATCH: usize = 2048;
const BATCH_BYTES: usize = 1 << 20;

#[derive(Default)]
struct Batch {
    origins: Vec<Origin>,
    entries: Vec<Entry>,
    bytes: usize,
}

/// What reading came to.
#[derive(Default)]
struct Read {
    failures: Vec<Failure>,
    /// The candidates whose sheets held no answer.
    silent: Vec<Arc<str>>,
}

struct Grader {
    checker: Checker,
    report: Report,
    /// Left out where nothing needs it, so that memory stays flat.
    ranking: Option<Ranking>,
    judged: u64,
    all_right: bool,
}

/// Whether every answer was right.
pub fn run(paths: &[PathBuf], options: &Options) -> Result<bool, Failure> {
    let (rules, checker) = super::checker(options)?;
    let ours: Vec<_> =
        [&options.key, &options.output].into_iter().filter_map(Option::as_deref).collect();
    let (sheets, mut failures) = files::list(paths, &ours);
    if let Some(output) = options.output.as_ref().and_then(|path| path.canonicalize().ok())
        && paths
            .iter()
            .chain(&options.key)
            .any(|input| input.canonicalize().is_ok_and(|input| input == output))
    {
        return Err(Failure::new("--output names a file that is being read"));
    }
    let report = Report::new(
        options.format,
        Mode::Grade,
        rules,
        tchisla_term::Output::open(options.output.as_deref())?,
    )?;
    let is_ranked = options.key.is_some() || matches!(options.format, Format::Text | Format::Html);
    let ranking = is_ranked.then(|| Ranking::new(checker.question_list()));
    let mut grader = Grader { checker, report, ranking, judged: 0, all_right: true };

    // Reading runs beside judging. If the report can't be written, the reader is left behind,
    // since it may be waiting for input that never comes.
    let (sender, batches) = sync_channel(1);
    let reader = std::thread::Builder::new()
        .spawn(move || read_all(&sheets, &sender))
        .map_err(Failure::new)?;
    batches.into_iter().try_for_each(|batch| grader.judge(batch, false))?;
    let read = reader.join().map_err(|_| Failure::new("a sheet could not be read"))?;
    failures.extend(read.failures);
    grader.add_missing(read.silent)?;

    if grader.judged > 0 {
        grader.report.finish(grader.ranking.as_ref())?;
    } else if failures.is_empty() {
        failures.push(Failure::new("no answers were found; a line looks like `12#4 = 4+4+4`"));
    }
    let last = failures.pop();
    failures.iter().for_each(Failure::print);
    last.map_or(Ok(grader.all_right), Err)
}

fn read_all(sheets: &[Sheet], sender: &SyncSender<Batch>) -> Read {
    let (mut read, mut batch) = (Read::default(), Batch::default());
    let workbooks = sheets.iter().filter(|sheet| sheet.is_workbook()).count();
    for sheet in sheets {
        let (file, own_name): (Arc<str>, Arc<str>) =
            (sheet.name().into(), sheet.candidate.as_str().into());
        let (mut stdin, mut is_silent) = (io::stdin(), true);
        let source = sheet.path.as_deref().map_or(Source::Stream(&mut stdin), Source::File);
        let result = read_sheet(source, |mut entry| {
            let candidate = match entry.candidate.take() {
                // Two people's workbooks may each have a `Sheet1`.
                Some(name) if workbooks > 1 && entry.tab.as_ref() == Some(&name) => {
                    format!("{own_name}[{name}]").into()
                }
                Some(name) => name.into(),
                None => own_name.clone(),
            };
            let file = entry
                .tab
                .take()
                .map_or_else(|| file.clone(), |tab| format!("{file}[{tab}]").into());
            batch.origins.push(Origin { candidate, file: Some(file) });
            batch.bytes += entry.answer.len();
            batch.entries.push(entry);
            is_silent = false;
            let is_full = batch.entries.len() >= BATCH || batch.bytes >= BATCH_BYTES;
            if is_full && sender.send(std::mem::take(&mut batch)).is_err() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        match result {
            Err(error) => read.failures.push(Failure::new(format!("cannot read {file}: {error}"))),
            Ok(()) => read.silent.extend(is_silent.then_some(own_name)),
        }
    }
    // The receiver is gone only if the run has failed already.
    let _ = sender.send(batch);
    read
}

impl Grader {
    /// A blank answer is `missing` only if no other line answers the puzzle, which is known at
    /// the end; so those rows wait until `is_last`.
    fn judge(&mut self, batch: Batch, is_last: bool) -> io::Result<()> {
        let judgements = self.checker.check_all(&batch.entries);
        let mut rows = Vec::with_capacity(judgements.len());
        for ((origin, entry), judgement) in
            batch.origins.into_iter().zip(batch.entries).zip(judgements)
        {
            if judgement.verdict == Verdict::Missing && !is_last {
                self.ranking.iter_mut().for_each(|ranking| _ = ranking.enrol(&origin.candidate));
                continue;
            }
            let mut row = Row::new(Some(origin), entry, judgement);
            self.ranking.iter_mut().for_each(|ranking| ranking.record(&mut row));
            self.all_right &= row.judgement.verdict.is_right();
            self.judged += 1;
            rows.push(row);
        }
        self.report.write(rows)
    }

    fn add_missing(&mut self, silent: Vec<Arc<str>>) -> io::Result<()> {
        let Some(ranking) = &mut self.ranking else { return Ok(()) };
        silent.iter().for_each(|name| _ = ranking.enrol(name));
        for index in 0..ranking.candidate_count() {
            let Some((candidate, puzzles)) =
                self.ranking.as_ref().map(|ranking| ranking.unanswered(index))
            else {
                break;
            };
            let origins = vec![Origin { candidate, file: None }; puzzles.len()];
            let questions = puzzles
                .into_iter()
                .map(|puzzle| Question { target: puzzle.target, digit: Some(puzzle.digit) });
            self.judge(
                Batch {
                    origins,
                    entries: questions.map(|question| Entry::new(question, "")).collect(),
                    bytes: 0,
                },
                true,
            )?;
        }
        Ok(())
    }
}
