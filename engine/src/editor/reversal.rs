//! Reverses one change in a draft: its edits, and its creations, deletions and moves.

use std::ops::ControlFlow;
use std::path::Path;

use super::Editor;
use super::draft::Draft;
use crate::change::{FileChange, Moving};
use crate::journal::{ChangeId, Passage, Standing, Versions};
use crate::plan::take_back::{self, Conflict, Step, Version};
use crate::read::{Contents, FileError, Form, RootedPath};
use crate::refusal::Refusal;
use crate::report::{Note, QUOTED_BYTES};
use crate::text;

/// The most text, over all of a file's later versions, that a change is followed through.
const MOST_FOLLOWED_BYTES: usize = 8 << 20;

/// What lies between a change and the draft's files.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Since {
    /// The later changes of the journal, which stay.
    LaterChanges,
    /// Only other programs' changes, as the draft has reversed the journal's later ones.
    Unwound,
}

/// One change that is being taken back.
#[derive(Clone, Copy)]
pub(super) struct Reversal<'a> {
    pub editor: &'a Editor,
    pub id: ChangeId,
    pub since: Since,
}

impl Reversal<'_> {
    /// Reverses it in all of its files. Those that it put somewhere go first, to free the paths.
    pub fn plan(self, draft: &mut Draft<'_>) -> Result<(), Refusal> {
        let (mut returning, mut deleted) = (Vec::new(), Vec::new());
        for passage in self.editor.journal().passages(self.id)? {
            match passage {
                Passage { before, after: Some(after), made_folders } => {
                    returning.extend(self.take_away(draft, before, after, made_folders)?);
                }
                Passage { before, .. } => deleted.extend(before),
            }
        }
        for (path, moving) in returning {
            let index = draft.read_entry(&path, None, "")?;
            let file = &mut draft.change.files_mut()[index];
            match file.form() {
                None => file.put_down(moving, &self.editor.packs),
                Some(Form::Folder) if moving.is_folder() => {}
                Some(form) => {
                    return Err(self.changed(&path, format!("taken by another {}", form.name())));
                }
            }
        }
        for Standing { path, contents } in deleted {
            let index = draft.read_entry(&self.resolve(&path)?, None, contents.text())?;
            self.in_file(&mut draft.change.files_mut()[index], Some(contents), None)?;
        }
        Ok(())
    }

    /// Reverses what the change did to a file that it left somewhere. One that it moved is lifted,
    /// and returned with its old path.
    fn take_away(
        self,
        draft: &mut Draft<'_>,
        before: Option<Standing>,
        after: Standing,
        made_folders: u32,
    ) -> Result<Option<(RootedPath, Moving)>, Refusal> {
        let left_at = self.resolve(&after.path)?;
        let here = match self.since {
            Since::Unwound => left_at.clone(),
            Since::LaterChanges => {
                let path = self.editor.journal().whereabouts(&after.path, self.id)?;
                self.resolve(
                    &path.ok_or_else(|| self.changed(&left_at, "replaced by another file"))?,
                )?
            }
        };
        let origin = before.as_ref().map(|before| self.resolve(&before.path)).transpose()?;
        let origin = origin.filter(|origin| *origin != left_at && *origin != here);
        if origin.is_some() && here != left_at {
            return Err(self.changed(&left_at, format!("moved on to {here}")));
        }
        let index = draft.read_entry(&here, None, "")?;
        let file = &mut draft.change.files_mut()[index];
        if after.contents.form() == Form::Folder {
            // A folder holds nothing that could be lost, so it is made again where it is missing.
            if !file.exists() && origin.is_some() {
                file.restore(after.contents);
            }
            if file.form() != Some(Form::Folder) {
                return Ok(None);
            }
            if before.is_none() {
                file.delete();
            }
        } else if origin.is_some() && !file.exists() {
            return Err(self.changed(&here, "deleted or moved"));
        } else {
            self.in_file(file, before.map(|before| before.contents), Some(after.contents))?;
        }
        if here == left_at {
            file.spare_folders = file.spare_folders.max(made_folders);
        }
        Ok(origin.map(|origin| (origin, file.lift())))
    }

    /// A path from the journal, which had no symlink above it then.
    fn resolve(self, path: &Path) -> Result<RootedPath, Refusal> {
        self.editor
            .roots
            .resolve_entry(path)
            .map_err(|error| match error {
                // A process with other roots made the change, and their files' names stay theirs.
                FileError::OutsideRoot { roots, .. } => {
                    FileError::OutsideRoot { path: format!("a file of change {}", self.id), roots }
                        .into()
                }
                other => other.into(),
            })
            .and_then(|resolved| match resolved.absolute() == path {
                true => Ok(resolved),
                false => Err(self.changed(&resolved, "put behind a symlink")),
            })
    }

    fn changed(self, path: &RootedPath, how: impl Into<String>) -> Refusal {
        Refusal::FileChangedSince { path: path.to_string(), id: self.id.0, how: how.into() }
    }

    /// Brings back `before`, where the change left `after`, within the file as it is now.
    pub fn in_file(
        self,
        file: &mut FileChange,
        before: Option<Contents>,
        after: Option<Contents>,
    ) -> Result<(), Refusal> {
        let mode_of = |version: Option<&Contents>| version.and_then(|it| it.mode);
        let (now, old_mode) =
            (file.basis().filter(|_| file.exists()).cloned(), mode_of(before.as_ref()));
        // A mode that someone has set since stays.
        let takes_mode =
            now.is_none() || old_mode.is_some() && mode_of(after.as_ref()) == mode_of(now.as_ref());
        let mode = if takes_mode { old_mode } else { mode_of(now.as_ref()) };
        let is_as_left = file.reads_as(after.as_ref());
        // The same text in other bytes is someone's change of encoding, which stays too.
        let has_same_bytes =
            now.as_ref().zip(after.as_ref()).is_none_or(|(now, after)| now.is_like(after));
        match before {
            None if is_as_left || !file.exists() => file.delete(),
            Some(before) if is_as_left && has_same_bytes => file.restore(before.with_mode(mode)),
            Some(before) if !before.is_text() && file.reads_as(Some(&before)) => {}
            before if [&before, &after, &now].into_iter().flatten().all(Contents::is_text) => {
                self.in_text(
                    file,
                    Versions::of_texts(
                        before.map(Contents::into_text),
                        after.map(Contents::into_text),
                    ),
                )?;
                if let Some(now) = now.filter(|now| now.mode != mode && file.exists()) {
                    file.set_model(now.with_mode(mode));
                }
            }
            // A move changed no byte of it, so whatever it holds now moves back.
            Some(before) if after.is_some_and(|after| after.is_like(&before)) && file.exists() => {}
            _ => return Err(self.changed(file.path(), "changed")),
        }
        Ok(())
    }

    /// [`in_file`](Self::in_file), for text alone.
    pub fn in_text(
        self,
        file: &mut FileChange,
        Versions { before, after, .. }: Versions,
    ) -> Result<(), Refusal> {
        let splices = match (before, after, file.new_text()) {
            (before, after, now) if after.as_deref() == now || before.as_deref() == now => {
                file.set_text(before);
                return Ok(());
            }
            (Some(before), Some(after), Some(_)) if before == after => Ok(Vec::new()),
            (Some(before), Some(after), Some(now)) => {
                let later = self.later_versions(file.path(), now)?;
                take_back::take_back(&before, file.old.with_text(after), &later)
            }
            // A file that was made or removed as a whole overlaps with any change since.
            (_, after, now) => Err(Conflict::at_first_difference(
                &after.unwrap_or_default(),
                now.unwrap_or_default(),
            )),
        };
        file.splice(&splices.map_err(|conflict| refusal(file.path(), conflict))?);
        if !file.notes.contains(&Note::LaterChangesKept) {
            file.notes.push(Note::LaterChangesKept);
        }
        Ok(())
    }

    /// The texts that a file has had since the change, oldest first and ending in `now`.
    fn later_versions(self, path: &RootedPath, now: &str) -> Result<Vec<Version>, Refusal> {
        // The walk goes back in time, so it learns what led to a text only after adding it.
        let mut later = vec![Version { text: now.to_owned(), step: Step::Outside }];
        if self.since == Since::Unwound {
            return Ok(later);
        }
        let mut bytes = now.len();
        self.editor.journal().walk_through_moves(
            path,
            |record, Versions { before, after, .. }| {
                if record.id <= self.id {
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
            },
        )?;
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
