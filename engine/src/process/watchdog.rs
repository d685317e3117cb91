//! Ends a program if Tenon dies first. Windows needs none, since a job object ends with its owner.
//!
//! A kill on drop does not run after `SIGKILL`, and Linux's parent-death signal reaches only the
//! direct child. So another process has to watch.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// It reads the run's group, and then waits for the pipe to close.
const SCRIPT: &str =
    r#"read -r group && { read -r _; kill -s KILL -- "-$group"; }; [ -z "$1" ] || rm -rf -- "$@""#;

/// A shell that waits on a pipe from Tenon, and cleans up after the run if that closes.
pub struct Watchdog(Child);

impl Watchdog {
    /// Starts before `run` does, which then reports to it before it becomes the program. So there
    /// is no moment at which the program is unwatched. The `scratch` paths go with it.
    #[allow(unsafe_code)]
    pub fn over(run: &mut Command, scratch: &[&Path]) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "tenon-watchdog"]).args(scratch);
        shell.env_clear().env("PATH", "/usr/bin:/bin").current_dir("/").process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let watchdog = Self(shell.spawn()?);
        let pipe = watchdog.0.stdin.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut pipe = File::from(pipe.as_fd().try_clone_to_owned()?);
        // SAFETY: Between the fork and the exec this only calls `getpid` and `write`. It takes no
        // lock and allocates nothing.
        unsafe { run.pre_exec(move || writeln!(pipe, "{}", std::process::id())) };
        Ok(watchdog)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
