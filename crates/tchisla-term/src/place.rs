//! Where a path really leads, even if nothing is there yet.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// What writing to a path would write to.
#[derive(PartialEq)]
pub(crate) enum Place {
    Stdout,
    Stderr,
    /// A device, a pipe, or a file that the shell has opened for us. It can only be added to.
    Stream(PathBuf),
    /// A plain file, or the name for a new one, with every link followed.
    File(PathBuf),
}

impl Place {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it names a folder"));
        }
        let mut path = std::path::absolute(path)?;
        // Links are followed one by one: the last may lead to nothing yet, and `/dev/stdout` must
        // not be taken for the file behind it.
        for _ in 0..MAX_LINKS {
            let (folder, name) =
                path.parent().zip(path.file_name()).ok_or(io::ErrorKind::NotFound)?;
            let folder = fs::canonicalize(folder)?;
            let found = folder.join(name);
            if lists_descriptors(&folder) {
                return Ok(match name.to_str() {
                    Some("1") => Self::Stdout,
                    Some("2") => Self::Stderr,
                    _ => Self::Stream(found),
                });
            }
            match fs::read_link(&found) {
                Ok(target) => path = folder.join(target),
                Err(_) if found.exists() && !found.is_file() => return Ok(Self::Stream(found)),
                Err(_) => return Ok(Self::File(found)),
            }
        }
        Err(io::Error::other("its links lead in a circle"))
    }
}

fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Whether two paths lead to one plain file, which need not exist yet. Devices and pipes are never
/// the same, since writing to them destroys nothing.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.is_file() && b.is_file() {
        return same_file::is_same_file(a, b).unwrap_or(false) || is_same_name(a, b);
    }
    is_same_name(a, b)
}

fn is_same_name(a: &Path, b: &Path) -> bool {
    let (Ok(Place::File(a)), Ok(Place::File(b))) = (Place::of(a), Place::of(b)) else {
        return false;
    };
    // The usual file systems of these two ignore letter case.
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    a == b || (ignores_case && !a.exists() && a.as_os_str().eq_ignore_ascii_case(&b))
}

/// Whether `input`, where `-` is standard input, is read from the file at `path`.
pub(crate) fn is_read_from(input: &Path, path: &Path) -> bool {
    if input != Path::new("-") {
        return is_same_file(input, path);
    }
    is_behind(Handle::stdin(), path)
}

/// Whether a standard stream has been redirected to or from the file at `path`.
pub(crate) fn is_behind(stream: io::Result<Handle>, path: &Path) -> bool {
    path.is_file()
        && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|it| it == stream))
}
