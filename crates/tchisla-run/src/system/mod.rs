//! All that differs between operating systems.
//!
//! | system | what is stopped with a program |
//! |---|---|
//! | Linux | every process that descends from it |
//! | other Unix | its process group |
//! | others | nothing |

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod processes;
#[cfg(unix)]
mod unix;

pub(crate) const KNOWS_MEMORY: bool = cfg!(target_os = "linux");

/// A running program and what it has started. Dropping this stops them all.
pub(crate) struct Family {
    leader: Child,
    born: Instant,
}

impl Family {
    pub(crate) fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        unix::give_own_group(&mut command);
        #[cfg(target_os = "linux")]
        let register = linux::prepare(&mut command);
        let (born, leader) = (Instant::now(), command.spawn()?);
        #[cfg(target_os = "linux")]
        register(&leader);
        Ok(Self { leader, born })
    }

    pub(crate) fn age(&self) -> Duration {
        self.born.elapsed()
    }

    /// How the program itself ended, if it has.
    pub(crate) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    pub(crate) fn uses_more_memory_than(&self, _bytes: u64) -> bool {
        #[cfg(target_os = "linux")]
        return linux::uses_more_memory_than(&self.leader, _bytes);
        #[cfg(not(target_os = "linux"))]
        false
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        #[cfg(unix)]
        unix::kill_group(unix::pid_of(&self.leader));
        // One that has become another user's can't be killed, and must not be waited for.
        if self.leader.kill().is_ok() {
            let _ = self.leader.wait();
        }
        #[cfg(target_os = "linux")]
        linux::kill_orphans(&self.leader);
    }
}

/// What ended a program that has no exit code.
pub(crate) fn signal_name(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(name) = unix::signal_name(status) {
        return name.to_owned();
    }
    status.to_string()
}
