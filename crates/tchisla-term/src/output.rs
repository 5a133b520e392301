//! Standard output, or a file that is replaced only once it is complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;

use crate::Failure;

/// Where results go. Until [`commit`](Self::commit), a file keeps its old contents.
pub struct Output {
    writer: BufWriter<Sink>,
    colour: bool,
}

enum Sink {
    Stdout(io::Stdout),
    /// A device or a pipe, which can't be replaced.
    Direct(File),
    /// A file with no name, so that no interruption can leave it behind.
    Draft(File, PathBuf),
}

impl Output {
    /// The file at `path`, or standard output if there is none or it is `-`.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let sink = match path.filter(|path| *path != Path::new("-")) {
            None => Sink::Stdout(io::stdout()),
            Some(path) => Sink::file(path).map_err(|error| {
                Failure::new(format!("cannot write {}: {error}", path.display()))
            })?,
        };
        let colour = matches!(&sink, Sink::Stdout(stdout) if AutoStream::choice(stdout) != ColorChoice::Never);
        Ok(Self { writer: BufWriter::with_capacity(1 << 16, sink), colour })
    }

    /// The style, or a plain one where colour is not wanted.
    pub fn style(&self, style: Style) -> Style {
        if self.colour { style } else { Style::new() }
    }

    /// Whether this is a file that [`commit`](Self::commit) would replace.
    pub fn is_file(&self) -> bool {
        matches!(self.writer.get_ref(), Sink::Draft(..))
    }

    /// Writes out what is left, and puts a file in its place in one step.
    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        let Sink::Draft(draft, path) = self.writer.get_mut() else { return Ok(()) };
        let create = |name: &Path| File::create_new(name);
        let mut complete = tempfile::Builder::new().make_in(folder_of(path), create)?;
        if let Ok(old) = fs::metadata(&path) {
            complete.as_file().set_permissions(old.permissions())?;
        }
        io::Seek::rewind(draft)?;
        io::copy(draft, complete.as_file_mut())?;
        complete.as_file().sync_all()?;
        complete.persist(&path).map(drop).map_err(io::Error::from)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Sink {
    fn file(path: &Path) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return File::create(path).map(Self::Direct);
        }
        // Through a link, it is the file behind it that is replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Ok(Self::Draft(tempfile::tempfile_in(folder_of(&path))?, path))
    }

    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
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
