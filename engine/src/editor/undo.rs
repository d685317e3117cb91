//! Takes back a file's newest change, and keeps the later ones of other programs.

use super::draft::Draft;
use super::reversal::{Reversal, Since};
use super::{Editor, Outcome, Run};
use crate::change::Origin;
use crate::journal::{ChangeRecord, StoredCall};
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::report::Note;

impl Editor {
    /// Takes back the file's newest change that is not yet undone, and a batch as a whole.
    pub fn undo(&self, path: &str, run: &Run) -> Result<Outcome, Refusal> {
        let paths = self.link_and_target(path)?;
        let newest = || {
            let mut newest = Vec::new();
            for path in &paths {
                newest.extend(self.journal().newest_undoable(path)?);
            }
            let change = newest.into_iter().max_by_key(|change| change.id);
            change.ok_or_else(|| Refusal::NothingToUndo(paths[0].to_string()))
        };
        // Taking the lock settles a change that a crash left out of the journal.
        let mut change = newest().or_else(|_| {
            drop(Draft::lock(self, &paths)?);
            newest()
        })?;
        // The files to lock are known only from the change, and a newer one may come before the locks.
        let mut draft = loop {
            let draft = self.lock_for(&change)?;
            match newest()? {
                now if now.id == change.id => break draft,
                now => change = now,
            }
        };
        Reversal { editor: self, id: change.id, since: Since::LaterChanges }.plan(&mut draft)?;
        if change.by_other_process {
            draft.change.notes.push(Note::OtherProcess);
        } else if StoredCall::from_json(change.call.as_deref())
            .is_some_and(|it| it.client != run.client)
        {
            draft.change.notes.push(Note::OtherClient);
        }
        let summary = format!("undo change {} ({})", change.id, change.summary);
        draft.apply(Origin::Undo { of: change.id }, summary, run)
    }

    /// What `path` leads to, and then the symlink at its end, whose own move or deletion is meant
    /// just as well. One that leads nowhere that can be read is alone.
    pub(super) fn link_and_target(&self, path: &str) -> Result<Vec<RootedPath>, Refusal> {
        let entry = self.roots.resolve_entry(path);
        let is_known =
            |entry: &RootedPath| self.journal().changes(entry, 1).is_ok_and(|it| !it.is_empty());
        Ok(match (self.roots.resolve(path), entry) {
            (Ok(target), Ok(entry)) if entry != target => vec![target, entry],
            (Err(_), Ok(entry)) if is_known(&entry) => vec![entry],
            (target, _) => vec![target?],
        })
    }

    /// Locks the files of `change`, wherever they are now.
    pub(super) fn lock_for(&self, change: &ChangeRecord) -> Result<Draft<'_>, Refusal> {
        let paths: Vec<RootedPath> =
            change.paths.iter().flat_map(|path| self.roots.resolve_entry(path)).collect();
        let mut draft = Draft::lock(self, &paths)?;
        for path in &change.paths {
            if self.journal().whereabouts(path, change.id)?.is_some_and(|now| now != *path) {
                draft.attempt.withdraw();
                drop(draft);
                return Draft::lock_all(self, &paths);
            }
        }
        Ok(draft)
    }
}
