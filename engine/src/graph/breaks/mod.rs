//! Finds the callers that a change leaves behind.
//!
//! It takes the graph twice. Before the change, it notes each site that reaches a changed symbol, or
//! that leads through a file which loses a name. After it, it asks what the same site reaches now.
//! So a caller whose import or arguments were mended too is not named.

mod changed;
mod judge;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use changed::ChangedFile;

use super::calls::CallGraph;
use super::facts::{FileFacts, Site, Symbol};
use super::head::Breakage;
use super::resolve::LinkKind;
use super::value::SymbolId;

/// A symbol, with the places that still expect it as it was.
#[derive(Debug)]
pub struct Break {
    /// Its qualified name.
    pub name: String,
    /// What is wrong for those places.
    pub cause: Cause,
    /// The sure ones come first.
    pub callers: BTreeSet<LeftBehind>,
}

/// Why a place is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The symbol is no longer in its file.
    Gone,
    /// The symbol is where it was, and the place's imports no longer lead there.
    OutOfReach,
    /// The symbol has another head.
    Changed,
}

/// A place that a change has broken.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LeftBehind {
    /// Whether it is only perhaps broken.
    pub is_guess: bool,
    /// Its file.
    pub path: String,
    /// Its line after the change, from 1.
    pub line: u32,
}

/// A site as it was before the change, with a symbol that it reached.
pub struct Exposed {
    home: Arc<FileFacts>,
    symbol: u32,
    caller: Arc<FileFacts>,
    site: u32,
    is_guess: bool,
}

impl CallGraph {
    /// In the graph from before a change, the sites that it may break.
    pub fn exposed_to(&self, changed: &[ChangedFile]) -> Vec<Exposed> {
        let mut found = BTreeSet::new();
        for change in changed {
            let before = change.before.as_ref();
            let Some(file) = before.and_then(|it| self.index.file_at(&it.path)) else { continue };
            let (suspects, cuts_routes) =
                (BTreeSet::from_iter(change.suspects()), change.may_cut_routes());
            for &caller in &self.dependents[file as usize] {
                for reach in &self.resolved[caller as usize].reaches {
                    let is_guess = reach.kind == LinkKind::Candidate;
                    let is_suspect =
                        reach.target.file == file && suspects.contains(&reach.target.symbol);
                    if is_suspect || cuts_routes && !is_guess {
                        found.insert((is_guess, reach.target, caller, reach.site));
                    }
                }
            }
            for target in suspects.into_iter().map(|symbol| SymbolId { file, symbol }) {
                found.extend(
                    self.unlisted_sites(target).map(|(caller, site)| (true, target, caller, site)),
                );
            }
        }
        let facts = |file: u32| Arc::clone(&self.files()[file as usize]);
        let exposed = found.into_iter().map(|(is_guess, target, caller, site)| Exposed {
            home: facts(target.file),
            symbol: target.symbol,
            caller: facts(caller),
            site,
            is_guess,
        });
        exposed.collect()
    }

    /// In the graph from after the change, those of the sites that it did break.
    pub fn left_behind(&self, changed: &[ChangedFile], exposed: &[Exposed]) -> Vec<Break> {
        let fates =
            changed.iter().filter_map(|it| Some((&*it.before.as_ref()?.path, it.after.as_ref())));
        let after = After { graph: self, changed, fates: fates.collect() };
        let (mut breaks, mut named) = (BTreeMap::new(), BTreeSet::new());
        for old in exposed {
            for (file, number) in after.counterparts(old) {
                let (verdict, cause) = after.judge(old, file, number);
                // A class and its constructor go together, and the class comes first.
                if verdict == Breakage::Fine || !named.insert((file, number)) {
                    continue;
                }
                let facts = self.index.facts(file);
                let new =
                    || Break { name: old.symbol().name.clone(), cause, callers: BTreeSet::new() };
                breaks
                    .entry((&old.home.path, old.symbol, cause))
                    .or_insert_with(new)
                    .callers
                    .insert(LeftBehind {
                        is_guess: old.is_guess || verdict == Breakage::Perhaps,
                        path: facts.path.clone(),
                        line: facts.sites[number as usize].line,
                    });
            }
        }
        let mut breaks: Vec<_> = breaks.into_values().collect();
        breaks.sort_by_key(|it| it.callers.first().is_none_or(|first| first.is_guess));
        breaks
    }
}

/// The project after a change.
struct After<'a> {
    graph: &'a CallGraph,
    changed: &'a [ChangedFile],
    /// What became of each changed file, by its old path.
    fates: BTreeMap<&'a str, Option<&'a Arc<FileFacts>>>,
}

impl After<'_> {
    /// The file that now has the symbol `name` of `old`: itself, wherever it has moved, or else one
    /// that has gained such a symbol.
    fn file_with(&self, old: &FileFacts, name: Option<&str>) -> Option<u32> {
        let index = &self.graph.index;
        let Some(&now) = self.fates.get(&*old.path) else { return index.file_at(&old.path) };
        let lost =
            name.filter(|&name| now.is_none_or(|it| it.symbols.iter().all(|own| own.name != name)));
        let gainer =
            lost.and_then(|name| self.changed.iter().find(|it| it.gained(name))?.after.as_ref());
        index.file_at(&gainer.or(now)?.path)
    }

    /// The sites that stand for an old one: those that spell the same in the same function, or in
    /// any function that is new.
    fn counterparts(&self, old: &Exposed) -> Vec<(u32, u32)> {
        let function = function_of(&old.caller, old.site());
        let Some(file) = self.file_with(&old.caller, function) else { return Vec::new() };
        let now = self.graph.index.facts(file);
        if std::ptr::eq(now, &*old.caller) {
            return vec![(file, old.site)];
        }
        let own = spelling(&old.caller, old.site());
        let is_new = |name: &str| old.caller.symbols.iter().all(|it| it.name != name);
        let alike = (0..).zip(&now.sites).filter(|(_, site)| {
            site.kind == old.site().kind
                && spelling(now, site) == own
                && (function_of(now, site) == function
                    || function_of(now, site).is_some_and(is_new))
        });
        alike.map(|(number, _)| (file, number)).collect()
    }
}

/// A site's name, and that of its receiver.
fn spelling<'a>(facts: &'a FileFacts, site: &Site) -> (&'a str, Option<&'a str>) {
    (facts.names.get(site.name), site.receiver.map(|name| facts.names.get(name)))
}

fn function_of<'a>(facts: &'a FileFacts, site: &Site) -> Option<&'a str> {
    facts.symbols.get(site.from as usize).filter(|it| it.is_function()).map(|it| &*it.name)
}

impl Exposed {
    fn symbol(&self) -> &Symbol {
        &self.home.symbols[self.symbol as usize]
    }

    fn site(&self) -> &Site {
        &self.caller.sites[self.site as usize]
    }
}
