//! Keeps the parsed files of graphs between calls.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use tenon_engine::internal::files::Stamp;
use tenon_engine::read::RootedPath;

/// A cache starts afresh once the texts that it has parsed add up to this.
const MAX_CACHED_BYTES: usize = 32 << 20;

/// What tells one version of a file from the next.
#[derive(PartialEq)]
pub(super) enum Version {
    OnDisk(Stamp),
    /// The [`version`](super::live::Live::version) that it was rendered from.
    Live(u64),
}

pub(super) struct Parsed<T> {
    pub version: Version,
    pub bytes: usize,
    pub value: Arc<T>,
}

/// The parsed files, and the size of their texts.
pub(super) struct Cache<T>(Mutex<(HashMap<PathBuf, Parsed<T>>, usize)>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Cache<T> {
    pub fn get(&self, path: &RootedPath, version: &Version) -> Option<Arc<T>> {
        let (files, _) = &*self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let parsed = files.get(path.absolute()).filter(|parsed| parsed.version == *version)?;
        Some(Arc::clone(&parsed.value))
    }

    pub fn put(&self, path: RootedPath, parsed: Parsed<T>) {
        let (files, bytes) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *bytes -= files.remove(path.absolute()).map_or(0, |old| old.bytes);
        if *bytes + parsed.bytes > MAX_CACHED_BYTES {
            files.clear();
            *bytes = 0;
        }
        *bytes += parsed.bytes;
        files.insert(path.absolute().to_owned(), parsed);
    }
}
