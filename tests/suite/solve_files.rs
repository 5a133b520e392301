//! What `tchisla solve` does to files: `-o`, and `--resume`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use insta::assert_snapshot;
use tempfile::TempDir;

use crate::program::{PROGRAMS, Run, run};

/// An empty folder in which a shell finds both programs.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn shell(&self, script: &str) -> Run {
        let path = format!("{}:{}", PROGRAMS.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).env("PATH", path).env_remove("CLICOLOR_FORCE");
        let output = shell.current_dir(&self.0).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Run { status: output.status.code().unwrap_or(-1), out, err }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        self.shell("ls -A").out.lines().map(str::to_owned).collect()
    }
}

/// Rows without their answers, which may differ from batch to batch, and without advice.
fn counts(table: &str) -> Vec<String> {
    let kept = |line: &str| match line.split_once(" = ").zip(line.split_once("  # ")) {
        Some(((puzzle, _), (_, count))) => format!("{puzzle} {count}"),
        None => line.split(',').enumerate().filter(|&(at, _)| at != 3).map(|it| it.1).collect(),
    };
    table.lines().map(kept).collect()
}

#[test]
fn the_name_of_the_file_picks_the_format() {
    let folder = Folder::new();
    for (flags, name, start) in [
        ("", "a.CSV", "target,"),
        ("", "a.jsonl", "{\"target\""),
        ("", "a.v2", "4#4 = 4"),
        ("--format json", "a.csv", "{\"target\""),
    ] {
        assert_eq!(folder.shell(&format!("tchisla solve 4#4 {flags} -o {name}")).status, 0);
        assert!(folder.read(name).starts_with(start), "{name}");
    }
    for name in ["b.xlsx", "b.pdf", "b.html"] {
        assert_eq!(folder.shell(&format!("tchisla solve 4#4 -o {name}")).status, 2);
        assert!(!folder.path(name).exists());
    }
}

#[test]
fn output_replaces_only_the_file_that_was_meant() {
    let row = "4#4 = 4  # 1 digit\n";
    for (script, expected) in [
        ("echo old > f; tchisla solve 4#4 -o /dev/stdout >> f", format!("old\n{row}")),
        ("echo old > f; tchisla solve 4#4 -o /dev/fd/3 3>> f", format!("old\n{row}")),
        ("{ echo a; tchisla solve 4#4 -o /dev/stderr; echo b; } > f 2>&1", format!("a\n{row}b\n")),
        ("ln -s f link; tchisla solve 4#4 -o link; test -L link || rm f", row.into()),
        ("mkfifo pipe; cat pipe > f & tchisla solve 4#4 -o pipe; wait", row.into()),
        ("echo 4#4 > f; tchisla solve - -o ./f < f", "4#4\n".into()),
        ("echo old > f; echo four | tchisla solve - -o f", "old\n".into()),
        ("echo old > f; tchisla quiz --sheet f --key - >> f", "old\n".into()),
        ("echo 4#4 > f; ln f g; tchisla solve - -o f --resume < g", "4#4\n".into()),
        (
            ": > g; chmod 604 g; tchisla solve 4#4 -o g; ls -l g | cut -c1-10 > f",
            "-rw----r--\n".into(),
        ),
    ] {
        let folder = Folder::new();
        folder.shell(script);
        assert_eq!(folder.read("f"), expected, "{script}");
    }
}

#[test]
fn a_stopped_run_leaves_the_old_file_and_nothing_else() {
    for signal in ["KILL", "TERM"] {
        let folder = Folder::new();
        let run = "echo old > key.csv; tchisla solve 1-1000000 -o key.csv &";
        folder.shell(&format!("{run} sleep 0.3; kill -{signal} $!; wait"));
        assert_eq!((folder.read("key.csv"), folder.names().len()), ("old\n".into(), 1));
    }
}

#[test]
fn a_file_cut_off_anywhere_is_finished_as_an_unbroken_run_would() {
    let mut random = fastrand::Rng::with_seed(1);
    for asked in ["-3-9#2-3 1/4#2 5#2", "111-114 --rules four-fours --allow root"] {
        for name in ["t.csv", "t.json", "t.txt"] {
            let (folder, solve) = (Folder::new(), format!("tchisla solve {asked} -o {name}"));
            let (status, whole) = (folder.shell(&solve).status, folder.read(name));
            let cuts = [0, 5, whole.len() - 1, whole.len()];
            for cut in cuts.into_iter().chain([(); 4].map(|()| random.usize(..whole.len()))) {
                fs::write(folder.path(name), &whole.as_bytes()[..cut]).unwrap();
                let resumed = folder.shell(&format!("{solve} --resume"));
                assert_eq!(resumed.status, status, "{solve} from {cut}: {}", resumed.err);
                assert_eq!(counts(&folder.read(name)), counts(&whole), "{solve} from {cut}");
            }
        }
    }
}

#[test]
fn resuming_does_only_what_is_missing_or_unproven() {
    let folder = Folder::new();
    let rows = [
        "target,digit,count,answer,status",
        "12,2,4,2*(2+2+2),unproven",
        "10,2,4,2+2*(2+2),solved",
        "13,2,,,unknown",
        "12,2,5,2*2*2+2+2,unproven",
        "14,2,",
    ];
    fs::write(folder.path("t.csv"), rows.join("\n")).unwrap();
    assert_eq!(folder.shell("seq 9 14 | tchisla solve - --digit 2 -o t.csv --resume").status, 0);
    let table = folder.read("t.csv");
    assert!(table.contains(rows[2]));
    assert_eq!(counts(&table), counts(&run("tchisla solve 9-14#2 --format csv").out));
}

#[test]
fn resuming_keeps_the_rows_of_other_puzzles() {
    let folder = Folder::new();
    for part in ["20-30#7", "1-9#7", "25-26#7", "10-22#7"] {
        assert_eq!(folder.shell(&format!("tchisla solve {part} -o t.csv --resume")).status, 0);
    }
    let unbroken = run("tchisla solve 1-30#7 --format csv").out;
    assert_eq!(counts(&folder.read("t.csv")), counts(&unbroken));
}

#[test]
fn a_limit_or_a_full_disk_loses_no_row() {
    let solve = "tchisla solve 1-600#2-4 -o t.csv --resume";
    let unbroken = run("tchisla solve 1-600#2-4 --format csv").out;
    for first in
        [format!("{solve} --max-memory 200"), format!("trap '' XFSZ; ulimit -f 9; {solve}")]
    {
        let folder = Folder::new();
        assert!(folder.shell(&first).err.contains("the same command goes on"), "{first}");
        assert_eq!(folder.shell(solve).status, 0);
        assert_eq!(counts(&folder.read("t.csv")), counts(&unbroken));
    }
}

#[test]
fn another_file_is_refused_and_left_as_it_was() {
    let refusal = |(make, resume): (&str, &str)| {
        let folder = Folder::new();
        folder.shell(make);
        let before = folder.read("t");
        let resumed = folder.shell(&format!("tchisla solve 1-20#4 -o t --resume {resume}"));
        assert_eq!((resumed.status, folder.read("t")), (2, before), "{make}");
        format!("$ {make}\n$ resume {resume}\n{}", resumed.err)
    };
    let cases = [
        ("tchisla solve 1-9 --rules four-fours -o t", ""),
        ("tchisla solve 1-9 --rules four-fours > t", ""),
        ("tchisla solve 1-9#4 -o t", "--forbid neg"),
        ("tchisla solve 1-9#4 --format csv -o t", "--format csv --count 4"),
        ("tchisla solve 1-9#4 --format csv --count 4 -o t", "--format csv --count 5"),
        ("tchisla solve 1-9#4 --format csv --count 4 | cut -d, -f1-5 > t", "--format csv"),
        ("tchisla solve 1-9#4 --format json --allow gamma -o t", "--format json"),
        ("tchisla solve 1-9#4 --format json -o t", "--format json --allow gamma"),
        ("tchisla solve 1-9#4 --format json -o t", "--format csv"),
        ("printf 'my notes' > t", ""),
        ("{ tchisla solve 1-9#4; echo my notes; } > t", ""),
    ];
    assert_snapshot!(cases.map(refusal).join("\n"));
}
