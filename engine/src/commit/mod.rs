//! The last stage of the write path, and the only one that writes a user's file.
//!
//! A commit first saves an intent in the state folder, then changes the files, records the change
//! in the journal and removes the intent. An intent that is found later belongs to a commit that
//! was cut short, and holds all that is needed to settle it. `docs/storage.md` has the protocol.

mod attributes;
mod disk;
#[cfg(test)]
pub(crate) mod fixture;
mod generated;
mod intent;
mod locks;
mod plan;
mod settle;
mod store;
#[cfg(test)]
mod tests;
mod torn;
mod write;

use std::io;

pub use generated::{write_generated, write_private};
pub use store::{Locked, Store, StoreOptions};

use crate::journal::{ChangeId, JournalError};
use crate::read::{Contents, FileError, Snapshot};

/// A change to one file or several, which reaches the disk entirely or not at all.
#[derive(Debug, Clone)]
pub(crate) struct Commit<'a> {
    /// How it relates to earlier changes.
    pub kind: ChangeKind<'a>,
    /// What it does, in a few words, for the history.
    pub summary: &'a str,
    /// The call that made it. The journal stores this and hands it back unread.
    pub call: Option<&'a str>,
    /// One write for each file.
    pub writes: Vec<FileWrite<'a>>,
}

/// What a change does to one file.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FileWrite<'a> {
    /// The file as it was read under the lock.
    pub before: &'a Snapshot,
    /// Its new text, which is empty for a model that is no text. `None` deletes it.
    pub after: Option<&'a str>,
    /// The version that gives the result its form, encoding and mode, where `before` does not.
    pub model: Option<&'a Contents>,
    /// The file that moves here. The same change must delete or replace it.
    pub moved_from: Option<&'a Snapshot>,
    /// How many folders above it go, if the change leaves them empty.
    pub spare_folders: u32,
    /// Whether it has a history.
    pub role: Role,
}

impl<'a> FileWrite<'a> {
    /// A user's file that keeps its place, encoding and mode.
    pub fn new(before: &'a Snapshot, after: Option<&'a str>) -> Self {
        Self { before, after, model: None, moved_from: None, spare_folders: 0, role: Role::File }
    }
}

/// Whether a written file has a history.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A user's file.
    File,
    /// A companion file, which is written in the same commit but left out of the journal.
    Sidecar,
}

/// How a change relates to earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChangeKind<'a> {
    /// A new change.
    Edit,
    /// A new change that brings back earlier text. A whole earlier version gets its old bytes.
    Revert,
    /// Takes a change back and marks it as undone. It cannot be undone itself.
    Undo {
        /// The change that is taken back.
        of: ChangeId,
    },
    /// Takes the place of a change to one file, which leaves the history.
    Retarget {
        /// The change that is replaced.
        of: ChangeId,
        /// The text without either change, which undoing this one gives. `None` is a missing file.
        base: Option<&'a str>,
    },
}

/// Why a change was not made. Every file is as it was, except after [`CommitError::Unsettled`].
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
#[non_exhaustive]
pub enum CommitError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error("{path} was changed by another program during the edit")]
    ChangedOnDisk { path: String },
    #[error("cannot write {path}: {cause}")]
    Io { path: String, cause: io::Error },
    #[error("cannot use the state folder {path}: {cause}")]
    State { path: String, cause: io::Error },
    #[error("{path} is written without having been locked")]
    NotLocked { path: String },
    #[error("{path} is written twice in one change")]
    WrittenTwice { path: String },
    #[error(
        "{path} cannot be both a file and a folder in one change. Free the name first, in a change of its own"
    )]
    FileAndFolder { path: String },
    #[error("a retarget changes exactly one file, not {files}")]
    RetargetOfSeveral { files: usize },
    #[error(
        "a change to {path} was cut short and cannot be settled yet: {cause}. The next edit will \
         finish it or take it back, so read the file then"
    )]
    Unsettled { path: String, cause: io::Error },
}
