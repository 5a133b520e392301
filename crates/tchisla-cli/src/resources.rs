//! How much memory, and how many threads, the machine and `ulimit` leave to a search.

use std::num::NonZero;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

const MOST_MEMORY: u64 = 8_000_000_000;

/// A limit past which an allocation fails, which ends the program. It counts what is reserved,
/// whether or not that is ever used.
struct Quota {
    bytes: u64,
    per_thread: u64,
}

/// What the program takes before it searches.
const PROGRAM: u64 = 16 << 20;
/// The threads that wait for signals and for input.
const WAITING_THREADS: u64 = 2;

/// Those of `ulimit -v` and `ulimit -d`. A thread takes a stack from both, and from the first also
/// the 64 MB of addresses that glibc reserves for each thread's heap.
fn quotas() -> Vec<Quota> {
    #[cfg(unix)]
    return [(rlimit::Resource::AS, 67 << 20), (rlimit::Resource::DATA, 3 << 20)]
        .into_iter()
        .filter_map(|(limit, per_thread)| Some(Quota { bytes: limit.get_soft().ok()?, per_thread }))
        .filter(|quota| quota.bytes != rlimit::INFINITY)
        .collect();
    #[cfg(not(unix))]
    Vec::new()
}

/// Starts the threads asked for, or one a core, but no more than fit in a quarter of a quota.
pub fn start_threads(asked: Option<u16>) -> Result<(), rayon::ThreadPoolBuildError> {
    let fitting = quotas().iter().map(|quota| quota.bytes / 4 / quota.per_thread).min();
    // Left alone, the pool starts only if a search turns out to need it.
    if asked.is_none() && fitting.is_none() {
        return Ok(());
    }
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = asked.map_or_else(cores, usize::from).min(fitting.map_or(usize::MAX, as_size));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1));
    if threads > 1 { pool } else { pool.use_current_thread() }.build_global()
}

/// Half of what this process could still get.
pub fn spare_memory() -> usize {
    within_quotas(free_memory().map_or(MOST_MEMORY, |free| MOST_MEMORY.min(free / 2)))
}

/// At most half of what the threads leave of each quota: a table that grows holds its old memory
/// and its new at once.
pub fn within_quotas(bytes: u64) -> usize {
    let left = |quota: Quota| {
        let threads = rayon::current_num_threads() as u64 - 1 + WAITING_THREADS;
        let left = quota.bytes.saturating_sub(PROGRAM + threads * quota.per_thread);
        // Under a quota this small, glibc does without the reservations.
        left.max(quota.bytes / 8) / 2
    };
    as_size(quotas().into_iter().map(left).fold(bytes, u64::min))
}

fn as_size(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX / 2)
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
