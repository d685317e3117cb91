//! Plans `delete_file` and `move_file`. Every entry that they touch is in the change set already.

use std::path::Path;

use crate::change::ChangeSet;
use crate::packs::Packs;
use crate::read::{Form, RootedPath};
use crate::refusal::Refusal;
use crate::report::Note;

/// Deletes the entry at `index`, and gives the summary. A folder needs `all`.
pub(crate) fn delete(change: &mut ChangeSet, index: usize, all: bool) -> Result<String, Refusal> {
    let (path, entries) = existing(change, index)?;
    if is_folder(change, index) && !all {
        return Err(Refusal::Arguments(format!(
            "{path} is a folder. To delete it with all that it holds, send `all`"
        )));
    }
    entries.into_iter().for_each(|entry| change.files_mut()[entry].delete());
    Ok(format!("delete {path}"))
}

/// Moves the entry at `from`, with all that it holds, and gives the summary.
pub(crate) fn rename(
    change: &mut ChangeSet,
    [from, to]: [usize; 2],
    packs: &Packs,
) -> Result<String, Refusal> {
    let (old, entries) = existing(change, from)?;
    let new = change.files()[to].path().clone();
    let is_taken = change.files()[to].exists()
        || is_folder(change, from) && !change.existing_within(&new).is_empty();
    if is_taken {
        let form = change.files()[to].form().unwrap_or(Form::Folder);
        return Err(Refusal::Taken { path: new.to_string(), form });
    }
    for entry in entries {
        let path = change.files()[entry].path().clone();
        let destination = path.rebased(&old, &new).and_then(|path| change.index_of(&path));
        let destination = destination.ok_or_else(|| Refusal::NotFound(path.to_string()))?;
        let moving = change.files_mut()[entry].lift();
        let file = &mut change.files_mut()[destination];
        file.put_down(moving, packs);
        let link = file.basis().filter(|it| it.form() == Form::Symlink);
        if link.is_some_and(|link| leads_elsewhere(link.bytes(), (&path, file.path()), &old)) {
            file.notes.push(Note::RelativeSymlink);
        }
    }
    Ok(format!("move {old} to {new}"))
}

/// The entry's path, and the indexes of it and all below it.
fn existing(change: &ChangeSet, index: usize) -> Result<(RootedPath, Vec<usize>), Refusal> {
    let file = &change.files()[index];
    let entries = match file.form() {
        Some(Form::Folder) | None => change.existing_within(file.path()),
        Some(_) => vec![index],
    };
    if entries.is_empty() {
        Err(Refusal::NotFound(file.path().to_string()))
    } else {
        Ok((file.path().clone(), entries))
    }
}

/// A folder that only earlier edits of the batch have made has no entry of its own.
fn is_folder(change: &ChangeSet, index: usize) -> bool {
    change.files()[index].form().is_none_or(|form| form == Form::Folder)
}

/// Whether a symlink's target names another place once the link has moved, with the folder `moved`.
fn leads_elsewhere(
    target: &[u8],
    (old, new): (&RootedPath, &RootedPath),
    moved: &RootedPath,
) -> bool {
    let target = String::from_utf8_lossy(target);
    let from = |link: &RootedPath| {
        let mut place = link.absolute().with_file_name("");
        for name in Path::new(&*target) {
            if name == ".." { _ = place.pop() } else { place.push(name) }
        }
        place
    };
    !from(old).starts_with(moved.absolute()) && from(old) != from(new)
}
