//! Takes a change back, and keeps the later ones.

use std::ops::ControlFlow;

use super::draft::Draft;
use super::{Editor, Outcome, Run};
use crate::change::{FileChange, Origin};
use crate::journal::{ChangeId, ChangeRecord, Versions};
use crate::plan::take_back::{self, Conflict, Step, Version};
use crate::read::{FileError, RootedPath};
use crate::refusal::Refusal;
use crate::report::{Note, QUOTED_BYTES};
use crate::text;

/// The most text, over all of a file's later versions, that a change is followed through.
const MOST_FOLLOWED_BYTES: usize = 8 << 20;

impl Editor {
    /// Takes back the file's newest change that is not yet undone, and a batch as a whole.
    pub fn undo(&self, path: &str, run: &Run) -> Result<Outcome, Refusal> {
        let path = self.roots.resolve(path)?;
        let newest = || {
            let change = self.store.journal().newest_undoable(&path)?;
            change.ok_or_else(|| Refusal::NothingToUndo(path.to_string()))
        };
        // Taking the lock settles a change that a crash left out of the journal.
        let mut change = newest().or_else(|_| {
            drop(Draft::lock(self, std::slice::from_ref(&path))?);
            newest()
        })?;
        // Only the change tells which files to lock, and another may come before they are.
        let mut draft = loop {
            let draft = self.draft_of(&change)?;
            match newest()? {
                now if now.id == change.id => break draft,
                now => change = now,
            }
        };
        for file in draft.change.files_mut() {
            self.take_back(file, change.id)?;
        }
        draft.change.notes.extend(change.by_other_process.then_some(Note::OtherProcess));
        let summary = format!("undo change {} ({})", change.id, change.summary);
        draft.apply(Origin::Undo { of: change.id }, summary, run)
    }

    /// Locks and reads every file of `change`.
    pub(super) fn draft_of(&self, change: &ChangeRecord) -> Result<Draft<'_>, Refusal> {
        let paths: Vec<RootedPath> = change
            .paths
            .iter()
            .map(|path| self.roots.resolve_path(path))
            .collect::<Result<_, _>>()
            .map_err(|error| match error {
                // A process with other roots made the change, and their files' names stay theirs.
                FileError::OutsideRoot { roots, .. } => FileError::OutsideRoot {
                    path: format!("a file of change {}", change.id),
                    roots,
                },
                other => other,
            })?;
        let mut draft = Draft::lock(self, &paths)?;
        for path in &paths {
            draft.read(path, None, "")?;
        }
        Ok(draft)
    }

    pub(super) fn versions(&self, id: ChangeId, path: &RootedPath) -> Result<Versions, Refusal> {
        let versions = self.store.journal().versions(id, path)?;
        versions.ok_or_else(|| Refusal::no_such_change(path, id))
    }

    /// Reverses one change within the file's present text.
    pub(super) fn take_back(&self, file: &mut FileChange, id: ChangeId) -> Result<(), Refusal> {
        let versions = self.versions(id, file.path())?;
        self.reverse(file, id, versions)
    }

    /// Brings back `before`, where the change `id` left `after`, within the file's present text.
    pub(super) fn reverse(
        &self,
        file: &mut FileChange,
        id: ChangeId,
        Versions { before, after }: Versions,
    ) -> Result<(), Refusal> {
        let splices = match (before, after, file.new_text()) {
            (before, after, now) if after.as_deref() == now || before.as_deref() == now => {
                file.set_text(before);
                return Ok(());
            }
            (Some(before), Some(after), Some(now)) => {
                let later = self.versions_since(id, file.path(), now)?;
                take_back::take_back(&before, file.old.with_text(after), &later)
            }
            // A file that was made or removed as a whole overlaps with any change since.
            (_, after, now) => Err(Conflict::at_first_difference(
                &after.unwrap_or_default(),
                now.unwrap_or_default(),
            )),
        };
        file.splice(&splices.map_err(|conflict| refusal(file.path(), conflict))?);
        file.notes.push(Note::LaterChangesKept);
        Ok(())
    }

    /// The texts that a file has had since a change, oldest first and ending in `now`.
    fn versions_since(
        &self,
        id: ChangeId,
        path: &RootedPath,
        now: &str,
    ) -> Result<Vec<Version>, Refusal> {
        // The walk goes back in time, so it learns what led to a text only after adding it.
        let mut later = vec![Version { text: now.to_owned(), step: Step::Outside }];
        let mut bytes = now.len();
        self.store.journal().walk(path, |record, Versions { before, after }| {
            if record.id <= id {
                return ControlFlow::Break(());
            }
            for (text, step) in [(after, Step::Outside), (before, Step::Recorded)] {
                let text = text.as_deref().unwrap_or_default();
                let Some(oldest) = later.last_mut().filter(|oldest| oldest.text != text) else {
                    continue;
                };
                bytes += text.len();
                if bytes > MOST_FOLLOWED_BYTES {
                    oldest.step = Step::Several;
                    return ControlFlow::Break(());
                }
                oldest.step = step;
                later.push(Version { text: text.to_owned(), step: Step::Outside });
            }
            ControlFlow::Continue(())
        })?;
        later.reverse();
        Ok(later)
    }
}

fn refusal(path: &RootedPath, conflict: Conflict) -> Refusal {
    const SHOWN_LINES: usize = 12;
    let quoted = |text: &str| match text
        .lines()
        .take(SHOWN_LINES)
        .map(|line| format!("  {}", text::clip(line, 0, QUOTED_BYTES)))
        .collect::<Vec<_>>()
    {
        lines if lines.is_empty() => "  (nothing)".to_owned(),
        lines => lines.join("\n"),
    };
    let path = path.to_string();
    match conflict {
        Conflict::Overlap { line, expected, found } => {
            Refusal::Overlap { path, line, expected: quoted(&expected), found: quoted(&found) }
        }
        Conflict::Gone(item) => Refusal::ItemGone { path, item },
    }
}
