//! Which file or folder an import means.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::aliases::{Alias, Aliases};
use super::facts::FileFacts;
use super::paths::{ancestors, join, key, normalized, split, without_extension};
use super::value::{SpaceId, Value};

/// A module's path, without extension or index file, in one family of languages.
#[derive(Default)]
struct ModulePath {
    family: String,
    path: String,
    /// The file that is this module.
    file: Option<u32>,
    /// The files directly in the folder of this name.
    contents: Vec<u32>,
    is_folder: bool,
    has_index: bool,
    root: Option<u32>,
}

/// It reads only the paths and conventions of its files, so an edit leaves it true.
#[derive(Default)]
pub(super) struct Modules {
    files: Vec<Arc<FileFacts>>,
    places: Vec<ModulePath>,
    by_path: FxHashMap<u64, u32>,
    by_last_name: FxHashMap<u64, Vec<u32>>,
    /// The files that can be included, by their name without its extension.
    by_stem: FxHashMap<u64, Vec<u32>>,
    /// The root files that have no manifest, by the folder that names their package.
    packages: FxHashMap<String, Vec<u32>>,
    aliases: Aliases,
}

impl Modules {
    pub fn new(files: Vec<Arc<FileFacts>>, aliases: &[Alias]) -> Self {
        let mut modules = Self { aliases: Aliases::new(aliases), ..Self::default() };
        for (file, facts) in (0..).zip(&files) {
            let rules = &facts.conventions;
            let (folder, stem) = split(without_extension(&facts.path));
            for ancestor in ancestors(folder) {
                modules.place_mut(&rules.family, ancestor).is_folder = true;
            }
            // `a.ts` outranks `a/index.ts`, whichever comes first.
            let own = modules.place_mut(&rules.family, without_extension(&facts.path));
            if own.file.is_none_or(|other| split(&files[other as usize].path).0 != folder) {
                own.file = Some(file);
            }
            let place = modules.place_mut(&rules.family, folder);
            place.contents.push(file);
            if rules.index_files.has(stem) {
                place.has_index = true;
                place.file.get_or_insert(file);
            }
            let is_first = rules.root_files.iter().next() == Some(stem);
            if is_first || place.root.is_none() && rules.root_files.has(stem) {
                place.root = Some(file);
            }
            if rules.evidence.has("include") {
                modules.by_stem.entry(key(&rules.family, stem)).or_default().push(file);
            }
            if is_first && !modules.aliases.has_manifest_in(&rules.family, split(folder).0) {
                let package = split(split(folder).0).1.replace('-', "_");
                modules.packages.entry(package).or_default().push(file);
            }
        }
        Self { files, ..modules }
    }

    fn place_mut(&mut self, family: &str, path: &str) -> &mut ModulePath {
        let index = *self.by_path.entry(key(family, path)).or_insert_with(|| {
            let index = self.places.len() as u32;
            let (family, path) = (family.to_owned(), path.to_owned());
            self.by_last_name.entry(key(&family, split(&path).1)).or_default().push(index);
            self.places.push(ModulePath { family, path, ..ModulePath::default() });
            index
        });
        &mut self.places[index as usize]
    }

    fn find(&self, family: &str, path: &str) -> Option<u32> {
        self.by_path.get(&key(family, path)).copied()
    }

    fn place(&self, index: u32) -> &ModulePath {
        &self.places[index as usize]
    }

    fn facts(&self, file: u32) -> &FileFacts {
        &self.files[file as usize]
    }

    fn place_for(&self, file: u32, path: &str) -> Option<&ModulePath> {
        self.find(&self.facts(file).conventions.family, path).map(|index| self.place(index))
    }

    fn module(&self, family: &str, path: &str) -> Option<Value> {
        let index = self.find(family, path)?;
        Some(self.place(index).file.map_or(Value::Folder(index), whole_file))
    }

    /// The path below which a file's child modules lie.
    fn path_of(&self, file: u32) -> &str {
        let facts = self.facts(file);
        let (path, rules) = (without_extension(&facts.path), &facts.conventions);
        let (folder, stem) = split(path);
        if rules.index_files.has(stem) || rules.root_files.has(stem) { folder } else { path }
    }

    /// The module `name` in the folder that `file` stands for.
    pub fn submodule(&self, file: u32, name: &str) -> Option<Value> {
        self.module(&self.facts(file).conventions.family, &join(self.path_of(file), name))
    }

    /// A module that `file` declares. A file that is its own root keeps them beside it.
    pub fn child(&self, file: u32, name: &str) -> Option<Value> {
        let facts = self.facts(file);
        let beside = || self.module(&facts.conventions.family, &join(split(&facts.path).0, name));
        self.submodule(file, name).or_else(beside)
    }

    pub fn in_folder(&self, folder: u32, name: &str) -> Option<Value> {
        self.module(&self.place(folder).family, &join(&self.place(folder).path, name))
    }

    pub fn contents(&self, folder: u32) -> &[u32] {
        &self.place(folder).contents
    }

    pub fn parent(&self, file: u32) -> Option<Value> {
        let place = self.place_for(file, split(self.path_of(file)).0)?;
        place.root.or(place.file).map(whole_file)
    }

    pub fn root(&self, file: u32) -> Value {
        let facts = self.facts(file);
        let (folder, stem) = split(without_extension(&facts.path));
        let above = || ancestors(folder).find_map(|path| self.place_for(file, path)?.root);
        whole_file(if facts.conventions.root_files.has(stem) {
            file
        } else {
            above().unwrap_or(file)
        })
    }

    /// What a name that nothing binds may be: another package of the project, or not ours.
    pub fn package(&self, file: u32, name: &str) -> Value {
        if self.facts(file).conventions.root_files.iter().next().is_none() {
            return Value::External;
        }
        if let Some(package) = self.aliased(file, name) {
            return package;
        }
        // Only a manifest says for sure what `app_core` is, so the folder `core` is a mere hint.
        let mut tails = name.match_indices('_').map(|(at, _)| &name[at + 1..]);
        match self.packages.get(name).map(Vec::as_slice) {
            Some(&[root]) => whole_file(root),
            Some(_) => Value::Unknown,
            None if tails.any(|tail| self.packages.contains_key(tail)) => Value::Unknown,
            None => Value::External,
        }
    }

    /// The module at a path from the root, with its extension or without.
    fn at(&self, file: u32, path: &str) -> Option<Value> {
        let (rules, path) = (&self.facts(file).conventions, normalized(path)?);
        // Where a folder's files share their names, an import by path means a folder.
        if rules.sees_folder && rules.separator == "/" {
            return self.find(&rules.family, &path).map(Value::Folder);
        }
        let bare = || self.module(&rules.family, without_extension(&path));
        self.module(&rules.family, &path).or_else(bare)
    }

    /// What a manifest makes of an import. One that leads to no source, as to a build, is unknown.
    fn aliased(&self, file: u32, specifier: &str) -> Option<Value> {
        let facts = self.facts(file);
        let all = self.aliases.expand(&facts.conventions.family, split(&facts.path).0, specifier);
        let is_importable =
            |module: &Value| matches!(module, Value::Module(_)) || facts.conventions.sees_folder;
        let mut paths = all.iter().flat_map(|expansion| &expansion.paths);
        let found = paths.find_map(|path| self.at(file, path).filter(is_importable));
        found.or(all.iter().any(|expansion| !expansion.takes_all).then_some(Value::Unknown))
    }

    /// The files that an include can mean: one beside `file`, or else any whose path ends so.
    pub fn included(&self, file: u32, path: &str) -> Vec<u32> {
        let facts = self.facts(file);
        let stem = without_extension(split(path).1);
        let alike = self.by_stem.get(&key(&facts.conventions.family, stem)).into_iter().flatten();
        let lead = |other: u32| {
            let own = &self.facts(other).path;
            let lead = own.strip_suffix(path).or(without_extension(own).strip_suffix(path))?;
            if lead.is_empty() { Some(lead) } else { lead.strip_suffix('/') }
        };
        let fitting: Vec<u32> = alike.copied().filter(|&other| lead(other).is_some()).collect();
        let beside = fitting.iter().find(|&&other| lead(other) == Some(split(&facts.path).0));
        beside.map_or_else(|| fitting.clone(), |&other| vec![other])
    }

    pub fn import(&self, file: u32, specifier: &str) -> Value {
        let facts = self.facts(file);
        let (rules, folder) = (&facts.conventions, split(&facts.path).0);
        let is_path = rules.separator == "/";
        let path = match specifier.trim_start_matches('.') {
            _ if is_path => specifier.to_owned(),
            rest => {
                let ups = (specifier.len() - rest.len()).saturating_sub(1);
                "../".repeat(ups) + &rest.replace(&rules.separator, "/")
            }
        };
        let under = |folder: &str| self.at(file, &join(folder, &path));
        if specifier.starts_with('.') {
            return under(folder).unwrap_or(Value::Unknown);
        }
        if let Some(module) = self.aliased(file, specifier) {
            return module;
        }
        let same_name =
            self.by_last_name.get(&key(&rules.family, split(without_extension(&path)).1));
        let alike = same_name.into_iter().flatten().map(|&index| self.place(index));
        if !rules.searches {
            // It may be an alias that a build tool defines.
            let is_alias = path.contains('/') && same_name.is_some();
            return if is_alias { Value::Unknown } else { Value::External };
        }
        let is_top = |path: &&str| !self.place_for(file, path).is_some_and(|it| it.has_index);
        let first = path.split('/').next().unwrap_or_default();
        let holds_package = |top: &&str| {
            self.place_for(file, &join(top, first)).is_some_and(|it| it.is_folder && it.has_index)
        };
        let elsewhere = alike
            .filter_map(|place| place.path.strip_suffix(&path)?.strip_suffix('/'))
            .filter(is_top)
            .filter(holds_package);
        let near = ancestors(folder).filter(|path| path.is_empty() || is_top(path)).find_map(under);
        // A folder without an index file yields to a true package.
        if let Some(module @ Value::Module(_)) = near {
            return module;
        }
        elsewhere.filter_map(under).reduce(Value::or).or(near).unwrap_or(Value::External)
    }
}

fn whole_file(file: u32) -> Value {
    Value::Module(SpaceId { file, space: 0 })
}
