//! What a call did.

use std::collections::HashSet;
use std::fmt;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use crate::change::{ChangeSet, FileChange};
use crate::commit::Role;
use crate::journal::ChangeId;
use crate::read::{Contents, Form, RootedPath};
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
    /// The old and new name, where it renames a symbol.
    pub(crate) renamed: Option<[String; 2]>,
}

impl Outcome {
    pub(crate) fn of(mut change: ChangeSet, effect: Effect) -> Self {
        let (summary, notes) = (take(&mut change.summary), take(&mut change.notes));
        let moved = change.moved_away();
        let is_shown = |file: &FileChange| {
            file.role == Role::File && (file.exists() || file.snapshot.contents().is_some())
        };
        let files = change.into_files().into_iter().filter(is_shown);
        Self {
            effect,
            summary,
            files: files.map(|file| FileOutcome::of(file, &moved)).collect(),
            notes,
            renamed: None,
        }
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

/// What became of the file at a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It is as it was.
    Kept,
    /// Its text or mode changed.
    Edited,
    /// There was none before.
    Created,
    /// There is none now.
    Deleted,
    /// It is at another path now, which has an outcome of its own.
    MovedAway,
    /// It came from another path, and may have been edited too.
    #[non_exhaustive]
    MovedHere {
        /// That path.
        from: String,
        /// Its text there, unless it is no text.
        text: Option<Arc<String>>,
    },
}

/// What a call did to one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileOutcome {
    /// The file, relative to the first root where it lies there.
    pub path: String,
    /// The language that it was checked as. `None` for text, which a note then explains.
    pub language: Option<String>,
    /// What became of it.
    pub fate: Fate,
    /// What it is, or was last.
    pub form: Form,
    /// Its text before, or `None` where it did not exist or was no text.
    pub before: Option<Arc<String>>,
    /// Its text after, or `None` where it no longer exists or is no text.
    pub after: Option<Arc<String>>,
    /// What the caller should know about it.
    pub notes: Vec<Note>,
    /// The edit's own lines in `after`, from 0, where the whole file was formatted.
    pub edited_lines: Option<Vec<Range<usize>>>,
    pub(crate) rooted: RootedPath,
    pub(crate) parsed: Parsed,
}

impl FileOutcome {
    /// Its texts before and after as they are read and edited, where those are not as they are stored
    /// and the change shows in them.
    pub fn views(&self) -> Option<[&str; 2]> {
        let (before, after) =
            (self.parsed.before.view()?.text(), self.parsed.after.as_ref()?.view()?.text());
        (before != after).then_some([before, after])
    }

    /// A change in the journal to the file at `path`. It is not checked as any language.
    pub(crate) fn past(
        path: RootedPath,
        fate: Fate,
        [before, after]: [Option<&Contents>; 2],
    ) -> Self {
        let text = |side: Option<&Contents>| {
            side.filter(|it| it.is_text()).map(|it| Arc::clone(it.text()))
        };
        let modes = before.zip(after).and_then(|(old, new)| old.mode.zip(new.mode));
        Self {
            path: path.to_string(),
            rooted: path,
            language: None,
            form: after.or(before).map_or(Form::Text, Contents::form),
            before: text(before).filter(|_| !matches!(fate, Fate::MovedHere { .. })),
            after: text(after),
            fate,
            notes: modes
                .filter(|(from, to)| from != to)
                .map(|(from, to)| Note::Mode { from, to })
                .into_iter()
                .collect(),
            edited_lines: None,
            parsed: Parsed { before: Arc::new(Source::new("", String::new(), None)), after: None },
        }
    }

    fn of(file: FileChange, moved: &HashSet<RootedPath>) -> Self {
        let after = file.result().cloned();
        let before = file.snapshot.contents();
        let fate = match file.moved_from() {
            Some(origin) => {
                Fate::MovedHere { from: origin.path().to_string(), text: origin.text().cloned() }
            }
            None if moved.contains(file.path()) && !file.exists() => Fate::MovedAway,
            None if moved.contains(file.path()) || before.is_none() => Fate::Created,
            None if !file.exists() => Fate::Deleted,
            None if file.is_changed() => Fate::Edited,
            None => Fate::Kept,
        };
        Self {
            fate,
            form: file.form().or(before.map(Contents::form)).unwrap_or(Form::Text),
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
