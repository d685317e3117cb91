//! Ending a commit: tidying up after it, taking it back, or recovering it after a crash.
//!
//! Each of these works from the intent and the disk alone, and can be cut short and run again.
//!
//! After a crash, each file is compared with the old and new hashes in the intent. For a commit of
//! the files `a` and `b` that the journal does not have:
//!
//! | Found in `a` | Found in `b` | Left in `a` | Left in `b` | Recorded in the journal |
//! |---|---|---|---|---|
//! | New | New | New | New | Yes |
//! | New | Old, or half written in place | Old | Old | No |
//! | New | Someone's later edit | New | That edit | No |
//! | Someone's later edit | Old | That edit | Old | No |
//!
//! A commit that the journal has is complete, so only its leftovers are removed.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::CommitError;
use super::disk::Disk;
use super::intent::{FileIntent, Intent, Method, Parsed};
use super::torn::is_torn;
use crate::journal::{Journal, Side};
use crate::private::create_private_folder;
use crate::read::{Form, Location, MAX_FILE_BYTES, RootedPath, mode_of};

/// How much of a commit there is to take back.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    /// It has just failed here, having changed at most this many files, from the first.
    Known(usize),
    /// It was found after a crash, and anyone may have changed its files since.
    Unknown,
}

/// How far a commit got with one file.
enum FileState {
    Untouched,
    /// A write in place stopped part way, and left these bytes.
    Torn(Vec<u8>),
    /// The file is as the commit meant to leave it, with these bytes.
    Done(Vec<u8>),
    /// Someone else has changed the file since, so it is never written.
    Overtaken,
}

/// Settles the commit whose intent is at `path`, under that commit's locks. Gives a notice for the
/// user, if the commit had got anywhere.
pub(super) fn recover<'a>(
    path: &Path,
    disk: &Disk,
    journal_of: impl FnOnce(&Intent) -> &'a Journal,
) -> Result<Option<String>, CommitError> {
    let state_error = |cause| CommitError::State { path: path.display().to_string(), cause };
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes.map_err(state_error)?,
    };
    let notice = match Intent::parse(&bytes) {
        Parsed::Whole(intent) => {
            let notice = recover_intent(&intent, disk, journal_of(&intent))?;
            // Without a notice the commit stood, and any difference is a later change.
            let with_copies = |notice: String| Ok(notice + &save_backups(&intent, path, disk)?);
            notice.map(with_copies).transpose().map_err(state_error)?
        }
        Parsed::Torn => None,
        Parsed::Foreign => {
            let path = path.display();
            return Ok(Some(format!("{path} is an unfinished change by another version of Tenon")));
        }
    };
    disk.remove_state(path).map_err(state_error)?;
    Ok(notice)
}

/// Whether the intent at `path` writes any of `files`. It may only share a lock with them.
pub(super) fn concerns(path: &Path, files: &[RootedPath]) -> bool {
    let Ok(Parsed::Whole(intent)) = std::fs::read(path).map(|bytes| Intent::parse(&bytes)) else {
        return false;
    };
    intent.files.iter().any(|written| files.iter().any(|file| file.absolute() == written.path()))
}

fn recover_intent(
    intent: &Intent,
    disk: &Disk,
    journal: &Journal,
) -> Result<Option<String>, CommitError> {
    if journal.has_recorded(intent.token)? {
        return finish(intent, disk).map(|_| None);
    }
    let (mut old_versions, mut unfinished, mut overtaken) = (Vec::new(), false, false);
    for (index, file) in intent.files.iter().enumerate() {
        match progress(intent, index, Extent::Unknown).map_err(unsettled(file))? {
            FileState::Done(new) => {
                old_versions.push(file.old_bytes(new).map_err(unsettled(file))?)
            }
            FileState::Untouched | FileState::Torn(_) => unfinished = true,
            FileState::Overtaken => overtaken = true,
        }
    }
    if unfinished {
        roll_back(intent, Extent::Unknown, disk)?;
    } else {
        // Every file was written, and the user may have built on that since.
        if !overtaken {
            let entry = intent.entry(old_versions.iter().map(Vec::as_slice));
            journal.record(&entry)?;
        }
        finish(intent, disk)?;
    }
    let outcome = match (unfinished, overtaken) {
        (true, false) => "was taken back",
        (true, true) => "was taken back, except in files that have been changed since",
        (false, false) => "was completed",
        (false, true) => "is not in the history, as a file has been changed since",
    };
    Ok(Some(format!("an interrupted change to {} {outcome}", intent.names())))
}

/// Saves the old contents of each file that was written in place and then changed by someone else.
/// The write may have been torn, and the intent has the only old copy. Returns words for the
/// notice, which say where in the state folder the copies are.
fn save_backups(intent: &Intent, intent_path: &Path, disk: &Disk) -> io::Result<String> {
    let folder = intent_path.ancestors().nth(2).unwrap_or(intent_path).join("saved");
    let mut notice = String::new();
    for (index, file) in intent.files.iter().enumerate() {
        if file.method == Method::InPlace
            && matches!(progress(intent, index, Extent::Unknown)?, FileState::Overtaken)
        {
            let copy = folder.join(intent.temporary(index)).with_extension("old");
            create_private_folder(&folder)?;
            disk.remove_state(&copy)?;
            disk.write_state(&copy, &file.backup)?;
            notice +=
                &format!("; {} was before it as in {}", file.path().display(), copy.display());
        }
    }
    Ok(notice)
}

/// Tidies up after a commit that stands. Says whether its empty folders are gone too, which is
/// worth a second try but must not hold up later edits.
pub(super) fn finish(intent: &Intent, disk: &Disk) -> Result<bool, CommitError> {
    let deleted =
        || intent.files.iter().enumerate().filter(|(_, file)| file.method == Method::Delete);
    for (index, file) in deleted() {
        remove_beside(file, &intent.temporary(index), disk).map_err(unsettled(file))?;
    }
    let spare = intent.files.iter().flat_map(|file| {
        let own = Some(file.place()).filter(|_| file.method == Method::RemoveFolder);
        file.place().ancestors().take(file.spare_folders as usize).chain(own)
    });
    Ok(disk.remove_empty_folders(spare.collect()).is_ok())
}

/// Restores the files, and removes all that the commit made.
pub(super) fn roll_back(intent: &Intent, extent: Extent, disk: &Disk) -> Result<(), CommitError> {
    let touched = match extent {
        Extent::Known(touched) => touched,
        Extent::Unknown => intent.files.len(),
    };
    for (index, file) in intent.files.iter().enumerate().take(touched).rev() {
        restore(intent, index, extent, disk).map_err(unsettled(file))?;
    }
    for (index, file) in intent.files.iter().enumerate() {
        remove_beside(file, &intent.temporary(index), disk).map_err(unsettled(file))?;
    }
    let made = intent.files.iter().flat_map(|file| {
        let own = Some(file.place()).filter(|_| file.method == Method::MakeFolder);
        file.place().ancestors().take(file.made_folders() as usize).chain(own)
    });
    _ = disk.remove_empty_folders(made.collect());
    Ok(())
}

fn restore(intent: &Intent, index: usize, extent: Extent, disk: &Disk) -> io::Result<()> {
    let (file, staged) = (&intent.files[index], intent.rollback_temporary(index));
    remove_beside(file, &staged, disk)?;
    let (FileState::Done(bytes) | FileState::Torn(bytes)) = progress(intent, index, extent)? else {
        return Ok(());
    };
    let (place, name) = (file.place(), file.place().name());
    match (file.method, file.before()) {
        (Method::Keep | Method::MakeFolder | Method::RemoveFolder, _) => Ok(()),
        (Method::InPlace, old) => {
            let mode = old.and_then(|side| side.mode);
            disk.write_in_place(&place.parent()?, name, &bytes, &file.backup, mode)
        }
        (Method::Delete, _) if !exists_beside(file, &intent.temporary(index))? => Ok(()),
        (Method::Delete, _) => disk.rename(&place.parent()?, &intent.temporary(index), name),
        (Method::Rename, None) => disk.remove(&place.parent()?, name),
        (Method::Rename, Some(old)) => {
            let like =
                Some(place).filter(|_| file.after().is_some_and(|new| new.form() != Form::Symlink));
            let folder = place.parent()?;
            disk.write_side((&folder, &staged), (&file.old_bytes(bytes)?, old), like)?;
            disk.rename(&folder, &staged, name)
        }
    }
}

fn progress(intent: &Intent, index: usize, extent: Extent) -> io::Result<FileState> {
    let file = &intent.files[index];
    let metadata = file.path().symlink_metadata().ok();
    let sides = || [file.before(), file.after()].into_iter().flatten();
    if sides().any(|side| side.form() == Form::Folder) {
        let is_due = file.method == Method::MakeFolder && metadata.is_none();
        return Ok(if is_due { FileState::Untouched } else { FileState::Done(Vec::new()) });
    }
    if file.method == Method::Rename && exists_beside(file, &intent.temporary(index))? {
        return Ok(FileState::Untouched);
    }
    let is_symlink = metadata.as_ref().is_some_and(Metadata::is_symlink);
    let read = match &metadata {
        Some(_) if is_symlink => file.place().read_link().map(Some),
        // A folder or the like that now stands in the way is someone else's doing.
        Some(metadata) if !metadata.is_file() => return Ok(FileState::Overtaken),
        _ => read(file.place()),
    };
    let bytes = match read {
        Err(error) if error.kind() == ErrorKind::NotADirectory => return Ok(FileState::Overtaken),
        bytes => bytes?,
    };
    let (hash, mode) = (bytes.as_deref().map(xxh3_64), metadata.as_ref().and_then(mode_of));
    let changes_mode =
        sides().any(|a| sides().any(|b| a.mode.zip(b.mode).is_some_and(|(a, b)| a != b)));
    let is = |side: Option<&Side>| {
        hash == side.map(|side| side.hash)
            && side.is_none_or(|side| {
                is_symlink == (side.form() == Form::Symlink) && (!changes_mode || side.mode == mode)
            })
    };
    Ok(match bytes {
        _ if is(file.after()) => FileState::Done(bytes.unwrap_or_default()),
        _ if is(file.before()) => FileState::Untouched,
        Some(bytes)
            if file.method == Method::InPlace
                && !is_symlink
                && is_partly_written(file, &bytes, extent)? =>
        {
            FileState::Torn(bytes)
        }
        _ => FileState::Overtaken,
    })
}

fn is_partly_written(file: &FileIntent, bytes: &[u8], extent: Extent) -> io::Result<bool> {
    let (old, new) = (&file.backup, file.new_bytes(file.backup.clone())?);
    let is_ours = |(at, byte)| old.get(at) == Some(byte) || new.get(at) == Some(byte);
    Ok(match extent {
        // A limit on a file's size can stop a write at any byte.
        Extent::Known(_) => {
            bytes.len() >= old.len().min(new.len()) && bytes.iter().enumerate().all(is_ours)
        }
        Extent::Unknown => is_torn(bytes, old, &new),
    })
}

fn read(place: Location<'_>) -> io::Result<Option<Vec<u8>>> {
    let Some(file) = place.open()? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// A folder that cannot be opened is no proof that the file is gone, unless it is gone too.
fn exists_beside(file: &FileIntent, name: &OsStr) -> io::Result<bool> {
    match file.place().parent() {
        Ok(folder) => Ok(folder.contains(name)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(false)
        }
        Err(error) => Err(error),
    }
}

fn remove_beside(file: &FileIntent, name: &OsStr, disk: &Disk) -> io::Result<()> {
    if exists_beside(file, name)? { disk.remove(&file.place().parent()?, name) } else { Ok(()) }
}

fn unsettled(file: &FileIntent) -> impl Fn(io::Error) -> CommitError {
    |cause| CommitError::Unsettled { path: file.path().display().to_string(), cause }
}
