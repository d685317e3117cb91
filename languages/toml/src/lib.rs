//! Tenon's language pack for TOML 1.1: tree-sitter for structure, and toml_edit for validity.

mod format;
mod pattern_facts;
mod prescan;
mod shortcut;
mod taplo_settings;
mod validate;

use tenon_sdk::text::common_prefix;
use tenon_sdk::{
    Definitions, Diagnostic, Document, Formatted, Grammar, Header, Language, LanguagePack, Parts,
    Punctuation, export_pack,
};

static PARTS: Parts = Parts::new();

/// The pack, with the one language `toml`.
#[derive(Default)]
pub struct TomlPack;

impl LanguagePack for TomlPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_toml_ng::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["string", "quoted_key"])
            .lists(&["array", "inline_table"])
            .blocks(&["table", "table_array_element"]);
        let toml = Language::new("toml")
            .extensions(&["toml"])
            .file_names(&[
                "Cargo.lock",
                "Cargo.toml.orig",
                "Pipfile",
                "pdm.lock",
                "poetry.lock",
                "uv.lock",
            ])
            .header(Header::with_directives(&["#:schema", "#:tombi"]))
            .comment_markers(&["#"])
            .punctuation(Punctuation::default().word_characters("_-"))
            .definitions(Definitions::default().checked_by_pack())
            .formatter("taplo")
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![toml]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        let previous = document.previous.unwrap_or_default();
        let edited = common_prefix(previous.as_bytes(), document.text.as_bytes());
        let Some(parts) = shortcut::valid_parts(document.text, edited) else {
            return Some(validate::validate(document.text));
        };
        PARTS.remember(document, (), || parts);
        Some(Vec::new())
    }

    fn stays_valid(&self, document: &Document<'_>) -> bool {
        PARTS.stays_valid(document, |(), part| shortcut::is_valid(part))
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        format::format(document)
    }
}

export_pack!(TomlPack);
