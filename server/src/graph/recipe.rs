//! What a graph records about how Tenon built it, in `_index/tenon.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tenon_engine::Refusal;
use tenon_engine::read::{RootedPath, Snapshot};

use crate::{Error, Tenon};

pub(super) const FILE: &str = "_index/tenon.json";
const VERSION: u32 = 1;

/// What goes into a graph.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct BuildOptions {
    /// Patterns, as in a `.gitignore`, of files to leave out.
    pub exclude: Vec<String>,
    /// A SCIP index inside the root, from which precise edges are taken.
    pub scip: Option<String>,
    /// A shell command that writes that index, which is `index.scip` unless named.
    pub indexer: Option<String>,
    /// Whether to replace a graph that another tool built. It is not recorded.
    #[serde(skip)]
    pub force: bool,
}

impl BuildOptions {
    pub(super) fn index_path(&self) -> Option<&str> {
        self.scip.as_deref().or(self.indexer.as_ref().map(|_| "index.scip"))
    }
}

/// It lies in the repository, so it is not trusted: its command runs only with the user's consent.
#[derive(Serialize, Deserialize)]
pub(super) struct Recipe {
    version: u32,
    /// How many folders lie between the graph and the root that it was built from.
    #[serde(default)]
    pub depth: Option<usize>,
    #[serde(flatten)]
    pub options: BuildOptions,
    /// The XXH3 hash of each file that was written, in hex.
    #[serde(default)]
    pub written: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Recipe {
    pub fn new(tenon: &Tenon, dir: &RootedPath, options: BuildOptions) -> Self {
        Self { version: VERSION, depth: depth(tenon, dir), options, written: BTreeMap::new() }
    }

    pub fn to_text(&self) -> Result<String, Error> {
        Ok(serde_json::to_string_pretty(self).map_err(Error::failed)? + "\n")
    }

    /// `None` for a graph that another tool built, or that is of another root, or no graph.
    pub fn read(tenon: &Tenon, dir: &RootedPath) -> Result<Option<Self>, Error> {
        let path = inside(tenon, dir, FILE)?;
        let snapshot = Snapshot::read(&path).map_err(Refusal::from)?;
        let Some(text) = snapshot.text() else { return Ok(None) };
        let unreadable = |cause| {
            Error::failed(format!("{path} is unreadable ({cause}). Run `tenon codemap build`."))
        };
        // A newer recipe may have any shape, so its version is read alone.
        let Versioned { version } = serde_json::from_str(text).map_err(unreadable)?;
        if version > VERSION {
            return Err(Error::failed(format!(
                "{path} is from a newer version of Tenon (format {version}). Upgrade Tenon, or \
                 replace the graph with `tenon codemap build`."
            )));
        }
        let recipe: Self = serde_json::from_str(text).map_err(unreadable)?;
        Ok((recipe.depth == depth(tenon, dir)).then_some(recipe))
    }
}

fn depth(tenon: &Tenon, dir: &RootedPath) -> Option<usize> {
    let root = tenon.editor().roots().first();
    dir.absolute().strip_prefix(root.absolute()).ok().map(|below| below.components().count())
}

/// A file of the graph in `dir`. A symlink cannot lead it out of that folder.
pub(super) fn inside(tenon: &Tenon, dir: &RootedPath, name: &str) -> Result<RootedPath, Error> {
    let path =
        tenon.editor().roots().resolve_path(&dir.absolute().join(name)).map_err(Refusal::from)?;
    match path.absolute().starts_with(dir.absolute()) {
        true => Ok(path),
        false => Err(Error::failed(format!("{dir}/{name} leads out of the graph's folder."))),
    }
}

pub(super) fn hash(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}
