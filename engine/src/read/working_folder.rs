//! The folder in which a program is to run.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::{FileError, Folder, Location, RootedPath};

/// An open folder inside a root. A sandbox that is given this handle, and not the path, grants
/// nothing else if a symlink takes the folder's place.
pub struct WorkingFolder<'a> {
    handle: Folder,
    /// The files that go when this is dropped.
    lent: Vec<OsString>,
    /// The folders that were made for it, outermost first.
    made: Vec<Location<'a>>,
}

impl<'a> WorkingFolder<'a> {
    /// Opens the folder at `path`, and makes it if it is missing. A protected one is refused.
    pub fn open(path: &'a RootedPath) -> Result<Self, FileError> {
        path.check_unprotected()?;
        Self::make(path.place()).map_err(|cause| FileError::Io { path: path.to_string(), cause })
    }

    fn make(place: Location<'a>) -> io::Result<Self> {
        let mut folder =
            Self { handle: Folder::open(place.root)?, lent: Vec::new(), made: Vec::new() };
        let below_root = |place: &Location<'_>| place.relative != Path::new("");
        let places: Vec<_> = [place].into_iter().chain(place.ancestors()).collect();
        for place in places.into_iter().rev().filter(below_root) {
            match folder.handle.create_folder(place.name()) {
                Ok(()) => folder.made.push(place),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
            folder.handle = folder.handle.child(place.name())?;
        }
        Ok(folder)
    }

    /// Puts a new file here, for as long as this lives.
    pub fn lend_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.handle.create_file(OsStr::new(name), true)?;
        self.lent.push(name.into());
        file.write_all(bytes)
    }

    fn remove_lent_files(&self) {
        self.lent.iter().for_each(|name| _ = self.handle.remove_file(name));
    }

    /// Removes the folders that [`open`](Self::open) made, as far as they are empty.
    pub fn remove_if_new(&self) {
        self.remove_lent_files();
        for place in self.made.iter().rev() {
            let _ = place.parent().and_then(|parent| parent.remove_folder(place.name()));
        }
    }
}

impl Drop for WorkingFolder<'_> {
    fn drop(&mut self) {
        self.remove_lent_files();
    }
}

#[cfg(unix)]
impl std::os::fd::AsFd for WorkingFolder<'_> {
    fn as_fd(&self) -> std::os::fd::BorrowedFd<'_> {
        self.handle.as_fd()
    }
}
