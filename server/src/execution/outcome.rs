//! What a run's caller is told.

use std::process::ExitStatus;
use std::time::Duration;

use serde::Serialize;
use tenon_engine::internal::process::{Captured, Ending, Finished};

/// The bytes kept of both streams together.
pub(super) const OUTPUT_LIMIT: usize = 1 << 20;
const NO_EXIT_CODE: i32 = -1;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RunState {
    /// It exited with 0.
    Success,
    /// It exited with another code, or died of a signal.
    Error,
    /// It ran out of time.
    Timeout,
    /// The caller cancelled it, or the server is exiting.
    Cancelled,
}

/// A run that has ended.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Executed {
    /// How it ended.
    pub state: RunState,
    /// Its standard output, with U+FFFD for what is not UTF-8.
    pub output: String,
    /// Its standard error, if it wrote any.
    pub error: Option<String>,
    /// How long it ran, in seconds.
    pub runtime: f64,
    /// Its exit code, 128 plus the signal that it died of, or -1 if Tenon ended it.
    pub exit_code: i32,
}

crate::tool::displayed_as_json!(Executed);

impl Executed {
    pub(super) const NEVER_STARTED: Self = Self {
        state: RunState::Cancelled,
        output: String::new(),
        error: None,
        runtime: 0.0,
        exit_code: NO_EXIT_CODE,
    };

    pub(super) fn new(finished: Finished, runtime: Duration) -> Self {
        let (state, exit_code) = match finished.ending {
            Ending::Exited(status) if status.success() => (RunState::Success, 0),
            Ending::Exited(status) => (RunState::Error, exit_code(status)),
            Ending::TimedOut => (RunState::Timeout, NO_EXIT_CODE),
            Ending::Stopped => (RunState::Cancelled, NO_EXIT_CODE),
        };
        // Each stream has half of the limit, and whatever the other leaves of its half.
        let room_beside = |other: &Captured| {
            OUTPUT_LIMIT - (other.head.len() + other.tail.len()).min(OUTPUT_LIMIT / 2)
        };
        let rooms = (room_beside(&finished.stderr), room_beside(&finished.stdout));
        Self {
            state,
            output: text(finished.stdout, rooms.0),
            error: Some(text(finished.stderr, rooms.1)).filter(|text| !text.is_empty()),
            runtime: runtime.as_millis() as f64 / 1e3,
            exit_code,
        }
    }
}

fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(NO_EXIT_CODE)
}

/// The stream, or as much of its start and end as fits in `room` with a note between them.
fn text(stream: Captured, room: usize) -> String {
    const NOTE_ROOM: usize = 64;
    let dropped = stream.dropped;
    let bytes = stream.into_bytes();
    if dropped == 0 && bytes.len() <= room {
        return String::from_utf8_lossy(&bytes).into_owned();
    }
    let half = (room - NOTE_ROOM) / 2;
    let [head, tail] = [&bytes[..half], &bytes[bytes.len() - half..]].map(String::from_utf8_lossy);
    let omitted = dropped + (bytes.len() - 2 * half) as u64;
    format!("{head}\n[{omitted} bytes of output are left out here]\n{tail}")
}
