//! The files that are graded, and whose they are where they name nobody.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use tchisla_sheet::Account;

use crate::roster::identity;

/// After any other dot, a name goes on: `j.smith`.
const EXTENSIONS: [&str; 10] =
    ["txt", "md", "csv", "tsv", "json", "jsonl", "xlsx", "xls", "ods", "docx"];

/// One of the files that are graded together.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) index: usize,
    pub(crate) name: Arc<str>,
    /// The candidate of its answers, where the sheet names none.
    pub(crate) owner: Arc<str>,
    /// The first of the files with this owner, such as `ada.txt` and `ada.docx`.
    pub(crate) first_of_owner: usize,
}

/// How one file was read.
#[derive(Debug)]
pub struct Reading {
    /// The file.
    pub source: Source,
    /// What was found in it, or why it could not be read to its end.
    pub account: Result<Account, tchisla_sheet::Error>,
}

impl Source {
    /// The files with these paths. A file's candidate is its name; or its path, where the name
    /// would make one person of two, as with `ada/answers.txt` and `bob/Answers.txt`.
    pub fn all<'a>(paths: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        let names: Vec<_> = paths.into_iter().map(|path| (path, stem(path), bare(path))).collect();
        let mut sharers: HashMap<String, HashSet<String>> = HashMap::new();
        for (_, stem, bare) in &names {
            sharers.entry(identity(stem)).or_default().insert(identity(bare));
        }
        let (mut firsts, mut seen) = (HashMap::new(), HashSet::new());
        let source = |(index, (path, stem, bare)): (usize, (&'a str, &str, &str))| Self {
            index,
            name: path.into(),
            owner: if sharers[&identity(stem)].len() == 1 { stem.into() } else { bare.into() },
            // A browser gives no folders, so two people's files can have the very same path.
            first_of_owner: match seen.insert(path.to_lowercase()) {
                true => *firsts.entry(identity(bare)).or_insert(index),
                false => index,
            },
        };
        names.into_iter().enumerate().map(source).collect()
    }

    /// Its name without the folders, unless it takes them to tell it from another.
    pub(crate) fn short_name(&self) -> &str {
        let short = Path::new(&*self.name).file_name().and_then(|name| name.to_str());
        short.filter(|short| stem(short) == &*self.owner).unwrap_or(&self.name)
    }

    /// The path that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }
}

fn stem(path: &str) -> &str {
    Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(path)
}

fn bare(path: &str) -> &str {
    let is_known =
        |extension: &str| EXTENSIONS.iter().any(|one| one.eq_ignore_ascii_case(extension));
    path.rsplit_once('.')
        .filter(|(_, extension)| is_known(extension))
        .map_or(path, |(bare, _)| bare)
}
