//! What the tests and the benchmarks share.

use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Builds the workspace's programs, in this build's profile, and gives their folder. Cargo builds
/// only a package's own programs for its tests.
pub fn build_programs() -> PathBuf {
    let build = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--workspace", "--bins"])
        // With a test among the targets, cargo picks the features that it has just built the tests with.
        .arg(if cfg!(debug_assertions) { "--test=suite" } else { "--release" })
        .arg("--message-format=json-render-diagnostics")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()
        .expect("cargo starts");
    assert!(build.status.success());
    let program = serde_json::Deserializer::from_slice(&build.stdout)
        .into_iter::<serde_json::Value>()
        .filter_map(|message| message.ok().filter(|message| message["profile"]["test"] == false))
        .find_map(|message| message["executable"].as_str().map(PathBuf::from));
    program.expect("cargo names a program").with_file_name("")
}
