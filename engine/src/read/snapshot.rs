//! A file as it was at one moment.

use std::fs::Metadata;
use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

use super::contents::check_size;
use super::{Contents, FileError, Form, MAX_FILE_BYTES, NewText, RootedPath, mode_of};

/// A file as it was when it was read, or the fact that it was missing. Cloning is cheap.
#[derive(Debug, Clone)]
pub struct Snapshot {
    path: RootedPath,
    contents: Option<Contents>,
    read_only: bool,
    hash: OnceLock<u64>,
}

impl Snapshot {
    /// Reads and decodes a file. A missing one is no error, and has no [`text`](Self::text).
    pub fn read(path: &RootedPath) -> Result<Self, FileError> {
        let snapshot = Self::read_regular(path)?;
        if snapshot.contents().is_some_and(|contents| !contents.is_text()) {
            return Err(FileError::Binary { path: path.to_string() });
        }
        Ok(snapshot)
    }

    /// Reads whatever is at `path`: a file of any kind, a symlink itself, or a folder.
    pub(crate) fn read_entry(path: &RootedPath) -> Result<Self, FileError> {
        let io_error = |cause: io::Error| FileError::Io { path: path.to_string(), cause };
        let contents = match path.absolute().symlink_metadata() {
            Ok(found) if found.is_dir() => {
                Some(Contents::opaque(Form::Folder, Vec::new()).with_mode(mode_of(&found)))
            }
            Ok(found) if found.is_symlink() => {
                let target = path.place().read_link().map_err(io_error)?;
                Some(Contents::opaque(Form::Symlink, target))
            }
            Err(error) if error.kind() == io::ErrorKind::NotADirectory => None,
            _ => return Self::read_regular(path),
        };
        Ok(Self { path: path.clone(), contents, read_only: false, hash: OnceLock::new() })
    }

    fn read_regular(path: &RootedPath) -> Result<Self, FileError> {
        let io_error = |cause: io::Error| FileError::Io { path: path.to_string(), cause };
        if path.is_journal() {
            return Err(FileError::Binary { path: path.to_string() });
        }
        // Merely opening a device or a FIFO can have effects, so look first.
        if let Ok(metadata) = path.absolute().symlink_metadata()
            && !metadata.is_symlink()
        {
            check_readable(&metadata, path)?;
        }
        let mut snapshot =
            Self { path: path.clone(), contents: None, read_only: false, hash: OnceLock::new() };
        let Some(file) = path.place().open().map_err(io_error)? else { return Ok(snapshot) };
        let metadata = file.metadata().map_err(io_error)?;
        check_readable(&metadata, path)?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        read_bounded(file, metadata.len(), &mut bytes).map_err(io_error)?;
        check_size(bytes.len() as u64, path)?;
        snapshot.contents = Some(Contents::detect(bytes, path).with_mode(mode_of(&metadata)));
        snapshot.read_only = is_read_only(&metadata);
        Ok(snapshot)
    }

    /// Where the file is.
    pub fn path(&self) -> &RootedPath {
        &self.path
    }

    /// The decoded text, without a BOM and with its line endings untouched.
    pub fn text(&self) -> Option<&Arc<String>> {
        self.contents().filter(|contents| contents.is_text()).map(Contents::text)
    }

    /// Gives the error that an edit to `new_text` would meet in a commit. `None` deletes the file.
    ///
    /// An undo or revert can also bring back characters that this refuses as new.
    pub fn check_writable(&self, new_text: Option<&str>) -> Result<(), FileError> {
        self.check_permitted()?;
        new_text
            .map_or(Ok(()), |text| NewText::following(self.contents(), text, &self.path).map(drop))
    }

    pub(crate) fn check_permitted(&self) -> Result<(), FileError> {
        self.path.check_unprotected()?;
        if self.read_only {
            return Err(FileError::ReadOnly { path: self.path.to_string() });
        }
        Ok(())
    }

    pub(crate) fn contents(&self) -> Option<&Contents> {
        self.contents.as_ref()
    }

    /// The hash of the file's bytes.
    pub(crate) fn hash(&self) -> Option<u64> {
        self.contents().map(|contents| *self.hash.get_or_init(|| contents.hash()))
    }
}

/// Reads the expected size in one call, and then whatever the file has grown by, up to the limit.
fn read_bounded(mut file: impl Read, expected: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    bytes.resize(expected as usize, 0);
    let read = file.read(bytes)?;
    bytes.truncate(read);
    file.take(MAX_FILE_BYTES + 1 - read as u64).read_to_end(bytes).map(drop)
}

fn check_readable(metadata: &Metadata, path: &RootedPath) -> Result<(), FileError> {
    if metadata.is_dir() {
        Err(FileError::IsFolder { path: path.to_string() })
    } else if !metadata.is_file() {
        Err(FileError::NotRegular { path: path.to_string() })
    } else {
        check_size(metadata.len(), path)
    }
}

/// Goes by the mode, since neither a rename nor the superuser would be stopped by it.
fn is_read_only(metadata: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::mode(metadata) & 0o200 == 0;
    #[cfg(not(unix))]
    return metadata.permissions().readonly();
}
