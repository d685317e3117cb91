//! Why a server gave no answer that can be used, and how long a call waits for one.

use std::cell::Cell;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use crate::read::FileError;
use crate::refusal::Refusal;
use crate::request::Run;

/// `Display` gives the rest of a sentence that starts with the server's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("is not installed ({0})")]
    Missing(String),
    #[error("is turned off in the settings")]
    TurnedOff,
    #[error("did not answer within {} s", .0.as_secs_f32())]
    Late(Duration),
    #[error("{0}")]
    Ended(String),
    #[error("cannot do that")]
    Unsupported,
    #[error("declined: {0}")]
    Declined(String),
    #[error("gave an answer that cannot be used: {0}")]
    Unusable(String),
    #[error("was still at work when {0} changed")]
    Stale(String),
    /// Tenon's own refusal, which passes through.
    #[error("was not heard out: {0}")]
    Refused(#[from] Refusal),
}

impl From<FileError> for Fault {
    fn from(error: FileError) -> Self {
        Self::Refused(error.into())
    }
}

/// A fault, with the server that it is of.
#[derive(Debug, thiserror::Error)]
#[error("{server} {fault}")]
pub(crate) struct ServerFault {
    pub server: String,
    pub fault: Fault,
}

impl From<ServerFault> for Refusal {
    fn from(failed: ServerFault) -> Self {
        let advice = match failed.fault {
            Fault::Refused(refusal) => return refusal,
            Fault::Stale(_) => "Send the call again.",
            Fault::Ended(_) => {
                "The next call starts it anew. `search` and `rewrite` need no server."
            }
            _ => "`search` and `rewrite` with match: \"word\" go by name, and need no server.",
        };
        Self::Server { cause: failed.to_string(), advice }
    }
}

/// Hears, about once a second, that a call is still waiting for a server.
pub type Progress<'a> = &'a dyn Fn(String);

/// A wait that is shorter than this is not worth telling.
const BRIEF: Duration = Duration::from_millis(300);
const NAP: Duration = Duration::from_millis(50);

/// How long a call will wait.
pub(crate) struct Patience<'a> {
    run: &'a Run,
    progress: Progress<'a>,
    started: Instant,
    limit: Duration,
    next_report: Cell<Duration>,
}

impl<'a> Patience<'a> {
    pub fn new(limit: Duration, run: &'a Run, progress: Progress<'a>) -> Self {
        Self { run, progress, started: Instant::now(), limit, next_report: Cell::new(BRIEF) }
    }

    /// The same wait, ending once `share` of what is left has passed.
    pub fn for_share(&self, share: f32) -> Self {
        let spent = self.started.elapsed().min(self.limit);
        let limit = spent.saturating_add((self.limit - spent).mul_f32(share));
        Self { limit, next_report: self.next_report.clone(), ..*self }
    }

    /// The same wait, ending this much sooner.
    pub fn short_of(&self, reserve: Duration) -> Self {
        let limit = self.limit.saturating_sub(reserve);
        Self { limit, next_report: self.next_report.clone(), ..*self }
    }

    /// How long to sleep before looking again, unless it is time to give up.
    pub fn next_nap(&self) -> Result<Duration, Fault> {
        if self.run.cancelled.load(Ordering::Relaxed) {
            return Err(Refusal::Cancelled.into());
        }
        let spent = self.started.elapsed();
        if spent >= self.next_report.get() {
            self.next_report.set(spent + Duration::from_secs(1));
            (self.progress)(format!(
                "Waiting for a language server, for {} s now.",
                spent.as_secs()
            ));
        }
        let left = self.limit.checked_sub(spent).ok_or(Fault::Late(self.limit))?;
        Ok(left.min(NAP))
    }
}
