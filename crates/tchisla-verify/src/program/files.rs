//! The sheets that the command line names, and whose they are.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use tchisla_term::Failure;
use walkdir::{DirEntry, WalkDir};

use super::ranking::identity;
use super::report::{CSV_START, JSON_START};

const SHEET_KINDS: [&str; 5] = ["txt", "md", "csv", "tsv", "xlsx"];

pub struct Sheet {
    /// `None` is standard input.
    pub path: Option<PathBuf>,
    pub candidate: String,
}

impl Sheet {
    pub fn is_workbook(&self) -> bool {
        self.path.as_ref().is_some_and(|path| has_extension(path, &["xlsx"]))
    }

    pub fn name(&self) -> String {
        self.path.as_ref().map_or("stdin".into(), |path| path.display().to_string())
    }
}

/// The files, with folders opened in order of name, and what could not be listed. In a folder,
/// the files in `ours`, hidden files and earlier reports are no sheets.
pub fn list(arguments: &[PathBuf], ours: &[&Path]) -> (Vec<Sheet>, Vec<Failure>) {
    let ours: HashSet<PathBuf> =
        ours.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
    let (mut paths, mut failures) = (Vec::new(), Vec::new());
    for argument in arguments {
        if !argument.is_dir() {
            paths.push(Some(argument.clone()).filter(|path| path != Path::new("-")));
            continue;
        }
        for found in WalkDir::new(argument)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_visible)
        {
            match found {
                Ok(found) if !found.file_type().is_file() || is_report(found.path()) => {}
                Ok(found)
                    if fs::canonicalize(found.path()).is_ok_and(|path| ours.contains(&path)) => {}
                Ok(found) => paths.push(Some(found.into_path())),
                Err(error) => failures.push(Failure::new(error)),
            }
        }
    }
    (named(paths), failures)
}

/// `~$` marks the lock file of a workbook that is open.
fn is_visible(found: &DirEntry) -> bool {
    let name = found.file_name().to_string_lossy();
    found.depth() == 0
        || !(name.starts_with('.')
            || name.starts_with("~$")
            || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&&*name))
}

/// A candidate is a file's name. Where that would make one person of two, as with
/// `ada/answers.txt` and `bob/Answers.txt`, or `j.smith` and `j.jones`, it is the path.
fn named(paths: Vec<Option<PathBuf>>) -> Vec<Sheet> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let long = |path: &Path| {
        let short = if has_extension(path, &SHEET_KINDS) { &path.with_extension("") } else { path };
        short.display().to_string()
    };
    let mut owners: HashMap<String, HashSet<String>> = HashMap::new();
    for path in paths.iter().flatten() {
        owners.entry(identity(&stem(path))).or_default().insert(identity(&long(path)));
    }
    let candidate =
        |path: &PathBuf| match owners.get(&identity(&stem(path))).map_or(0, HashSet::len) {
            ..=1 => stem(path),
            _ => long(path),
        };
    paths
        .into_iter()
        .map(|path| Sheet { candidate: path.as_ref().map_or("stdin".into(), candidate), path })
        .collect()
}

fn has_extension(path: &Path, kinds: &[&str]) -> bool {
    path.extension().is_some_and(|own| kinds.iter().any(|kind| own.eq_ignore_ascii_case(kind)))
}

fn is_report(path: &Path) -> bool {
    let mut start = [0; CSV_START.len()];
    let read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    has_extension(path, &["html"])
        || (read.is_ok()
            && [CSV_START, JSON_START].iter().any(|own| start.starts_with(own.as_bytes())))
}
