//! Walks through an XML part of a packed document.

use std::io::{BufReader, Read};

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::limits::{Archive, MAX_UNPACKED};
use crate::Error;

/// Elements have the prefixes that every program gives them: `w:p`, `table:table-cell`.
pub(super) enum Step<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub(super) struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub(super) fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found = attributes
            .with_checks(false)
            .map_while(Result::ok)
            .find(|attribute| attribute.key.0 == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub(super) fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }
}

/// Visits the part, if there is one, but not the insides of the `unread` elements.
pub(super) fn walk(
    archive: &mut Archive<'_>,
    part: &str,
    unread: &[&str],
    mut visit: impl FnMut(Step<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    if archive.index_for_name(part).is_none() {
        return Ok(());
    }
    let part = archive.by_name(part).map_err(Error::damaged)?;
    if part.size() > MAX_UNPACKED {
        return Err(Error::TooLarge);
    }
    let mut xml =
        quick_xml::Reader::from_reader(BufReader::with_capacity(1 << 16, part.take(MAX_UNPACKED)));
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth, mut unread_from) = (Vec::new(), 0usize, None);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(Error::damaged)? {
            Event::Start(_) if depth > MAX_DEPTH => return Err(Error::TooLarge),
            Event::Start(start) => {
                unread_from = unread_from.or(unread.contains(&start.name().0).then_some(depth));
                depth += 1;
                if unread_from.is_none() {
                    visit(Step::Open(start.name().0, Attributes(&start)))?;
                }
            }
            Event::End(end) => {
                depth = depth.saturating_sub(1);
                if unread_from.is_none() {
                    visit(Step::Close(end.name().0))?;
                }
                unread_from.take_if(|from| *from == depth);
            }
            Event::Eof if depth > 0 => return Err(Error::damaged("its text breaks off")),
            Event::Eof => return Ok(()),
            _ if unread_from.is_some() => {}
            Event::Text(text) => visit(Step::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => {
                let character = name.resolve_char_ref().ok().flatten().map(String::from);
                visit(Step::Text(
                    character
                        .as_deref()
                        .or(resolve_predefined_entity(&name.xml10_content()))
                        .unwrap_or_default(),
                ))?;
            }
            _ => {}
        }
    }
}

const MAX_DEPTH: usize = 1000;
