//! A language's rules for names and modules, from the `#set!` properties of its calls query.

use serde::{Deserialize, Serialize};
use tree_sitter::Query;

/// Words separated by spaces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Words(String);

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    pub fn has(&self, word: &str) -> bool {
        self.iter().any(|own| own == word)
    }
}

/// [`tenon_sdk::Grammar::calls`] describes each of these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Conventions {
    pub family: String,
    pub separator: String,
    pub index_files: Words,
    pub root_files: Words,
    pub default_member: String,
    pub self_words: Words,
    pub type_words: Words,
    pub super_words: Words,
    pub constructor_words: Words,
    pub breaking_words: Words,
    pub hiding_words: Words,
    /// What makes a call to another file's name sure. With none, the name alone does.
    pub evidence: Words,
    pub namespace_separator: String,
    pub names_constructors: bool,
    pub has_binding_types: bool,
    pub has_parameters: bool,
    pub searches: bool,
    pub merges: bool,
    pub sees_members: bool,
    pub sees_folder: bool,
    pub sees_project: bool,
}

impl Conventions {
    pub fn of(query: &Query, language: &str) -> Self {
        let mut rules =
            Self { family: language.to_owned(), separator: "/".to_owned(), ..Self::default() };
        for property in (0..query.pattern_count()).flat_map(|at| query.property_settings(at)) {
            let value = property.value.as_deref().unwrap_or_default().to_owned();
            match &*property.key {
                "family" => rules.family = value,
                "module.separator" if !value.is_empty() => rules.separator = value,
                "module.index" => rules.index_files = Words(value),
                "module.root" => rules.root_files = Words(value),
                "module.default" => rules.default_member = value,
                "module.search" => rules.searches = true,
                "word.self" => rules.self_words = Words(value),
                "word.type" => rules.type_words = Words(value),
                "word.super" => rules.super_words = Words(value),
                "bindings.merge" => rules.merges = true,
                "visible.members" => rules.sees_members = true,
                "visible.folder" => rules.sees_folder = true,
                "visible.project" => (rules.sees_project, rules.evidence) = (true, Words(value)),
                "namespace.separator" => rules.namespace_separator = value,
                "word.constructor" => rules.constructor_words = Words(value),
                "constructor.named" => rules.names_constructors = true,
                "head.breaks" => rules.breaking_words = Words(value),
                "head.hides" => rules.hiding_words = Words(value),
                "head.types" => rules.has_binding_types = true,
                _ => {}
            }
        }
        rules.has_parameters = query.capture_index_for_name("parameter").is_some();
        rules
    }
}
