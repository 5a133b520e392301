//! A stream as numbered lines of bounded length.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Room for the longest answer in three-byte characters, with its typeset copy.
pub(super) const MAX_LINE: usize = 100_000;

pub(super) fn too_long() -> String {
    format!("the line is longer than the limit of {MAX_LINE} bytes")
}

pub(super) struct Line {
    pub(super) number: usize,
    pub(super) text: String,
    /// Whether the rest of it, past the limit, was dropped.
    pub(super) is_cut: bool,
}

pub(super) struct Lines<R> {
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    ahead: VecDeque<Line>,
    count: usize,
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(stream: R) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream);
        Self {
            reader: BufReader::with_capacity(1 << 16, decoded),
            ahead: VecDeque::new(),
            count: 0,
            after_return: false,
        }
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Line>> {
        self.ahead.pop_front().map_or_else(|| self.read(), |line| Ok(Some(line)))
    }

    /// Up to `count` lines, without taking them.
    pub(super) fn peek(&mut self, count: usize) -> io::Result<&[Line]> {
        while self.ahead.len() < count
            && let Some(line) = self.read()?
        {
            self.ahead.push_back(line);
        }
        let ahead = self.ahead.make_contiguous();
        Ok(&ahead[..count.min(ahead.len())])
    }

    /// A line ends at LF, CR or both.
    fn read(&mut self) -> io::Result<Option<Line>> {
        if std::mem::take(&mut self.after_return) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let (mut bytes, mut length) = (Vec::new(), 0);
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() && length == 0 {
                return Ok(None);
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            bytes.extend(&part[..part.len().min(MAX_LINE - bytes.len())]);
            length += part.len();
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let (is_whole, used) =
                (end.is_some() || buffer.is_empty(), end.map_or(buffer.len(), |end| end + 1));
            self.reader.consume(used);
            if is_whole {
                break;
            }
        }
        self.count += 1;
        let text = match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) if length > MAX_LINE => {
                String::from_utf8_lossy(error.as_bytes()).into_owned()
            }
            Err(error) => WINDOWS_1252.decode(error.as_bytes()).0.into_owned(),
        };
        Ok(Some(Line { number: self.count, text, is_cut: length > MAX_LINE }))
    }
}
