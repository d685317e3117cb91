//! The result of a tool that changes files: the outcome, the notes, then the diff.

use std::fmt;

use serde::Serialize;
#[cfg(not(feature = "graph"))]
use tenon_engine::FileOutcome;
use tenon_engine::{Effect, Outcome};

use super::file_changes::{FileChange, FileChanges};
use crate::Tenon;
#[cfg(feature = "graph")]
use crate::graph::callers_left_behind;
use crate::tool::Call;

/// What a call did. `Display` gives the reply, in colour for `{:#}`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Whether anything was written.
    pub effect: ChangeEffect,
    /// The change's id in the history. For a repeat, it is the earlier change's.
    pub id: Option<u64>,
    /// What the call does, such as `replace in function Cart.add`.
    pub summary: String,
    /// What the caller should know about the call as a whole.
    pub notes: Vec<String>,
    /// Each file that the call names or changes.
    pub files: Vec<FileChange>,
}

/// Whether a call wrote anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChangeEffect {
    /// The change is on disk.
    Written,
    /// It would be accepted, and was only tried.
    DryRun,
    /// Its result is what the files already hold.
    Unchanged,
    /// It repeats the last call, and was not applied again.
    Repeat,
}

impl Change {
    /// Tells an outcome, with the callers that it leaves behind where there is a graph, and its type
    /// errors where there is a language server.
    pub fn new(tenon: &Tenon, outcome: Outcome) -> Self {
        Self::of_call(tenon, outcome, &Call::default())
    }

    /// The same as [`new`](Self::new), with cancellation and progress.
    pub fn of_call(tenon: &Tenon, outcome: Outcome, call: &Call) -> Self {
        let notes = notes_on_call(tenon, &outcome, call);
        let (effect, id) = match outcome.effect {
            Effect::Written(id) => (ChangeEffect::Written, Some(id.0)),
            Effect::DryRun => (ChangeEffect::DryRun, None),
            Effect::Unchanged => (ChangeEffect::Unchanged, None),
            Effect::Repeat(id) => (ChangeEffect::Repeat, Some(id.0)),
        };
        let files = FileChange::all(outcome.files);
        Self { effect, id, summary: outcome.summary, notes, files }
    }
}

#[cfg(not(feature = "graph"))]
fn callers_left_behind(_: &Tenon, _: &[FileOutcome]) -> Vec<String> {
    Vec::new()
}

/// What the caller should know about the call as a whole.
fn notes_on_call(tenon: &Tenon, outcome: &Outcome, call: &Call) -> Vec<String> {
    let type_errors = tenon.editor().type_errors(outcome, &call.engine_run(false), &call.waiting());
    [sentences(&outcome.notes), sentences(&type_errors), callers_left_behind(tenon, &outcome.files)]
        .concat()
}

/// Every note that an edit's reply would give, for a family whose reply has one list of them.
pub(super) fn all_notes(tenon: &Tenon, outcome: &Outcome, call: &Call) -> Vec<String> {
    let mut notes = notes_on_call(tenon, outcome, call);
    for (index, file) in outcome.files.iter().enumerate() {
        // The first file is the one that the reply is about.
        let prefix = if index == 0 { String::new() } else { format!("{}: ", file.path) };
        notes.extend(file.notes.iter().map(|note| format!("{prefix}{note}")));
    }
    notes
}

fn sentences(notes: &[impl ToString]) -> Vec<String> {
    notes.iter().map(ToString::to_string).collect()
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = FileChanges::new(&self.files, self.id).after(self.notes.concat().len());
        let subject = files.subject();
        let (id, summary) = (self.id.unwrap_or_default(), &self.summary);
        match self.effect {
            ChangeEffect::Written => write!(f, "Changed {subject} (change {id}): {summary}."),
            ChangeEffect::DryRun => {
                write!(f, "Dry run, nothing written. Would change {subject}: {summary}.")
            }
            ChangeEffect::Unchanged => {
                write!(f, "No change to {subject}: the text is already as asked.")
            }
            ChangeEffect::Repeat => {
                write!(
                    f,
                    "No change to {subject}: this repeats change {id}, which is already applied."
                )
            }
        }?;
        files.write_counts(f)?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))?;
        files.fmt(f)
    }
}
