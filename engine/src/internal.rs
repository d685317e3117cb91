//! What the `tenon` crate shares with the engine, so that neither has a copy of the other's code.
//!
//! None of it is stable. `tenon` requires this exact version of the engine.

pub use crate::packs::loader::open_grammar;
pub use crate::parallel::{can_spare_a_thread, in_parallel};
pub use crate::validate::Excuses;

/// Files that are no user's edit: a graph's documents and caches, and a run's working folder.
pub mod files {
    pub use crate::commit::{write_generated, write_private};
    pub use crate::read::inventory::Inventory;
    pub use crate::read::stamp::Stamp;
    pub use crate::read::working_folder::WorkingFolder;
}

/// The call graph, which `tenon` stores and serves.
pub mod graph {
    pub use crate::graph::*;
}

/// Running a program within limits, for formatters here and for the execution tools there.
pub mod process {
    pub use crate::process::*;
}

/// Lines, splices and diffs, so that a reply counts them as an edit does.
pub mod text {
    pub use crate::line_breaks::fit as fit_line_breaks;
    pub use crate::text::*;
}
