//! The record of every change, shared by all processes, from which any kept version is rebuilt.
//!
//! A file's history is a list of segments. A segment is a keyframe (the file's whole bytes) and a
//! chain of steps, each a reversible patch. `docs/storage.md` has the format.

mod call;
mod database;
mod held;
mod moves;
mod passages;
mod patch;
mod prune;
mod query;
mod rebuild;
mod record;
mod statements;
#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::SystemTime;

pub(crate) use call::{Movable, StoredCall};
pub(crate) use held::Held;
pub(crate) use passages::{Passage, Standing};
pub(crate) use patch::Patch;
pub(crate) use record::{Entry, Link, Side, Step, Token};

/// Names one change. Ids grow with time and are never used again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ChangeId(pub u64);

impl ChangeId {
    /// SQLite's integers are signed. An id past their range names no change.
    fn sql(self) -> i64 {
        self.0.cast_signed()
    }
}

impl fmt::Display for ChangeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One change, to one file or several.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChangeRecord {
    /// Its id.
    pub id: ChangeId,
    /// When it was made, in whole microseconds. Each change is later than the one before.
    pub time: SystemTime,
    /// What it did, in a few words.
    pub summary: String,
    /// The call that made it, as the caller of the commit described it.
    pub call: Option<String>,
    /// The absolute paths of its files, without sidecars.
    pub paths: Vec<PathBuf>,
    /// Whether an undo took it back.
    pub undone: bool,
    /// Whether it is itself an undo.
    pub is_undo: bool,
    /// Whether it was made through another [`Editor`](crate::Editor).
    pub by_other_process: bool,
}

/// A file's text on each side of a change. `None` means that there was no file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Versions {
    /// The text that the change found.
    pub before: Option<String>,
    /// The text that the change left.
    pub after: Option<String>,
    /// Whether each side that exists is text. A binary file, a symlink or a folder reads as empty.
    pub is_text: bool,
}

impl Versions {
    pub(crate) fn of_texts(before: Option<String>, after: Option<String>) -> Self {
        Self { before, after, is_text: true }
    }
}

/// Why the journal could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalError {
    /// SQLite failed.
    #[error("the journal failed: {0}")]
    #[doc(hidden)]
    Database(#[from] rusqlite::Error),
    /// Its file could not be made.
    #[error("the journal cannot be created: {0}")]
    Create(std::io::Error),
    /// What was stored does not give the version that it should.
    #[error("the journal is damaged: a stored version cannot be rebuilt")]
    Damaged,
}

impl JournalError {
    /// SQLite reports a failed sync of a transaction that it has written in full, and that it will
    /// find again after a crash.
    pub(crate) fn may_have_committed(&self) -> bool {
        let Self::Database(error) = self else { return false };
        error
            .sqlite_error()
            .is_some_and(|it| it.extended_code.get() == rusqlite::ffi::SQLITE_IOERR_FSYNC)
    }
}

/// Where the journal lives and how much it keeps.
#[derive(Debug, Clone)]
pub(crate) struct JournalOptions {
    /// `None` keeps the journal in memory.
    pub folder: Option<PathBuf>,
    pub fsync: bool,
    pub max_changes_per_file: usize,
    pub max_bytes: u64,
}

/// The journal. It is opened on first use.
#[derive(Debug)]
pub struct Journal {
    options: JournalOptions,
    /// Tells this process's changes from others'. Process ids are used again, so they would not do.
    writer: i64,
    state: Mutex<database::State>,
}

impl Journal {
    pub(crate) fn new(options: JournalOptions) -> Self {
        let writer = RandomState::new().hash_one(std::process::id()).cast_signed();
        Self { options, writer, state: Mutex::default() }
    }

    pub(crate) fn is_meant_for_disk(&self) -> bool {
        self.options.folder.is_some()
    }
}
