//! Working out a commit's bytes and patches, before anything is written.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::attributes::shared_inode;
use super::intent::{FileIntent, Intent, Method};
use super::{ChangeKind, Commit, CommitError, FileWrite, Role};
use crate::journal::{Journal, Link, Patch, Side, Step};
use crate::read::{Contents, Encoding, Form, NewText, Snapshot};

/// A commit that is ready to be applied. Its two lists of files run in step.
pub(super) struct Plan<'a> {
    pub intent: Intent,
    pub files: Vec<PlannedFile<'a>>,
}

pub(super) struct PlannedFile<'a> {
    pub before: &'a Snapshot,
    pub new_bytes: Cow<'a, [u8]>,
    /// The regular file whose owner and extended attributes the new one takes.
    pub like: Option<&'a Snapshot>,
    /// Whether it is that file under a new name, with nothing else changed.
    pub is_only_moved: bool,
}

impl<'a> PlannedFile<'a> {
    pub fn old_bytes(&self) -> &'a [u8] {
        self.before.contents().map_or(&[], Contents::bytes)
    }
}

impl<'a> Plan<'a> {
    pub fn new(change: &Commit<'a>, journal: &Journal) -> Result<Self, CommitError> {
        let link = match change.kind {
            ChangeKind::Edit | ChangeKind::Revert => Link::None,
            ChangeKind::Undo { of } => Link::Undoes(of.0),
            ChangeKind::Retarget { of, .. } => {
                let files = change.writes.iter().filter(|write| write.role == Role::File).count();
                if files != 1 {
                    return Err(CommitError::RetargetOfSeveral { files });
                }
                Link::Replaces(of.0)
            }
        };
        let intent = Intent::new(journal, link, change.summary, change.call);
        let mut plan = Self { intent, files: Vec::new() };
        let moved: HashSet<_> =
            change.writes.iter().filter_map(|write| Some(write.moved_from?.path())).collect();
        for write in &change.writes {
            // A move changes no byte of a file, so it may be read-only.
            let is_vacated = moved.contains(write.before.path());
            match is_vacated {
                true => write.before.path().check_unprotected()?,
                false => write.before.check_permitted()?,
            }
            let kind = if write.role == Role::File { change.kind } else { ChangeKind::Edit };
            plan.add(write, (kind, is_vacated), journal)?;
        }
        plan.check_folders()?;
        Ok(plan)
    }

    /// Refuses a new file below what is, or is to be, no folder.
    fn check_folders(&self) -> Result<(), CommitError> {
        let planned = || self.files.iter().zip(&self.intent.files);
        let is_file = |side: Option<&Side>| side.is_some_and(|side| side.form() != Form::Folder);
        let files: HashMap<&Path, _> = planned()
            .filter(|(_, intent)| is_file(intent.before()) || is_file(intent.after()))
            .map(|(file, _)| (file.before.path().absolute(), file.before.path()))
            .collect();
        for (file, intent) in
            planned().filter(|(_, it)| it.before().is_none() && it.after().is_some())
        {
            let mut above = file.before.path().absolute().ancestors().skip(1);
            let nearest = above.clone().nth(intent.made_folders() as usize);
            let obstacle = above.find_map(|path| files.get(path)).map(ToString::to_string);
            let on_disk =
                nearest.filter(|path| !path.is_dir()).map(|path| path.display().to_string());
            if let Some(path) = obstacle.or(on_disk) {
                return Err(CommitError::FileAndFolder { path });
            }
        }
        Ok(())
    }

    /// Has the file at `index` written in place.
    pub fn write_in_place(&mut self, index: usize) {
        self.intent.files[index].method = Method::InPlace;
        self.intent.files[index].backup = self.files[index].old_bytes().to_vec();
    }

    /// `is_vacated` says that the file at this path moves elsewhere, so any result is another file.
    fn add(
        &mut self,
        write: &FileWrite<'a>,
        (kind, is_vacated): (ChangeKind<'a>, bool),
        journal: &Journal,
    ) -> Result<(), CommitError> {
        let (before, path) = (write.before, write.before.path());
        let version = |text: Option<&'a str>| match (text, write.model) {
            (None, _) => Ok(Revision::default()),
            (Some(text), Some(model)) if **model.text() == text => {
                Ok(Revision::of(model, model.hash()))
            }
            (Some(text), Some(model)) => {
                Ok(Revision::of_text(NewText::following(Some(model), text, path)?, model.mode))
            }
            (Some(text), None) => encode(before, text, kind, journal)
                .map(|new| Revision::of_text(new, before.contents().and_then(|old| old.mode))),
        };
        let old = before.contents().zip(before.hash());
        let old =
            old.map_or_else(Revision::default, |(contents, hash)| Revision::of(contents, hash));
        let new = version(write.after)?;
        let mut steps = match kind {
            ChangeKind::Retarget { base, .. } => {
                let base = version(base)?;
                vec![old.step_to(&base), base.step_to(&new)]
            }
            _ => vec![old.step_to(&new)],
        };
        let method = method(&old, &new, is_vacated || write.moved_from.is_some())
            .ok_or_else(|| CommitError::FileAndFolder { path: path.to_string() })?;
        let place = path.place();
        if let Some(step) = steps.last_mut().filter(|_| new.side.is_some()) {
            step.moved_from = write.moved_from.map(|origin| origin.path().absolute().into());
            if old.side.is_none() {
                let missing =
                    place.ancestors().take_while(|at| !at.root.join(at.relative).exists());
                step.made_folders = missing.count() as u32;
            }
        }
        let takes_back_create = method == Method::Delete && kind != ChangeKind::Edit;
        let made_for_it = if takes_back_create { journal.folders_made_for(path)? } else { 0 };
        self.intent.files.push(FileIntent {
            root: place.root.into(),
            relative: place.relative.into(),
            method,
            in_history: write.role == Role::File,
            spare_folders: made_for_it.max(write.spare_folders),
            steps,
            backup: Vec::new(),
        });

        let is_regular = |form: Form| matches!(form, Form::Text | Form::Binary);
        let is_new_file =
            write.model.is_some_and(|model| model.mode.is_none() || !is_regular(model.form()));
        let like = write.moved_from.or(Some(before).filter(|_| !is_new_file && !is_vacated));
        let like = like.filter(|like| like.contents().is_some_and(|it| is_regular(it.form())));
        let mut is_only_moved = false;
        if let Some((origin, contents)) = write.moved_from.and_then(|it| Some((it, it.contents()?)))
        {
            is_only_moved = contents.bytes() == &*new.bytes
                && contents.mode == new.side.as_ref().and_then(|side| side.mode);
            if !is_only_moved {
                origin.check_permitted()?;
            }
        }
        self.files.push(PlannedFile { before, new_bytes: new.bytes, like, is_only_moved });
        if self.can_write_in_place(self.files.len() - 1)
            && path.absolute().symlink_metadata().is_ok_and(|m| shared_inode(&m).is_some())
        {
            self.write_in_place(self.files.len() - 1);
        }
        Ok(())
    }

    /// Whether the file at `index` gets new bytes, and is still the same file.
    pub fn can_write_in_place(&self, index: usize) -> bool {
        let file = &self.files[index];
        self.intent.files[index].method == Method::Rename
            && file.like.is_some_and(|like| like.path() == file.before.path())
    }
}

/// `None` where a file would become a folder, or a folder a file.
fn method(old: &Revision<'_>, new: &Revision<'_>, is_another: bool) -> Option<Method> {
    let is_folder = |side: &Side| side.form() == Form::Folder;
    Some(match (&old.side, &new.side) {
        (None, None) => Method::Keep,
        (None, Some(new)) if is_folder(new) => Method::MakeFolder,
        (Some(old), None) if is_folder(old) => Method::RemoveFolder,
        (Some(_), None) => Method::Delete,
        (Some(old), Some(new)) if is_folder(old) != is_folder(new) => return None,
        (Some(old), Some(_)) if is_folder(old) => Method::Keep,
        // Two files with the same bytes must not end as two names of one.
        (Some(_), Some(_)) if is_another => Method::Rename,
        (Some(a), Some(b))
            if (a.hash, a.form(), a.mode) == (b.hash, b.form(), b.mode)
                && old.bytes == new.bytes =>
        {
            Method::Keep
        }
        (_, Some(_)) => Method::Rename,
    })
}

/// One state of a file. A missing file has no side and no bytes.
#[derive(Default)]
struct Revision<'a> {
    side: Option<Side>,
    bytes: Cow<'a, [u8]>,
}

impl<'a> Revision<'a> {
    fn of(contents: &'a Contents, hash: u64) -> Self {
        Self { side: Some(Side::of(contents, hash)), bytes: contents.bytes().into() }
    }

    fn of_text(new: NewText<'a>, mode: Option<u32>) -> Self {
        let side = Side { mode, ..Side::new(xxh3_64(&new.bytes), &new.text, new.encoding) };
        Self { side: Some(side), bytes: new.bytes }
    }

    fn step_to(&self, next: &Self) -> Step {
        let patch = Patch::between(&self.bytes, &next.bytes);
        Step {
            before: self.side.clone(),
            after: next.side.clone(),
            made_folders: 0,
            moved_from: None,
            patch,
        }
    }
}

/// Text alone does not give back a version's bytes, if the change lost its BOM, its last non-ASCII
/// character or a rare spelling of one. So text that comes back is encoded with the journal's help.
fn encode<'a>(
    before: &Snapshot,
    text: &'a str,
    kind: ChangeKind<'_>,
    journal: &Journal,
) -> Result<NewText<'a>, CommitError> {
    let (path, current) = (before.path(), before.contents());
    let following = |old: Option<&Contents>| Ok(NewText::following(old, text, path)?);
    let is_restored = !matches!(kind, ChangeKind::Retarget { base, .. } if base != Some(text));
    let earlier = match kind {
        ChangeKind::Edit => return following(current),
        ChangeKind::Revert => match journal.version_with_text(path, text)? {
            Some(version) => return Ok(NewText::copy_of(&version)),
            None => None,
        },
        ChangeKind::Undo { of } | ChangeKind::Retarget { of, .. } => {
            if is_restored && journal.stayed_plain_utf8(of, before)? {
                return Ok(NewText::in_encoding(Encoding::UTF8, None, text, path)?);
            }
            let earlier = journal.sides(of, path)?.and_then(|sides| sides.before);
            match &earlier {
                Some(version) if current.is_none() || journal.left_as(of, before)? => {
                    if **version.text() == text {
                        return Ok(NewText::copy_of(version));
                    }
                    return following(Some(version));
                }
                _ => earlier,
            }
        }
    };
    let Some(current) = current.filter(|_| is_restored) else { return following(current) };
    let encoding = match earlier.map(|version| version.encoding()) {
        Some(encoding) if !encoding.bom && current.is_plain_ascii() => encoding,
        _ => current.encoding(),
    };
    Ok(NewText::in_encoding(encoding.for_restoring(), Some(current), text, path)?)
}
