//! The code graph: which function calls which, kept as a folder of GEML documents.

mod files;
pub mod scip;
pub mod viewer;

pub(crate) use files::Graphs;
pub use files::{DEFAULT_DIR, Graph, Overlay};
pub use tenon_pack_geml::codemap::{Edge, MapDocument, MapMethod, NameLookup, Symbol};
