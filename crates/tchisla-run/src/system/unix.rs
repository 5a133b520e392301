//! Process groups and signals.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use rustix::process::{Pid, Signal, kill_process_group};

/// Its children inherit the group, so one signal reaches them all, and Ctrl-C reaches only us.
pub(super) fn give_own_group(command: &mut Command) {
    command.process_group(0);
}

pub(super) fn pid_of(child: &Child) -> Pid {
    Pid::from_child(child)
}

pub(super) fn kill_group(group: Pid) {
    // This fails only if nobody whom we may kill is left in the group.
    let _ = kill_process_group(group, Signal::KILL);
}

pub(super) fn signal_name(status: ExitStatus) -> Option<&'static str> {
    signal_hook::low_level::signal_name(status.signal()?)
}
