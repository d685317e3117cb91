//! The engine's graph as a code map, whose documents are rendered when they are asked for.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use tenon_engine::internal::graph::{self, Alias, CallGraph, FileFacts, SymbolId};
use tenon_pack_geml::codemap::{Graph, Link, LinkKind, Method, MethodRef, Pages, SourceFile};

/// The code-map profile starts a module's display path at the folder of one of these.
const MANIFESTS: [&str; 8] = [
    "Cargo.toml",
    "package.json",
    "tsconfig.json",
    "pyproject.toml",
    "setup.py",
    "go.mod",
    "pom.xml",
    "build.gradle",
];

/// How a row of `#unresolved` ends, where it stands for candidates that have no rows of their own.
pub(super) const CUT_MARK: &str = "candidates)";

pub(super) struct Map {
    root: PathBuf,
    pub calls: CallGraph,
    pages: OnceLock<Pages>,
    /// Each file's names in lower case, so that a search passes over most files at a glance.
    folded: Vec<OnceLock<String>>,
}

impl Map {
    /// A map of no files.
    pub fn new(root: &Path) -> Self {
        let calls = CallGraph::new(Vec::new(), Vec::new());
        Self { root: root.to_owned(), calls, pages: OnceLock::new(), folded: Vec::new() }
    }

    pub fn update(&mut self, files: Vec<Arc<FileFacts>>, aliases: &[Alias]) {
        let count = files.len();
        let Some(replaced) = self.calls.update(files, aliases) else {
            (self.pages, self.folded) = (OnceLock::new(), vec![OnceLock::new(); count]);
            return;
        };
        for file in replaced {
            self.folded[file as usize].take();
            self.pages.get_mut().into_iter().for_each(|pages| pages.forget(file));
        }
    }

    pub fn repo(&self) -> Cow<'_, str> {
        self.root.file_name().unwrap_or_default().to_string_lossy()
    }

    pub fn pages(&self) -> &Pages {
        self.pages.get_or_init(|| {
            let (files, mut has_manifest) = (self.calls.files(), HashMap::new());
            let paths = files.iter().map(|file| &*file.path);
            let paths = paths.map(|path| (path, module_root(&self.root, path, &mut has_manifest)));
            let mut pages = Pages::new(&self.repo(), &paths.collect::<Vec<_>>());
            pages.is_precise = files.iter().any(|file| file.indexed.is_some());
            pages
        })
    }

    /// The methods under each listed name that contains `query` in any case.
    pub fn search(&self, query: &str) -> BTreeMap<&str, Vec<MethodRef>> {
        let query = fold(query);
        let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((file, facts), folded) in (0..).zip(self.calls.files()).zip(&self.folded) {
            let names = || facts.symbols.iter().map(|symbol| symbol.name.as_str());
            if !folded.get_or_init(|| names().map(fold).collect()).contains(&query) {
                continue;
            }
            for (method, name) in (0..).zip(names()) {
                for name in Pages::listed_names(name).filter(|name| fold(name).contains(&query)) {
                    found.entry(name).or_default().push(MethodRef { file, method });
                }
            }
        }
        found
    }

    /// The calls that may reach a method, and that have too many candidates for it to be listed.
    pub fn unlisted_callers(&self, MethodRef { file, method }: MethodRef) -> Vec<Link> {
        self.calls
            .unlisted_callers(SymbolId { file, symbol: method })
            .into_iter()
            .map(link)
            .collect()
    }
}

impl Graph for Map {
    fn file(&self, file: u32) -> Cow<'_, SourceFile> {
        let Some(facts) = self.calls.files().get(file as usize) else { return Cow::default() };
        let methods = facts.symbols.iter().map(|symbol| Method {
            name: symbol.name.clone(),
            signature: symbol.signature.clone(),
            first_line: symbol.first_line,
            last_line: symbol.last_line,
            calls: Vec::new(),
        });
        Cow::Owned(SourceFile {
            path: facts.path.clone(),
            language: facts.language.clone(),
            is_precise: facts.indexed.is_some(),
            methods: methods.collect(),
            ..SourceFile::default()
        })
    }

    fn links_from(&self, file: u32) -> Vec<Link> {
        self.calls.links_from(file).map(link).collect()
    }

    fn links_to(&self, file: u32) -> Vec<Link> {
        self.calls.links_to(file).map(link).collect()
    }

    fn unresolved(&self, file: u32) -> Vec<(u32, String)> {
        let shown = self.calls.open_calls(file).map(|call| match call.omitted {
            0 => (call.from, call.name.to_owned()),
            omitted => (call.from, format!("{} ({omitted} more {CUT_MARK}", call.name)),
        });
        shown.collect()
    }
}

fn link(link: graph::Link) -> Link {
    let method = |id: SymbolId| MethodRef { file: id.file, method: id.symbol };
    let kind = match link.kind {
        graph::LinkKind::Call => LinkKind::Call,
        graph::LinkKind::Use | graph::LinkKind::Mention => LinkKind::Use,
        graph::LinkKind::Candidate => LinkKind::Candidate,
    };
    Link { from: method(link.from), to: method(link.to), line: link.line, kind }
}

fn fold(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).collect()
}

fn module_root<'a>(
    root: &Path,
    path: &'a str,
    has_manifest: &mut HashMap<&'a str, bool>,
) -> &'a str {
    let mut folders = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
    // A symlink counts by its name, since where it leads may be outside the root.
    let is_there = |path: PathBuf| path.symlink_metadata().is_ok_and(|entry| !entry.is_dir());
    let look = |folder: &str| MANIFESTS.iter().any(|name| is_there(root.join(folder).join(name)));
    folders
        .find(|folder| *has_manifest.entry(folder).or_insert_with(|| look(folder)))
        .unwrap_or_default()
}
