//! Stops child processes at each system call that opens or changes a file, and decides its fate.
//!
//! A seccomp filter does the stopping, so the binary under test has no hooks, and SQLite's calls
//! are seen like any others. It needs Linux 5.6 or later.

#![allow(unsafe_code, reason = "this is the boundary with the kernel")]

use std::ffi::{OsStr, c_long};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use libc::{seccomp_notif, seccomp_notif_resp, sock_filter, sock_fprog};

/// What a call does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Opens or looks at what is there already.
    Open,
    Create,
    MakeFolder,
    Write,
    Truncate,
    SetAttributes,
    Sync,
    Rename,
    Remove,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    /// For a rename, the new name.
    pub path: PathBuf,
    pub renamed_from: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Proceed,
    Fail(i32),
    Kill,
    /// Half of a write is done, up to the end of a block, and it says so.
    WriteHalf,
    KillHalfWay,
}

/// Where a call's arguments name its file.
#[derive(Clone, Copy)]
enum Named {
    Handle,
    /// By a path, in the argument of this index.
    Path(usize),
    /// By a folder's handle in the argument of this index, and a path in the next.
    Beside(usize),
}

const CALLS: &[(c_long, Action, Named)] = &[
    (libc::SYS_openat, Action::Open, Named::Beside(0)),
    (libc::SYS_mkdirat, Action::MakeFolder, Named::Beside(0)),
    (libc::SYS_linkat, Action::Create, Named::Beside(2)),
    (libc::SYS_symlinkat, Action::Create, Named::Beside(1)),
    (libc::SYS_write, Action::Write, Named::Handle),
    (libc::SYS_pwrite64, Action::Write, Named::Handle),
    (libc::SYS_ftruncate, Action::Truncate, Named::Handle),
    (libc::SYS_fchmod, Action::SetAttributes, Named::Handle),
    (libc::SYS_fchown, Action::SetAttributes, Named::Handle),
    (libc::SYS_fsync, Action::Sync, Named::Handle),
    (libc::SYS_fdatasync, Action::Sync, Named::Handle),
    (libc::SYS_renameat, Action::Rename, Named::Beside(2)),
    (libc::SYS_renameat2, Action::Rename, Named::Beside(2)),
    (libc::SYS_unlinkat, Action::Remove, Named::Beside(0)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, Action::Open, Named::Path(0)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_mkdir, Action::MakeFolder, Named::Path(0)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_unlink, Action::Remove, Named::Path(0)),
];

/// Runs `work`. Each call that a process started by it makes under `folder` waits for `decide`.
pub fn intercepted<T: Send>(
    folder: &Path,
    mut decide: impl FnMut(&Step) -> Fate,
    work: impl FnOnce() -> T + Send,
) -> T {
    std::thread::scope(|scope| {
        let (sender, receiver) = std::sync::mpsc::channel();
        // A filter binds one thread, and whatever that starts.
        let worker = scope.spawn(move || {
            sender.send(install_filter()).unwrap();
            work()
        });
        let listener = receiver.recv().unwrap().expect("these tests need seccomp notifications");
        while !worker.is_finished() {
            let Some(call) = Call::receive(&listener) else { continue };
            let step = call.step().filter(|step| step.path.starts_with(folder));
            call.answer(&listener, step.map_or(Fate::Proceed, |step| decide(&step)));
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn install_filter() -> io::Result<OwnedFd> {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
    let instruction = |code: u32, jf, k| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut program = vec![instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0)];
    for &(number, ..) in CALLS {
        program.push(instruction(BPF_JMP | BPF_JEQ, 1, number as u32));
        program.push(instruction(BPF_RET, 0, libc::SECCOMP_RET_USER_NOTIF));
    }
    program.push(instruction(BPF_RET, 0, libc::SECCOMP_RET_ALLOW));
    let program = sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr() };
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
    // SAFETY: The program outlives the call, which copies it, and the result is a new handle.
    unsafe {
        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        owned(libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program))
    }
}

/// # Safety
///
/// `result` is that of a system call which opens a handle.
unsafe fn owned(result: c_long) -> io::Result<OwnedFd> {
    match result {
        // SAFETY: Nothing else owns a handle that has just been opened.
        0.. => Ok(unsafe { OwnedFd::from_raw_fd(result as i32) }),
        _ => Err(io::Error::last_os_error()),
    }
}

/// A system call that waits for its answer.
struct Call(seccomp_notif);

impl Call {
    fn receive(listener: &OwnedFd) -> Option<Self> {
        let mut ready = libc::pollfd { fd: listener.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: Both calls fill in plain structs that live until they return.
        unsafe {
            let mut call: seccomp_notif = std::mem::zeroed();
            libc::poll(&mut ready, 1, 2);
            (ready.revents & libc::POLLIN != 0
                && libc::ioctl(ready.fd, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) == 0)
                .then_some(Self(call))
        }
    }

    /// What the call does, unless the test itself makes it.
    fn step(&self) -> Option<Step> {
        let own = Path::new("/proc/self/task").join(self.0.pid.to_string());
        let &(_, mut action, named) =
            CALLS.iter().find(|call| call.0 == c_long::from(self.0.data.nr) && !own.exists())?;
        let path = self.path(named)?;
        let flags = self.0.data.args[if matches!(named, Named::Path(_)) { 1 } else { 2 }] as i32;
        match action {
            Action::Open if flags & libc::O_CREAT != 0 && !path.exists() => action = Action::Create,
            Action::MakeFolder if path.exists() => action = Action::Open,
            _ => {}
        }
        let renamed_from = self.path(Named::Beside(0)).filter(|_| action == Action::Rename);
        Some(Step { action, path, renamed_from })
    }

    fn path(&self, named: Named) -> Option<PathBuf> {
        let arguments = self.0.data.args;
        let handle = |at: usize| match arguments[at] as i32 {
            libc::AT_FDCWD => fs::read_link(self.in_proc("cwd")).ok(),
            number => fs::read_link(self.in_proc(&format!("fd/{number}"))).ok(),
        };
        let text = |at: usize| {
            let bytes = self.memory(arguments[at], 1024)?;
            Some(PathBuf::from(OsStr::from_bytes(bytes.split(|&byte| byte == 0).next()?)))
        };
        match named {
            Named::Handle => handle(0),
            Named::Path(at) => text(at),
            Named::Beside(at) => Some(handle(at)?.join(text(at + 1)?)),
        }
    }

    fn in_proc(&self, name: &str) -> String {
        format!("/proc/{}/{name}", self.0.pid)
    }

    fn memory(&self, address: u64, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length];
        File::open(self.in_proc("mem")).ok()?.read_at(&mut bytes, address).ok()?;
        Some(bytes)
    }

    fn process(&self) -> i32 {
        let status = fs::read_to_string(self.in_proc("status")).unwrap();
        status.lines().find_map(|line| line.strip_prefix("Tgid:")).unwrap().trim().parse().unwrap()
    }

    /// Makes half of a write through the process's own handle, and gives that length.
    fn write_half(&self) -> i64 {
        use std::io::Seek;
        let [handle, address, length, offset, ..] = self.0.data.args;
        // SAFETY: Each call takes integers, and gives a new handle.
        let mut file = File::from(unsafe {
            let process = owned(libc::syscall(libc::SYS_pidfd_open, self.process(), 0)).unwrap();
            owned(libc::syscall(libc::SYS_pidfd_getfd, process.as_raw_fd(), handle, 0)).unwrap()
        });
        let is_positioned = c_long::from(self.0.data.nr) == libc::SYS_pwrite64;
        let start = if is_positioned { offset } else { file.stream_position().unwrap() };
        let half = (start + length / 2).next_multiple_of(512).min(start + length) - start;
        let bytes = self.memory(address, half as usize).unwrap();
        if is_positioned { file.write_all_at(&bytes, start) } else { file.write_all(&bytes) }
            .unwrap();
        half as i64
    }

    fn answer(&self, listener: &OwnedFd, fate: Fate) {
        let mut answer = seccomp_notif_resp { id: self.0.id, val: 0, error: 0, flags: 0 };
        match fate {
            Fate::Proceed => answer.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Fate::Fail(code) => answer.error = -code,
            Fate::WriteHalf | Fate::KillHalfWay => answer.val = self.write_half(),
            Fate::Kill => {}
        }
        // SAFETY: The process waits for this answer, so its id is still its own. The struct is plain.
        unsafe {
            match fate {
                Fate::Kill | Fate::KillHalfWay => libc::kill(self.process(), libc::SIGKILL),
                _ => libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &answer),
            }
        };
    }
}
