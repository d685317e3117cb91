//! A change to one file or many, as plain data. `plan` makes one, and `apply` carries it out.

mod file;

use std::collections::{HashMap, HashSet};

pub(crate) use self::file::{FileChange, Moving};
use crate::journal::{ChangeId, StoredCall};
use crate::read::RootedPath;
use crate::report::Note;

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

    /// The indexes of the files at or under `folder` that exist so far.
    pub fn existing_within(&self, folder: &RootedPath) -> Vec<usize> {
        let is_there = |file: &FileChange| file.exists() && file.path().is_within(folder);
        (0..self.files.len()).filter(|&index| is_there(&self.files[index])).collect()
    }

    /// Leaves the folder at `index` where it is. If it was to move, its new place is a new folder.
    pub fn keep_folder(&mut self, index: usize) {
        let FileChange { snapshot, old, .. } = self.files[index].clone();
        let is_its_copy = |file: &&mut FileChange| {
            file.moved_from().is_some_and(|it| it.path() == snapshot.path())
        };
        self.files.iter_mut().filter(is_its_copy).for_each(FileChange::forget_origin);
        self.files[index] = FileChange::new(snapshot, old);
    }

    /// The paths of the files that the change moves elsewhere.
    pub fn moved_away(&self) -> HashSet<RootedPath> {
        self.files.iter().filter_map(|file| Some(file.moved_from()?.path().clone())).collect()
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
