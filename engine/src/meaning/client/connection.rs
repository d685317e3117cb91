//! A running server. Threads do all its reading and writing, so no call can be stuck on a pipe.

use std::cell::Cell;
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdout, Command};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::Builder;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tenon_sdk::LanguageServer;

use super::inbox::{Inbox, METHOD_NOT_FOUND};
use super::wire;
use crate::meaning::fault::{Fault, Patience};
use crate::process::{self, Captured, Group};
use crate::text::clip;

/// The codes with which a server says that the request came at a bad moment.
const TRY_AGAIN: [i64; 3] = [-32800, -32801, -32802];
const RETRY_PAUSE: Duration = Duration::from_millis(20);

/// The server, which ends when this is dropped.
struct Process {
    _group: Group,
    #[cfg(unix)]
    _watchdog: process::Watchdog,
}

struct Shared {
    inbox: Mutex<Inbox>,
    news: Condvar,
    process: Mutex<Option<Process>>,
}

pub(super) struct Connection {
    shared: Arc<Shared>,
    outbox: mpsc::Sender<Vec<u8>>,
    last_id: Cell<i64>,
}

/// A request that has been sent. Dropping it unanswered cancels it.
pub(super) struct Pending<'a> {
    connection: &'a Connection,
    id: i64,
    method: &'a str,
    params: Value,
}

impl Connection {
    pub fn start(server: &LanguageServer, mut command: Command, folder: &Path) -> io::Result<Self> {
        command.current_dir(folder);
        #[cfg(unix)]
        let _watchdog = process::Watchdog::over(&mut command, &[])?;
        let mut group = Group::spawn(command)?;
        let (mut stdin, stdout, stderr) = group.streams().ok_or(io::ErrorKind::BrokenPipe)?;
        let process = Process {
            _group: group,
            #[cfg(unix)]
            _watchdog,
        };
        let shared = Arc::new(Shared {
            inbox: Mutex::new(Inbox::new()),
            news: Condvar::new(),
            process: Mutex::new(Some(process)),
        });
        let (outbox, frames) = mpsc::channel::<Vec<u8>>();
        let connection =
            Self { shared: Arc::clone(&shared), outbox: outbox.clone(), last_id: Cell::new(0) };
        let (open, closed) = mpsc::channel();
        let stderr = process::capture(Some(stderr), 4 << 10, open)?;
        Builder::new()
            .spawn(move || frames.iter().try_for_each(|frame| stdin.write_all(&frame)))?;
        let server = server.clone();
        Builder::new().spawn(move || {
            let cause = shared.listen(&server, stdout, &outbox).err();
            shared.end(cause.unwrap_or_else(|| {
                _ = closed.recv_timeout(Duration::from_millis(200));
                format!("exited{}", last_words(&stderr))
            }));
        })?;
        Ok(connection)
    }

    pub fn inbox(&self) -> MutexGuard<'_, Inbox> {
        self.shared.inbox()
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    fn send(&self, message: &Value) {
        // The reader tells of a server that has gone.
        _ = self.outbox.send(wire::frame(message));
    }

    /// Sends a request, whose answer [`wait_for`](Self::wait_for) can find under the id given.
    pub fn send_request(&self, method: &str, params: &Value) -> i64 {
        let id = self.last_id.get() + 1;
        self.last_id.set(id);
        self.inbox().expect(id);
        self.send(&json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}));
        id
    }

    pub fn request<'a>(&'a self, method: &'a str, params: Value) -> Pending<'a> {
        Pending { connection: self, id: self.send_request(method, &params), method, params }
    }

    /// Waits until `found` finds something in what the server has said.
    pub fn wait_for<T>(
        &self,
        patience: &Patience<'_>,
        mut found: impl FnMut(&mut Inbox) -> Option<T>,
    ) -> Result<T, Fault> {
        let mut inbox = self.inbox();
        loop {
            if let Some(found) = found(&mut inbox) {
                return Ok(found);
            }
            if let Some(ending) = &inbox.ending {
                return Err(Fault::Ended(ending.clone()));
            }
            let woken = self.shared.news.wait_timeout(inbox, patience.next_nap()?);
            inbox = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// Ends the server for `cause`, unless it has ended already.
    pub fn end(&self, cause: impl Into<String>) -> Fault {
        Fault::Ended(self.shared.end(cause.into()))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.end("was stopped");
    }
}

impl Pending<'_> {
    pub fn answer<T: DeserializeOwned>(mut self, patience: &Patience<'_>) -> Result<T, Fault> {
        let (connection, method) = (self.connection, self.method);
        loop {
            let response =
                connection.wait_for(patience, |inbox| inbox.responses.get_mut(&self.id)?.take())?;
            connection.inbox().responses.remove(&self.id);
            return match response {
                Ok(result) => serde_json::from_value(result)
                    .map_err(|_| connection.end(format!("answered `{method}` with nonsense"))),
                Err((code, _)) if TRY_AGAIN.contains(&code) => {
                    std::thread::sleep(patience.next_nap()?.min(RETRY_PAUSE));
                    self.id = connection.send_request(method, &self.params);
                    continue;
                }
                Err((METHOD_NOT_FOUND, _)) => Err(Fault::Unsupported),
                Err((_, message)) => Err(Fault::Declined(one_line(&message))),
            };
        }
    }
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        let is_unanswered =
            matches!(self.connection.inbox().responses.remove(&self.id), Some(None));
        if is_unanswered {
            self.connection.notify("$/cancelRequest", json!({"id": self.id}));
        }
    }
}

impl Shared {
    fn inbox(&self) -> MutexGuard<'_, Inbox> {
        self.inbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn listen(
        &self,
        server: &LanguageServer,
        stdout: ChildStdout,
        outbox: &mpsc::Sender<Vec<u8>>,
    ) -> Result<(), String> {
        let mut stdout = BufReader::new(stdout);
        while let Some(message) = wire::read(&mut stdout)? {
            if let Some(reply) = self.inbox().take(server, message)? {
                _ = outbox.send(wire::frame(&reply));
            }
            self.news.notify_all();
        }
        Ok(())
    }

    /// Kills the server, and gives the first cause that was found for that.
    fn end(&self, cause: String) -> String {
        let mut process = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        let mut inbox = self.inbox();
        drop(process.take());
        self.news.notify_all();
        inbox.ending.get_or_insert(cause).clone()
    }
}

/// The last line that a server wrote to its stderr, as the end of a sentence.
fn last_words(stderr: &Mutex<Captured>) -> String {
    let bytes = stderr.lock().unwrap_or_else(PoisonError::into_inner).clone().into_bytes();
    let text = String::from_utf8_lossy(&bytes);
    let last = text.lines().rfind(|line| !line.trim().is_empty());
    last.map(|line| format!(", saying: {}", one_line(line))).unwrap_or_default()
}

/// A server's words, fit for the end of a sentence.
pub(super) fn one_line(message: &str) -> String {
    let words: Vec<_> = message.split_whitespace().collect();
    clip(words.join(" ").trim_end_matches('.'), 0, 300)
}
