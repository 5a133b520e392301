//! A stream of bytes as numbered lines of bounded length.

use std::collections::VecDeque;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Decoder;

use super::limits::MAX_LINE;

const CHUNK: usize = 256 << 10;
/// How many bytes the encoding is told from.
const EVIDENCE: usize = 16 << 10;

pub(super) struct Line {
    pub(super) number: usize,
    pub(super) text: String,
    /// Whether the rest of it, past the limit, was dropped.
    pub(super) is_cut: bool,
}

pub(super) struct Lines<'a> {
    input: &'a mut dyn Read,
    /// There is none while all has been ASCII, which says nothing of the encoding.
    decoder: Option<Decoder>,
    /// The whole lines that have been read and not yet taken.
    pub(super) arrived: VecDeque<Line>,
    partial: Line,
    after_return: bool,
    has_ended: bool,
}

/// What the input has ready, or nothing at its end. It waits only if there is neither.
pub(super) fn read_chunk(input: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut chunk = vec![0; CHUNK];
    let length = loop {
        match input.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => break result?,
        }
    };
    chunk.truncate(length);
    Ok(chunk)
}

impl<'a> Lines<'a> {
    pub(super) fn new(start: Vec<u8>, input: &'a mut dyn Read) -> Self {
        let partial = Line { number: 1, text: String::new(), is_cut: false };
        let mut lines = Self {
            input,
            decoder: None,
            arrived: VecDeque::new(),
            partial,
            after_return: false,
            has_ended: false,
        };
        lines.take_in(&start);
        lines
    }

    /// The line at this distance, waiting for it if need be.
    pub(super) fn wait_for(&mut self, distance: usize) -> io::Result<Option<&Line>> {
        while self.arrived.len() <= distance && !self.has_ended {
            let chunk = read_chunk(self.input)?;
            self.take_in(&chunk);
        }
        Ok(self.arrived.get(distance))
    }

    /// The start of a line that has not ended yet, as a file's last line may never do.
    pub(super) fn unfinished(&self) -> &str {
        &self.partial.text
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Line>> {
        self.wait_for(0)?;
        Ok(self.arrived.pop_front())
    }

    /// A line ends at LF, CR or both.
    fn take_in(&mut self, chunk: &[u8]) {
        self.has_ended = chunk.is_empty();
        let text = self.decode(chunk);
        for piece in text.split_inclusive(['\n', '\r']) {
            if std::mem::replace(&mut self.after_return, piece.ends_with('\r')) && piece == "\n" {
                continue;
            }
            let content = piece.trim_end_matches(['\n', '\r']);
            let room = if self.partial.is_cut {
                0
            } else {
                content.floor_char_boundary(MAX_LINE - self.partial.text.len())
            };
            self.partial.text += &content[..room];
            self.partial.is_cut |= room < content.len();
            if content.len() < piece.len() {
                self.end_line();
            }
        }
        if self.has_ended && !self.partial.text.is_empty() {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        let next = Line { number: self.partial.number + 1, text: String::new(), is_cut: false };
        self.arrived.push_back(std::mem::replace(&mut self.partial, next));
    }

    fn decode(&mut self, chunk: &[u8]) -> String {
        if self.decoder.is_none() && !chunk.is_ascii() {
            let start = encoding_rs::Encoding::ascii_valid_up_to(chunk).saturating_sub(100);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&chunk[start..chunk.len().min(start + EVIDENCE)], false);
            // A sheet has too few letters to tell its language, so the guess leans to the West.
            self.decoder = Some(detector.guess(Some(b"uk"), Utf8Detection::Allow).new_decoder());
        }
        let Some(decoder) = &mut self.decoder else {
            return String::from_utf8_lossy(chunk).into_owned();
        };
        let mut text =
            String::with_capacity(decoder.max_utf8_buffer_length(chunk.len()).unwrap_or(0));
        let _ = decoder.decode_to_string(chunk, &mut text, chunk.is_empty());
        text
    }
}
