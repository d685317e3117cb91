//! Looks at the folders that a change moves or deletes, so that `plan` needs no disk.

use crate::apply::Size;
use crate::change::ChangeSet;
use crate::read::{FileError, Form, Kind, RootedPath};
use crate::refusal::Refusal;
use crate::report::Note;

/// All that lies under `folder`, ignored or not, with each folder ahead of what it holds.
pub(super) fn under(folder: &RootedPath) -> Result<Vec<RootedPath>, Refusal> {
    let (mut all, mut pending, mut size) = (Vec::new(), vec![folder.clone()], Size::default());
    while let Some(folder) = pending.pop() {
        let entries = folder
            .place()
            .entries()
            .map_err(|cause| FileError::Io { path: folder.to_string(), cause })?;
        for (name, kind) in entries {
            let path = folder.child(&name);
            path.check_unprotected()?;
            if kind == Kind::Folder {
                pending.push(path.clone());
            } else {
                size.add(path.absolute().symlink_metadata().map_or(0, |it| it.len() as usize))?;
            }
            all.push(path);
        }
    }
    Ok(all)
}

/// Keeps each folder that the change would remove, if it holds something that stays.
pub(super) fn spare_full_folders(change: &mut ChangeSet) {
    let is_going = |index: &usize| {
        let file = &change.files()[*index];
        !file.exists() && file.snapshot.contents().is_some_and(|it| it.form() == Form::Folder)
    };
    let mut folders: Vec<usize> = (0..change.files().len()).filter(is_going).collect();
    // An inner folder that stays keeps the outer ones.
    folders.sort_by(|&a, &b| change.files()[b].path().cmp(change.files()[a].path()));
    for index in folders {
        let folder = change.files()[index].path().clone();
        let stays = |name: &std::ffi::OsString| {
            change.file(&folder.child(name)).is_none_or(|it| it.exists())
        };
        if folder.list().is_ok_and(|names| names.iter().any(stays)) {
            change.keep_folder(index);
            change.notes.push(Note::FolderStays(folder.to_string()));
        }
    }
}
