//! Tenon's language pack for CSS: tree-sitter for structure, and raffia for validity.

mod mask;
mod pattern_facts;
mod statements;
mod strict;
mod tokens;

use tenon_sdk::{
    Diagnostic, Document, Formatted, Grammar, Header, Language, LanguagePack, Punctuation,
    export_pack, formatters,
};

/// The pack, with the one language `css`.
#[derive(Default)]
pub struct CssPack;

impl LanguagePack for CssPack {
    fn languages(&self) -> Vec<Language> {
        // `arguments` is no list: spaces separate values as often as commas do.
        let grammar = Grammar::new(tree_sitter_css::LANGUAGE)
            .items(include_str!("../queries/items.scm"))
            .strings(&["string_value"])
            .lists(&["selectors"])
            .blocks(&["block", "keyframe_block_list"])
            .terminated(&["declaration"]);
        let marks = Punctuation::default().word_characters("_-").joiners(&[]).qualifiers(&[]);
        let css = Language::new("css")
            .extensions(&["css"])
            .header(Header::with_directives(&["/*!", "stylelint-disable ", "biome-ignore-all"]))
            .comment_markers(&["/*"])
            .formatter("biome")
            .punctuation(marks)
            .patterns(pattern_facts::patterns())
            .grammar(grammar);
        vec![css]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(strict::validate(document))
    }

    fn stays_valid(&self, document: &Document<'_>) -> bool {
        strict::stays_valid(document)
    }

    fn mask(&self, document: &Document<'_>) -> Option<String> {
        mask::mask(document.text)
    }

    fn format(&self, document: &Document<'_>) -> Formatted {
        formatters::biome(document, "")
    }
}

export_pack!(CssPack);
