//! Tenon's language pack for CSS. The grammar judges validity.

use tenon_sdk::{Document, Formatted, Grammar, Indent, Language, LanguagePack, export_pack};

const SETTINGS: &[&str] = &["biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"];

/// The pack, with the one language `css`.
#[derive(Default)]
pub struct CssPack;

impl LanguagePack for CssPack {
    fn languages(&self) -> Vec<Language> {
        // `arguments` is no list: spaces separate values as often as commas do.
        let grammar = Grammar::new(tree_sitter_css::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["string_value"])
            .lists(&["selectors"]);
        let css = Language::new("css")
            .extensions(&["css"])
            .comment_markers(&["/*"])
            .formatter("biome")
            .grammar(grammar);
        vec![css]
    }

    /// Keeps the file's own indentation, unless the project has settings for `biome`.
    fn format(&self, document: &Document<'_>) -> Formatted {
        let path = format!("--stdin-file-path={}", document.path);
        match document.indent().filter(|_| document.files_above(SETTINGS).next().is_none()) {
            Some(Indent::Spaces(width)) => {
                let width = format!("--indent-width={width}");
                Formatted::command(&["biome", "format", &path, "--indent-style=space", &width])
            }
            _ => Formatted::command(&["biome", "format", &path]),
        }
    }
}

export_pack!(CssPack);
