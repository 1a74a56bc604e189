//! Ending a program, and whatever it started, however Motive ends.

use std::io;
use std::process::Command;

/// A process group whose leader kills it when a pipe from Motive closes. The system closes that
/// pipe even if Motive is killed outright, when no code of ours can run.
#[cfg(unix)]
pub(super) struct Group(std::process::Child);

#[cfg(unix)]
impl Group {
    /// Makes a group for `command` to start in.
    pub(super) fn around(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let leader = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        command.process_group(leader.id().cast_signed());
        Ok(Self(leader))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

/// Elsewhere only the program itself is killed, and only when it is dropped.
#[cfg(not(unix))]
pub(super) struct Group;

#[cfg(not(unix))]
impl Group {
    pub(super) fn around(_: &mut Command) -> io::Result<Self> {
        Ok(Self)
    }
}
