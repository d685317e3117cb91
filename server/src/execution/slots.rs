//! Bounds how many runs go at once, and lets the server's exit stop them all.
//!
//! The standard library has no semaphore, and tokio's can be waited on only from async code.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

const POLL: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(super) struct Slots {
    taken: AtomicUsize,
    is_closed: AtomicBool,
}

/// The right to run, given back on drop.
pub(super) struct Slot<'a>(&'a Slots);

impl Slots {
    /// Waits for one of `limit` slots, for as long as `keep_waiting` says.
    pub fn take(&self, limit: usize, mut keep_waiting: impl FnMut() -> bool) -> Option<Slot<'_>> {
        while keep_waiting() && !self.is_closed() {
            let one_more = |taken| (taken < limit).then_some(taken + 1);
            if self.taken.try_update(SeqCst, SeqCst, one_more).is_ok() {
                // `wait_until_free` may have looked just before the slot was taken.
                return Some(Slot(self)).filter(|_| !self.is_closed());
            }
            std::thread::sleep(POLL);
        }
        None
    }

    pub fn close(&self) {
        self.is_closed.store(true, SeqCst);
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(SeqCst)
    }

    pub fn wait_until_free(&self) {
        while self.taken.load(SeqCst) > 0 {
            std::thread::sleep(POLL);
        }
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.0.taken.fetch_sub(1, SeqCst);
    }
}
