//! Tells that a file or folder has changed, without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

/// A file can be written twice within this time, and keep its stamp.
const COARSEST_TICK: Duration = Duration::from_secs(2);

/// What the file system says of one version of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    /// A program can put a file's time back, but not its inode's.
    inode: [i64; 3],
}

impl Stamp {
    /// `None` for an entry that is missing or out of reach. A symlink is not followed.
    pub fn of(path: &Path) -> Option<Self> {
        path.symlink_metadata().ok().as_ref().map(Self::from)
    }

    /// The stamp, unless it is so new that another write could leave it as it is.
    pub fn settled(path: &Path) -> Option<Self> {
        Self::of(path).filter(Self::is_settled)
    }

    /// Whether any write from now on will change it.
    pub fn is_settled(&self) -> bool {
        self.modified.is_some_and(|time| match time.elapsed() {
            Ok(age) => age > COARSEST_TICK,
            Err(ahead) => ahead.duration() > COARSEST_TICK,
        })
    }

    /// Whether it was written clearly later than `other`.
    pub fn is_after(&self, other: &Self) -> bool {
        self.modified > other.modified.and_then(|time| time.checked_add(COARSEST_TICK))
    }
}

impl From<&Metadata> for Stamp {
    fn from(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let inode = {
            use std::os::unix::fs::MetadataExt;
            [metadata.ino().cast_signed(), metadata.ctime(), metadata.ctime_nsec()]
        };
        #[cfg(not(unix))]
        let inode = [0; 3];
        Self { size: metadata.len(), modified: metadata.modified().ok(), inode }
    }
}
