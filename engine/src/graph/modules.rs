//! Which file or folder an import means.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::evaluate::{SpaceId, Value};
use super::facts::FileFacts;

/// A module's path, without extension or index file, in one family of languages.
struct Place<'a> {
    family: &'a str,
    path: &'a str,
    /// The file that is this module.
    file: Option<u32>,
    /// The files directly in the folder of this name.
    contents: Vec<u32>,
    is_folder: bool,
    has_index: bool,
    root: Option<u32>,
}

pub(super) struct Modules<'a> {
    files: &'a [Arc<FileFacts>],
    places: Vec<Place<'a>>,
    by_path: FxHashMap<&'a str, Vec<u32>>,
    by_last_name: FxHashMap<&'a str, Vec<u32>>,
    /// The root files, by the folder that names their package.
    packages: FxHashMap<String, Vec<u32>>,
}

impl<'a> Modules<'a> {
    pub fn new(files: &'a [Arc<FileFacts>]) -> Self {
        let mut modules = Self {
            files,
            places: Vec::new(),
            by_path: FxHashMap::default(),
            by_last_name: FxHashMap::default(),
            packages: FxHashMap::default(),
        };
        for (file, facts) in (0..).zip(files) {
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
            if is_first {
                let package = split(split(folder).0).1.replace('-', "_");
                modules.packages.entry(package).or_default().push(file);
            }
        }
        modules
    }

    fn place_mut(&mut self, family: &'a str, path: &'a str) -> &mut Place<'a> {
        let index = self.find(family, path).unwrap_or_else(|| {
            let index = self.places.len() as u32;
            self.places.push(Place {
                family,
                path,
                file: None,
                contents: Vec::new(),
                is_folder: false,
                has_index: false,
                root: None,
            });
            self.by_path.entry(path).or_default().push(index);
            self.by_last_name.entry(split(path).1).or_default().push(index);
            index
        });
        &mut self.places[index as usize]
    }

    fn find(&self, family: &str, path: &str) -> Option<u32> {
        self.by_path.get(path)?.iter().copied().find(|&at| self.place(at).family == family)
    }

    fn place(&self, index: u32) -> &Place<'a> {
        &self.places[index as usize]
    }

    fn facts(&self, file: u32) -> &'a FileFacts {
        &self.files[file as usize]
    }

    fn place_for(&self, file: u32, path: &str) -> Option<&Place<'a>> {
        self.find(&self.facts(file).conventions.family, path).map(|index| self.place(index))
    }

    fn module(&self, family: &str, path: &str) -> Option<Value> {
        let index = self.find(family, path)?;
        Some(self.place(index).file.map_or(Value::Folder(index), whole_file))
    }

    /// The path below which a file's child modules lie.
    fn path_of(&self, file: u32) -> &'a str {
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
        self.module(self.place(folder).family, &join(self.place(folder).path, name))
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
        // Only a manifest says for sure what `app_core` is, so the folder `core` is a mere hint.
        let mut tails = name.match_indices('_').map(|(at, _)| &name[at + 1..]);
        match self.packages.get(name).map(Vec::as_slice) {
            Some(&[root]) => whole_file(root),
            Some(_) => Value::Unknown,
            None if tails.any(|tail| self.packages.contains_key(tail)) => Value::Unknown,
            None => Value::External,
        }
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
        let under = |folder: &str| {
            let path = normalized(&join(folder, &path))?;
            let bare = || self.module(&rules.family, without_extension(&path));
            self.module(&rules.family, &path).or_else(bare)
        };
        if specifier.starts_with('.') {
            return under(folder).unwrap_or(Value::Unknown);
        }
        let same_name = self.by_last_name.get(split(without_extension(&path)).1);
        let mut alike = same_name.into_iter().flatten().map(|&index| self.place(index));
        if !rules.searches {
            // It may be an alias that a build tool defines.
            let is_alias = path.contains('/') && alike.any(|place| place.family == rules.family);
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

pub(super) fn whole_file(file: u32) -> Value {
    Value::Module(SpaceId { file, space: 0 })
}

/// A path's folder and last name.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, rest)| !rest.contains('/')).map_or(path, |(stem, _)| stem)
}

fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |path| (!path.is_empty()).then(|| split(path).0))
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// `None` for a path that leaves the root.
fn normalized(path: &str) -> Option<String> {
    let mut names = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()?),
            name => names.push(name),
        }
    }
    Some(names.join("/"))
}
