//! Builds, refreshes and verifies a graph on disk.

use std::fmt;
use std::process::{Command, Stdio};

use serde::Serialize;
use tenon_engine::Refusal;
use tenon_engine::internal::files::write_generated;
use tenon_engine::internal::graph::{CallGraph, LinkKind};
use tenon_engine::internal::in_parallel;
use tenon_engine::read::{RootedPath, Snapshot};
use tenon_pack_geml::codemap::{self, INDEX, MapDocument, NAME_LOOKUP};

use super::folder::has_recipe;
use super::map::Map;
use super::recipe::{self, BuildOptions, Recipe, inside};
use super::sources::{Progress, Sources};
use super::{indexer, precise};
use crate::{Error, Tenon};

const IGNORE_FILE: &str = ".gitignore";

/// What a build or a refresh did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Built {
    /// The graph's folder.
    pub dir: String,
    /// The source files in the graph.
    pub files: usize,
    /// The source files that were new, changed or gone.
    pub changed: usize,
    /// The functions and classes in the graph.
    pub symbols: usize,
    /// The calls with one sure target.
    pub calls: usize,
    /// The calls with candidates only.
    pub uncertain: usize,
    /// Those of them that have more candidates than the graph keeps.
    pub cut: usize,
    /// The places that pass a function or class on without calling it.
    pub uses: usize,
    /// The calls to nothing in the project.
    pub unresolved: usize,
    /// The files of the graph that were written.
    pub written: usize,
    /// Each source file that was left out, with the cause.
    pub skipped: Vec<String>,
}

impl fmt::Display for Built {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            dir, files, changed, symbols, calls, uncertain, unresolved, written, uses, ..
        } = self;
        self.skipped.iter().try_for_each(|skipped| writeln!(f, "Skipped {skipped}"))?;
        writeln!(
            f,
            "{dir}: {symbols} symbols in {files} files ({changed} read anew or gone), {written} written."
        )?;
        write!(f, "Calls: {calls} sure, {uncertain} with candidates")?;
        if self.cut > 0 {
            write!(f, " ({} with more than are kept)", self.cut)?;
        }
        write!(f, ", {unresolved} unresolved. Other uses: {uses}.")
    }
}

impl Tenon {
    /// Builds the graph of the first root from nothing. Naming an indexer here trusts it.
    pub fn build_graph(
        &self,
        options: BuildOptions,
        progress: Progress<'_>,
    ) -> Result<Built, Error> {
        let dir = self.writable_graph_dir()?;
        if !options.force && self.holds_foreign_graph(&dir) {
            return Err(Error::failed(format!(
                "{dir} holds a graph that another tool built. Pass --force to replace it, or choose another folder with --graph."
            )));
        }
        if let Some(command) = &options.indexer {
            indexer::trust(self, command)?;
        }
        let built =
            self.write_graph(&dir, Recipe::new(self, &dir, options), Sources::default(), progress)?;
        if self.should_ignore_itself(&dir) {
            self.write_in_graph(&dir, IGNORE_FILE, Some("# Built by `tenon codemap build`.\n*\n"))?;
        }
        Ok(built)
    }

    /// Redoes what has changed since the graph was built. A recorded indexer runs only if it has
    /// been trusted, before or by `trust`.
    pub fn refresh_graph(
        &self,
        trust: Option<&str>,
        progress: Progress<'_>,
    ) -> Result<Built, Error> {
        let dir = self.writable_graph_dir()?;
        let recipe = Recipe::read(self, &dir)?.ok_or_else(|| {
            Error::failed(format!(
                "{dir} holds no graph that Tenon built from this root. Run `tenon codemap build`."
            ))
        })?;
        if let Some(command) = trust {
            indexer::trust(self, command)?;
        }
        self.write_graph(&dir, recipe, Sources::load(self, &dir), progress)
    }

    /// Checks every reference of the graph on disk, and returns what is wrong.
    pub fn verify_graph(&self) -> Result<Vec<String>, Error> {
        let dir = self.graph_dir(None)?;
        let names = documents_in(&dir);
        if names.is_empty() {
            return Err(Error::failed(format!("{dir} holds no graph. Run `tenon codemap build`.")));
        }
        let read = |name: &str| self.graph_text(&dir, name);
        Ok(codemap::verify(&names, &read).iter().map(ToString::to_string).collect())
    }

    fn writable_graph_dir(&self) -> Result<RootedPath, Error> {
        if self.read_only { Err(Error::ReadOnly("codemap")) } else { self.graph_dir_to_build() }
    }

    fn holds_foreign_graph(&self, dir: &RootedPath) -> bool {
        let index = self.graph_text(dir, INDEX).filter(|text| codemap::is_generated(text));
        match has_recipe(self, dir) {
            // Another tool leaves the recipe of the graph that it replaces, and by default groups files.
            true => {
                index.is_some_and(|it| MapDocument::parse(&it).meta("container") != Some("file"))
            }
            false => index.is_some() || inside(self, dir, NAME_LOOKUP).is_ok_and(|it| it.is_file()),
        }
    }

    /// Not where the folder holds anything but the graph, or where git already tracks it.
    fn should_ignore_itself(&self, dir: &RootedPath) -> bool {
        let is_generated = |name: &str| {
            name == "_index"
                || name.ends_with(".geml")
                    && self.graph_text(dir, name).is_some_and(|text| codemap::is_generated(&text))
        };
        let is_tracked = || {
            // A repository's settings can name a program that git would run as its monitor.
            let mut git = Command::new("git");
            git.args(["-c", "core.fsmonitor=false", "-C"]).arg(dir.absolute()).arg("ls-files");
            git.stdin(Stdio::null()).output().is_ok_and(|listed| !listed.stdout.is_empty())
        };
        let names = dir.list().unwrap_or_default();
        !names.iter().any(|name| name == IGNORE_FILE)
            && names.iter().all(|name| name.to_str().is_some_and(is_generated))
            && !is_tracked()
    }

    fn write_in_graph(
        &self,
        dir: &RootedPath,
        name: &str,
        text: Option<&str>,
    ) -> Result<(), Error> {
        Ok(write_generated(&inside(self, dir, name)?, text).map_err(Refusal::from)?)
    }

    fn graph_text(&self, dir: &RootedPath, name: &str) -> Option<String> {
        Snapshot::read(&inside(self, dir, name).ok()?).ok()?.text().map(|text| text.to_string())
    }

    fn write_graph(
        &self,
        dir: &RootedPath,
        mut recipe: Recipe,
        mut sources: Sources,
        progress: Progress<'_>,
    ) -> Result<Built, Error> {
        let changed = sources.update(self, dir, &recipe.options, progress)?;
        if let Some(command) = recipe.options.indexer.as_ref().filter(|_| changed > 0) {
            indexer::run(self, command)?;
        }
        if let Some(path) = recipe.options.index_path() {
            precise::apply(self, &mut sources, path)?;
        }
        let mut map = Map::new(self.editor().roots().first().absolute());
        map.update(sources.facts().cloned().collect(), &sources.aliases());
        let unfinished = recipe.to_text()?;
        let differing = render(&map, &mut recipe);
        // The folder may hold a person's own documents, which are neither replaced nor removed.
        let is_generated =
            |name: &str| self.graph_text(dir, name).is_none_or(|text| codemap::is_generated(&text));
        let present = documents_in(dir);
        if let Some((name, _)) = differing
            .iter()
            .find(|(name, _)| present.binary_search(name).is_ok() && !is_generated(name))
        {
            return Err(Error::failed(format!(
                "{dir}/{name} is not part of a graph, and would be replaced. Choose another folder with --graph."
            )));
        }
        let write = |name: &str, text: Option<&str>| self.write_in_graph(dir, name, text);
        if !has_recipe(self, dir) {
            // A build that is cut short must not leave what looks like another tool's graph.
            write(recipe::FILE, Some(&unfinished))?;
        }
        // Until the recipe is written, a later refresh sees these files as still to write.
        in_parallel(&differing, |(name, text)| write(name, Some(text)))
            .into_iter()
            .collect::<Result<(), _>>()?;
        for name in
            present.iter().filter(|name| !recipe.written.contains_key(*name) && is_generated(name))
        {
            write(name, None)?;
        }
        write(recipe::FILE, Some(&recipe.to_text()?))?;
        sources.save(self, dir);
        Ok(Built {
            dir: dir.to_string(),
            changed,
            written: differing.len(),
            skipped: sources
                .skipped()
                .iter()
                .map(|(path, cause)| format!("{path}: {cause}"))
                .collect(),
            ..counted(&map.calls)
        })
    }
}

/// Makes `recipe` list every file of the graph. Returns the name and text of those that it had otherwise.
fn render(map: &Map, recipe: &mut Recipe) -> Vec<(String, String)> {
    let (pages, earlier) = (map.pages(), std::mem::take(&mut recipe.written));
    let numbers: Vec<usize> = (0..pages.count()).collect();
    let rendered = in_parallel(&numbers, |&number| {
        let text = pages.render(map, number);
        let hash = recipe::hash(&text);
        let differs = earlier.get(pages.name(number)) != Some(&hash);
        (hash, differs.then_some(text))
    });
    let mut differing = Vec::new();
    for (number, (hash, text)) in rendered.into_iter().enumerate() {
        let name = pages.name(number).to_owned();
        differing.extend(text.map(|text| (name.clone(), text)));
        recipe.written.insert(name, hash);
    }
    differing
}

/// The names of the GEML documents in `dir`, sorted.
fn documents_in(dir: &RootedPath) -> Vec<String> {
    let names = dir.list().into_iter().flatten().filter_map(|name| name.into_string().ok());
    names.filter(|name| name.ends_with(".geml")).collect()
}

fn counted(graph: &CallGraph) -> Built {
    let mut built = Built { files: graph.files().len(), ..Built::default() };
    for (file, facts) in (0..).zip(graph.files()) {
        built.symbols += facts.symbols.len();
        let mut links: Vec<_> = graph.links_from(file).collect();
        links.dedup_by_key(|link| (link.line, link.column));
        for link in links {
            match link.kind {
                LinkKind::Call => built.calls += 1,
                LinkKind::Candidate => built.uncertain += 1,
                LinkKind::Use | LinkKind::Mention => built.uses += 1,
            }
        }
        for call in graph.open_calls(file) {
            if call.omitted == 0 { built.unresolved += 1 } else { built.cut += 1 }
        }
    }
    built
}
