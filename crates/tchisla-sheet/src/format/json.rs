//! JSON lines. An object is a row, under a header made of its keys.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::lines::{Line, Lines};
use super::text::arrived;
use crate::Cause;
use crate::cell::{Cell, as_line};
use crate::layout::Reader;
use crate::wording::arithmetic::holds_arithmetic;

type Fields = BTreeMap<String, Cell>;

/// The header in force, which changes when an object has other keys.
#[derive(Default)]
pub(super) struct Records {
    keys: Vec<String>,
}

pub(super) fn is_object(line: &str) -> bool {
    line.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

impl Records {
    pub(super) fn read(&mut self, line: &Line, lines: &Lines<'_>, reader: &mut Reader<'_>) {
        let Some(own) = fields(&line.text, true) else {
            return reader.bad_line(line.number, &line.text, Cause::BadRecord);
        };
        let is_new = !own.keys().eq(&self.keys) || !reader.is_in_table();
        if is_new {
            self.keys = own.keys().cloned().collect();
        }
        let cells: Vec<Cell> = own.into_values().collect();
        if is_new {
            // Objects with other keys tell nothing of these, and looking far would take time.
            let alike = |distance: usize| {
                let next = fields(arrived(lines, distance)?, true)
                    .filter(|next| next.keys().eq(&self.keys))?;
                Some(Cow::Owned(next.into_values().collect()))
            };
            let below = |distance: usize| {
                distance.checked_sub(1).map_or(Some(Cow::Borrowed(&cells[..])), alike)
            };
            reader.end_table();
            reader.is_json = true;
            let header: Vec<Cell> = self.keys.iter().map(|key| Cell::from(&**key)).collect();
            if !reader.header(line.number, &header, &below) {
                return match holds_arithmetic(&as_line(&cells)) {
                    true => reader.bad_line(line.number, &line.text, Cause::BadRecord),
                    false => reader.skip_line(line.number, &line.text),
                };
            }
        }
        reader.record(line.number, &cells);
    }
}

/// The fields of an object as text, with those of any object directly inside it. Numbers stay as
/// they are written, however long.
fn fields(text: &str, is_outer: bool) -> Option<Fields> {
    let raw: BTreeMap<String, &RawValue> =
        serde_json::from_str(text.trim().trim_end_matches(',')).ok()?;
    let (mut own, mut inner) = (Fields::new(), Fields::new());
    for (key, value) in raw {
        let value = value.get();
        let text = match value.as_bytes().first() {
            Some(b'{') if is_outer => {
                inner.extend(fields(value, false)?);
                continue;
            }
            Some(b'"') => serde_json::from_str(value).ok()?,
            Some(b'[') => serde_json::from_str(value)
                .map_or_else(|_| value.into(), |texts: Vec<String>| texts.join("\n")),
            Some(b'n') => String::new(),
            _ => value.into(),
        };
        own.insert(key, Cell::from(&*text));
    }
    inner.append(&mut own);
    Some(inner)
}
