//! The tools' arguments and results.
//!
//! Agents read the doc comments of the arguments types as the tools' descriptions, in every
//! conversation, so those are kept terse.
//!
//! A tool may gain optional arguments, so a host starts from a constructor and then sets fields.

mod apply_patch;
mod change;
mod check;
mod constructors;
mod edit;
mod edit_batch;
mod execute;
mod file_changes;
mod find_anchor;
#[cfg(feature = "geml-tools")]
pub mod geml;
mod history;
mod listing;
mod outline;
mod read;
mod references;
mod rename;
mod retarget_edit;
mod revert;
mod rewrite;
mod search;
mod target;
mod undo_edit;
pub mod workspace;

pub use crate::execution::{Executed, RunState};
#[cfg(feature = "graph")]
pub use crate::graph::tools as graph;
pub use apply_patch::ApplyPatch;
pub use change::{Change, ChangeEffect};
pub use check::{Check, Checked, CheckedFile, Diagnostic};
pub use edit::{Edit, Operation};
pub use edit_batch::EditBatch;
pub use execute::{ExecuteCode, ExecuteCodeCommand};
pub use file_changes::{FileChange, FileFate};
pub use find_anchor::{FindAnchor, Match, Matches};
pub use history::{Changes, History, PastChange};
pub use outline::{Contents, Outline, Outlined};
pub use read::{Excerpt, Read};
pub use references::{FileUses, References, Use, Uses};
pub use rename::Rename;
pub use retarget_edit::{Placement, RetargetEdit};
pub use revert::Revert;
pub use rewrite::{Matching, Rewrite};
pub use search::{Hits, Search};
pub use target::{Item, Part, Target};
pub use tenon_engine::inspect::{
    ContextLine, FileHits, FolderEntry, Hit, OutlineItem, Passage, Passages, Rest, Skipped,
};
pub use undo_edit::UndoEdit;

use std::sync::Arc;

use tenon_engine::Refusal;
use tenon_engine::read::{RootedPath, Snapshot};

use crate::tool::Entry;

/// Every built-in tool, in the order that they are listed.
pub fn all() -> Vec<Entry> {
    let edit = [
        Entry::of::<Edit>(),
        Entry::of::<EditBatch>(),
        Entry::of::<ApplyPatch>(),
        Entry::of::<Rewrite>(),
        Entry::of::<Rename>(),
        Entry::of::<RetargetEdit>(),
        Entry::of::<UndoEdit>(),
        Entry::of::<History>(),
        Entry::of::<Revert>(),
        Entry::of::<FindAnchor>(),
        Entry::of::<Outline>(),
        Entry::of::<Read>(),
        Entry::of::<Search>(),
        Entry::of::<References>(),
        Entry::of::<Check>(),
    ];
    let tools = edit.into_iter().chain(workspace::all());
    #[cfg(feature = "geml-tools")]
    let tools = tools.chain(geml::all());
    #[cfg(feature = "graph")]
    let tools = tools.chain(graph::all());
    tools.chain([Entry::of::<ExecuteCodeCommand>(), Entry::of::<ExecuteCode>()]).collect()
}

/// The text of a file that must exist.
pub(crate) fn existing_text(path: &RootedPath) -> Result<Arc<String>, Refusal> {
    Snapshot::read(path)?.text().cloned().ok_or_else(|| Refusal::NotFound(path.to_string()))
}
