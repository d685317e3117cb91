//! Tenon's language pack for TOML 1.1: tree-sitter for structure, and toml_edit for validity.

use std::ops::Range;

use tenon_sdk::{Diagnostic, Document, Grammar, Language, LanguagePack, export_pack};

/// The pack, with the one language `toml`.
#[derive(Default)]
pub struct TomlPack;

impl LanguagePack for TomlPack {
    fn languages(&self) -> Vec<Language> {
        let grammar = Grammar::new(tree_sitter_toml_ng::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["string", "quoted_key"])
            .lists(&["array", "inline_table"]);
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
            .comment_markers(&["#"])
            .grammar(grammar);
        vec![toml]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(validate(document.text))
    }
}

export_pack!(TomlPack);

fn validate(text: &str) -> Vec<Diagnostic> {
    let Err(first) = toml_edit::Document::parse(text) else { return Vec::new() };
    // toml_edit tells only its first error, behind which a new duplicate could hide.
    let (_, rest) = toml::de::DeTable::parse_recoverable(text);
    let mut diagnostics = vec![convert(text, first.message(), first.span())];
    diagnostics.extend(rest.iter().map(|error| convert(text, error.message(), error.span())));
    diagnostics.sort_by_key(|diagnostic| diagnostic.range.start);
    diagnostics.dedup_by_key(|diagnostic| diagnostic.range.start);
    diagnostics
}

fn convert(text: &str, message: &str, span: Option<Range<usize>>) -> Diagnostic {
    let span = span.unwrap_or_default();
    let range = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
    let key = text.get(range.clone()).unwrap_or_default().trim_matches(['"', '\'']);
    if message.starts_with("duplicate key") {
        Diagnostic::rule("duplicate-key", format!("duplicate key `{key}`"), range)
    } else if message.starts_with("cannot extend") {
        Diagnostic::rule("duplicate-key", format!("`{key}` is already defined: {message}"), range)
    } else {
        Diagnostic::syntax(message.replace('\n', " "), range)
    }
}
