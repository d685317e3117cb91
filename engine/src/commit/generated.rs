//! Writes files that Tenon makes and can make again. Each is replaced whole, with no history.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use super::disk::Disk;
use crate::private::create_private_folder;
use crate::read::{FileError, RootedPath};

/// Replaces a generated file inside the roots, with its folders. `None` removes it.
pub fn write_generated(path: &RootedPath, text: Option<&str>) -> Result<(), FileError> {
    path.check_unprotected()?;
    let (disk, place) = (Disk { fsync: false }, path.place());
    let write = || {
        let Some(text) = text else { return disk.remove(&place.parent()?, place.name()) };
        let folder = place
            .parent()
            .or_else(|_| disk.create_folders(place, u32::MAX).and_then(|()| place.parent()))?;
        // The name is the same each time, so the next write clears what a crash left.
        let temporary = OsString::from(format!(
            ".tenon-{:x}.tmp",
            xxhash_rust::xxh3::xxh3_64(place.name().as_encoded_bytes())
        ));
        disk.remove(&folder, &temporary)?;
        let written = disk.write_new(&folder, &temporary, text.as_bytes(), None, None);
        written
            .and_then(|()| disk.rename(&folder, &temporary, place.name()))
            .inspect_err(|_| drop(disk.remove(&folder, &temporary)))
    };
    write().map_err(|cause| FileError::Io { path: path.to_string(), cause })
}

/// Replaces a file of the state folder, which its owner alone can read.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    create_private_folder(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|failed| failed.error)
}
