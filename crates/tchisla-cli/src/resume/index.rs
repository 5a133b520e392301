//! The best row that a file has for each puzzle, in sixteen bytes a row.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use tchisla_expr::Puzzle;

use super::saved::{Form, Misfit};

/// Whole targets below this size stand for themselves. Others are numbered from here up.
const LARGE: i64 = 1 << 58;
const OFFSET_BITS: u32 = 48;

/// These sort by target, then by digit, then best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    puzzle: i64,
    /// Above the offset: 0 if settled with an answer, 1 if settled with none, else more than the count.
    rank_and_offset: u64,
}

impl Entry {
    pub fn offset(self) -> u64 {
        self.rank_and_offset & ((1 << OFFSET_BITS) - 1)
    }

    pub fn is_settled(self) -> bool {
        self.rank_and_offset >> OFFSET_BITS <= 1
    }

    pub fn has_no_answer(self) -> bool {
        self.rank_and_offset >> OFFSET_BITS == 1
    }
}

pub struct Index {
    pub entries: Vec<Entry>,
    /// How many rows the file has, counting those that a better one has replaced.
    pub rows: usize,
    numbered: HashMap<String, i64>,
}

fn small(target: &str) -> Option<i64> {
    target.parse().ok().filter(|target| (-LARGE..LARGE).contains(target))
}

fn key(target: i64, digit: u8) -> i64 {
    target * 16 + i64::from(digit)
}

impl Index {
    pub fn of(file: &File, form: &Form) -> Result<Self, Misfit> {
        let (mut entries, mut numbered) = (Vec::new(), HashMap::new());
        form.scan(file, |row, offset| {
            let next = LARGE + numbered.len() as i64;
            let target = small(row.target)
                .unwrap_or_else(|| *numbered.entry(row.target.to_owned()).or_insert(next));
            let rank = match row.count {
                count if row.is_settled() => u16::from(count.is_none()),
                count => {
                    count.and_then(|it| u16::try_from(it).ok()?.checked_add(2)).unwrap_or(u16::MAX)
                }
            };
            let rank_and_offset = (u64::from(rank) << OFFSET_BITS) | offset;
            entries.push(Entry { puzzle: key(target, row.digit), rank_and_offset });
        })?;
        let rows = entries.len();
        entries.sort_unstable();
        entries.dedup_by_key(|entry| entry.puzzle);
        Ok(Self { entries, rows, numbered })
    }

    /// For each puzzle, its place among the entries.
    pub fn find(
        &self,
        puzzles: impl Iterator<Item = Puzzle>,
    ) -> impl Iterator<Item = Option<usize>> {
        let mut next = 0;
        puzzles.map(move |Puzzle { target, digit }| {
            let whole = target.is_integer().then(|| i64::try_from(target.numer()).ok()).flatten();
            let target = whole
                .filter(|target| (-LARGE..LARGE).contains(target))
                .or_else(|| self.numbered.get(&target.to_string()).copied())?;
            let wanted = key(target, digit.get());
            // In a range, each puzzle follows the one before.
            if self.entries.get(next).is_none_or(|entry| entry.puzzle != wanted) {
                next = self.entries.binary_search_by_key(&wanted, |entry| entry.puzzle).ok()?;
            }
            next += 1;
            Some(next - 1)
        })
    }
}

const PAGE: u64 = 1 << 14;
const MAX_PAGES: usize = 512;

/// Copies lines by their offsets. Each run has added its rows in order, so a few pages of the file
/// serve for long.
pub fn copy_lines(
    mut file: &File,
    offsets: impl Iterator<Item = u64>,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut pages: HashMap<u64, Vec<u8>> = HashMap::new();
    for mut offset in offsets {
        loop {
            let number = offset / PAGE;
            if !pages.contains_key(&number) {
                if pages.len() == MAX_PAGES {
                    pages.clear();
                }
                let mut page = Vec::with_capacity(PAGE as usize);
                file.seek(SeekFrom::Start(number * PAGE))?;
                file.take(PAGE).read_to_end(&mut page)?;
                pages.insert(number, page);
            }
            let rest = pages[&number].get((offset % PAGE) as usize..).unwrap_or_default();
            let part = rest.split_inclusive(|&byte| byte == b'\n').next();
            let part = part.ok_or(io::ErrorKind::UnexpectedEof)?;
            output.write_all(part)?;
            offset += part.len() as u64;
            if part.ends_with(b"\n") {
                break;
            }
        }
    }
    Ok(())
}
