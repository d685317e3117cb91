//! Takes a change back, and keeps the later ones.

use super::draft::Draft;
use super::{Editor, Outcome, Run};
use crate::change::{FileChange, Origin};
use crate::journal::merge::{self, Overlap};
use crate::journal::{ChangeId, ChangeRecord, Versions};
use crate::read::{FileError, RootedPath};
use crate::refusal::Refusal;
use crate::report::{Note, QUOTED_BYTES};
use crate::text;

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
        reverse(file, versions)
    }
}

/// Reverses the step between two versions within the file's present text.
pub(super) fn reverse(
    file: &mut FileChange,
    Versions { before, after }: Versions,
) -> Result<(), Refusal> {
    let restored = match (before, after.as_deref(), file.new_text()) {
        (before, after, now) if after == now || before.as_deref() == now => before,
        (Some(before), Some(after), Some(now)) => {
            let merged =
                merge::take_back(&before, after, now).map_err(|overlap| refusal(file, &overlap))?;
            file.notes.push(Note::LaterChangesKept);
            Some(merged)
        }
        // A file that was made or removed as a whole overlaps with any change since.
        (_, after, now) => {
            let (after, now) = (after.unwrap_or_default(), now.unwrap_or_default());
            let (left, found) = text::differing(after, now);
            let overlap = Overlap {
                line: text::line_number(now, found.start),
                expected: text::line_at(after, left.start).to_owned(),
                found: text::line_at(now, found.start).to_owned(),
            };
            return Err(refusal(file, &overlap));
        }
    };
    file.set_text(restored);
    Ok(())
}

fn refusal(file: &FileChange, overlap: &Overlap) -> Refusal {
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
    Refusal::Overlap {
        path: file.path().to_string(),
        line: overlap.line,
        expected: quoted(&overlap.expected),
        found: quoted(&overlap.found),
    }
}
