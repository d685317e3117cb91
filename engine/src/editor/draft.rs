//! A change set in the making, with the locks on its files.

use std::sync::Arc;

use super::Editor;
use super::attempt::Attempt;
use crate::apply::{Approved, Writer};
use crate::change::{ChangeSet, FileChange, Origin};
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
        let journal = editor.store.journal();
        let locked = editor.store.lock(paths)?;
        Ok(Self {
            change: ChangeSet::default(),
            attempt: Attempt::new(journal, paths.to_vec()),
            writer: Writer {
                roots: &editor.roots,
                journal,
                formatters: editor.formatters(),
                locked,
            },
            editor,
        })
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

    /// Checks the change and writes it.
    pub fn apply(mut self, origin: Origin, summary: String, run: &Run) -> Result<Outcome, Refusal> {
        let mut change = std::mem::take(&mut self.change);
        (change.origin, change.summary) = (origin, summary);
        let outcome = self.writer.apply(change, run)?;
        Ok(self.close(outcome))
    }

    /// Writes a change that has been checked already.
    pub fn commit(self, approved: Approved, run: &Run) -> Result<Outcome, Refusal> {
        let outcome = self.writer.commit(approved, run)?;
        Ok(self.close(outcome))
    }

    fn close(self, outcome: Outcome) -> Outcome {
        if let Effect::Written(_) = outcome.effect {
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
        let snapshot = Snapshot::read(path)?;
        let text: Arc<String> = snapshot.text().cloned().unwrap_or_default();
        let own =
            self.language_for(path, if text.is_empty() { content } else { &text }, language)?;
        let mut file = FileChange::new(snapshot, self.cache.source(path, &text, own));
        file.is_language_named = language.is_some();
        Ok(file)
    }
}
