//! The tables that lead from a name to the files that define it. One file can be replaced in them.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::aliases::Alias;
use super::facts::{Expr, FileFacts, Space, Symbol};
use super::modules::Modules;
use super::paths::key;
use super::value::{SpaceId, SymbolId, Value};

/// Names go by their [`key`].
pub(super) struct Index {
    pub files: Vec<Arc<FileFacts>>,
    pub modules: Modules,
    pub extensions: FxHashMap<Value, Vec<SpaceId>>,
    pub global_usings: BTreeSet<String>,
    by_path: FxHashMap<String, u32>,
    imports: Vec<OnceLock<Vec<Value>>>,
    includes: Vec<OnceLock<Vec<u32>>>,
    /// By short name, in the order of their paths.
    by_name: FxHashMap<u64, Vec<SymbolId>>,
    /// The files that define a name for others to see without an import.
    shared: FxHashMap<u64, Vec<u32>>,
    declared: FxHashMap<u64, Vec<u32>>,
}

impl Index {
    pub fn new(files: Vec<Arc<FileFacts>>, aliases: &[Alias]) -> Self {
        let usings = files.iter().flat_map(|facts| facts.named(&facts.view.global_usings));
        let mut index = Self {
            modules: Modules::new(files.clone(), aliases),
            extensions: FxHashMap::default(),
            global_usings: usings.map(str::to_owned).collect(),
            by_path: files.iter().map(|facts| facts.path.clone()).zip(0..).collect(),
            imports: files.iter().map(|_| OnceLock::new()).collect(),
            includes: files.iter().map(|_| OnceLock::new()).collect(),
            by_name: FxHashMap::default(),
            shared: FxHashMap::default(),
            declared: FxHashMap::default(),
            files,
        };
        let mut order: Vec<u32> = (0..index.files.len() as u32).collect();
        order.sort_by_key(|&file| &index.facts(file).path);
        order.into_iter().for_each(|file| index.enter(file));
        index
    }

    fn enter(&mut self, file: u32) {
        let (files, facts) = (&self.files, &self.files[file as usize]);
        let key = |name| key(&facts.conventions.family, name);
        for (symbol, own) in (0..).zip(&facts.symbols) {
            let alike = self.by_name.entry(key(own.short_name())).or_default();
            let is_earlier = |id: &SymbolId| files[id.file as usize].path <= facts.path;
            let is_last = alike.last().is_none_or(is_earlier);
            let place = if is_last { alike.len() } else { alike.partition_point(is_earlier) };
            alike.insert(place, SymbolId { file, symbol });
        }
        shared_names(facts).for_each(|name| self.shared.entry(key(name)).or_default().push(file));
        for name in facts.named(&facts.view.declared) {
            self.declared.entry(key(name)).or_default().push(file);
        }
    }

    /// Puts new facts in the place of a file's, and returns the names that it gained or lost.
    pub fn replace(&mut self, file: u32, new: Arc<FileFacts>) -> Vec<String> {
        let old = std::mem::replace(&mut self.files[file as usize], Arc::clone(&new));
        let key = |name| key(&old.conventions.family, name);
        for symbol in &old.symbols {
            self.by_name.entry(key(symbol.short_name())).or_default().retain(|id| id.file != file);
        }
        for name in shared_names(&old).chain(old.named(&old.view.declared)) {
            for table in [&mut self.shared, &mut self.declared] {
                table.entry(key(name)).and_modify(|files| files.retain(|&it| it != file));
            }
        }
        self.enter(file);
        self.imports[file as usize].take();
        self.includes[file as usize].take();
        let (before, after) = (offered(&old), offered(&new));
        let names: FxHashSet<_> = before.symmetric_difference(&after).map(|it| it.0).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    pub fn facts(&self, file: u32) -> &FileFacts {
        &self.files[file as usize]
    }

    pub fn file_at(&self, path: &str) -> Option<u32> {
        self.by_path.get(path).copied()
    }

    pub fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.facts(id.file).symbols[id.symbol as usize]
    }

    pub fn space(&self, id: SpaceId) -> Option<&Space> {
        self.facts(id.file).spaces.get(id.space as usize)
    }

    pub fn extensions_of(&self, value: Value) -> &[SpaceId] {
        self.extensions.get(&value).map_or(&[], Vec::as_slice)
    }

    pub fn imports(&self, file: u32) -> &[Value] {
        let facts = self.facts(file);
        let find = |specifier| self.modules.import(file, specifier);
        self.imports[file as usize].get_or_init(|| facts.named(&facts.imports).map(find).collect())
    }

    pub fn includes(&self, file: u32) -> &[u32] {
        let facts = self.facts(file);
        let find = |path| self.modules.included(file, path);
        self.includes[file as usize]
            .get_or_init(|| facts.named(&facts.view.includes).flat_map(find).collect())
    }

    /// The symbols of `file`'s family with this short name.
    pub fn namesakes(&self, file: u32, name: &str) -> &[SymbolId] {
        self.look_up(&self.by_name, file, name)
    }

    /// The files of `file`'s family that share a top-level `name`.
    pub fn sharing(&self, file: u32, name: &str) -> &[u32] {
        self.look_up(&self.shared, file, name)
    }

    pub fn declaring(&self, file: u32, name: &str) -> &[u32] {
        self.look_up(&self.declared, file, name)
    }

    fn look_up<'a, T>(&self, table: &'a FxHashMap<u64, Vec<T>>, file: u32, name: &str) -> &'a [T] {
        table.get(&key(&self.facts(file).conventions.family, name)).map_or(&[], Vec::as_slice)
    }
}

fn shared_names(facts: &FileFacts) -> impl Iterator<Item = &str> {
    let is_shared = facts.conventions.sees_folder || facts.conventions.sees_project;
    let top = facts.members.iter().take_while(move |member| is_shared && member.space == 0);
    let own = top.filter(|member| {
        !matches!(facts.exprs.get(member.value as usize), Some(Expr::Import(_) | Expr::Member(..)))
    });
    own.map(|member| facts.names.get(member.name))
}

/// Each name that a file puts in the tables, with whatever tells its entries apart.
fn offered(facts: &FileFacts) -> FxHashSet<(&str, &str, &str, usize)> {
    let mut repeats = FxHashMap::default();
    let symbols = facts.symbols.iter().map(|symbol| {
        let count = repeats.entry(&symbol.name).and_modify(|count| *count += 1).or_insert(0);
        (symbol.short_name(), &*symbol.name, &*symbol.kind, *count)
    });
    symbols.chain(shared_names(facts).map(|name| (name, "", "", 0))).collect()
}
