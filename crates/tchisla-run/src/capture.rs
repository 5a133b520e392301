//! Reads a program's output as it comes, so that the program never waits for us.

use std::convert::Infallible;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// How long to wait for the end of a stream that a process beyond our reach holds open.
const PATIENCE: Duration = Duration::from_millis(500);

/// How much of a stream is read, and how much of the end of that is kept.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(crate) read: u64,
    pub(crate) kept: usize,
}

pub(crate) struct Capture {
    tail: SharedTail,
    /// Closes when the reading is over.
    reading: Receiver<Infallible>,
}

struct Tail {
    bytes: Vec<u8>,
    total: u64,
    allowance: Allowance,
}

#[derive(Clone)]
struct SharedTail(Arc<Mutex<Tail>>);

impl Capture {
    pub(crate) fn start(
        stream: impl Read + Send + 'static,
        allowance: Allowance,
    ) -> io::Result<Self> {
        let tail =
            SharedTail(Arc::new(Mutex::new(Tail { bytes: Vec::new(), total: 0, allowance })));
        let (mut sink, (while_reading, reading)) = (tail.clone(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            let _while_reading = while_reading;
            io::copy(&mut stream.take(allowance.read + 1), &mut sink)
        })?;
        Ok(Self { tail, reading })
    }

    /// The allowance in bytes, if the stream has gone past it.
    pub(crate) fn exceeded(&self) -> Option<u64> {
        let tail = self.tail.lock();
        (tail.total > tail.allowance.read).then_some(tail.allowance.read)
    }

    /// Waits for the end of the stream, and gives what was kept.
    pub(crate) fn finish(&self) -> String {
        let _ = self.reading.recv_timeout(PATIENCE);
        let mut bytes = std::mem::take(&mut self.tail.lock().bytes);
        if self.exceeded().is_some() {
            // We cut the last line short, and part of an answer would read as another answer.
            let whole_lines = bytes.iter().rposition(|byte| b"\n\r".contains(byte));
            bytes.truncate(whole_lines.unwrap_or(0));
        }
        String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }
}

impl SharedTail {
    fn lock(&self) -> MutexGuard<'_, Tail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for SharedTail {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let mut tail = self.lock();
        tail.total += more.len() as u64;
        tail.bytes.extend_from_slice(more);
        let excess = tail.bytes.len().saturating_sub(tail.allowance.kept);
        tail.bytes.drain(..excess);
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
