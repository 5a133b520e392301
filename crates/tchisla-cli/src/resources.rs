//! The default limits on time and memory, and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::flag;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
use tchisla_core::Limits;

const PATIENT_WAIT: Duration = Duration::from_secs(30);
const TIME_PER_PUZZLE: Duration = Duration::from_millis(10);
const MOST_MEMORY: u64 = 8_000_000_000;

/// Limits that suit someone waiting for this many puzzles.
pub fn default_limits(puzzles: u64) -> Limits {
    Limits::default()
        .time(PATIENT_WAIT + TIME_PER_PUZZLE.mul_f64(puzzles as f64))
        .memory_from(spare_memory)
}

/// Half of what this process could still get.
fn spare_memory() -> usize {
    let free =
        [free_memory(), address_space()].into_iter().flatten().fold(2 * MOST_MEMORY, u64::min);
    usize::try_from(free / 2).unwrap_or(usize::MAX / 2)
}

/// What the machine has free, or the process's control group if that has less.
fn free_memory() -> Option<u64> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        false,
        ProcessRefreshKind::nothing(),
    );
    let group = system.process(pid).and_then(|process| process.cgroup_limits());
    let in_group = group.map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(in_group)).filter(|&free| free > 0)
}

/// What `ulimit -v` leaves. Tables reserve more addresses than they use.
fn address_space() -> Option<u64> {
    #[cfg(unix)]
    return rlimit::Resource::AS.get_soft().ok().map(|bytes| bytes / 2);
    #[cfg(not(unix))]
    None
}

/// A flag that the first Ctrl-C sets. The second ends the program at once.
pub fn interrupt_flag() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));

    // Without a handler Ctrl-C still ends the program, so a failure here needs no report.
    let _ = flag::register_conditional_shutdown(SIGINT, 130, interrupted.clone())
        .and_then(|_| flag::register(SIGINT, interrupted.clone()));
    interrupted
}
