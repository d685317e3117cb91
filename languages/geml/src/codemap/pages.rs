//! The files of a code map, each rendered on demand from a [`Graph`].

use std::collections::HashMap;

use super::names::{Blocks, Container, containers, unqualified};
use super::{Graph, INDEX, MethodRef, NAME_LOOKUP, Symbol};

/// The names of a code map's files and blocks. They outlast an edit of a source file, once it has
/// been [forgotten](Self::forget).
///
/// Page `i` is the document for the graph's file `i`. The index and the name lookup come last.
pub struct Pages {
    pub(super) repo: String,
    /// The short hash of the repository's commit.
    pub commit: Option<String>,
    /// Whether the calls come from an indexer, rather than from syntax alone.
    pub is_precise: bool,
    pub(super) containers: Vec<Container>,
    by_name: HashMap<String, usize>,
}

impl Pages {
    /// Each file is given by its [`path`](super::SourceFile::path) and its
    /// [`module_root`](super::SourceFile::module_root).
    pub fn new(repo: &str, files: &[(&str, &str)]) -> Self {
        let containers = containers(repo, files);
        let names = containers.iter().map(|it| &*it.document).chain([INDEX, NAME_LOOKUP]);
        let by_name = names.map(str::to_owned).zip(0..).collect();
        Self { repo: repo.to_owned(), commit: None, is_precise: false, containers, by_name }
    }

    /// How many pages there are.
    pub fn count(&self) -> usize {
        self.containers.len() + 2
    }

    /// A page's path in the map's folder. It is empty past the last.
    pub fn name(&self, page: usize) -> &str {
        match page.checked_sub(self.containers.len()) {
            None => &self.containers[page].document,
            Some(0) => INDEX,
            Some(1) => NAME_LOOKUP,
            Some(_) => "",
        }
    }

    /// The page at this path.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// A page's text. It is empty past the last.
    pub fn render(&self, graph: &dyn Graph, page: usize) -> String {
        match page.checked_sub(self.containers.len()) {
            None => self.render_container(graph, page as u32),
            Some(0) => self.render_index(graph),
            Some(1) => self.render_lookup(graph),
            Some(_) => String::new(),
        }
    }

    /// Drops what is known of a file whose methods have changed.
    pub fn forget(&mut self, file: u32) {
        if let Some(container) = self.containers.get_mut(file as usize) {
            container.blocks.take();
        }
    }

    /// The id of a method's block.
    pub fn id(&self, graph: &dyn Graph, method: MethodRef) -> Option<&str> {
        Some(self.blocks(graph, method.file)?.ids.get(method.method as usize)?)
    }

    /// The method whose block has this id.
    pub fn method(&self, graph: &dyn Graph, file: u32, id: &str) -> Option<MethodRef> {
        let method = self.blocks(graph, file)?.ids.iter().position(|own| own == id)?;
        Some(MethodRef { file, method: method as u32 })
    }

    /// A method's entry in the name lookup.
    pub fn symbol(&self, graph: &dyn Graph, method: MethodRef) -> Option<Symbol> {
        Some(Symbol {
            anchor: self.blocks(graph, method.file)?.anchors.get(method.method as usize)?.clone(),
            doc: self.name(method.file as usize).to_owned(),
            id: self.id(graph, method)?.to_owned(),
        })
    }

    /// The names under which the lookup lists a method of this name.
    pub fn listed_names(name: &str) -> impl Iterator<Item = &str> {
        std::iter::once(name).chain(unqualified(name))
    }

    pub(super) fn blocks(&self, graph: &dyn Graph, file: u32) -> Option<&Blocks> {
        Some(
            self.containers
                .get(file as usize)?
                .blocks
                .get_or_init(|| Blocks::of(&graph.file(file))),
        )
    }
}
