//! The code graph: which function calls which, kept as a folder of GEML documents.

mod build;
mod callers;
mod files;
mod indexer;
mod live;
mod precise;
mod project;
mod recipe;
pub mod scip;
mod sources;
pub mod viewer;

pub use build::Built;
pub(crate) use callers::left_behind as callers_left_behind;
pub(crate) use files::Graphs;
pub use files::{DEFAULT_DIR, Graph, Overlay};
pub use recipe::BuildOptions;
pub use sources::Progress;
pub use tenon_pack_geml::codemap::{Edge, MapDocument, MapMethod, NameLookup, Symbol};
