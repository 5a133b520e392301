//! Standard output, or a file that is replaced only once it is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use tempfile::NamedTempFile;

use crate::Failure;
use crate::place::{Place, is_behind, is_read_from};

/// Where results go. Until [`commit`](Self::commit), a file keeps its old contents.
pub struct Output {
    writer: BufWriter<Sink>,
    colour: bool,
}

enum Sink {
    Stdout(io::Stdout),
    Stderr(io::Stderr),
    /// A device or a pipe, which can't be replaced.
    Direct(File),
    /// A file with no name, so that no interruption can leave it behind.
    Draft(File, PathBuf),
}

impl Output {
    /// The file at `path`, or standard output if there is none or it is `-`.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let path = path.unwrap_or(Path::new("-"));
        let sink = Sink::open(path)
            .map_err(|error| Failure::new(format!("cannot write {}: {error}", path.display())))?;
        let colour = matches!(&sink, Sink::Stdout(stdout) if AutoStream::choice(stdout) != ColorChoice::Never);
        Ok(Self { writer: BufWriter::with_capacity(1 << 16, sink), colour })
    }

    /// Like [`open`](Self::open), but refuses to replace any of the `inputs`, by whatever path or
    /// link it is named. Among them, `-` is standard input.
    pub fn open_sparing(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self, Failure> {
        let output = Self::open(path)?;
        let Sink::Draft(_, replaced) = output.writer.get_ref() else { return Ok(output) };
        match inputs.into_iter().find(|input| is_read_from(input.as_ref(), replaced)) {
            None => Ok(output),
            Some(_) => Err(Failure::new(format!(
                "{} is read by this command, and would be lost; write to another file",
                path.unwrap_or(replaced).display()
            ))),
        }
    }

    /// The style, or a plain one where colour is not wanted.
    pub fn style(&self, style: Style) -> Style {
        if self.colour { style } else { Style::new() }
    }

    /// Whether colour is wanted.
    pub fn has_colour(&self) -> bool {
        self.colour
    }

    /// Whether this is a file that [`commit`](Self::commit) would replace.
    pub fn is_file(&self) -> bool {
        matches!(self.writer.get_ref(), Sink::Draft(..))
    }

    /// Whether this would replace the file that `other` writes to as standard output.
    pub fn would_replace(&self, other: &Self) -> bool {
        matches!(
            (self.writer.get_ref(), other.writer.get_ref()),
            (Sink::Draft(_, path), Sink::Stdout(_)) if is_behind(same_file::Handle::stdout(), path)
        )
    }

    /// Writes out what is left, and puts a file in its place in one step.
    pub fn commit(self) -> io::Result<()> {
        Self::commit_all([self])
    }

    /// Commits outputs that belong together. If the disk fills up, no file is replaced.
    pub fn commit_all(outputs: impl IntoIterator<Item = Self>) -> io::Result<()> {
        let complete: Vec<_> = outputs.into_iter().map(Self::finish).collect::<Result<_, _>>()?;
        for (file, path) in complete.into_iter().flatten() {
            file.persist(path)?;
        }
        Ok(())
    }

    /// For a file: its new contents, safely on disk beside it.
    fn finish(mut self) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
        self.writer.flush()?;
        let Sink::Draft(draft, path) = self.writer.get_mut() else { return Ok(None) };
        let create = |name: &Path| File::create_new(name);
        let mut complete = tempfile::Builder::new().make_in(folder_of(path), create)?;
        if let Ok(old) = fs::metadata(&path) {
            keep_owner(complete.as_file(), &old);
            complete.as_file().set_permissions(old.permissions())?;
        }
        io::Seek::rewind(draft)?;
        io::copy(draft, complete.as_file_mut())?;
        complete.as_file().sync_all()?;
        Ok(Some((complete, path.clone())))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// As far as the user may: only root can give a file away, but anyone can choose among their groups.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(old.gid())).and_then(|()| fchown(file, Some(old.uid()), None));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let append = |path: &Path| File::options().append(true).open(path);
        Ok(match Place::of(path)? {
            Place::Stdout => Self::Stdout(io::stdout()),
            Place::Stderr => Self::Stderr(io::stderr()),
            Place::Stream(path) => Self::Direct(append(&path)?),
            Place::File(path) => {
                // Renaming over a file needs no right to write to it, so that is asked for here.
                if path.exists() {
                    append(&path)?;
                }
                Self::Draft(tempfile::tempfile_in(folder_of(&path))?, path)
            }
        })
    }

    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Stderr(stderr) => stderr,
            Self::Direct(file) | Self::Draft(file, _) => file,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
