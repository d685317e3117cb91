//! The first stage of the write path: confine a path to the roots, then read and decode the file.

mod bulk;
mod contents;
mod declaration;
mod editorconfig;
mod encoding;
mod error;
mod folder;
pub(crate) mod inventory;
mod roots;
mod snapshot;
mod spelling;
pub(crate) mod stamp;
#[cfg(test)]
mod tests;
mod walk;
pub(crate) mod working_folder;

pub(crate) use bulk::{BulkReader, Glance};
pub(crate) use contents::Contents;
pub use contents::Form;
pub(crate) use editorconfig::EditorConfig;
pub(crate) use encoding::{Encoding, NewText};
pub use error::FileError;
pub(crate) use folder::{Folder, Kind, Location, mode_of};
pub use roots::{RootedPath, Roots};
pub use snapshot::Snapshot;
pub(crate) use stamp::Stamp;
pub use walk::{Walk, Walked};

/// The size of the largest file that is read or written.
pub const MAX_FILE_BYTES: u64 = 64 << 20;
