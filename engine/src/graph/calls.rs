//! The calls of a whole project, kept up to date by resolving only what a change can reach.
//!
//! Each file records which files its answers rest on. After an edit of `tax.py`:
//!
//! 1. If only bodies changed, its interface is as it was, and it alone is resolved again.
//! 2. Otherwise so is every file that holds a name which it gained or lost,
//! 3. and every file that rests on one of those, or on a type whose extensions changed.
//!
//! A file that comes or goes can change what any import means, so that starts afresh.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::aliases::Alias;
use super::evaluate::Evaluator;
use super::facts::{FileFacts, SiteKind};
use super::index::Index;
use super::resolve::{LinkKind, Reach, Resolved, extended, resolve};
use super::value::{SpaceId, SymbolId, Value};
use crate::parallel::in_parallel;

/// Past this many names, looking for each in every file costs more than starting afresh.
const MOST_CHANGED_NAMES: usize = 200;

/// An edge of the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The caller.
    pub from: SymbolId,
    /// The callee.
    pub to: SymbolId,
    /// The line of the callee's name, from 1.
    pub line: u32,
    /// The byte column of the callee's name, from 0.
    pub column: u32,
    /// How the one reaches the other.
    pub kind: LinkKind,
}

/// A call whose targets the edges do not give, or not all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenCall<'a> {
    /// The index of the calling symbol in its file.
    pub from: u32,
    /// The name that is called.
    pub name: &'a str,
    /// How many candidates have no edge. It is 0 for a call to nothing in the project.
    pub omitted: u32,
}

/// Who calls what in a set of files.
pub struct CallGraph {
    pub(super) index: Index,
    pub(super) resolved: Vec<Resolved>,
    aliases: Vec<Alias>,
    extended: Vec<Vec<(Value, SpaceId)>>,
    /// By file, those that rest on it, sorted.
    pub(super) dependents: Vec<Vec<u32>>,
}

impl CallGraph {
    /// Resolves every file.
    pub fn new(files: Vec<Arc<FileFacts>>, aliases: Vec<Alias>) -> Self {
        let all: BTreeSet<u32> = (0..files.len() as u32).collect();
        let mut graph = Self {
            resolved: all.iter().map(|_| Resolved::default()).collect(),
            extended: vec![Vec::new(); all.len()],
            dependents: vec![Vec::new(); all.len()],
            index: Index::new(files, &aliases),
            aliases,
        };
        graph.extend(&all);
        graph.resolve(all);
        graph
    }

    /// Becomes the graph of these files. Returns those that were replaced, or `None` if the files
    /// have other numbers now.
    pub fn update(&mut self, files: Vec<Arc<FileFacts>>, aliases: &[Alias]) -> Option<Vec<u32>> {
        let replaced = (aliases == self.aliases).then(|| self.replace(&files)).flatten();
        if replaced.is_none() {
            // The old graph goes first, so that memory holds only one.
            *self = Self::new(Vec::new(), Vec::new());
            *self = Self::new(files, aliases.to_vec());
        }
        replaced
    }

    fn replace(&mut self, files: &[Arc<FileFacts>]) -> Option<Vec<u32>> {
        let pairs = (0..).zip(self.index.files.iter().zip(files));
        let changed: Vec<u32> =
            pairs.filter(|(_, (old, new))| !Arc::ptr_eq(old, new)).map(|(file, _)| file).collect();
        let is_same_file = |&file: &u32| {
            let (old, new) = (self.index.facts(file), &files[file as usize]);
            (&old.path, &old.language) == (&new.path, &new.language)
                && old.named(&old.view.global_usings).eq(new.named(&new.view.global_usings))
        };
        if files.len() != self.index.files.len() || !changed.iter().all(is_same_file) {
            return None;
        }
        let (mut seeds, mut names) = (BTreeSet::new(), Vec::new());
        for &file in &changed {
            let new = Arc::clone(&files[file as usize]);
            seeds.extend((new.interface != self.index.facts(file).interface).then_some(file));
            names.extend(self.index.replace(file, new));
        }
        if names.len() > MOST_CHANGED_NAMES {
            return None;
        }
        if !names.is_empty() {
            let holds_one = |facts: &FileFacts| names.iter().any(|name| facts.names.may_hold(name));
            seeds.extend((0..).zip(files).filter(|(_, facts)| holds_one(facts)).map(|it| it.0));
        }
        let mut stale = self.with_dependents(seeds);
        let extended = self.extend(&stale);
        stale.extend(self.with_dependents(extended));
        stale.extend(&changed);
        self.resolve(stale);
        Some(changed)
    }

    fn with_dependents(&self, files: BTreeSet<u32>) -> BTreeSet<u32> {
        let dependents = files.iter().flat_map(|&file| &self.dependents[file as usize]);
        dependents.chain(&files).copied().collect()
    }

    /// Enters the extensions in `files` anew. Returns the files whose types gained or lost one.
    fn extend(&mut self, files: &BTreeSet<u32>) -> BTreeSet<u32> {
        // What is extended must not depend on the order in which extensions are found.
        let mut extensions = std::mem::take(&mut self.index.extensions);
        let mut affected = BTreeSet::new();
        for &file in files {
            let new = extended(&mut Evaluator::new(&self.index), file);
            let old = std::mem::replace(&mut self.extended[file as usize], new.clone());
            if old == new {
                continue;
            }
            affected.extend(old.iter().chain(&new).filter_map(|(value, _)| value.file()));
            for (value, space) in old {
                extensions.entry(value).or_default().retain(|&it| it != space);
            }
            for (value, space) in new {
                let spaces = extensions.entry(value).or_default();
                spaces.insert(spaces.partition_point(|&it| it < space), space);
            }
        }
        self.index.extensions = extensions;
        affected
    }

    fn resolve(&mut self, files: BTreeSet<u32>) {
        let files = Vec::from_iter(files);
        let resolved = in_parallel(&files, |&file| resolve(&self.index, file));
        for (file, new) in files.into_iter().zip(resolved) {
            let old = std::mem::replace(&mut self.resolved[file as usize], new);
            let new = &self.resolved[file as usize].consulted;
            for &other in old.consulted.iter().filter(|it| new.binary_search(it).is_err()) {
                self.dependents[other as usize].retain(|&it| it != file);
            }
            for &other in new {
                let dependents = &mut self.dependents[other as usize];
                if let Err(place) = dependents.binary_search(&file) {
                    dependents.insert(place, file);
                }
            }
        }
    }

    /// Its files, in the order in which they were given.
    pub fn files(&self) -> &[Arc<FileFacts>] {
        &self.index.files
    }

    fn link(&self, file: u32, Reach { site, target, kind }: Reach) -> Link {
        let site = &self.index.facts(file).sites[site as usize];
        let from = SymbolId { file, symbol: site.from };
        Link { from, to: target, line: site.line, column: site.column, kind }
    }

    /// The edges that start in a file, in source order.
    pub fn links_from(&self, file: u32) -> impl Iterator<Item = Link> {
        let reaches = self.resolved[file as usize].reaches.iter();
        reaches.filter(|it| it.kind != LinkKind::Mention).map(move |&it| self.link(file, it))
    }

    /// The edges that end in a file, by their caller's file.
    pub fn links_to(&self, file: u32) -> impl Iterator<Item = Link> {
        self.dependents[file as usize].iter().flat_map(move |&from| {
            let reaches = self.resolved[from as usize].reaches.iter();
            let ending =
                reaches.filter(move |it| it.target.file == file && it.kind != LinkKind::Mention);
            ending.map(move |&reach| self.link(from, reach))
        })
    }

    /// The calls in a file that have no edge, or too few.
    pub fn open_calls(&self, file: u32) -> impl Iterator<Item = OpenCall<'_>> {
        let (facts, resolved) = (self.index.facts(file), &self.resolved[file as usize]);
        let calls = (0..).zip(&facts.sites).filter(|(_, site)| site.kind == SiteKind::Call);
        calls.filter_map(|(number, site)| {
            let cut = resolved.cuts.binary_search_by_key(&number, |cut| cut.0);
            let omitted = cut.map_or(0, |at| resolved.cuts[at].1);
            let name = facts.names.get(site.name);
            (omitted > 0 || resolved.of(number).is_empty()).then_some(OpenCall {
                from: site.from,
                name,
                omitted,
            })
        })
    }

    /// The calls of a symbol's name that have too many candidates, and no edge to it.
    pub fn unlisted_callers(&self, to: SymbolId) -> Vec<Link> {
        let link =
            |(file, site)| self.link(file, Reach { site, target: to, kind: LinkKind::Candidate });
        self.unlisted_sites(to).map(link).collect()
    }

    pub(super) fn unlisted_sites(&self, to: SymbolId) -> impl Iterator<Item = (u32, u32)> {
        let name = self.index.symbol(to).short_name();
        let family = &self.index.facts(to.file).conventions.family;
        let has_namesakes = self.index.namesakes(to.file, name).len() > 1;
        let files = (0..).zip(&self.resolved).take_while(move |_| has_namesakes);
        files.flat_map(move |(file, resolved): (u32, _)| {
            let sites = resolved.cuts.iter().map(|cut| cut.0).filter(move |&site| {
                let facts = self.index.facts(file);
                facts.names.get(facts.sites[site as usize].name) == name
                    && facts.conventions.family == *family
                    && resolved.of(site).iter().all(|reach| reach.target != to)
            });
            sites.map(move |site| (file, site))
        })
    }
}
