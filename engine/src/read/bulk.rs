//! Reads many files that a walk has listed, with as few system calls as can be.

use std::io::Read;
use std::path::PathBuf;

use super::contents::has_early_nul;
use super::encoding::Encoding;
use super::{Folder, RootedPath};

/// A larger file is left to [`Snapshot`](super::Snapshot), which knows its size beforehand.
const BUFFER_BYTES: usize = 256 << 10;

/// What a glance at a file shows.
pub(crate) enum Glance<'a> {
    /// Its whole text, which is plain UTF-8.
    Text(&'a str),
    Binary,
    /// It takes a full read to tell.
    Unclear,
}

/// Keeps one folder open, and one buffer.
#[derive(Default)]
pub(crate) struct BulkReader {
    folder: Option<(PathBuf, Folder)>,
    buffer: Vec<u8>,
}

impl BulkReader {
    /// `path` must have been listed as a regular file.
    pub fn glance(&mut self, path: &RootedPath) -> Glance<'_> {
        let Some(bytes) = self.first_bytes(path) else { return Glance::Unclear };
        if Encoding::from_bom(bytes).is_some() {
            Glance::Unclear
        } else if has_early_nul(bytes) {
            Glance::Binary
        } else if bytes.len() == BUFFER_BYTES {
            Glance::Unclear
        } else {
            std::str::from_utf8(bytes).map_or(Glance::Unclear, Glance::Text)
        }
    }

    fn first_bytes(&mut self, path: &RootedPath) -> Option<&[u8]> {
        let (parent, name) = (path.absolute().parent()?, path.absolute().file_name()?);
        if path.is_journal() {
            return None;
        }
        if self.folder.as_ref().is_none_or(|(open, _)| open.as_os_str() != parent.as_os_str()) {
            self.folder = Some((parent.to_owned(), path.place().parent().ok()?));
        }
        let mut file = self.folder.as_ref()?.1.open_to_read(name).ok()?;
        self.buffer.resize(BUFFER_BYTES, 0);
        let mut filled = 0;
        while let read @ 1.. = file.read(&mut self.buffer[filled..]).ok()? {
            filled += read;
        }
        Some(&self.buffer[..filled])
    }
}
