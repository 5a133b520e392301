//! Runs the built programs.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(tchisla_tests::build_programs);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn command(words: &[&str]) -> Command {
    let mut command = Command::new(PROGRAMS.join(words[0]));
    command.args(&words[1..]).current_dir(root()).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run_words(words: &[&str], input: &[u8]) -> Run {
    finish(&mut command(words), input)
}

fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs a command line, split as a shell would split it.
pub fn pipe(line: &str, input: impl AsRef<[u8]>) -> Run {
    let words = shlex::split(line).unwrap();
    run_words(&words.iter().map(String::as_str).collect::<Vec<_>>(), input.as_ref())
}

pub fn run(line: &str) -> Run {
    pipe(line, "")
}

/// A scratch folder in which to run commands.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            let path = folder.path(name);
            fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| fs::write(path, bytes))
                .unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a line of `sh`, so that it may have pipes and redirections.
    pub fn run(&self, line: &str) -> Run {
        let path = format!("{}:{}", PROGRAMS.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell
            .args(["-c", line])
            .env("PATH", path)
            .env_remove("CLICOLOR_FORCE")
            .current_dir(&self.0);
        finish(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), b"")
    }
}

/// Commands with all that they print, for a snapshot.
pub fn transcript(lines: &[&str]) -> String {
    let shown = |line: &&str| {
        let Run { status, out, err } = run(line);
        format!("$ {line}\n{out}{err}[exit {status}]\n")
    };
    lines.iter().map(shown).collect::<Vec<_>>().join("\n")
}

impl Run {
    /// The names in a text report's ranking, each with its score.
    pub fn ranking(&self) -> Vec<String> {
        let rows = self.out.lines().skip_while(|line| !line.starts_with("rank")).skip(1);
        let cells = |row: &str| {
            let cells: Vec<&str> =
                row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
            cells[1..3].join(": ")
        };
        rows.map(cells).collect()
    }

    pub fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every JSON record, as text.
    pub fn field(&self, name: &str) -> Vec<String> {
        let text = |record: &Value| {
            record[name].as_str().map_or_else(|| record[name].to_string(), str::to_owned)
        };
        self.records().iter().map(text).collect()
    }
}
