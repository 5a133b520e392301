//! The files that the command line names.

use std::collections::HashSet;
use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use same_file::Handle;
use tchisla_sheet::{Found, LeftOut};
use tchisla_term::Failure;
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
    let own = OwnFiles::new(options);
    for argument in arguments {
        if !argument.is_dir() {
            let found = if arguments.len() == 1 { Found::Alone } else { Found::AmongOthers };
            sheets.push(Sheet { path: argument.clone(), found });
            continue;
        }
        let walk = WalkDir::new(argument).follow_links(true).sort_by_file_name();
        for found in walk.into_iter().filter_entry(is_visible) {
            match found {
                Ok(found) if !found.file_type().is_file() || own.holds(found.path()) => {}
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

/// The files of this run that are no sheets: the key, and where the output goes.
struct OwnFiles(Vec<Handle>);

impl OwnFiles {
    fn new(options: &Options) -> Self {
        // Any other file that `--output` names stays in the list, and so is spared.
        let is_replaceable = |path: &&Path| {
            fs::metadata(path)
                .is_ok_and(|found| found.is_file() && (found.len() == 0 || is_report(path)))
        };
        let named = [options.key.as_deref(), options.output.as_deref().filter(is_replaceable)];
        let named = named.into_iter().flatten().filter(|path| path.is_file());
        let handles = named.map(Handle::from_path).chain([Handle::stdout(), Handle::stderr()]);
        let is_file = |own: &Handle| own.as_file().metadata().is_ok_and(|found| found.is_file());
        Self(handles.flatten().filter(is_file).collect())
    }

    fn holds(&self, path: &Path) -> bool {
        !self.0.is_empty() && Handle::from_path(path).is_ok_and(|file| self.0.contains(&file))
    }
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
