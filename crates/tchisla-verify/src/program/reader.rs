//! Reads the sheets on a thread of its own, beside the judging.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::mem::take;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use tchisla_grade::{Reading, Source};
use tchisla_sheet::{Entry, Options, read_sheet};

use super::files::Sheet;

/// Answers are judged this many at a time, or in fewer if they are long.
const BATCH: usize = 2048;
const BATCH_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Batch {
    pub entries: Vec<(Source, Vec<Entry>)>,
    /// The files that ended within this batch.
    pub readings: Vec<Reading>,
    /// Whether someone may be waiting for the replies before they write more.
    pub is_awaited: bool,
    count: usize,
    pub bytes: usize,
}

/// Starts reading. With `replies`, no line of a pipe or a terminal waits for the next.
pub fn start(sheets: Vec<Sheet>, options: Options, replies: bool) -> io::Result<Receiver<Batch>> {
    let (sender, batches) = sync_channel(1);
    // If the report can't be written, the thread is left behind, since it may be waiting for
    // input that never comes.
    std::thread::Builder::new().spawn(move || {
        let outbox = RefCell::new(Outbox { batch: Batch::default(), sender });
        let names: Vec<String> = sheets.iter().map(Sheet::name).collect();
        for (sheet, source) in sheets.iter().zip(Source::all(names.iter().map(String::as_str))) {
            let options = Options { found: sheet.found, ..options.clone() };
            let account = open(sheet, replies, &outbox).map_err(Into::into).and_then(|input| {
                let mut is_first = true;
                read_sheet(input, source.name(), &options, |entry| {
                    outbox.borrow_mut().add(&source, take(&mut is_first), entry)
                })
            });
            outbox.borrow_mut().batch.readings.push(Reading { source, account });
        }
        let _ = outbox.borrow_mut().send();
    })?;
    Ok(batches)
}

fn open<'a>(
    sheet: &Sheet,
    replies: bool,
    outbox: &'a RefCell<Outbox>,
) -> io::Result<Box<dyn Read + 'a>> {
    let is_redirected = || std::fs::metadata("/dev/stdin").is_ok_and(|found| found.is_file());
    Ok(match sheet.is_stdin() {
        false => Box::new(File::open(&sheet.path)?),
        true if !replies || is_redirected() => Box::new(io::stdin()),
        true => Box::new(BufReader::with_capacity(1 << 16, Conversation(outbox))),
    })
}

struct Outbox {
    batch: Batch,
    sender: SyncSender<Batch>,
}

impl Outbox {
    fn add(&mut self, source: &Source, is_first: bool, entry: Entry) -> ControlFlow<()> {
        let batch = &mut self.batch;
        (batch.count, batch.bytes) = (batch.count + 1, batch.bytes + entry.answer.len());
        match batch.entries.last_mut().filter(|_| !is_first) {
            Some((_, entries)) => entries.push(entry),
            None => batch.entries.push((source.clone(), vec![entry])),
        }
        let is_full = batch.count >= BATCH || batch.bytes >= BATCH_BYTES;
        if is_full { self.send() } else { ControlFlow::Continue(()) }
    }

    /// The receiver is gone only if the run has failed already.
    fn send(&mut self) -> ControlFlow<()> {
        match self.sender.send(take(&mut self.batch)) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

/// Standard input, which hands over what has been read each time before it waits for more.
struct Conversation<'a>(&'a RefCell<Outbox>);

impl Read for Conversation<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut outbox = self.0.borrow_mut();
        outbox.batch.is_awaited = true;
        if outbox.send().is_break() { Ok(0) } else { io::stdin().read(buffer) }
    }
}
