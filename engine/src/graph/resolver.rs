//! Joins the facts of a project's files, to say what each call reaches.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::evaluate::{Evaluator, SpaceId, Usage, Value};
use super::facts::{Expr, FileFacts, Site, Space, SpaceKind, Symbol};
use super::modules::Modules;
use crate::text;

const MOST_CANDIDATES: usize = 8;
/// Of the symbols that share a name, only this many on each side of the caller are ranked.
const NEIGHBOURS: usize = 32;

/// A symbol, by the index of its file and its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId {
    /// The index among the files given to [`Resolver::new`].
    pub file: u32,
    /// The index in [`FileFacts::symbols`].
    pub symbol: u32,
}

/// What a call reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Callee {
    /// Scopes, imports and types lead to this symbol.
    Sure(SymbolId),
    /// Only the name matches these. The likeliest comes first.
    Candidates(Vec<SymbolId>),
    /// Nothing in the project, with the name that is called.
    Unresolved(String),
}

/// One call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The index of the calling symbol in its file.
    pub from: u32,
    /// The line of the callee's name, from 1.
    pub line: u32,
    /// The byte column of the callee's name, from 0.
    pub column: u32,
    /// What it reaches.
    pub callee: Callee,
}

/// Resolves calls among a set of files.
pub struct Resolver<'a> {
    files: &'a [Arc<FileFacts>],
    pub(super) modules: Modules<'a>,
    pub(super) extensions: FxHashMap<Value, Vec<SpaceId>>,
    imports: Vec<OnceLock<Vec<Value>>>,
    /// By family and short name, in the order of their paths.
    by_name: FxHashMap<(&'a str, &'a str), Vec<SymbolId>>,
    /// By family and name, the files that define it for others to see without an import.
    shared: FxHashMap<(&'a str, &'a str), Vec<u32>>,
}

impl<'a> Resolver<'a> {
    /// Indexes the files. Calls are resolved on demand.
    pub fn new(files: &'a [Arc<FileFacts>]) -> Self {
        let mut resolver = Self {
            files,
            modules: Modules::new(files),
            extensions: FxHashMap::default(),
            imports: files.iter().map(|_| OnceLock::new()).collect(),
            by_name: FxHashMap::default(),
            shared: FxHashMap::default(),
        };
        let mut by_path: Vec<_> = (0..).zip(files).collect();
        by_path.sort_by_key(|(_, facts)| &facts.path);
        for (file, facts) in by_path {
            resolver.index(file, facts);
        }
        resolver.extensions = resolver.find_extensions();
        resolver
    }

    fn index(&mut self, file: u32, facts: &'a FileFacts) {
        let rules = &facts.conventions;
        for (symbol, own) in (0..).zip(&facts.symbols) {
            let alike = self.by_name.entry((&rules.family, own.short_name())).or_default();
            alike.push(SymbolId { file, symbol });
        }
        if rules.sees_folder || rules.sees_project {
            for member in facts.members.iter().take_while(|member| member.space == 0) {
                let value = facts.exprs.get(member.value as usize);
                if !matches!(value, Some(Expr::Import(_) | Expr::Member(..))) {
                    let name = facts.names.get(member.name);
                    self.shared.entry((&rules.family, name)).or_default().push(file);
                }
            }
        }
    }

    fn find_extensions(&self) -> FxHashMap<Value, Vec<SpaceId>> {
        let mut extensions: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (file, facts) in (0..).zip(self.files) {
            let mut evaluator = Evaluator::new(self);
            for (space, own) in (0..).zip(&facts.spaces) {
                let SpaceKind::Extension(of) = own.kind else { continue };
                let extended = match evaluator.value(file, of, Usage::Read) {
                    Value::Type(id) | Value::Instance(id) => Value::Type(id),
                    function @ Value::Function(_) => function,
                    _ => continue,
                };
                extensions.entry(extended).or_default().push(SpaceId { file, space });
            }
        }
        extensions
    }

    /// The calls in the file with this index, in source order.
    pub fn calls(&self, file: usize) -> Vec<Call> {
        let Some(facts) = self.files.get(file) else { return Vec::new() };
        let mut evaluator = Evaluator::new(self);
        let mentioned: FxHashSet<_> = facts.names.iter().collect();
        let mut resolved = FxHashMap::default();
        let calls = facts.calls.iter().map(|site| {
            let resolve = || self.callee(file as u32, site, &mut evaluator, &mentioned);
            let callee = resolved
                .entry((site.callee, site.name, site.receiver))
                .or_insert_with(resolve)
                .clone();
            Call { from: site.from, line: site.line, column: site.column, callee }
        });
        calls.collect()
    }

    fn callee(
        &self,
        file: u32,
        site: &Site,
        evaluator: &mut Evaluator<'_, 'a>,
        mentioned: &FxHashSet<&str>,
    ) -> Callee {
        let facts = self.facts(file);
        let name = facts.names.get(site.name);
        let unresolved = || Callee::Unresolved(name.to_owned());
        let is_member =
            match (evaluator.callable(file, site.callee), facts.exprs.get(site.callee as usize)) {
                (Value::Function(id), _) => return Callee::Sure(id),
                (Value::Type(id), _) => {
                    let symbol = self.space(id).and_then(|space| space.symbol);
                    let sure = |symbol| Callee::Sure(SymbolId { file: id.file, symbol });
                    return symbol.map_or_else(unresolved, sure);
                }
                (Value::Unknown, Some(Expr::Member(..))) => true,
                (Value::Unknown, Some(Expr::Free(..) | Expr::Either(..))) => false,
                _ => return unresolved(),
            };
        let alike = self.by_name.get(&(&facts.conventions.family, name));
        let alike = alike.map(Vec::as_slice).unwrap_or_default();
        let middle = alike.partition_point(|id| self.facts(id.file).path < facts.path);
        let near = alike.iter().skip(middle.saturating_sub(NEIGHBOURS)).take(2 * NEIGHBOURS);
        let is_method = |id: &SymbolId| self.symbol(*id).kind == "method";
        let may_be_method = is_member || facts.conventions.sees_members;
        let mut candidates: Vec<_> =
            near.copied().filter(|id| may_be_method || !is_method(id)).collect();
        let receiver = site.receiver.map(|receiver| facts.names.get(receiver));
        candidates.sort_by_cached_key(|id| {
            let owner = self.symbol(*id).name.rsplit('.').nth(1);
            let path = &self.facts(id.file).path;
            Reverse((
                owner.zip(receiver).is_some_and(|(owner, it)| letters(owner).eq(letters(it))),
                is_method(id) == is_member,
                owner.is_some_and(|owner| mentioned.contains(owner)),
                text::common_prefix(path.as_bytes(), facts.path.as_bytes()),
            ))
        });
        candidates.truncate(MOST_CANDIDATES);
        if candidates.is_empty() { unresolved() } else { Callee::Candidates(candidates) }
    }

    fn symbol(&self, id: SymbolId) -> &'a Symbol {
        &self.facts(id.file).symbols[id.symbol as usize]
    }

    pub(super) fn facts(&self, file: u32) -> &'a FileFacts {
        &self.files[file as usize]
    }

    pub(super) fn space(&self, id: SpaceId) -> Option<&'a Space> {
        self.facts(id.file).spaces.get(id.space as usize)
    }

    pub(super) fn imports(&self, file: u32) -> &[Value] {
        let facts = self.facts(file);
        let find = |&name| self.modules.import(file, facts.names.get(name));
        self.imports[file as usize].get_or_init(|| facts.imports.iter().map(find).collect())
    }

    /// The files of `file`'s family that share a top-level `name`.
    pub(super) fn sharing(&self, file: u32, name: &'a str) -> impl Iterator<Item = u32> {
        self.shared
            .get(&(&self.facts(file).conventions.family, name))
            .into_iter()
            .flatten()
            .copied()
    }
}

/// What `flat_map` and `FlatMap` have in common.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
}
