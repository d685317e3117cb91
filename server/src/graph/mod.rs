//! The code graph: which function calls which, kept as a folder of GEML documents.

mod build;
mod cache;
mod callers;
mod files;
mod folder;
mod gaps;
mod hop;
mod indexer;
mod live;
mod map;
mod precise;
mod recipe;
mod scip;
mod sources;
pub mod tools;
pub mod viewer;

pub use build::Built;
pub(crate) use callers::left_behind as callers_left_behind;
pub use folder::DEFAULT_DIR;
pub(crate) use folder::Graphs;
pub use recipe::BuildOptions;
pub use sources::Progress;
pub use tenon_pack_geml::codemap::Symbol;
