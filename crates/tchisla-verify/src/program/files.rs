//! The sheets that the command line names, and whose they are.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use tchisla_term::Failure;
use walkdir::{DirEntry, WalkDir};

pub struct Sheet {
    /// `None` is standard input.
    pub path: Option<PathBuf>,
    pub candidate: String,
}

impl Sheet {
    pub fn name(&self) -> String {
        self.path.as_ref().map_or("stdin".into(), |path| path.display().to_string())
    }
}

/// The files, with folders opened in order of name, and what could not be listed. In a folder,
/// the files in `ours`, hidden files and earlier HTML reports are no sheets.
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
                Ok(found)
                    if !found.file_type().is_file()
                        || found.path().extension().is_some_and(|kind| kind == "html") => {}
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

/// A candidate is a file's name. Where two folders hold that name, as in `ada/answers.txt` and
/// `bob/answers.txt`, it is the path.
fn named(paths: Vec<Option<PathBuf>>) -> Vec<Sheet> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut folders: HashMap<String, HashSet<PathBuf>> = HashMap::new();
    for path in paths.iter().flatten() {
        folders.entry(stem(path)).or_default().extend(path.parent().map(Path::to_owned));
    }
    let candidate = |path: &PathBuf| match folders.get(&stem(path)).map_or(0, HashSet::len) {
        ..=1 => stem(path),
        _ => path.with_extension("").display().to_string(),
    };
    paths
        .into_iter()
        .map(|path| Sheet { candidate: path.as_ref().map_or("stdin".into(), candidate), path })
        .collect()
}
