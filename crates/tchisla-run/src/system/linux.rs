//! Reaches the processes that leave a program's group, by `setsid` or as daemons.
//!
//! This process is made a subreaper, so a descendant whose parent has ended becomes its child.
//! Once a program is dead, all that it left behind therefore descends from such an orphan. With
//! several jobs an orphan may be another program's, which shows in its group or its environment.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustix::process::{
    Pid, Signal, WaitOptions, getpgrp, getpid, kill_process, set_child_subreaper, waitpid,
};

use super::processes::{self, Identity, Process, with_descendants};
use super::unix::{kill_group, pid_of};

/// The variable whose value tells one run's processes from another's.
const MARK: &str = "TCHISLA_RUN";

struct Registry {
    /// The mark of each running program.
    running: HashMap<Pid, String>,
    started: u64,
    /// What was there before any program, and so is none of theirs.
    older: HashSet<Identity>,
}

/// One for the whole process, as its orphans are.
static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(|| {
    // Where this is refused, groups are still killed.
    let _ = set_child_subreaper(Some(getpid()));
    let older = processes::identities().collect();
    Mutex::new(Registry { running: HashMap::new(), started: 0, older })
});

fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Marks a command, and gives the function that registers its process. Until that is called no
/// orphans are sought, or the new child would be taken for one.
pub(super) fn prepare(command: &mut Command) -> impl FnOnce(&Child) + use<> {
    let mut registry = registry();
    registry.started += 1;
    let mark = format!("{}-{}", getpid(), registry.started);
    command.env(MARK, &mark);
    move |leader| {
        registry.running.insert(pid_of(leader), mark);
        // If the machine runs out of memory, the program should be the one to go.
        let _ = fs::write(format!("/proc/{}/oom_score_adj", leader.id()), "1000");
    }
}

/// Our children, but for those in our own group: a shell or the library's user started those.
fn children(all: &[Process]) -> impl Iterator<Item = Process> {
    let (us, our_group) = (getpid(), getpgrp());
    all.iter().filter(move |one| one.parent == us && one.group != our_group).copied()
}

fn belongs(process: &Process, leader: Pid, mark: &str) -> bool {
    process.pid == leader || process.group == leader || process.has_variable(MARK, mark)
}

/// Kills and reaps all that a dead program has left behind.
pub(super) fn kill_orphans(leader: &Child) {
    let mut registry = registry();
    registry.running.remove(&pid_of(leader));
    loop {
        let all = processes::all_but(&registry.older);
        let (spared, strays): (Vec<_>, Vec<_>) = children(&all).partition(|child| {
            registry.running.iter().any(|(&leader, mark)| belongs(child, leader, mark))
        });
        let spared = with_descendants(spared, &all);
        // A signal to the group also catches one that keeps forking and exiting to change its pid.
        let is_spared = |group| group == getpgrp() || spared.iter().any(|one| one.group == group);
        let family = with_descendants(strays.clone(), &all);
        let groups: HashSet<Pid> = family.iter().map(|process| process.group).collect();
        groups.into_iter().filter(|&group| !is_spared(group)).for_each(kill_group);
        let reap = |stray: &&Process| {
            kill_process(stray.pid, Signal::KILL).is_ok()
                && waitpid(Some(stray.pid), WaitOptions::empty()).is_ok()
        };
        // The children of those reaped are ours now, and the next round finds them.
        if strays.iter().filter(reap).count() == 0 {
            return;
        }
    }
}

pub(super) fn uses_more_memory_than(leader: &Child, bytes: u64) -> bool {
    let (leader, registry) = (pid_of(leader), registry());
    let all = processes::all_but(&registry.older);
    let Some(mark) = registry.running.get(&leader).cloned() else { return false };
    drop(registry);
    let roots = children(&all).filter(|child| belongs(child, leader, &mark)).collect();
    let family = with_descendants(roots, &all);
    // Forked workers share most of their pages, so the quick sum is only an upper bound.
    family.iter().map(|one| one.resident).sum::<u64>() > bytes
        && family.iter().map(|one| one.fair_share().unwrap_or(one.resident)).sum::<u64>() > bytes
}
