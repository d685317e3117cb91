//! Every step by which a commit changes the disk.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;

use super::attributes;
use crate::journal::Side;
use crate::private::private_file;
use crate::read::{Folder, Form, Location};
use crate::text::common_prefix;

#[derive(Debug)]
pub(super) struct Disk {
    pub fsync: bool,
}

impl Disk {
    /// Writes a file in the state folder that must not exist yet.
    pub fn write_state(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = private_file().create_new(true).open(path)?;
        file.write_all(bytes)?;
        self.sync_file(&file)?;
        self.sync_state_folder(path)
    }

    pub fn remove_state(&self, path: &Path) -> io::Result<()> {
        ignoring(ErrorKind::NotFound, std::fs::remove_file(path))?;
        self.sync_state_folder(path)
    }

    /// Syncs the folder that holds `path`.
    fn sync_state_folder(&self, path: &Path) -> io::Result<()> {
        match path.parent() {
            Some(folder) if self.fsync => self.sync_folder(&Folder::open(folder)?),
            _ => Ok(()),
        }
    }

    /// Syncs the folders above `path`, any of which may have just been made.
    pub fn sync_state_ancestors(&self, path: &Path) -> io::Result<()> {
        // One that cannot be read was not made here.
        let sync = |path| ignoring(ErrorKind::PermissionDenied, self.sync_state_folder(path));
        path.ancestors().take_while(|_| self.fsync).try_for_each(sync)
    }

    /// Writes a new file or symlink as `side` describes it, and otherwise like the file at `like`.
    pub fn write_side(
        &self,
        (folder, name): (&Folder, &OsStr),
        (bytes, side): (&[u8], &Side),
        like: Option<Location<'_>>,
    ) -> io::Result<()> {
        if side.form() == Form::Symlink {
            return folder.create_symlink(name, bytes);
        }
        let like = like.map(Location::open).transpose()?.flatten();
        self.write_new(folder, name, bytes, like.as_ref(), side.mode)
    }

    /// Writes a new file, with the owner, mode and extended attributes of `like`, and then `mode`.
    pub fn write_new(
        &self,
        folder: &Folder,
        name: &OsStr,
        bytes: &[u8],
        like: Option<&File>,
        mode: Option<u32>,
    ) -> io::Result<()> {
        let mut file = folder.create_file(name, like.is_some() || mode.is_some())?;
        file.write_all(bytes)?;
        if let Some(like) = like {
            attributes::copy(like, &file)?;
        }
        attributes::set_mode(&file, mode)?;
        self.sync_file(&file)
    }

    /// Turns a file that holds `old` into `new`, keeping its inode.
    pub fn write_in_place(
        &self,
        folder: &Folder,
        name: &OsStr,
        old: &[u8],
        new: &[u8],
        mode: Option<u32>,
    ) -> io::Result<()> {
        let mut file = folder.open_to_write(name)?;
        let same = common_prefix(old, new);
        file.seek(SeekFrom::Start(same as u64))?;
        file.write_all(&new[same..])?;
        file.set_len(new.len() as u64)?;
        attributes::set_mode(&file, mode)?;
        self.sync_file(&file)
    }

    pub fn rename(&self, folder: &Folder, from: &OsStr, to: &OsStr) -> io::Result<()> {
        folder.rename(from, to)?;
        self.sync_folder(folder)
    }

    /// Removes a file if it is there.
    pub fn remove(&self, folder: &Folder, name: &OsStr) -> io::Result<()> {
        match folder.remove_file(name) {
            Ok(()) => self.sync_folder(folder),
            failed => ignoring(ErrorKind::NotFound, failed),
        }
    }

    /// Makes the `count` folders nearest above `file`.
    pub fn create_folders(&self, file: Location<'_>, count: u32) -> io::Result<()> {
        let places: Vec<_> = file.ancestors().take(count as usize).collect();
        for place in places.into_iter().rev() {
            let parent = place.parent()?;
            let created = parent.create_folder(place.name());
            ignoring(ErrorKind::AlreadyExists, created)?;
            self.sync_folder(&parent)?;
        }
        Ok(())
    }

    /// Makes the folder at `place`, whose parent exists, unless it is there already.
    pub fn create_folder(&self, place: Location<'_>, mode: Option<u32>) -> io::Result<()> {
        let parent = place.parent()?;
        ignoring(ErrorKind::AlreadyExists, parent.create_folder(place.name()))?;
        if mode.is_some() {
            attributes::set_mode(&parent.open_to_read(place.name())?, mode)?;
        }
        self.sync_folder(&parent)
    }

    /// Removes those of `folders` that are empty, or hold only each other. A root stays.
    pub fn remove_empty_folders(&self, mut folders: Vec<Location<'_>>) -> io::Result<()> {
        use ErrorKind::{DirectoryNotEmpty, NotADirectory, NotFound};
        folders.retain(|place| place.relative.file_name().is_some());
        // A folder sorts after those that hold it.
        folders.sort_by_key(|place| std::cmp::Reverse((place.root, place.relative)));
        folders.dedup_by_key(|place| (place.root, place.relative));
        let remove = |place: Location<'_>| {
            let removed = place.parent().and_then(|parent| {
                parent.remove_folder(place.name())?;
                self.sync_folder(&parent)
            });
            [DirectoryNotEmpty, NotADirectory, NotFound]
                .into_iter()
                .fold(removed, |result, kind| ignoring(kind, result))
        };
        let results: Vec<_> = folders.into_iter().map(remove).collect();
        results.into_iter().collect()
    }

    fn sync_file(&self, file: &File) -> io::Result<()> {
        if self.fsync { file.sync_all() } else { Ok(()) }
    }

    fn sync_folder(&self, folder: &Folder) -> io::Result<()> {
        if self.fsync { folder.sync() } else { Ok(()) }
    }
}

fn ignoring(kind: ErrorKind, result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == kind { Ok(()) } else { Err(error) })
}
