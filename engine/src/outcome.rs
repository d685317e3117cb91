//! What a call did.

use std::fmt;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use crate::change::{ChangeSet, FileChange};
use crate::commit::Role;
use crate::journal::ChangeId;
use crate::read::RootedPath;
use crate::report::{Note, Place};
use crate::structure::Source;

/// The result of a call that changes files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether anything was written.
    pub effect: Effect,
    /// What the call does, without the path: `replace in function Cart.add`, `undo change 7`.
    pub summary: String,
    /// Each file that the call names or changes.
    pub files: Vec<FileOutcome>,
    /// What the caller should know about the call as a whole.
    pub notes: Vec<Note>,
}

impl Outcome {
    pub(crate) fn of(mut change: ChangeSet, effect: Effect) -> Self {
        let (summary, notes) = (take(&mut change.summary), take(&mut change.notes));
        let files = change.into_files().into_iter().filter(|file| file.role == Role::File);
        Self { effect, summary, files: files.map(FileOutcome::of).collect(), notes }
    }
}

/// Whether a call wrote anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It was committed, as this change of the journal.
    Written(ChangeId),
    /// It would be accepted, and was only tried.
    DryRun,
    /// Its result is what the files already hold.
    Unchanged,
    /// It repeats the call that made this change, and was not applied again.
    Repeat(ChangeId),
}

/// What a call did to one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileOutcome {
    /// The file, relative to the first root where it lies there.
    pub path: String,
    /// The language that it was checked as. `None` for text, which a note then explains.
    pub language: Option<String>,
    /// Its text before, or `None` where it did not exist.
    pub before: Option<Arc<String>>,
    /// Its text after, or `None` where it no longer exists.
    pub after: Option<Arc<String>>,
    /// What the caller should know about it.
    pub notes: Vec<Note>,
    /// The edit's own lines in `after`, from 0, where the whole file was formatted.
    pub edited_lines: Option<Vec<Range<usize>>>,
    pub(crate) rooted: RootedPath,
    pub(crate) parsed: Parsed,
}

impl FileOutcome {
    fn of(file: FileChange) -> Self {
        let after = file.result().cloned();
        Self {
            path: file.path().to_string(),
            rooted: file.path().clone(),
            language: file.old.language().map(|language| language.name().to_owned()),
            before: file.snapshot.text().cloned(),
            after: after.as_ref().map(|after| Arc::clone(after.shared_text())),
            notes: file.notes,
            edited_lines: file.edited_lines,
            parsed: Parsed { before: file.old, after },
        }
    }
}

/// The editor's own sources for a file's two texts, with whatever trees they have.
#[derive(Clone)]
pub(crate) struct Parsed {
    pub before: Arc<Source>,
    pub after: Option<Arc<Source>>,
}

impl fmt::Debug for Parsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parsed").finish_non_exhaustive()
    }
}

/// Where an anchor matches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The file, relative to the first root where it lies there.
    pub path: String,
    /// The file's text, for showing context.
    pub text: Arc<String>,
    /// The first matches, in order, or none.
    pub places: Vec<Place>,
    /// How many matches there are in all.
    pub total: usize,
    /// How the anchor had to be read, or what comes closest where nothing matches.
    pub notes: Vec<Note>,
}
