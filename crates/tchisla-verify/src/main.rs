//! The `tchisla-verify` program: checks one answer, or grades whole sheets.

mod program;

/// Grading makes many small allocations and frees them on other threads; this saves a fifth.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tchisla_term::finish(program::run())
}
