//! The puzzles asked for, on the command line and on standard input.

use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use tchisla_expr::{Digit, Puzzle};
use tchisla_parse::PuzzleSet;
use tchisla_term::Failure;

use crate::budget::Budget;

/// A lone line, or a pause this long after several, means that the writer waits for answers.
const PAUSE: Duration = Duration::from_millis(2);
/// Input that never pauses is gathered for this long, or up to this many bytes.
const MAX_WAIT: Duration = Duration::from_secs(2);
const MAX_GATHERED: usize = 8 << 20;
/// How often a wait for input looks at the limits.
const POLL: Duration = Duration::from_millis(50);
const READ_SIZE: usize = 1 << 16;
const MAX_LINE: usize = 1000;
/// How many bad lines are shown.
const MAX_SHOWN: u64 = 10;

/// Puzzles to solve together, in order.
pub struct Request {
    /// A set of puzzles on each line. As text, a list of millions takes a tenth of the memory.
    lines: String,
    digits: RangeInclusive<Digit>,
    count: u64,
}

impl Request {
    /// An empty request, in which puzzles that name no digit get these.
    pub fn new(digits: RangeInclusive<Digit>) -> Self {
        Self { lines: String::new(), digits, count: 0 }
    }

    pub fn add(&mut self, text: &str) -> Result<(), tchisla_parse::Error> {
        self.count += text.parse::<PuzzleSet>()?.or_digits(self.digits.clone()).count();
        self.lines.extend([text, "\n"]);
        Ok(())
    }

    pub fn append(&mut self, other: Self) {
        self.lines += &other.lines;
        self.count += other.count;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle> {
        let sets = self.lines.lines().filter_map(|line| line.parse::<PuzzleSet>().ok());
        sets.map(|set| set.or_digits(self.digits.clone()))
            .flat_map(|set| (0..).map_while(move |index| set.get(index)))
    }
}

/// Standard input, handed out in requests: one line if its writer waits, many if it does not.
pub struct Input {
    pieces: Receiver<io::Result<String>>,
    digits: RangeInclusive<Digit>,
    partial_line: String,
    line_number: u64,
    pub bad_lines: u64,
    pub has_ended: bool,
}

impl Input {
    pub fn open(digits: RangeInclusive<Digit>) -> Result<Self, Failure> {
        let (sender, pieces) = mpsc::sync_channel(MAX_GATHERED / READ_SIZE);
        std::thread::Builder::new().spawn(move || read_pieces(&sender)).map_err(unreadable)?;
        let partial_line = String::new();
        Ok(Self { pieces, digits, partial_line, line_number: 0, bad_lines: 0, has_ended: false })
    }

    /// Waits for more puzzles. There are none once the input or the run has ended.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Request>, Failure> {
        let (mut request, mut began) = (Request::new(self.digits.clone()), Instant::now());
        while !self.has_ended && budget.stop(Duration::ZERO).is_none() {
            let is_empty = request.count == 0;
            if is_empty {
                began = Instant::now();
            } else if request.lines.len() > MAX_GATHERED || began.elapsed() > MAX_WAIT {
                break;
            }
            let wait = match request.lines.lines().nth(1) {
                _ if is_empty => POLL,
                None => Duration::ZERO,
                Some(_) => PAUSE,
            };
            match self.pieces.recv_timeout(wait) {
                Ok(piece) => self.take(&piece.map_err(unreadable)?, &mut request),
                Err(RecvTimeoutError::Timeout) if is_empty => {}
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    self.take("\n", &mut request);
                    self.has_ended = true;
                }
            }
        }
        Ok((request.count > 0).then_some(request))
    }

    fn take(&mut self, piece: &str, request: &mut Request) {
        for part in piece.split_inclusive('\n') {
            // The rest of an endless line is dropped; what is kept is too long for a puzzle.
            if self.partial_line.len() <= MAX_LINE {
                self.partial_line += part;
            }
            if part.ends_with('\n') {
                self.line_number += 1;
                let line = std::mem::take(&mut self.partial_line);
                line.split('\r').for_each(|line| self.take_line(line, request));
            }
        }
    }

    /// Besides `13#7`, a line may be `13 7`, as `tchisla-verify run` sends it, or `13#7 = …`, as
    /// on a sheet.
    fn take_line(&mut self, line: &str, request: &mut Request) {
        let before = |text, mark| str::split_once(text, mark).map_or(text, |(start, _)| start);
        let text = before(before(line, "="), " # ").trim();
        if text.is_empty() || text.starts_with('#') || text.starts_with("Name:") {
            return;
        }
        let Err(error) = request.add(text) else { return };
        let pair = text.rsplit_once([' ', '\t']);
        if pair.is_some_and(|(target, digit)| request.add(&format!("{target}#{digit}")).is_ok()) {
            return;
        }
        self.bad_lines += 1;
        if self.bad_lines <= MAX_SHOWN {
            Failure::at(format!("line {}: {error}", self.line_number), text, error.span).print();
        }
    }
}

fn unreadable(error: io::Error) -> Failure {
    Failure::new(format!("cannot read standard input: {error}"))
}

/// Sends each piece of the input as it arrives. A byte-order mark says if it is UTF-16.
fn read_pieces(sender: &SyncSender<io::Result<String>>) {
    let (mut decoder, mut bytes) = (encoding_rs::UTF_8.new_decoder(), vec![0; READ_SIZE]);
    loop {
        let length = match io::stdin().read(&mut bytes) {
            Ok(length) => length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return drop(sender.send(Err(error))),
        };
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(length).unwrap_or(0));
        let _ = decoder.decode_to_string(&bytes[..length], &mut text, length == 0);
        text.shrink_to_fit();
        if sender.send(Ok(text)).is_err() || length == 0 {
            return;
        }
    }
}
