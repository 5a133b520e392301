//! The examples in the README and in `docs/` are run, and must print what they show.

use std::fs;
use std::process::Command;

use crate::program::{PROGRAMS, root};

/// A line `...` in what is shown stands for any number of lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        Some((line, rest)) => {
            printed.first().is_some_and(|first| first.trim_end() == *line)
                && matches(rest, &printed[1..])
        }
    }
}

#[test]
#[cfg(unix)]
fn console_examples_print_what_they_show() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(root().join("fixtures"), folder.path().join("fixtures")).unwrap();
    let path = format!("{}:{}", PROGRAMS.display(), std::env::var("PATH").unwrap());
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in docs
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"))
        .chain([root().join("README.md")])
    {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.lines().collect();
            let script = format!("{{ {}\n}} 2>&1", lines[0]);
            let output = Command::new("sh")
                .args(["-c", &script])
                .env("PATH", &path)
                .current_dir(&folder)
                .output()
                .unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            assert!(
                matches(&lines[1..], &printed.lines().collect::<Vec<_>>()),
                "{}: {}\n{printed}",
                page.display(),
                lines[0]
            );
            count += 1;
        }
    }
    assert!(count >= 10);
}
