//! The files that a question about meaning may look at.

use std::sync::Arc;

use crate::packs::{Language, Packs};
use crate::read::{FileError, RootedPath, Roots, Walk};
use crate::structure::Source;

/// What an editor lends to this module.
pub(crate) trait Files: Sync {
    fn roots(&self) -> &Roots;

    fn packs(&self) -> &Packs;

    fn walk(&self, folder: &RootedPath) -> Result<Walk, FileError>;

    /// A file as it is on disk. `None` where it is missing or binary.
    fn read(&self, path: &RootedPath) -> Result<Option<Source>, FileError>;

    /// A version of a file, with whatever is known of its tree.
    fn source(&self, path: &RootedPath, text: &Arc<String>) -> Arc<Source>;
}

/// Whether code in one language can refer to the symbols of the other.
pub(crate) fn are_kin(a: &Language, b: &Language) -> bool {
    let (own, other) = (&a.description().servers, &b.description().servers);
    a.name() == b.name() || !own.is_empty() && own == other
}
