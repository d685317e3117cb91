//! The operations that only read.

mod check;
mod glob;
mod lines;
mod outline;
mod read;
mod scan;
mod search;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::Serialize;

pub use check::{Checked, CheckedFile};
pub use outline::{FolderEntry, Levels, Outline, OutlineItem};
pub use read::{Passage, Passages, Rest, Selection};
pub use search::{ContextLine, FileHits, Hit, Query, Searched};

pub(super) use scan::Scanned;

use super::{Editor, Run};
use crate::read::{FileError, RootedPath, Snapshot, Walk, Walked};
use crate::refusal::Refusal;
use crate::structure::Source;

/// A file or folder that a call over many files had to pass over.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Where it is.
    pub path: String,
    /// Why.
    pub cause: String,
}

impl Skipped {
    fn new(path: &RootedPath, cause: impl ToString) -> Self {
        Self { path: path.to_string(), cause: cause.to_string() }
    }
}

impl Editor {
    /// Like [`open`](Self::open), for a caller that has no wish to make a missing file.
    pub(super) fn open_to_inspect(&self, path: &str) -> Result<(RootedPath, Arc<Source>), Refusal> {
        self.open(path, None).map_err(|refusal| match refusal {
            Refusal::Missing(path) => Refusal::NotFound(path),
            other => other,
        })
    }

    /// Reads one of many files, past the cache, which is for the few that are being edited.
    /// `None` for one that is binary or has gone.
    pub(super) fn read_in_bulk(&self, path: &RootedPath) -> Result<Option<Source>, FileError> {
        Ok(self.read_as_stored(path)?.map(Source::into_shown))
    }

    /// The same, without a view in the place of the file's own text.
    pub(super) fn read_as_stored(&self, path: &RootedPath) -> Result<Option<Source>, FileError> {
        let snapshot = match Snapshot::read(path) {
            Err(error) if error.is_binary() => return Ok(None),
            result => result?,
        };
        Ok(snapshot.text().map(|text| self.source_of(path, Arc::clone(text))))
    }

    fn source_of(&self, path: &RootedPath, text: Arc<String>) -> Source {
        let language = self.packs.for_file(path.absolute(), &text).cloned();
        Source::new(&path.absolute().to_string_lossy(), text, language)
    }

    pub(super) fn walk(&self, folder: &RootedPath) -> Result<Walk, FileError> {
        let unlisted = self.unlisted.iter().flat_map(|path| self.roots.resolve_path(path));
        Ok(Walk::new(&self.roots, folder)?.passing_over(unlisted.collect()))
    }

    /// The files under `folder`, and the folders there that could not be listed.
    fn files_under(
        &self,
        folder: &RootedPath,
        run: &Run,
    ) -> Result<(Vec<RootedPath>, Vec<Skipped>), Refusal> {
        let (mut files, mut skipped) = (Vec::new(), Vec::new());
        for entry in self.walk(folder)? {
            refuse_if_cancelled(run)?;
            match entry {
                Walked::File(path) => files.push(path),
                Walked::Unreadable(path, cause) => skipped.push(Skipped::new(&path, cause)),
                Walked::Folder(_) | Walked::Link(_) => {}
            }
        }
        Ok((files, skipped))
    }
}

fn refuse_if_cancelled(run: &Run) -> Result<(), Refusal> {
    if run.cancelled.load(Ordering::Relaxed) { Err(Refusal::Cancelled) } else { Ok(()) }
}

/// Maps `inputs` in order, on every core, unless the call is cancelled.
pub(super) fn in_parallel<'a, I: Sync, O: Send>(
    inputs: &'a [I],
    run: &Run,
    work: impl Fn(&'a I) -> O + Sync,
) -> Result<Vec<O>, Refusal> {
    crate::parallel::in_parallel(inputs, |input| refuse_if_cancelled(run).map(|()| work(input)))
        .into_iter()
        .collect()
}
