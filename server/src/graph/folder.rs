//! Which folder holds the graph.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tenon_engine::read::{RootedPath, Roots};
use tenon_pack_geml::codemap::{INDEX, MapDocument, NAME_LOOKUP, NameLookup};

use super::cache::Cache;
use super::live::Live;
use super::recipe::{self, inside};
use crate::{Error, Tenon};

/// The graph's folder in the first root, unless [`Builder::graph`](crate::Builder::graph) is set.
pub const DEFAULT_DIR: &str = ".geml-code-graph";
/// Where newer versions of `geml` keep it.
const NEWER_DIR: &str = ".geml/codemap";

/// What a [`Tenon`] keeps for the graphs in its roots.
pub(crate) struct Graphs {
    chosen: Option<PathBuf>,
    pub(super) live: Mutex<Option<Live>>,
    pub(super) lookups: Cache<NameLookup>,
    pub(super) documents: Cache<MapDocument>,
}

impl Graphs {
    /// Fails if the chosen folder is outside the roots.
    pub(crate) fn new(roots: &Roots, chosen: Option<PathBuf>) -> Result<Self, Error> {
        if let Some(dir) = &chosen {
            confine(roots, dir)?;
        }
        Ok(Self {
            chosen,
            live: Mutex::default(),
            lookups: Cache::default(),
            documents: Cache::default(),
        })
    }

    /// The folders that may hold a graph, which a walk passes over.
    pub(crate) fn folders(chosen: Option<&Path>) -> Vec<PathBuf> {
        [DEFAULT_DIR, NEWER_DIR]
            .map(Path::new)
            .into_iter()
            .chain(chosen)
            .map(Path::to_owned)
            .collect()
    }
}

fn confine(roots: &Roots, dir: &Path) -> Result<RootedPath, Error> {
    roots.resolve_path(dir).map_err(|cause| Error::Failed(format!("the graph's folder: {cause}")))
}

impl Tenon {
    /// The folder that is given or chosen, or else the usual one that holds a graph. It need not
    /// exist, but must be in a root.
    pub(super) fn graph_dir(&self, dir: Option<&str>) -> Result<RootedPath, Error> {
        let given =
            dir.filter(|dir| !dir.is_empty()).map(Path::new).or(self.graphs.chosen.as_deref());
        match given {
            Some(dir) => confine(self.editor.roots(), dir),
            None => self.found_graph().map_or_else(|| self.graph_dir(Some(DEFAULT_DIR)), Ok),
        }
    }

    /// The folder that a build writes. Another tool's graph in the newer place is left alone.
    pub(super) fn graph_dir_to_build(&self) -> Result<RootedPath, Error> {
        let dir = self.graph_dir(None)?;
        let is_settled = self.graphs.chosen.is_some() || has_recipe(self, &dir);
        if is_settled { Ok(dir) } else { self.graph_dir(Some(DEFAULT_DIR)) }
    }

    /// Every edit asks this, so a project with no graph costs only a look at each place.
    pub(super) fn found_graph(&self) -> Option<RootedPath> {
        let usual = [DEFAULT_DIR, NEWER_DIR].map(Path::new);
        let (roots, chosen) = (self.editor.roots(), self.graphs.chosen.as_deref());
        let places = if chosen.is_some() { chosen.as_slice() } else { &usual };
        let present = places.iter().filter(|dir| roots.first().absolute().join(dir).exists());
        present.filter_map(|dir| roots.resolve_path(dir).ok()).find(|dir| holds_graph(self, dir))
    }

    /// Whether the default folder holds a graph just now.
    pub fn has_graph(&self) -> bool {
        self.found_graph().is_some()
    }
}

pub(super) fn holds_graph(tenon: &Tenon, dir: &RootedPath) -> bool {
    [INDEX, NAME_LOOKUP]
        .iter()
        .any(|name| inside(tenon, dir, name).is_ok_and(|file| file.is_file()))
}

pub(super) fn has_recipe(tenon: &Tenon, dir: &RootedPath) -> bool {
    inside(tenon, dir, recipe::FILE).is_ok_and(|file| file.is_file())
}
