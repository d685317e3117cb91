//! Tenon's editing engine, for no language in particular.
//!
//! An [`Editor`] takes every change along one path: `read → locate → place → validate → format → commit`.
//! Only `commit` writes a user's file, and the stages between take text and return text.
//!
//! What is documented here is stable. The hidden items serve the `tenon` crate, which requires
//! this exact version, and may change in any release.

mod commit;
pub mod conformance;
mod editor;
#[cfg(test)]
mod fixture;
pub mod format;
#[doc(hidden)]
pub mod graph;
pub mod journal;
mod line_breaks;
mod locate;
pub mod packs;
mod parallel;
mod place;
mod plan;
mod private;
#[doc(hidden)]
pub mod process;
pub mod read;
mod refusal;
pub mod report;
mod request;
pub mod structure;
#[doc(hidden)]
pub mod text;
mod validate;

pub use commit::{CommitError, StoreOptions};
pub use editor::inspect;
pub use editor::{Checked, Checks, PastChange, Revert, Rewrite, detail_of};
pub use editor::{
    Edit, Editor, Effect, FileOutcome, Found, OnAmbiguous, Operation, Options, Outcome, Part, Run,
    Target,
};
pub use journal::ChangeId;
pub use packs::{Packs, STACK_SIZE};
pub use refusal::Refusal;
pub use report::Note;
pub use structure::{ItemName, Source};

#[doc(hidden)]
pub use {
    commit::{write_generated, write_private},
    line_breaks::fit as fit_line_breaks,
    parallel::in_parallel,
    validate::Excuses,
};
