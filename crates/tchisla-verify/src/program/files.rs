//! The files that the command line names.

use std::collections::HashSet;
use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use tchisla_sheet::{Found, LeftOut};
use tchisla_term::{Failure, is_same_file};
use walkdir::{DirEntry, WalkDir};

use super::options::Options;

pub struct Sheet {
    /// `-` is standard input.
    pub path: PathBuf,
    pub found: Found,
}

impl Sheet {
    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    pub fn name(&self) -> String {
        if self.is_stdin() { "stdin".into() } else { self.path.display().to_string() }
    }
}

/// Each file once, with folders opened in order of name; and what could not be listed. In a
/// folder, hidden files, the key and the report that is about to be replaced are left out.
pub fn list(arguments: &[PathBuf], options: &Options) -> (Vec<Sheet>, Vec<Failure>) {
    let (mut sheets, mut failures) = (Vec::new(), Vec::new());
    for argument in arguments {
        if !argument.is_dir() {
            let found = if arguments.len() == 1 { Found::Alone } else { Found::AmongOthers };
            sheets.push(Sheet { path: argument.clone(), found });
            continue;
        }
        let walk = WalkDir::new(argument).follow_links(true).sort_by_file_name();
        for found in walk.into_iter().filter_entry(is_visible) {
            match found {
                Ok(found) if !found.file_type().is_file() || is_ours(found.path(), options) => {}
                Ok(found) => sheets.push(Sheet { path: found.into_path(), found: Found::InFolder }),
                Err(error) => failures.push(Failure::new(error)),
            }
        }
    }
    // Only the folder is resolved: a link to another's sheet is still a sheet handed in.
    let mut seen = HashSet::new();
    sheets.retain(|Sheet { path, .. }| {
        let folder =
            Path::new(".").join(path).parent().and_then(|folder| folder.canonicalize().ok());
        folder.zip(path.file_name()).is_none_or(|(folder, name)| seen.insert(folder.join(name)))
    });
    (sheets, failures)
}

/// `~$` marks the lock file of a workbook that is open.
fn is_visible(found: &DirEntry) -> bool {
    let name = found.file_name().to_string_lossy();
    found.depth() == 0
        || !(name.starts_with('.')
            || name.starts_with("~$")
            || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&&*name))
}

/// Any other file that `--output` names stays in the list, and so is spared.
fn is_ours(path: &Path, options: &Options) -> bool {
    let is = |own: Option<&Path>| own.is_some_and(|own| is_same_file(own, path));
    let is_empty = || fs::metadata(path).is_ok_and(|found| found.len() == 0);
    is(options.key.as_deref())
        || is(Some(Path::new("/dev/stdout")))
        || is(Some(Path::new("/dev/stderr")))
        || (is(options.output.as_deref()) && (is_empty() || is_report(path)))
}

fn is_report(path: &Path) -> bool {
    let options = tchisla_sheet::Options { found: Found::InFolder, ..Default::default() };
    let read = |file| {
        tchisla_sheet::read_sheet(file, &path.to_string_lossy(), &options, |_| {
            ControlFlow::Break(())
        })
        .ok()
    };
    File::open(path).ok().and_then(read).is_some_and(|read| read.left_out == Some(LeftOut::Report))
}
