//! Files and folders that their owner alone can read.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// The journal's name in the state folder.
pub(crate) const JOURNAL_FILE: &str = "journal.sqlite";

/// Makes a folder, and those above it, for its owner alone.
pub(crate) fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Options for writing a file that, if it is created, its owner alone can read.
pub(crate) fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
