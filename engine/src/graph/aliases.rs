//! The names under which a project imports its own code, as its manifests give them.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tenon_sdk::{Document, ImportAlias};

use super::conventions::Conventions;
use super::paths::{ancestors, join, key, split};
use crate::packs::{Language, Packs};

/// An alias, with the folder of its manifest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alias {
    family: String,
    folder: String,
    rule: ImportAlias,
}

/// The language that reads its import aliases from files of this name.
pub fn manifest_reader<'a>(packs: &'a Packs, name: &str) -> Option<&'a Language> {
    let reads = |language: &&Language| {
        let mut patterns = language.description().syntax.import_manifests.iter();
        patterns.any(|pattern| starred(pattern, name).is_some())
    };
    packs.languages().map(|language| &**language).find(reads)
}

/// The aliases in the manifest at `path`, which is relative to the root and separated by `/`.
pub fn read_aliases(language: &Language, path: &str, text: &str) -> Vec<Alias> {
    let manifest = Document::new(language.name(), path, text);
    let rules = language.call(|pack| pack.import_aliases(&manifest)).unwrap_or_default();
    let alias = |rule| {
        let query = language.calls_query(language.grammar()?).ok()?;
        let family = Conventions::of(query, language.name()).family;
        Some(Alias { family, folder: split(path).0.to_owned(), rule })
    };
    rules.into_iter().filter_map(alias).collect()
}

/// What the `*` of `pattern` stands for in `text`, if it matches.
fn starred<'a>(pattern: &str, text: &'a str) -> Option<&'a str> {
    match pattern.split_once('*') {
        Some((start, end)) => text.strip_prefix(start)?.strip_suffix(end),
        None => (pattern == text).then_some(""),
    }
}

/// What an import may mean.
pub(super) struct Expansion {
    /// Relative to the root, the likeliest first.
    pub paths: Vec<String>,
    /// Whether the alias takes any import at all, and so those of libraries too.
    pub takes_all: bool,
}

#[derive(Default)]
pub(super) struct Aliases {
    by_folder: FxHashMap<u64, Vec<Alias>>,
    /// The global ones, by the names before their `*`.
    by_start: FxHashMap<u64, Vec<Alias>>,
}

impl Aliases {
    pub fn new(all: &[Alias]) -> Self {
        let mut aliases = Self::default();
        for alias in all {
            let Alias { family, folder, rule } = alias;
            aliases.by_folder.entry(key(family, folder)).or_default().push(alias.clone());
            if rule.is_global {
                let start = rule.pattern.split_once('*').map_or(&*rule.pattern, |it| split(it.0).0);
                aliases.by_start.entry(key(family, start)).or_default().push(alias.clone());
            }
        }
        aliases
    }

    pub fn has_manifest_in(&self, family: &str, folder: &str) -> bool {
        self.by_folder.contains_key(&key(family, folder))
    }

    /// The meanings of `specifier` in a file of `folder`. The most exact pattern comes first, and of
    /// equal ones the nearest. A global name that several folders claim has no meaning elsewhere.
    pub fn expand(&self, family: &str, folder: &str, specifier: &str) -> Vec<Expansion> {
        if self.by_folder.is_empty() {
            return Vec::new();
        }
        let near = ancestors(folder).filter_map(|it| self.by_folder.get(&key(family, it)));
        let global = ancestors(specifier).filter_map(|it| self.by_start.get(&key(family, it)));
        let global = global.filter(|all| all.iter().all(|alias| alias.folder == all[0].folder));
        let mut matching: Vec<_> = (near.chain(global).flatten())
            .filter_map(|alias| Some((alias, starred(&alias.rule.pattern, specifier)?)))
            .collect();
        matching.sort_by_key(|(_, rest)| rest.len());
        let expansion = |(alias, rest): (&Alias, &str)| {
            let paths =
                alias.rule.targets.iter().map(|to| join(&alias.folder, &to.replace('*', rest)));
            Expansion { paths: paths.collect(), takes_all: alias.rule.pattern == "*" }
        };
        matching.into_iter().map(expansion).collect()
    }
}
