//! The numbered lists of a docx document. Word turns a typed `7.` into one, and then the text no
//! longer has the number.

use std::collections::HashMap;

use super::limits::{Archive, Budget};
use super::xml::{Step, walk};
use crate::Error;

#[derive(Default)]
pub(super) struct Lists {
    definitions: HashMap<String, String>,
    /// The first number of each level that is numbered, by the definition or the list that sets it.
    starts: HashMap<(String, usize), usize>,
    counts: HashMap<(String, usize), usize>,
    /// The list of each paragraph style that has one.
    pub(super) styles: HashMap<String, String>,
}

impl Lists {
    pub(super) fn read(archive: &mut Archive<'_>) -> Result<Self, Error> {
        let (mut lists, mut budget) = (Self::default(), Budget::default());
        let (mut owner, mut level, mut start) = (String::new(), 0, 1);
        walk(archive, "word/numbering.xml", &[], |step| {
            let Step::Open(name, attributes) = step else { return Ok(()) };
            let get = |name| attributes.get(name).unwrap_or_default();
            match name {
                "w:abstractNum" => owner = format!("definition {}", get("w:abstractNumId")),
                "w:num" => owner = get("w:numId"),
                "w:abstractNumId" => {
                    lists.definitions.insert(owner.clone(), format!("definition {}", get("w:val")));
                }
                "w:lvl" | "w:lvlOverride" => {
                    (level, start) = (attributes.number("w:ilvl").unwrap_or(0), 1)
                }
                "w:start" => start = attributes.number("w:val").unwrap_or(1),
                "w:numFmt" if get("w:val") == "decimal" => {
                    lists.starts.insert((owner.clone(), level), start);
                }
                "w:startOverride" => {
                    lists
                        .starts
                        .insert((owner.clone(), level), attributes.number("w:val").unwrap_or(1));
                }
                _ => {}
            }
            budget.spend(1, owner.len())
        })?;
        walk(archive, "word/styles.xml", &[], |step| {
            match step {
                Step::Open("w:style", attributes) => {
                    owner = attributes.get("w:styleId").unwrap_or_default()
                }
                Step::Open("w:numId", attributes) => {
                    lists.styles.extend(attributes.get("w:val").map(|list| (owner.clone(), list)))
                }
                _ => return Ok(()),
            }
            budget.spend(1, owner.len())
        })?;
        Ok(lists)
    }

    /// The label of the next paragraph of a list, if that is a number.
    pub(super) fn next_label(&mut self, list: &str, level: usize) -> Option<String> {
        let defined = (self.definitions.get(list)?.clone(), level);
        let own = (list.to_owned(), level);
        let first = *self.starts.get(&defined)?;
        let (first, counter) =
            self.starts.get(&own).map_or((first, defined), |first| (*first, own));
        let count = self.counts.entry(counter).or_default();
        *count += 1;
        Some(format!("{}. ", first.saturating_add(*count - 1)))
    }
}
