//! Tenon's editing engine, for no language in particular.
//!
//! An [`Editor`] plans every change as plain data, and applies it along one path:
//! `validate → guards → format → commit`. Only `commit` writes a user's file.
//!
//! What is documented here is stable.

mod apply;
mod change;
mod commit;
pub mod conformance;
mod editor;
#[cfg(test)]
mod fixture;
pub mod format;
mod graph;
#[doc(hidden)]
pub mod internal;
pub mod journal;
mod line_breaks;
mod locate;
mod matching;
pub mod meaning;
mod outcome;
pub mod packs;
mod parallel;
mod place;
mod plan;
mod private;
mod process;
pub mod read;
mod refusal;
pub mod report;
mod request;
pub mod structure;
mod text;
mod validate;

pub use commit::{CommitError, StoreOptions};
pub use editor::inspect;
pub use editor::{
    Checked, Checks, Editor, Options, PastChange, ReplaceAll, Revert, Rewrite, detail_of,
};
pub use journal::ChangeId;
pub use matching::Matching;
pub use outcome::{Effect, Fate, FileOutcome, Found, Outcome};
pub use packs::{Packs, STACK_SIZE};
pub use refusal::Refusal;
pub use report::Note;
pub use request::{Edit, OnAmbiguous, Operation, Part, Run, Target};
pub use structure::{ItemName, Source};
