//! The `tchisla-verify` program: checks one answer, or grades whole sheets.

mod program;

fn main() -> std::process::ExitCode {
    tchisla_term::finish(program::run())
}
