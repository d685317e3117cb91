//! Remembers the calls that leave no change in the journal, so that a retarget stops at them.
//!
//! | Call | Its files then hold | A retarget |
//! |---|---|---|
//! | Written, or a repeat of what was | Nothing | Looks at the newest change |
//! | A refused `edit` | Its content | Places that |
//! | Any other refusal, a dry run, or no change | A stop mark | Is refused |

use crate::journal::{Held, Journal, Movable, StoredCall};
use crate::outcome::{Effect, Fate, Outcome};
use crate::read::RootedPath;

/// A call that is trying to change files. Dropping it leaves a stop mark on them, so no early
/// return can forget to.
pub(super) struct Attempt<'a> {
    journal: &'a Journal,
    paths: Vec<RootedPath>,
}

impl<'a> Attempt<'a> {
    pub fn new(journal: &'a Journal, paths: Vec<RootedPath>) -> Self {
        Self { journal, paths }
    }

    /// Leaves the files' last call as it was.
    pub fn withdraw(&mut self) {
        self.paths.clear();
    }

    /// Ends a call that was accepted. Only the files that it did not write get a mark.
    pub fn end_in(mut self, outcome: &Outcome) {
        if self.paths.is_empty() {
            return;
        }
        match outcome.effect {
            Effect::Written(_) => {
                let unwritten = outcome.files.iter().filter(|file| file.fate == Fate::Kept);
                self.paths = unwritten.map(|file| file.rooted.clone()).collect();
            }
            Effect::Repeat(_) => {
                _ = self.journal.release(&std::mem::take(&mut self.paths));
            }
            Effect::DryRun | Effect::Unchanged => {}
        }
    }

    /// Ends a refused edit, and says whether its content is now held.
    pub fn hold(mut self, movable: Movable, client: Option<u64>) -> bool {
        let call = StoredCall { movable: Some(movable), client, ..StoredCall::default() };
        let Some(json) = call.to_json() else { return false };
        if self.paths.is_empty() || self.journal.hold(&self.paths, Held::Call(&json)).is_err() {
            return false;
        }
        self.withdraw();
        true
    }
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        if !self.paths.is_empty() {
            // The call has its own result to give, which a fault of the journal must not hide.
            _ = self.journal.hold(&self.paths, Held::Stop);
        }
    }
}
