//! Carrying out a plan.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::CommitError;
use super::disk::Disk;
use super::intent::Method;
use super::plan::{Plan, PlannedFile};
use super::settle::{self, Extent};
use crate::journal::{ChangeId, Journal};
use crate::read::{Contents, Form};

/// Why one attempt stopped.
struct Interruption {
    error: CommitError,
    /// How many files, from the first, may have been changed.
    touched: usize,
    /// A file that a rename cannot replace, but that may be written in place.
    needs_in_place: Option<usize>,
}

/// Puts a whole plan on disk and in the journal, or leaves both as they were.
pub(super) fn carry_out(
    mut plan: Plan<'_>,
    intent_path: &Path,
    disk: &Disk,
    journal: &Journal,
) -> Result<ChangeId, CommitError> {
    loop {
        if let Err(cause) =
            plan.intent.to_bytes().and_then(|bytes| disk.write_state(intent_path, &bytes))
        {
            _ = disk.remove_state(intent_path);
            return Err(CommitError::State { path: intent_path.display().to_string(), cause });
        }
        let stop = match attempt(&plan, disk, journal) {
            Ok(id) => {
                // The change stands. If tidying fails, the intent stays and the next lock retries.
                if matches!(settle::finish(&plan.intent, disk), Ok(true)) {
                    _ = disk.remove_state(intent_path);
                }
                return Ok(id);
            }
            Err(stop) => stop,
        };
        if let CommitError::Journal(error) = &stop.error
            && error.may_have_committed()
        {
            // Recovery asks the journal, and ends with the change made whatever it answers.
            let cause = io::Error::other(stop.error);
            return Err(CommitError::Unsettled { path: plan.intent.names(), cause });
        }
        settle::roll_back(&plan.intent, Extent::Known(stop.touched), disk)?;
        match (disk.remove_state(intent_path), stop.needs_in_place) {
            (Ok(()), Some(index)) => plan.write_in_place(index),
            _ => return Err(stop.error),
        }
    }
}

fn attempt(plan: &Plan<'_>, disk: &Disk, journal: &Journal) -> Result<ChangeId, Interruption> {
    let path = |index: usize| plan.files[index].before.path().to_string();
    let io_stop = |index: usize, touched: usize, cause: io::Error| {
        // The folder is not writable, the owner cannot be kept, or the file is a mount point.
        let renaming_is_barred = matches!(
            cause.kind(),
            ErrorKind::PermissionDenied | ErrorKind::ResourceBusy | ErrorKind::ReadOnlyFilesystem
        );
        let needs_in_place =
            (renaming_is_barred && plan.can_write_in_place(index)).then_some(index);
        Interruption {
            error: CommitError::Io { path: path(index), cause },
            touched,
            needs_in_place,
        }
    };
    // Whatever is likely to fail, such as finding room, comes before any file is changed.
    for index in 0..plan.files.len() {
        stage(plan, index, disk).map_err(|cause| io_stop(index, 0, cause))?;
    }
    for (index, file) in plan.files.iter().enumerate() {
        let is_folder =
            matches!(plan.intent.files[index].method, Method::MakeFolder | Method::RemoveFolder);
        if !is_folder && !is_unchanged(file).map_err(|cause| io_stop(index, index, cause))? {
            let error = CommitError::ChangedOnDisk { path: path(index) };
            return Err(Interruption { error, touched: index, needs_in_place: None });
        }
        switch(plan, index, disk).map_err(|cause| io_stop(index, index + 1, cause))?;
    }
    let entry = plan.intent.entry(plan.files.iter().map(PlannedFile::old_bytes));
    journal.record(&entry).map_err(|error| Interruption {
        error: error.into(),
        touched: plan.files.len(),
        needs_in_place: None,
    })
}

/// Makes the folder, or writes the temporary file, if the method has one.
fn stage(plan: &Plan<'_>, index: usize, disk: &Disk) -> io::Result<()> {
    let (file, planned) = (&plan.intent.files[index], &plan.files[index]);
    let (Method::Rename | Method::MakeFolder, Some(side)) = (file.method, file.after()) else {
        return Ok(());
    };
    let place = file.place();
    disk.create_folders(place, file.made_folders())?;
    if file.method == Method::MakeFolder {
        return disk.create_folder(place, side.mode);
    }
    let (folder, name) = (place.parent()?, plan.intent.temporary(index));
    let like = planned.like.map(|like| like.path().place());
    // A second name keeps the file's times and its other names. Across devices it is copied.
    if like
        .is_some_and(|like| planned.is_only_moved && folder.create_hard_link(&name, like).is_ok())
    {
        return Ok(());
    }
    disk.write_side((&folder, &name), (&planned.new_bytes, side), like)
}

/// Takes a file from its old state to its new one.
fn switch(plan: &Plan<'_>, index: usize, disk: &Disk) -> io::Result<()> {
    let (file, planned) = (&plan.intent.files[index], &plan.files[index]);
    let (place, temporary) = (file.place(), plan.intent.temporary(index));
    match file.method {
        Method::Keep | Method::MakeFolder | Method::RemoveFolder => Ok(()),
        Method::Rename => disk.rename(&place.parent()?, &temporary, place.name()),
        Method::Delete => disk.rename(&place.parent()?, place.name(), &temporary),
        Method::InPlace => disk.write_in_place(
            &place.parent()?,
            place.name(),
            planned.old_bytes(),
            &planned.new_bytes,
            file.after().and_then(|side| side.mode),
        ),
    }
}

/// Compares bytes, since file times are too coarse to show a write just after the read.
fn is_unchanged(file: &PlannedFile<'_>) -> io::Result<bool> {
    let (place, before) = (file.before.path().place(), file.before.contents());
    match before.map(Contents::form) {
        Some(Form::Folder) => return Ok(true),
        Some(Form::Symlink) => {
            return Ok(place.read_link().is_ok_and(|target| target == file.old_bytes()));
        }
        _ => {}
    }
    match (place.open()?, before) {
        (Some(on_disk), Some(contents)) => holds(on_disk, contents.bytes()),
        (on_disk, contents) => Ok(on_disk.is_none() && contents.is_none()),
    }
}

fn holds(mut file: File, mut expected: &[u8]) -> io::Result<bool> {
    if !file.metadata()?.is_file() {
        return Ok(false);
    }
    let mut buffer = vec![0; (expected.len() + 1).min(64 << 10)];
    loop {
        let read = file.read(&mut buffer)?;
        match expected.strip_prefix(&buffer[..read]) {
            Some(rest) if read > 0 => expected = rest,
            rest => return Ok(rest.is_some_and(<[u8]>::is_empty)),
        }
    }
}
