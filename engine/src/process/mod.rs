//! Runs a program for a bounded time and with bounded output, and leaves none of it running.
//!
//! `process-wrap` makes and kills the process group. The waiting is done here because its `wait`
//! has no time limit, and `Command::output` keeps all output and cannot be cancelled.

#[cfg(unix)]
mod watchdog;

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
#[cfg(unix)]
pub use watchdog::Watchdog;

/// How often a running program is looked at.
const POLL: Duration = Duration::from_millis(20);
/// How long the pipes may stay open after the kill, held by a process that left the group.
const DRAIN: Duration = Duration::from_millis(500);

/// The bounds of one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long it may take.
    pub time: Duration,
    /// The bytes kept of each stream: half from its start, and half from its end.
    pub output: usize,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The program exited.
    Exited(ExitStatus),
    /// It ran out of time.
    TimedOut,
    /// The watcher stopped it.
    Stopped,
}

/// What is kept of one stream.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Captured {
    /// Its start.
    pub head: Vec<u8>,
    /// Its end.
    pub tail: VecDeque<u8>,
    /// How many bytes between the two were dropped.
    pub dropped: u64,
}

impl Captured {
    fn push(&mut self, bytes: &[u8], limit: usize) {
        let (head, tail) = bytes.split_at(bytes.len().min(limit / 2 - self.head.len()));
        self.head.extend(head);
        self.tail.extend(tail);
        let excess = self.tail.len().saturating_sub(limit / 2);
        self.tail.drain(..excess);
        self.dropped += excess as u64;
    }

    /// The bytes that were kept, in order.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.head.extend(self.tail);
        self.head
    }
}

/// A run that has ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finished {
    /// Why it ended.
    pub ending: Ending,
    /// Its standard output so far.
    pub stdout: Captured,
    /// Its standard error so far.
    pub stderr: Captured,
}

/// Runs `command` in a process group of its own, with `input` and then the end of its stdin.
/// `keep_going` is asked often, with the standard output so far. However the run ends, the whole
/// group is killed.
pub fn run(
    command: Command,
    input: Vec<u8>,
    limits: Limits,
    keep_going: impl FnMut(&Captured) -> bool,
) -> io::Result<Finished> {
    Group::spawn(command)?.watch(input, limits, keep_going, || ())
}

/// Each program that `name` can mean, such as `name.cmd` on Windows. A relative entry of the
/// `PATH` would find one in whichever project is being edited.
pub(crate) fn on_path(name: &str) -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths(std::env::split_paths(&path).filter(|it| it.is_absolute()));
    which::which_in_all(name, path.ok(), "/").into_iter().flatten().collect()
}

/// A child with all that it starts, killed on drop.
pub struct Group(Box<dyn ChildWrapper>);

impl Group {
    /// Starts `command` in a process group of its own, with its streams piped.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }

    /// The id of the child, which is also the group's.
    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Its input, output and errors, for a caller that talks with it in place of watching it.
    pub(crate) fn streams(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
    }

    /// The rest of [`run`]. `before_kill` is the time to find processes that have left the group.
    pub fn watch(
        mut self,
        input: Vec<u8>,
        limits: Limits,
        mut keep_going: impl FnMut(&Captured) -> bool,
        before_kill: impl FnOnce(),
    ) -> io::Result<Finished> {
        let deadline = Instant::now() + limits.time;
        if let Some(mut stdin) = self.0.stdin().take().filter(|_| !input.is_empty()) {
            // A program may exit without reading, which is for its status to tell.
            std::thread::Builder::new().spawn(move || drop(stdin.write_all(&input)))?;
        }
        // Nothing is ever sent: the channel closes when both pipes have.
        let (open, pipes) = mpsc::channel::<()>();
        let stdout = capture(self.0.stdout().take(), limits.output, open.clone())?;
        let stderr = capture(self.0.stderr().take(), limits.output, open)?;
        let mut nap = Duration::from_micros(100);
        let ending = loop {
            if let Some(status) = self.0.try_wait()? {
                break Ending::Exited(status);
            } else if !keep_going(&stdout.lock().unwrap_or_else(PoisonError::into_inner)) {
                break Ending::Stopped;
            } else if Instant::now() >= deadline {
                break Ending::TimedOut;
            } else if pipes.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected) {
                // The exit usually follows at once.
                std::thread::sleep(nap);
                nap = (nap * 2).min(POLL);
            }
        };
        before_kill();
        drop(self);
        let _ = pipes.recv_timeout(DRAIN);
        let take = |stream: &Mutex<Captured>| {
            std::mem::take(&mut *stream.lock().unwrap_or_else(PoisonError::into_inner))
        };
        Ok(Finished { ending, stdout: take(&stdout), stderr: take(&stderr) })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Both fail only where nothing is left.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

/// Keeps what comes from `pipe`, on a thread that drops `open` at its end.
pub(crate) fn capture(
    pipe: Option<impl Read + Send + 'static>,
    limit: usize,
    open: mpsc::Sender<()>,
) -> io::Result<Arc<Mutex<Captured>>> {
    let captured = Arc::new(Mutex::new(Captured::default()));
    let (Some(mut pipe), shared) = (pipe, Arc::downgrade(&captured)) else { return Ok(captured) };
    std::thread::Builder::new().spawn(move || {
        let _open = open;
        let mut buffer = vec![0; 64 << 10];
        loop {
            match (pipe.read(&mut buffer), shared.upgrade()) {
                (Ok(count @ 1..), Some(shared)) => shared
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(&buffer[..count], limit),
                (Err(error), _) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
    })?;
    Ok(captured)
}
