//! Reads a graph: Tenon's own as the files are now, and another tool's as it was written.

use std::sync::{Arc, MutexGuard, PoisonError};

use tenon_engine::Refusal;
use tenon_engine::internal::files::Stamp;
use tenon_engine::read::{RootedPath, Snapshot};
use tenon_pack_geml::codemap::{INDEX, MapDocument, MethodRef, NAME_LOOKUP, NameLookup, Symbol};

use super::cache::{Cache, Parsed, Version};
use super::folder::holds_graph;
use super::live::Live;
use crate::paths::name_in;
use crate::{Error, Tenon};

impl Tenon {
    /// The graph in `dir`, or in the default folder. It fails if there is none.
    pub(super) fn graph(&self, dir: Option<&str>) -> Result<Graph<'_>, Error> {
        let dir = self.graph_dir(dir)?;
        if !holds_graph(self, &dir) {
            return Err(Error::Failed(format!(
                "there is no code graph in `{dir}`. Build one with `tenon codemap build`."
            )));
        }
        let mut kept = self.graphs.live.lock().unwrap_or_else(PoisonError::into_inner);
        let is_live = Live::read(&mut kept, self, &dir)?.map(Live::show_sources).is_some();
        Ok(Graph { tenon: self, dir, live: is_live.then_some(kept) })
    }

    /// Fails, and says what to do, unless the default folder holds a graph that can be read.
    pub fn require_graph(&self) -> Result<(), Error> {
        self.graph(None).map(drop)
    }
}

/// One graph, for the length of one question.
pub(super) struct Graph<'a> {
    pub tenon: &'a Tenon,
    dir: RootedPath,
    live: Option<MutexGuard<'a, Option<Live>>>,
}

/// A name in the graph's index, and one of its blocks, which is looked up only if it is shown.
pub(super) struct Match {
    pub name: String,
    pub block: Block,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Block {
    Live(MethodRef),
    Listed(Symbol),
}

impl Graph<'_> {
    /// `None` for another tool's graph.
    pub fn live(&self) -> Option<&Live> {
        self.live.as_ref()?.as_ref()
    }

    /// The blocks under each name that contains `query` in any case, by name.
    pub fn search(&self, query: &str) -> Result<Vec<Match>, Error> {
        let mut found = Vec::new();
        let mut add = |name: &str, block| found.push(Match { name: name.to_owned(), block });
        if let Some(live) = self.live() {
            for (name, methods) in live.map.search(query) {
                methods.into_iter().for_each(|method| add(name, Block::Live(method)));
            }
        } else {
            for (name, symbols) in self.lookup()?.search(query) {
                symbols.iter().for_each(|symbol| add(name, Block::Listed(symbol.clone())));
            }
        }
        Ok(found)
    }

    /// A match's entry in the index.
    pub fn symbol(&self, found: &Match) -> Option<Symbol> {
        match &found.block {
            Block::Live(method) => {
                self.live().and_then(|it| it.map.pages().symbol(&it.map, *method))
            }
            Block::Listed(symbol) => Some(symbol.clone()),
        }
    }

    /// The name and source lines of a match's block.
    pub fn place(&self, found: &Match) -> Result<Option<(String, String)>, Error> {
        Ok(match &found.block {
            Block::Live(MethodRef { file, method }) => self.live().map(|live| {
                let facts = &live.map.calls.files()[*file as usize];
                let it = &facts.symbols[*method as usize];
                (it.name.clone(), format!("{}#L{}-{}", facts.path, it.first_line, it.last_line))
            }),
            Block::Listed(Symbol { doc, id, .. }) => {
                self.find_document(doc)?.and_then(|document| {
                    document.method(id).map(|method| (method.name.clone(), method.src.clone()))
                })
            }
        })
    }

    fn lookup(&self) -> Result<Arc<NameLookup>, Error> {
        let unusable = |why: &dyn std::fmt::Display| {
            let dir = &self.dir;
            Error::Failed(format!("`{dir}/{NAME_LOOKUP}` is {why}. Run `tenon codemap build`."))
        };
        let parse = |text: &str| NameLookup::parse(text).map_err(|cause| unusable(&cause));
        self.load(NAME_LOOKUP, &self.tenon.graphs.lookups, parse)?
            .ok_or_else(|| unusable(&"missing"))
    }

    /// The project's name, and the names of its documents.
    pub fn contents(&self) -> Result<(String, Vec<String>), Error> {
        if let Some(Live { map, .. }) = self.live() {
            let names = (0..map.calls.files().len()).map(|page| map.pages().name(page).to_owned());
            return Ok((map.repo().into_owned(), names.collect()));
        }
        let index = self.document(INDEX)?;
        let names = index.listed_documents().map(str::to_owned).collect();
        Ok((index.meta("repo").unwrap_or_default().to_owned(), names))
    }

    /// The document of this name, which must exist.
    pub fn document(&self, name: &str) -> Result<Arc<MapDocument>, Error> {
        self.find_document(name)?.ok_or_else(|| Error::Failed(self.lacks(name)))
    }

    /// The document of this name, if there is one. A name that leaves the folder is an error.
    pub fn find_document(&self, name: &str) -> Result<Option<Arc<MapDocument>>, Error> {
        self.load(name, &self.tenon.graphs.documents, |text| Ok(MapDocument::parse(text)))
    }

    /// The name by which other documents refer to this one, however it is spelled here.
    pub fn plain_name(&self, name: &str) -> Result<String, Error> {
        Ok(self.resolve(name)?.1)
    }

    /// Says that there is no such document.
    pub fn lacks(&self, name: &str) -> String {
        format!(
            "there is no document `{name}` in `{}`. search_symbols gives their names.",
            self.dir
        )
    }

    /// Whether a source file is newer than the document of another tool that describes it.
    pub fn is_outdated(&self, doc: &str, file: &str) -> bool {
        let stamp = |path: Option<RootedPath>| Stamp::of(path?.absolute());
        let (document, source) =
            (self.resolve(doc).ok(), self.tenon.editor.roots().resolve(file).ok());
        let stamps = || stamp(source).zip(stamp(document.map(|(path, _)| path)));
        self.live.is_none() && stamps().is_some_and(|(source, document)| source.is_after(&document))
    }

    fn resolve(&self, name: &str) -> Result<(RootedPath, String), Error> {
        let path = self.tenon.editor.roots().resolve_path(&self.dir.absolute().join(name)).ok();
        let plain = path.as_ref().and_then(|path| name_in(&self.dir, path));
        path.zip(plain).ok_or_else(|| {
            Error::Failed(format!("`{name}` is outside the graph's folder, `{}`.", self.dir))
        })
    }

    fn load<T>(
        &self,
        name: &str,
        cache: &Cache<T>,
        parse: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<Option<Arc<T>>, Error> {
        let (path, name) = self.resolve(name)?;
        // The stamp is taken before the read, so a write in between shows at the next call.
        let version = match self.live() {
            Some(live) => Some(Version::Live(live.version)),
            None => Stamp::of(path.absolute()).map(Version::OnDisk),
        };
        let Some(version) = version else { return Ok(None) };
        if let Some(parsed) = cache.get(&path, &version) {
            return Ok(Some(parsed));
        }
        let text = match self.live() {
            Some(Live { map, .. }) => {
                map.pages().find(&name).map(|it| map.pages().render(map, it).into())
            }
            None => Snapshot::read(&path).map_err(Refusal::from)?.text().cloned(),
        };
        let Some(text) = text else { return Ok(None) };
        let parsed = Arc::new(parse(&text)?);
        cache.put(path, Parsed { version, bytes: text.len(), value: Arc::clone(&parsed) });
        Ok(Some(parsed))
    }
}
