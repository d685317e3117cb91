//! The code map: a call graph kept as a folder of GEML documents.
//!
//! [`Pages`] renders a [`Graph`] as the folder's files, and a [`Layout`] does so for a [`Project`].
//! [`MapDocument`], [`NameLookup`] and
//! [`verify`] read such a folder, whoever wrote it. Nothing here touches a disk.

mod document;
mod graph;
mod layout;
mod lookup;
mod names;
mod pages;
mod project;
mod render;
#[cfg(test)]
mod tests;
mod verify;

pub use document::{Edge, EdgeTable, MapDocument, MapMethod, split_reference};
pub use graph::{Graph, Link, LinkKind};
pub use layout::Layout;
pub use lookup::{LookupError, NameLookup, Symbol};
pub use pages::Pages;
pub use project::{Call, Callee, Method, MethodRef, Project, SourceFile};
pub use verify::{Problem, verify};

/// Whether a document is part of a code map, which every one says in its opening `meta` block.
pub fn is_generated(text: &str) -> bool {
    let mut lines = text.lines();
    lines.next() == Some("=== meta")
        && lines
            .take_while(|line| *line != "===")
            .any(|line| line.starts_with("resolution-default"))
}

/// The document that lists the others.
pub const INDEX: &str = "index.geml";
/// The file that leads from a name to its blocks.
pub const NAME_LOOKUP: &str = "_index/name-lookup.json";
/// The id of the index's table of documents.
const MODULES: &str = "modules";
/// The id of a document's table of outgoing calls.
pub const CALLS: &str = "calls";
/// The id of a document's table of incoming calls.
pub const CALLED_BY: &str = "called-by";
/// The id of a document's table of calls whose target is not known.
pub const UNRESOLVED: &str = "unresolved";
/// The id of a document's table of incoming reads and writes, which Tenon never writes.
pub const REF_BY: &str = "ref-by";

const EDGE_TABLES: [&str; 4] = [CALLS, CALLED_BY, UNRESOLVED, REF_BY];
