//! Tenon's editing engine, for no language in particular.
//!
//! An [`Editor`] plans every change as plain data, and applies it along one path:
//! `validate → guards → format → commit`. Only `commit` writes a user's file.
//!
//! What is documented here is stable. The hidden items serve the `tenon` crate, which requires
//! this exact version, and may change in any release.

mod apply;
mod change;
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
mod matching;
pub mod meaning;
mod outcome;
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

#[doc(hidden)]
pub use {
    commit::{write_generated, write_private},
    line_breaks::fit as fit_line_breaks,
    parallel::in_parallel,
    validate::Excuses,
};
