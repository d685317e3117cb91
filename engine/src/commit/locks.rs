//! Locks that exclude other threads and processes.
//!
//! Paths hash onto 64 lock files, so their number is fixed and a set of them is one `u64`. They are
//! taken in rising order, which rules out deadlock. The system frees them when their holder dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::attributes::shared_inode;
use super::disk::Disk;
use crate::journal::Token;
use crate::private::{create_private_folder, private_file};
use crate::read::RootedPath;

/// A set of lock files, one for each bit.
pub(super) type Stripes = u64;

pub(super) fn stripes_of(path: &RootedPath) -> Stripes {
    let stripe = |number: u64| 1 << (number % u64::from(Stripes::BITS));
    // Two spellings may be one file, on a file system that ignores case or by a hard link.
    let name = path.absolute().as_os_str().to_ascii_lowercase();
    // A name that is yet to be made has no listed spelling. Beyond ASCII, others share its lock.
    let folded = name.to_str().filter(|name| !name.is_ascii()).map_or(0, |name| {
        stripe(xxh3_64(name.nfd().collect::<String>().to_lowercase().as_bytes()))
    });
    let inode = path.absolute().symlink_metadata().ok().and_then(|m| shared_inode(&m));
    stripe(xxh3_64(name.as_encoded_bytes())) | folded | inode.map_or(0, stripe)
}

/// Locks that are held until this is dropped.
#[derive(Debug)]
pub(super) struct Held {
    pub stripes: Stripes,
    files: Vec<File>,
}

impl Drop for Held {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the handles.
        self.files.iter().for_each(|file| _ = file.unlock());
    }
}

/// The folder that holds the lock files, and the intents of commits under way.
#[derive(Debug)]
pub(super) struct LockFolder {
    locks: PathBuf,
    pending: PathBuf,
}

impl LockFolder {
    pub fn new(state_dir: &Path) -> Self {
        Self { locks: state_dir.join("locks"), pending: state_dir.join("pending") }
    }

    /// Makes the folders, and fails if they cannot be written to.
    pub fn prepare(&self, disk: &Disk) -> io::Result<()> {
        create_private_folder(&self.locks)?;
        create_private_folder(&self.pending)?;
        #[cfg(unix)]
        for folder in [&self.locks, &self.pending] {
            rustix::fs::access(folder, rustix::fs::Access::WRITE_OK)?;
        }
        disk.sync_state_ancestors(&self.pending)
    }

    /// Waits for the locks.
    pub fn acquire(&self, stripes: Stripes) -> io::Result<Held> {
        self.take(stripes, |file| {
            loop {
                match file.lock() {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    result => return result,
                }
            }
        })
    }

    /// Takes the locks if all of them are free.
    pub fn try_acquire(&self, stripes: Stripes) -> io::Result<Held> {
        self.take(stripes, |file| file.try_lock().map_err(TryLockError::into))
    }

    fn take(&self, stripes: Stripes, lock: impl Fn(&File) -> io::Result<()>) -> io::Result<Held> {
        let mut held = Held { stripes, files: Vec::new() };
        for stripe in (0..Stripes::BITS).filter(|stripe| stripes >> stripe & 1 == 1) {
            // A lock belongs to one opening of its file, so a fresh one excludes other threads too.
            let file = private_file().create(true).open(self.locks.join(stripe.to_string()))?;
            lock(&file)?;
            held.files.push(file);
        }
        Ok(held)
    }

    /// Where a commit saves its intent. The name tells which locks the commit holds.
    pub fn intent_path(&self, stripes: Stripes, token: Token) -> PathBuf {
        self.pending.join(format!("{stripes:016x}-{:016x}-{}", token.writer, token.serial))
    }

    /// The intents of commits that are under way or were cut short, each with its locks.
    pub fn intents(&self) -> io::Result<Vec<(Stripes, PathBuf)>> {
        let mut intents = Vec::new();
        for entry in fs::read_dir(&self.pending)? {
            let entry = entry?;
            let name = entry.file_name();
            let stripes = name.to_str().and_then(|name| name.split_once('-'));
            let stripes = stripes.and_then(|(hex, _)| Stripes::from_str_radix(hex, 16).ok());
            intents.extend(stripes.map(|stripes| (stripes, entry.path())));
        }
        Ok(intents)
    }
}

/// A private folder that stands in for a state folder that cannot be written to.
pub(super) fn spare_state_dir() -> io::Result<PathBuf> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let user = rustix::process::geteuid().as_raw();
        let path = std::env::temp_dir().join(format!("tenon-{user}"));
        create_private_folder(&path)?;
        // Recovery writes what an intent says, so nobody else may be able to leave one.
        let metadata = path.symlink_metadata()?;
        if !metadata.is_dir() || metadata.uid() != user || metadata.mode() & 0o077 != 0 {
            return Err(ErrorKind::PermissionDenied.into());
        }
        Ok(path)
    }
    #[cfg(not(unix))]
    Ok(std::env::temp_dir().join("tenon"))
}
