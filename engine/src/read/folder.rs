//! Handles on folders, through which every user's file is reached.
//!
//! A resolved path has no symlink in it, so none is followed below the root. One that is swapped in
//! after the path was checked makes the call fail, and cannot lead it out of the root.
//!
//! `cap-std` would not do: it follows a symlink that stays below the root, and one of those could
//! lead into `.git`, or to a file whose lock is not held.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

pub(crate) use platform::Folder;

/// What an entry of a folder is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    Link,
    /// A device, a FIFO or a socket, or an entry that has gone since it was listed.
    Other,
}

/// The permission bits, where the system has any.
pub(crate) fn mode_of(metadata: &std::fs::Metadata) -> Option<u32> {
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::mode(metadata) & 0o7777);
    #[cfg(not(unix))]
    return Some(metadata).and(None);
}

/// A resolved path, split at its root.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Location<'a> {
    pub root: &'a Path,
    pub relative: &'a Path,
}

impl<'a> Location<'a> {
    /// The last component, or `.` for the root itself.
    pub fn name(self) -> &'a OsStr {
        self.relative.file_name().unwrap_or(OsStr::new("."))
    }

    /// The folders above this place, innermost first and ending with the root.
    pub fn ancestors(self) -> impl Iterator<Item = Location<'a>> {
        self.relative.ancestors().skip(1).map(move |relative| Location { relative, ..self })
    }

    /// Opens the folder that holds this place.
    pub fn parent(self) -> io::Result<Folder> {
        let mut names = self.relative.parent().into_iter().flatten();
        names.try_fold(Folder::open(self.root)?, |folder, name| folder.child(name))
    }

    /// The entries of the folder at this place, sorted by name.
    pub fn entries(self) -> io::Result<Vec<(OsString, Kind)>> {
        let mut entries = self.parent()?.list(self.name())?;
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(entries)
    }

    /// The target of the symlink at this place.
    pub fn read_link(self) -> io::Result<Vec<u8>> {
        self.parent()?.read_link(self.name())
    }

    /// Opens the file for reading, or gives `None` if it or a folder above it is missing.
    pub fn open(self) -> io::Result<Option<File>> {
        match self.parent().and_then(|folder| folder.open_to_read(self.name())) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            result => result.map(Some),
        }
    }
}

#[cfg(unix)]
mod platform {
    use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
    use std::os::unix::ffi::OsStrExt;

    use rustix::fs::{self, AtFlags, Dir, FileType, Mode, OFlags};

    use super::*;

    /// On Linux a folder that can be searched but not listed is opened too.
    #[cfg(target_os = "linux")]
    const SEARCH: OFlags = OFlags::DIRECTORY.union(OFlags::PATH);
    #[cfg(not(target_os = "linux"))]
    const SEARCH: OFlags = OFlags::DIRECTORY;

    /// An open folder. Each `name` is a single component.
    pub(crate) struct Folder(OwnedFd);

    impl AsFd for Folder {
        fn as_fd(&self) -> BorrowedFd<'_> {
            self.0.as_fd()
        }
    }

    impl Folder {
        pub fn open(path: &Path) -> io::Result<Self> {
            Ok(Self(fs::open(path, SEARCH | OFlags::CLOEXEC, Mode::empty())?))
        }

        fn open_at(&self, name: &OsStr, flags: OFlags, mode: Mode) -> io::Result<OwnedFd> {
            // Without NONBLOCK, opening a FIFO waits for its other end.
            let always = OFlags::NOFOLLOW | OFlags::CLOEXEC | OFlags::NONBLOCK | OFlags::NOCTTY;
            Ok(fs::openat(&self.0, name, flags | always, mode)?)
        }

        pub fn child(&self, name: &OsStr) -> io::Result<Self> {
            self.open_at(name, SEARCH, Mode::empty()).map(Self)
        }

        pub fn list(&self, name: &OsStr) -> io::Result<Vec<(OsString, Kind)>> {
            let mut folder = Dir::new(self.open_at(name, OFlags::DIRECTORY, Mode::empty())?)?;
            let mut entries = Vec::new();
            while let Some(entry) = folder.read().transpose()? {
                let name = OsStr::from_bytes(entry.file_name().to_bytes());
                let file_type = match entry.file_type() {
                    // Some file systems list names alone.
                    FileType::Unknown => fs::statat(folder.fd()?, name, AtFlags::SYMLINK_NOFOLLOW)
                        .map_or(FileType::Unknown, |stat| FileType::from_raw_mode(stat.st_mode)),
                    known => known,
                };
                let kind = match file_type {
                    _ if name == "." || name == ".." => continue,
                    FileType::RegularFile => Kind::File,
                    FileType::Directory => Kind::Folder,
                    FileType::Symlink => Kind::Link,
                    _ => Kind::Other,
                };
                entries.push((name.to_owned(), kind));
            }
            Ok(entries)
        }

        pub fn contains(&self, name: &OsStr) -> bool {
            fs::statat(&self.0, name, AtFlags::SYMLINK_NOFOLLOW).is_ok()
        }

        pub fn open_to_read(&self, name: &OsStr) -> io::Result<File> {
            self.open_at(name, OFlags::RDONLY, Mode::empty()).map(File::from)
        }

        pub fn open_to_write(&self, name: &OsStr) -> io::Result<File> {
            self.open_at(name, OFlags::WRONLY, Mode::empty()).map(File::from)
        }

        pub fn create_file(&self, name: &OsStr, private: bool) -> io::Result<File> {
            let mode = Mode::from_raw_mode(if private { 0o600 } else { 0o666 });
            self.open_at(name, OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL, mode).map(File::from)
        }

        pub fn read_link(&self, name: &OsStr) -> io::Result<Vec<u8>> {
            Ok(fs::readlinkat(&self.0, name, Vec::new())?.into_bytes())
        }

        pub fn create_symlink(&self, name: &OsStr, target: &[u8]) -> io::Result<()> {
            Ok(fs::symlinkat(target, &self.0, name)?)
        }

        pub fn create_hard_link(&self, name: &OsStr, of: Location<'_>) -> io::Result<()> {
            Ok(fs::linkat(of.parent()?, of.name(), &self.0, name, AtFlags::empty())?)
        }

        pub fn create_folder(&self, name: &OsStr) -> io::Result<()> {
            Ok(fs::mkdirat(&self.0, name, Mode::from_raw_mode(0o777))?)
        }

        pub fn rename(&self, from: &OsStr, to: &OsStr) -> io::Result<()> {
            Ok(fs::renameat(&self.0, from, &self.0, to)?)
        }

        pub fn remove_file(&self, name: &OsStr) -> io::Result<()> {
            Ok(fs::unlinkat(&self.0, name, AtFlags::empty())?)
        }

        pub fn remove_folder(&self, name: &OsStr) -> io::Result<()> {
            Ok(fs::unlinkat(&self.0, name, AtFlags::REMOVEDIR)?)
        }

        pub fn sync(&self) -> io::Result<()> {
            self.open_to_read(OsStr::new("."))?.sync_all()
        }
    }
}

/// Without `openat`, each component is checked just before use, which leaves a short race.
#[cfg(not(unix))]
mod platform {
    use std::fs;
    use std::path::PathBuf;

    use super::*;

    /// A folder. Each `name` is a single component.
    pub(crate) struct Folder(PathBuf);

    impl Folder {
        pub fn open(path: &Path) -> io::Result<Self> {
            fs::metadata(path).map(|_| Self(path.to_owned()))
        }

        fn existing(&self, name: &OsStr) -> io::Result<PathBuf> {
            let path = self.0.join(name);
            if fs::symlink_metadata(&path)?.is_symlink() {
                return Err(io::Error::other("it became a symlink after it was checked"));
            }
            Ok(path)
        }

        pub fn child(&self, name: &OsStr) -> io::Result<Self> {
            self.existing(name).map(Self)
        }

        pub fn list(&self, name: &OsStr) -> io::Result<Vec<(OsString, Kind)>> {
            let kind = |entry: &fs::DirEntry| match entry.file_type() {
                Ok(kind) if kind.is_file() => Kind::File,
                Ok(kind) if kind.is_dir() => Kind::Folder,
                Ok(kind) if kind.is_symlink() => Kind::Link,
                _ => Kind::Other,
            };
            let entries = fs::read_dir(self.existing(name)?)?;
            entries.map(|entry| entry.map(|entry| (entry.file_name(), kind(&entry)))).collect()
        }

        pub fn contains(&self, name: &OsStr) -> bool {
            fs::symlink_metadata(self.0.join(name)).is_ok()
        }

        pub fn open_to_read(&self, name: &OsStr) -> io::Result<File> {
            File::open(self.existing(name)?)
        }

        pub fn open_to_write(&self, name: &OsStr) -> io::Result<File> {
            File::options().write(true).open(self.existing(name)?)
        }

        pub fn create_file(&self, name: &OsStr, _private: bool) -> io::Result<File> {
            File::create_new(self.0.join(name))
        }

        pub fn read_link(&self, name: &OsStr) -> io::Result<Vec<u8>> {
            Ok(fs::read_link(self.0.join(name))?.into_os_string().into_encoded_bytes())
        }

        pub fn create_symlink(&self, _name: &OsStr, _target: &[u8]) -> io::Result<()> {
            Err(io::Error::new(ErrorKind::Unsupported, "symlinks are made only on Unix"))
        }

        pub fn create_hard_link(&self, name: &OsStr, of: Location<'_>) -> io::Result<()> {
            fs::hard_link(of.parent()?.existing(of.name())?, self.0.join(name))
        }

        pub fn create_folder(&self, name: &OsStr) -> io::Result<()> {
            fs::create_dir(self.0.join(name))
        }

        pub fn rename(&self, from: &OsStr, to: &OsStr) -> io::Result<()> {
            fs::rename(self.0.join(from), self.0.join(to))
        }

        pub fn remove_file(&self, name: &OsStr) -> io::Result<()> {
            fs::remove_file(self.0.join(name))
        }

        pub fn remove_folder(&self, name: &OsStr) -> io::Result<()> {
            fs::remove_dir(self.0.join(name))
        }

        /// These systems offer no way to sync a folder.
        pub fn sync(&self) -> io::Result<()> {
            Ok(())
        }
    }
}
