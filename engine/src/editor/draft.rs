//! A change set in the making, with the locks on its files.

use std::sync::Arc;

use super::Editor;
use super::attempt::Attempt;
use super::entries;
use crate::apply::{Approved, Writer};
use crate::change::{ChangeSet, FileChange, Origin};
use crate::commit::Locked;
use crate::outcome::{Effect, Outcome};
use crate::read::{RootedPath, Snapshot};
use crate::refusal::Refusal;
use crate::request::Run;

pub(super) struct Draft<'a> {
    pub change: ChangeSet,
    /// A draft that is dropped unwritten still counts as the last call on its files.
    pub attempt: Attempt<'a>,
    pub writer: Writer<'a>,
    editor: &'a Editor,
}

impl<'a> Draft<'a> {
    /// Locks `paths`, which [`read`](Self::read) may then be given.
    pub fn lock(editor: &'a Editor, paths: &[RootedPath]) -> Result<Self, Refusal> {
        Ok(Self::holding(editor, editor.store.lock(paths)?, paths))
    }

    /// Locks every file, for a change whose own are found as it goes. `paths` are those it names.
    pub fn lock_all(editor: &'a Editor, paths: &[RootedPath]) -> Result<Self, Refusal> {
        Ok(Self::holding(editor, editor.store.lock_all()?, paths))
    }

    fn holding(editor: &'a Editor, locked: Locked<'a>, paths: &[RootedPath]) -> Self {
        let journal = editor.store.journal();
        Self {
            change: ChangeSet::default(),
            attempt: Attempt::new(journal, paths.to_vec()),
            writer: Writer {
                roots: &editor.roots,
                journal,
                formatters: editor.formatters(),
                locked,
            },
            editor,
        }
    }

    /// Locks and reads one file.
    pub fn of_file(editor: &'a Editor, path: &RootedPath) -> Result<Self, Refusal> {
        let mut draft = Self::lock(editor, std::slice::from_ref(path))?;
        draft.read(path, None, "")?;
        Ok(draft)
    }

    /// Adds a file as it is on disk, unless it is here already, and returns its index.
    /// `content` tells the language of a file that has no text yet.
    pub fn read(
        &mut self,
        path: &RootedPath,
        language: Option<&str>,
        content: &str,
    ) -> Result<usize, Refusal> {
        match self.change.index_of(path) {
            Some(index) => Ok(index),
            None => Ok(self.change.insert(self.editor.read_to_change(path, language, content)?)),
        }
    }

    /// [`read`](Self::read), for whatever is at `path`: a binary file, a symlink or a folder too.
    pub fn read_entry(
        &mut self,
        path: &RootedPath,
        language: Option<&str>,
        content: &str,
    ) -> Result<usize, Refusal> {
        if let Some(index) = self.change.index_of(path) {
            return Ok(index);
        }
        Ok(self.change.insert(self.editor.to_change(
            Snapshot::read_entry(path)?,
            language,
            content,
        )?))
    }

    /// Checks the change and writes it.
    pub fn apply(mut self, origin: Origin, summary: String, run: &Run) -> Result<Outcome, Refusal> {
        let mut change = std::mem::take(&mut self.change);
        (change.origin, change.summary) = (origin, summary);
        entries::spare_full_folders(&mut change);
        let outcome = self.writer.apply(change, run)?;
        Ok(self.close(outcome))
    }

    /// Writes a change that has been checked already.
    pub fn commit(self, approved: Approved, run: &Run) -> Result<Outcome, Refusal> {
        let outcome = self.writer.commit(approved, run)?;
        Ok(self.close(outcome))
    }

    fn close(self, mut outcome: Outcome) -> Outcome {
        if let Effect::Written(_) = outcome.effect {
            outcome.notes.extend(self.editor.take_warnings());
            for file in &outcome.files {
                if let Some(after) = &file.parsed.after {
                    self.editor.cache.keep(&file.rooted, after);
                }
            }
        }
        self.attempt.end_in(&outcome);
        outcome
    }
}

impl Editor {
    /// Reads a locked file, which need not exist.
    pub(super) fn read_to_change(
        &self,
        path: &RootedPath,
        language: Option<&str>,
        content: &str,
    ) -> Result<FileChange, Refusal> {
        self.to_change(Snapshot::read(path)?, language, content)
    }

    fn to_change(
        &self,
        snapshot: Snapshot,
        language: Option<&str>,
        content: &str,
    ) -> Result<FileChange, Refusal> {
        let path = &snapshot.path().clone();
        let text: Arc<String> = snapshot.text().cloned().unwrap_or_default();
        let own =
            self.language_for(path, if text.is_empty() { content } else { &text }, language)?;
        let mut file = FileChange::new(snapshot, self.cache.source(path, &text, own));
        file.is_language_named = language.is_some();
        Ok(file)
    }
}
