//! The processes of a Linux machine, as `/proc` shows them.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::DirEntryExt;

use rustix::process::Pid;

#[derive(Clone, Copy, Debug)]
pub(super) struct Process {
    pub(super) pid: Pid,
    pub(super) parent: Pid,
    pub(super) group: Pid,
    /// Its memory in bytes, with all that it shares.
    pub(super) resident: u64,
}

/// A process by its number and its folder's inode, which tells it from a later one of that number.
pub(super) type Identity = (Pid, u64);

pub(super) fn identities() -> impl Iterator<Item = Identity> {
    fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| Some((parse_pid(entry.file_name().to_str()?)?, entry.ino())))
}

/// Every process but those named. A listing is quick, and reading each process is not.
pub(super) fn all_but(known: &HashSet<Identity>) -> Vec<Process> {
    let others = identities().filter(|identity| !known.contains(identity));
    others.filter_map(|(pid, _)| Process::read(pid)).collect()
}

/// These processes with all their descendants.
pub(super) fn with_descendants(mut family: Vec<Process>, all: &[Process]) -> Vec<Process> {
    let mut pids: HashSet<Pid> = family.iter().map(|process| process.pid).collect();
    loop {
        let known = family.len();
        family.extend(all.iter().filter(|one| pids.contains(&one.parent) && pids.insert(one.pid)));
        if family.len() == known {
            return family;
        }
    }
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok().filter(|&number| number > 0)?)
}

fn read_file(pid: Pid, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/{name}")).ok()?).into_owned())
}

impl Process {
    fn read(pid: Pid) -> Option<Self> {
        // The program's name comes first, in brackets, and may itself hold anything.
        let stat = read_file(pid, "stat")?;
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let pages: u64 = fields.get(21)?.parse().ok()?;
        let resident = pages * rustix::param::page_size() as u64;
        Some(Self { pid, parent: parse_pid(fields[1])?, group: parse_pid(fields[2])?, resident })
    }

    /// Whether it was started with this variable in its environment.
    pub(super) fn has_variable(&self, name: &str, value: &str) -> bool {
        let is_it = |entry: &str| entry.split_once('=') == Some((name, value));
        read_file(self.pid, "environ").is_some_and(|all| all.split('\0').any(is_it))
    }

    /// Its memory in bytes, with each shared page split among those who share it. This is slow.
    pub(super) fn fair_share(&self) -> Option<u64> {
        let totals = read_file(self.pid, "smaps_rollup")?;
        let line = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }
}
