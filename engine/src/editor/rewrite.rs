//! The write path for a caller that works out the new text itself.

use std::sync::Arc;

use tenon_sdk::Siblings;

use super::Editor;
use super::draft::Draft;
use crate::apply::Approved;
use crate::change::Origin;
use crate::journal::{ChangeRecord, Journal, StoredCall};
use crate::outcome::Outcome;
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::request::Run;
use crate::validate::Nearby;

/// How the new texts of a [`Rewrite`] are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Checks {
    /// As an edit's: validated, guarded and formatted.
    AsEdit,
    /// As a revert's: validated and guarded, but an earlier state is always allowed.
    AsRevert,
    /// Guarded as an edit's, but neither validated nor formatted: the caller has its own rule for
    /// which errors a file may have.
    ByCaller,
}

/// Files that are locked, to be rewritten as one change. Dropping it changes no file.
///
/// Start no other change while it lives: the two could wait for each other's locks.
pub struct Rewrite<'a> {
    editor: &'a Editor,
    draft: Draft<'a>,
}

impl Editor {
    /// Locks every file that a change may write, sidecars included.
    pub fn rewrite(&self, paths: &[RootedPath]) -> Result<Rewrite<'_>, Refusal> {
        Ok(Rewrite { editor: self, draft: Draft::lock(self, paths)? })
    }

    /// The history of every change.
    pub fn journal(&self) -> &Journal {
        self.store.journal()
    }

    /// The files beside `path`, as they are on disk.
    pub fn siblings<'a>(&'a self, path: &'a RootedPath) -> impl Siblings + 'a {
        Nearby { roots: &self.roots, of: path, change: None }
    }
}

impl<'a> Rewrite<'a> {
    /// A locked file's text as it is on disk, or `None` where it does not exist.
    pub fn read(&mut self, path: &RootedPath) -> Result<Option<Arc<String>>, Refusal> {
        let index = self.draft.read(path, None, "")?;
        Ok(self.draft.change.files()[index].snapshot.text().cloned())
    }

    /// Sets the text that a locked file is to have. `None` removes the file.
    pub fn write(&mut self, path: &RootedPath, text: Option<String>) -> Result<(), Refusal> {
        let index = self.draft.read(path, None, text.as_deref().unwrap_or_default())?;
        self.draft.change.files_mut()[index].set_text(text);
        Ok(())
    }

    /// The files beside `path`, as this change would leave them.
    pub fn siblings<'s>(&'s self, path: &'s RootedPath) -> impl Siblings + 's {
        Nearby { roots: &self.editor.roots, of: path, change: Some(&self.draft.change) }
    }

    /// Checks, and perhaps formats, the new texts.
    pub fn check(mut self, checks: Checks, run: &Run) -> Result<Checked<'a>, Refusal> {
        let mut change = std::mem::take(&mut self.draft.change);
        change.origin = match checks {
            Checks::AsEdit => Origin::Edit,
            Checks::AsRevert => Origin::Revert,
            Checks::ByCaller => Origin::OwnRule,
        };
        let approved = self.draft.writer.approve(change, run)?;
        Ok(Checked { rewrite: self, approved, detail: None })
    }
}

/// A [`Rewrite`] whose files have passed their checks. Only sidecars can still be added.
pub struct Checked<'a> {
    rewrite: Rewrite<'a>,
    approved: Approved,
    detail: Option<serde_json::Value>,
}

impl Checked<'_> {
    /// The text that a file is to have, after any formatting.
    pub fn text(&self, path: &RootedPath) -> Option<&str> {
        self.approved.change().file(path)?.new_text()
    }

    /// Sets the text of a locked file that is committed with the others, and has no history.
    pub fn write_sidecar(&mut self, path: &RootedPath, text: String) -> Result<(), Refusal> {
        let mut file = match self.approved.change().file(path) {
            Some(file) => file.clone(),
            None => self.rewrite.editor.read_to_change(path, None, &text)?,
        };
        file.set_text(Some(text));
        self.approved.add_sidecar(file);
        Ok(())
    }

    /// Stores a value of the caller's with the change, for [`detail_of`] to give back.
    pub fn set_detail(&mut self, detail: serde_json::Value) {
        self.detail = Some(detail);
    }

    /// Writes all of it or none, under `summary` in the history.
    pub fn commit(mut self, summary: String, run: &Run) -> Result<Outcome, Refusal> {
        let call =
            self.detail.map(|detail| StoredCall { detail: Some(detail), ..StoredCall::default() });
        self.approved.describe(summary, call);
        self.rewrite.draft.commit(self.approved, run)
    }
}

/// What [`Checked::set_detail`] stored with a change.
pub fn detail_of(change: &ChangeRecord) -> Option<serde_json::Value> {
    StoredCall::from_json(change.call.as_deref())?.detail
}
