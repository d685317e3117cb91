//! A change to one file or many, as plain data. `plan` makes one, and `apply` carries it out.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use crate::commit::Role;
use crate::journal::{ChangeId, StoredCall};
use crate::read::{RootedPath, Snapshot};
use crate::report::Note;
use crate::structure::Source;
use crate::text::{self, Splice};

/// Everything that one call does, which reaches the disk entirely or not at all.
#[derive(Clone, Default)]
pub(crate) struct ChangeSet {
    pub origin: Origin,
    /// What it does, in a few words, for the history and the reply.
    pub summary: String,
    /// What the journal keeps of the call.
    pub call: Option<StoredCall>,
    /// What the caller should know about the change as a whole.
    pub notes: Vec<Note>,
    files: Vec<FileChange>,
    index_by_path: HashMap<RootedPath, usize>,
}

/// Where a change comes from, which decides how it is checked and recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// New text from a caller.
    #[default]
    Edit,
    /// New text from a family of tools that has its own rule for which errors a file may have.
    OwnRule,
    /// An edit that takes the place of an earlier one.
    Retarget { of: ChangeId },
    /// Earlier text that comes back, as a change that can itself be undone.
    Revert,
    /// Earlier text that comes back, and marks a change as undone.
    Undo { of: ChangeId },
}

impl Origin {
    /// Whether the text comes from the journal, and not from a caller.
    pub fn restores(self) -> bool {
        matches!(self, Self::Revert | Self::Undo { .. })
    }
}

impl ChangeSet {
    /// Its files, in the order in which they were added.
    pub fn files(&self) -> &[FileChange] {
        &self.files
    }

    pub fn files_mut(&mut self) -> &mut [FileChange] {
        &mut self.files
    }

    pub fn into_files(self) -> Vec<FileChange> {
        self.files
    }

    pub fn index_of(&self, path: &RootedPath) -> Option<usize> {
        self.index_by_path.get(path).copied()
    }

    pub fn file(&self, path: &RootedPath) -> Option<&FileChange> {
        self.files.get(self.index_of(path)?)
    }

    /// Adds a file, in the place of any other with its path, and gives its index.
    pub fn insert(&mut self, file: FileChange) -> usize {
        if let Some(index) = self.index_of(file.path()) {
            self.files[index] = file;
            return index;
        }
        self.index_by_path.insert(file.path().clone(), self.files.len());
        self.files.push(file);
        self.files.len() - 1
    }
}

/// What becomes of a file.
#[derive(Clone)]
enum Action {
    /// Nothing: it was only read.
    Keep,
    /// It is created with this text, or spliced into it. The result is kept in place of the splices,
    /// since planning has built it already, and it remembers its tree and its validity.
    Write(Arc<Source>),
    Delete,
}

/// One file of a change.
#[derive(Clone)]
pub(crate) struct FileChange {
    /// The file as it is on disk.
    pub snapshot: Snapshot,
    /// The text that the result is judged against. It is empty for a missing file.
    pub old: Arc<Source>,
    action: Action,
    pub role: Role,
    /// Whether the call named the file's language, or asked for plain text.
    pub is_language_named: bool,
    /// Whether `validate` has accepted the present result, and left its notes. A new result
    /// clears it.
    pub is_validated: bool,
    pub notes: Vec<Note>,
    /// Where the call's first edit lies in the result.
    pub landed: Range<usize>,
    /// The edit's own lines in the result, from 0, where the whole file was formatted.
    pub edited_lines: Option<Vec<Range<usize>>>,
}

impl FileChange {
    /// A file that stays as it is so far. `old` has the snapshot's text.
    pub fn new(snapshot: Snapshot, old: Arc<Source>) -> Self {
        Self {
            snapshot,
            old,
            action: Action::Keep,
            role: Role::File,
            is_language_named: false,
            is_validated: false,
            notes: Vec::new(),
            landed: 0..0,
            edited_lines: None,
        }
    }

    pub fn path(&self) -> &RootedPath {
        self.snapshot.path()
    }

    /// The file as the change leaves it. `None` where it is not to exist.
    pub fn result(&self) -> Option<&Arc<Source>> {
        match &self.action {
            Action::Keep if self.snapshot.text().is_some() => Some(&self.old),
            Action::Write(result) => Some(result),
            Action::Keep | Action::Delete => None,
        }
    }

    pub fn new_text(&self) -> Option<&str> {
        self.result().map(|result| result.text())
    }

    /// Whether the change has no plan for this file, not even one that leaves it the same.
    pub fn is_only_read(&self) -> bool {
        matches!(self.action, Action::Keep)
    }

    pub fn is_changed(&self) -> bool {
        !self.is_only_read() && self.new_text() != self.snapshot.text().map(|text| text.as_str())
    }

    /// Gives the file a whole new text, and creates it if need be. `None` deletes it.
    pub fn set_text(&mut self, text: Option<String>) {
        self.action = match text {
            Some(text) => Action::Write(Arc::new(self.old.with_text(text))),
            None => Action::Delete,
        };
        self.is_validated = false;
    }

    /// Applies splices, which are in order, to the result so far.
    pub fn splice(&mut self, splices: &[Splice]) {
        let so_far = self.result().unwrap_or(&self.old);
        let result = Arc::new(so_far.with_text(text::apply_all(splices, so_far.text())));
        self.set_spliced(splices, result);
    }

    /// [`splice`](Self::splice), for a caller that has the result already.
    pub fn set_spliced(&mut self, splices: &[Splice], result: Arc<Source>) {
        self.landed = text::carry_range(splices, self.landed.clone());
        self.action = Action::Write(result);
        self.is_validated = false;
    }
}
